"""Choosing where to cut one tree into tiers."""

from collections.abc import Iterable
from math import ceil, log2
from typing import NamedTuple

import numpy as np

from woffle._core.neighbours import blocks
from woffle._core.settings import as_count
from woffle._core.vectors import Floats, Ids, renumber, totals, unit
from woffle.clustering.linking import cut
from woffle.schemes.table import MOST_TIERS
from woffle.stage import stage

BROADEST = 7  # groups, or near it
FINEST = 3  # kinds to a group, on average, in the first tier above the spellings
MOST_NAMED = 25  # groups in that tier, for the root of the kinds: a long list needs no more
BEND = 1.45  # above 1, tiers lie closer together at the broad end, where people read them
LEEWAY = 1.25  # the factor by which a tier may miss its size, to fall in a gap of the tree
FINE = 12  # kinds to a group, on average, below which a tier must not hold unrelated texts
RELATED = 0.2  # the least cosine between a text and the rest of its group, in such a tier
SHALLOW = 1.15  # the greatest depth of the first tier above the spellings
LOOSE = 1.5  # and of a short list's families: two unrelated texts lie 1.4 apart


def _sizes(kinds: int, most: int) -> list[float]:
    """Space at most `most` tiers' numbers of groups, finest first, at least twofold apart."""
    finest = max(2, min(kinds / FINEST, MOST_NAMED * kinds**0.5))
    broadest = min(BROADEST, finest)
    tiers = min(most, 1 + int(log2(finest / broadest)))
    return [broadest * (finest / broadest) ** x**BEND for x in np.linspace(0, 1, tiers)[::-1]]


def _at_gap(heights: Floats, size: float) -> int:
    """Find the number of groups near `size` that the next merge would change most."""
    near = np.arange(max(2, round(size / LEEWAY)), min(len(heights), ceil(size * LEEWAY)) + 1)
    return int(near[np.argmax(heights[1 - near] / np.maximum(heights[-near], 1e-9))])


def _without_strays(ids: Ids, vectors: Floats) -> Ids:
    """Give a group of its own to each text that has little to do with the rest of its group."""
    sums, strays = totals(vectors, ids), np.empty(len(ids), bool)
    for part in blocks(*vectors.shape):
        rest = unit(sums[ids[part]] - vectors[part])
        strays[part] = np.vecdot(rest, unit(vectors[part])) < RELATED
    return np.where(strays, -1 - np.arange(len(ids)), ids)


def chosen_cuts(links: Floats, vectors: Floats, most: int) -> list[Ids]:
    """Cut into at most `most` nested tiers, finest first; `vectors` judge what is unrelated."""
    kinds, heights = len(vectors), links[:, 2]
    if kinds < 2:
        return []
    sizes = [_at_gap(heights, size) for size in _sizes(kinds, most)] if kinds > 2 else [1]
    is_short = kinds < 2 * FINEST * BROADEST  # too short for families that must be few
    if is_short or (most > 1 and sizes[0] * FINE > kinds):
        sizes[0] = max(sizes[0], 1 + int(np.sum(heights > SHALLOW)))
    if is_short:
        sizes = [*sizes, 1 + int(np.sum(heights > LOOSE))][-most:]
    tiers = [np.zeros(kinds, np.int64)]
    for size in reversed(sizes):
        ids = cut(links, groups=size)
        if is_short or (size * FINE > kinds and len(tiers) > 1):
            ids = _without_strays(ids, vectors)
        tiers.append(renumber(renumber(ids) + kinds * tiers[-1]))
    return tiers[:0:-1]


class Cuts(NamedTuple):
    """Proposed groups for some points, numbered from 0 in each tier, finest tier first."""

    tiers: list[Ids]
    points: Floats
    is_fixed: bool = False  # whether a tier stays even if it repeats another


@stage
def cut_tiers(
    points: Floats,
    links: Floats,
    /,
    *,
    groups: int | None = None,
    tiers: int = MOST_TIERS,
    depths: Iterable[float] | None = None,
) -> Cuts:
    """Cut a tree of points into at most so many `tiers`, or at each of some `depths`."""
    depths = None if depths is None else sorted(depths)
    count = as_count("tiers", tiers) if depths is None else len(depths)
    if not 0 < count <= MOST_TIERS:
        raise ValueError(f"{count} tiers are asked for; there can be from 1 to {MOST_TIERS}")
    if depths is not None:
        return Cuts([cut(links, depth)[: len(points)] - 1 for depth in depths], points, True)
    found = [np.arange(len(points)), *chosen_cuts(links, points, max(1, tiers - 1))]
    return Cuts(found[-tiers:], points)
