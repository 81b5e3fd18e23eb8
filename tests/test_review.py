import csv
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from edit_cases import labels_of
from hypothesis import given
from hypothesis import strategies as st
from planted import SHOP, check_sound, grafted, planted

from woffle import Table, read_table, write_table
from woffle.review.applying import apply_review
from woffle.review.decisions import read_review
from woffle.review.sheets import month_sheet, review_sheet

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


def filled(tree, path, decisions, texts=None):
    """Write a tree's sheet, and fill in {(tier, label): {column: cell}} as a reviewer would."""
    write_table(month_sheet(tree, tree.assign(texts)) if texts else review_sheet(tree), path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    rows = [row | decisions.get((row["tier"], row["label"]), {}) for row in rows]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="module")
def shop():
    return grafted(SHOP, [*SHOP, None])


def test_the_sheet_starts_with_the_broadest_tier_and_the_doubtful_texts(tmp_path):
    scores = {"stout": 0.5, "tuba": 0.1}
    tree = replace(TREE, text_scores=np.array([scores.get(t, 0.9) for t in TREE.column.texts]))
    tree = replace(tree, vectors=np.ones_like(tree.vectors))  # however alike the texts are
    sheet = read_table(filled(tree, tmp_path / "r.csv", {}))
    assert sheet.strings("tier") == [*"333", "text", "text", *"2" * 6, *"1" * 10]
    assert sheet.strings("label")[:5] == ["drink", "metal", "tuba", "tuba", "stout"]
    unchanged, skipped = apply_review(tree, read_review(tmp_path / "r.csv"))
    assert (unchanged.groups, skipped) == (tree.groups, [])


def test_a_workbook_edited_in_excel_applies_to_a_fresh_fit_by_label(tmp_path):
    write_table(review_sheet(TREE), tmp_path / "review.xlsx")
    book = openpyxl.load_workbook(tmp_path / "review.xlsx")
    for row in book.active.iter_rows(min_row=2):
        if row[1].value == 2:
            row[8].value = {"wine": 2024, "tea": "Teas"}.get(row[2].value)
    book.save(tmp_path / "review.xlsx")
    fresh = planted({"ale": ("beer", "drink"), "port": ("wine", "drink")})
    tree, [skipped] = apply_review(fresh, read_review(tmp_path / "review.xlsx"))
    assert tree.tiers[1] == ["beer", "2024"]
    assert "rename_to 'Teas' was not applied: tier 2 has no group 'tea'" in skipped


CHAIN = {("2", "wine"): {"merge_into": "steel"}, ("2", "tea"): {"rename_to": "wine"}}


@pytest.mark.parametrize("dropped", [(), ("codebook",), ("codebook", "id")])
def test_a_sheet_applies_once_and_can_be_added_to(tmp_path, dropped):
    def sheet(decisions):
        table = read_table(filled(TREE, tmp_path / "r.csv", decisions))
        kept = {name: table.strings(name) for name in table.header if name not in dropped}
        write_table(Table.from_columns(kept), tmp_path / "r.csv")
        return read_review(tmp_path / "r.csv")

    once, _ = apply_review(TREE, sheet(CHAIN))
    twice, skipped = apply_review(once, sheet(CHAIN))
    assert (twice.groups, len(twice.edits), skipped) == (once.groups, 2, [])
    longer = sheet(CHAIN | {("2", "beer"): {"merge_into": "wine"}})
    assert apply_review(once, longer)[0].tiers == apply_review(TREE, longer)[0].tiers


def test_a_cell_that_is_changed_and_changed_back_is_followed(tmp_path):
    tree = TREE
    for name in "aba":
        sheet = filled(TREE, tmp_path / "r.csv", {("2", "tea"): {"rename_to": name}})
        tree, _ = apply_review(tree, read_review(sheet))
        assert tree.path("green tea")[1].label == name


def test_a_decision_that_changed_nothing_does_not_act_later(shop, tmp_path):
    sheet = filled(shop, tmp_path / "r.csv", {("2", "tea"): {"move_to": "drink"}})
    tree = shop.apply(sheet)[0].move("tea", "metal")
    assert tree.apply(sheet)[0].tiers == tree.tiers


def test_two_reviewers_sheets_both_apply_as_each_saw_the_groups(tmp_path):
    first = filled(TREE, tmp_path / "a.csv", CHAIN)
    second = {("2", "tea"): {"move_to": "tuba"}, ("2", "beer"): {"merge_into": "wine"}}
    tree, _ = apply_review(TREE, read_review(first))
    tree, skipped = apply_review(tree, read_review(filled(TREE, tmp_path / "b.csv", second)))
    assert (labels_of(tree, ["green tea", "stout"]), skipped) == (
        {"green tea": "green tea > wine > tuba", "stout": "stout > steel > metal"},
        [],
    )


def test_labels_that_became_numbers_go_by_id(tmp_path):
    (tmp_path / "r.csv").write_text("id,tier,label,rename_to\n1,1,7,Bond\n3,1,1.1,Ten\n")
    tree = planted(dict.fromkeys(["007", "7", "1.10", "1.1"], ()))
    edited, skipped = apply_review(tree, read_review(tmp_path / "r.csv"))
    assert (edited.tiers, skipped) == ([["Bond", "7", "Ten", "1.1"]], [])


def test_a_heading_may_be_spelled_loosely(applied):
    paths, _ = applied("2,tea,beer", header="Tier,Label,Merge into")
    assert paths["green tea"][1] == "beer"


def test_the_corrections_in_a_sheet_of_new_texts_go_into_the_codebook(shop, tmp_path):
    month = ["xqzv", "steel beam", "Tuba", "xqzv", "", "steel gates"]
    decisions = {("text", "xqzv"): {"move_to": "Junk"}, ("text", "steel beam"): {"move_to": "tuba"}}
    sheet = filled(shop, tmp_path / "r.csv", decisions, month)
    assert read_table(sheet).strings("label") == ["xqzv", "steel beam"]
    tree, skipped = shop.apply(sheet)
    assert (tree.tiers, skipped) == (shop.tiers, [])
    assert tree.assign(month).tiers[-1] == ["Junk", "tuba", "tuba", "Junk", "", "metal"]
    with pytest.raises(FileExistsError, match="holds review decisions"):
        tree.review(sheet)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not on PATH")
def test_a_sheet_comes_back_from_libreoffice(tmp_path):
    odd = ["007", "7", "1.10", "2024-01-02", "=1+1", "crème", "TRUE"]
    tree = grafted({text: (f"{n}0%",) for n, text in enumerate(odd)})
    decisions = {("1", text): {"rename_to": f"item {n}"} for n, text in enumerate(odd)}
    decisions |= {("1", "'=1+1"): decisions["1", "=1+1"]}
    sheets = [filled(tree, tmp_path / "groups.csv", decisions)]
    sheets += [filled(tree, tmp_path / "new.csv", {("text", "0042"): {"move_to": "X"}}, ["0042"])]
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    convert = ["--infilter=CSV:44,34,76,1,,0,false,true", "--convert-to", "xlsx"]
    subprocess.run([*office, *convert, *sheets], cwd=tmp_path, check=True, capture_output=True)
    assert "007" not in read_table(tmp_path / "groups.xlsx").strings("label")
    edited, skipped = tree.apply(tmp_path / "groups.xlsx")
    assert (edited.tiers[0], skipped) == ([f"item {n}" for n in range(len(odd))], [])
    assert tree.apply(tmp_path / "new.xlsx")[0].members("X") == ["0042"]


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
        (["2,tea,,,Hot", "2,tuba,,,Hot"], {"tuba": ["tuba", "Hot"]}),
        (["text,stout,,,steel", "2,steel,iron"], {"stout": ["iron", "metal"]}),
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
        (["3,drink,,,metal"], "tier 3 is the broadest"),
        (["2,tea,,,beer"], "'beer' is in tier 2 too; use merge_into"),
        (["text,stout,porter"], "this row is a text"),
        (["2,wine,Beer"], "tier 2 already has 'Beer'; choose another name, or merge the two"),
        (["2,wine,x", "2,wine,y"], "line 3: rename_to 'y' was not applied: r.csv, line 2 has"),
        (["2,wine,x,beer"], "rename_to 'x' was not applied: that group has been merged"),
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
        ("tier,label,rename", "has a column 'rename'; call it rename_to"),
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
