"""A table of vectors that stands in for an embedder, and that no later model can change."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from typing import Self

import numpy as np

from woffle._core.neighbours import nearest, on_grid, spread
from woffle._core.texts import word_counts
from woffle._core.vectors import Floats, lengths, unit
from woffle.embedding.calling import Bytes, packed, signatures, unpacked
from woffle.embedding.models import bundled_model, load_model
from woffle.embedding.pooling import weighted_words
from woffle.language.english import Language
from woffle.stage import Frozen

ORDINARY = 40_000  # the commonest words of a language, which are kept if they bear on the corpus
RELATED = 0.4  # the least cosine to a word of the corpus at which one does
STRANGE = 0.6  # the weight of an unknown word, beside a middling known one


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon(Frozen):
    """Embeds a text as its own entry, or else as the sum of its words' entries."""

    entries: Sequence[str]
    directions: Bytes
    weights: Floats
    model: str  # the name of the bundled model that it was copied from, if it was

    @classmethod
    def bundled(cls, words: Sequence[str], language: Language) -> Self:
        """Copy from the bundled model some words, and the ordinary words that are like them."""
        own = set(words)
        entries = [*words, *(word for word in islice(language.ranks, ORDINARY) if word not in own)]
        vectors = weighted_words(entries, load_model())
        points = on_grid(unit(vectors))
        related = nearest(points[len(own) :], points[spread(len(own), 3000)], 1)[1]
        kept = np.r_[: len(own), len(own) + np.flatnonzero(related >= RELATED)]
        entries, vectors = [entries[row] for row in kept], vectors[kept]
        return cls(entries, packed(vectors), lengths(vectors), bundled_model().stem)

    def joined(self, words: Sequence[str], language: Language) -> Self:
        """Add words, unless the model that is bundled now would put them in another space."""
        if self.model != bundled_model().stem:
            return self
        other = self.bundled(words, language)
        new = [row for row, entry in enumerate(other.entries) if entry not in self._rows]
        return type(self)(
            [*self.entries, *(other.entries[row] for row in new)],
            np.vstack([self.directions, other.directions[new]]),
            np.r_[self.weights, other.weights[new]],
            self.model,
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.entries, count()))

    def _looked_up(self, entries: Sequence[str]) -> tuple[Floats, Floats]:
        """Give the direction and the weight of each entry; an unknown one points nowhere known."""
        rows = np.array([self._rows.get(entry, -1) for entry in entries], int)
        directions = signatures(entries, self.directions.shape[1])
        weights = np.full(len(rows), STRANGE * np.median(self.weights) if self.entries else 1)
        directions[rows >= 0] = unpacked(self.directions[rows[rows >= 0]])
        weights[rows >= 0] = self.weights[rows[rows >= 0]]
        return directions, weights.astype(np.float32)

    def __call__(self, texts: list[str], /) -> Floats:
        words, counts = word_counts(texts)
        directions, weights = self._looked_up(words)
        vectors = unit(counts @ (directions * weights[:, None]))
        whole = [row for row, text in enumerate(texts) if text in self._rows]
        vectors[whole] = self._looked_up([texts[row] for row in whole])[0]
        return vectors
