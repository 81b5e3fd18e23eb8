"""Every label is true of its row, in `hierarchy` and in `label`."""

from collections import Counter
from itertools import pairwise

import pytest

import woffle
from woffle import hierarchy, label
from woffle.schemes.bundled import read_outline

NON_ANSWERS = ["don't know", "n/a", "not applicable", "prefer not to say"]


def labels_of(texts, tiers):
    """Give every label that each text has, in lower case."""
    return {text: {tier[row].lower() for tier in tiers} for row, text in enumerate(texts)}


@pytest.mark.parametrize("among_goods", [False, True])
@pytest.mark.parametrize(
    ("texts", "last_is_never"),
    [
        (["satisfied", "very satisfied", "not satisfied"], ["satisfied"]),
        (["smoker"] * 10 + ["heavy smoker", "non-smoker"], ["smoker", "smokers"]),
        (["leak", "water leak", "no leak found", "no leak at valve"], ["leak", "leaks"]),
        (["head injury", "arm injury", "No visible injury"], ["injury", "injuries"]),
        (["hazardous waste", "hazardous oil", "non hazardous waste"], ["hazardous waste"]),
        (["sugar", "cane sugar", "sugar free gum"], ["sugar"]),
        (["buses are clean", "the buses are so clean", "buses are dirty"], ["clean"]),
        (["always late"] * 5 + ["never late"], ["always late", "late"]),
        (["HIV negative"] * 10 + ["HIV positive"], ["hiv negative"]),
        (["dog"] * 30 + ["cat"], ["dog", "dogs"]),
        (["United States"] * 20 + ["Canada"] * 6 + ["United Kingdom"], ["united states", "united"]),
        (["Small home electrical"] * 90 + ["Large home electrical"], ["small home electrical"]),
        (["Q&A"] * 20 + ["Q&A (HR)", "Q and A"], ["hr"]),
        (["Alder LLC", "Corvo LLC", "Brixa LLC"], ["llc"]),
        (["San Diego", "San Jose"], ["san"]),
        (["Swindon", "Swindon", "Swinton"], ["swindon"]),
        (["walking", "cooking", "parking"], ["king", "kings"]),
        (["cars", "used cars", "car tyres"], ["cars"]),
    ],
)
def test_no_tier_says_what_is_false(goods, texts, last_is_never, among_goods):
    rows = goods[::3] * among_goods + texts
    assert labels_of(rows, hierarchy(rows).tiers)[texts[-1]].isdisjoint(last_is_never)
    if "cars" not in texts:  # the cascade names by any word that is shared
        assert label(texts, [1] * len(texts))[-1].lower() not in last_is_never


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["no leak", "no leak found", "no leak at valve"], "no leak"),
        (["buses are clean", "buses are dirty"], "buses"),
        (["Small home electrical", "Large home electrical"], "home electrical"),
        (["brie", "camembert", "stilton"], "cheese"),
        (["mice", "rats", "squirrels"], "rodents"),
        (["apples", "oranges", "pears"], "fruit"),
        (["儿童自行车", "电动自行车", "山地自行车"], "自行车"),
        (["France", "Japan", "Kenya", "Peru"], "countries"),
        (["Electric Kettle", "Glass Kettle", "TRAVEL KETTLE"], "kettles"),
        (["Sony hi-fi", "old Hi-Fi", "Technics hi-fi"], "hi-fi"),
        (["small TV", "plasma TV", "old TV"], "TV"),
    ],
)
def test_names_read_as_a_person_writes_them(texts, name):
    assert set(hierarchy(texts).tiers[-1]) == {name}


def test_a_small_word_of_another_language_is_no_name():
    texts = ["mesa de roble", "silla de pino", "bolsa de papel"]
    assert "de" not in {*hierarchy(texts).tiers[-1], *label(texts, [1, 1, 1])}


def test_non_answers_go_together_and_alone(goods):
    rows = [*goods, *NON_ANSWERS]
    broadest = Counter(hierarchy(rows, groups=30).tiers[-1])
    tree = hierarchy(["teacher", "nurse", "plumber", "knowledge manager", *NON_ANSWERS])
    assert [label == "no answer" for label in tree.tiers[-1]] == [False] * 4 + [True] * 4
    assert broadest["no answer"] == len(NON_ANSWERS)


def test_goods_are_filed_truly(goods):
    tree = hierarchy(goods)
    found = labels_of(goods, tree.tiers)
    assert "electronics" in found["laptops"]
    assert found["salted butter"] & {"dairy & eggs", "food"}
    assert found["diesel"] & found["engine oil"]
    assert not found["olive oil"] & found["engine oil"]
    assert "frozen pizza" not in found["frozen peas"]
    assert all(0 <= score <= 1 for score in tree.scores)
    sizes = [len(set(tier)) for tier in tree.tiers]
    assert all(finer >= 1.25 * broader for finer, broader in pairwise(sizes))


@pytest.mark.parametrize("groups", [1, 2, 7, 25, 60, 200])
def test_the_broadest_tier_has_the_groups_asked_for(goods, groups):
    tree = hierarchy(goods, groups=groups)
    assert len(set(tree.tiers[-1])) == groups < len(set(tree.tiers[0]))


def test_texts_that_no_name_fits_say_so(goods):
    tree = hierarchy([*goods, "xqzv", "qqzx 7"])
    assert (tree.tiers[-1][-1], tree.scores[-1]) == ("other", 0)
    assert "No name" in tree.why("other")


def test_users_extend_or_replace_the_scheme(tmp_path):
    texts = ["zorbex", "quillon", "brie", "stilton"]
    (mine := tmp_path / "mine.txt").write_text("[Our brands]\nZorbex, Quillon")
    both = hierarchy(texts, categories=[woffle.EVERYDAY, mine])
    assert both.tiers[-1] == ["Our brands"] * 2 + ["cheese"] * 2
    assert "category" not in {group.step for group in hierarchy(texts, categories=[]).groups}
    mine.write_text("[Old brands]\nZorbex, Quillon")
    assert hierarchy(texts, categories=mine).tiers[-1][0] == "Old brands"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("brie, feta", "line 1: an example has no category"),
        ("# mine\n[food > > cheese]", "line 2: .* is no heading"),
        ("[food]\nbrie\n[---]", "line 3: .* is no heading"),
        ("[a > b > c > d]", "up to 3 names"),
    ],
)
def test_a_bad_outline_is_refused_by_its_line(tmp_path, text, message):
    (tmp_path / "bad.txt").write_text(text)
    with pytest.raises(ValueError, match=message):
        hierarchy(["tea"], categories=tmp_path / "bad.txt")


def test_an_outline_in_a_code_page_is_read_rightly_or_refused(tmp_path):
    (path := tmp_path / "mine.txt").write_text("[crème]\nbrûlée, pâté", "cp1252")
    assert read_outline(path) == {("crème",): ["brûlée", "pâté"]}
    path.write_text("[a]\né", "cp1252")
    with pytest.raises(ValueError, match="save it again as UTF-8"):
        read_outline(path)


def test_the_bundled_scheme_has_three_levels_and_no_name_twice():
    outline = read_outline(woffle.EVERYDAY)
    headings = {heading[:level] for heading in outline for level in (1, 2, 3)}
    assert {len(heading) for heading in outline} == {3}
    assert len({heading[-1].lower() for heading in headings}) == len(headings)
    assert max(len(heading[-1].split()) for heading in headings) <= 4
