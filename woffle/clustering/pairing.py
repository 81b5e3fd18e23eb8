"""Which clusters Ward's method can merge in one round."""

import numpy as np

from woffle._core.vectors import Floats, Ids
from woffle.clustering.forest import TIE, Forest

Pairs = tuple[Ids, Ids, Floats]  # two slots, and the gap between them

STALLED = 16  # a round has stalled if it pairs under one in this many of the clusters it could


def _greedy(forest: Forest) -> Pairs:
    """Pair clusters off, closest first, whether or not each is the other's nearest."""
    gaps = forest.gaps[forest.alive]
    rows, columns = np.nonzero(np.isfinite(gaps) & (gaps <= 2 * gaps.min(axis=1, keepdims=True)))
    a, gap = forest.alive[rows], gaps[rows, columns]
    b = forest.near[a, columns]
    bounded = np.flatnonzero(gap <= np.minimum(forest.beyond[a], forest.beyond[b]) * TIE)
    order = bounded[np.argsort(gap[bounded], kind="stable")]
    free, chosen = [True] * len(forest.sizes), []
    for edge, one, other in zip(order.tolist(), a[order].tolist(), b[order].tolist(), strict=True):
        if free[one] and free[other]:
            free[one] = free[other] = False
            chosen.append(edge)
    return a[chosen], b[chosen], gap[chosen]


def _foreseen(forest: Forest) -> Pairs:
    """Keep the greedy pairs that become mutual nearest once the closer pairs have merged.

    Ties, and points along a curve, would otherwise merge one pair a round.
    """
    a, b, gap = _greedy(forest)
    turn = np.full(len(forest.sizes), len(a))
    turn[a] = turn[b] = np.arange(len(a))
    paired = np.column_stack([a, b]).ravel()
    rows, columns = np.nonzero(forest.gaps[paired] * TIE < gap[turn[paired], None])
    slot, rival = paired[rows], forest.near[paired[rows], columns]
    mine, theirs = turn[slot], np.minimum(turn[rival], turn[slot])

    centres, sizes = forest.union(a, b)
    step = forest.centres[slot] - centres[theirs]
    after = np.vecdot(step, step) / (1 / forest.sizes[slot] + 1 / sizes[theirs])
    cleared = (theirs < mine) & (after * TIE >= gap[mine])
    safe = [True] * len(a)
    for pair, earlier, clear in zip(mine.tolist(), theirs.tolist(), cleared.tolist(), strict=True):
        safe[pair] &= clear and safe[earlier]
    return a[safe], b[safe], gap[safe]


def next_pairs(forest: Forest) -> Pairs:
    """Find pairs that are each other's nearest, and so belong to Ward's tree."""
    columns = forest.gaps[forest.alive].argmin(axis=1)
    gap = forest.gaps[forest.alive, columns]
    sure = gap <= forest.beyond[forest.alive] * TIE
    a, gap = forest.alive[sure], gap[sure]
    b = forest.near[a, columns[sure]]
    nearest = np.full(len(forest.sizes), -1)
    nearest[a] = b
    mutual = (nearest[b] == a) & (a < b)
    if STALLED * mutual.sum() < len(a):
        return _foreseen(forest)
    return a[mutual], b[mutual], gap[mutual]
