import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from woffle import pipe
from woffle.sentiment import cluster, embed, label, parse

VADER = SentimentIntensityAnalyzer().polarity_scores
VERDICTS = {
    "good": "positive",
    "not good": "negative",
    "I don’t like it": "negative",
    "never a problem": "positive",
    "No, very happy": "positive",
    "No, terrible": "negative",
    "arrived :(": "negative",
    "arrived 😍": "positive",
    "see https://example.com/great,love": "neutral",
    "1.5 m steel gate": "neutral",
    " ": "",
    None: "",
}


def test_the_theme_names_each_text():
    texts = list(VERDICTS)
    names = pipe(texts, parse, embed, cluster, label(texts))
    assert dict(zip(texts, names, strict=True)) == VERDICTS


def test_scores_equal_vaders_and_parse_keeps_their_emphasis():
    texts = ["it is good", "it is very good", "it is very GOOD", "it is very GOOD!!! :)"]
    scores = pipe(texts, parse, embed)[:, 0]
    assert_allclose(scores, [VADER(text)["compound"] for text in texts], atol=1e-6)
    assert scores.tolist() == sorted(set(scores))


WORDS = [
    "no",
    "No",
    "not",
    "very",
    "but",
    "ok",
    "happy",
    "AWFUL",
    ":)",
    "😍",
    "www.a.com/?b",
    "ｏｋ",
]
MARKS = [" ", ", ", ",", ". ", "!! ", "?", "/", " – ", "\n", "\xa0", "; "]


@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(MARKS)).map("".join)).map("".join)
)
def test_parsing_never_changes_vaders_score(text):
    assert pipe([text], parse, embed)[0, 0] == pytest.approx(VADER(text)["compound"], abs=1e-6)


def test_the_threshold_widens_neutral():
    assert cluster([[-0.5], [-0.4], [0], [0.5]], 0.5).tolist() == [-1, 0, 0, 1]


def test_no_rows():
    assert pipe([], parse, embed, cluster, label([])) == []


@pytest.mark.parametrize(
    ("stage", "data", "message"),
    [
        (cluster, [[1, 2]], "2 columns"),
        (cluster(threshold=3), [[1]], "threshold is 3"),
        (label(["a", "b"]), [1, 2], "only -1, 0 and 1"),
        (label(["a", "b"]), [1], "1 ids for 2 texts"),
    ],
)
def test_another_themes_output_is_refused(stage, data, message):
    with pytest.raises(ValueError, match=message):
        stage(data)
