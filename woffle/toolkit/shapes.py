"""From a column of lists or arrays to one array."""

import reprlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from woffle._core.faults import RowError
from woffle._core.settings import as_count
from woffle._core.vectors import Floats, Sparse, Vectors, as_dense, as_matrix
from woffle.stage import Frozen, learns, stage


def as_wide_as(columns: int, vectors: Vectors) -> Floats | Sparse:
    """Give a matrix for a frozen stage, which learned from one of so many `columns`."""
    matrix = as_matrix(vectors)
    if matrix.shape[0] and matrix.shape[1] != columns:
        raise ValueError(
            f"vectors has {matrix.shape[1]:,} columns, and the stage learned from {columns:,}; "
            "freeze the stages before it too"
        )
    return matrix if matrix.shape[0] else np.empty((0, columns))


def _listed(column: Iterable[ArrayLike]) -> list[Any]:
    """List a column's values, or a table's rows."""
    if sparse.issparse(column):
        raise TypeError("rows is a sparse matrix; pass it on as it is, or reduce it with `svd`")
    if isinstance(column, str) or not isinstance(column, Iterable):
        raise TypeError(f"rows is {reprlib.repr(column)}; pass a column, and settings by keyword")
    return list(np.asarray(column) if len(getattr(column, "shape", ())) > 1 else column)


def _array(value: ArrayLike, row: int) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise RowError(row, "holds lists of several lengths; `pad` that row first") from None
    if array.ndim == 0 or array.dtype.kind not in "biuf":
        raise RowError(row, f"is {reprlib.repr(value)}; it must be a list or array of numbers")
    return array


@stage
def to_matrix(rows: Iterable[ArrayLike], /) -> Floats:
    """Stack a column of lists or arrays, with each one laid flat as a row.

    >>> to_matrix([[[1, 2], [3, 4]], [[5, 6], [7, 8]]]).tolist()
    [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]
    """
    values = _listed(rows)
    with suppress(TypeError, ValueError):  # the slower way below names the row at fault
        return as_dense(np.array(values).reshape(len(values), -1))
    return as_dense([_array(value, row).ravel() for row, value in enumerate(values)])


@stage
def pad(rows: Iterable[ArrayLike], /, length: int | None = None) -> NDArray[Any]:
    """Cut each row to a `length`, or fill it out with zeros; by default, to the longest row's.

    A row's items may be vectors, as those of `word_matrices` are.

    >>> pad([[1, 2, 3], [4], []], length=2).tolist()
    [[1, 2], [4, 0], [0, 0]]
    """
    arrays = [_array(value, row) for row, value in enumerate(_listed(rows))]
    length = max(map(len, arrays), default=0) if length is None else as_count("length", length)
    filled = [array for array in arrays if len(array)] or arrays or [np.empty(0)]
    item, kind = filled[0].shape[1:], np.result_type(*{array.dtype for array in filled})
    padded = np.zeros((len(arrays), length, *item), kind)
    for row, array in enumerate(arrays):
        if not len(array):
            continue
        if array.shape[1:] != item:
            raise RowError(row, f"has items of shape {array.shape[1:]}; they must all be {item}")
        padded[row, : len(array)] = array[:length]
    return padded


@dataclass(frozen=True)
class Padding(Frozen):
    """`pad` to the length of one column's longest row."""

    length: int

    def __call__(self, rows: Iterable[ArrayLike], /) -> NDArray[Any]:
        return pad(rows, self.length or 1)[:, : self.length]


@learns(pad)
def _learn_length(rows: Iterable[ArrayLike], length: int | None = None) -> Padding:
    return Padding(pad(rows, length).shape[1])
