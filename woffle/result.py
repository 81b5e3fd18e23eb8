"""`hierarchy`, and what it gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from woffle.embedding.pooling import embed
from woffle.parsing.cleaning import parse
from woffle.texts import Texts
from woffle.tiering.growing import MOST_TIERS, Embedder, Labeller, Progress, Recipe, grow
from woffle.tiering.kinds import Parser
from woffle.tiering.rows import Column
from woffle.tiering.tree import Tree
from woffle.vectors import as_weights, totals


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy(Tree):
    """Texts in named groups, nested in tiers."""


def hierarchy(
    texts: Texts,
    /,
    *,
    parse: Parser = parse,
    embed: Embedder = embed,
    label: Labeller | None = None,
    tiers: int = MOST_TIERS,
    depths: Iterable[float] | None = None,
    weights: Iterable[float] | None = None,
    exact: bool = False,
    progress: Progress = lambda step, done: None,
) -> Hierarchy:
    """Group and name texts in tiers, from spelling variants up to a few broad families."""
    column = Column.of(texts)
    counts = totals(as_weights(weights, len(column.rows)), column.rows)
    recipe = Recipe(parse, embed, label, tiers, None if depths is None else list(depths), exact)
    paths, labels, vectors, exact = grow(column.texts, counts, recipe, progress)
    return Hierarchy(column, paths, labels, counts, vectors, exact)
