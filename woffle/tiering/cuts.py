"""`cut_tiers`: choosing where to cut one tree into tiers."""

from collections.abc import Iterable, Sequence
from math import log2
from typing import NamedTuple

import numpy as np

from woffle._core.settings import as_count
from woffle._core.vectors import Floats, Ids
from woffle.clustering.linking import cut
from woffle.schemes.table import MOST_TIERS
from woffle.stage import stage

FAMILIES = 30  # the most groups in the broadest tier: more name better, and fewer read better
BROADEST = 24  # that the tree proposes there, which leaves room for those that naming adds
FINEST = 3  # things to a group, on average, in the first tier above the spellings
MOST_NAMED = 25  # groups in that tier, for the root of the things: a long list needs no more


class Place(NamedTuple):
    """One of the cuts, and where it stands among them."""

    ids: Ids
    is_broadest: bool
    is_finest: bool  # but for the spellings
    is_spellings: bool


class Cuts(NamedTuple):
    """Proposed groups, numbered from 0 in each tier, finest tier first."""

    tiers: list[Ids]
    broadest: range = range(1, FAMILIES + 1)  # how many groups the last tier may end with
    is_fixed: bool = False  # whether every tier stays, with no groups added to it

    def places(self) -> list[Place]:
        """List the cuts from the broadest."""
        whole = [True, *(ids.max() + 1 == len(ids) for ids in self.tiers)]
        return [
            Place(ids, n == len(self.tiers), whole[n - 1] and not whole[n], whole[n])
            for n, ids in enumerate(self.tiers, start=1)
        ][::-1]


def _sizes(things: int, broadest: float, most: int) -> list[int]:
    """Space at most `most` tiers' numbers of groups, finest first, about twofold apart."""
    finest = max(broadest, min(things / FINEST, MOST_NAMED * things**0.5))
    tiers = min(most, 1 + round(log2(finest / broadest)))
    return [round(size) for size in np.geomspace(broadest, finest, tiers).tolist()[::-1]]


def check_shape(groups: int | None, tiers: int | None, depths: Sequence[float] | None) -> None:
    """Refuse settings that no tree could be cut by."""
    count = as_count("tiers", 1 if tiers is None else tiers) if depths is None else len(depths)
    if not 0 < count <= MOST_TIERS:
        raise ValueError(f"{count} tiers are asked for; there can be from 1 to {MOST_TIERS}")
    if groups is not None and as_count("groups", groups) and depths is not None:
        raise ValueError("both depths and groups are set; give one of them")
    for depth in depths or ():
        cut(np.empty((0, 4)), depth)


@stage
def cut_tiers(
    links: Floats,
    /,
    *,
    groups: int | None = None,
    tiers: int = MOST_TIERS,
    depths: Iterable[float] | None = None,
) -> Cuts:
    """Cut into at most so many `tiers`, with so many `groups` in the broadest, or at some `depths`.

    >>> from woffle import linkage
    >>> [ids.tolist() for ids in cut_tiers(linkage([[0.0], [1.0], [5.0]]), groups=2).tiers]
    [[0, 1, 2], [0, 0, 1]]
    """
    depths, things = None if depths is None else sorted(depths), len(links) + 1
    check_shape(groups, tiers, depths)
    if depths is not None:
        found = [cut(links, depth) - 1 if depth else np.arange(things) for depth in depths]
        return Cuts(found, range(1, found[-1].max() + 2), is_fixed=True)
    if groups and groups > things:
        raise ValueError(f"groups is {groups}; it must be from 1 to {things:,}, the distinct texts")
    broadest = groups or min(BROADEST, (2 * things) ** 0.5, max(1, things / 2))
    found = [cut(links, groups=size) - 1 for size in _sizes(things, broadest, max(1, tiers - 1))]
    cuts = Cuts([np.arange(things), *found][-tiers:])
    return cuts._replace(broadest=range(groups, groups + 1)) if groups else cuts
