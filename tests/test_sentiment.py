import pytest
from numpy.testing import assert_allclose
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from woffle import pipe
from woffle.sentiment import cluster, embed, label, parse

VERDICTS = {
    "good": "positive",
    "not good": "negative",
    "I don’t like it": "negative",
    "never a problem": "positive",
    "late,awful": "negative",
    "it is ok.": "positive",
    "ｇｒｅａｔ": "positive",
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
    polarity = SentimentIntensityAnalyzer().polarity_scores
    assert_allclose(scores, [polarity(text)["compound"] for text in texts], atol=1e-6)
    assert scores.tolist() == sorted(set(scores))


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
