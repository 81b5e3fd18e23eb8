"""A scheme: a table of categories, which knows nothing of how it was made."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from woffle._core.vectors import Floats, Ids
from woffle.labelling.members import Label
from woffle.stage import Frozen

NO_GROUP = -1
MOST_TIERS = 8
GIVEN = "given"  # the step of a label that came from the user's classification


class Category(NamedTuple):
    """One row of a scheme. Its `parent` is in the next broader tier, or is -1 in the broadest."""

    id: int
    tier: int
    parent: int
    label: str
    step: str  # where its label came from
    coverage: float = 1.0
    code: str = ""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Scheme(Frozen, Mapping[int, Category]):
    """Categories by id, in `depth` tiers. It is kept by column, since there can be millions."""

    depth: int
    ids: Ids  # rising
    tiers: Ids
    parents: Ids
    labels: list[str]
    steps: list[str]
    coverages: Floats
    codes: list[str]
    examples: list[tuple[str, ...]]

    @classmethod
    def of(cls, categories: Iterable[Category], depth: int) -> Self:
        """Make a table of some rows.

        >>> scheme = Scheme.of([Category(2, 2, -1, "tea", ""), Category(1, 1, 2, "chai", "")], 2)
        >>> scheme[1].label, scheme.paths(np.array([1, 2, -1])).tolist()
        ('chai', [[1, 2], [-1, 2], [-1, -1]])
        """
        columns = list(map(list, zip(*sorted(categories), strict=True)))
        ids, tiers, parents, labels, steps, shares, *rest = columns or [[]] * len(Category._fields)
        numbers = np.array([ids, tiers, parents], np.int64)
        return cls(
            depth, numbers[0], numbers[1], numbers[2], labels, steps, np.array(shares), *rest
        )

    @classmethod
    def along(cls, paths: Ids, labels: Mapping[int, Label]) -> Self:
        """Make a table of the groups on some paths, each of which has an id for every tier."""
        paths = paths[paths[:, 0] != NO_GROUP]
        ids, first = np.unique(paths, return_index=True)
        rows, tiers = np.divmod(first, paths.shape[1])
        parents = np.c_[paths, np.full(len(paths), NO_GROUP)][rows, tiers + 1]
        named = [labels[id] for id in ids.tolist()]
        texts, steps = [label.text for label in named], [label.step for label in named]
        shares, blanks = np.array([label.coverage for label in named]), [""] * len(ids)
        place = ids, tiers + 1, parents
        return cls(paths.shape[1], *place, texts, steps, shares, blanks, [()] * len(ids))

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id: place for place, id in enumerate(self)}

    def __getitem__(self, id: int) -> Category:
        n = self._places[id]
        place = id, int(self.tiers[n]), int(self.parents[n])
        label = self.labels[n], self.steps[n], float(self.coverages[n])
        return Category(*place, *label, self.codes[n], self.examples[n])

    def __iter__(self) -> Iterator[int]:
        return map(int, self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def categories(self) -> Iterator[Category]:
        """Yield every row, in order of id."""
        place = self.ids.tolist(), self.tiers.tolist(), self.parents.tolist()
        label = self.labels, self.steps, self.coverages.tolist()
        return map(Category, *place, *label, self.codes, self.examples)

    def named(self) -> dict[int, Label]:
        """Give each id's label, with its step and coverage."""
        labels = map(Label, self.labels, self.steps, self.coverages.tolist())
        return dict(zip(self, labels, strict=True))

    def places(self, ids: Ids) -> Ids:
        """Find ids in the columns; -1 stays as it is, and so picks whatever is appended to one."""
        return np.where(ids == NO_GROUP, NO_GROUP, np.searchsorted(self.ids, ids))

    def paths(self, ids: Ids) -> Ids:
        """Give each id with all that are above it, a column for each tier, and -1 below it."""
        paths = np.full((len(ids), self.depth), NO_GROUP)
        tiers, parents = np.append(self.tiers, 0), np.append(self.parents, NO_GROUP)
        for tier in range(self.depth):
            places = self.places(ids)
            is_here = tiers[places] == tier + 1
            paths[is_here, tier] = ids[is_here]
            ids = np.where(is_here, parents[places], ids)
        return paths


class Tiers(NamedTuple):
    """Things placed in a scheme: each one's id in every tier, and how sure its labels are."""

    scheme: Scheme
    paths: Ids
    scores: Floats
