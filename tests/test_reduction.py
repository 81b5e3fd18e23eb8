import tracemalloc

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.decomposition import TruncatedSVD
from sklearn.neighbors import NearestCentroid

from woffle import bag_of_words, concepts, pca, principal_components, score_plot, svd

MATRIX = np.random.default_rng(0).normal(3, [1, 2, 4, 8, 16], (40, 5))


def signed(columns):
    return columns * np.sign(columns[abs(columns).argmax(axis=0), range(columns.shape[1])])


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix, pd.DataFrame])
@pytest.mark.parametrize(("standardize", "moments"), [(False, np.cov), (True, np.corrcoef)])
def test_pca_is_the_eigendecomposition(form, standardize, moments):
    values, vectors = np.linalg.eigh(moments(MATRIX.T))
    values, vectors = values[::-1], signed(vectors[:, ::-1])
    centred = (MATRIX - MATRIX.mean(axis=0)) / (MATRIX.std(axis=0, ddof=1) if standardize else 1)
    analysis = principal_components(form(MATRIX), standardize=standardize)
    assert_allclose(analysis.eigenvalues, values)
    assert_allclose(analysis.explained, values / values.sum())
    assert_allclose(analysis.loadings, vectors)
    assert_allclose(analysis.scores, centred @ vectors)
    assert_allclose(pca(form(MATRIX), 2, standardize=standardize), centred @ vectors[:, :2])


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("matrix", [MATRIX, MATRIX.T, np.random.default_rng(1).random((60, 50))])
def test_concepts_are_the_singular_vectors(form, matrix):
    _, values, rows = np.linalg.svd(matrix)
    analysis = concepts(form(matrix), 3)
    assert_allclose(analysis.singular_values, values[:3])
    assert_allclose(analysis.loadings, signed(rows[:3].T), atol=1e-9)
    assert_allclose(analysis.explained, analysis.scores.var(axis=0) / matrix.var(axis=0).sum())
    assert_allclose(svd(form(matrix), 3), matrix @ signed(rows[:3].T))


def test_a_large_matrix_equals_scikit_learn():
    matrix = sparse.random_array((3000, 500), density=0.01, random_state=0).tocsr()
    assert_allclose(svd(matrix, 4), TruncatedSVD(4, random_state=0).fit_transform(matrix))
    values = np.linalg.eigvalsh(np.corrcoef(matrix.toarray().T))[::-1]
    for count in 4, 500:
        assert_allclose(principal_components(matrix, count).eigenvalues, values[:count])


@pytest.mark.parametrize("stage", [svd, pca, pca(standardize=True)])
def test_a_huge_sparse_matrix_is_never_filled_in(stage):
    rows = np.arange(20_000)
    matrix = sparse.csr_array((1 / (1 + rows % 50), (rows, rows % 50 * 400)), (20_000, 20_000))
    tracemalloc.start()
    scores = stage(matrix, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert scores.shape == (20_000, 2)
    assert peak < 100e6  # dense, it is 3,200 MB


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("kinds", "components"), [(100, 10), (200, 10), (200, 50)])
def test_equally_common_terms_give_equal_variances(kinds, components, dtype):
    rows = np.arange(3000)
    columns = rows % kinds * (3000 // kinds)
    matrix = sparse.csr_array((np.ones(3000, dtype), (rows, columns)), (3000, 3000))
    assert_allclose(pca(matrix, components).var(axis=0), 1 / kinds, rtol=1e-3)


@pytest.mark.parametrize("stage", [svd, pca, pca(standardize=True)])
@pytest.mark.parametrize(
    "matrix",
    [
        bag_of_words(["red wine", "red brick", "sea salt", "rock salt", "tuba", "tuba", "oboe"]),
        sparse.random_array((300, 4000), density=0.01, random_state=0).tocsr(),
    ],
    ids=["tied", "wide"],
)
def test_row_order_changes_nothing(stage, matrix):
    order = np.random.default_rng(0).permutation(matrix.shape[0])
    assert_allclose(stage(matrix[order], 3), stage(matrix, 3)[order], atol=1e-12)


def test_the_first_of_two_tied_loadings_is_the_positive_one():
    for seed in range(10):
        pair = np.random.default_rng(seed).random((9, 2))
        assert (principal_components(pair).loadings[0] > 0).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("analyse", [principal_components, concepts])
@pytest.mark.parametrize("rows", [[], [[1, 2]], [[1, 2]] * 3, [[0, 0]] * 2, [[1, 5], [2, 5]]])
def test_too_little_to_vary_gives_finite_results(analyse, rows):
    analysis = analyse(rows)
    assert len(analysis.scores) == len(rows)
    assert np.isfinite([*analysis.scores.flat, *analysis.eigenvalues, *analysis.explained]).all()


def test_a_subset_keeps_its_numbers_and_names():
    frame = pd.DataFrame(MATRIX, [f"text {n}" for n in range(40)], list("abcde"))
    whole = principal_components(frame, standardize=False)
    part = whole.keep(3, 1)
    assert_allclose(part.scores, whole.scores[:, [2, 0]])
    assert_allclose(part.eigenvalues, whole.eigenvalues[[2, 0]])
    assert part.top_terms(1) == {3: [("c", whole.loadings[2, 2])], 1: [("e", whole.loadings[4, 0])]}
    farthest = np.argsort(-abs(whole.scores[:, 0]))[:2]
    assert part.top_texts(2)[1] == [(f"text {n}", whole.scores[n, 0]) for n in farthest]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (pca(components=6), "components is 6.*at most 5"),
        (svd(components=0.9), "components is 0.9.*whole number"),
        (concepts(terms=["a"]), "terms has 1 names.*needs 5"),
        (lambda matrix: concepts(matrix).keep(0), "no component 0.*1, 2, 3, 4, 5"),
        (lambda matrix: svd(matrix[:, :1]), "one column"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(MATRIX)


def test_the_essays_give_the_published_eigenvalues_and_their_themes_lie_apart(evaluation):
    table = pd.DataFrame(evaluation("sakubun3f.csv")).set_index("Words")
    counts = table.drop(columns="OTHERS").astype(int)
    analysis = principal_components(counts, standardize=True)
    assert_allclose(analysis.eigenvalues[:5], [5.587, 4.428, 2.741, 2.425, 2.194], atol=5e-4)
    ax = score_plot(analysis, counts.index.str[-1], ax=Figure().subplots())
    points = np.vstack([dots.get_offsets() for dots in ax.collections])
    themes = np.repeat([0, 1, 2], 11)
    assert NearestCentroid().fit(points, themes).score(points, themes) > 0.9
