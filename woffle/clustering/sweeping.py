"""Every point's nearest neighbours at once, with each pair measured once and not twice.

Each point gets a radius, from a sample of the others. In order of radius, a pair that lies within
either point's radius lies within the later one's, so each point need only look back.
"""

import numpy as np

from woffle._core.neighbours import blocks, spread
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids
from woffle.clustering.measures import Measure

Scored = tuple[Ids, Ids, Floats]  # two points, and the score between them

SAMPLED = 32  # one point in so many: fewer give wider radii, with more pairs inside to sort
TILE = 1024  # rows and columns of scores at a time, which the cache should hold
SHORT = 0.999  # a radius stops short of the point that set it, and so of any crowd of ties


def _radii(points: Floats, measure: Measure) -> Floats:
    """Reach from each point to the second nearest of a sample; the nearest is often too near."""
    squares, sample = measure(points), spread(len(points), len(points) // SAMPLED + 2)

    def reach(rows: slice) -> Floats:
        scores = squares(rows, sample)
        scores[np.arange(len(scores)), scores.argmin(axis=1)] = np.inf
        return np.asarray(scores.min(axis=1))

    radii = np.concatenate(in_parallel(reach, blocks(len(points), len(sample))))
    return np.where(radii > 0, SHORT * radii, -np.inf)


def _looking_back(points: Floats, radii: Floats, measure: Measure) -> Scored:
    """Pair each point with those before it that lie within its radius."""
    squares = measure(points)

    def scan(corner: tuple[int, int]) -> Scored:
        top, left = corner
        scores = squares(slice(top, top + TILE), slice(left, left + TILE))
        inside = np.flatnonzero(scores < radii[top : top + TILE, None])
        rows, columns = np.divmod(inside, scores.shape[1])
        back = left + columns < top + rows
        return top + rows[back], left + columns[back], scores.take(inside[back])

    starts = range(0, len(points), TILE)
    tiles = in_parallel(scan, [(top, left) for top in starts for left in starts if left <= top])
    later, earlier, scores = map(np.concatenate, zip(*tiles, strict=True))
    return later, earlier, scores


def _lowest(pairs: Scored, radii: Floats, k: int) -> tuple[Ids, Floats]:
    """Keep each point's `k` lowest pairs, and draw its radius in to the next."""
    later, earlier, scores = pairs
    both = scores < radii[earlier]
    owners, others = np.r_[later, earlier[both]], np.r_[earlier, later[both]]
    scores = np.r_[scores, scores[both]].clip(0)
    order = np.argsort(owners << 32 | scores.view(np.uint32))  # a float's bits sort as it does
    counts = np.bincount(owners, minlength=len(radii))
    starts = np.cumsum(counts) - counts
    found, bounds = np.tile(np.arange(len(radii))[:, None], k), radii.clip(0)
    rows, ranks = np.nonzero(np.arange(k) < counts[:, None])
    found[rows, ranks] = others[order[starts[rows] + ranks]]
    bounds[counts > k] = scores[order[starts[counts > k] + k]]
    return found, bounds


def sweep(points: Floats, measure: Measure, k: int) -> tuple[Ids, Floats]:
    """Give up to `k` neighbours of each point, and a bound on its squared distance to the rest.

    A point stands in for the neighbours that it lacks. `measure` must give float32.
    """
    radii = _radii(points, measure)
    order = np.argsort(radii, kind="stable")
    found, bounds = _lowest(_looking_back(points[order], radii[order], measure), radii[order], k)
    places = np.argsort(order)
    return order[found[places]], bounds[places]
