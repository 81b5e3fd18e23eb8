"""Giving each of the tree's groups the name that fits most of it, and that no other has."""

from typing import NamedTuple

import numpy as np

from woffle._core.entries import (
    NONE,
    best_in_each,
    entries,
    from_entries,
    looked_up,
    membership,
    picked,
)
from woffle._core.vectors import Flags, Floats, Ids, Sparse
from woffle.schemes.bundled import LEVELS
from woffle.tiering.names import TRUE, Names, cohesion

PLAINER = 0.35  # how much less a phrase is worth than a kind, for texts that the scheme knows
SECOND_BEST = 0.5  # of its best name's worth: with no other this good, a group joins its namesake
WITNESSES = 4  # texts that a name must fit, to be presumed of the others in their group
VAGUE = (0.4, 0.75), (0, 1)  # from how alike a phrase's texts are, to what it is worth
TRIES = 5  # names that a group asks for


class Proposal(NamedTuple):
    """A name or -1 for each text, by its group, and the share of that group which the name fits."""

    names: Ids
    covers: Floats
    groups: int
    fits: Sparse  # of the names that this tier can use
    merits: Floats  # of each name, other things being equal
    owners: Ids  # for each name, the parent under which it is used, or -1
    is_inherited: Flags  # for each name, whether a parent has it


def _merits(names: Names, groups: int) -> Floats:
    """Put the narrower kind and the longer phrase first.

    Where the scheme knows the texts, its names beat their own words, which are often vague ("bar",
    "specialist"), until a tier has more groups than there are kinds to name them.
    """
    fits, is_known = names.phrases.fits, names.kinds.is_known
    held = names.kinds.shares.sum(axis=0)[names.levels[: names.first_phrase] == LEVELS]
    penalty = PLAINER * min(1, np.count_nonzero(held > 1) / groups)
    sizes = names.levels[names.first_phrase :] - LEVELS
    phrases = (1 + 0.02 * sizes) * (1 - penalty * (is_known @ fits) / fits.sum(axis=0))
    phrases *= np.interp(names.cohesions[names.first_phrase :], *VAGUE)
    return np.append(1 + 0.01 * names.levels[: names.first_phrase], phrases)


def _under(names: Names, above: Ids, parents: Ids) -> Sparse:
    """Give the fits, less those of broader names that fit most of a parent, and so restate it."""
    texts, columns, fits = entries(names.fits)
    broader = np.flatnonzero(names.levels[columns] < picked(names.levels, parents, 0)[above[texts]])
    cells = above[texts[broader]], columns[broader]
    held = from_entries(*cells, fits[broader] >= TRUE, (len(parents), names.count))
    kept = np.ones(len(fits), bool)
    kept[broader] = 2 * looked_up(held, *cells) <= np.bincount(above)[cells[0]]
    return from_entries(texts[kept], columns[kept], fits[kept], names.fits.shape)


def _claim(
    held: Sparse, sizes: Ids, worths: Floats, parents: Ids, owners: Ids
) -> tuple[Ids, Floats]:
    """Name the cells that `held` has texts for, and give the share of each that its name fits.

    A name belongs under one parent. `owners` says which, and gains the names that are given.
    """
    cell, name, texts = entries(held.multiply(held > 1))
    covers = texts / sizes[cell]
    scores = covers**2 * np.sqrt(texts) * worths[name]
    best, chosen = best_in_each(scores, cell, len(sizes)), np.full(len(sizes), NONE)
    for _ in range(TRIES):
        is_open = chosen == NONE
        free = best_in_each(scores * (owners[name] == NONE) * is_open[cell], cell, len(sizes))
        seconds = picked(scores, free, 0)
        has_namesake = is_open & (picked(owners[name], best) == parents)
        joins = has_namesake & (seconds < SECOND_BEST * picked(scores, best, 0))
        chosen[joins] = best[joins]
        claims = np.flatnonzero((free != NONE) & ~joins)
        winners = best_in_each((seconds * sizes)[claims], name[free[claims]], len(owners))
        winners = claims[winners[winners != NONE]]
        chosen[winners], owners[name[free[winners]]] = free[winners], parents[winners]
    return picked(name, chosen), picked(covers * (texts >= WITNESSES), chosen, 0)


def propose(names: Names, ids: Ids, above: Ids, parents: Ids) -> Proposal:
    """Name the cells in which the tree's groups, `ids`, meet those `above`, whose names are given.

    A sliver of a group proposes nothing. A name is worth more the more alike its texts are, up to
    the likeness of this tier's groups, and the fewer of them lie outside the cell.
    """
    owners, groups = np.full(names.count, NONE), int(ids.max()) + 1
    owners[parents[parents != NONE]] = np.flatnonzero(parents != NONE)
    is_inherited = owners != NONE
    fits, merits = _under(names, above, parents), _merits(names, groups)

    _, first, cells = np.unique(above * len(ids) + ids, return_index=True, return_inverse=True)
    sizes = np.bincount(cells)
    is_main = (2 * sizes >= np.bincount(ids)[ids[first]]) | (3 * sizes >= len(ids) / groups)
    held = membership(cells).multiply(is_main[:, None]).tocsr() @ fits

    tightness = cohesion(membership(ids), names.points)[ids].mean()
    worths = np.minimum(names.cohesions, tightness) * (merits + names.cohesions / 10)
    worths /= np.sqrt(fits.sum(axis=0).clip(1))
    proposed, covers = _claim(held, sizes, worths, above[first], owners)
    return Proposal(proposed[cells], covers[cells], groups, fits, merits, owners, is_inherited)
