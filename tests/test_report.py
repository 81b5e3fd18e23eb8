"""The report, as a user meets it in headless Chromium."""

import csv
import shutil

import pytest
from planted import MARKUP, SHOP, numbered, planted

from woffle import Table, hierarchy, read_table
from woffle.review.applying import apply_review
from woffle.review.decisions import read_review
from woffle.review.sheets import review_sheet
from woffle.tables.formulas import escape
from woffle.views.report import write_report
from woffle.views.wording import why

QUIETLY = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
FORMULAS = ["=1+1", " @a", "-2+3", "-5", "+£1,000.50", "-", "＝a", "-٣", 'a "b",\nc', "crème"]


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    found = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if not found:
        pytest.skip("Chromium is not on PATH")
    with api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=found, args=QUIETLY)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a tree's report. Any error, or any request but for the file itself, fails the test."""
    page, path, faults = browser.new_page(offline=True), tmp_path / "report.html", []
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def opened(tree):
        write_report(tree, path)
        page.goto(path.as_uri())
        return page

    yield opened
    page.close()
    assert faults == []


def shown(page, selector):
    return page.locator(selector).all_text_contents()


def column(page):
    return dict(zip(shown(page, ".first .name"), shown(page, ".first small"), strict=True))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, label):
    page.fill("#search", label)
    press(page, "Enter")


def decide(page, label, action, answer):
    go_to(page, label)
    page.click(f"#details button:has-text('{action}')")
    page.fill("#answer", answer)
    press(page, "Enter")


def download(page, folder):
    with page.expect_download() as started:
        page.click("#download")
    started.value.save_as(folder / "review.csv")
    return folder / "review.csv"


def read(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_file_is_repeatable_and_forbids_the_network(tmp_path):
    for name in "ab":
        write_report(planted(SHOP), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert (
        b"Content-Security-Policy\" content=\"default-src 'none';" in (tmp_path / "a").read_bytes()
    )


def test_a_group_shows_what_python_says_of_it(visit, goods):
    tree = hierarchy(goods)
    page, group = visit(tree), tree.children()[0]
    assert column(page) == {top.label: str(top.rows) for top in tree.children()}
    page.click(".first")
    members = tree.members(group)
    assert shown(page, "#details li bdi") == members[:6] + members[:-7:-1]
    assert why(tree, group).endswith(page.text_content("#details p"))
    page.click("#details ul + button")
    assert sorted(shown(page, "#details li bdi")) == sorted(members)


def test_the_keyboard_explores_and_edits(visit):
    page = visit(planted(SHOP))
    press(page, "/", "Escape", "ArrowDown", "ArrowRight", "Enter")
    assert shown(page, "#trail button") == ["All texts", "metal", "steel"]
    press(page, "Tab", "Enter", *"iron", "Enter", "Escape")
    assert column(page) == {"iron": "2", "copper": "1"}
    assert shown(page, ":focus .name") == ["iron"]
    press(page, "Control+z", "Escape")
    assert column(page) == {"steel": "2", "copper": "1"}


def test_search_ignores_case_accents_and_word_order(visit):
    page = visit(planted(SHOP))
    page.fill("#search", "wine")
    assert shown(page, "#results h2") == ["1 group", "3 texts"]
    page.fill("#search", "xqzv")
    assert shown(page, "#results") == ["Nothing matches."]
    page.fill("#search", "WINE rose")
    press(page, "ArrowDown", "Enter")
    assert shown(page, "#trail button") == ["All texts", "drink", "wine", "rosé wine"]


def test_the_map_keeps_groups_apart_and_opens_them(visit):
    page = visit(planted({"gate": ["steel"], "pipe": ["copper"]}))
    height, width = (page.locator("#map").bounding_box()[side] for side in ("height", "width"))
    met = set()
    for share in 0.25, 0.75:
        page.click("#trail button")
        page.click("#map", position={"x": width / 2, "y": share * height})
        met.add(page.text_content("#details h3"))
    assert met == {"steel", "copper"}


def test_markup_stays_text(visit):
    page = visit(planted({text: [f"{text} group"] for text in [*MARKUP, "\ud800"]}, step="<hr>"))
    for text in MARKUP:
        go_to(page, f"{text} group")
        assert shown(page, "#details bdi") == [f"{text} group", text]
    decide(page, "proto", "Rename", "<b>new</b>")
    assert "<b>new</b>" in column(page)
    assert page.locator("b, hr, img").count() == 0
    assert page.title() == "woffle report"


@pytest.mark.parametrize("texts", [[], [None, "---"]])
def test_a_tree_with_no_groups(visit, texts):
    page = visit(hierarchy(texts))
    go_to(page, "a")
    press(page, "Escape", "Escape")
    assert "There are no texts to show." in page.text_content("#details")
    assert page.is_disabled("#download")


def test_one_text_that_weighs_nothing(visit):
    page = visit(hierarchy(["tuba"], weights=[0]))
    page.click(".first")
    assert shown(page, "#details > small") == ["0 rows · 1 distinct text · 0%"]


@pytest.mark.parametrize("sizes", [(5, 50, 500, 5000), ()])
def test_a_large_tree_makes_few_elements(visit, sizes):
    page = visit(numbered(20_000, *sizes))
    page.fill("#search", "text")
    assert "20,000 texts, the first 40" in shown(page, "#results h2")
    go_to(page, "text 19999")
    assert shown(page, ".cell[aria-current] .name") == ["text 19999"]
    assert page.locator("*").count() < 1500


def test_a_long_first_column_is_listed_a_part_at_a_time(visit):
    page = visit(numbered(300))
    page.click("text=100 small groups")
    assert len(column(page)) == 300


def test_a_name_that_the_tier_has_is_refused(visit):
    page = visit(planted(SHOP))
    decide(page, "wine", "Rename", " STEEL ")
    assert "Tier 2 already has “steel”" in page.text_content("#problem")
    assert page.is_disabled("#undo")


def test_a_merge_moves_rows_and_can_be_undone(visit):
    page = visit(planted(SHOP))
    decide(page, "copper", "Merge", "beer")
    assert list(column(page)) == ["copper pipe", "lager", "stout"]
    page.click("#trail button")
    assert column(page) == {"drink": "7", "metal": "2", "tuba": "1"}
    page.click("#undo")
    page.click("#trail button")
    assert column(page) == {"drink": "6", "metal": "3", "tuba": "1"}


def test_the_sheet_opens_safely_in_a_spreadsheet(visit, tmp_path):
    sheet = download(visit(planted(dict.fromkeys(FORMULAS, ()))), tmp_path)
    header = "id,tier,label,parent,rows,doubt,named_by,members,rename_to,merge_into,move_to"
    assert sheet.read_bytes().startswith(f"\ufeff{header}\r\n".encode())
    assert {row["label"] for row in read(sheet)} == set(escape(FORMULAS))


def test_the_sheet_names_groups_as_they_were_before_any_edit(visit, tmp_path):
    tree = planted(SHOP)
    page = visit(tree)
    decide(page, "wine", "Rename", "alcohol")
    decide(page, "tea", "Merge", "beer")
    decide(page, "beer", "Merge", "alcohol")
    rows = {row["label"]: row for row in read(download(page, tmp_path)) if row["tier"] == "2"}
    assert {label: (row["rename_to"], row["merge_into"]) for label, row in rows.items()} == {
        **dict.fromkeys(["steel", "copper", "tuba"], ("", "")),
        **dict.fromkeys(["tea", "beer"], ("", "wine")),
        "wine": ("alcohol", ""),
    }
    wine = tree.group("wine")
    expected = {"id": str(wine.id), "parent": "drink", "members": " | ".join(wine.typical)}
    assert expected.items() <= rows["wine"].items()


def test_the_page_writes_the_sheet_that_python_does_and_it_applies(visit, goods, tmp_path):
    tree = hierarchy(goods)
    page, ours = visit(tree), review_sheet(tree)
    theirs = read_table(download(page, tmp_path))
    for name in ours.header:
        cells = Table.numbers if name in ("rows", "doubt") else Table.strings
        assert cells(theirs, name) == cells(ours, name)
    first, second, third, *_ = tree.children()
    decide(page, second.label, "Merge", first.label)
    decide(page, third.label, "Rename", second.label)
    edited, skipped = apply_review(tree, read_review(download(page, tmp_path)))
    assert skipped == []
    assert edited.tiers == tree.merge(second, first).rename(third, second.label).tiers
