"""PCA and SVD: fewer columns for a pipe, or the whole analysis to read."""

from typing import Any

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats, Vectors, as_matrix
from woffle.stage import learns, stage
from woffle.toolkit.analysis import Analysis
from woffle.toolkit.solvers import Projection, Solver, fit_pca, fit_svd, solve


def _names(setting: str, given: Texts | None, own: Any, count: int) -> tuple[str, ...]:
    """Name rows or columns as given, or else as a DataFrame does, or else by position."""
    if given is None:
        return tuple(map(str, range(count) if own is None or callable(own) else own))
    names = tuple(as_texts(given))
    if len(names) != count:
        raise ValueError(f"{setting} has {len(names):,} names; the matrix needs {count:,}")
    return names


def _analysis(
    table: Vectors, fit: Solver, texts: Texts | None, terms: Texts | None, **settings: Any
) -> Analysis:
    project, loadings, singular_values, shares = solve(matrix := as_matrix(table), fit, **settings)
    return Analysis(
        tuple(range(1, loadings.shape[1] + 1)),
        project(matrix),
        loadings,
        singular_values,
        shares,
        _names("texts", texts, getattr(table, "index", None), matrix.shape[0]),
        _names("terms", terms, getattr(table, "columns", None), len(loadings)),
    )


@stage
def pca(vectors: Vectors, /, components: int | None = None, *, standardize: bool = False) -> Floats:
    """Score rows on their covariance's principal components, or their correlation's.

    By default it keeps every component, up to 256.

    >>> pca([[0, 0], [3, 4], [6, 8]], components=1).round(2).tolist()
    [[-5.0], [0.0], [5.0]]
    """
    matrix = as_matrix(vectors)
    return _learn_pca(matrix, components=components, standardize=standardize)(matrix)


@stage
def svd(vectors: Vectors, /, components: int | None = None) -> Floats:
    """Score rows on their first singular vectors, without centring; by default, up to 256.

    >>> svd([[3, 4], [6, 8]], components=1).round(2).tolist()
    [[5.0], [10.0]]
    """
    matrix = as_matrix(vectors)
    return _learn_svd(matrix, components=components)(matrix)


@learns(pca)
def _learn_pca(vectors: Vectors, **settings: Any) -> Projection:
    return solve(vectors, fit_pca, **settings)[0]


@learns(svd)
def _learn_svd(vectors: Vectors, **settings: Any) -> Projection:
    return solve(vectors, fit_svd, **settings)[0]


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
    return _analysis(vectors, fit_pca, texts, terms, components=components, standardize=standardize)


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
    return _analysis(vectors, fit_svd, texts, terms, components=components)
