import hashlib
import shutil

import fasttext
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from woffle import adapt, embed, emphasise, parse
from woffle._core.neighbours import Index, nearest, on_grid
from woffle._core.vectors import unit
from woffle.embedding.models import bundled_model


@pytest.fixture(scope="module")
def trained(tmp_path_factory, goods):
    """Save a model of fastText's own making."""
    folder = tmp_path_factory.mktemp("model")
    (folder / "goods.txt").write_text("\n".join(parse(goods)), "utf-8")
    small = {"dim": 12, "bucket": 500, "minCount": 1, "thread": 1, "verbose": 0}
    fasttext.train_unsupervised(str(folder / "goods.txt"), **small).save_model(
        str(folder / "own.bin")
    )
    return folder / "own.bin"


def test_word_vectors_are_fasttexts(trained):
    words = ["steel", "frozn", "crème", "大米", "a4"]
    for path in (bundled_model(), trained):
        model = fasttext.load_model(str(path))
        expected = unit(np.array([model.get_word_vector(word) for word in words]))
        for given_as in (path, str(path), model):
            np.testing.assert_allclose(embed(words, model=given_as), expected, atol=1e-6)


def test_a_text_is_the_sum_of_its_words_at_their_learned_lengths():
    model = fasttext.load_model(str(bundled_model()))
    rows = (map(model.get_input_vector, model.get_subwords(word)[1]) for word in ("the", "steel"))
    the, steel = (np.mean(list(vectors), axis=0) for vectors in rows)
    assert np.linalg.norm(steel) > 3 * np.linalg.norm(the)
    np.testing.assert_allclose(embed(["the steel"]), unit((the + steel)[None]), atol=1e-6)


@given(st.lists(st.text(max_size=12), min_size=1, max_size=8))
def test_a_row_depends_on_its_own_text_alone(texts):
    vectors = embed(texts)
    assert vectors.dtype == np.float32
    np.testing.assert_array_equal(vectors[0], embed(texts[:1])[0])


def test_blanks_are_zero():
    assert embed([]).shape == (0, 192)
    texts = ["", "tea", "soap"]
    for vectors in (embed(texts), emphasise(texts), adapt(texts, embed(texts))):
        assert vectors.any(axis=1).tolist() == [False, True, True]


def test_filler_words_do_not_dominate():
    steel, pipes, paper = embed(parse(["steel products", "steel pipes", "paper products"]))
    assert steel @ pipes > steel @ paper


def test_the_bundled_model_is_small_and_named_by_its_weights():
    weights = bundled_model().read_bytes()
    assert len(weights) < 30e6
    assert bundled_model().stem.endswith(hashlib.sha256(weights).hexdigest()[:8])


@pytest.mark.parametrize("kept", [0, 1e-6, 0.001, 0.05, 0.5, 0.9999])
def test_a_truncated_model_is_refused(tmp_path, trained, kept):
    for whole in (bundled_model(), trained):
        with open(shutil.copy(whole, tmp_path / "cut.bin"), "r+b") as file:
            file.truncate(int(kept * whole.stat().st_size))
        with pytest.raises(ValueError, match=r"cut\.bin .* \.bin or \.ftz"):
            embed(["tea"], model=tmp_path / "cut.bin")


def test_other_things_are_not_models(tmp_path):
    (tmp_path / "words.vec").write_text("1 2\ntea 0.1 0.2\n")
    with pytest.raises(ValueError, match=r"words\.vec is not a fastText model.*word_vectors"):
        embed(["tea"], model=tmp_path / "words.vec")
    with pytest.raises(FileNotFoundError, match="absent"):
        embed(["tea"], model=tmp_path / "absent.bin")


def test_what_comes_before_a_comma_counts_more():
    texts = ["pipes steel", "pipes", "steel"]
    text, pipes, steel = emphasise(texts, typed=["Pipes, steel", "pipes", "steel"])
    assert text @ pipes > text @ steel


def test_adapting_ignores_the_order_of_rows(goods):
    texts = parse(goods)
    vectors = embed(texts)
    np.testing.assert_array_equal(adapt(texts, vectors), adapt(texts[::-1], vectors[::-1])[::-1])


def test_neighbours_are_the_nearest():
    rng = np.random.default_rng(0)
    points = on_grid(
        unit(rng.normal(size=(50, 16)).repeat(100, 0) + 0.2 * rng.normal(size=(5000, 16)))
    )
    expected = -np.sort(-points[::20] @ points.T)[:, :5]
    np.testing.assert_allclose(nearest(points[::20], points, 5)[1], expected, atol=1e-5)
    assert np.mean(np.isclose(Index(points).nearest(points[::20], 5)[1], expected)) > 0.95
