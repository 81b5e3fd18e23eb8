import random

import pytest
from numpy.testing import assert_array_equal
from sklearn.metrics import adjusted_rand_score

from woffle import embed, kmeans, train_fasttext

TOPICS = ["red white wine cork grape", "steel iron gate post weld", "cat dog vet paw fur"]
CHANCE = random.Random(0)
TEXTS = [" ".join(CHANCE.sample(topic.split(), 3)) for topic in TOPICS for _ in range(10)]


@pytest.fixture(scope="module")
def model():
    return train_fasttext([*TEXTS, "tuba __label__x", None])


def test_the_defaults_learn_which_words_go_together_from_thirty_texts(model):
    groups = kmeans(embed(" ".join(TOPICS).split(), model=model), 3)
    assert adjusted_rand_score(groups, [0] * 5 + [1] * 5 + [2] * 5) == 1


def test_rare_words_are_kept_in_a_small_file_that_embeds_alike(model, tmp_path):
    path = tmp_path / "own.bin"
    model.save_model(str(path))
    assert {"tuba", "__label__x"} <= set(model.words)
    assert path.stat().st_size < 1e6
    assert_array_equal(embed(TEXTS, model=path), embed(TEXTS, model=model))


def test_training_is_silent_and_repeatable_in_any_row_order(capfd):
    first, second = map(train_fasttext(dimensions=8, epochs=20), [TEXTS, TEXTS[::-1]])
    assert_array_equal(first.get_input_matrix(), second.get_input_matrix())
    assert capfd.readouterr() == ("", "")


def test_one_word_is_enough_and_none_is_not():
    assert embed(["tuba"], model=train_fasttext(["tuba"], epochs=5)).any()
    with pytest.raises(ValueError, match="no words"):
        train_fasttext(["", None, " "])
