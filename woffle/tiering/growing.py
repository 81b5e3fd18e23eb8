"""Growing a tree: kinds, their vectors, one linkage, its cuts, and their names."""

from collections.abc import Callable, Iterable

import numpy as np

from woffle._core.garbage import uncollected
from woffle._core.texts import Texts
from woffle._core.vectors import Floats, Ids, as_bytes, as_weights, totals
from woffle.clustering.gathering import gathered_linkage
from woffle.clustering.linking import cut, linkage
from woffle.embedding.adapting import adapt
from woffle.labelling.members import Label
from woffle.schemes.rows import NO_GROUP, Column
from woffle.schemes.tree import Tree
from woffle.tiering.cuts import chosen_cuts
from woffle.tiering.kinds import Kinds, kinds
from woffle.tiering.naming import Namer
from woffle.tiering.recipe import Recipe

EXACT_KINDS = 12_000  # above this many, near neighbours are gathered before Ward's method runs

Progress = Callable[[str, float], object]


def _cuts(links: Floats, vectors: Floats, recipe: Recipe) -> list[Ids]:
    if recipe.depths is not None:
        return [cut(links, depth)[: len(vectors)] - 1 for depth in sorted(recipe.depths)]
    tiers = [np.arange(len(vectors)), *chosen_cuts(links, vectors, max(1, recipe.tiers - 1))]
    return tiers[-recipe.tiers :]


def _named(
    found: Kinds, cuts: list[Ids], recipe: Recipe, progress: Progress
) -> tuple[Ids, dict[int, Label]]:
    """Give each text's path and each group's label, less any tier that repeats the one before."""
    namer, paths, groups = Namer(found.corpus, found.rows), [], -1
    labels: dict[int, Label] = {}
    for tier, (ids, parents) in enumerate(zip(cuts, [*cuts[1:], 0 * cuts[0]], strict=True)):
        progress("naming", 0.6 + 0.4 * tier / len(cuts))
        ids, names = namer.tier(ids, parents, recipe.step(found.corpus.texts, ids))
        if len(names) != groups or recipe.depths:
            paths.append(np.append(ids + len(labels) + 1, NO_GROUP)[found.of_text])
            labels.update(enumerate(names, start=len(labels) + 1))
        groups = len(names)
    return np.column_stack(paths), labels


@uncollected()
def grow(texts: Texts, weights: Iterable[float] | None, recipe: Recipe, progress: Progress) -> Tree:
    """Do the work of `hierarchy`."""
    progress("reading", 0)
    column = Column.of(texts)
    counts = totals(as_weights(weights, len(column.rows)), column.rows)
    found = kinds(column.texts, counts, recipe.parse)

    progress("embedding", 0.15)
    vectors = recipe.vectors(found.forms, found.corpus.texts)
    adapted = adapt(found.forms, vectors)

    progress("linking", 0.45)
    exact = recipe.exact or len(adapted) <= EXACT_KINDS
    cuts = _cuts(linkage(adapted) if exact else gathered_linkage(adapted), vectors, recipe)
    kept = np.pad(as_bytes(adapted), [(0, 1), (0, 0)])[found.of_text]
    del vectors, adapted

    paths, labels = _named(found, cuts, recipe, progress)
    progress("done", 1)
    return Tree(column, paths, labels, counts, kept, paths, exact)
