"""Ward's linkage, exactly, in memory that is linear in the rows."""

import numpy as np

from woffle._core.vectors import Floats, Ids, distinct_rows
from woffle.clustering.forest import Forest
from woffle.clustering.pairing import Pairs, next_pairs

SEARCHES_PER_MERGE = 2  # a search that can wait is cheaper later, among fewer clusters
FEWEST_SEARCHES = 64
SMALL = 200_000_000  # rows² × (columns + 40); SciPy is quicker below it, and needs under 20 MB


def as_links(kept: Ids, absorbed: Ids, heights: Floats) -> Floats:
    """Make SciPy's matrix from merges in which row `kept` comes to stand for row `absorbed` too.

    A parent that rounds below its child is raised to it.
    """
    leaves = len(kept) + 1
    node, size, height = list(range(leaves)), [1] * leaves, [0.0] * leaves
    merges = []
    for a, b, gap in zip(kept.tolist(), absorbed.tolist(), heights.tolist(), strict=True):
        size[a], height[a] = size[a] + size[b], max(gap, height[a], height[b])
        merges += [node[a], node[b], height[a], size[a]]
        node[a] = leaves + len(merges) // 4 - 1
    links = np.array(merges, float).reshape(-1, 4)
    order = np.argsort(links[:, 2], kind="stable")
    return _renumbered(links[order], np.r_[np.arange(leaves), leaves + np.argsort(order)])


def _renumbered(links: Floats, numbers: Ids) -> Floats:
    return np.hstack([np.sort(numbers[links[:, :2].astype(int)], axis=1), links[:, 2:]])


def merges(points: Floats, sizes: Floats) -> tuple[Ids, Ids, Floats]:
    """List Ward's merges for `as_links`, each after those that it builds on."""
    centres = points - np.median(points[:: len(points) // 200 + 1], axis=0).astype(float)
    scale = 2.0 ** np.frexp(max(centres.max(initial=0), -centres.min(initial=0)))[1]
    centres /= scale
    forest = Forest(centres, sizes / sizes.max())
    rounds: list[Pairs] = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
    searches = len(points)
    while len(forest.alive) > 1:
        unsure = forest.unsure(forest.alive)
        forest.search(unsure[np.argsort(forest.beyond[unsure], kind="stable")[:searches]])
        rounds.append(next_pairs(forest))
        forest.merge(*rounds[-1])
        searches = FEWEST_SEARCHES + SEARCHES_PER_MERGE * len(rounds[-1][0])
    kept, absorbed, gaps = map(np.concatenate, zip(*rounds, strict=True))
    return kept, absorbed, scale * np.sqrt(2 * gaps * sizes.max())


def ward(points: Floats, weights: Floats) -> Floats:
    """Link points that each stand for `weights` rows; their order never decides a tie."""
    first, copy_of = distinct_rows(points)
    rows, columns = points.shape
    if rows**2 * (columns + 40) < SMALL and (weights == 1).all():
        from scipy.cluster.hierarchy import linkage
        from scipy.spatial.distance import pdist

        order = np.argsort(copy_of, kind="stable")
        links = linkage(pdist(points[order]), "ward")
        return _renumbered(links, np.r_[order, np.arange(rows, 2 * rows)])
    copies = np.setdiff1d(np.arange(rows), first, assume_unique=True)
    kept, absorbed, heights = merges(points[first], np.bincount(copy_of, weights) * 1.0)
    return as_links(
        np.r_[first[copy_of[copies]], first[kept]],
        np.r_[copies, first[absorbed]],
        np.r_[np.zeros(len(copies)), heights],
    )
