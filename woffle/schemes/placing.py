"""Placing texts in a scheme, by their likeness to each category's examples and centre."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from woffle._core.neighbours import nearest, on_grid
from woffle._core.vectors import Floats, Ids, Sparse, positions, totals, unit
from woffle.stage import Frozen

SHORTLIST = 12  # categories with the nearest centres, whose examples are read: more miss less
SHARPNESS = 20  # how fast a category's share falls with its likeness


@dataclass(frozen=True, eq=False, repr=False)
class Placer(Frozen):
    """Examples, as unit vectors that are `on_grid`, and the category of each, from 0."""

    points: Floats
    categories: Ids

    @cached_property
    def _centres(self) -> Floats:
        return on_grid(unit(totals(self.points, self.categories)))

    @cached_property
    def _examples(self) -> list[Floats]:
        return [self.points[rows] for rows in positions(self.categories)]

    def likeness(self, points: Floats) -> tuple[Ids, Floats]:
        """Shortlist categories, each with the mean cosine to its centre and its nearest example."""
        points = on_grid(points)
        found, central = nearest(points, self._centres, SHORTLIST)
        closest = np.zeros(found.size, np.float32)
        for examples, slots in zip(self._examples, positions(found.ravel()), strict=False):
            if len(slots):
                cosines = examples @ points[slots // found.shape[1]].T
                closest[slots] = cosines.max(axis=0, initial=0)
        return found, (central + closest.reshape(found.shape)) / 2

    def __call__(self, points: Floats, /) -> Sparse:
        """Give each point its shares of the categories, which add up to 1."""
        found, likeness = self.likeness(points)
        odds = np.exp(SHARPNESS * likeness)
        return as_shares(found, odds / odds.sum(axis=1, keepdims=True), len(self._centres))


def as_shares(found: Ids, shares: Floats, categories: int) -> Sparse:
    """Make a sparse matrix, with a column for each category, of each row's few shares."""
    starts = found.shape[1] * np.arange(len(found) + 1)
    cells = shares.flatten(), found.flatten(), starts
    return sparse.csr_array(cells, (len(found), categories))


def learn_placing(points: Floats, categories: Ids) -> Placer:
    """Learn from examples' unit vectors, and the category of each, numbered from 0.

    >>> place = learn_placing(np.eye(3), np.array([0, 0, 1]))
    >>> place(np.eye(3)[1:]).toarray().round(2).tolist()
    [[1.0, 0.0], [0.0, 1.0]]
    """
    return Placer(on_grid(points), categories)
