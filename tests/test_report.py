"""The report, as a user meets it. Tests that take `either` run in Firefox too."""

import csv
from dataclasses import replace

import numpy as np
import pytest
from browsers import Chromium, chromium, firefox
from edit_cases import CASES, SPELLINGS, TEXTS, in_python
from planted import MARKUP, SHOP, grafted, numbered, planted

from woffle import classify, hierarchy
from woffle.review.applying import apply_review
from woffle.review.decisions import read_review
from woffle.tables.formulas import escape
from woffle.views.report import PAGE, SCRIPTS, write_report
from woffle.views.wording import headline, why

FORMULAS = ["=1+1", " @a", "-2+3", "-5", "+£1,000.50", "＝a", "-٣", 'a "b",\nc', "crème", "007"]
TREE = planted(SHOP)
ACTIONS = {"rename": "Rename", "merge": "Merge", "move": "Move", "split": "Split"}


@pytest.fixture(scope="module")
def tab():
    """One tab. Any error, or any request for more than a file, is a fault."""
    with chromium() as browser:
        page, faults = browser.new_page(offline=True), []
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
        yield page, faults


@pytest.fixture
def visit(tab, tmp_path):
    page, faults = tab
    page.set_viewport_size({"width": 1280, "height": 720})
    yield lambda tree, **how: Chromium(page, tmp_path).visit(tree, tmp_path / "report.html", **how)
    page.evaluate("localStorage.clear()")
    found, faults[:] = list(faults), []
    assert found == []


@pytest.fixture(scope="module")
def in_firefox(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as user:
        yield user


@pytest.fixture(params=["chromium", "firefox"])
def either(request, tmp_path):
    if request.param == "chromium":
        return request.getfixturevalue("visit")
    user = request.getfixturevalue("in_firefox")
    return lambda tree, **how: user.visit(tree, tmp_path / "report.html", **how)


@pytest.fixture(scope="module")
def shop():
    return grafted(TEXTS, spellings=SPELLINGS)


def applied(tree, sheet):
    edited, skipped = apply_review(tree, read_review(sheet))
    assert skipped == []
    return edited


def test_the_file_is_repeatable_and_forbids_the_network(tmp_path):
    for name in "ab":
        write_report(planted(SHOP), tmp_path / name)
    assert (page := (tmp_path / "a").read_bytes()) == (tmp_path / "b").read_bytes()
    assert b"Content-Security-Policy\" content=\"default-src 'none';" in page


def test_a_group_shows_what_python_says_of_it(visit):
    tree = numbered(60, 5, 20)
    tree = replace(tree, text_scores=np.linspace(1, 0.41, 60))
    user, group = visit(tree), tree.children()[0]
    assert user.column() == {top.label: str(top.rows) for top in tree.children()}
    assert user.shown("#members bdi")[0] == tree.column.texts[-1]
    assert user.shown("#members .score")[:2] == ["0.41", "0.42"]
    user.click(".first")
    user.click("#members .more")
    assert user.shown("#members bdi") == tree.members(group)
    assert why(tree, group).endswith(*user.shown("#reason"))


def make(user, tree, verb, subject, given):
    """Make an edit of the table of cases, finding its group through one of the tree's texts."""
    if verb == "correct":
        user.go_to_text(subject)
        user.click(f"//*[@id='members']//input[@aria-label='Select {subject}']")
        user.click("#move")
    else:
        user.go_to_text(tree.members(subject[1], subject[0])[0])
        user.click(f"#trail button[title='Tier {subject[0]}']")
        user.choose(ACTIONS[verb], "details")
    if verb == "rename":
        user.answer(given)
    elif given:
        tier, label = given if isinstance(given, tuple) else (0, given)
        user.fill("answer", label)
        note = {0: "new category", 3: "broadest"}.get(tier, f"tier {tier}")
        user.click(f"//*[@id='targets']//button[span='{label}' and contains(small, '{note}')]")


@pytest.mark.parametrize("case", CASES)
def test_the_page_shows_what_python_makes_and_its_sheet_makes_it(visit, shop, case):
    (edits, expected), user, tree = CASES[case], visit(shop), shop
    for edit in edits:
        make(user, tree, *edit)
        tree = in_python(tree, [edit])
    assert user.shown("#headline") == [headline(tree)]
    for text in expected:
        user.go_to_text(text)
        trail = user.shown("#trail button")[1:]
        for crumb, group in zip(trail, tree.path(text)[::-1], strict=True):
            assert crumb in (group.label, f"Tier {group.tier}")
        user.click("#trail button[title='Tier 2']")
        assert why(tree, tree.path(text)[1]).endswith(user.shown("#reason")[0].split(" It has")[0])
    assert applied(shop, user.download()).tiers == tree.tiers


def test_a_later_sheet_from_one_page_gives_what_the_page_shows(either):
    user = either(TREE, codebook="my shop.woffle")
    user.decide("tea", "Merge", "beer")
    user.decide("copper", "Rename", "tea")
    book = applied(TREE, first := user.download())
    assert user.shown("#status code")[0].startswith(
        "woffle review 'my shop.woffle' --edits review-"
    )
    assert applied(book, first).edits == book.edits
    user.click("#undo")
    user.decide("steel", "Rename", "tea")
    book = applied(applied(book, user.download()), first)
    assert [book.path(text)[1].label for text in ("green tea", "copper pipe", "steel gate")] == [
        "beer",
        "copper",
        "tea",
    ]


def test_edits_outlast_a_reload_and_can_be_listed_redone_and_loaded(either):
    user = either(numbered(4, 2))
    for old, new in [("2s 0", "a"), ("2s 1", "b"), ("b", "c"), ("a", "2s 0"), ("2s 0", "d")]:
        user.decide(old, "Rename", new)
    sheet = user.download()
    user.reload()
    user.click("#undo")
    user.click("#redo")
    user.click("#edits")
    assert user.shown(".edit bdi") == ["Renamed “2s 0” to “d”", "Renamed “2s 1” to “c”"]
    user.click(".edit button")
    user.click(".edit button")
    user.click("#cancel")
    assert user.shown("#edits") == ["0 edits"]
    user.load(sheet)
    user.click("#trail button")
    assert list(user.column()) == ["d", "c"]


def test_texts_and_groups_from_any_list_move_together(either):
    tree = planted(SHOP | {"pine wardrobes": ("pine", "drink")})
    user = either(tree)
    user.press("ArrowDown", "ArrowDown", "ArrowDown", " ")
    user.fill("search", "steel")
    user.click("(//*[@id='results']//button[.='Select all'])[2]")
    user.go_to("drink")
    user.click("#parts input[aria-label='Select pine']")
    assert user.shown("#selected") == ["2 texts and 2 groups selected"]
    user.click("#move")
    user.answer("Furniture")
    user.back()
    assert user.column() == {"drink": "6", "Furniture": "4", "metal": "1"}
    assert {
        g.label: str(g.rows) for g in applied(tree, user.download()).children()
    } == user.column()


def test_a_classification_shows_codes_empty_categories_and_unmatched_texts(visit, tmp_path):
    (tmp_path / "c.csv").write_text("code,title\nA,Cheese\nB,Wine\nC,Tools\n")
    tree = classify(["brie", "merlot", "xqzv"], categories=tmp_path / "c.csv")
    user = visit(tree)
    assert user.column() == {"A Cheese": "1", "B Wine": "1", "C Tools": "0"}
    for text in ("xqzv", "brie"):
        user.decide(text, "Move", "Wine")
    user.click("#trail button")
    assert user.column() == {"B Wine": "3", "A Cheese": "0", "C Tools": "0"}
    assert tree.apply(user.download())[0].tiers[-1] == ["Wine"] * 3


def test_the_keyboard_explores_and_edits(visit):
    user = visit(TREE)
    user.press("ArrowDown", "ArrowDown", "ArrowRight", "Enter")
    assert user.shown("#trail button") == ["All texts", "metal", "steel"]
    user.press("Tab", "Enter", *"iron", "Enter", "Escape")
    assert user.column() == {"iron": "2", "copper": "1"}
    assert user.shown(":focus .name") == ["iron"]
    user.press("Control+z")
    assert user.column() == {"steel": "2", "copper": "1"}
    user.press("/", *"tuba", "Enter", "/", *"stout", "Enter")
    assert user.shown("#spot bdi") == ["stout"]


def test_search_forgives_and_puts_whole_words_first(visit):
    found = {
        "yogurts": "greek yogurt",
        "kettel": "electric kettle",
        "ham": "smoked ham",
        "WINE rose": "rosé wine",
        "bakers": "baker’s flour",
        "baker's": "baker’s flour",
        "smorrebrod lodz": "Łódź smørrebrød",
        "strasse": "Straße",
        "berry": "mixed berries",
    }
    texts = ["a shampoo", "hamper", *found.values()]
    user = visit(planted(dict.fromkeys(texts, ("food",)), [*texts, "a shampoo"]))
    for query, text in found.items():
        user.fill("search", query)
        assert user.shown("#results bdi")[0] == text
    user.fill("search", "ham")
    assert user.shown("#results .line") == [
        "smoked hamfood11.00",
        "hamperfood11.00",
        "a shampoofood21.00",
    ]
    user.fill("search", "xqzv")
    assert user.shown("#results") == ["Nothing matches."]


def test_the_map_follows_rows_and_opens_what_is_clicked(visit):
    long = "a gate of galvanised steel with five bars, a spring latch and two hinges for a field"
    user = visit(
        planted({long: ["steel"], "pipe": ["copper"], "wire": ["copper"]}, weights=[98, 1, 1])
    )
    box = user.page.locator("#map").bounding_box()
    user.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert user.shown("#tip > *") == [long, "98 rows in steel"]
    assert user.page.evaluate("tip.scrollWidth <= tip.clientWidth")
    user.click("#map")
    assert user.shown("#spot bdi, #details h3") == [long, "steel"]


def test_a_small_window_shows_the_whole_panel_and_the_messages(visit):
    user = visit(numbered(60, 30))
    user.page.set_viewport_size({"width": 800, "height": 600})
    user.decide("30s 0", "Rename", "first")
    for part in ("#details", "#status"):
        box = user.page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= 600


def test_markup_stays_text(visit):
    user = visit(planted({text: [f"{text} group"] for text in [*MARKUP, "\ud800"]}, step="<hr>"))
    for text in MARKUP:
        user.go_to(f"{text} group")
        assert user.shown("#details bdi") == [f"{text} group", text]
    user.decide("proto", "Rename", "<b>new</b>")
    user.click("#edits")
    assert "<b>new</b>" in user.column()
    assert (user.shown("b, hr, img"), user.page.title()) == ([], "woffle report")


def test_trees_with_no_groups_or_no_weight(visit):
    for texts in [], [None, "---"]:
        user = visit(hierarchy(texts))
        user.go_to("a")
        user.press("Escape", "Escape")
        assert "There are no texts to show." in user.shown("#details p")
        assert user.page.is_disabled("#download")
    user = visit(planted({"tuba": ()}, weights=[0]))
    user.click(".first")
    assert user.shown("#details > small") == ["0 rows · 1 distinct text · 0%"]


def test_long_lists_are_shown_a_part_at_a_time(visit):
    user = visit(numbered(20_000, 50))
    user.click("text=200 groups:")
    assert len(user.column()) == 400
    user.fill("search", "text")
    user.click("#results .more")
    assert len(user.shown("#results .line")) == 240
    user.go_to("text 19999")
    assert user.shown(".cell[aria-current] .name") == ["text 19999"]
    user.choose("Merge", "details")
    user.click("#targets .more")
    assert len(user.shown("#targets .choice")) == 250
    assert len(user.shown("*")) < 2500


def test_a_taken_name_an_empty_answer_and_a_strange_sheet_change_nothing(visit, tmp_path):
    user = visit(TREE)
    user.decide("wine", "Rename", " STEEL ")
    assert "Tier 2 already has “steel”" in user.shown("#problem")[0]
    user.press("Escape")
    user.decide("wine", "Merge", "")
    user.press("Escape")
    for sheet, message in {"a,b\n1,2": "not a sheet", "edit;codebook\ne0;w1-0": "another"}.items():
        (tmp_path / "r.csv").write_text(sheet)
        user.load(tmp_path / "r.csv")
        assert message in user.shown("#status")[0]
    assert user.shown("#edits") == ["0 edits"]


def test_the_sheet_opens_safely_in_a_spreadsheet_and_loads_again(visit):
    user = visit(tree := planted(dict.fromkeys(FORMULAS, ("all",))))
    user.click("#members .link")
    user.click("#move")
    user.answer("=new")
    with (sheet := user.download()).open(encoding="utf-8-sig", newline="") as file:
        assert {row["label"] for row in csv.DictReader(file)} == set(escape(FORMULAS))
    assert set(applied(tree, sheet).tiers[-1]) == {"=new"}
    user.click("#undo")
    user.load(sheet)
    assert user.shown("#parts bdi") == ["=new"]


# Make random edits with the page's own scripts, take some back, and download a sheet now and then.
RANDOM_REVIEW = """
const pick = (items) => items[(seed = (seed * 48271) % 2147483647) % items.length];
const rounds = [];
for (let step = 1; step <= 40; step++) {
  const tree = grow(journal.edits);
  const [group, other, name] = [pick(tree.live), pick(tree.live), pick(["a", "B", "tea", "tuba"])];
  const target = pick([other, other, { label: name, tier: depth }]);
  const edit = pick([
    editOf(about(group), "rename_to", { label: name }),
    editOf(about(group), "merge_into", other),
    editOf(about(group), "move_to", target),
    parts(group)[0] && editOf(about(group), "split", { label: "yes" }),
    editOf(aboutText(pick([...texts.keys()])), "move_to", target),
    null,
  ]);
  const dropped = pick(journal.edits);
  const edits = edit ? netOf(journal.edits, edit) : journal.edits.filter((e) => e !== dropped);
  if (!tried(edits).problem) record(edits);
  if (step % 5) continue;
  const now = grow(journal.edits);
  const labels = now.homes.map((home) => lineage(heir(home)).slice(1).map((g) => g.label));
  rounds.push([sheetText(), labels]);
}
return rounds;
"""


def test_after_any_run_of_sheets_the_codebook_is_what_the_page_shows(visit, tmp_path):
    tree = planted(TEXTS, spellings=SPELLINGS)
    page = visit(tree).page
    scripts = [(PAGE / f"{name}.js").read_text("utf-8") for name in SCRIPTS]
    source = "\n".join(scripts[: SCRIPTS.index("sheet") + 1])
    for seed in range(25, 40):
        book = tree
        for sheet, labels in page.evaluate(f"(seed) => {{{source}{RANDOM_REVIEW}}}", seed):
            if sheet.count("\n") > 1:
                (tmp_path / "r.csv").write_bytes(sheet.encode())
                book = applied(book, tmp_path / "r.csv")
            paths = (book.path(text)[::-1] for text in book.column.texts)
            assert [[group.label for group in path] for path in paths] == labels
