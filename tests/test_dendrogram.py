from io import BytesIO

import numpy as np
import pytest
from matplotlib.figure import Figure
from planted import SHOP, numbered, planted

from woffle import dendrogram_plot, linkage, pipe

POINTS = [[0], [1], [10], [12], [50]]
LINKS = linkage(POINTS)


@pytest.fixture
def ax():
    return Figure().subplots()


def leaves(ax):
    return [leaf.get_text() for leaf in ax.get_yticklabels()]


def test_a_tree_is_drawn_to_the_finest_tier_that_fits(ax):
    assert dendrogram_plot(planted(SHOP), leaves=6, ax=ax) is ax
    assert leaves(ax) == ["wine (3)", "beer (2)", "tea (1)", "steel (2)", "copper (1)", "tuba (1)"]
    assert {note.get_text(): note.xy[1] for note in ax.texts} == {"drink": 1, "metal": 3.5}


def test_a_tree_with_too_many_broad_groups_says_so(ax):
    assert len(leaves(dendrogram_plot(numbered(100, 2), leaves=10, ax=ax))) == 10
    assert ax.get_title() == "the 10 largest of 50 groups"


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"0", "1", "2", "3", "4"}),
        ({"labels": list("aabbc")}, {"a (2)", "b (2)", "c"}),
        ({"labels": list("aaabc"), "leaves": 2}, {"a and 1 more (4)", "c"}),
        ({"labels": ["", "", "b", "b", "c"], "leaves": 3}, {"no label (2)", "b (2)", "c"}),
    ],
)
def test_a_linkage_has_a_leaf_for_each_label(ax, settings, expected):
    assert set(leaves(pipe(POINTS, linkage, dendrogram_plot(**settings, ax=ax)))) == expected


def test_forks_stand_at_their_depths(ax):
    dendrogram_plot(LINKS, ax=ax)
    assert [max(line.get_xdata()) for line in ax.lines] == LINKS[:, 2].tolist()


def test_one_row_and_a_long_chain(ax):
    assert leaves(dendrogram_plot(linkage([[1]]), ["tuba"], ax=ax)) == ["tuba"]
    chain = linkage(np.arange(3000.0)[:, None] ** 2, "single")
    assert len(leaves(dendrogram_plot(chain, leaves=5, ax=ax))) == 5


@pytest.mark.filterwarnings("error")
def test_labels_are_not_read_as_formulas(ax):
    dendrogram_plot(planted({r"$\x{$": [r"$\y{$"], "a": [r"$\y{$"]}), ax=ax).figure.savefig(
        BytesIO()
    )
    assert r"$\x{$ (1)" in leaves(ax)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([POINTS], "the matrix that `linkage` gives"),
        ([LINKS, ["a"]], "1 values for 5 rows"),
        ([planted(SHOP), list(SHOP)], "has its own"),
        ([planted({})], "no groups"),
    ],
)
def test_bad_input_is_named(ax, arguments, message):
    with pytest.raises(ValueError, match=message):
        dendrogram_plot(*arguments, ax=ax)
