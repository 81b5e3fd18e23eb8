import pickle
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from woffle import adapt, embed, emphasise, learn_reading, learn_vectors, parse, svd, tfidf
from woffle._core.neighbours import on_grid
from woffle.embedding import adapting, learning


@pytest.fixture(scope="module")
def read(goods):
    return learn_reading(goods)


@pytest.fixture(scope="module")
def readings(read, goods):
    return read(goods)


@pytest.fixture(scope="module")
def encode(readings):
    return learn_vectors(readings)


@pytest.fixture(scope="module")
def portable(encode):
    return encode.portable()


def reduced(texts):
    return svd(tfidf(texts), 30)


def refitted(texts):
    return tfidf(texts)


def wide(texts):
    return sparse.hstack([embed(texts), sparse.csr_array((len(texts), 5000))])


def narrow(texts):
    return embed(texts)[:, :40].tolist()


def test_rows_are_unit_and_on_the_grid_and_blanks_are_zero(encode, read):
    vectors = encode(read(["steel pipe", "---", None, "xqzv"]))
    assert vectors.dtype == np.float32
    np.testing.assert_array_equal(vectors, on_grid(vectors))
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), [1, 0, 0, 1], atol=0.01)


@pytest.mark.parametrize("texts", [[], [""], ["tea"], ["tea", "tea"], ["", "tea", "soap"]])
def test_the_smallest_corpora(texts):
    encode = learn_vectors(texts)
    for each in (encode, encode.portable()) if len(texts) < 2 else [encode]:
        assert each(texts).any(axis=1).tolist() == list(map(bool, texts))
        assert each(["coffee"]).any()


@pytest.mark.parametrize("embedder", [embed, tfidf, reduced, refitted, wide, narrow])
def test_a_fitted_text_gets_its_vector_again_alone(readings, embedder):
    encode = learn_vectors(readings, embed=embedder)
    vectors, later = encode(readings), pickle.loads(pickle.dumps(encode))
    for row in range(0, len(readings), 17):
        np.testing.assert_array_equal(later(readings.take([row]))[0], vectors[row])


@pytest.mark.parametrize("embedder", [embed, tfidf, reduced, refitted, wide, narrow])
def test_a_new_text_lands_among_its_kind(readings, read, embedder):
    encode = learn_vectors(readings, embed=embedder)
    nearest = np.argmax(encode(readings) @ encode(read(["belgian chocolate"]))[0])
    assert "chocolate" in readings[nearest]


def test_the_order_of_rows_does_not_matter(readings, encode):
    backwards = readings.take(reversed(range(len(readings))))
    np.testing.assert_array_equal(learn_vectors(backwards)(readings), encode(readings))


def test_embed_is_a_black_box_that_gets_each_text_once(readings, encode):
    calls = Counter()

    def counted(texts):
        assert type(texts) is list
        calls.update(texts)
        return embed(texts)

    vectors = learn_vectors(readings, embed=counted)(readings)
    np.testing.assert_array_equal(vectors, encode(readings))
    assert {calls[text] for text in [*readings, *" ".join(readings).split()]} == {1}


def test_embed_must_give_a_row_for_each_text():
    with pytest.raises(ValueError, match="embed gave 1 rows for 2 texts; give one each"):
        learn_vectors(["tea", "soap"], embed=lambda texts: [[1.0, 2.0]])


def test_strangers_stay_far_from_every_fitted_text(readings, read, encode, portable):
    strangers = read(["democracy", "xqzv", "existential dread", "qwerty zxcvb", "jealousy"])
    for each in (encode, portable):
        assert (each(strangers) @ each(readings).T).max() < 0.4


def test_a_fitted_stranger_is_not_drawn_in():
    kinds = ["red", "old", "large", "small", "white", "grey", "fine", "coarse", "dark", "pale"]
    things = ["brick", "house brick", "brick wall", "salt", "sea salt", "rock salt"]
    texts = ["tuba", "trombone", *(f"{kind} {thing}" for kind in kinds for thing in things)]
    for corpus in (texts, texts[:9]):
        vectors = learn_vectors(corpus)(corpus)
        assert (vectors[:2] @ vectors[2:].T).max() < 0.25


@pytest.mark.parametrize("head", ["supplies", "specialist", "ltd"])
def test_a_generic_head_does_not_gather_its_texts(goods, head):
    plain = sorted(set(parse(goods)))
    texts = [*plain, *(f"{text} {head}" for text in plain[::4])]
    vectors = learn_vectors(texts)(texts)
    own, headed = vectors[: len(plain) : 4], vectors[len(plain) :]
    assert np.vecdot(own, headed).mean() > 0.85
    assert (headed @ headed.T).mean() < 0.15


def test_another_language_groups_by_its_words_and_not_its_small_words():
    texts = ["mesa de roble", "mesas para jardín", "bolsa de papel", "zumo de naranja", "zumos"]
    readings = learn_reading(texts, language="es")(texts)
    table, tables, bag, juice, juices = learn_vectors(readings)(readings)
    assert min(table @ tables, juice @ juices) > 0.2 + max(table @ bag, bag @ juice)


def test_a_long_corpus_is_sampled_and_encoded_in_batches(readings, encode, monkeypatch):
    whole = encode(readings)
    monkeypatch.setattr(learning, "BATCH", 150)
    np.testing.assert_array_equal(encode(readings), whole)
    monkeypatch.setattr(learning, "STUDIED", 140)
    monkeypatch.setattr(adapting, "LANDMARKS", 100)
    vectors = learn_vectors(readings)(readings)
    assert np.corrcoef((vectors @ vectors.T).ravel(), (whole @ whole.T).ravel())[0, 1] > 0.6


def test_it_is_emphasise_and_then_adapt(goods):
    texts = sorted(set(parse(goods)))
    assert np.vecdot(learn_vectors(texts)(texts), adapt(texts, emphasise(texts))).mean() > 0.98


def test_a_portable_encoder_gives_nearly_the_same_vectors(readings, read, encode, portable):
    portable = pickle.loads(pickle.dumps(portable))
    assert np.vecdot(portable(readings), encode(readings)).min() > 0.98
    new = read(["cabbages", "mozzarella", "plywood sheets"])
    assert np.vecdot(portable(new), encode(new)).min() > 0.8


def test_a_portable_encoder_can_learn_more_words(readings, encode, portable):
    new = ["bassoon", "democracy"]
    wiser = portable.knowing(new)
    assert np.vecdot(wiser(new), encode(new)).min() > 0.9
    np.testing.assert_array_equal(wiser(readings), portable(readings))
    known = ["bassoon", "cabbages"]
    np.testing.assert_array_equal(wiser.knowing(["theology"])(known), wiser(known))


def test_a_table_takes_no_words_from_another_model(portable):
    older = replace(portable, embed=replace(portable.embed, model="english-0"))
    np.testing.assert_array_equal(older.knowing(["democracy"])(["democracy"]), older(["democracy"]))


def test_only_the_bundled_model_is_swapped(readings):
    encode = learn_vectors(readings, embed=narrow)
    assert encode.portable() is encode
