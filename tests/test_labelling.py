import random

import pytest

from woffle import (
    NounIndex,
    best_spelling,
    cascade,
    common_substring,
    common_word,
    explain,
    hypernym,
    label,
    summary,
)


def one(members, **settings):
    return explain(members, [1] * len(members), **settings)[0]


@pytest.mark.parametrize(
    ("members", "text", "step"),
    [
        ("chocolate, chocolate, chocolat, chocolte", "chocolate", "spelling"),
        ("chocolat, chocolte, chocolate", "chocolate", "spelling"),
        ("frozen pizza, frozn pizza", "frozen pizza", "spelling"),
        ("cement, " * 20 + "cemnet", "cement", "spelling"),
        ("hairdryer, hair dryer, hair dryer, Hair-Dryers", "hair dryer", "spelling"),
        ("tuba", "tuba", "spelling"),
        ("steel gates, steel posts, scrap steel", "steel", "common word"),
        ("red wine, white wine, rose wine", "wine", "common word"),
        ("olive oil tins, virgin olive oil, olive oil 5l", "olive oil", "common word"),
        ("organic green tea, organic black tea, organic mint tea", "tea", "common word"),
        ("steel products, paper products", "products", "common word"),
        ("Café Crème, Café Noir, Café au lait", "Café", "common word"),
        ("белый сахар, коричневый сахар", "сахар", "common word"),
        ("hazardous waste, non hazardous waste", "waste", "common word"),
        ("non-stick pan, non-stick pan lid", "non-stick pan", "common word"),
        ("gluten free bread, gluten flour bread", "bread", "common word"),
        ("size 10 boots, size 11 boots", "boots", "common word"),
        ("cardboard, plasterboard, chipboard", "board", "common substring"),
        ("tomatoes, potatoes", "solanaceous vegetable", "WordNet"),
        ("apples, oranges, pears", "edible fruit", "WordNet"),
        ("sofa, table, wardrobe", "furniture", "WordNet"),
        ("cat, dog", "carnivore", "WordNet"),
        ("democracy, spanner", "", ""),
        ("lorry, justice", "", ""),
        ("malt, salt, silt", "", ""),
    ],
)
def test_the_cascade(members, text, step):
    members = members.split(", ")
    assert one(members)[:2] == (text, step)
    assert one(members[::-1]) == one(members)


def test_a_small_word_is_no_label():
    assert one(["bag of apples", "tin of paint"]).text != "of"
    assert common_word(["12 for the road", "12 for the sea"]) is None


@pytest.mark.parametrize("members", [["friendship", "partnership"], ["tomatoes", "potatoes"]])
def test_a_fragment_is_no_label(members):
    assert common_substring(members) is None


@pytest.mark.parametrize(
    "members", [["A4", "A5"], ["C#", "C++"], ["legal", "illegal"], ["1 25", "12 5"], ["do", "dont"]]
)
def test_different_things_are_not_spellings(members):
    assert best_spelling(members) is None


@pytest.mark.parametrize(
    ("members", "text"),
    [
        (["chocolate"] * 15 + ["chocolat"] * 4, "chocolate"),
        ([f"wine {n}" for n in range(19)], "wine"),
        (["cardboard", "plasterboard", "chipboard"] * 6 + ["blackboard"], "board"),
        (["sofa", "table", "wardrobe"] * 6 + ["bed"], "furniture"),
    ],
)
def test_one_stray_does_not_spoil_a_label(members, text):
    found = one([*members, "tuba"])
    assert (found.text, found.coverage) == (text, 0.95)


def test_steps_can_be_reordered_tuned_and_added():
    wines = ["red wine", "white wine", "cider"]
    assert one(wines, step=common_word).text == ""
    assert one(wines, step=common_word(share=0.6)).text == "wine"
    assert (
        one(["red wine", "dry wine"], step=cascade(cascade(hypernym), common_word)).step
        == "WordNet"
    )

    def shortest(members):
        return min(members, key=len)

    assert one(wines, step=cascade(common_word, shortest)) == ("cider", "shortest", 1 / 3)


def test_summary_names_what_the_cascade_leaves():
    members = ["organic tea", "organic green tea", "organic soap", "soap with lemon"]
    assert set(summary(members).text.split(" & ")) == {"tea", "soap"}
    assert label(["democracy", "spanner"], [1, 1]) == ["", ""]
    assert summary(["42", "43"]).text == "numbers"


def test_a_name_is_never_half_of_a_word_or_a_verb():
    assert summary(["Sony hi-fi", "old hi-fi", "hi-fi lid"], longest=1).text == "hi-fi"
    assert (
        "sewing machine"
        in summary(["misc"] * 9 + ["sewing machine", "old sewing machine"] * 4).text
    )
    topping = ["top up failed", "slow top up", "top it up"]
    assert common_word(topping, allow="nouns") is None
    assert summary(topping).text.startswith("top up")


def test_blank_rows_have_no_label_and_no_say():
    assert label(["rice", None, "", "---", "rice"], [1] * 5) == ["rice", "", "", "", "rice"]
    assert label([], []) == []


def test_other_languages_get_no_english_hypernym():
    german = ["Gift", "Rat", "Hund", "Katze", "Würzsoße", "Kühlschrank", "Fahrräder", "Schuhe"]
    assert label(["hamster", "rat"], [1, 1])[0] == "rodent"
    assert label(["Hamster", *german], [1, 0, 1, 2, 3, 4, 5, 6, 7])[0] == ""


def test_another_wordnet_can_be_brought(tmp_path):
    index = NounIndex(
        ["Tier", "Hund", "Katze"], [[], [0], [0]], {"hund": [1], "katze": [2]}, frozenset()
    )
    index.save(tmp_path / "de.json.gz")
    assert hypernym(["Hund", "Katze"], index=NounIndex.load(tmp_path / "de.json.gz")).text == "Tier"


def test_abstract_kinds_are_passed_over_in_any_language(tmp_path):
    names, english = ["Ding", "Hund", "Tisch"], ["entity", "dog", "table"]
    index = NounIndex(names, [[], [0], [0]], {"hund": [1], "tisch": [2]}, frozenset(), english)
    assert hypernym(["Hund", "Tisch"], index=index) is None
    (abstract := tmp_path / "abstract").write_text("")
    assert hypernym(["Hund", "Tisch"], index=index, abstract=abstract).text == "Ding"
    abstract.write_text("Ding")
    assert hypernym(["Hund", "Tisch"], index=index, abstract=abstract) is None


def test_a_stray_keeps_its_own_text():
    assert label(["red wine", "white wine", "rose wine", "cider"], [1] * 4)[2:] == ["wine", "cider"]


def test_order_changes_nothing(goods):
    rows = [(text, len(text) % 40) for text in goods]
    shuffled = random.Random(0).sample(rows, len(rows))
    before, after = (
        dict(zip(r, label(*zip(*r, strict=True)), strict=True)) for r in (rows, shuffled)
    )
    assert before == after


def test_texts_and_clusters_must_match():
    with pytest.raises(ValueError, match="2 texts"):
        label(["a", "b"], [1])
