"""Letting examples whose groups are known vote on the groups of a new point."""

from collections.abc import Callable

import numpy as np

from woffle._core.neighbours import Index, blocks, on_grid
from woffle._core.vectors import Flags, Floats, Ids, as_bytes, unit
from woffle.embedding.calling import Bytes

VOTERS = 16  # the nearest examples: twice as many place a little better, in a third more time
SHARPNESS = 6  # the power by which a nearer example's vote outweighs a farther one's
FITTING = 10  # a vote's worth where the label fits, against 1: more lets a far second choice win
SAME = 0.99  # the mean cosine at which the nearest example decides alone, as for a typo
BROAD, FINE = 0.3, 0.55  # the likeness that a text needs to join the broadest and the finest groups


def _points(vectors: Bytes) -> Floats:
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

    A corpus's space finds the voters, but draws strangers in too, so likeness is the plain cosine.
    """

    def __init__(self, vectors: Bytes, paths: Ids, plain: Callable[[Ids], Floats]) -> None:
        self.paths, self.index, self.needed = paths, Index(_points(vectors)), _needed(paths)
        self.plain = plain
        self.seen = np.zeros(vectors.shape, np.int8)  # plain vectors, once an example has voted

    def _likeness(self, voters: Ids, plain: Floats) -> Floats:
        """Give the plain cosine of each text to each of its voters."""
        is_called = np.bincount(voters.ravel(), minlength=len(self.seen)) > 0
        called, places = np.flatnonzero(is_called), (is_called.cumsum() - 1)[voters]
        if len(new := called[~self.seen[called].any(axis=1)]):
            self.seen[new] = as_bytes(self.plain(new))
        own, theirs = on_grid(plain), _points(self.seen[called])
        parts = blocks(len(plain), VOTERS * plain.shape[1])
        return np.vstack([np.vecdot(theirs[places[part]], own[part, None]) for part in parts])

    def _chosen(self, voters: Ids, nearness: Floats, fits: Flags) -> Ids:
        """Choose the place of the voter whose groups have most votes, over all the tiers."""
        best = nearness.max(axis=1, keepdims=True)
        votes = np.rint(1000 * (nearness / best) ** np.where(best < SAME, SHARPNESS, np.inf))
        shared = np.zeros((*voters.shape, VOTERS), np.uint8)
        worths = np.where(fits, np.uint8(FITTING), np.uint8(1))
        for ids, worth in zip(self.paths.T.astype(np.int32)[:, voters], worths, strict=True):
            shared += (ids[:, :, None] == ids[:, None, :]) * worth[:, :, None]
        return np.asarray(np.einsum("ijk,ik->ij", shared, votes.astype(np.float32)).argmax(axis=1))

    def __call__(
        self, points: Floats, plain: Floats, fitting: Callable[[Ids], Flags]
    ) -> tuple[Ids, Flags, Floats]:
        """Give the near example with most support, the tiers in which to follow it, and a score.

        `fitting` says, for each tier, text and voter, if the voter's label can be true of the text.
        """
        voters, cosines = self.index.nearest(on_grid(points), VOTERS)
        likeness, fits = self._likeness(voters, plain), fitting(voters)
        nearness = ((cosines + likeness) / 2).astype(float).clip(0.001)
        rows, chosen = np.arange(len(points)), self._chosen(voters, nearness, fits)
        followed = voters[rows, chosen]
        agrees = (ids[voters] == ids[followed, None] for ids in self.paths.T)
        nearest = np.column_stack([(likeness * each).max(axis=1) for each in agrees])
        passes = (nearest >= self.needed[followed]) & fits[:, rows, chosen].T
        joins = np.logical_and.accumulate(passes[:, ::-1], 1)[:, ::-1]
        scores = nearest[rows, joins.argmax(axis=1)].astype(float) * joins[:, -1]
        return followed, joins, scores.round(2).clip(0, 0.99)
