"""A fastText model opens and saves wherever the user keeps it."""

import gzip
import os
import sys

import fasttext
import pytest
from numpy.testing import assert_array_equal

from woffle import embed, train_fasttext, word_vectors
from woffle._core.narrow import in_code_page

TEXTS = ["red wine", "white wine"]


@pytest.fixture(scope="module")
def model():
    return train_fasttext(TEXTS, dimensions=8, epochs=5)


@pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes")
def test_a_folder_that_is_not_named_in_utf8_as_on_windows(model, tmp_path, monkeypatch):
    folder = tmp_path / os.fsdecode("René".encode("cp1252"))
    folder.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    train_fasttext(TEXTS, dimensions=8, epochs=5).save_model(path := folder / "own.bin")
    assert_array_equal(embed(TEXTS, path), embed(TEXTS, model))
    with pytest.raises(TypeError):
        fasttext.load_model(str(path))


def test_a_name_beyond_the_code_page_with_no_short_one_is_explained():
    with pytest.raises(ValueError, match="only English letters"):
        in_code_page(r"C:\Users\Łucja", "", "cp1252")


def test_a_tilde_is_the_home_folder(model, tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    model.save_model("~/own.bin")
    assert list(tmp_path.iterdir()) == [tmp_path / "own.bin"]
    assert_array_equal(embed(TEXTS, "~/own.bin"), embed(TEXTS, model))


@pytest.mark.parametrize("stage", [embed, word_vectors])
def test_a_compressed_model_is_to_be_unpacked(model, tmp_path, stage):
    model.save_model(tmp_path / "own.bin")
    (tmp_path / "own.bin.gz").write_bytes(gzip.compress((tmp_path / "own.bin").read_bytes()))
    with pytest.raises(ValueError, match="unpack it"):
        stage(TEXTS, tmp_path / "own.bin.gz")
