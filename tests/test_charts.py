from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from woffle import concepts, loading_plot, principal_components, score_plot, scree_plot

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
    ],
)
def test_bad_input_is_named(ax, plot, data, error, message):
    with pytest.raises(error, match=message):
        plot(data, ax=ax)
