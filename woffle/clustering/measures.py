"""Lower bounds on the squared distances between centres, quick or fine, and the lowest of them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from woffle._core.vectors import Floats, Ids

Squares = Callable[[Ids | slice, Ids | slice], Floats]  # from some centres to some others
Measure = Callable[[Floats], Squares]


def smallest(scores: Floats, k: int) -> Ids:
    """Find the columns of each row's `k` lowest scores, in no order.

    A long row is folded into strands, and only the `k` strands with the lowest minima are read.
    """
    rows, width = scores.shape
    if width <= k:
        return np.tile(np.arange(width), (rows, 1))
    depth = int(np.sqrt(width / k) / 1.5)
    if depth < 3:
        return np.argpartition(scores, k - 1, axis=1)[:, :k]
    strands = width // depth
    minima = scores[:, : depth * strands].reshape(rows, depth, strands).min(axis=1)
    best = np.argpartition(minima, k - 1, axis=1)[:, :k]
    read = (best[:, None, :] + strands * np.arange(depth)[:, None]).reshape(rows, -1)
    read = np.hstack([read, np.tile(np.arange(depth * strands, width), (rows, 1))])
    values = scores.ravel().take(read + width * np.arange(rows)[:, None])
    return np.take_along_axis(read, np.argpartition(values, k - 1, axis=1)[:, :k], axis=1)


def _by_products(precision: type[np.floating], centres: Floats) -> Squares:
    """Bound squared distances from below by one matrix product, with room for its rounding."""
    points = np.ones((len(centres), centres.shape[1] + 2), precision)
    points[:, :-2] = centres
    slack = (centres.shape[1] + 8) * np.finfo(precision).eps
    squares = np.einsum("ij,ij->i", centres, centres)
    points[:, -2] = squares * (1 - slack) - np.finfo(precision).tiny / slack

    def between(rows: Ids | slice, columns: Ids | slice) -> Floats:
        mirrored = np.hstack([-2 * points[rows, :-2], points[rows, :-3:-1]])
        return np.asarray(mirrored @ points[columns].T)

    return between


def _by_differences(centres: Floats) -> Squares:
    from scipy.spatial.distance import cdist

    return lambda rows, columns: cdist(centres[rows], centres[columns], "sqeuclidean")


QUICK, FINE = partial(_by_products, np.float32), partial(_by_products, np.float64)
EXACT: Measure = _by_differences
