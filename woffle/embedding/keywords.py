"""`emphasise`: embed texts with most weight on the words that their corpus is about."""

from collections.abc import Sequence

import numpy as np

from woffle._core.texts import Texts, as_texts, word_counts
from woffle._core.vectors import Floats, Sparse, lengths, unit
from woffle.embedding.models import Model, load_model
from woffle.embedding.pooling import weighted_words
from woffle.language.english import Language, english, lead
from woffle.stage import stage

HEAD = 0.7  # the extra weight of a text's head word
LEAD = 2.0  # and of the words before its first comma or bracket
KEYNESS = 0.75  # the power of a word's keyness: more favours the corpus's subject over detail
OWN_WEIGHT = 0.3  # the power of the model's own weight for a word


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
    return np.asarray(np.log1p(10 * holders / max(total, 1) / expected))


def word_bags(
    texts: Sequence[str], typed: Sequence[str], language: Language
) -> tuple[list[str], Sparse]:
    """Give the words of parsed texts, and a matrix of their weights in each, by their place."""
    heads, leads = [], []
    for text, original in zip(texts, typed, strict=True):
        words = text.split()
        leading = lead(words, original)
        heads.append(language.head(leading))
        leads.append(" ".join(leading) if heads[-1] and leading is not words else "")
    vocabulary, counts = word_counts([*texts, *leads, *heads])
    holds, size = counts.sign(), len(texts)
    return vocabulary, holds[:size] + LEAD * holds[size : 2 * size] + HEAD * holds[2 * size :]


def keyword_vectors(words: Sequence[str], bags: Sparse, model: Model) -> Floats:
    """Give each word its vector, at the length that it counts for in the corpus of `bags`."""
    vectors = weighted_words(words, load_model(model))
    holders = np.bincount(bags.indices, minlength=len(words)).clip(1) * 1.0
    weights = keyness(words, holders, bags.nnz) ** KEYNESS * lengths(vectors) ** OWN_WEIGHT
    return unit(vectors) * weights.astype(np.float32)[:, None]


@stage
def emphasise(texts: Texts, /, model: Model = None, *, typed: Texts | None = None) -> Floats:
    """Embed as `embed` does, but favour head words, and words that are commoner here than outside.

    Given the texts as `typed`, it also favours what comes before a comma or a bracket.

    >>> bar, cereal, cake = emphasise(["chocolate bar", "cereal bar", "chocolate cake"])
    >>> bool(bar @ cereal > cake @ cereal)
    True
    """
    rows = as_texts(texts)
    originals = rows if typed is None else as_texts(typed)
    if len(originals) != len(rows):
        raise ValueError(f"typed has {len(originals)} texts for {len(rows)}; give one for each")
    words, bags = word_bags(rows, originals, english())
    return unit(bags @ keyword_vectors(words, bags, model))
