"""Choosing one tier's names, so that each text has the most telling one that is true of it."""

import numpy as np

from woffle._core.entries import NONE, best_in_each, picked
from woffle._core.neighbours import spread
from woffle._core.vectors import Floats, Ids
from woffle.tiering.offering import Offers
from woffle.tiering.proposing import Proposal

EARNED = 0.05  # of an average group's texts: what a name must add, to have a group of its own
MOST = 0.75  # of a group that must hold a word, for it to name the rest too
SAMPLED, FEWEST_SAMPLED = 40, 5_000  # texts for each group, and in all, by which names are chosen


class Choice:
    """The names that are in use in a tier. At first they are those that its groups propose."""

    def __init__(self, offers: Offers, owners: Ids, proposal: Proposal, rows: Floats) -> None:
        self.offers, self.owners, self.size = offers, owners, len(rows)
        self.used, self.kept = proposal.owners != NONE, proposal.is_inherited
        sampled = np.zeros(self.size, bool)
        sampled[spread(self.size, max(SAMPLED * proposal.groups, FEWEST_SAMPLED))] = True
        weights, sample = 1 + np.log(rows.clip(1)), offers.where(sampled[offers.texts])
        texts = (sampled.cumsum() - 1)[sample.texts]
        self.sample = sample._replace(texts=texts, values=sample.values * weights[sample.texts])
        self.sampled = int(sampled.sum())
        self.price = EARNED * weights[sampled].sum() / proposal.groups

    def _set(self, scores: Floats, is_used: bool) -> bool:
        """Take up or give up the name with each parent's best score, and say if any had one."""
        names = np.flatnonzero(scores > 0)
        best = best_in_each(scores[names], self.owners[names], self.owners.max(initial=0) + 1)
        self.used[names[best[best != NONE]]] = is_used
        return len(names) > 0

    def add(self, price: float) -> bool:
        """Add to each parent the name that gains most, if that is more than the price."""
        sample = self.sample
        _, values = sample.best(self.sampled, self.used[sample.names])
        gains = (sample.values - values[sample.texts]).clip(0)
        return self._set(np.bincount(sample.names, gains, len(self.used)) - price, True)

    def _losses(self) -> Floats:
        """Say by how much each name would be missed."""
        sample = self.sample.where(self.used[self.sample.names])
        names, values = sample.best(self.sampled, np.ones(len(sample.names), bool))
        _, others = sample.best(self.sampled, sample.names != names[sample.texts])
        return np.bincount(names + 1, values - others, len(self.used) + 1)[1:].astype(float)

    def drop(self, price: float) -> bool:
        """Take from each parent the name that would be missed least, if by less than the price."""
        losses = self._losses()
        return self._set((self.used & ~self.kept & (losses < price)) / (losses + 1e-3), False)

    def unnest(self, parents: Ids) -> bool:
        """Give up for good the less missed of a kind and the kind above it, if both are used."""
        nested = np.flatnonzero(self.used & picked(self.used, parents, False))
        if not len(nested):
            return False
        both = np.append(nested, parents[nested])
        spare = both[np.argmin(self._losses()[both])]
        self.used[spare], self.sample = False, self.sample.where(self.sample.names != spare)
        return True

    def refine(self, rounds: int, price: float, most: float = np.inf) -> None:
        """Add names that earn their price, and drop those that do not or that are too many."""
        for _ in range(rounds):
            if not self.add(price):
                break
        for _ in range(rounds):
            if not self.drop(price):
                break
        while self.used.sum() > most:
            self.drop(np.inf)

    def made(self) -> tuple[Ids, Floats]:
        """Give each text's name, or -1, and its fit. No name is left with a single text."""
        offers = self.offers.where(self.used[self.offers.names])
        names, _ = offers.best(self.size, np.ones(len(offers.names), bool))
        is_shared = (np.bincount(names + 1, minlength=len(self.used) + 1)[1:] > 1) | self.kept
        best = best_in_each(offers.values * is_shared[offers.names], offers.texts, self.size)
        return picked(offers.names, best), picked(offers.fits, best, 0)


def unmoved(offers: Offers, proposal: Proposal, cells: Ids) -> tuple[Ids, Floats]:
    """Keep the tree's groups whole: give each the name that it proposed, if that fits it all."""
    own, fits = offers.where(offers.names == proposal.names[offers.texts]), np.zeros(len(cells))
    fits[own.texts] = own.fits
    is_held = np.bincount(cells, fits >= MOST) >= MOST * np.bincount(cells)
    is_named = (is_held & (np.bincount(cells, fits == 0) == 0))[cells]
    return np.where(is_named, proposal.names, NONE), fits * is_named
