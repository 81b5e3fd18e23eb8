from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from scipy import sparse

from woffle import (
    concepts,
    loading_plot,
    pca,
    principal_components,
    scatter_plot,
    score_plot,
    scree_plot,
)

MATRIX = np.random.default_rng(0).random((200, 4))
ANALYSIS = principal_components(MATRIX, texts=[f"text {n}" for n in range(200)], terms=list("abcd"))


@pytest.fixture
def ax():
    return Figure().subplots()


def test_scores_are_plotted_by_group_on_the_chosen_components(ax):
    assert score_plot(ANALYSIS.keep(3, 2), ["odd", "even"] * 100, ax=ax) is ax
    assert [title.get_text() for title in ax.get_legend().get_texts()] == ["even", "odd"]
    assert_allclose(ax.collections[1].get_offsets(), ANALYSIS.scores[::2, [2, 1]])
    assert ax.get_xlabel() == f"component 3 ({ANALYSIS.explained[2]:.1%} of variance)"


def test_two_columns_are_scattered_as_they_are(ax):
    assert_allclose(scatter_plot(MATRIX[:, :2], ax=ax).collections[0].get_offsets(), MATRIX[:, :2])
    assert ax.get_legend() is None
    assert not ax.texts


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
def test_a_wider_embedding_is_scattered_on_its_principal_components(ax, kind):
    scatter_plot(kind(MATRIX), texts=range(200), ax=ax)
    scores = pca(MATRIX, 2)
    assert_allclose(ax.collections[0].get_offsets(), scores)
    assert_allclose(ax.texts[0].xy, scores[int(ax.texts[0].get_text())])


def test_only_the_largest_groups_have_colours(ax):
    scatter_plot(MATRIX, [*range(100), *["wine"] * 50, *[None] * 50], ax=ax)
    entries = [entry.get_text() for entry in ax.get_legend().get_texts()]
    assert entries[19:] == ["wine", "(others)"]
    assert [len(dots.get_offsets()) for dots in ax.collections] == [1] * 19 + [50, 131]


def test_each_loading_has_its_terms_name(ax):
    named = {note.get_text(): note.xy for note in loading_plot(ANALYSIS, ax=ax).texts}
    assert_allclose([named[term] for term in "abcd"], ANALYSIS.loadings[:, :2])


def test_the_scree_shows_each_share_and_their_total(ax):
    scree_plot(ANALYSIS, ax=ax)
    assert_allclose([bar.get_height() for bar in ax.patches], ANALYSIS.explained)
    assert ax.lines[0].get_ydata()[-1] == pytest.approx(1)


def test_names_never_overlap(ax):
    boxes = [note.get_window_extent() for note in score_plot(ANALYSIS, names=60, ax=ax).texts]
    assert len(boxes) > 30
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.filterwarnings("error")
def test_text_is_shown_as_typed(ax):
    names = [r"$\nonsense{$", "_hidden", "$5 to $10"]
    score_plot(concepts(MATRIX[:3], texts=names), names, ax=ax).figure.savefig(BytesIO())
    for shown in ax.texts, ax.get_legend().get_texts():
        assert {text.get_text() for text in shown} == set(names)


@pytest.mark.parametrize(
    ("plot", "data", "error", "message"),
    [
        (scree_plot, MATRIX, TypeError, "principal_components"),
        (loading_plot, ANALYSIS.keep(1), ValueError, "needs two"),
        (score_plot(groups=[1]), ANALYSIS, ValueError, "1 values for 200 rows"),
        (scatter_plot(labels=[1]), MATRIX, ValueError, "labels has 1 values"),
        (scatter_plot, MATRIX[:, :1], ValueError, "two rows and columns"),
    ],
)
def test_bad_input_is_named(ax, plot, data, error, message):
    with pytest.raises(error, match=message):
        plot(data, ax=ax)
