"""k-means, which is quicker than a tree when the number of groups is known."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse

from woffle._core.settings import as_count
from woffle._core.sketches import sketch
from woffle._core.vectors import (
    Floats,
    Ids,
    Sparse,
    Vectors,
    as_matrix,
    distinct_rows,
    lengths,
    renumber,
)
from woffle.stage import Frozen, learns, stage
from woffle.toolkit.shapes import as_wide_as

GROUPS = 8
STARTS = 4  # the tightest is kept: more find better groups, and each costs a whole run
FEW_ROWS, MANY_STARTS = 1000, 32  # few rows make a poor start likelier, and a run cheap


@dataclass(frozen=True, eq=False, repr=False)
class Centroids(Frozen):
    """Gives each row the number of the nearest of one matrix's groups."""

    centres: Floats

    def __call__(self, vectors: Vectors, /) -> Ids:
        middle = self.centres.mean(axis=0)  # measuring from here keeps the digits that differ
        spokes = self.centres - middle
        reach = as_wide_as(len(middle), vectors) @ spokes.T - spokes @ middle
        return np.asarray(1 + np.argmax(2 * reach - lengths(spokes) ** 2, axis=1))


def _tightest(points: Floats | Sparse, weights: Ids, k: int, seed: int) -> Any:
    """Give each start one thread, since a sum that threads share depends on their number."""
    from sklearn.cluster import KMeans
    from threadpoolctl import ThreadpoolController

    narrow: Any = points
    if isinstance(points, Sparse):  # KMeans refuses 64-bit indices, which this constructor narrows
        narrow = sparse.csr_matrix((points.data, points.indices, points.indptr), points.shape)

    def run(start: int) -> Any:
        return KMeans(k, n_init=1, random_state=start).fit(narrow, sample_weight=weights)

    starts = MANY_STARTS if len(weights) <= FEW_ROWS else STARTS
    limit = ThreadpoolController().limit
    one_thread = partial(limit, limits=1, user_api="openmp")
    with limit(limits=1), ThreadPoolExecutor(STARTS, initializer=one_thread) as pool:
        runs = pool.map(run, range(seed * starts, (seed + 1) * starts))
        return min(runs, key=lambda fitted: fitted.inertia_)


def _groups(matrix: Floats | Sparse, k: int | None = None, seed: int = 0) -> tuple[Ids, Floats]:
    """Give each row's group, and the centres that those number."""
    if not min(matrix.shape):
        raise ValueError("vectors has no columns or no rows; pass some numbers to learn from")
    first, copy_of = distinct_rows(sketch(matrix))
    k = min(GROUPS, len(first)) if k is None else as_count("k", k)
    if k > len(first):
        raise ValueError(f"k is {k}; it must be from 1 to {len(first):,}, the distinct rows")
    fitted = _tightest(matrix[first], np.bincount(copy_of), k, as_count("seed", seed, 0))
    return fitted.labels_[copy_of], fitted.cluster_centers_


@stage
def kmeans(vectors: Vectors, /, k: int | None = None, *, seed: int = 0) -> Ids:
    """Number `k` groups from 1; by default 8, or one for each distinct row if they are fewer.

    >>> kmeans([[0.0], [0.1], [5.0]], k=2).tolist()
    [1, 1, 2]
    """
    matrix = as_matrix(vectors)
    return 1 + renumber(_groups(matrix, k, seed)[0]) if matrix.shape[0] else np.empty(0, np.int64)


@learns(kmeans)
def _learn_centres(vectors: Vectors, **settings: Any) -> Centroids:
    ids, centres = _groups(as_matrix(vectors), **settings)
    return Centroids(centres[list(dict.fromkeys(ids.tolist()))].astype(np.float64))
