"""The clusters part-way through Ward's method, and what each knows of its neighbours.

Ward's distance needs only centres and sizes, and a merge of mutual nearest neighbours brings no
third cluster closer. So each cluster remembers a few near clusters, and a bound on the distance to
all the others, and searches afresh only when its nearest lies past that bound.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from woffle._core.neighbours import blocks
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids

REMEMBERED = 8  # neighbours for each cluster: more save searches, and cost time at each merge
TIE = 1 + 1e-12  # gaps within this ratio differ by rounding alone
CACHED_CELLS = 32_000  # of the differences that are held at once
SEARCHED_CELLS = 8_000_000  # of scores: each product copies all the centres, so it should be large

Measure = Callable[[Floats], Callable[[Ids], Floats]]


def _smallest(scores: Floats, k: int) -> Ids:
    """Find the columns of each row's `k` lowest scores, in no order.

    A long row is folded into strands, and only the `k` strands with the lowest minima are read.
    """
    rows, width = scores.shape
    if width <= k:
        return np.tile(np.arange(width), (rows, 1))
    depth = int(np.sqrt(width / k) / 1.5)
    if depth < 3:
        return np.argpartition(scores, k - 1, axis=1)[:, :k]
    strands = width // depth
    minima = scores[:, : depth * strands].reshape(rows, depth, strands).min(axis=1)
    best = np.argpartition(minima, k - 1, axis=1)[:, :k]
    read = (best[:, None, :] + strands * np.arange(depth)[:, None]).reshape(rows, -1)
    read = np.hstack([read, np.tile(np.arange(depth * strands, width), (rows, 1))])
    values = scores.ravel().take(read + width * np.arange(rows)[:, None])
    return np.take_along_axis(read, np.argpartition(values, k - 1, axis=1)[:, :k], axis=1)


def _by_products(precision: type[np.floating], centres: Floats) -> Callable[[Ids], Floats]:
    """Bound squared distances from below by one matrix product, with room for its rounding."""
    points = np.ones((len(centres), centres.shape[1] + 2), precision)
    points[:, :-2] = centres
    slack = (centres.shape[1] + 8) * np.finfo(precision).eps
    squares = np.einsum("ij,ij->i", centres, centres)
    points[:, -2] = squares * (1 - slack) - np.finfo(precision).tiny / slack

    def from_rows(rows: Ids) -> Floats:
        return np.asarray(np.hstack([-2 * points[rows, :-2], points[rows, :-3:-1]]) @ points.T)

    return from_rows


def _by_differences(centres: Floats) -> Callable[[Ids], Floats]:
    from scipy.spatial.distance import cdist

    return lambda rows: cdist(centres[rows], centres, "sqeuclidean")


class Forest:
    """Clusters in numbered slots. A *gap* is half the square of Ward's distance."""

    def __init__(self, centres: Floats, sizes: Floats) -> None:
        self.centres, self.sizes = centres, sizes
        self.alive = np.arange(len(centres))
        self.near = np.tile(self.alive[:, None], REMEMBERED)
        self.gaps = np.full(self.near.shape, np.inf)
        self.beyond = np.zeros(len(centres))  # no cluster outside `near` has a smaller gap
        self.measures: list[Measure] = [
            partial(_by_products, np.float32),
            partial(_by_products, np.float64),
            _by_differences,
        ]

    def gap(self, a: Ids, b: Ids) -> Floats:
        """Measure between pairs of slots, exactly; a slot is infinitely far from itself."""
        squares = np.empty(len(a))
        for part in blocks(len(a), self.centres.shape[1], CACHED_CELLS):
            step = self.centres.take(a[part], axis=0)
            step -= self.centres.take(b[part], axis=0)
            squares[part] = np.vecdot(step, step)
        return np.where(a == b, np.inf, squares / (1 / self.sizes[a] + 1 / self.sizes[b]))

    def union(self, a: Ids, b: Ids) -> tuple[Floats, Floats]:
        """Give the centres and sizes that merging pairs of slots would make."""
        sizes = self.sizes[a] + self.sizes[b]
        share = (self.sizes[b] / sizes)[:, None]
        return self.centres[a] + share * (self.centres[b] - self.centres[a]), sizes

    def unsure(self, slots: Ids) -> Ids:
        """Pick the slots whose nearest cluster may be one that they do not remember."""
        return slots.compress(self.gaps[slots].min(axis=1) > self.beyond[slots] * TIE)

    def search(self, slots: Ids) -> None:
        """Compare slots with every cluster, moving to a finer measure where one cannot decide."""
        for measure in list(self.measures):
            if not len(slots):
                return
            self._search(slots, measure)
            asked, slots = len(slots), self.unsure(slots)
            if len(slots) > max(asked / 2, 16) and measure is not _by_differences:
                self.measures.remove(measure)

    def _search(self, slots: Ids, measure: Measure) -> None:
        squares_from = measure(self.centres[self.alive])
        lightness = 1 / self.sizes[self.alive]
        alike = lightness.min() == lightness.max()

        def search(part: slice) -> None:
            rows = np.searchsorted(self.alive, slots[part])
            scores = squares_from(rows)
            if not alike:
                light = lightness.astype(scores.dtype)
                scores /= light[rows, None] + light
            scores[np.arange(len(rows)), rows] = np.inf
            found = _smallest(scores, REMEMBERED)
            bound = np.take_along_axis(scores, found, axis=1).max(axis=1).astype(float)
            bound /= 2 * lightness[0] if alike else 1
            self._remember(slots[part], self.alive[found], bound)

        in_parallel(search, blocks(len(slots), len(self.alive), SEARCHED_CELLS))

    def _remember(self, slots: Ids, offered: Ids, bound: Floats) -> None:
        """Keep the nearest of the offered clusters, given a bound on all the others."""
        own = slots[:, None]
        offered = np.sort(np.hstack([offered, np.tile(own, REMEMBERED)]), axis=1)
        offered[:, 1:] = np.where(offered[:, 1:] == offered[:, :-1], own, offered[:, 1:])
        gaps = np.full(offered.shape, np.inf)
        rows, columns = np.nonzero(offered != own)
        gaps[rows, columns] = self.gap(slots[rows], offered[rows, columns])
        order = np.argsort(gaps, axis=1, kind="stable")
        gaps = np.take_along_axis(gaps, order, axis=1)
        self.near[slots] = np.take_along_axis(offered, order[:, :REMEMBERED], axis=1)
        self.gaps[slots] = gaps[:, :REMEMBERED]
        self.beyond[slots] = np.minimum(bound, gaps[:, REMEMBERED])

    def merge(self, a: Ids, b: Ids, gaps: Floats) -> None:
        """Merge each `b` into its `a`, and bring every memory of either up to date."""
        least = self.sizes[self.alive].min()
        left, right = self.sizes[a] + least, self.sizes[b] + least
        # Lance and Williams's update, for the smallest third cluster that there could be.
        bound = left * self.beyond[a] + right * self.beyond[b] - least * gaps
        self.centres[a], self.sizes[a] = self.union(a, b)

        owner, changed = np.arange(len(self.sizes)), np.zeros(len(self.sizes), bool)
        owner[b], changed[a], changed[b] = a, True, True
        others = self.alive[~changed[self.alive]]
        self.alive = self.alive[owner[self.alive] == self.alive]

        offered = owner[np.hstack([self.near[a], self.near[b]])]
        self._remember(a, offered, bound / (self.sizes[a] + least))
        rows, columns = np.nonzero(changed[self.near[others]])
        stale = others[rows], columns
        self.near[stale] = owner[self.near[stale]]
        self.gaps[stale] = self.gap(others[rows], self.near[stale])
