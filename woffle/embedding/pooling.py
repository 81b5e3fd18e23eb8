"""`embed`: a vector for each distinct word, pooled into one for each text."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from woffle._core.neighbours import by_blocks
from woffle._core.texts import Texts, as_texts, distinct, word_counts
from woffle._core.vectors import Floats, unit
from woffle.embedding.models import WEIGHTED, FastText, Model, load_model
from woffle.stage import stage

COMMON_RANK = 75  # in a published model, the word of this rank gets half weight
TRUSTED_LENGTH = 8  # an unknown word is a guess from its n-grams; a shorter one weighs less
REMEMBERED = 50_000  # words, which later batches and stages ask for again; each takes a kilobyte


def _stacked(vector_of: Callable[[str], Floats], words: Sequence[str], model: FastText) -> Floats:
    return np.fromiter(map(vector_of, words), (np.float32, model.get_dimension()), len(words))


@lru_cache(maxsize=1)
def _line_vector(model: FastText) -> Callable[[str], Floats]:
    return lru_cache(REMEMBERED)(model.get_sentence_vector)


def _with_lengths(words: Sequence[str], ranks: Floats, model: FastText) -> Floats:
    """Give the mean of each word's rows, which `get_word_vector` in some builds cuts to length 1.

    In every build, a line's vector is the mean of those rows and the one for the end of a line.
    Their number depends only on the word's length, and on whether it has a row of its own.
    """
    lines, end = _stacked(_line_vector(model), words, model), model.get_sentence_vector("")
    shapes = 2 * np.fromiter(map(len, words), int, len(words)) + (ranks >= 0)
    _, first, same = np.unique(shapes, return_index=True, return_inverse=True)
    rows = np.array([len(model.get_subwords(words[n], "replace")[1]) for n in first], "f")[same]
    lines += (lines - end) / rows.clip(1)[:, None]
    return lines


def weighted_words(words: Sequence[str], model: FastText) -> Floats:
    """Give fastText's vector for each word, at the length that it should count for."""
    readable = [word.encode(errors="replace").decode() for word in words]
    ranks = np.fromiter(map(model.get_word_id, readable), float, len(words))
    weights = np.minimum(1, np.fromiter(map(len, words), float) / TRUSTED_LENGTH) ** 2
    if model.get_label_id(WEIGHTED) >= 0:
        vectors, weights[ranks >= 0] = _with_lengths(readable, ranks, model), 1
    else:
        vectors = unit(_stacked(model.get_word_vector, readable, model))
        known = ranks[ranks >= 0] + 1
        weights[ranks >= 0] = known / (known + COMMON_RANK)
    vectors *= weights[:, None]
    return vectors


@stage
def embed(texts: Texts, /, model: Model = None) -> Floats:
    """Give each text a unit vector, which depends on that text alone; a blank one gets zeros.

    `model` is the path of a fastText `.bin` or `.ftz`, or a loaded model. The bundled one knows
    lower-case English, so `parse` first.

    >>> sofa, couch, salt = embed(["sofa", "couch", "salt"])
    >>> bool(sofa @ couch > sofa @ salt)
    True
    """
    unique, rows = distinct(as_texts(texts))
    words, counts = word_counts(unique)
    vectors = weighted_words(words, load_model(model))
    return by_blocks(lambda part: unit(counts[rows[part]] @ vectors), (len(rows), vectors.shape[1]))
