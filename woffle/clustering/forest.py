"""The clusters part-way through Ward's method, and what each knows of its neighbours.

Ward's distance needs only centres and sizes, and a merge of mutual nearest neighbours brings no
third cluster closer. So each cluster remembers a few near clusters, and a bound on the distance to
all the others, and searches afresh only when its nearest lies past that bound.
"""

import numpy as np

from woffle._core.neighbours import blocks
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids
from woffle.clustering.measures import EXACT, FINE, QUICK, Measure, smallest
from woffle.clustering.sweeping import sweep

REMEMBERED = 8  # neighbours for each cluster: more save searches, and cost time at each merge
TIE = 1 + 1e-12  # gaps within this ratio differ by rounding alone
CACHED_CELLS = 32_000  # of the differences that are held at once
SEARCHED_CELLS = 8_000_000  # of scores: each product copies all the centres, so it should be large


def _weigh(squares: Floats, down: Floats, across: Floats) -> None:
    """Turn squared distances into gaps, in place, given the lightness of the rows and columns."""
    down, across = down.astype(squares.dtype), across.astype(squares.dtype)
    step = 1 + 4 * CACHED_CELLS // len(across)
    for top in range(0, len(down), step):
        squares[top : top + step] /= down[top : top + step, None] + across


class Forest:
    """Clusters in numbered slots. A *gap* is half the square of Ward's distance."""

    def __init__(self, centres: Floats, sizes: Floats) -> None:
        self.centres, self.sizes = centres, sizes
        self.alive = np.arange(len(centres))
        self.near = np.tile(self.alive[:, None], REMEMBERED)
        self.gaps = np.full(self.near.shape, np.inf)
        self.beyond = np.zeros(len(centres))  # no cluster outside `near` has a smaller gap
        self.measures: list[Measure] = [QUICK, FINE, EXACT]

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

    def survey(self) -> None:
        """Find every cluster's neighbours before the first merge, at half the cost of `search`.

        It goes by distance alone, which bounds gaps well only if most clusters are of one size.
        """
        least = self.sizes.min()
        if np.median(self.sizes) == least:
            found, squares = sweep(self.centres, QUICK, REMEMBERED)
            self._remember(self.alive, found, squares / (1 / self.sizes + 1 / least))

    def search(self, slots: Ids) -> None:
        """Compare slots with every cluster, moving to a finer measure where one cannot decide."""
        for measure in list(self.measures):
            if not len(slots):
                return
            self._search(slots, measure)
            asked, slots = len(slots), self.unsure(slots)
            if len(slots) > max(asked / 2, 16) and measure is not EXACT:
                self.measures.remove(measure)

    def _search(self, slots: Ids, measure: Measure) -> None:
        squares = measure(self.centres[self.alive])
        lightness = 1 / self.sizes[self.alive]
        alike = lightness.min() == lightness.max()

        def search(part: slice) -> None:
            rows = np.searchsorted(self.alive, slots[part])
            scores = squares(rows, slice(None))
            if not alike:
                _weigh(scores, lightness[rows], lightness)
            scores[np.arange(len(rows)), rows] = np.inf
            found = smallest(scores, REMEMBERED)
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
