import pytest
from hypothesis import given
from hypothesis import strategies as st

from woffle import parse, respell
from woffle.language.english import english

CORPUS = [
    "frozen pizza",
    "cement",
    "salt",
    "hazardous waste",
    "magento",
    "used a400",
    "steel products",
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("frozn pizza", "frozen pizza"),
        ("cemnet", "cement"),
        ("hazardus wsate", "hazardous waste"),
        ("frozenpizza", "frozen pizza"),
        ("magneot", "magneot"),
        ("magemto", "magento"),
        ("steel prodcuts", "steel products"),
    ],
)
def test_typos_fold_into_the_corpus(typed, meant):
    assert respell(parse([*CORPUS * 5, typed]))[-1] == parse([meant])[0]


@pytest.mark.parametrize(
    "text", ["silt", "usd", "a401", "nonhazardous", "unfrozen", "isnt", "paste"]
)
def test_real_words_codes_and_negations_stay(text):
    assert respell([*CORPUS * 50, "inst", text])[-1] == text


def test_a_common_unknown_word_is_no_typo():
    assert respell(["linq"] * 9 + ["link"] * 10)[0] == "linq"
    assert respell(["linq", "link"], weights=[1, 10])[0] == "link"


def test_other_languages_are_left_alone():
    german = ["hunde leine", "katzen futter", "schuhe"] * 9 + ["runde", "schule"]
    assert respell(german) == german


@given(st.lists(st.sampled_from(list(english().ranks)[:50_000:7])))
def test_dictionary_words_never_change(words):
    assert respell(words + CORPUS * 9)[: len(words)] == words
