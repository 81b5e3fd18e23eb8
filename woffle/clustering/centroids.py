"""k-means, which is quicker than a tree when the number of groups is known."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from woffle.settings import as_count
from woffle.sketches import sketch
from woffle.stage import stage
from woffle.vectors import Floats, Ids, Sparse, Vectors, as_matrix, distinct_rows, renumber

GROUPS = 8
STARTS = 4  # the tightest is kept: more find better groups, and each costs a whole run


def _tightest(points: Floats | Sparse, weights: Ids, k: int, seed: int) -> Any:
    """Give each start one thread, since a sum that threads share depends on their number."""
    from sklearn.cluster import KMeans
    from threadpoolctl import ThreadpoolController

    def run(start: int) -> Any:
        return KMeans(k, n_init=1, random_state=start).fit(points, sample_weight=weights)

    limit = ThreadpoolController().limit
    one_thread = partial(limit, limits=1, user_api="openmp")
    with limit(limits=1), ThreadPoolExecutor(STARTS, initializer=one_thread) as pool:
        runs = pool.map(run, range(seed * STARTS, (seed + 1) * STARTS))
        return min(runs, key=lambda fitted: fitted.inertia_)


@stage
def kmeans(vectors: Vectors, /, k: int | None = None, *, seed: int = 0) -> Ids:
    """Number `k` groups from 1; by default 8, or one for each distinct row if they are fewer.

    >>> kmeans([[0.0], [0.1], [5.0]], k=2).tolist()
    [1, 1, 2]
    """
    matrix = as_matrix(vectors)
    if not matrix.shape[0]:
        return np.empty(0, np.int64)
    if not matrix.shape[1]:
        raise ValueError("vectors has no columns; each row needs at least one number")
    first, copy_of = distinct_rows(sketch(matrix))
    k = min(GROUPS, len(first)) if k is None else as_count("k", k)
    if k > len(first):
        raise ValueError(f"k is {k}; it must be from 1 to {len(first):,}, the distinct rows")
    fitted = _tightest(matrix[first], np.bincount(copy_of), k, as_count("seed", seed, 0))
    return 1 + renumber(fitted.labels_[copy_of])
