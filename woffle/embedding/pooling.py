"""`embed`: a vector for each distinct word, pooled into one for each text."""

from collections.abc import Sequence

import numpy as np

from woffle.embedding.models import WEIGHTED, FastText, Model, load_model
from woffle.stage import stage
from woffle.texts import Texts, as_texts, distinct, word_counts
from woffle.vectors import Floats, reordered, unit

COMMON_RANK = 75  # in a published model, the word of this rank gets half weight
TRUSTED_LENGTH = 8  # an unknown word is a guess from its n-grams; a shorter one weighs less


def weighted_words(words: Sequence[str], model: FastText) -> Floats:
    """Give fastText's vector for each word, at the length that it should count for."""
    vectors = np.empty((len(words), model.get_dimension()), np.float32)
    ranks = np.empty(len(words))
    for row, word in enumerate(words):
        readable = word.encode(errors="replace").decode()
        vectors[row], ranks[row] = model.get_word_vector(readable), model.get_word_id(readable)
    weights = np.minimum(1, np.fromiter(map(len, words), float) / TRUSTED_LENGTH) ** 2
    if model.get_label_id(WEIGHTED) >= 0:
        weights[ranks >= 0] = 1
    else:
        vectors, known = unit(vectors), ranks[ranks >= 0] + 1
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
    return reordered(unit(counts @ weighted_words(words, load_model(model))), rows)
