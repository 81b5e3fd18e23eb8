"""A theme that sorts English texts into negative, neutral and positive, by VADER's lexicon.

>>> from woffle import pipe
>>> texts = ["Not bad at all!", "It isn’t good", "a steel gate"]
>>> pipe(texts, parse, embed, cluster, label(texts))
['positive', 'negative', 'neutral']
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from woffle._core.extras import require
from woffle._core.texts import Texts, as_texts, map_distinct
from woffle._core.vectors import Floats, Ids, Vectors, as_dense
from woffle.stage import stage, stage_with_texts

__all__ = ["cluster", "embed", "label", "parse", "select"]

NAMES = {-1: "negative", 0: "neutral", 1: "positive"}


@cache
def _analyzer() -> Any:
    return require("vaderSentiment.vaderSentiment", "sentiment").SentimentIntensityAnalyzer()


@stage
def parse(texts: Texts, /) -> list[str]:
    """Straighten apostrophes and tidy spaces. VADER reads the rest, even commas, as it is typed.

    >>> parse(["No,  I DON’T like it!! :("])
    ["No, I DON'T like it!! :("]
    """
    return map_distinct(lambda text: " ".join(text.replace("’", "'").split()), texts)


@stage
def embed(texts: Texts, /) -> Floats:
    """Score each text from -1 to 1, in a matrix of one column.

    >>> plain, stressed, negated = embed(["good", "very GOOD!", "not good"])[:, 0].tolist()
    >>> negated < 0 < plain < stressed
    True
    """
    polarity = _analyzer().polarity_scores
    scores = map_distinct(lambda text: polarity(text)["compound"], texts)
    return np.array(scores, np.float32).reshape(-1, 1)


@stage
def cluster(vectors: Vectors, /, threshold: float = 0.05) -> Ids:
    """Give -1 or 1 to the scores that are `threshold` or more from zero, and 0 to the rest.

    >>> cluster([[-0.6], [0.01], [0.3]]).tolist()
    [-1, 0, 1]
    """
    scores = as_dense(vectors)
    if not 0 <= threshold <= 1:
        raise ValueError(f"threshold is {threshold!r}; it must be from 0 to 1")
    if scores.shape[0] and scores.shape[1] != 1:
        raise ValueError(f"vectors has {scores.shape[1]} columns; pass sentiment.embed's one")
    return np.asarray(np.sign(scores) * (abs(scores) >= threshold), np.int64).ravel()


@stage_with_texts
def label(texts: Texts, clusters: Iterable[int], /) -> list[str]:
    """Name the groups that `cluster` gives; a blank text has no name.

    >>> label(["awful", "gate", ""], [-1, 0, 0])
    ['negative', 'neutral', '']
    """
    rows, ids = as_texts(texts), list(clusters)
    if len(ids) != len(rows):
        raise ValueError(f"clusters has {len(ids)} ids for {len(rows)} texts; give one for each")
    if not set(ids) <= NAMES.keys():
        raise ValueError("clusters must hold only -1, 0 and 1, as sentiment.cluster gives them")
    return [NAMES[group] if text.strip() else "" for text, group in zip(rows, ids, strict=True)]


select = label
