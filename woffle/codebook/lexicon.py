"""A codebook's own vectors for words, which no later model can change."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import blocks, nearest, on_grid
from woffle._core.texts import word_counts
from woffle._core.vectors import Floats, Sparse, as_bytes, lengths, unit
from woffle.embedding.keywords import keyword_vectors
from woffle.embedding.models import Model
from woffle.language.english import Language, english
from woffle.language.words import letter_runs

CONTEXT = 0.7  # the weight of the texts that hold a word, beside the model's vector for it
ORDINARY = 110_000  # the commonest English words, which are kept if they bear on the fitted texts
RELATED = 0.4  # the least cosine to a fitted word at which one does
ALIKE = 0.45  # the least likeness in letters at which a stranger passes for a fitted word
STRANGE = 0.6  # what an unknown word counts against a match, beside a middling known one


def _runs(words: Sequence[str]) -> tuple[list[str], Sparse]:
    """Give runs of three letters, and a unit row of them for each word."""
    runs, counts = word_counts([letter_runs(word, [3]) for word in words])
    counts.data = 1 / np.sqrt(np.diff(counts.indptr)).repeat(np.diff(counts.indptr))
    return runs, counts


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon:
    """Words with a direction and a weight; the first `fitted` of them occur in the fitted texts."""

    words: Sequence[str]
    directions: NDArray[np.int8]
    weights: Floats
    fitted: int

    @classmethod
    def learn(cls, own: list[str], holds: Sparse, vectors: Floats | None, model: Model) -> Self:
        """Take words' vectors from `model`, and lean them towards the `vectors` of their texts."""
        seen, ordinary = set(own), map(english().singular, islice(english().ranks, ORDINARY))
        words = own + [word for word in dict.fromkeys(ordinary) if word not in seen]
        holders = np.bincount(holds.indices, minlength=len(own))
        weighted = keyword_vectors(words, holds, model)
        directions = unit(weighted)
        common = on_grid(directions[np.argsort(-holders, kind="stable")[:3000]])
        related = nearest(on_grid(directions[len(own) :]), common, 1)[1].max(axis=1, initial=0)
        kept = np.r_[: len(own), len(own) + np.flatnonzero(related >= RELATED)]
        if vectors is not None and vectors.shape[1] == directions.shape[1]:
            company = holds.sign().T @ vectors / (holders[:, None] + 1)
            directions[: len(own)] += CONTEXT * company
        weights = lengths(weighted[kept]).astype(np.float32)
        return cls([words[word] for word in kept], as_bytes(directions[kept]), weights, len(own))

    def joined(self, other: Self) -> Self:
        """Add another lexicon's new words, and change none of these."""
        new = [
            row for row, word in enumerate(other.words[: other.fitted]) if word not in self._rows
        ]
        return type(self)(
            [*(other.words[row] for row in new), *self.words],
            np.vstack([other.directions[new], self.directions]),
            np.r_[other.weights[new], self.weights],
            len(new) + self.fitted,
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @cached_property
    def _spellings(self) -> tuple[dict[str, int], Sparse]:
        runs, counts = _runs(self.words[: self.fitted])
        return {run: row for row, run in enumerate(runs)}, counts.T.tocsr()

    def _lookalikes(self, strangers: Sequence[str]) -> tuple[NDArray[np.int64], Floats]:
        """Give the fitted word that looks most like each stranger, and how far to trust it."""
        (rows, by_run), (runs, counts) = self._spellings, _runs(strangers)
        shared = [column for column, run in enumerate(runs) if run in rows]
        counts, by_run = counts[:, shared].sorted_indices(), by_run[[rows[runs[c]] for c in shared]]
        best, likeness = np.zeros(len(strangers), np.int64), np.zeros(len(strangers))
        for part in blocks(len(strangers), self.fitted // 10):
            scores = (counts[part] @ by_run).tocoo()
            close = np.flatnonzero(scores.data >= ALIKE)
            close = close[np.lexsort((-scores.col[close], scores.data[close]))]
            best[part][scores.row[close]] = scores.col[close]
            likeness[part][scores.row[close]] = scores.data[close] ** 1.5
        return best, likeness

    def embed(self, words: list[str], bags: Sparse, language: Language) -> Floats:
        """Pool `bags` of words, each into a vector as long as the share of it that is known."""
        if not self.words:
            return np.zeros((bags.shape[0], self.directions.shape[1]), np.float32)
        row = self._rows.get
        rows = np.array([row(word, row(language.singular(word), -1)) for word in words], int)
        trust = (rows >= 0).astype(np.float32)
        odd = [n for n in np.flatnonzero(rows < 0).tolist() if not language.is_real(words[n])]
        rows[odd], trust[odd] = self._lookalikes([words[n] for n in odd])
        weights = np.where(trust > 0, self.weights[rows], STRANGE * np.median(self.weights))
        trusted = weights * trust
        pooled = bags @ (unit(self.directions[rows].astype(np.float32)) * trusted[:, None])
        known = (bags @ trusted**2) / np.maximum(bags @ weights**2, 1e-9)
        return np.asarray(unit(pooled) * np.sqrt(known)[:, None])
