"""PCA and SVD: fewer columns for a pipe, or the whole analysis to read."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from woffle._core.settings import as_count
from woffle._core.sketches import sketch
from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import REDUCED_WIDTH, Floats, Sparse, Vectors, as_matrix, distinct_rows
from woffle.stage import stage
from woffle.toolkit.analysis import Analysis

Parts = tuple[Floats, Floats, Floats, Floats]  # scores, loadings, singular values and shares
Solver = Callable[[Floats | Sparse, int], Any]  # fits a model with so many components

SMALL_CELLS = 1_000_000  # up to here a full SVD is quick; above, scikit-learn picks its solver
TIE = 1 - 1e-5  # loadings within this ratio differ by rounding alone


def _is_small(matrix: Floats | Sparse) -> bool:
    return bool(np.prod(matrix.shape) <= SMALL_CELLS)


def _fit_pca(matrix: Any, count: int) -> Any:
    from sklearn.decomposition import PCA

    if not _is_small(matrix) and count < min(matrix.shape):
        # Asked for every digit, ARPACK stalls or fails on tied eigenvalues. SciPy squares `tol`.
        tolerance = float(np.sqrt(100 * np.finfo(matrix.dtype).eps))
        return PCA(count, tol=tolerance, random_state=0).fit(matrix)
    if not _is_small(matrix) and count == matrix.shape[1]:
        return PCA(count, svd_solver="covariance_eigh").fit(matrix)
    # Here the matrix is small, or no larger than the loadings that were asked for.
    dense = matrix.toarray() if sparse.issparse(matrix) else matrix
    return PCA(count, svd_solver="full").fit(dense)


def _fit_svd(matrix: Any, count: int) -> Any:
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


def _standardized(matrix: Floats | Sparse) -> Floats | Sparse:
    """Give each column that varies a sample variance of 1; centring is left to PCA."""
    from sklearn.preprocessing import StandardScaler

    scale = StandardScaler(with_mean=False).fit(_in_order(matrix)).scale_
    factors = (np.sqrt(1 - 1 / matrix.shape[0]) / scale).astype(matrix.dtype)
    return as_matrix(matrix * factors) if sparse.issparse(matrix) else matrix * factors


def _reduce(vectors: Vectors, fit: Solver, components: int | None, standardize: bool) -> Parts:
    from sklearn import config_context

    matrix = as_matrix(vectors)
    (rows, columns), most = matrix.shape, min(matrix.shape)
    count = min(most, REDUCED_WIDTH) if components is None else as_count("components", components)
    if count > most and rows:
        raise ValueError(f"components is {count}; a {rows} by {columns} matrix has at most {most}")
    if not most:
        return np.empty((rows, count)), np.zeros((columns, count)), np.zeros(count), np.zeros(count)
    # Equal rows have no variance to share out, which scikit-learn divides by.
    with config_context(assume_finite=True), np.errstate(divide="ignore", invalid="ignore"):
        matrix = _standardized(matrix) if standardize else matrix
        model = fit(_in_order(matrix), count)
        model.components_ *= _signs(model.components_)
        shares = np.nan_to_num(model.explained_variance_ratio_, posinf=0)
        return model.transform(matrix), model.components_.T, model.singular_values_, shares


def _names(setting: str, given: Texts | None, own: Any, count: int) -> tuple[str, ...]:
    """Name rows or columns as given, or else as a DataFrame does, or else by position."""
    if given is None:
        return tuple(map(str, range(count) if own is None or callable(own) else own))
    names = tuple(as_texts(given))
    if len(names) != count:
        raise ValueError(f"{setting} has {len(names):,} names; the matrix needs {count:,}")
    return names


def _analysis(parts: Parts, table: object, texts: Texts | None, terms: Texts | None) -> Analysis:
    scores, loadings, *_ = parts
    return Analysis(
        tuple(range(1, scores.shape[1] + 1)),
        *parts,
        _names("texts", texts, getattr(table, "index", None), len(scores)),
        _names("terms", terms, getattr(table, "columns", None), len(loadings)),
    )


@stage
def pca(vectors: Vectors, /, components: int | None = None, *, standardize: bool = False) -> Floats:
    """Score rows on their covariance's principal components, or their correlation's.

    By default it keeps every component, up to 256.

    >>> pca([[0, 0], [3, 4], [6, 8]], components=1).round(2).tolist()
    [[-5.0], [0.0], [5.0]]
    """
    return _reduce(vectors, _fit_pca, components, standardize)[0]


@stage
def svd(vectors: Vectors, /, components: int | None = None) -> Floats:
    """Score rows on their first singular vectors, without centring; by default, up to 256.

    >>> svd([[3, 4], [6, 8]], components=1).round(2).tolist()
    [[5.0], [10.0]]
    """
    return _reduce(vectors, _fit_svd, components, False)[0]


@stage
def principal_components(
    vectors: Vectors,
    /,
    components: int | None = None,
    *,
    standardize: bool = True,
    texts: Texts | None = None,
    terms: Texts | None = None,
) -> Analysis:
    """Give the whole of a `pca`, on correlations by default; `texts` and `terms` name its axes.

    >>> principal_components([[1, 10], [2, 30], [3, 20]]).eigenvalues.round(2).tolist()
    [1.5, 0.5]
    """
    return _analysis(_reduce(vectors, _fit_pca, components, standardize), vectors, texts, terms)


@stage
def concepts(
    vectors: Vectors,
    /,
    components: int | None = None,
    *,
    texts: Texts | None = None,
    terms: Texts | None = None,
) -> Analysis:
    """Give the whole of an `svd`; `texts` and `terms` name the matrix's rows and columns.

    >>> concepts([[0, 3], [2, 0]], terms=["salt", "wine"]).top_terms(1)
    {1: [('wine', 1.0)], 2: [('salt', 1.0)]}
    """
    return _analysis(_reduce(vectors, _fit_svd, components, False), vectors, texts, terms)
