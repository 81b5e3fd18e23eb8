"""The terms that a corpus's texts share: words and pairs of words, or else runs of letters."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np
from scipy import sparse

from woffle._core.texts import word_counts
from woffle._core.vectors import Floats, Ids, Sparse
from woffle.embedding.bags import Bags
from woffle.embedding.keywords import keyness, rarity
from woffle.language.words import letter_runs
from woffle.stage import Frozen


def _split(bags: Bags) -> tuple[list[str], Sparse]:
    """Give words' singulars or, outside English, their runs of letters, and whose each is."""
    split = bags.language.singular if bags.language.is_english else letter_runs
    return word_counts(list(map(split, bags.words)))


def _pairs(bags: Bags, of_words: Sparse) -> tuple[Ids, Ids]:
    """Give the row and a number for each two words in a row whose singulars are both terms."""
    terms = np.full(len(bags.words), -1)
    terms[of_words.tocoo().row] = of_words.indices
    running = terms[bags.sequence.indices]
    rows = np.arange(len(bags.texts)).repeat(np.diff(bags.sequence.indptr))
    kept = (rows[:-1] == rows[1:]) & (running[:-1] >= 0) & (running[1:] >= 0)
    return rows[1:][kept], (running[:-1] * of_words.shape[1] + running[1:])[kept]


def _marks(rows: Ids, columns: Ids, shape: tuple[int, int]) -> Sparse:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape).sign()


@dataclass(frozen=True, eq=False, repr=False)
class Terms(Frozen):
    """Marks which of a corpus's terms each text holds: first its `names`, and then its `pairs`."""

    names: Sequence[str]
    pairs: Ids
    holders: Floats
    weights: Floats

    @classmethod
    def learn(cls, bags: Bags) -> Self:
        """Keep the terms that several texts hold."""
        names, of_words = _split(bags)
        holders = (bags.holds @ of_words).sign().sum(axis=0)
        shared = np.flatnonzero(holders > 1)
        names, holders = [names[term] for term in shared], holders[shared]
        if not bags.language.is_english:
            return cls(names, shared[:0], holders, rarity(holders, len(bags.texts)))
        rows, numbers = _pairs(bags, of_words[:, shared])
        pairs, columns = np.unique(numbers, return_inverse=True)
        paired = _marks(rows, columns, (len(bags.texts), len(pairs))).sum(axis=0)
        pairs, paired = pairs[paired > 1], paired[paired > 1]
        weights = np.sqrt(keyness(names, holders / holders.sum(), bags.language)).astype(np.float32)
        weights = np.r_[weights, np.ones_like(paired)]
        return cls(names, pairs, np.r_[holders, paired], weights)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return dict(zip(self.names, count()))

    def __call__(self, bags: Bags, /) -> Sparse:
        names, of_words = _split(bags)
        columns = np.array([self._columns.get(name, -1) for name in names], int)
        known = np.flatnonzero(columns >= 0)
        of_words = of_words @ _marks(known, columns[known], (len(names), len(self.names)))
        holds = (bags.holds @ of_words).sign()
        if len(self.pairs):
            rows, numbers = _pairs(bags, of_words)
            columns = np.searchsorted(self.pairs[:-1], numbers)
            known = np.flatnonzero(self.pairs[columns] == numbers)
            paired = _marks(rows[known], columns[known], (len(bags.texts), len(self.pairs)))
            holds = sparse.hstack([holds, paired], "csr")
        ordered: Sparse = holds.sorted_indices()
        return ordered
