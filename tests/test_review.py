import csv

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import SHOP, check_sound, planted

from woffle import hierarchy, read_table, write_table
from woffle.schemes.reviewing import DECISIONS, apply_review, read_review, review_sheet

HEADER = "tier,label,rename_to,merge_into,move_to"
TREE = planted(SHOP, [*SHOP, None])


@pytest.fixture
def applied(tmp_path, monkeypatch):
    """Apply some lines of CSV, and give each text's labels and what was skipped."""
    monkeypatch.chdir(tmp_path)

    def apply(*lines, header=HEADER):
        (tmp_path / "r.csv").write_text("\n".join([header, *lines]), "utf-8")
        tree, skipped = apply_review(TREE, read_review("r.csv"))
        check_sound(tree)
        return {text: above for text, *above in zip([*SHOP, ""], *tree.tiers, strict=True)}, skipped

    return apply


def test_the_sheet_starts_with_most_rows_and_doubt(goods, tmp_path):
    tree = hierarchy(goods)
    tree.review(tmp_path / "review.csv")
    sheet = read_table(tmp_path / "review.csv")
    stakes = [r * d for r, d in zip(sheet.numbers("rows"), sheet.numbers("doubt"), strict=True)]
    assert stakes == sorted(stakes, reverse=True)
    assert stakes[0] > 10 > stakes[-1] == 0
    assert sorted(sheet.numbers("id")) == sorted(tree.scheme)
    assert {cell for name in DECISIONS for cell in sheet.column(name)} == {""}
    unchanged, skipped = tree.apply(tmp_path / "review.csv")
    assert (unchanged.groups, skipped) == (tree.groups, [])


def test_a_workbook_edited_in_excel_applies_to_a_fresh_fit(tmp_path):
    month = ["red wine", "white wine", "steel gate", "steel post", "=tuba"]
    hierarchy(month).review(tmp_path / "review.xlsx")
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    for row in book.active.iter_rows(min_row=2):
        if row[1].value == 2:
            row[8].value = {"wine": 2024, "=tuba": "Music"}.get(row[2].value)
    book.save(tmp_path / "review.xlsx")
    tree, skipped = hierarchy([*month[:4], "rose wine"]).apply(tmp_path / "review.xlsx")
    assert tree.tiers[-1] == ["2024", "2024", "steel", "steel", "2024"]
    assert len(skipped) == 1
    assert "rename_to 'Music' was not applied: tier 2 has no group '=tuba'" in skipped[0]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["2,WINE ,Wines"], {"red wine": ["Wines", "drink"]}),
        (
            ["2,wine,beer", "2,beer,wine"],
            {"red wine": ["beer", "drink"], "lager": ["wine", "drink"]},
        ),
        (
            ["2,beer,,wine", "2,wine,beer"],
            {"red wine": ["beer", "drink"], "lager": ["beer", "drink"]},
        ),
        (["2,beer,,alcohol", "2,wine,alcohol"], {"lager": ["alcohol", "drink"]}),
        (["2,tea,,beer", "2,beer,,steel"], {"green tea": ["steel", "metal"]}),
        (["2,tuba,brass,,metal"], {"tuba": ["brass", "metal"]}),
        (["2,tea,,,tuba", "3,tuba,,metal"], {"green tea": ["tea", "metal"]}),
        (["2,tuba,,,metal", "2,tea,,,tuba"], {"green tea": ["tea", "tuba"]}),
        (["1,stout,porter,,metal"], {"stout": ["porter", "metal"]}),
        (["1,tuba,,,metal"], {"tuba": ["tuba", "metal"]}),
    ],
)
def test_decisions_take_effect_together_in_any_order(applied, lines, expected):
    paths, skipped = applied(*lines)
    assert skipped == []
    assert {text: paths[text][1:] for text in expected} == expected
    assert applied(*lines[::-1]) == (paths, [])


@pytest.mark.parametrize(
    ("lines", "report"),
    [
        (["2,cider,x"], "line 2: rename_to 'x' was not applied: tier 2 has no group 'cider'"),
        (["3,wine,x"], "tier 3 has no group 'wine', though tier 2 has"),
        (["two,wine,x"], "its tier is not a whole number"),
        (["2,wine,,metal"], "tier 2 has no group 'metal', though tier 3 has"),
        (["2,wine,,wine"], "is that group"),
        (["3,drink,,,metal"], "tier 4 has no group 'metal'"),
        (["2,wine,Beer"], "tier 2 already has 'Beer'; choose another name, or merge the two"),
        (["2,wine,x", "2,wine,y"], "line 3: rename_to 'y' was not applied: r.csv, line 2 has"),
        (["2,wine,x,beer"], "rename_to 'x' was not applied: the other decisions leave"),
        (["2,wine,,beer,metal"], "move_to 'metal' was not applied: the other decisions leave"),
    ],
)
def test_a_decision_that_does_not_apply_is_reported(applied, lines, report):
    paths, [skipped] = applied(*lines, "2,steel,iron")
    assert report in skipped
    assert paths["steel gate"][1] == "iron"


def test_groups_merged_into_each_other_become_one(applied):
    paths, skipped = applied("2,tea,,beer", "2,beer,,tea")
    assert (paths["green tea"][1], paths["lager"][1], skipped) == ("beer", "beer", [])


def test_a_refused_name_refuses_those_that_waited_for_it(applied):
    paths, skipped = applied("2,tea,wine", "2,wine,beer")
    assert (paths["green tea"][1], paths["red wine"][1], len(skipped)) == ("tea", "wine", 2)


def test_a_label_that_was_typed_over_is_reported(tmp_path):
    path = tmp_path / "review.csv"
    write_table(review_sheet(TREE), path)
    path.write_bytes(path.read_bytes().replace(b",3,drink,", b",3,Drinks,"))
    [report] = apply_review(TREE, read_review(path))[1]
    assert report.endswith("the label was changed to 'Drinks'; put a new name under rename_to")


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("tier,label,notes", "no column of decisions"),
        ("label,rename_to,x", "no column 'tier'"),
        ("tier,name,rename_to", "no column 'label'"),
    ],
)
def test_another_kind_of_sheet_is_refused(applied, header, message):
    with pytest.raises(ValueError, match=message):
        applied("2,wine,x", header=header)


CELLS = st.sampled_from(["", "", "", "x", "=1", "\0", *sorted({g.label for g in TREE.groups})])
SUBJECTS = st.sampled_from([(g.tier, g.label) for g in TREE.groups]) | st.tuples(st.text(), CELLS)


@given(st.lists(st.tuples(SUBJECTS, CELLS, CELLS, CELLS), max_size=30))
def test_any_sheet_gives_a_sound_tree(tmp_path_factory, rows):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([HEADER.split(","), *([*who, *cells] for who, *cells in rows)])
    tree, skipped = apply_review(TREE, read_review(path))
    check_sound(tree)
    assert all(report.startswith(f"{path}, line") for report in skipped)
