"""Embedders that count: a sparse column for each term, or an id for each word."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np
from scipy import sparse

from woffle._core.settings import as_count
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Ids, Sparse
from woffle.language.words import fold
from woffle.stage import stage
from woffle.toolkit.shapes import pad
from woffle.toolkit.terms import as_stopwords, words

Ngrams = tuple[int, int]

WORDS, CHARACTERS = (1, 1), (3, 5)  # the shortest and longest n-grams, unless they are given
UNKNOWN, FIRST_ID = 1, 2  # and 0 is padding


@dataclass(frozen=True)
class Splitter:
    """How texts become terms."""

    characters: bool = False
    ngrams: Ngrams = WORDS
    stopwords: frozenset[str] = frozenset()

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


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """What one list of texts teaches, to apply to another.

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
        return _ranked(dict(zip(self.terms, self.counts.tolist(), strict=True)))

    def __repr__(self) -> str:
        return f"<Vocabulary of {len(self.terms):,} terms from {self.texts:,} texts>"


def _ranked(counts: Mapping[str, int]) -> dict[str, int]:
    """Number terms as Keras does: the commonest first, and ties from z to a."""
    ordered = sorted(counts, key=lambda term: (counts[term], term), reverse=True)
    return {term: rank for rank, term in enumerate(ordered, FIRST_ID)}


def _splitter(characters: bool, ngrams: Ngrams | None, stopwords: Iterable[str]) -> Splitter:
    match (CHARACTERS if characters else WORDS) if ngrams is None else ngrams:
        case (int(shortest), int(longest)) if 1 <= shortest <= longest:
            return Splitter(characters, (shortest, longest), as_stopwords(stopwords))
    raise ValueError(f"ngrams is {ngrams!r}; it must be the shortest and longest, such as (1, 2)")


def _fit(rows: list[str], splitter: Splitter) -> tuple[Sparse, Vocabulary]:
    """Count the terms of some texts, and learn their vocabulary, in one pass."""
    counter = splitter.counter()
    terms: tuple[str, ...] = ()
    counts = sparse.csr_array((len(rows), 0), dtype=np.int64)
    if any(map(counter.build_analyzer(), rows)):
        counts = sparse.csr_array(counter.fit_transform(rows))
        counts.sort_indices()  # they come in the order first seen, which sums would then show
        terms = tuple(sorted(counter.vocabulary_))
    texts_with = np.bincount(counts.indices, minlength=len(terms))
    return counts, Vocabulary(terms, counts.sum(axis=0), texts_with, len(rows), splitter)


def _checked(known: Vocabulary) -> Vocabulary:
    if not isinstance(known, Vocabulary):
        raise TypeError(f"vocabulary is a {type(known).__name__}; make one with vocabulary(texts)")
    return known


def _count(texts: Texts, splitter: Splitter, known: Vocabulary | None) -> tuple[Sparse, Vocabulary]:
    """Count the terms of a known vocabulary, or else the texts' own."""
    rows = as_texts(texts)
    if known is None:
        return _fit(rows, splitter)
    if splitter not in (Splitter(), _checked(known).splitter):
        raise ValueError(
            "vocabulary was made with other characters, ngrams or stopwords; "
            "give those settings to vocabulary(texts) alone"
        )
    if not known.terms:
        return sparse.csr_array((len(rows), 0), dtype=np.int64), known
    return sparse.csr_array(known.splitter.counter(known.terms).transform(rows)), known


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
    return _count(texts, _splitter(characters, ngrams, stopwords), None)[1]


@stage
def bag_of_words(
    texts: Texts,
    /,
    *,
    characters: bool = False,
    ngrams: Ngrams | None = None,
    stopwords: Iterable[str] = (),
    vocabulary: Vocabulary | None = None,
) -> Sparse:
    """Count each term of a `vocabulary`, the texts' own by default, in a sparse matrix.

    >>> bag_of_words(["red wine", "red red brick"]).toarray().tolist()
    [[0, 1, 1], [1, 2, 0]]
    """
    return _count(texts, _splitter(characters, ngrams, stopwords), vocabulary)[0]


@stage
def tfidf(
    texts: Texts,
    /,
    *,
    characters: bool = False,
    ngrams: Ngrams | None = None,
    stopwords: Iterable[str] = (),
    vocabulary: Vocabulary | None = None,
) -> Sparse:
    """Weigh a `bag_of_words` towards its rare terms, and scale each row to length 1.

    >>> tfidf(["red wine", "red brick"]).toarray().round(2).tolist()
    [[0.0, 0.58, 0.81], [0.81, 0.58, 0.0]]
    """
    from sklearn.preprocessing import normalize

    counts, known = _count(texts, _splitter(characters, ngrams, stopwords), vocabulary)
    rarity = 1 + np.log((1 + known.texts) / (1 + known.texts_with))
    counts.data = counts.data * rarity[counts.indices]
    return normalize(counts, copy=False) if counts.nnz else counts


@stage
def sequences(
    texts: Texts,
    /,
    length: int | None = None,
    *,
    size: int | None = None,
    vocabulary: Vocabulary | None = None,
) -> Ids:
    """Number each text's words, to a `length`: 0 pads, 1 is unknown, and every id is below `size`.

    >>> sequences(["red wine", "red brick wall"], length=3, size=4).tolist()
    [[2, 3, 0], [2, 1, 1]]
    """
    splitter = Splitter() if vocabulary is None else _checked(vocabulary).splitter
    rows = list(map(splitter.counter().build_analyzer(), as_texts(texts)))
    ids = _ranked(Counter(chain.from_iterable(rows))) if vocabulary is None else vocabulary.ids
    if size is not None:
        ids = dict(islice(ids.items(), as_count("size", size, FIRST_ID + 1) - FIRST_ID))
    numbered = [[ids.get(term, UNKNOWN) for term in row] for row in rows]
    return pad(numbered, length).astype(np.int64, copy=False)
