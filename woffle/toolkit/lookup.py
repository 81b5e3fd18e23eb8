"""Embedders that look each word up: in a word2vec or GloVe file, or in the bundled model."""

from collections.abc import Iterable
from itertools import chain, pairwise

import numpy as np
from scipy import sparse

from woffle._core.resources import FilePath
from woffle._core.settings import as_count
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, Ids
from woffle.embedding.pooling import embed
from woffle.language.words import stopwords as english
from woffle.stage import stage
from woffle.toolkit.terms import as_stopwords, words
from woffle.toolkit.vector_files import read_vectors


def _look_up(
    texts: Texts, model: FilePath | None, stopwords: Iterable[str] | None, limit: int | None
) -> tuple[Floats, Ids, Ids]:
    """Give a table of vectors, the row of each word that it has, and where each text's begin."""
    split = list(map(words, as_texts(texts)))
    skipped = as_stopwords(english() if stopwords is None else stopwords)
    wanted = [word for word in set(chain.from_iterable(split)) if word.lower() not in skipped]
    if model is None:
        known = {word: row for row, word in enumerate(wanted)}
        table = embed([word.lower() for word in wanted])
    else:
        known, table = read_vectors(model, None if limit is None else as_count("limit", limit))
    found = {word: known.get(word, known.get(word.lower())) for word in wanted}
    rows = [[row for row in map(found.get, text) if row is not None] for text in split]
    return table, np.fromiter(chain.from_iterable(rows), np.int64), np.cumsum([0, *map(len, rows)])


@stage
def word_vectors(
    texts: Texts,
    /,
    model: FilePath | None = None,
    *,
    stopwords: Iterable[str] | None = None,
    limit: int | None = None,
) -> Floats:
    """Average the vectors of each text's words, less stop words and those that `model` lacks.

    `model` is a word2vec or GloVe file, of which `limit` reads only the first words. A text with
    no word left gets zeros.

    >>> first, second = word_vectors(["a tin of paint", "Paint tin"])
    >>> np.allclose(first, second)
    True
    """
    table, rows, starts = _look_up(texts, model, stopwords, limit)
    sizes = np.diff(starts)
    shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
    return np.asarray(sparse.csr_array((shares, rows, starts), (len(sizes), len(table))) @ table)


@stage
def word_matrices(
    texts: Texts,
    /,
    model: FilePath | None = None,
    *,
    stopwords: Iterable[str] | None = None,
    limit: int | None = None,
) -> list[Floats]:
    """Give each text a matrix, with a row for each word that `word_vectors` would average.

    >>> [len(matrix) for matrix in word_matrices(["a tin of paint", "salt", ""])]
    [2, 1, 0]
    """
    table, rows, starts = _look_up(texts, model, stopwords, limit)
    vectors = table[rows]
    return [vectors[start:end] for start, end in pairwise(starts.tolist())]
