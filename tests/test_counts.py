import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from woffle import bag_of_words, sequences, tfidf, vocabulary

TRAIN = ["Red wine, red bricks", "the bag of apples", "white wine", "", "tin of red paint"]
TEST = ["red apples of the sea", "xqzv", "WINE wine"]
SETTINGS = [
    ({}, {}),
    ({"ngrams": (1, 2)}, {"ngram_range": (1, 2)}),
    (
        {"ngrams": (1, 2), "stopwords": ["Of", "the"]},
        {"ngram_range": (1, 2), "stop_words": ["of", "the"]},
    ),
    (
        {"characters": True},
        {
            "analyzer": "char_wb",
            "ngram_range": (3, 5),
            "preprocessor": lambda text: text.lower().replace(",", ""),
        },
    ),
]


@pytest.mark.parametrize(("ours", "theirs"), SETTINGS)
@pytest.mark.parametrize(
    ("embedder", "vectorizer"), [(bag_of_words, CountVectorizer), (tfidf, TfidfVectorizer)]
)
def test_equals_scikit_learn_on_its_own_texts_and_on_others(embedder, vectorizer, ours, theirs):
    oracle, known = vectorizer(**theirs).fit(TRAIN), vocabulary(TRAIN, **ours)
    assert list(known.terms) == oracle.get_feature_names_out().tolist()
    assert_allclose(embedder(TEST, vocabulary=known).toarray(), oracle.transform(TEST).toarray())
    for matrix in embedder(TRAIN, **ours), embedder(TRAIN, vocabulary=known):
        assert sparse.issparse(matrix)
        assert_allclose(matrix.toarray(), oracle.transform(TRAIN).toarray())


@pytest.mark.parametrize(
    ("texts", "terms"),
    [
        (["चावल", "大米", "Größe"], ("größe", "चावल", "大米")),
        (["C", "C#", "C++, a+b"], ("a", "b", "c", "c#", "c++")),
        (["crème", "cre\u0300me"], ("crème",)),
        (["don't", "don’t", "fish/chips"], ("chips", "dont", "fish")),
        (["steel\npipe", "steel\u00a0pipe", None, 42], ("42", "pipe", "steel")),
    ],
)
def test_words_keep_every_letter_and_mark(texts, terms):
    assert vocabulary(texts).terms == terms


def test_stop_words_give_no_character_ngrams():
    known = vocabulary(["the tin"], characters=True, ngrams=(3, 3), stopwords=["the"])
    assert known.terms == (" ti", "in ", "tin")


@pytest.mark.parametrize("embedder", [bag_of_words, tfidf, sequences])
@pytest.mark.parametrize("texts", [[], ["", None, "---"]])
def test_no_words_give_no_columns(embedder, texts):
    assert embedder(texts).shape == (len(texts), 0)


def test_an_empty_vocabulary_knows_nothing():
    assert tfidf(TEST, vocabulary=vocabulary([])).shape == (3, 0)
    assert sequences(["red wine"], vocabulary=vocabulary([])).tolist() == [[1, 1]]


def test_tfidf_is_the_same_to_the_last_bit_in_any_row_order():
    random = np.random.default_rng(0)
    texts = [" ".join(map(str, random.zipf(1.3, 12) % 80)) for _ in range(200)]
    assert_array_equal(tfidf(texts[::-1]).toarray()[::-1], tfidf(texts).toarray())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [  # from Keras's TextVectorization, adapted on TRAIN
        ({}, [[2, 11, 4, 7, 1], [1, 0, 0, 0, 0], [3, 3, 0, 0, 0]]),
        ({"size": 5, "length": 3}, [[2, 1, 4], [1, 0, 0], [3, 3, 0]]),
        ({"size": 8, "length": 6}, [[2, 1, 4, 7, 1, 0], [1, 0, 0, 0, 0, 0], [3, 3, 0, 0, 0, 0]]),
    ],
)
def test_sequences_equal_keras(settings, expected):
    ids = sequences(TEST, vocabulary=vocabulary(TRAIN), **settings)
    assert ids.tolist() == expected
    assert ids.dtype == np.int64


def test_sequences_use_their_own_vocabulary_by_default():
    known = vocabulary(TRAIN)
    assert_array_equal(sequences(TRAIN), sequences(TRAIN, vocabulary=known))
    assert sequences(TRAIN)[2, :2].tolist() == [known.ids["white"], known.ids["wine"]]


@pytest.mark.parametrize(
    ("stage", "error", "message"),
    [
        (tfidf(ngrams=2), ValueError, r"ngrams is 2.*\(1, 2\)"),
        (tfidf(ngrams=(3, 1)), ValueError, "ngrams is"),
        (tfidf(stopwords="english"), TypeError, "pass a list of words"),
        (tfidf(vocabulary=["red"]), TypeError, r"vocabulary\(texts\)"),
        (tfidf(vocabulary=vocabulary(TRAIN), characters=True), ValueError, "other characters"),
        (sequences(size=2), ValueError, "size is 2.*3 or more"),
        (sequences(length=0), ValueError, "length is 0"),
    ],
)
def test_bad_settings_are_named(stage, error, message):
    with pytest.raises(error, match=message):
        stage(TEST)
