"""Choosing the texts that a person's time is best spent on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from woffle._core.neighbours import on_grid
from woffle._core.vectors import Floats, Ids, unit

CANDIDATES = 3_000  # the texts with most doubtful rows, among which the choice is made
LOCALITY = 16  # the power of the cosine by which one text settles another: less spreads the choice


def most_telling(vectors: NDArray[Any], doubtful_rows: Floats, count: int) -> Ids:
    """Choose texts one by one, each settling the most doubt of its own and of the texts like it.

    >>> most_telling(np.eye(2)[[0, 0, 1]], np.array([1, 2, 2.5]), 3).tolist()
    [1, 2]
    """
    order = np.argsort(-doubtful_rows, kind="stable")
    wanted = (doubtful_rows > 0) & vectors.any(axis=1)
    texts = order[wanted[order]][: max(CANDIDATES, count)]
    points, left = on_grid(unit(vectors[texts].astype(np.float32))), doubtful_rows[texts]
    cosines = (points @ points.T).clip(0, 1).round(2)
    settles = sparse.csr_array((cosines**LOCALITY).round(2))
    chosen = []
    for _ in range(min(count, len(texts))):
        if not left.any():
            break
        chosen.append(best := int(((settles @ left) * (left > 0)).argmax()))
        left = left * (1 - settles[[best]].toarray()[0])
    return texts[chosen]
