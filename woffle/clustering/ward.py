"""Ward's linkage, exactly, in memory that is linear in the rows."""

import numpy as np

from woffle._core.vectors import Floats, Ids, distinct_rows
from woffle.clustering.forest import Forest
from woffle.clustering.pairing import Pairs, next_pairs

SEARCHES_PER_MERGE = 2  # a search that can wait is cheaper later, among fewer clusters
FEWEST_SEARCHES = 64
SMALL = 200_000_000  # rows² × (columns + 40); SciPy is quicker below it, and needs under 20 MB


def _children(kept: Ids, absorbed: Ids) -> Ids:
    """Find the two nodes that each merge joins: its rows' last merges, or else the rows."""
    rows = np.column_stack([kept, absorbed]).ravel()
    order = np.argsort(rows, kind="stable")
    again = np.flatnonzero(rows[order[1:]] == rows[order[:-1]])
    rows[order[again + 1]] = len(kept) + 1 + order[again] // 2
    return rows.reshape(-1, 2)


def _upwards(children: Ids, heights: Floats) -> tuple[Floats, Floats]:
    """Give each merge the greatest height and the rows beneath it, in strides that double."""
    leaves = len(children) + 1
    sizes, heights = (children < leaves).sum(axis=1) * 1.0, heights.astype(float)
    above = np.full(2 * leaves - 1, -1)
    above[children] = np.arange(len(children))[:, None]
    above = above[leaves:]
    while len(below := np.flatnonzero(above >= 0)):
        np.add.at(sizes, above[below], sizes[below])
        np.maximum.at(heights, above[below], heights[below])
        above[below] = above[above[below]]
    return heights, sizes


def as_links(kept: Ids, absorbed: Ids, heights: Floats) -> Floats:
    """Make SciPy's matrix from merges in which row `kept` comes to stand for row `absorbed` too.

    A parent that rounds below its child is raised to it.
    """
    leaves, children = len(kept) + 1, _children(kept, absorbed)
    links = np.column_stack([children, *_upwards(children, heights)])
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
    forest.survey()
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
