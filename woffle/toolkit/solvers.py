"""Fitting scikit-learn's PCA and SVD, so that neither row order nor a tie decides the result."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from woffle._core.settings import as_count
from woffle._core.sketches import sketch
from woffle._core.vectors import (
    REDUCED_WIDTH,
    Floats,
    Sparse,
    Vectors,
    as_matrix,
    distinct_rows,
    filled,
)
from woffle.stage import Frozen
from woffle.toolkit.shapes import as_wide_as

Solver = Callable[[Floats | Sparse, int], Any]  # fits a model with so many components

SMALL_CELLS = 1_000_000  # up to here a full SVD is quick; above, scikit-learn picks its solver
TIE = 1 - 1e-5  # loadings within this ratio differ by rounding alone


@dataclass(frozen=True, eq=False, repr=False)
class Projection(Frozen):
    """Scores each row on the components of one matrix."""

    weights: Floats  # a row for each column of that matrix, and a column for each component
    origin: Floats  # what the weights give for its mean, if it was centred

    def __call__(self, vectors: Vectors, /) -> Floats:
        return np.asarray(as_wide_as(len(self.weights), vectors) @ self.weights - self.origin)


Solution = tuple[Projection, Floats, Floats, Floats]  # and loadings, singular values and shares


def _is_small(matrix: Floats | Sparse) -> bool:
    return bool(np.prod(matrix.shape) <= SMALL_CELLS)


def fit_pca(matrix: Floats | Sparse, count: int) -> Any:
    from sklearn.decomposition import PCA

    if not _is_small(matrix) and count < min(matrix.shape):
        # Asked for every digit, ARPACK stalls or fails on tied eigenvalues. SciPy squares `tol`.
        tolerance = float(np.sqrt(100 * np.finfo(matrix.dtype).eps))
        return PCA(count, tol=tolerance, random_state=0).fit(matrix)
    if not _is_small(matrix) and count == matrix.shape[1]:
        return PCA(count, svd_solver="covariance_eigh").fit(matrix)
    # Here the matrix is small, or no larger than the loadings that were asked for.
    return PCA(count, svd_solver="full").fit(filled(matrix))


def fit_svd(matrix: Floats | Sparse, count: int) -> Any:
    from sklearn.decomposition import TruncatedSVD

    if matrix.shape[1] == 1:
        raise ValueError("vectors has one column, so there is nothing to reduce; use it as it is")
    exactly = {"n_oversamples": min(matrix.shape), "n_iter": 0} if _is_small(matrix) else {}
    return TruncatedSVD(count, random_state=0, **exactly).fit(matrix)


def _in_order(matrix: Floats | Sparse) -> Floats | Sparse:
    """Sort rows wherever their order could settle a tie or steer a solver.

    In a large matrix with more rows than columns, it moves only the last digits.
    """
    if not _is_small(matrix) and matrix.shape[0] > matrix.shape[1]:
        return matrix
    return matrix[np.argsort(distinct_rows(sketch(matrix))[1])]


def _signs(axes: Floats) -> Floats:
    """Give the sign of each row's largest value, or of the first of those that tie."""
    largest = abs(axes) >= TIE * abs(axes).max(axis=1, keepdims=True)
    return np.sign(np.take_along_axis(axes, largest.argmax(axis=1)[:, None], axis=1))


def _scales(matrix: Floats | Sparse) -> Floats:
    """Find the factors that give each column that varies a sample variance of 1."""
    from sklearn.preprocessing import StandardScaler

    scale = StandardScaler(with_mean=False).fit(_in_order(matrix)).scale_
    return np.asarray(np.sqrt(1 - 1 / matrix.shape[0]) / scale, matrix.dtype)


def solve(
    vectors: Vectors, fit: Solver, components: int | None = None, standardize: bool = False
) -> Solution:
    """Find a matrix's components, by `fit_pca` or `fit_svd`."""
    from sklearn import config_context

    matrix = as_matrix(vectors)
    (rows, columns), most = matrix.shape, min(matrix.shape)
    count = min(most, REDUCED_WIDTH) if components is None else as_count("components", components)
    if count > most and rows:
        raise ValueError(f"components is {count}; a {rows} by {columns} matrix has at most {most}")
    if not most:
        loadings, zeros = np.zeros((columns, count)), np.zeros(count)
        return Projection(loadings, zeros), loadings, zeros, zeros
    # Equal rows have no variance to share out, which scikit-learn divides by.
    with config_context(assume_finite=True), np.errstate(divide="ignore", invalid="ignore"):
        scales = _scales(matrix) if standardize else np.ones(columns, matrix.dtype)
        model = fit(_in_order(as_matrix(matrix * scales) if standardize else matrix), count)
    loadings = (model.components_ * _signs(model.components_)).T
    origin = getattr(model, "mean_", 0 * scales) @ loadings
    shares = np.nan_to_num(model.explained_variance_ratio_, posinf=0)
    return Projection(scales[:, None] * loadings, origin), loadings, model.singular_values_, shares
