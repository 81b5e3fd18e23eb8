"""The files in `codebooks/` were written by commit 7c41d2e, with what it then gave as JSON."""

import json
from pathlib import Path

import pytest

from woffle import load

FOLDER = Path(__file__).with_name("codebooks")
NAMES = ["version-1", *(f"version-1-{n}" for n in ("edited", "extended", "weighted", "rules"))]


@pytest.mark.parametrize("name", NAMES)
def test_format_1_opens_whole_and_saves_as_format_2(name, tmp_path):
    then = json.loads((FOLDER / f"{name}.json").read_text("utf-8"))
    load(FOLDER / f"{name}.woffle").save(tmp_path / "book")
    for book in (load(FOLDER / f"{name}.woffle"), load(tmp_path / "book")):
        assert [list(group[:7]) for group in book.groups] == then["groups"]
        assert book.assign(book.column.values).tiers == book.tiers == then.get("tiers", book.tiers)
        assert book.assign(then["texts"]).tiers[-1] == then["columns"]["current_labels"]


def test_its_rules_still_make_spellings():
    placed = load(FOLDER / "version-1-rules.woffle").assign(["red plonk"])
    assert (placed.tiers[0][0].lower(), placed.scores) == ("red wine", [1])


def test_a_sheet_from_then_still_applies(tmp_path):
    sheet = (FOLDER / "version-1-sheet.csv").read_text("utf-8-sig").splitlines()
    decided = [f"{line[:-2]}Drinks,," if ",wine,," in line else line for line in sheet]
    (tmp_path / "sheet.csv").write_text("\n".join(decided), "utf-8")
    edited, skipped = load(FOLDER / "version-1-weighted.woffle").apply(tmp_path / "sheet.csv")
    assert (edited.tiers[-1][0], skipped) == ("Drinks", [])
