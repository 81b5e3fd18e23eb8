"""Embedders that count: a sparse column for each term, or an id for each word."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

import numpy as np

from woffle._core.settings import as_count
from woffle._core.texts import Texts
from woffle._core.vectors import Ids, Sparse
from woffle.stage import Frozen, learns, stage
from woffle.toolkit.shapes import Padding
from woffle.toolkit.vocabularies import (
    FIRST_ID,
    UNKNOWN,
    Ngrams,
    Splitter,
    Vocabulary,
    as_vocabulary,
    counted,
    ranked,
)


@dataclass(frozen=True, eq=False)
class Tfidf(Frozen):
    """`tfidf` with the terms and the weights of one corpus."""

    vocabulary: Vocabulary

    def weigh(self, counts: Sparse) -> Sparse:
        """Turn counts into weights, in place."""
        from sklearn.preprocessing import normalize

        rarity = 1 + np.log((1 + self.vocabulary.texts) / (1 + self.vocabulary.texts_with))
        counts.data = counts.data * rarity[counts.indices]
        return normalize(counts, copy=False) if counts.nnz else counts

    def __call__(self, texts: Texts, /) -> Sparse:
        return self.weigh(self.vocabulary(texts))


@dataclass(frozen=True, eq=False, repr=False)
class Numbering(Frozen):
    """`sequences` with the ids and the length of one corpus."""

    splitter: Splitter
    ids: dict[str, int]
    length: int

    def number(self, rows: list[list[str]]) -> Ids:
        """Number texts that are already split."""
        numbered = [[self.ids.get(term, UNKNOWN) for term in row] for row in rows]
        return Padding(self.length)(numbered).astype(np.int64, copy=False)

    def __call__(self, texts: Texts, /) -> Ids:
        return self.number(self.splitter.split(texts))


def _count(texts: Texts, splitter: Splitter, known: Vocabulary | None) -> tuple[Sparse, Vocabulary]:
    """Count the terms of a known vocabulary, or else the texts' own."""
    if known is None:
        return counted(texts, splitter)
    return as_vocabulary(known, splitter)(texts), known


def _split(
    texts: Texts,
    length: int | None = None,
    size: int | None = None,
    vocabulary: Vocabulary | None = None,
) -> tuple[list[list[str]], Numbering]:
    """Split texts, and learn how to number them."""
    splitter = Splitter.of()
    splitter = splitter if vocabulary is None else as_vocabulary(vocabulary, splitter).splitter
    rows = splitter.split(texts)
    ids = ranked(Counter(chain.from_iterable(rows))) if vocabulary is None else vocabulary.ids
    if size is not None:
        ids = dict(islice(ids.items(), as_count("size", size, FIRST_ID + 1) - FIRST_ID))
    length = max(map(len, rows), default=0) if length is None else as_count("length", length)
    return rows, Numbering(splitter, ids, length)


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
    return _count(texts, Splitter.of(characters, ngrams, stopwords), vocabulary)[0]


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
    counts, known = _count(texts, Splitter.of(characters, ngrams, stopwords), vocabulary)
    return Tfidf(known).weigh(counts)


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
    rows, numbering = _split(texts, length, size, vocabulary)
    return numbering.number(rows)


@learns(bag_of_words)
def _learn_terms(texts: Texts, vocabulary: Vocabulary | None = None, **settings: Any) -> Vocabulary:
    return _count(texts, Splitter.of(**settings), vocabulary)[1]


@learns(tfidf)
def _learn_weights(texts: Texts, **settings: Any) -> Tfidf:
    return Tfidf(_learn_terms(texts, **settings))


@learns(sequences)
def _learn_ids(texts: Texts, **settings: Any) -> Numbering:
    return _split(texts, **settings)[1]
