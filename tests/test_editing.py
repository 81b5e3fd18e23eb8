import pickle
from dataclasses import replace

import pytest
from edit_cases import CASES, SPELLINGS, TEXTS, in_python, labels_of
from hypothesis import given, settings
from hypothesis import strategies as st
from planted import check_sound, grafted

from woffle import classify, load


@pytest.fixture(scope="module")
def tree():
    return grafted(TEXTS, [*TEXTS, None], spellings=SPELLINGS)


@pytest.mark.parametrize("case", CASES)
def test_an_edit_leaves_what_the_table_says(tree, case):
    edits, expected = CASES[case]
    edited = in_python(tree, edits)
    check_sound(edited)
    assert labels_of(edited, expected) == expected
    assert edited.undo(*(edit.number for edit in edited.edits)).groups == tree.groups


def test_edits_survive_saving_and_change_no_other_id(tree, tmp_path):
    before, (beer, tea) = tree.groups, map(tree.group, ["beer", "tea"])
    edited = tree.rename("metal", " Odds  and ends ").merge("tea", "beer")
    edited.save(tmp_path / "book")
    book = load(tmp_path / "book")
    assert tree.groups == before
    assert book.groups == edited.groups == pickle.loads(pickle.dumps(book)).groups
    assert book.group("beer").coverage == pytest.approx(0.75 * beer.rows / (beer.rows + tea.rows))
    expected = {group.id: group.label for group in before if group != tea}
    renamed = {tree.group("metal").id: "Odds and ends"}
    assert {group.id: group.label for group in book.groups} == expected | renamed
    assert [(edit.number, edit.summary) for edit in book.edits] == [
        (1, "Renamed “metal” to “Odds and ends”"),
        (2, "Merged “tea” into “beer”"),
    ]
    assert book.undo(1).groups == tree.merge("tea", "beer").groups
    assert book.undo().rename("tea", "chai").edits[-1].number == 3


def test_only_the_texts_that_a_reviewer_placed_become_sure(tree):
    unsure = replace(tree, text_scores=tree.text_scores / 2)
    edited = unsure.move("stout", "metal").move("wine", "metal").correct({"tuba": "metal"})
    assert {t for t, score in zip(TEXTS, edited.scores, strict=False) if score == 1} == {
        "stout",
        "tuba",
    }
    assert edited.undo(1, 3).scores == unsure.scores


def test_assign_follows_the_edits(tree):
    edited = tree.move("wine", "metal").rename("wine", "Drinks")
    placed = edited.assign(["RED WINE", "dry red wines"])
    assert placed.tiers[1:3] == [["Drinks"] * 2, ["metal"] * 2]


def test_labels_in_several_tiers_are_taken_where_the_edit_makes_sense(tree):
    assert labels_of(tree.merge("tuba", "stout"), ["tuba"]) == {"tuba": "stout > beer > drink"}
    assert tree.move("tuba", "beer").path("tuba")[0] == tree.path("tuba")[0]._replace(
        parent=tree.group("beer").id
    )
    assert tree.move("wine", "wine").path("red wine")[-1].label == "wine"


def test_an_edit_that_a_later_one_needs_is_not_undone_alone(tree):
    for edited in (
        tree.merge("tea", "beer").rename("wine", "tea"),
        tree.split("drink").rename("tea", "chai"),
    ):
        with pytest.raises(ValueError, match=r"edit 2 .* cannot stand .* undo it too"):
            edited.undo(1)
    edited = tree.correct({"stout": "Dark", "tuba": "dark"}).undo(1)
    assert edited.members("Dark") == ["tuba"]


def test_the_users_own_categories_keep_their_codes_and_stay_when_empty(tmp_path):
    (tmp_path / "c.csv").write_text("code,title\nA,Cheese\nB,Wine\nC,Tools\nD,Beer\n")
    tree = classify(["brie", "merlot", "xqzv"], categories=tmp_path / "c.csv")
    coded = {group.code: group for group in tree.children()}
    edited = tree.correct({"brie": "B", "xqzv": "C"}).rename(coded["A"], "Dairy")
    edited.merge(coded["D"], coded["B"]).save(tmp_path / "book")
    book = load(tmp_path / "book")
    held = {group.code: group.rows for group in book.children()}
    assert held == {"A": 0, "B": 2, "C": 1}
    assert book.assign(["milk", "beer", "Xqzv"]).codes == {"code_2": ["A", "B", "C"]}


def test_a_category_with_no_parts_is_corrected_to_and_renamed_in_every_level(tmp_path):
    (tmp_path / "c.csv").write_text("code,title\n1,Food\n1.1,Cheese\n1.2,Bread\n2,Wine\n")
    tree = classify(["brie"], categories=tmp_path / "c.csv").correct({"brie": "Wine"})
    assert tree.rename("Wine", "Drink").tiers == [["brie"], ["Drink"], ["Drink"]]


def test_of_two_programs_that_edit_one_codebook_the_second_is_refused(tree, tmp_path):
    tree.save(path := tmp_path / "book")
    first, second = load(path), load(path)
    (edited := first.rename("tea", "chai")).save(path)
    edited.rename("beer", "ale").save(path)
    with pytest.raises(ValueError, match="has changed since it was opened"):
        second.rename("wine", "vino").save(path)
    (tmp_path / "book.lock").touch()
    with pytest.raises(ValueError, match="another program is saving"):
        edited.save(path)
    assert len(load(path).edits) == 2


def test_bad_edits_name_the_remedy(tree):
    first, second, *_ = tree.children()
    fine = tree.groups[0]
    for edit, message in [
        (lambda: tree.rename(first, second.label.upper()), "already has.*merge the two"),
        (lambda: tree.rename(first, " "), "give some text"),
        (lambda: tree.merge(first, first), "is that group"),
        (lambda: tree.merge(fine, first), "another group of tier 1"),
        (lambda: tree.move(first, fine), "to a group above"),
        (lambda: tree.move(first.label, second.label, first.tier), "to a group above"),
        (lambda: tree.move("metal", "Hardware"), "to a group above"),
        (lambda: tree.split("tuba"), "has no parts"),
        (lambda: tree.correct({" ": "tea"}), "a blank text"),
        (lambda: tree.correct({"stout": ""}), "give some text"),
        (lambda: tree.undo(), "no edits"),
        (lambda: tree.split("drink").undo(2), "no edit 2"),
    ]:
        with pytest.raises(ValueError, match=message):
            edit()
    with pytest.raises(LookupError, match="no group is labelled 'xqzv'"):
        tree.rename("xqzv", "x")


@settings(max_examples=25)
@given(st.randoms(use_true_random=True))
def test_any_run_of_edits_leaves_a_sound_tree_and_can_be_undone(tree, rng):
    trees = [tree]
    for step in range(8):
        group, target = rng.sample(tree.groups, 2)
        members = set(tree.members(group))
        if target.tier > group.tier and target.id != group.parent:
            tree = tree.move(group, target)
        elif target.tier == group.tier:
            tree = tree.merge(group, target)
        elif len(tree.children(group)) > 1:
            tree, members = tree.split(group), set()
        else:
            members = {rng.choice(sorted(members))}
            tree = tree.correct(dict.fromkeys(members, target := rng.choice([target, f"n{step}"])))
        assert not members or members <= set(tree.members(target))
        kept = tree.scheme.keys() & trees[-1].scheme.keys()
        assert all(tree.scheme[id].label == trees[-1].scheme[id].label for id in kept)
        check_sound(tree)
        trees.append(tree)
    for earlier in trees[-2::-1]:
        tree = tree.undo()
        assert tree.groups == earlier.groups
