"""Nearly Ward's tree in nearly linear time: link within small cells first, then across them."""

from functools import partial

import numpy as np

from woffle._core.neighbours import cells
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids, totals
from woffle.clustering.ward import as_links, merges

CELL = 600  # the most points that are linked together at first
GATHERED = 5_000  # the fewest groups that are left to weighted Ward: more is truer, and slower


def _ends(steps: Ids) -> Ids:
    """Follow each position's steps to the position that steps to itself."""
    while ((onward := steps[steps]) != steps).any():
        steps = onward
    return steps


def _within(points: Floats, cell: Ids) -> tuple[Ids, Ids, Floats]:
    """List Ward's merges among the points of one cell, as `as_links` takes them."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    inside = points[cell]
    squares = inside @ inside.T
    norms = squares.diagonal().copy()
    squares *= -2
    squares += norms + norms[:, None]
    links = linkage(np.sqrt(squareform(squares, checks=False).clip(0)), "ward")
    left, right = links[:, :2].T.astype(np.int64)
    leaf = cell[_ends(np.r_[np.arange(len(cell)), left])]
    return leaf[left], leaf[right], links[:, 2]


def gathered_linkage(points: Floats) -> Floats:
    """Link unit vectors that are `on_grid`; only the lowest merges are confined to a cell."""
    parts = cells(points, CELL)
    local = in_parallel(partial(_within, points), [cell for cell in parts if len(cell) > 1])
    kept, absorbed, heights = map(np.concatenate, zip(*local, strict=True))
    lowest = np.argsort(heights, kind="stable")[: len(parts) - max(GATHERED, 3 * len(parts))]
    kept, absorbed, heights = kept[lowest], absorbed[lowest], heights[lowest]
    owner = np.arange(len(points))
    owner[absorbed] = kept
    roots, groups, sizes = np.unique(_ends(owner), return_inverse=True, return_counts=True)
    above = merges(totals(points, groups) / sizes[:, None], sizes * 1.0)
    return as_links(
        np.r_[kept, roots[above[0]]], np.r_[absorbed, roots[above[1]]], np.r_[heights, above[2]]
    )
