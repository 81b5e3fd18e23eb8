"""A table of vectors that stands in for an embedder, and that no later model can change."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count, islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import blocks, nearest, on_grid, spread
from woffle._core.texts import word_counts
from woffle._core.vectors import Floats, lengths, unit
from woffle.embedding.calling import Bytes, Embedded, packed, signatures, unpacked
from woffle.embedding.models import FastText, bundled_model, load_model
from woffle.embedding.pooling import weighted_words
from woffle.language.english import Language
from woffle.stage import Frozen

ORDINARY = 70_000  # the commonest words of a language, which are kept if they bear on the corpus
RELATED = 0.45  # the least cosine to a word of the corpus at which one does
COMPARED = 2_000  # of those words; more find few others

Sketches = NDArray[np.uint8]


def _sketched(vectors: Floats) -> Sketches:
    """Keep two bits of each number: its sign, and if it is large. That keeps a cosine of 0.94."""
    large = np.abs(unit(vectors)) > vectors.shape[1] ** -0.5
    return np.packbits(np.stack([vectors > 0, large], axis=1), axis=2)


def _unsketched(sketches: Sketches, width: int) -> Floats:
    positive, large = np.unpackbits(sketches, axis=2, count=width).swapaxes(0, 1).astype(np.float32)
    return unit((2 * positive - 1) * (1 + 2 * large))


@lru_cache(maxsize=1)
def _copied(words: tuple[str, ...], model: FastText) -> list[NDArray[Any]]:
    """Give words' directions `on_grid`, which half floats hold exactly, sketches and weights."""

    def copy(part: slice) -> tuple[Floats, Sketches, Floats]:
        vectors = weighted_words(words[part], model)
        return on_grid(unit(vectors)).astype(np.float16), _sketched(vectors), lengths(vectors)

    copies = map(copy, blocks(len(words) or 1, model.get_dimension()))
    return list(map(np.concatenate, zip(*copies, strict=True)))


@dataclass(frozen=True, eq=False, repr=False)
class Lexicon(Frozen):
    """Embeds a text as its own entry, or else as the sum of its words' entries."""

    entries: Sequence[str]
    directions: Bytes  # of the first entries
    sketches: Sketches  # of the rest
    weights: Floats
    model: str  # the name of the bundled model that it was copied from, if it was

    @classmethod
    def of(cls, memo: Embedded) -> Self:
        """Keep what any embedder gave."""
        weights = np.ones(len(memo.rows), np.float16)
        none = _sketched(unpacked(memo.vectors[:0]))
        return cls(list(memo.rows), memo.vectors, none, weights, "")

    @classmethod
    def bundled(cls, words: Sequence[str], language: Language, also: Iterable[str] = ()) -> Self:
        """Copy from the bundled model some words and, coarsely, the ordinary words like them.

        `also` are ordinary too, however rare they are in prose.
        """
        model, name, taken = load_model(), bundled_model().stem, set(words)
        ordinary = tuple(dict.fromkeys([*islice(language.ranks, ORDINARY), *also]))
        own = weighted_words(words, model)
        directions, sketches, weights = _copied(ordinary, model)
        compared = on_grid(unit(own[spread(len(own), COMPARED)]))
        cosines = nearest(directions, compared, 1)[1]
        near = [row for row in np.flatnonzero(cosines >= RELATED) if ordinary[row] not in taken]
        entries = [*words, *(ordinary[row] for row in near)]
        weights = np.r_[lengths(own), weights[near]].astype(np.float16)
        return cls(entries, packed(own), sketches[near], weights, name)

    def joined(self, words: Sequence[str], language: Language) -> Self:
        """Add words, unless the model that is bundled now would put them in another space."""
        words = [word for word in words if word not in self._rows]
        if self.model != bundled_model().stem or not words:
            return self
        other, own = self.bundled(words, language), len(words)
        near = [row for row, entry in enumerate(other.entries[own:]) if entry not in self._rows]
        return replace(
            self,
            entries=[*words, *self.entries, *(other.entries[own + row] for row in near)],
            directions=np.vstack([other.directions, self.directions]),
            sketches=np.vstack([self.sketches, other.sketches[near]]),
            weights=np.r_[other.weights[:own], self.weights, other.weights[own:][near]],
        )

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.entries, count()))

    @cached_property
    def _middling(self) -> float:
        return float(np.median(self.weights)) if self.entries else 1

    def _looked_up(self, entries: Sequence[str]) -> tuple[Floats, Floats]:
        """Give the direction and the weight of each entry; an unknown one points nowhere known."""
        rows = np.array([self._rows.get(entry, -1) for entry in entries], int)
        first, width = self.directions.shape
        directions, exact = signatures(entries, width), (rows >= 0) & (rows < first)
        directions[exact] = unpacked(self.directions[rows[exact]])
        directions[rows >= first] = _unsketched(self.sketches[rows[rows >= first] - first], width)
        weights = np.full(len(rows), self._middling, np.float32)
        weights[rows >= 0] = self.weights[rows[rows >= 0]]
        return directions, weights

    def __call__(self, texts: list[str], /) -> Floats:
        words, counts = word_counts(texts)
        directions, weights = self._looked_up(words)
        vectors = unit(counts @ (directions * weights[:, None]))
        whole = [row for row, text in enumerate(texts) if text in self._rows]
        vectors[whole] = self._looked_up([texts[row] for row in whole])[0]
        return vectors
