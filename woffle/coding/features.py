"""How alike two texts are for coding: by their vectors, their words and the kind of thing meant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from woffle._core.neighbours import on_grid, spread
from woffle._core.texts import word_counts
from woffle._core.vectors import Floats, Ids, Sparse, as_bytes
from woffle.coding.everyday import Everyday, sparse_unit
from woffle.embedding.adapting import STUDIED
from woffle.embedding.calling import Bytes, unpacked
from woffle.embedding.learning import plain_vectors
from woffle.language.readings import Readings
from woffle.language.words import letter_runs
from woffle.schemes.assigning import Encode
from woffle.stage import Frozen


class Features(NamedTuple):
    """Two unit rows for each text: its vectors side by side, and its terms and kinds."""

    meanings: Bytes
    marks: Sparse

    def take(self, rows: Ids) -> "Features":
        return Features(self.meanings[rows], self.marks[rows])

    @property
    def points(self) -> Floats:
        return on_grid(unpacked(self.meanings))

    def kernel(self) -> Callable[["Features"], Floats]:
        """Make a function of other texts, which gives their likeness to each of these.

        Adding the square of the cosine lets two words mean together what neither does alone.
        """
        used = np.unique(self.marks.indices)
        points, marks = self.points.T, self.marks[:, used].T.toarray(order="C")

        def likeness(other: Features) -> Floats:
            cosines = other.points @ points
            cosines += other.marks[:, used].sorted_indices() @ marks
            cosines *= (cosines + 2) / 8
            return cosines

        return likeness


def _terms(readings: Readings) -> tuple[list[str], Sparse]:
    """Give singular words or, in another language, runs of letters, and which texts hold each."""
    words, counts = word_counts(readings)
    split = readings.language.singular if readings.language.is_english else letter_runs
    terms, of_words = word_counts(list(map(split, words)))
    return terms, (counts @ of_words).sign()


@dataclass(frozen=True, eq=False, repr=False)
class Describer(Frozen):
    """The terms that recur in a corpus or stand in its examples, and how rare each is."""

    terms: Sequence[str]
    rarity: Floats  # of each term, and then of any other
    everyday: Everyday | None

    @classmethod
    def learn(cls, corpus: Readings, examples: Readings, everyday: Everyday | None) -> Self:
        studied = corpus.take(spread(len(corpus), 4 * STUDIED))
        terms, holds = _terms(studied)
        holders = {t: n for t, n in zip(terms, holds.sum(axis=0).tolist(), strict=True) if n > 1}
        terms = sorted({*holders, *_terms(examples)[0]})
        counts = np.array([holders.get(term, 1) for term in (*terms, "")])
        return cls(terms, 1 + np.log((1 + len(studied)) / counts), everyday)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    def _weighted(self, readings: Readings) -> Sparse:
        """Give TF-IDF. A term that is not kept has no column, but still dilutes the others."""
        terms, holds = _terms(readings)
        columns = np.array([self._columns.get(term, -1) for term in terms], int)
        weighted = sparse_unit(holds.sorted_indices() * self.rarity[columns])
        known = weighted[:, np.flatnonzero(columns >= 0)]
        cells = (known.data, columns[columns >= 0][known.indices], known.indptr)
        return sparse.csr_array(cells, shape=(len(readings), len(self.terms)))

    def __call__(self, readings: Readings, encode: Encode, /) -> tuple[Floats, Features]:
        """Give the vectors of some texts, and their features."""
        points, plain = encode(readings), plain_vectors(encode, readings)
        marks = self._weighted(readings)
        if self.everyday:
            marks = sparse.hstack([marks, self.everyday(plain)], "csr") * np.float32(0.5**0.5)
        return points, Features(as_bytes(np.hstack([points, plain])), marks)

    def is_legible(self, readings: Readings, features: Features) -> NDArray[np.bool_]:
        """Tell the texts that hold a real word, or a term that is kept, from nonsense."""
        legible = np.diff(features.marks[:, : len(self.terms)].indptr) > 0
        everyday = set(self.everyday.words if self.everyday else ())
        for row in np.flatnonzero(~legible).tolist():
            words = (word for word in readings[row].split() if len(word) > 1 and word.isalpha())
            legible[row] = any(readings.language.is_real(w) or w in everyday for w in words)
        return np.asarray(legible)
