"""Nearest neighbours."""

import numpy as np

from woffle.vectors import Floats, Ids

BLOCK_CELLS = 4_000_000  # scores held at once: enough for fast products, few enough for the cache


def blocks(rows: int, width: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Split `rows` rows of `width` columns into slices of about `cells` cells."""
    step = max(128, cells // max(width, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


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
