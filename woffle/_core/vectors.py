"""Matrices with a row for each text: what counts as one, and the sums that all stages share."""

import reprlib
from collections.abc import Iterable
from numbers import Number
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from woffle._core.faults import RowError

Floats: TypeAlias = NDArray[np.floating[Any]]
Ids: TypeAlias = NDArray[np.int64]
Sparse: TypeAlias = sparse.csr_array
Vectors: TypeAlias = ArrayLike | Iterable[ArrayLike] | sparse.sparray | sparse.spmatrix
Flags: TypeAlias = NDArray[np.bool_]

DENSE_CELLS = 20_000_000  # a sparse matrix with more cells than this is reduced, not filled in
REDUCED_WIDTH = 256  # the singular vectors that such a matrix keeps


def _stack(rows: list[Any]) -> NDArray[Any]:
    """Join rows into one array, naming the first that does not fit."""
    try:
        return np.array(rows) if rows else np.empty((0, 0))
    except ValueError:
        shapes = [np.asarray(row, dtype=object).shape for row in rows]
    odd = next((row for row, shape in enumerate(shapes) if shape != shapes[0]), 0)
    raise ValueError(
        f"row {odd} has shape {shapes[odd]} but row 0 has {shapes[0]}; make the rows one length "
        "with `pad`, or one array with `to_matrix`"
    )


def _floats(vectors: Any) -> Floats:
    if isinstance(vectors, str) or not isinstance(vectors, Iterable):
        shown = reprlib.repr(vectors)
        raise TypeError(f"vectors is {shown}; pass a matrix first, and settings by keyword")
    array = np.asarray(vectors) if hasattr(vectors, "__array__") else _stack(list(vectors))
    if array.dtype == object:
        array = _stack(array.tolist())
    if array.dtype.kind in "US":
        raise TypeError("vectors holds text; turn it into numbers first, with `embed`")
    if array.shape == (0,):
        array = array.reshape(0, 0)
    if array.ndim != 2:
        raise ValueError(
            f"vectors has shape {array.shape}; it needs one flat row of numbers for each text, "
            "which `pad` and `to_matrix` can make"
        )
    if array.dtype == object:  # None or pandas' NA, which the check for NaN will then place
        array = np.where(np.vectorize(isinstance, [bool])(array, Number), array, np.nan)
    return array if array.dtype in (np.float32, np.float64) else array.astype(np.float64)


def as_matrix(vectors: Vectors) -> Floats | Sparse:
    """Give finite floats in two dimensions; a sparse matrix stays sparse.

    >>> as_matrix([[1, 2], [3, float("nan")]])
    Traceback (most recent call last):
    ValueError: row 1 holds NaN or infinity; drop that row or fill it in
    """
    matrix: Floats | Sparse
    if sparse.issparse(vectors):
        matrix = sparse.csr_array(cast("Sparse", vectors))
        matrix = matrix if matrix.dtype.kind == "f" else matrix.astype(np.float64)
        bad = np.searchsorted(matrix.indptr, np.flatnonzero(~np.isfinite(matrix.data)), "right") - 1
    else:
        matrix = _floats(vectors)
        bad = np.flatnonzero(~np.isfinite(matrix).all(axis=1))
    if len(bad):
        raise ValueError(f"row {bad[0]} holds NaN or infinity; drop that row or fill it in")
    return matrix


def filled(matrix: Floats | Sparse) -> Floats:
    """Fill in a matrix, if it is sparse."""
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()


def as_dense(vectors: Vectors) -> Floats:
    """Give a dense matrix; a large sparse one is reduced to its first singular vectors."""
    matrix = as_matrix(vectors)
    is_small = np.prod(matrix.shape) <= DENSE_CELLS or matrix.shape[1] <= REDUCED_WIDTH
    if is_small or isinstance(matrix, np.ndarray):
        return filled(matrix)
    from sklearn.decomposition import TruncatedSVD

    return np.asarray(TruncatedSVD(REDUCED_WIDTH, random_state=0).fit_transform(matrix))


def as_weights(weights: Iterable[float] | None, rows: int, *, zero: bool = True) -> Floats:
    """Give a finite weight for each of `rows` rows, 1 by default; `zero` says if 0 is one."""
    if weights is None:
        return np.ones(rows)
    try:
        array = np.asarray(weights if hasattr(weights, "__array__") else list(weights), np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"weights must be a number for each row: {error}") from None
    if array.shape != (rows,):
        raise ValueError(f"weights has {array.size} values for {rows} rows; give one for each row")
    bad = np.flatnonzero(~(np.isfinite(array) & (array >= 0 if zero else array > 0)))
    if len(bad):
        valid = "0 or more" if zero else "above 0"
        raise RowError(int(bad[0]), f"has the weight {array[bad[0]]:g}; it must be {valid}")
    return array


def lengths(matrix: Floats) -> Floats:
    """Measure each row."""
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)))


def unit(matrix: Floats) -> Floats:
    """Scale each row to length 1; a row of zeros stays as it is."""
    size = lengths(matrix)
    return matrix / np.where(size > 0, size, 1)[:, None]


def apart(matrix: Floats, direction: Floats) -> Floats:
    """Take from each row what lies along a unit vector, or less for a shorter, and give units."""
    return unit(matrix - np.einsum("ij,j->i", matrix, direction)[:, None] * direction)


def in_common(matrix: Floats) -> Floats:
    """Give the direction that rows share, shortened as if 20 more rows said that there is none."""
    caution: float = (len(matrix) / (len(matrix) + 20)) ** 0.5
    return np.asarray(unit(matrix.sum(axis=0, keepdims=True))[0] * caution)


def totals(matrix: Floats, ids: Ids, weights: Floats | None = None) -> Floats:
    """Add up the rows that share an id, for each id from 0 to the greatest."""
    shares = as_weights(weights, len(ids)).astype(matrix.dtype)
    shape = (ids.max(initial=-1) + 1, len(ids))
    return np.asarray(sparse.csc_array((shares, ids, np.arange(len(ids) + 1)), shape) @ matrix)


def positions(ids: Ids, count: int = 0) -> list[Ids]:
    """List where each id stands, for each id from 0 to the greatest, or to `count`.

    >>> positions(np.array([1, 0, 1]))
    [array([1]), array([0, 2])]
    """
    order = np.argsort(ids, kind="stable")
    ends = np.cumsum(np.bincount(ids, minlength=count)).tolist()
    return [order[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def distinct_rows(matrix: Floats) -> tuple[Ids, Ids]:
    """Give where each distinct row first stands, in a fixed order, and each row's place there."""
    packed = np.ascontiguousarray(matrix + 0.0)  # adding zero turns -0.0 into 0.0
    keys = packed.view(np.dtype((np.void, packed.itemsize * packed.shape[1]))).ravel()
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return first, inverse


def renumber(ids: ArrayLike) -> Ids:
    """Number ids from 0, in the order in which they first appear.

    >>> renumber([7, 2, 7]).tolist()
    [0, 1, 0]
    """
    _, first, inverse = np.unique(ids, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def as_bytes(matrix: Floats) -> NDArray[np.int8]:
    """Keep the direction of each row, in a byte for each number."""
    packed = np.empty(matrix.shape, np.int8)
    greatest = np.maximum(matrix.max(axis=1, initial=0), -matrix.min(axis=1, initial=0))
    scale = 127 / np.maximum(greatest, 1e-30)
    for start in range(0, len(matrix), 10_000):
        part = slice(start, start + 10_000)
        packed[part] = np.rint(matrix[part] * scale[part, None])
    return packed


def reordered(matrix: Floats, rows: Ids) -> Floats:
    """Take `rows` of a matrix, without a copy if they are all of its rows in order."""
    return matrix if np.array_equal(rows, np.arange(len(matrix))) else matrix[rows]
