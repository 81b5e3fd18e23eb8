"""k-means, which is quicker than a tree when the number of groups is known."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from woffle._core.settings import as_count
from woffle._core.sketches import sketch
from woffle._core.vectors import Ids, Vectors, as_matrix, distinct_rows, renumber
from woffle.stage import stage

GROUPS = 8
STARTS = 4  # the tightest is kept: more find better groups, and each costs a whole run
FEW_ROWS, MANY_STARTS = 1000, 32  # few rows make a poor start likelier, and a run cheap


def _tightest(points: Any, weights: Ids, k: int, seed: int) -> Any:
    """Give each start one thread, since a sum that threads share depends on their number."""
    from sklearn.cluster import KMeans
    from threadpoolctl import ThreadpoolController

    if sparse.issparse(points):  # KMeans refuses 64-bit indices, which this constructor narrows
        points = sparse.csr_matrix((points.data, points.indices, points.indptr), points.shape)

    def run(start: int) -> Any:
        return KMeans(k, n_init=1, random_state=start).fit(points, sample_weight=weights)

    starts = MANY_STARTS if len(weights) <= FEW_ROWS else STARTS
    limit = ThreadpoolController().limit
    one_thread = partial(limit, limits=1, user_api="openmp")
    with limit(limits=1), ThreadPoolExecutor(STARTS, initializer=one_thread) as pool:
        runs = pool.map(run, range(seed * starts, (seed + 1) * starts))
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
