import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_array_equal

from woffle import bag_of_words, concepts, kmeans, pad, pca, pipe, svd, to_matrix

ROWS = [[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]


@pytest.mark.parametrize(
    "column",
    [
        ROWS,
        np.array(ROWS),
        pd.Series(ROWS, index=[7, 7, 1]),
        pd.Series(list(np.array(ROWS))),
        pd.DataFrame(ROWS),
        pl.Series(ROWS),
    ],
)
def test_any_column_becomes_one_matrix(column):
    assert_array_equal(to_matrix(column), ROWS)


@pytest.mark.parametrize("length", [None, 1, 3, 9])
def test_pad_equals_numpy(length):
    random = np.random.default_rng(0)
    rows = [random.random((size, 2), np.float32) for size in (3, 0, 5, 1)]
    expected = [np.pad(row, [(0, 9), (0, 0)])[: length or 5] for row in rows]
    assert_array_equal(pad(rows, length), np.array(expected), strict=True)
    assert pipe(rows, pad(length=length), to_matrix).shape == (4, 2 * (length or 5))


def test_an_empty_row_fits_any_items_and_a_late_fraction_is_kept():
    assert pad([[], [[1, 2]], [[0.5, 1]]]).tolist() == [[[0, 0]], [[1, 2]], [[0.5, 1]]]


def test_no_rows():
    assert pad([], 3).shape == (0, 3)
    assert to_matrix([]).shape == (0, 0)


@pytest.mark.parametrize("stage", [to_matrix, pca, svd, concepts, kmeans])
@pytest.mark.parametrize("column", [list, pd.Series])
def test_ragged_input_names_the_row_and_the_remedy(stage, column):
    with pytest.raises(ValueError, match=r"row 2 .*`pad`.*`to_matrix`"):
        stage(column([[1, 2], [3, 4], [5]]))


@pytest.mark.parametrize("stage", [to_matrix, pad])
@pytest.mark.parametrize("odd", [None, float("nan"), "[3, 4]", ["a", "b"], [[3], [4, 5]]])
def test_a_row_that_is_not_numbers_is_named(stage, odd):
    with pytest.raises(ValueError, match="row 1 "):
        stage(pd.Series([[1, 2], odd]))


def test_pad_does_not_stretch_narrow_items():
    with pytest.raises(ValueError, match=r"row 1 .*\(1,\).*\(2,\)"):
        pad([[[1, 2]], [[3]]])


def test_a_sparse_matrix_is_not_filled_in():
    with pytest.raises(TypeError, match="`svd`"):
        to_matrix(bag_of_words(["red wine"]))
