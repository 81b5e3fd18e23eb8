"""`adapt`: let a corpus correct its own vectors."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from woffle._core.neighbours import by_blocks, on_grid, spread
from woffle._core.texts import Texts, distinct
from woffle._core.vectors import (
    Floats,
    Sparse,
    Vectors,
    apart,
    as_bytes,
    in_common,
    lengths,
    reordered,
    unit,
)
from woffle.embedding.bags import Bags, as_forms, language_of
from woffle.embedding.calling import Bytes, packed, signatures, unpacked
from woffle.embedding.landmarks import Landmarks
from woffle.embedding.terms import Terms
from woffle.stage import Frozen, stage_with_texts

COMPANY = 0.7  # the weight of the company that a text's terms keep, beside its own meaning
FAINT = 0.5  # of a middling text's company; fainter company, as of small words alone, counts less
SPELLING = 1.0  # and of its very letters, where the embedder may know little of the language
DETAIL = 0.6  # what a text keeps of itself after smoothing: more suits fine tiers, less broad ones
LANDMARKS = 5_000  # texts that are smoothed among themselves: more group better, at a squared cost
STUDIED = 25_000  # texts that are enough to learn a word's company from


@dataclass(frozen=True, eq=False, repr=False)
class Adapter(Frozen):
    """What a corpus's texts have in common, the company that its terms keep, and its landmarks."""

    usual: Floats
    terms: Terms
    company: Bytes
    weights: Floats
    faint: float
    spelling: float
    landmarks: Landmarks

    @classmethod
    def learn(cls, bags: Bags, points: Floats) -> "Adapter":
        """Learn from some bags and their unit vectors, and then again from the result."""
        terms = Terms.learn(bags)
        holds, chosen = terms(bags), spread(len(points), LANDMARKS)
        usual, spelling = in_common(points), 0 if bags.language.is_english else SPELLING
        none = Landmarks.learn(points[:0])

        def learned(seen: Floats) -> Adapter:
            means = holds.T @ seen / (terms.holders[:, None] + 1)
            weights = (lengths(means) ** 2 * terms.weights).astype(np.float32)
            sizes = lengths(holds[chosen] @ (unit(means) * weights[:, None]))
            faint = FAINT * float(np.median(sizes[sizes > 0])) if sizes.any() else 1
            self = cls(usual, terms, as_bytes(means), weights, faint, spelling, none)
            marks = Landmarks.learn(self._enriched(holds[chosen], points[chosen]))
            return replace(self, landmarks=marks)

        return learned(learned(apart(points, usual))._adapted(holds, points, 0))

    @cached_property
    def _company(self) -> Floats:
        return unpacked(self.company) * self.weights[:, None]

    @cached_property
    def _spellings(self) -> Floats:
        return signatures(self.terms.names, len(self.usual)) * self.terms.weights[:, None]

    def _enriched(self, holds: Sparse, points: Floats) -> Floats:
        """Add to points their terms' company and, outside English, their spellings."""
        company = holds @ self._company
        company *= COMPANY / np.maximum(lengths(company), self.faint)[:, None]
        meaning = unit(apart(points, self.usual) + company)
        if self.spelling:
            meaning = unit(meaning + self.spelling * unit(holds @ self._spellings))
        return on_grid(meaning)

    def _adapted(self, holds: Sparse, points: Floats, detail: float) -> Floats:
        def follow(part: slice) -> Floats:
            own = self._enriched(holds[part], points[part])
            return on_grid(unit(self.landmarks(own) + detail * own))

        return by_blocks(follow, points.shape)

    def __call__(self, bags: Bags, points: Floats, /) -> Floats:
        adapted = self._adapted(self.terms(bags), points, DETAIL)
        adapted[np.diff(bags.sequence.indptr) == 0] = 0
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
    adapter = Adapter.learn(sample, points[studied])
    return reordered(adapter(Bags.of(whole, language), points), places)
