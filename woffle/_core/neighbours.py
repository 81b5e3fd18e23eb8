"""Nearest neighbours."""

from collections.abc import Callable
from math import isqrt

import numpy as np
from scipy import sparse

from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids, Sparse, positions, totals, unit

GRID = 2048  # a product of two such unit vectors stays within the 24 bits of a float32
WHOLE = 4_000  # an index of fewer points is searched whole
PROBED = 4  # the cells of a larger one that a query reads: more miss less, and take longer
BLOCK_CELLS = 1_000_000  # scores held at once: enough for fast products, few enough for the cache


def blocks(rows: int, width: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Split `rows` rows of `width` columns into slices of about `cells` cells."""
    step = max(128, cells // max(width, 1))
    return [slice(start, start + step) for start in range(0, rows, step)]


def by_blocks(rows_at: Callable[[slice], Floats], shape: tuple[int, ...]) -> Floats:
    """Fill a matrix on every core, a block at a time, so that no step makes a copy of the whole."""
    matrix = np.empty(shape, np.float32)

    def fill(part: slice) -> None:
        matrix[part] = rows_at(part)

    in_parallel(fill, blocks(*shape))
    return matrix


def on_grid(points: Floats) -> Floats:
    """Round unit vectors so that their float32 products are exact, in any order of adding.

    That makes a search independent of the thread count, and of the other rows in its batch.
    """
    return np.asarray(np.rint(points * GRID) / GRID, np.float32)


def nearest(queries: Floats, points: Floats, k: int) -> tuple[Ids, Floats]:
    """Give each query's `k` nearest points and their cosines, nearest first; both are `on_grid`.

    A cosine and its point's number share one integer, which sorts quickly and leaves no ties.
    """
    k, bits = min(k, len(points)), len(points).bit_length()
    scale, numbers = np.float32(-(2 ** (30 - bits))), np.arange(len(points), dtype=np.int32)
    scaled, best = (scale * points).T, np.empty((len(queries), k), np.int32)

    def search(part: slice) -> None:
        keys = (queries[part] @ scaled).astype(np.int32)
        keys <<= bits
        keys |= numbers
        keys.partition(k - 1, axis=1)
        best[part] = np.sort(keys[:, :k], axis=1)

    in_parallel(search, blocks(len(queries) * bool(k), len(points)))
    return (best & (2**bits - 1)).astype(np.int64), (best >> bits).astype(np.float32) / scale


def as_graph(found: Ids, weights: Floats, points: int) -> Sparse:
    """Make a sparse matrix with a row for each query, of the weights of the points it found."""
    rows, k = found.shape
    cells = weights.ravel(), found.ravel(), k * np.arange(rows + 1)
    return sparse.csr_array(cells, (rows, points))


def spread(rows: int, most: int) -> Ids:
    """Choose at most `most` of `rows` rows, the same ones every time."""
    return np.sort(np.random.RandomState(0).permutation(rows)[:most])


def centres(points: Floats, k: int) -> Floats:
    """Spread up to `k` centres over points that are `on_grid`, by a few rounds of k-means."""
    sample = points[spread(len(points), 50 * k)]
    found = sample[spread(len(sample), k)]
    for _ in range(4):
        used = np.unique((sample @ found.T).argmax(axis=1), return_inverse=True)[1]
        found = on_grid(unit(totals(sample, used)))
    return found


def cells(points: Floats, most: int) -> list[Ids]:
    """Split points that are `on_grid` into cells of at most `most` near neighbours."""
    done, large = [], [np.arange(len(points))]
    while large:
        cell = large.pop()
        if len(cell) <= most:
            done.append(cell)
            continue
        inside = points if len(cell) == len(points) else points[cell]
        ids = (inside @ centres(inside, min(64, 2 * len(cell) // most + 1)).T).argmax(axis=1)
        parts = [cell[part] for part in positions(ids) if len(part)]
        large += parts if len(parts) > 1 else np.array_split(cell, -(-len(cell) // most))
    return done


class Index:
    """Points in cells, so that a query need only search the few cells nearest to it."""

    def __init__(self, points: Floats) -> None:
        self.cells = cells(points, len(points) if len(points) < WHOLE else 5 * isqrt(len(points)))
        self.points = [points[cell] for cell in self.cells]
        self.centres = on_grid(unit(np.array([inside.sum(axis=0) for inside in self.points])))

    def nearest(self, queries: Floats, k: int) -> tuple[Ids, Floats]:
        """Do as `nearest` does, but now and then miss a point; a cosine of -1 fills any gap."""
        probed, _ = nearest(queries, self.centres, PROBED)
        found = np.zeros((probed.size, k), np.int64)
        cosines = np.full((probed.size, k), -1, np.float32)
        visits = positions(probed.ravel())
        for cell, inside, slots in zip(self.cells, self.points, visits, strict=False):
            near, scores = nearest(queries[slots // probed.shape[1]], inside, k)
            found[slots, : len(cell)], cosines[slots, : len(cell)] = cell[near], scores
        shape = len(queries), probed.shape[1] * k
        found, cosines = found.reshape(shape), cosines.reshape(shape)
        order = np.argsort(-cosines, axis=1, kind="stable")[:, :k]
        return np.take_along_axis(found, order, axis=1), np.take_along_axis(cosines, order, axis=1)
