"""Growing a tree: kinds, vectors, one linkage, cuts, names."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from woffle.clustering.gathering import gathered_linkage
from woffle.clustering.linking import cut, linkage
from woffle.embedding.adapting import adapt
from woffle.embedding.keywords import emphasise
from woffle.embedding.pooling import embed as fasttext_embed
from woffle.labelling.cascading import Cascade, as_label, explain
from woffle.labelling.cascading import label as optimus_label
from woffle.labelling.members import Label, Members, Step
from woffle.parsing.cleaning import Parser, with_rules_read
from woffle.settings import as_count
from woffle.stage import settings_of
from woffle.tiering.cuts import chosen_cuts
from woffle.tiering.kinds import Kinds, kinds
from woffle.tiering.naming import Namer
from woffle.tiering.rows import NO_GROUP
from woffle.vectors import Floats, Ids, Vectors, as_bytes, as_dense

MOST_TIERS = 8
EXACT_KINDS = 12_000  # above this many, near neighbours are gathered before Ward's method runs

Embedder = Callable[[list[str]], Vectors]
Labeller = Callable[[list[str], Ids], Iterable[str | Label]] | Cascade
Progress = Callable[[str, float], object]


class Recipe(NamedTuple):
    """The stages and settings that a tree grows by."""

    parse: Parser
    embed: Embedder
    label: Labeller | None
    tiers: int
    depths: Sequence[float] | None
    exact: bool

    def checked(self) -> "Recipe":
        """Refuse bad settings, and read any rule files now, since they may change later."""
        for name, given in zip(
            self._fields, (self.parse, self.embed, self.label or str), strict=False
        ):
            if not callable(given):
                raise TypeError(f"{name} is {given!r}; it must be a stage, or any function")
        count = as_count("tiers", self.tiers) if self.depths is None else len(self.depths)
        if not 0 < count <= MOST_TIERS:
            raise ValueError(f"{count} tiers are asked for; there can be from 1 to {MOST_TIERS}")
        for depth in self.depths or ():
            cut(np.empty((0, 4)), depth)
        return self._replace(parse=with_rules_read(self.parse))


def embedded(forms: list[str], embed: Embedder) -> Floats:
    """Run any embedder, and check what it gives."""
    vectors = as_dense(embed(forms)).astype(np.float32, copy=False)
    if len(vectors) != len(forms):
        raise ValueError(f"embed gave {len(vectors)} rows for {len(forms)} texts; give one each")
    return vectors


def fasttext_settings(embed: Embedder) -> dict[str, Any] | None:
    """Give the settings of an embedder that is woffle's own fastText, and otherwise None."""
    return settings_of(embed, fasttext_embed, emphasise)


def _vectors(found: Kinds, embed: Embedder) -> Floats:
    """Embed the kinds; fastText's words can be weighed for this corpus on the way."""
    settings = fasttext_settings(embed)
    if settings is None and found.forms:
        return embedded(found.forms, embed)
    return emphasise(found.forms, (settings or {}).get("model"), heads=found.heads)


def _own_step(label: Labeller | None, texts: Sequence[str], ids: Ids) -> Step | None:
    """Turn a stand-in for the `label` stage into a step that names one tier's groups."""
    if label is None or isinstance(label, Cascade):
        return label
    if (settings := settings_of(label, optimus_label, explain)) is not None:
        return settings.get("step")
    found = list(label(list(texts), ids + 1))
    if len(found) != len(texts):
        raise ValueError(f"label gave {len(found)} labels for {len(texts)} texts; give one each")
    given = dict(zip(texts, found, strict=True))

    def step(members: Members) -> Label | None:
        name = given[members[0]]
        return as_label(name, label, members) if name else None

    return step


def _cuts(links: Floats, vectors: Floats, recipe: Recipe) -> list[Ids]:
    if recipe.depths is not None:
        return [cut(links, depth)[: len(vectors)] - 1 for depth in sorted(recipe.depths)]
    tiers = [np.arange(len(vectors)), *chosen_cuts(links, vectors, max(1, recipe.tiers - 1))]
    return tiers[-recipe.tiers :]


def grow(
    texts: Sequence[str], weights: Floats, recipe: Recipe, progress: Progress
) -> tuple[Ids, dict[int, Label], Floats, bool]:
    """Give distinct texts' paths, the groups' labels, the texts' vectors, and if Ward was exact."""
    progress("reading", 0)
    found = kinds(texts, weights, recipe.parse)
    progress("embedding", 0.2)
    vectors = _vectors(found, recipe.embed)
    adapted = adapt(found.forms, vectors)
    progress("linking", 0.45)
    exact = recipe.exact or len(adapted) <= EXACT_KINDS
    cuts = _cuts(linkage(adapted) if exact else gathered_linkage(adapted), vectors, recipe)
    del vectors
    adapted = as_bytes(adapted)

    namer, paths, labels = Namer(found.corpus, found.rows), [], {}
    groups = -1
    for tier, (ids, parents) in enumerate(zip(cuts, [*cuts[1:], 0 * cuts[0]], strict=True)):
        progress("naming", 0.6 + 0.4 * tier / len(cuts))
        ids, names = namer.tier(ids, parents, _own_step(recipe.label, found.corpus.texts, ids))
        if len(names) != groups or recipe.depths:
            paths.append(np.append(ids + len(labels) + 1, NO_GROUP)[found.of_text])
            labels.update(enumerate(names, start=len(labels) + 1))
        groups = len(names)
    progress("done", 1)
    blank = np.zeros((1, adapted.shape[1]), np.int8)
    return np.column_stack(paths), labels, np.vstack([adapted, blank])[found.of_text], exact
