import pickle
import random
from pathlib import Path

import pytest

from woffle import best_spelling, hierarchy, label, learn_reading, parse, respell
from woffle.language.english import english

GOODS = (Path(__file__).parents[1] / "examples" / "goods.txt").read_text("utf-8").splitlines()
APART = [
    pair.split("|")
    for pair in """
    Swindon|Swinton  Bolton|Boulton  Mellor|Mellon  Williams Roofing|William Roofing
    fluoxetine|duloxetine  fuel oil|fusel oil  dye|lyes
    meteorologist|metrologist  hydroxyzine|hydralazine  prednisone|prednisolone
    BMW X3|BMW X5  10x zoom lens|30x zoom lens  6' pipe|6" pipe  1/2 cup|1-2 cup  1½ cups|11/2 cups
    Louis XVII|Louis XVIII  shirt XXXL|shirt XXXXL  1 25 kg|125 kg  jigsaw 500 pcs|jigsaw 1000 pcs
    HIV +ve|HIV -ve  HIV+|HIV-  Covid-|Covid  blood O -|blood O  grade B-|grade B  grade A*|grade A
    ≤5 years|≥5 years  <£5|>£5  <=5|<5  .5 mg|5 mg  -18 C|18 C  5 %|5
    not able|notable  the rapist|therapist  a typical day|atypical day  AIDS|aid  cola|colon
    hazardous waste|non hazardous waste  Alder LLC|Alder LLP  Alder Ltd|Alder Inc
    """.strip()
    .replace("\n    ", "  ")
    .split("  ")
]
JOINED = [
    pair.split("|")
    for pair in """
    café|cafe  Bogotá|Bogota  Hauptstraße|HAUPTSTRASSE  İzmir|izmir  smørrebrød|smorrebrod
    Sales & Marketing|Sales and Marketing  B&Q|B&amp;Q  hair dryer|hairdryer  5 lbs|5lbs
    garden hose|garden hoses  toe|toes  mouse|mice  TV|TVs  tie|ties  hearing aid|hearing aids
    Norbury Tools Ltd|Norbury Tools Limited  Sr. Buyer|Senior Buyer  Smith Bros|Smith Brothers
    The Alder Co., Ltd.|Alder Company Limited  Alder L L C|Alder Limited Liability Company
    St Albans|Saint Albans  Mill St|Mill Street  U.S.A.|United States  HIV-ve|HIV -ve
    ≤5|<=5  6" pipe|6” pipe  2×4|2 x 4  cement|cemnet  3 x cars|cars
    """.strip()
    .replace("\n    ", "  ")
    .split("  ")
]


def keys(texts, **settings):
    return learn_reading(texts, **settings)(texts).keys


def corpora(one, other):
    """A pair alone, at five rows to one, and among other goods; the pair comes first."""
    return [one, other], [one, other, *[one] * 4], [one, other, *[one] * 4, *GOODS[::4]]


@pytest.mark.parametrize("pair", APART, ids="|".join)
def test_different_things_stay_apart(pair):
    for one, other in (pair, pair[::-1]):
        for texts in corpora(one, other):
            assert len(set(keys(texts)[:2])) == len(set(respell(parse(texts))[:2])) == 2
            assert len(set(learn_reading([one, *texts[2:]])([one, other]).keys)) == 2
        assert best_spelling([one] * 5 + [other]) is None
    assert label(pair, [1, 1])[0] not in pair or pair[0].startswith(pair[1]) or "waste" in pair[0]


@pytest.mark.parametrize("pair", JOINED, ids="|".join)
def test_plain_variants_join(pair):
    for one, other in (pair, pair[::-1]) if "cemnet" not in pair else [pair]:
        for texts in corpora(one, other):
            assert len(set(keys(texts)[:2])) == 1
            assert len(set(learn_reading([one, *texts[2:]])([one, other]).keys)) == 1
        assert best_spelling([one] * 5 + [other]).text == one
        assert label([one, one, other], [1, 1, 1]) == [one] * 3


def test_assign_is_sure_only_of_what_tier_1_would_join():
    tree = hierarchy(["fluoxetine", "BMW X3", "garden hose", "cement", *GOODS[:30]])
    scores = tree.assign(["duloxetine", "BMW X5", "Garden hoses", "cemnet"]).scores
    assert [score == 1 for score in scores] == [False, False, True, True]


def mistyped(texts, seed=0):
    rng = random.Random(seed)
    places = [rng.randrange(1, len(text) - 1) for text in texts]
    return [
        text[:at] + text[at + 1] + text[at] + text[at + 2 :]
        for text, at in zip(texts, places, strict=True)
    ]


def test_a_doubtful_typo_joins_only_in_a_corpus_that_is_full_of_them():
    pair, goods = ["hazardous", "hazerdus"], [text for text in GOODS if len(text) > 5]
    tidy = learn_reading([pair[0], *goods] * 5)(pair)
    messy = learn_reading([pair[0], *goods] * 5 + mistyped(goods))(pair)
    assert tidy == messy == messy.plain == ["hazardous"] * 2
    assert tidy.plain == tidy.keys == pair


def test_plurals_count_among_names():
    assert len(set(keys(["Banks Roofing", "Bank Roofing"]))) == 2
    names = [word for word in english().ranks if english().is_name(word)][500:560]
    assert len(set(keys(["Twin Lake", "Twin Lakes", *names])[:2])) == 2


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("US", "United States"),
        ("UK", "United Kingdom"),
        ("NHS", "National Health Service"),
        ("FBI", "Federal Bureau of Investigation"),
        ("HR manager", "Human resources manager"),
        ("CHKN BRST", "chicken breast"),
        ("whl mlk", "whole milk"),
        ("choc biscuits", "chocolate biscuits"),
        ("Sr. Buyer", "Senior Buyer"),
    ],
)
def test_a_short_form_reads_as_the_long_one_that_the_corpus_has(short, long):
    texts = [short, long, "Canada", "sales manager", "turkey mince"]
    assert learn_reading(texts)(texts)[:2] == parse([long] * 2)
    assert learn_reading([short])([short]) == parse([short])


def test_an_acronym_is_not_spelled_out_on_a_coincidence():
    assert learn_reading(["PC", "phone charger", "power cable"])(["PC"]) == ["pc"]
    assert learn_reading(["XQ", "xylophone quartet", *GOODS])(["XQ"]) == ["xq"]


def test_an_acronym_finds_its_twin_among_many_with_its_initials():
    numbers = range(1000, 1300)
    texts = [f"{name} {n}" for name in ("po", "purchase order") for n in numbers]
    assert learn_reading(texts)(texts[:300]) == texts[300:]


def test_a_typo_finds_a_common_word_in_a_crowd_that_starts_alike():
    crowd = [
        f"the account of customer{a}{b}{a}{b}" for a in "bcdfghjklmn" for b in "pqrtvwxyzaeiou"
    ]
    texts = crowd * 4 + ["the account of customers"] * 50
    assert learn_reading(texts, language="en")(["customres"]) == ["customers"]


def test_plain_has_no_codes_and_only_sure_corrections():
    texts = ["steel products"] * 5 + ["Steel prodcuts", "fuel oil", "fusel oil"]
    for parser in (parse, lambda texts: parse(texts)):
        readings = learn_reading(texts, parse=parser)(texts).take([5, 7])
        assert readings == ["steel pS", "fuel oil"]
        assert readings.plain == ["steel products", "fusel oil"]
    own = learn_reading(texts, parse=parse(encoding={"fuel oil": "F", "steel": "S"}))(texts[5:7])
    assert (own, own.plain) == (["S products", "F"], ["steel products", "fuel oil"])


def test_a_reader_outlives_its_rule_file_and_keeps_no_text(tmp_path):
    (rules := tmp_path / "rules").write_text("s/s = stainless steel")
    saved = pickle.dumps(learn_reading(["S/S pipe, 0161 496"], parse=parse(extra_rules=rules)))
    rules.unlink()
    assert pickle.loads(saved)(["s/s tap!"]) == ["stainless steel tap"]
    assert tmp_path.name.encode() not in saved
    assert b"0161" not in saved


def test_a_reading_depends_on_neither_order_nor_batch():
    texts = [*GOODS, *GOODS, *mistyped([text for text in GOODS if len(text) > 5]), "", "---"]
    whole = learn_reading(texts)(texts)
    read = pickle.loads(pickle.dumps(learn_reading(texts[::-1])))
    for row in [*random.Random(0).sample(range(len(texts)), 100), -1, -2]:
        alone = read([texts[row]])
        assert (alone, alone.plain, alone.keys) == (
            [whole[row]],
            [whole.plain[row]],
            [whole.keys[row]],
        )


def test_a_fit_parses_once():
    calls = []
    learn_reading(GOODS, parse=lambda texts: calls.append(texts) or texts)(GOODS)
    assert calls == [GOODS]


def test_only_a_text_with_no_words_has_a_blank_key():
    texts = ["the", "The The", "a", "&", "'s", "x\ny", "👍", "3 x", "---", None]
    assert list(map(bool, keys(texts))) == [True] * 3 + [False] + [True] * 4 + [False] * 2
    assert keys([]) == []
