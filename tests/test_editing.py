import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import check_sound

from woffle import hierarchy, load


@pytest.fixture(scope="module")
def tree(goods):
    return hierarchy([*goods, None])


def test_edits_survive_saving_and_change_no_other_id(tree, tmp_path):
    first, second, third, *_ = tree.children()
    before = tree.groups
    edited = tree.rename(first.label, " Odds  and ends ").merge(second.label, third.label)
    edited.save(tmp_path / "book")
    book = load(tmp_path / "book")
    assert tree.groups == before
    assert book.groups == edited.groups
    assert book.group("odds and ends")[:5] == (
        first.id,
        first.tier,
        None,
        "Odds and ends",
        "renamed",
    )
    assert book.group(third.id).rows == second.rows + third.rows
    assert book.group(third.id).coverage < third.coverage
    expected = {group.id: group.label for group in before if group != second}
    assert {g.id: g.label for g in book.groups} == expected | {first.id: "Odds and ends"}


def test_assign_follows_the_edits(tree):
    wine, steel = tree.path("red wine")[1], tree.path("steel beams")[2]
    edited = tree.move(wine, steel).rename(wine, "Drinks")
    placed = edited.assign(["RED WINE", "dry red wines"])
    assert placed.tiers[1:3] == [["Drinks"] * 2, [steel.label] * 2]


def test_a_group_moves_to_a_family_under_its_own_name(tree):
    wine, family = tree.path("red wine")[1], tree.path("steel beams")[-1]
    _, *middle, top = tree.move(wine, family).path("red wine")
    assert top.id == family.id
    assert {group.label.removesuffix(" (new)") for group in middle} == {wine.label}
    assert {group.rows for group in middle} == {wine.rows}


def test_labels_in_several_tiers_are_taken_where_the_edit_makes_sense():
    tree = hierarchy(["red wine", "white wine", "steel gate", "steel post", "tuba"])
    assert tree.merge("tuba", "steel gate").tiers[0][-1] == "steel gate"
    assert tree.merge("tuba", "steel").tiers == [tree.tiers[0], ["wine"] * 2 + ["steel"] * 3]
    assert tree.move("tuba", "steel").tiers == tree.merge("tuba", "steel").tiers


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
    ]:
        with pytest.raises(ValueError, match=message):
            edit()
    with pytest.raises(LookupError, match="no group is labelled 'xqzv'"):
        tree.rename("xqzv", "x")


@given(st.randoms(use_true_random=True))
def test_any_run_of_edits_leaves_a_sound_tree(tree, rng):
    for step in range(6):
        group = rng.choice(tree.groups[-60:] if step % 2 else tree.groups)
        peers = [g for g in tree.groups if g.tier == group.tier and g != group]
        higher = [g for g in tree.groups if g.tier > group.tier]
        if higher and rng.random() < 0.5:
            target = rng.choice(higher)
            edited = tree.move(group, target)
        else:
            target = rng.choice(peers)
            edited = tree.merge(group, target)
        assert set(tree.members(group)) <= set(edited.members(target.id))
        kept = tree.scheme.keys() & edited.scheme.keys()
        assert all(edited.scheme[id].label == tree.scheme[id].label for id in kept)
        tree = edited.rename(target.id, f"name {step}")
    check_sound(tree)
