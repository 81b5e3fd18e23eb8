"""The names that each text could take in one tier, and what each would be worth to it."""

from typing import NamedTuple

import numpy as np

from woffle._core.entries import NONE, best_in_each, entries, from_entries, looked_up, picked
from woffle._core.neighbours import blocks
from woffle._core.threads import in_parallel
from woffle._core.vectors import Flags, Floats, Ids, Sparse, lengths
from woffle.schemes.bundled import LEVELS
from woffle.tiering.cuts import Place
from woffle.tiering.names import TRUE, Names
from woffle.tiering.proposing import Proposal

PRESUMED = 1.5  # times the share of its group that a name fits, for a text with no evidence itself
CLOSE = 0.5  # the least cosine between such a text and its group
NAMED = 0.7  # what any true name is worth to a text, beside up to 1 for a telling one
CAUTION = (0.3, 0.8), (0.3, 1)  # from a name's fit to its worth, so that doubt picks a broad one
LOYALTY = 0.1, 1.5  # what a phrase, and a sentence, gains by staying in the tree's group
TELLING = 0.6  # a name says enough if it fits no more than an average group's texts, over this
REPEATED = 0.8  # what a broad parent's name is worth to a part of it, beside a new name
COVERED = 450  # shared among a list's texts for not being "other", which shows most in a short one
CACHED_CELLS = 200_000  # of the points that are gathered at once


class Offers(NamedTuple):
    """Pairs of a text and a name that is true of it, with how true, and what that is worth."""

    texts: Ids
    names: Ids
    fits: Floats
    values: Floats

    def where(self, chosen: Flags) -> "Offers":
        at = np.flatnonzero(chosen)
        return Offers(self.texts[at], self.names[at], self.fits[at], self.values[at])

    def best(self, texts: int, among: Flags) -> tuple[Ids, Floats]:
        """Give each text's best name of those offers, or -1, and its value."""
        best = best_in_each(self.values * among, self.texts, texts)
        return picked(self.names, best), picked(self.values, best, 0)


def _presumed(names: Names, proposal: Proposal) -> Sparse:
    """Fit each text to its group's name on the strength of its company alone.

    That fails a text that is sure of its own kind, or that denies a word of the name. No text is
    presumed to be "clean" or "not working".
    """
    texts = np.flatnonzero(proposal.names != NONE)
    sureness = names.kinds.shares @ (names.levels[: names.first_phrase] == 1)
    doubts = np.where(names.words.is_sentence, 1, (1 - sureness).clip(0)) * ~names.words.denies_head
    is_open = np.append(np.ones(names.first_phrase, bool), ~names.phrases.describes)
    proposed = proposal.names[texts]
    fits = (proposal.covers * (PRESUMED * doubts).clip(max=1))[texts] * is_open[proposed]
    fits *= 1 - looked_up(names.denials, texts, proposed)
    return from_entries(texts, proposed, fits, names.fits.shape)


def _true(fits: Sparse) -> Offers:
    texts, names, values = entries(fits)
    return Offers(texts, names, values, values).where(values >= TRUE)


def _owners(offers: Offers, above: Ids, owners: Ids) -> Ids:
    """Give each name that has no parent yet to the one in which it fits most texts."""
    shape = len(owners), above.max() + 1
    names, parents, held = entries(
        from_entries(offers.names, above[offers.texts], offers.fits, shape)
    )
    best = best_in_each(held * (held > 1), names, len(owners))
    return np.where(owners == NONE, picked(parents, best), owners)


def _likeness(points: Floats, texts: Ids, places: Ids, weights: Floats) -> Floats:
    """Give the cosine between each offer's text and the other texts that weigh in its place."""
    shape = int(places.max(initial=0)) + 1, len(points)
    sums = from_entries(places, texts, weights, shape) @ points
    products = np.empty(len(texts), np.float32)

    def multiply(part: slice) -> None:
        products[part] = np.vecdot(points[texts[part]], sums[places[part]])

    in_parallel(multiply, blocks(len(texts), points.shape[1], CACHED_CELLS))
    rest = lengths(sums)[places] ** 2 - 2 * weights * products + weights**2
    return np.asarray((products - weights) / np.sqrt(rest.clip(1e-3)))


def _values(names: Names, proposal: Proposal, offers: Offers) -> Floats:
    """Value offers by how like the name's other texts a text is, and by how few they are.

    A phrase that a group proposed stands for that group, and a kind for all the texts that it fits.
    A presumed name is worth nothing to a text that is far from its group.
    """
    is_own, is_kind = (
        offers.names == proposal.names[offers.texts],
        offers.names < names.first_phrase,
    )
    weights = offers.fits * (is_own | is_kind | ~np.isin(offers.names, proposal.names))
    places = np.unique(offers.names, return_inverse=True)[1]
    rarity = np.log(len(names.points) / np.bincount(places, weights).clip(1))
    telling = (rarity / np.log(2 + TELLING * proposal.groups)).clip(0.05, 1)[places]
    likeness = _likeness(names.points, offers.texts, places, weights).clip(0.02)
    loyalty = np.take(LOYALTY, names.words.is_sentence[offers.texts]) * is_own
    sureness = np.interp(np.where(is_own & ~is_kind, 1, offers.fits), *CAUTION)
    far = np.flatnonzero(likeness < CLOSE)
    sureness[far] *= looked_up(names.fits, offers.texts[far], offers.names[far]) >= TRUE
    values = (NAMED + np.sqrt(likeness) * telling + loyalty) * sureness
    return np.asarray(values * proposal.merits[offers.names])


def make_offers(names: Names, proposal: Proposal, place: Place, above: Ids) -> tuple[Offers, Ids]:
    """List what is true of each text, among its parent's names, and say whose each name is."""
    offers = _true(proposal.fits.maximum(_presumed(names, proposal)))
    owners = _owners(offers, above, proposal.owners)
    offers = offers.where(owners[offers.names] == above[offers.texts])
    values = _values(names, proposal, offers)
    is_repeated = (proposal.is_inherited & (names.levels < LEVELS))[offers.names]
    values[is_repeated] *= 0 if place.is_finest else REPEATED  # there, the rest will stand alone
    if place.is_broadest:
        values[(offers.fits > 0.5) & (values > 0)] += min(2, COVERED / len(above))
    return offers._replace(values=values).where(values > 0), owners
