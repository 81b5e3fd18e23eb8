"""`hierarchy`, and what it gives."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_texts
from woffle.codebook import loading, saving
from woffle.codebook.matching import Matcher
from woffle.codebook.reading import Reader
from woffle.embedding.pooling import embed
from woffle.language.words import has_words
from woffle.parsing.cleaning import Parser, parse
from woffle.schemes.assigning import Assigner, Assignment
from woffle.schemes.editing import Edits
from woffle.schemes.extending import extended
from woffle.schemes.reviewing import apply_review, read_review, review_sheet
from woffle.schemes.tree import Named, Tree
from woffle.tables import write_table
from woffle.tiering.growing import Progress, grow
from woffle.tiering.recipe import MOST_TIERS, Embedder, Labeller, Recipe
from woffle.views.outline import outline, outline_html
from woffle.views.report import write_report
from woffle.views.wording import why


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy(Tree):
    """Texts in named groups, nested in tiers. It never changes: each edit gives a new one."""

    recipe: Recipe
    stored: Matcher | None = None

    @cached_property
    def _matcher(self) -> Matcher:
        return self.stored or Matcher.learn(self, *Reader.learn(self, self.recipe))

    @cached_property
    def _assigner(self) -> Assigner:
        return Assigner(self, self._matcher)

    def assign(self, texts: Texts) -> Assignment:
        """Place texts in these groups, as deep as the evidence allows; nonsense is left blank."""
        return self._assigner(texts)

    def extend(self, texts: Texts) -> "Hierarchy":
        """Add the texts that `assign` leaves unmatched, in new groups; no old id or label moves."""
        rows = as_texts(texts)
        unmatched = [t for t, top in zip(rows, self.assign(rows).tiers[-1], strict=True) if not top]
        new = grow([text for text in unmatched if has_words(text)], None, self.recipe, _quiet)
        if not new.labels:
            return self
        tree, matcher = extended(self, self._matcher, new)
        return _as_hierarchy(tree, self.recipe, matcher)

    def rename(self, named: Named, label: str, tier: int | None = None) -> Self:
        """Give a group a label that no other group of its tier has."""
        edits = Edits(self)
        edits.rename(self.group(named, tier), label)
        renamed, refused = edits.made()
        if refused:
            raise ValueError(*refused.values())
        return renamed

    def merge(self, named: Named, into: Named, tier: int | None = None) -> Self:
        """Put a group's texts in another of its tier, which keeps its id, label and parent."""
        tier = tier or min(self.group(named).tier, self.group(into).tier)
        edits = Edits(self)
        edits.merge(self.group(named, tier), self.group(into, tier))
        return edits.made()[0]

    def move(self, named: Named, to: Named, tier: int | None = None) -> Self:
        """Put a group under one of a broader tier. A group that is left empty goes."""
        group = self.group(named, tier or min(self.group(named).tier, self.group(to).tier - 1 or 1))
        above = [g.tier for g in self.groups if g.label == to and g.tier > group.tier]
        edits = Edits(self)
        edits.move(group, self.group(to, min(above, default=None)))
        return edits.made()[0]

    def review(self, path: FilePath) -> None:
        """Write a sheet of the groups, with empty columns for a reviewer's decisions."""
        write_table(review_sheet(self), path)

    def apply(self, path: FilePath) -> tuple[Self, list[str]]:
        """Make an edited sheet's decisions, and list those that do not apply, with the reasons."""
        return apply_review(self, read_review(path))

    def save(self, path: FilePath) -> None:
        """Write a codebook for `load`, whole or not at all. It holds the texts."""
        saving.save(path, self, self._matcher)

    def why(self, named: Named, tier: int | None = None) -> str:
        """Say why a group has its name."""
        return why(self, self.group(named, tier))

    def report(self, path: FilePath) -> None:
        """Write one HTML file that explores and reviews the groups offline. It holds the texts."""
        write_report(self, path)

    def __repr__(self) -> str:
        return outline(self)

    def _repr_html_(self) -> str:
        return outline_html(self)


def _as_hierarchy(tree: Tree, recipe: Recipe, matcher: Matcher | None = None) -> Hierarchy:
    parts = {field.name: getattr(tree, field.name) for field in fields(Tree)}
    return Hierarchy(**parts, recipe=recipe, stored=matcher)


def _quiet(step: str, done: float) -> None:
    """Report no progress."""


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
    progress: Progress = _quiet,
) -> Hierarchy:
    """Group and name texts in tiers, from spelling variants up to a few broad families.

    `parse`, `embed` and `label` replace those stages. There are at most `tiers` tiers, or one for
    each of the Ward `depths`. `weights` counts each row. `exact` links every text by Ward's method
    however many there are. `progress` is told each step's name, and the share that is done.

    >>> hierarchy(["red brick", "red bricks", "house brick", "sea salt", "rock salt"]).tiers[-1]
    ['brick', 'brick', 'brick', 'salt', 'salt']
    """
    depths = None if depths is None else list(depths)
    recipe = Recipe(parse, embed, label, tiers, depths, exact).checked()
    return _as_hierarchy(grow(texts, weights, recipe, progress), recipe)


def load(
    path: FilePath,
    /,
    *,
    parse: Parser | None = None,
    embed: Embedder | None = None,
    label: Labeller | None = None,
) -> Hierarchy:
    """Read what `Hierarchy.save` wrote. Pass again any stage or model that was your own."""
    given = {"parse": parse, "embed": embed, "label": label}
    tree, matcher = loading.load(path, {name: stage for name, stage in given.items() if stage})
    return _as_hierarchy(tree, matcher.reader.recipe, matcher)
