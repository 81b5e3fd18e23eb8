"""`emphasise`: embed texts with most weight on the words that their corpus is about."""

from collections.abc import Sequence

import numpy as np

from woffle.embedding.models import Model, load_model
from woffle.embedding.pooling import weighted_words
from woffle.english import english
from woffle.stage import stage
from woffle.texts import Texts, as_texts, distinct, word_counts
from woffle.vectors import Floats, Sparse, lengths, unit

HEAD = 0.7  # the extra weight of a text's head word
RARITY = 0.25  # the power of inverse document frequency: more favours detail over subject
OWN_WEIGHT = 0.5  # the power of the model's own weight for a word


def _expected(word: str) -> float:
    """Estimate a word's share of ordinary English, by Zipf's law with a steeper tail."""
    if word in english().stopwords:
        return 5e-3
    if len(word) < 2 or not word.isalpha() or word != word.lower():
        return 3e-4
    place = english().rank(word) + 10
    return 0.1 / place / (1 + place / 10_000)


def keyness(words: Sequence[str], holders: Floats, total: float) -> Floats:
    """Weigh words by how much commoner they are here, at `holders` in `total`, than in English."""
    expected = np.fromiter(map(_expected, words), float, len(words))
    return np.log1p(10 * holders / max(total, 1) / expected)


def rarity(holders: Floats, texts: int) -> Floats:
    """Give inverse document frequencies."""
    return np.log(texts / holders) + 0.5


def word_bags(
    texts: Sequence[str], heads: Sequence[str], head: float = HEAD
) -> tuple[list[str], Sparse]:
    """Give the words of some texts, and a matrix with 1 for each that a text holds, or more."""
    words, counts = word_counts(texts)
    column = {word: n for n, word in enumerate(words)}
    columns = np.array([column.get(word, -1) for word in heads], np.int32)
    counts.data[:] = 1 + head * (counts.indices == columns.repeat(np.diff(counts.indptr)))
    return words, counts


def keyword_vectors(words: Sequence[str], bags: Sparse, model: Model) -> Floats:
    """Give each word its vector, at the length that it counts for in the corpus of `bags`."""
    vectors = weighted_words(words, load_model(model))
    holders = np.bincount(bags.indices, minlength=len(words)).clip(1) * 1.0
    weights = keyness(words, holders, bags.nnz) * rarity(holders, max(bags.shape[0], 1)) ** RARITY
    weights *= lengths(vectors) ** OWN_WEIGHT
    return unit(vectors) * weights.astype(np.float32)[:, None]


@stage
def emphasise(texts: Texts, /, model: Model = None, *, heads: Texts | None = None) -> Floats:
    """Embed as `embed` does, but favour head words, and words that are commoner here than outside.

    `heads` gives each text's head word, where its punctuation knew better than the parsed text.

    >>> bar, cereal, cake = emphasise(["chocolate bar", "cereal bar", "chocolate cake"])
    >>> bool(bar @ cereal > cake @ cereal)
    True
    """
    rows = as_texts(texts)
    unique, places = distinct(rows)
    given = dict(zip(rows, as_texts(heads), strict=True)) if heads is not None else {}
    words, bags = word_bags(
        unique, [given[text] if given else english().head(text) for text in unique]
    )
    return unit(bags[places] @ keyword_vectors(words, bags, model))
