"""Letting examples whose groups are known vote on the groups of a new point."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import Index, on_grid
from woffle._core.vectors import Floats, Ids, as_bytes, unit

VOTERS = 12  # the nearest examples
SHARPNESS = 20  # the power by which a nearer example's vote outweighs a farther one's
BROAD, FINE = 0.3, 0.55  # the likeness that a text needs to join the broadest and the finest groups


def _points(vectors: NDArray[np.int8]) -> Floats:
    return on_grid(unit(vectors.astype(np.float32)))


def _needed(paths: Ids) -> Floats:
    """Give the likeness that each example's groups ask. A lone example's takes only spellings."""
    needed = np.empty(paths.shape, np.float32)
    for tier, ids in enumerate(paths.T):
        _, groups, sizes = np.unique(ids, return_inverse=True, return_counts=True)
        fineness = min(3 * len(sizes) / len(ids), 1) * (tier < paths.shape[1] - 1)
        needed[:, tier] = np.where(sizes[groups] > 1, BROAD + (FINE - BROAD) * fineness, np.inf)
    return needed


class Voters:
    """Examples, as their vectors and their `paths`, and a function for their `plain` vectors.

    A corpus's space finds the right group, but draws strangers in too. So likeness is plain cosine.
    """

    def __init__(
        self, vectors: NDArray[np.int8], paths: Ids, plain: Callable[[Ids], Floats]
    ) -> None:
        self.paths, self.index, self.needed = paths, Index(_points(vectors)), _needed(paths)
        self.embed, self.plain = plain, np.zeros_like(vectors)  # filled as examples are called on

    def _likeness(self, voters: Ids, plain: Floats) -> Floats:
        called, places = np.unique(voters, return_inverse=True)
        if len(new := called[~self.plain[called].any(axis=1)]):
            self.plain[new] = as_bytes(self.embed(new))
        theirs, own = _points(self.plain[called]), on_grid(plain)
        return np.column_stack([np.vecdot(theirs[column], own) for column in places.T])

    def __call__(self, points: Floats, plain: Floats) -> tuple[Ids, NDArray[np.bool_], Floats]:
        """Give the near example with most support, the tiers in which to follow it, and a score."""
        voters, cosines = self.index.nearest(on_grid(points), VOTERS)
        likeness, paths = self._likeness(voters, plain), self.paths[voters].astype(np.int32)
        nearness = (cosines.astype(float) + likeness).clip(1e-3)
        votes = np.rint(1000 * (nearness / nearness.max(axis=1, keepdims=True)) ** SHARPNESS)
        shared = sum(ids[:, :, None] == ids[:, None, :] for ids in paths.transpose(2, 0, 1))
        rows = np.arange(len(points))
        followed = voters[rows, np.vecdot(shared, votes[:, None, :]).argmax(axis=1)]

        nearest = np.where(paths == self.paths[followed, None], likeness[:, :, None], 0).max(axis=1)
        joins = np.logical_and.accumulate((nearest >= self.needed[followed])[:, ::-1], 1)[:, ::-1]
        scores = nearest[rows, joins.argmax(axis=1)].astype(float) * joins[:, -1]
        return followed, joins, scores.round(2).clip(0, 0.99)
