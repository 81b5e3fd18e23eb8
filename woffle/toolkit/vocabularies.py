"""The terms that one list of texts teaches, and how to count them in another."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Ids, Sparse
from woffle.language.words import fold
from woffle.stage import Frozen, stage
from woffle.toolkit.terms import as_stopwords, words

Ngrams = tuple[int, int]

WORDS, CHARACTERS = (1, 1), (3, 5)  # the shortest and longest n-grams, unless they are given
UNKNOWN, FIRST_ID = 1, 2  # and 0 is padding


@dataclass(frozen=True)
class Splitter(Frozen):
    """How texts become terms."""

    characters: bool
    ngrams: Ngrams
    stopwords: frozenset[str]

    @classmethod
    def of(
        cls, characters: bool = False, ngrams: Ngrams | None = None, stopwords: Iterable[str] = ()
    ) -> Self:
        """Check a stage's settings."""
        match (CHARACTERS if characters else WORDS) if ngrams is None else ngrams:
            case (int(shortest), int(longest)) if 1 <= shortest <= longest:
                return cls(characters, (shortest, longest), as_stopwords(stopwords))
        raise ValueError(
            f"ngrams is {ngrams!r}; it must be the shortest and longest, such as (1, 2)"
        )

    def tidy(self, text: str) -> str:
        """Keep only a text's words, in lower case and less its stop words."""
        return " ".join([word for word in words(fold(text)) if word not in self.stopwords])

    def counter(self, terms: Iterable[str] | None = None) -> Any:
        """Set up scikit-learn's `CountVectorizer`, to count `terms` or whichever it finds."""
        from sklearn.feature_extraction.text import CountVectorizer

        counter = CountVectorizer(ngram_range=self.ngrams, vocabulary=terms, token_pattern=None)
        if self.characters:
            return counter.set_params(analyzer="char_wb", preprocessor=self.tidy)
        skipped = sorted(self.stopwords) or None
        return counter.set_params(preprocessor=fold, tokenizer=words, stop_words=skipped)

    def split(self, texts: Texts) -> list[list[str]]:
        """List each text's terms."""
        return list(map(self.counter().build_analyzer(), as_texts(texts)))


@dataclass(frozen=True, eq=False)
class Vocabulary(Frozen):
    """What one list of texts teaches. Call it on another, to count those terms there.

    `terms` are sorted, and name the columns of `bag_of_words` and `tfidf`.
    """

    terms: tuple[str, ...]
    counts: Ids  # how often each term occurs
    texts_with: Ids  # how many texts hold each term
    texts: int
    splitter: Splitter

    @property
    def ids(self) -> dict[str, int]:
        """Give each term the id that it has in `sequences`."""
        return ranked(dict(zip(self.terms, self.counts.tolist(), strict=True)))

    @cached_property
    def _counter(self) -> Any:
        return self.splitter.counter(self.terms)

    def __call__(self, texts: Texts, /) -> Sparse:
        rows = as_texts(texts)
        if not self.terms:
            return sparse.csr_array((len(rows), 0), dtype=np.int64)
        return sparse.csr_array(self._counter.transform(rows))

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.terms):,} terms from {self.texts:,} texts>"


def ranked(counts: dict[str, int]) -> dict[str, int]:
    """Number terms as Keras does: the commonest first, and ties from z to a."""
    ordered = sorted(counts, key=lambda term: (counts[term], term), reverse=True)
    return {term: rank for rank, term in enumerate(ordered, FIRST_ID)}


def counted(texts: Texts, splitter: Splitter) -> tuple[Sparse, Vocabulary]:
    """Count the terms of some texts, and learn their vocabulary, in one pass."""
    rows, counter = as_texts(texts), splitter.counter()
    terms: tuple[str, ...] = ()
    counts = sparse.csr_array((len(rows), 0), dtype=np.int64)
    if any(map(counter.build_analyzer(), rows)):
        counts = sparse.csr_array(counter.fit_transform(rows))
        counts.sort_indices()  # they come in the order first seen, which sums would then show
        terms = tuple(sorted(counter.vocabulary_))
    texts_with = np.bincount(counts.indices, minlength=len(terms))
    return counts, Vocabulary(terms, counts.sum(axis=0), texts_with, len(rows), splitter)


def as_vocabulary(known: Vocabulary, splitter: Splitter) -> Vocabulary:
    """Check a vocabulary that was given beside the settings of a `splitter`."""
    if not isinstance(known, Vocabulary):
        raise TypeError(f"vocabulary is a {type(known).__name__}; make one with vocabulary(texts)")
    if splitter not in (Splitter.of(), known.splitter):
        raise ValueError(
            "vocabulary was made with other characters, ngrams or stopwords; "
            "give those settings to vocabulary(texts) alone"
        )
    return known


@stage
def vocabulary(
    texts: Texts,
    /,
    *,
    characters: bool = False,
    ngrams: Ngrams | None = None,
    stopwords: Iterable[str] = (),
) -> Vocabulary:
    """Learn the terms of some texts: their words, or 3 to 5 `characters` within a word.

    >>> vocabulary(["Tins of paint"], ngrams=(1, 2), stopwords=["of"]).terms
    ('paint', 'tins', 'tins paint')
    """
    return counted(texts, Splitter.of(characters, ngrams, stopwords))[1]
