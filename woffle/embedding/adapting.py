"""`adapt`: let a corpus correct its own vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
from scipy import sparse

from woffle._core.neighbours import blocks, on_grid, spread
from woffle._core.texts import Texts, distinct, word_counts
from woffle._core.threads import in_parallel
from woffle._core.vectors import (
    Floats,
    Sparse,
    Vectors,
    as_bytes,
    cautious_mean,
    lengths,
    reordered,
    unit,
)
from woffle.embedding.bags import Bags, as_forms, language_of
from woffle.embedding.calling import Bytes, packed, signatures, unpacked
from woffle.embedding.keywords import keyness
from woffle.embedding.landmarks import Landmarks
from woffle.language.english import Language
from woffle.language.words import letter_runs
from woffle.stage import Frozen, stage_with_texts

SPELLING = 0.3  # the weight of a text's very words beside their meaning: brands and codes go by it
FOREIGN_SPELLING = 1.5  # the same, where the model knows little of the language
DETAIL = 0.6  # what a text keeps of itself after smoothing: more suits fine tiers, less broad ones
LANDMARKS = 5_000  # texts that are smoothed among themselves: more group better, at a squared cost
STUDIED = 25_000  # texts that are enough to learn a word's company from


def _terms(bags: Bags, language: Language) -> tuple[list[str], Sparse]:
    """Give singular words or, in another language, runs of letters, and which texts hold each."""
    split = language.singular if language.is_english else letter_runs
    terms, of_words = word_counts(list(map(split, bags.words)))
    return terms, (bags.places @ of_words).sign()


@dataclass(frozen=True, eq=False, repr=False)
class Adapter(Frozen):
    """The terms that a corpus's texts share, the company that each keeps, and its landmarks."""

    language: Language
    centre: Floats
    terms: Sequence[str]
    rarity: Floats
    company: Bytes
    weights: Floats
    usual: Floats
    landmarks: Landmarks

    @classmethod
    def learn(cls, bags: Bags, points: Floats, language: Language) -> "Adapter":
        terms, holds = _terms(bags, language)
        shared = np.flatnonzero(holds.sum(axis=0) > 1)
        terms, holds = [terms[term] for term in shared], holds[:, shared].sorted_indices()
        holders, chosen = holds.sum(axis=0), spread(len(points), LANDMARKS)
        rarity = np.log(len(points) / holders) + 0.5
        key = np.sqrt(keyness(terms, holders / max(holds.nnz, 1), language))
        key = key if language.is_english else rarity
        centre = cautious_mean(points)

        def learned(seen: Floats) -> Adapter:
            means = holds.T @ seen / (holders[:, None] + 1)
            weights = (lengths(means) ** 2 * key).astype(np.float32)
            usual = cautious_mean(unit(holds[chosen] @ (unit(means) * weights[:, None])))
            none = Landmarks.learn(points[:0])
            self = cls(language, centre, terms, rarity, as_bytes(means), weights, usual, none)
            marks = Landmarks.learn(self._enriched(holds[chosen], points[chosen]))
            return replace(self, landmarks=marks)

        first = learned(unit(points - centre))
        return learned(first._adapted(holds, points, 0))

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @cached_property
    def _company(self) -> Floats:
        return unpacked(self.company) * self.weights[:, None]

    @cached_property
    def _spellings(self) -> Floats:
        return signatures(self.terms, len(self.centre)) * self.rarity[:, None]

    def _holds(self, bags: Bags) -> Sparse:
        terms, holds = _terms(bags, self.language)
        rows = np.array([self._rows.get(term, -1) for term in terms], int)
        known = holds[:, np.flatnonzero(rows >= 0)].sorted_indices()
        cells = (known.data, rows[rows >= 0][known.indices], known.indptr)
        return sparse.csr_array(cells, shape=(holds.shape[0], len(self.terms)))

    def _enriched(self, holds: Sparse, points: Floats) -> Floats:
        """Add to points their terms' company and spellings."""
        shares = (np.diff(holds.indptr) > 0)[:, None]
        context = unit(unit(holds @ self._company) - self.usual) * shares
        meaning = unit(unit(points - self.centre) + context)
        spelling = SPELLING if self.language.is_english else FOREIGN_SPELLING
        return on_grid(unit(meaning + spelling * unit(holds @ self._spellings)))

    def _adapted(self, holds: Sparse, points: Floats, detail: float) -> Floats:
        def follow(part: slice) -> Floats:
            own = self._enriched(holds[part], points[part])
            return on_grid(unit(self.landmarks(own) + detail * own))

        return np.vstack([points[:0], *in_parallel(follow, blocks(*points.shape))])

    def __call__(self, bags: Bags, points: Floats, /) -> Floats:
        adapted = self._adapted(self._holds(bags), points, DETAIL)
        adapted[np.diff(bags.places.indptr) == 0] = 0
        return adapted


@stage_with_texts
def adapt(texts: Texts, vectors: Vectors, /) -> Floats:
    """Give unit vectors that group better, by using what the parsed texts say about each other.

    Each text gains the mean vector of the texts that share its words, and is drawn towards its
    nearest neighbours; then all that is done again from the result. Equal texts get equal vectors,
    and a blank one gets zeros.

    >>> from woffle import embed
    >>> texts = ["acme gates", "acme posts", "pears"]
    >>> before, after = embed(texts), adapt(texts, embed(texts))
    >>> bool(after[0] @ after[1] > before[0] @ before[1])
    True
    """
    forms, given = as_forms(texts), packed(vectors)
    (unique, places), language = distinct(forms), language_of(forms)
    if len(given) != len(places):
        raise ValueError(f"there are {len(places)} texts and {len(given)} vectors; give one each")
    points = unpacked(given[np.unique(places, return_index=True)[1]])
    whole, studied = [(text, 0) for text in unique], spread(len(unique), STUDIED)
    sample = Bags.of([whole[row] for row in studied], language)
    adapter = Adapter.learn(sample, points[studied], language)
    return reordered(adapter(Bags.of(whole, language), points), places)
