"""Nearly Ward's tree in nearly linear time: link within small cells first, then across them."""

from collections.abc import Iterator

import numpy as np

from woffle._core.neighbours import cells
from woffle._core.vectors import Floats, Ids, totals
from woffle.clustering.ward import as_links, merges

CELL = 600  # the most points that are linked together at first
GATHERED = 5_000  # the fewest groups that are left to weighted Ward: more is truer, and slower


def _within(points: Floats, cell: Ids) -> Iterator[tuple[int, int, float]]:
    """Yield Ward's merges among the points of one cell, as `as_links` takes them."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    products = points[cell] @ points[cell].T
    squares = squareform(
        products.diagonal() + products.diagonal()[:, None] - 2 * products, checks=False
    )
    leaf = cell.tolist()
    for a, b, height, _ in linkage(np.sqrt(squares.clip(0)), "ward").tolist():
        leaf.append(leaf[int(a)])
        yield leaf[int(a)], leaf[int(b)], height


def gathered_linkage(points: Floats) -> Floats:
    """Link unit vectors that are `on_grid`; only the lowest merges are confined to a cell."""
    parts = cells(points, CELL)
    local = np.array([merge for cell in parts if len(cell) > 1 for merge in _within(points, cell)])
    lowest = np.argsort(local[:, 2], kind="stable")[: -max(GATHERED, 3 * len(parts)) + len(parts)]
    kept, absorbed, heights = local[lowest].T
    owner = np.arange(len(points))
    owner[absorbed.astype(int)] = kept
    while (owner[owner] != owner).any():
        owner = owner[owner]
    roots, groups, sizes = np.unique(owner, return_inverse=True, return_counts=True)
    above = merges(totals(points, groups) / sizes[:, None], sizes * 1.0)
    return as_links(
        np.r_[kept.astype(int), roots[above[0]]],
        np.r_[absorbed.astype(int), roots[above[1]]],
        np.r_[heights, above[2]],
    )
