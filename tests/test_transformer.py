from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from numpy.testing import assert_allclose, assert_array_equal

from woffle import transformer

NAME = "Xenova/all-MiniLM-L6-v2"
TEXTS = ["a sofa", "leather couch, three seats", "sea salt", "a sofa", "大米", "long " * 900]


@pytest.fixture(scope="module")
def folder():
    try:
        transformer([], hub=NAME)
    except OSError as error:
        pytest.skip(f"the encoder cannot be downloaded: {error}")
    return Path(hf_hub_download(NAME, "tokenizer.json", local_files_only=True)).parent


def test_equals_the_pooled_states_of_one_padded_batch(folder):
    from onnxruntime import InferenceSession
    from sklearn.preprocessing import normalize
    from tokenizers import Tokenizer

    batch = Tokenizer.from_file(str(folder / "tokenizer.json")).compile().encode_batch(TEXTS)
    ids, mask = np.array([(text.ids, text.attention_mask) for text in batch]).swapaxes(0, 1)
    feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
    states = InferenceSession(folder / "onnx/model.onnx").run(None, feed)[0]
    means = normalize((states * mask[..., None]).sum(axis=1))
    assert_allclose(transformer(TEXTS, hub=NAME), means, atol=1e-5)
    assert_allclose(transformer(TEXTS, folder, pooling="first"), normalize(states[:, 0]), atol=1e-5)


def test_a_row_depends_on_its_own_text_and_a_blank_one_is_zero(folder):
    vectors = transformer([*TEXTS, " ", None], folder)
    assert vectors.dtype == np.float32
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert_array_equal(transformer(TEXTS[::-1], folder)[::-1], vectors[:-2])
    assert_allclose(transformer(["sea salt"], folder)[0], vectors[2], atol=1e-6)
    assert not vectors[-2:].any()
    assert transformer(["\ud800"], folder).any()
    assert transformer([], folder).shape == (0, 384)


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({}, ValueError, "needs one encoder"),
        ({"model": ".", "hub": NAME}, ValueError, "needs one encoder"),
        ({"model": "models/absent"}, FileNotFoundError, "no folder .*absent.*hub="),
        ({"hub": "./models/absent"}, ValueError, "model=FOLDER"),
        ({"model": ".", "pooling": "max"}, ValueError, "pooling is 'max'"),
    ],
)
def test_bad_settings_are_refused_before_any_download(settings, error, message):
    with pytest.raises(error, match=message):
        transformer(TEXTS, **settings)


def test_an_incomplete_or_damaged_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"must hold tokenizer\.json"):
        transformer(TEXTS, tmp_path)
    for name in "tokenizer.json", "model.onnx":
        (tmp_path / name).write_text("{")
    with pytest.raises(ValueError, match=f"cannot load .*{tmp_path.name}"):
        transformer(TEXTS, tmp_path)
