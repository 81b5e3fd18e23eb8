import pytest
from planted import grafted

from woffle import hierarchy, load

FAULTS = ["water leak", "gas leak", "roof leak", "no damage", "no damage found", "no damage seen"]
FRUIT = {
    **{f"{kind} apples": ("apples", "produce") for kind in ("red", "green", "cooking")},
    **{f"{kind} oranges": ("citrus", "produce") for kind in ("blood", "navel")},
    **{f"steel {kind}": ("steel", "building") for kind in ("gates", "posts", "pipes")},
}


@pytest.fixture(scope="module")
def tree():
    return grafted(FRUIT)


def test_a_word_of_a_label_that_all_its_texts_hold_is_needed(tree):
    placed = tree.assign(["green pears", "red cooking apple", "oranges and lemons"])
    assert placed.tiers[-2:] == [["", "apples", "citrus"], ["produce"] * 3]


def test_edits_do_not_change_what_a_group_takes(tree, tmp_path):
    texts = ["green pears", "red cooking apple", "oranges and lemons"]
    tree.merge("citrus", "apples").rename("apples", "fruit").save(tmp_path / "book")
    assert load(tmp_path / "book").assign(texts).tiers[-2] == ["", "fruit", "fruit"]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("pipe leak", "leak"),
        ("leaking roof", "leak"),
        ("no leak", ""),
        ("leak free", ""),
        ("roof without leaks", ""),
        ("damage found", ""),
        ("no damage noted", "no damage"),
    ],
)
def test_a_text_and_its_label_never_deny_each_other(text, label):
    assert hierarchy(FAULTS).assign([text]).tiers[-1] == [label]


def test_a_name_is_not_taken_for_one_that_is_spelled_nearly_alike():
    tree = hierarchy(["Swindon", "Swindon Town", "Swindon North", "Leeds", "Leeds City"])
    assert tree.assign(["Swinton", "Swindon South"]).tiers[-1] == ["", "Swindon"]
