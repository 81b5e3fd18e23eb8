import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster import hierarchy as scipy_tree
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score

from woffle import cluster, cut, linkage
from woffle._core.neighbours import on_grid
from woffle._core.vectors import unit
from woffle.clustering.gathering import gathered_linkage
from woffle.clustering.measures import QUICK
from woffle.clustering.sweeping import sweep
from woffle.clustering.ward import as_links, merges

seeds = st.integers(0, 2**32)


def own_ward(points, weights=None):
    """Go round the hand-over of small inputs to SciPy."""
    return as_links(*merges(points, np.ones(len(points)) if weights is None else weights))


def assert_is_ward(links, points, weights):
    """Replay the tree, and check that each merge joins a closest pair at its true height."""
    assert scipy_tree.is_valid_linkage(links)
    assert scipy_tree.is_monotonic(links)
    live = dict(enumerate(zip(points - points[0], weights, strict=True)))
    for node, (a, b, height, _) in enumerate(links, start=len(points)):
        centres, sizes = map(np.array, zip(*live.values(), strict=True))
        squares = ((centres[:, None] - centres) ** 2).sum(axis=2)
        distances = np.sqrt(2 * squares / (1 / sizes[:, None] + 1 / sizes))
        np.fill_diagonal(distances, np.inf)
        close = pytest.approx(height, rel=1e-6, abs=1e-9)
        assert distances[list(live).index(a), list(live).index(b)] == close
        assert distances.min() == close
        (one, m), (other, n) = live.pop(a), live.pop(b)
        live[node] = (one + n / (m + n) * (other - one), m + n)


@given(
    seeds, st.integers(2, 300), st.sampled_from([1, 2, 5, 40]), st.sampled_from([1e-30, 1, 1e30])
)
def test_ward_gives_scipys_tree(seed, rows, columns, scale):
    points = scale * np.random.default_rng(seed).normal(size=(rows, columns))
    expected = scipy_tree.linkage(points, "ward")
    np.testing.assert_allclose(own_ward(points), expected, rtol=1e-9)
    np.testing.assert_allclose(linkage(points), expected, rtol=1e-9)


SHAPES = {
    "duplicates": lambda rng, n: rng.normal(size=(7, 3))[rng.integers(7, size=n)],
    "grid": lambda rng, n: rng.integers(5, size=(n, 3)) * 0.1,
    "line": lambda rng, n: np.arange(n)[:, None] ** rng.uniform(0.5, 3),
    "spiral": lambda rng, n: np.exp((0.02 + 0.2j * rng.random()) * np.arange(n))[:, None].view(
        float
    ),
    "far": lambda rng, n: 1e9 + rng.normal(size=(n, 4)),
    "far apart": lambda rng, n: 1e8 * rng.integers(2, size=(n, 1)) + rng.normal(size=(n, 4)),
    "simplex": lambda rng, n: np.eye(n),
}


@given(seeds, st.integers(2, 70), st.sampled_from(sorted(SHAPES)), st.sampled_from([1, 9]))
def test_awkward_points_give_a_valid_ward_tree(seed, rows, shape, heaviest):
    rng = np.random.default_rng(seed)
    points, weights = SHAPES[shape](rng, rows), rng.integers(1, heaviest + 1, rows) * 1.0
    assert_is_ward(own_ward(points, weights), points, weights)
    assert_is_ward(linkage(points, weights=weights), points, weights)


@pytest.mark.parametrize("shape", ["line", "far", "far apart"])
def test_large_awkward_inputs_give_scipys_heights(shape):
    points = SHAPES[shape](np.random.default_rng(1), 3000)
    np.testing.assert_allclose(linkage(points)[:, 2], scipy_tree.ward(points)[:, 2], rtol=1e-5)


@pytest.mark.parametrize("shape", ["noise", "grid", "line", "far apart", "duplicates"])
def test_a_sweep_misses_no_point_within_its_bound(shape):
    rng = np.random.default_rng(2)
    points = rng.normal(size=(2500, 9)) if shape == "noise" else SHAPES[shape](rng, 2500)
    found, bounds = sweep(points, QUICK, 8)
    squares = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(squares, np.inf)
    if shape == "noise":
        assert np.mean(found[:, 0] == squares.argmin(axis=1)) > 0.99
    np.put_along_axis(squares, found, np.inf, axis=1)
    assert (squares.min(axis=1) >= bounds).all()


def test_gathering_gives_wards_heights_and_finds_planted_groups():
    rng = np.random.default_rng(0)
    planted = rng.integers(40, size=7000)
    points = on_grid(unit(rng.normal(size=(40, 24))[planted] + rng.normal(0, 0.3, (7000, 24))))
    links = gathered_linkage(points)
    assert scipy_tree.is_valid_linkage(links)
    assert scipy_tree.is_monotonic(links)
    assert links[-1, 3] == len(points)
    assert np.sum(links[:, 2] ** 2) / 2 == pytest.approx(points.var(axis=0).sum() * 7000, rel=1e-3)
    assert adjusted_rand_score(cut(links, groups=40), planted) > 0.99


@given(seeds)
def test_a_weight_is_that_many_copies(seed):
    rng = np.random.default_rng(seed)
    points, weights = rng.normal(size=(40, 3)), rng.integers(1, 5, 40)
    links = linkage(points, weights=weights)
    np.testing.assert_allclose(links[:, 2], scipy_tree.ward(points.repeat(weights, 0))[-39:, 2])
    assert links[-1, 3] == len(scipy_tree.dendrogram(links, no_plot=True)["leaves"]) == 40


@pytest.mark.parametrize("rows", [60, 3000])
def test_order_decides_no_tie(rows):
    rng = np.random.default_rng(0)
    points, order = rng.integers(12, size=(rows, 3)) * 1.0, rng.permutation(rows)
    assert adjusted_rand_score(cluster(points, 6)[order], cluster(points[order], 6)) == 1


@pytest.mark.parametrize("method", ["ward", "single", "average", "complete", "centroid"])
def test_cuts_are_scipys(method):
    points = np.random.default_rng(0).normal(size=(80, 3))
    expected = scipy_tree.fcluster(scipy_tree.linkage(points, method), 0.8, "distance")
    assert adjusted_rand_score(expected, cluster(points, 0.8, method=method)) == 1
    assert cut(linkage(points, method), groups=7).max() == 7


def test_no_rows_one_row_and_equal_rows():
    assert cluster([]).tolist() == []
    assert cluster([[1.0, 2.0]]).tolist() == [1]
    assert (
        cluster(np.ones((4000, 2)), 0).max() == cut(linkage(np.ones((5, 2))), groups=3).max() == 1
    )


def test_any_matrix_will_do():
    points = np.eye(4)[[0, 0, 1]]
    for form in (iter(points), points.astype(int).tolist(), sparse.csr_matrix(points)):
        assert cluster(form).tolist() == [1, 1, 2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cluster([[1], [2], [np.nan]]), "row 2"),
        (lambda: cluster([[1, 2], [1, 2], [3]]), "row 2.*pad.*to_matrix"),
        (lambda: cluster([[1]], method="wart"), "one of ward"),
        (lambda: cluster([[1]], depth=-1), "depth"),
        (lambda: cut(linkage([[1], [2], [3]]), groups=8), "groups is 8"),
        (lambda: linkage([[1], [2]], weights=[1, 0]), "row 1"),
        (lambda: linkage([[1], [2]], "single", weights=[1, 2]), "no weights"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_distance_matrix_that_cannot_fit_is_refused():
    with pytest.raises(MemoryError, match=r"needs 8,000\.0 GB"):
        linkage(np.zeros((1_000_000, 1)), "average")
