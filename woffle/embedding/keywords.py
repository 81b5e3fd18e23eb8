"""`emphasise`: embed texts with most weight on the words that their corpus is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, Sparse, lengths, reordered, unit
from woffle.embedding.bags import Bags, as_forms, language_of, phrases
from woffle.embedding.models import Model, load_model
from woffle.embedding.pooling import embed, weighted_words
from woffle.language.english import Language, english, lead
from woffle.stage import Frozen, stage

KEYNESS = 0.75  # the power of a word's keyness: more favours the corpus's subject over detail
WHOLE = 0.3  # the weight of the embedder's vector for a whole text, beside its emphasised words


def _expected(word: str, language: Language) -> float:
    """Estimate a word's share of ordinary text, by Zipf's law with a steeper tail."""
    if word in language.stopwords:
        return 5e-3
    if len(word) < 2 or not word.isalpha() or word != word.lower():
        return 3e-4
    place = language.ranks.get(word, 200_000) + 10
    return 0.1 / place / (1 + place / 10_000)


def keyness(words: Sequence[str], shares: Floats, language: Language) -> Floats:
    """Weigh words by how much commoner they are here, at these `shares`, than in the language."""
    expected = np.array([_expected(word, language) for word in words])
    return np.asarray(np.log1p(10 * shares / expected))


@dataclass(frozen=True, eq=False, repr=False)
class Emphasis(Frozen):
    """How many of a corpus's texts hold each word, by which words are weighed."""

    language: Language
    holders: Mapping[str, int]
    total: int

    @classmethod
    def learn(cls, bags: Bags, language: Language) -> Self:
        holders = np.bincount(bags.places.indices).tolist()
        repeated = {word: n for word, n in zip(bags.words, holders, strict=True) if n > 1}
        return cls(language, repeated, max(bags.places.nnz, 1))

    def __call__(self, bags: Bags, words: Floats, texts: Floats, /) -> Floats:
        """Pool the unit vectors of the words in some bags, and add those of their whole texts."""
        shares = np.array([self.holders.get(word, 1) for word in bags.words]) / self.total
        weights = (keyness(bags.words, shares, self.language) ** KEYNESS).astype(np.float32)
        return unit(unit(bags.places @ (words * weights[:, None])) + WHOLE * texts)


@stage
def emphasise(texts: Texts, /, model: Model = None, *, typed: Texts | None = None) -> Floats:
    """Embed as `embed` does, but favour head words, and words that are commoner here than outside.

    Given the texts as `typed`, it also favours what comes before a comma or a bracket.

    >>> bar, cereal, cake = emphasise(["chocolate bar", "cereal bar", "chocolate cake"])
    >>> bool(bar @ cereal > cake @ cereal)
    True
    """
    forms, originals = as_forms(texts), None if typed is None else as_texts(typed)
    if originals is not None and len(originals) != len(forms):
        raise ValueError(f"typed has {len(originals)} texts for {len(forms)}; give one for each")
    (unique, rows), language = phrases(forms, originals), language_of(forms)
    bags = Bags.of(unique, language)
    emphasis = Emphasis.learn(bags, language)
    return reordered(emphasis(bags, embed(bags.words, model), embed(bags.texts, model)), rows)


def word_bags(
    texts: Sequence[str], typed: Sequence[str], language: Language
) -> tuple[list[str], Sparse]:
    """Give the words of parsed texts, and a matrix of their weights in each, by their place."""
    pairs = zip(texts, typed, strict=True)
    pauses = [(t, len(lead(t.split(), o)) % max(len(t.split()), 1)) for t, o in pairs]
    return Bags.of(pauses, language)[1:]


def keyword_vectors(words: Sequence[str], bags: Sparse, model: Model) -> Floats:
    """Give each word its vector, at the length that it counts for in the corpus of `bags`."""
    vectors = weighted_words(words, load_model(model))
    shares = np.bincount(bags.indices, minlength=len(words)).clip(1) / max(bags.nnz, 1)
    weights = keyness(words, shares, english()) ** KEYNESS * lengths(vectors) ** 0.3
    return unit(vectors) * weights.astype(np.float32)[:, None]
