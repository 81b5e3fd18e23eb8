import runpy
from pathlib import Path

import pytest
from planted import grafted

from woffle import classify, load

REPAIRS = {
    **{f"{make} sewing machine": ("sewing", "Sewing machines") for make in ("singer", "janome")},
    "sewing machine": ("sewing", "Sewing machines"),
    "coffee grinder": ("coffee", "Coffee makers"),
    "espresso pot": ("coffee", "Coffee makers"),
    **{f"{kind} lamp": ("lamp", "Lights") for kind in ("desk", "floor", "table", "lava", "wall")},
}


@pytest.fixture(scope="module")
def tree():
    return grafted(REPAIRS)


def test_an_unseen_text_is_corrected_for_good_and_adds_no_row(tree, tmp_path):
    tree.correct({"keurig pod machine": "coffee makers"}).save(tmp_path / "book")
    book = load(tmp_path / "book")
    assert book.tiers == tree.tiers
    placed = book.assign(["keurig pod machine", "Keurig Pod Machines", "keurig pod machine black"])
    assert placed.tiers[-1] == ["Coffee makers"] * 3
    assert placed.scores[:2] == [1, 1]
    assert book.undo().column.texts == tree.column.texts


def test_an_exception_does_not_drag_its_old_group(tree):
    lamps = ["lamp", "bedside lamp", "reading lamp", "small desk lamp"]
    edited = tree.correct({"lava lamp": "Ornaments"})
    assert edited.assign(lamps).tiers[-1] == ["Lights"] * 4
    assert edited.assign(["LAVA LAMPS", "red lava lamp"]).tiers[-1] == ["Ornaments"] * 2


def test_an_exception_does_not_drag_a_category_that_has_no_other_text():
    tree = classify(["brie", "merlot"], categories=["Cheese", "Wine"])
    edited = tree.correct({"brie": "Wine"}).rename("Cheese", "Dairy")
    placed = edited.assign(["cheese", "dairy", "camembert", "french brie"])
    assert placed.tiers[-1] == ["Dairy", "Dairy", "Dairy", "Wine"]


def test_a_new_spelling_of_a_fitted_text_corrects_that_text_too(tree):
    edited = tree.correct({"Desk Lamps": "Office"})
    assert edited.path("desk lamp")[0].id == tree.path("desk lamp")[0].id
    assert sorted(edited.members("Office")) == ["Desk Lamps", "desk lamp"]


def test_every_text_can_be_corrected(tree):
    edited = tree.correct(dict.fromkeys(REPAIRS, "All"))
    assert edited.assign(["desk lamp", "black desk lamp", "xqzv"]).tiers[-1] == ["All", "All", ""]


def test_extending_adds_a_broadest_category_only_if_asked_and_can_be_undone(tree):
    month = ["bedside lamp", "bedside lamp", "violin", "desk lamp", None]
    longer = tree.extend(month)
    assert [group.label for group in longer.children()] == [g.label for g in tree.children()]
    assert longer.tiers[0][len(tree) :] == ["bedside lamp"] * 2
    assert "violin" not in longer.positions
    widest = longer.extend(month, new_categories=True)
    assert len(widest.children()) == len(tree.children()) + 1
    assert widest.undo(1, 2).tiers == tree.tiers


def test_the_monthly_example_ends_in_a_table_of_every_row(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "monthly.py"), run_name="__main__")
    table = capsys.readouterr().out.split("change\n")[1].splitlines()
    assert {line[:16].strip(): line[16:].split() for line in table} == {
        "Lighting": ["18", "13", "-5"],
        "Sewing machines": ["15", "8", "-7"],
        "Coffee makers": ["10", "10", "+0"],
        "Computers": ["11", "6", "-5"],
        "Instruments": ["0", "2", "+2"],
    }
