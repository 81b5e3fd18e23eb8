"""Sparse matrices as lists of entries, and choosing among entries that share an id."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from woffle._core.vectors import Floats, Ids, Sparse

NONE = -1  # in place of a position or an id

Array = TypeVar("Array", bound=NDArray[Any])


def entries(matrix: Any) -> tuple[Ids, Ids, Floats]:
    """List the rows, columns and values of a sparse matrix."""
    listed = sparse.coo_array(matrix)
    return listed.row.astype(np.int64), listed.col.astype(np.int64), listed.data


def from_entries(rows: Ids, columns: Ids, values: NDArray[Any], shape: tuple[int, int]) -> Sparse:
    """Make a sparse matrix, adding up the values that fall in one cell."""
    cells = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((values.astype(np.float32, copy=False), cells), shape)


def greatest(rows: Ids, columns: Ids, values: Floats, shape: tuple[int, int]) -> Sparse:
    """Make a sparse matrix, keeping the greatest of the values that fall in one cell."""
    cells, places = np.unique(rows * shape[1] + columns, return_inverse=True)
    best = best_in_each(values, places, len(cells))
    best = best[best != NONE]
    return from_entries(rows[best], columns[best], values[best], shape)


def looked_up(matrix: Sparse, rows: Ids, columns: Ids) -> Floats:
    """Give the values in some cells."""
    return np.asarray(matrix[rows, columns]) if len(rows) else np.empty(0)


def membership(ids: Ids, count: int = 0) -> Sparse:
    """Make a matrix with a row for each id, to the greatest or to `count`, of where it stands."""
    shape = max(int(ids.max(initial=-1)) + 1, count), len(ids)
    return from_entries(ids, np.arange(len(ids)), np.ones(len(ids)), shape)


def best_in_each(values: NDArray[Any], ids: Ids, count: int) -> Ids:
    """Find where each id's greatest value first stands, or give -1 if it has none above 0.

    >>> best_in_each(np.array([1.0, 3.0, 0.0]), np.array([0, 0, 1]), 2).tolist()
    [1, -1]
    """
    most, places = np.zeros(count, values.dtype), np.full(count, len(values))
    np.maximum.at(most, ids, values)
    hits = np.flatnonzero((values == most[ids]) & (values > 0))
    np.minimum.at(places, ids[hits], hits)
    return np.where(places < len(values), places, NONE)


def picked(values: Array, places: Ids, missing: float = NONE) -> Array:
    """Take the values at some places, and `missing` where the place is -1."""
    found: Any = np.append(values, np.array(missing, values.dtype))[places]
    return found  # type: ignore[no-any-return]
