"""Letting examples whose groups are known vote on the groups of a new point."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import Index, blocks, on_grid
from woffle._core.vectors import Floats, Ids, as_bytes, unit
from woffle.embedding.calling import Bytes, signatures
from woffle.schemes.everyday import Everyday

VOTERS = 32  # the nearest examples
SHARPNESS = 10  # the power by which a nearer example's vote outweighs a farther one's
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
    Groups were drawn by `everyday` kind, so a voter of the text's own kind counts for more.
    """

    def __init__(
        self, vectors: Bytes, paths: Ids, plain: Callable[[Ids], Floats], everyday: Everyday | None
    ) -> None:
        self.paths, self.index, self.needed = paths, Index(_points(vectors)), _needed(paths)
        self.plain, self.everyday = plain, everyday
        self.seen = np.zeros((2, *vectors.shape), np.int8)  # `_views`, once an example has voted

    def _views(self, plain: Floats) -> Bytes:
        """Give plain vectors, and others in which each everyday kind has a random direction."""
        if self.everyday is None:
            return np.stack([as_bytes(plain)] * 2)
        kinds = self.everyday(plain)
        directions = signatures(list(map(str, range(kinds.shape[1]))), plain.shape[1])
        return np.stack([as_bytes(plain), as_bytes(kinds @ directions)])

    def _cosines(self, voters: Ids, plain: Floats) -> list[Floats]:
        """Compare each text with each of its voters, in each view."""
        called, places = np.unique(voters, return_inverse=True)
        if len(new := called[~self.seen[0, called].any(axis=1)]):
            self.seen[:, new] = self._views(self.plain(new))
        pairs = zip(
            map(_points, self._views(plain)), map(_points, self.seen[:, called]), strict=True
        )
        parts, places = blocks(len(plain), VOTERS * plain.shape[1]), places.reshape(voters.shape)
        return [
            np.vstack([np.vecdot(theirs[places[part]], own[part, None]) for part in parts])
            for own, theirs in pairs
        ]

    def _followed(self, voters: Ids, nearness: Floats) -> Ids:
        """Choose the voter whose groups have most votes, over all the tiers."""
        best = nearness.max(axis=1, keepdims=True)
        votes = np.rint(1000 * (nearness / best) ** np.where(best < SAME, SHARPNESS, np.inf))
        shared = np.zeros((*voters.shape, VOTERS), np.uint8)
        for ids in self.paths.T.astype(np.int32)[:, voters]:
            shared += ids[:, :, None] == ids[:, None, :]
        support = np.einsum("ijk,ik->ij", shared, votes.astype(np.float32))
        return np.asarray(voters[np.arange(len(voters)), support.argmax(axis=1)])

    def __call__(self, points: Floats, plain: Floats) -> tuple[Ids, NDArray[np.bool_], Floats]:
        """Give the near example with most support, the tiers in which to follow it, and a score."""
        voters, cosines = self.index.nearest(on_grid(points), VOTERS)
        likeness, kinship = self._cosines(voters, plain)
        nearness = np.mean([cosines, likeness, kinship], axis=0, dtype=float).clip(0.001)
        followed = self._followed(voters, nearness)
        agrees = (ids[voters] == ids[followed, None] for ids in self.paths.T)
        nearest = np.column_stack([(likeness * each).max(axis=1) for each in agrees])
        joins = np.logical_and.accumulate((nearest >= self.needed[followed])[:, ::-1], 1)[:, ::-1]
        scores = nearest[np.arange(len(points)), joins.argmax(axis=1)].astype(float) * joins[:, -1]
        return followed, joins, scores.round(2).clip(0, 0.99)
