import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy import sparse
from scipy.cluster.vq import vq
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_info, threadpool_limits

from woffle import kmeans

NOISE = np.random.default_rng(0).random((700, 6), np.float32)  # has many near-equal groupings
FORMS = [np.array, sparse.csr_array]


@pytest.mark.parametrize("form", FORMS)
def test_equals_scikit_learn_and_numbers_groups_as_they_appear(form):
    points, _ = make_blobs(300, 5, centers=6, random_state=0)
    ids = kmeans(form(points), 6)
    assert adjusted_rand_score(ids, KMeans(6, n_init=4, random_state=0).fit_predict(points)) == 1
    assert list(dict.fromkeys(ids)) == [1, 2, 3, 4, 5, 6]
    assert ids.dtype == np.int64


def test_each_row_is_nearest_its_own_mean_with_copies_counted():
    points = np.repeat(NOISE[:60], np.arange(1, 61) ** 2 // 50 + 1, axis=0)
    ids = kmeans(points, 5)
    means = np.array([points[ids == group].mean(axis=0) for group in range(1, 6)])
    assert_array_equal(vq(points, means)[0] + 1, ids)


@pytest.mark.parametrize("form", FORMS)
def test_only_the_seed_changes_the_groups(form):
    order, threads = np.random.default_rng(1).permutation(len(NOISE)), threadpool_info()
    ids = kmeans(form(NOISE), 9)
    assert threadpool_info() == threads
    with threadpool_limits(1):
        assert adjusted_rand_score(kmeans(form(NOISE[order]), 9), ids[order]) == 1
    assert adjusted_rand_score(kmeans(form(NOISE), 9, seed=1), ids) < 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rows", "ids"),
    [([], []), ([[1]], [1]), ([[0.0], [-0.0]], [1, 1]), ([[5], [1], [5]], [1, 2, 1])],
)
def test_few_rows(rows, ids):
    assert kmeans(rows).tolist() == ids


def test_a_sparse_matrix_may_have_wide_indices():
    columns = np.array([0, 1, 0], np.int64)
    matrix = sparse.csr_array((np.ones(3), columns, np.arange(4, dtype=np.int64)))
    assert kmeans(matrix, 2).tolist() == [1, 2, 1]


@pytest.mark.parametrize("k", [8, 3, 0, 1.5, "2"])
def test_an_impossible_k_is_named(k):
    with pytest.raises(ValueError, match=f"k is {k!r}"):
        kmeans([[1], [2], [2]], k)
