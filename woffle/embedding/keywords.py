"""`emphasise`: embed texts with most weight on the words that their corpus is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from woffle._core.neighbours import by_blocks
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, apart, in_common, lengths, reordered, unit
from woffle.embedding.bags import Bags, as_forms, language_of, phrases
from woffle.embedding.models import Model
from woffle.embedding.pooling import embed
from woffle.language.english import Language
from woffle.stage import Frozen, stage

TELLING = 0.1  # how alike a head's texts must be for it to count in full: more mutes more heads
LIKE = 0.5  # what their likeness to the head itself adds to that
DOUBT = 3  # texts' worth of evidence in a head's favour, so that a rare one is not judged
FAINTEST = 0.05  # what the most generic head keeps, so that texts still differ by it
WHOLE = 0.3  # the weight of the embedder's vector for a whole text, beside its emphasised words


def _expected(word: str, language: Language) -> float:
    """Estimate a word's share of ordinary text, by Zipf's law with a steeper tail."""
    if word in language.stopwords or word in language.legal_forms:
        return 5e-3
    if len(word) < 2 or not word.isalpha() or word != word.lower():
        return 3e-4
    place = language.ranks.get(word, 200_000) + 10
    return 0.1 / place / (1 + place / 10_000)


def keyness(words: Sequence[str], shares: Floats, language: Language) -> Floats:
    """Weigh words by how much commoner they are here, at these `shares`, than in the language."""
    expected = np.array([_expected(word, language) for word in words])
    return np.asarray(np.log1p(10 * shares / expected))


def rarity(holders: Floats, texts: int) -> Floats:
    """Weigh words by how few of a corpus's texts hold them."""
    return np.asarray(np.log(texts / holders) + 0.5)


def _telling(bags: Bags, vectors: Floats) -> Floats:
    """Judge from 0 to 1 how much each word says, as a head, about the rest of its texts.

    A generic head, such as "accessories", follows words that are neither alike nor like it.
    """
    rests = bags.others @ vectors
    usual = in_common(unit(rests + bags.heads @ vectors))
    rests, headed = apart(unit(rests), usual), bags.heads.sign().T
    sums, sizes = headed @ rests, headed @ np.asarray(rests.any(axis=1))
    alike = (lengths(sums) ** 2 - sizes) / (sizes - 1).clip(1)
    like = np.vecdot(sums, apart(unit(vectors), usual))
    telling = ((alike + LIKE * like) / TELLING + DOUBT) / (sizes + DOUBT)
    return np.where(sizes < DOUBT, 1, telling.clip(FAINTEST, 1))


@dataclass(frozen=True, eq=False, repr=False)
class Emphasis(Frozen):
    """What a corpus says of its words: how many texts hold each, and which heads are generic."""

    texts: int
    total: int  # of the words in them
    holders: Mapping[str, int]  # of the words that several texts hold
    generic: Mapping[str, float]  # the share of its weight that each keeps as a head

    @classmethod
    def learn(cls, bags: Bags, words: Floats) -> Self:
        """Learn from some bags, and the unit vectors of their words."""
        holders = np.bincount(bags.holds.indices).tolist()
        repeated = {word: n for word, n in zip(bags.words, holders, strict=True) if n > 1}
        self = cls(max(len(bags.texts), 1), max(sum(holders), 1), repeated, {})
        telling = _telling(bags, self._weighted(bags, words)).round(2).tolist()
        pairs = zip(bags.words, telling, strict=True)
        return replace(self, generic={w: kept for w, kept in pairs if kept < 1})

    def _weighted(self, bags: Bags, words: Floats) -> Floats:
        holders = np.array([self.holders.get(word, 1) for word in bags.words])
        weights = keyness(bags.words, holders / self.total, bags.language)
        return words * (weights * np.sqrt(rarity(holders, self.texts))).astype(np.float32)[:, None]

    def __call__(self, bags: Bags, words: Floats, texts: Floats, /) -> Floats:
        """Pool the unit vectors of the words in some bags, and add those of their whole texts."""
        kept = np.array([self.generic.get(word, 1) for word in bags.words], np.float32)
        places = bags.others + (bags.heads * kept).tocsr()
        weighted = self._weighted(bags, words)
        return by_blocks(
            lambda part: unit(unit(places[part] @ weighted) + WHOLE * texts[part]), texts.shape
        )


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
    words = embed(bags.words, model)
    emphasis = Emphasis.learn(bags, words)
    return reordered(emphasis(bags, words, embed(bags.texts, model)), rows)
