"""Letting examples whose groups are known vote on the groups of a new point."""

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import Index, on_grid
from woffle._core.vectors import Floats, Ids, totals, unit

VOTERS = 16  # the nearest examples
SHARPNESS = 10  # the power by which a nearer example's vote outweighs a farther one's
WHOLE = 1e6  # all the votes; whole numbers add up the same in any batch
SAME = 0.95  # the cosine at which the nearest example decides alone
CENTRES = 2  # the weight of a group's centre, beside all the votes
FEW_GROUPS = 400  # a tier with more groups is left to the votes
BROAD, FINE = 0.3, 0.65  # the cosines that a text needs to join the broadest and the finest groups


def _needed(groups: list[Ids]) -> Floats:
    """Give the cosine that each example's groups ask for. A lone example's takes only spellings."""
    needed = np.empty((len(groups[0]), len(groups)), np.float32)
    for tier, ids in enumerate(groups):
        sizes = np.bincount(ids)
        fineness = min(3 * len(sizes) / len(ids), 0.4 if tier == len(groups) - 1 else 1)
        needed[:, tier] = np.where(sizes[ids] > 1, BROAD + (FINE - BROAD) * fineness, np.inf)
    return needed


class Voters:
    """Examples, as their vectors and their `paths`."""

    def __init__(self, vectors: NDArray[np.int8], paths: Ids) -> None:
        points = on_grid(unit(vectors.astype(np.float32)))
        self.paths, self.index = paths, Index(points)
        self.groups = [np.unique(ids, return_inverse=True)[1] for ids in paths.T]
        self.needed = _needed(self.groups)
        self.centres = [
            on_grid(unit(totals(points, ids))) if ids.max() < FEW_GROUPS else None
            for ids in self.groups
        ]

    def __call__(self, points: Floats) -> tuple[Ids, NDArray[np.bool_], Floats]:
        """Give the near example with most support, the tiers in which to follow it, and a score."""
        voters, cosines = self.index.nearest(on_grid(points), VOTERS)
        votes = (1 + cosines.astype(float)) ** SHARPNESS
        votes = np.rint(WHOLE * votes / votes.sum(axis=1, keepdims=True)).astype(np.float32)
        support, likeness = np.zeros(votes.shape), []
        for groups, centres in zip(self.groups, self.centres, strict=True):
            ids = groups[voters].astype(np.int32)
            support += np.einsum("ijk,ik->ij", ids[:, :, None] == ids[:, None, :], votes)
            central = (
                0 * cosines if centres is None else np.take_along_axis(points @ centres.T, ids, 1)
            )
            support += WHOLE * CENTRES * central
            likeness.append(np.maximum(cosines, central))
        support[cosines[:, 0] > SAME, 0] = np.inf

        rows = np.arange(len(points))
        followed = voters[rows, support.argmax(axis=1)]
        agrees = self.paths[voters] == self.paths[followed, None]
        nearest = np.where(agrees, np.stack(likeness, axis=2), 0).max(axis=1)
        joins = np.logical_and.accumulate((nearest >= self.needed[followed])[:, ::-1], 1)[:, ::-1]
        scores = nearest[rows, joins.argmax(axis=1)].astype(float) * joins[:, -1]
        return followed, joins, scores.round(2).clip(0, 0.99)
