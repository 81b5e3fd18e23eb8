import re
from xml.etree import ElementTree

import pytest
from planted import MARKUP, SHOP, numbered, planted

from woffle import hierarchy
from woffle.views.outline import FOLDED_LINES, outline, outline_html
from woffle.views.wording import REASONS, why


def test_a_small_tree_is_shown_whole_without_its_repeats():
    assert outline(planted(SHOP)).splitlines() == [
        "10 rows in 3 tiers, from 10 groups to 3",
        " 6  drink",
        " 3    wine",
        " 1      red wine",
        " 1      rosé wine",
        " 1      white wine",
        " 2    beer",
        " 1      lager",
        " 1      stout",
        " 1    tea",
        " 3  metal",
        " 2    steel",
        " 1      steel gate",
        " 1      steel post",
        " 1    copper",
        " 1  tuba",
    ]


@pytest.mark.parametrize("sizes", [(), (2,), (1000,), (5, 50, 500), (2, 4, 8, 16, 32, 64, 2000)])
def test_a_large_tree_is_cut_short_and_says_so(sizes):
    tree = numbered(2000, *sizes)
    text = outline(tree)
    assert 10 < len(text.splitlines()) <= 25
    assert "more groups" in text or "left out" in text
    assert sum(map(int, re.findall(r"^ *(\d+)  \S", text.replace(",", ""), re.M))) == 2000
    assert outline_html(tree).count("<small") <= FOLDED_LINES + 1


def test_blanks_weights_and_a_short_cut_are_stated():
    tree = planted({"tuba": ()}, ["tuba", None, "---"], weights=[2.5, 1, 1], exact=False)
    assert outline(tree).splitlines() == [
        "3 rows weighing 4.5 in 1 group",
        "2.5  tuba",
        "2 blank rows are in no group.",
        "Ward's method was not exact: near neighbours were gathered first.",
    ]


def test_an_empty_tree():
    assert outline(hierarchy([])) == "0 rows and no groups"
    assert "0 rows and no groups" in outline_html(hierarchy([]))


def test_labels_cannot_command_a_terminal():
    tree = planted({"a\x1b[2J\x9b\r\nb\u202e\ud800": (), "क्\u200dष": (), "x" * 999: ()})
    assert [line[3:] for line in outline(tree).splitlines()[1:]] == [
        r"a\x1b[2J\x9b b\u202e\ud800",
        "x" * 59 + "…",
        "क्\u200dष",
    ]


def test_markup_stays_text_in_a_notebook():
    page = ElementTree.fromstring(outline_html(planted(dict.fromkeys(MARKUP, ("<hr>",)))))
    assert {part.tag for part in page.iter()} == {"div", "b", "details", "summary", "small"}
    assert {*MARKUP, "<hr>"} <= {text.strip() for text in page.itertext()}


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("WordNet", "In WordNet, it is a broader term for the main noun in 75% of the rows."),
        ("renamed", "It was chosen in review."),
        ("my {step}", "The step “my {step}” chose it. It covers 75% of the rows."),
    ],
)
def test_why_gives_the_steps_reason(step, reason):
    tree = planted(SHOP, step=step)
    assert why(tree, tree.group("wine")) == f"“wine” names 3 rows in tier 2 of 3. {reason}"
    assert why(tree, tree.group("stout")).endswith("It is the group's only text.")


def test_every_step_that_names_real_groups_has_a_reason(goods):
    assert set(hierarchy(goods).scheme.steps) <= set(REASONS)
