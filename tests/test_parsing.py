import unicodedata

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from woffle import decode, encode, parse, regex, strip


@pytest.mark.parametrize(
    ("typed", "parsed"),
    [
        ("Café 7up", "café 7up"),
        ("TV", "tv"),
        ("сахар", "сахар"),
        ("大米", "大米"),
        ("चावल हिन्दी", "चावल हिन्दी"),
        ("Größe", "größe"),
        (unicodedata.normalize("NFD", "crème fraîche"), "crème fraîche"),
        ("fish/chips", "fish chips"),
        ("production", "production"),
        ("laundry", "laundry"),
        ("steel\npipe", "steel pipe"),
        ("steel\u00a0pi\u00adpe\u200b", "steel pipe"),
        ("---", ""),
        ("3 x cars", "cars"),
        ("10x Zoom", "10x zoom"),
        ("10 x zoom", "10 x zoom"),
        ("BMW X3", "bmw x3"),
        ("puzzle 500 pcs", "puzzle 500 pcs"),
        ("cars (x3)", "cars"),
        ("bolts, qty: 12", "bolts"),
        ("2 x 4 timber", "2 x 4 timber"),
        ("3 x-ray tubes", "3 x ray tubes"),
        ("B&amp;Q", "b and q"),
        ("R&reg, Caf&eacute; &#38;amp; &nosuch;", "r and reg café and amp and nosuch"),
        ("U.S.A., a.k.a. the States", "usa aka the states"),
        ("6' x 5\" (80's)", "6' x 5\" 80s"),
        ('"Catch 22"', "catch 22"),
        ("HIV -ve, grade B-, A* - .5 mg", "hiv -ve grade b- a* .5 mg"),
        ("1/2 cup at 10:30; 1-2 cups", "1/2 cup at 10:30 1 2 cups"),
        ("≤5, >=5, <£5, <b>", "≤5 >=5 <£5 b"),
        ("1½ x 10²", "1 1⁄2 x 10^2"),
        ("Men’s shoes™.", "mens shoes"),
        ("1.5% milk, -18", "1.5% milk -18"),
        ("salt+pepper", "salt pepper"),
        ("👍", "👍"),
    ],
)
def test_default_rules(typed, parsed):
    assert parse([typed]) == [parsed]


def test_extra_rules_run_before_the_defaults():
    extra = {r"\bs/s\b": "stainless steel"}
    assert parse(["3 x S/S products!"], extra_rules=extra) == ["stainless steel pS"]
    assert parse(["3 x S/S products!"], rules=extra) == ["3 x stainless steel pS!"]


def test_short_texts_stay_distinct():
    texts = ["IT", "HR", "A4", "C", "C#", "C++", "<18", ">18", "18+", "£5", "$5"]
    assert len(set(parse(texts)) - {""}) == len(texts)


def test_missing_values_are_blank_and_keep_their_place():
    column = pd.Series(["rice", None, np.nan, pd.NA, "", "  ", 42, "nan"], index=[0] * 8)
    assert parse(column) == ["rice", "", "", "", "", "", "42", "nan"]
    assert parse(pl.Series(["Rice", None])) == parse(iter(["Rice", pd.NaT])) == ["rice", ""]


@given(st.lists(st.text(max_size=20) | st.sampled_from(["steel products", "Various articles"])))
def test_decode_undoes_encode(texts):
    plain = regex(strip(texts))
    assert decode(encode(plain)) == plain


@given(st.text(st.characters(categories=["Lo", "Mc"], max_codepoint=0xDFF), min_size=1))
def test_no_letter_or_mark_is_lost(word):
    assert parse([word]) == [unicodedata.normalize("NFKC", word)]


@pytest.fixture
def rules(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "rules").write_text(text, encoding)
        return tmp_path / "rules"

    return write


@pytest.mark.parametrize(
    ("lines", "text", "result"),
    [
        ('"\\bst\\b" = "street"\n"\\\\[.*\\\\]" = ""', "st stew [old]", "street stew"),
        ('[regex]\n# note\n\n"a" = "b"  # why\nb = c', "a", "c"),
        ("(\\d+)kg = \\1 kg", "5kg", "5 kg"),
        ("a(?=b) = x", "ab ac", "xb ac"),
        ("a=b", "a", "b"),
        ("a =", "ab", "b"),
        ('"=" = " "', "a=b", "a b"),
        ("'\\d' = '#'", "a1", "a#"),
        ('"\\"" = ""', 'a"b', "ab"),
        ("\ufeffa = b\r\nb = c\r\n", "a", "c"),
    ],
)
def test_rule_files(rules, lines, text, result):
    assert regex([text], rules=rules(lines)) == [result]


@pytest.mark.parametrize("line", ["no sign", "(a = b", "a = \\2", '"a = b', "(a{9999}){9999} = b"])
def test_a_bad_rule_names_its_file_and_line(rules, line):
    with pytest.raises(ValueError, match="rules, line 2"):
        regex(["a"], rules=rules(f"x = y\n{line}"))


@pytest.mark.parametrize("rules", ["é = e", "ü = ue\nö = oe"])
def test_a_rule_file_too_short_to_show_its_code_page_is_refused(tmp_path, rules):
    (path := tmp_path / "rules").write_text(rules, "cp1252")
    with pytest.raises(ValueError, match="save it again as UTF-8"):
        parse(["café"], rules=path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_rule_file_is_read_as_notepad_saves_it(rules, encoding):
    assert regex(["café"], rules=rules("café = cafe", encoding)) == ["cafe"]


def test_a_rule_file_that_is_not_text_is_refused(rules):
    with pytest.raises(ValueError, match="save it again as UTF-8"):
        regex(["a"], rules=rules("PK\3\4\0\0\x08\0\0\0!\0"))


def test_a_rule_that_never_ends_is_stopped():
    with pytest.raises(ValueError, match=r"rule 1: .* is too slow"):
        regex(["abc"], rules={"(?R)a": ""})


def test_rules_that_feed_on_each_other_are_stopped(rules):
    with pytest.raises(ValueError, match="100 times longer"):
        regex(["a"], rules=rules("a = aaaaaaaaaa\n" * 30))


@given(st.text("ab1\\\"'=#()[]{}*+?|<>g \n", max_size=30))
def test_any_rule_file_gives_a_result_or_names_its_line(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed"
    path.write_text(text)
    try:
        outcome = parse(["ab 1"], rules=path, encoding=path)
    except ValueError as error:
        outcome = str(error)
    assert len(outcome) == 1 or "fuzzed, line" in outcome


def test_encodings_match_whole_words_only(rules):
    old_style = rules('"\\bndry\\b" = "D"\n"goods" = "G"')
    assert encode(["laundry ndry goodson goods"], rules=old_style) == ["laundry D goodson G"]
    assert decode(["D G DG"], rules=old_style) == ["ndry goods DG"]
    assert encode(["items item"], rules={"items?": "I"}) == ["I I"]
    with pytest.raises(ValueError, match="cannot be undone"):
        decode(["I"], rules={"items?": "I"})
