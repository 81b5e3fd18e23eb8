import gzip
import random
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from woffle import embed, word_matrices, word_vectors

WORDS = ["the", "red", "wine", "Nice", "nice", "crème", "चावल", ". . ."]
TABLE = dict(zip(WORDS, np.random.default_rng(0).normal(size=(8, 4)).astype("<f4"), strict=True))
GLOVE = "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in TABLE.items()).encode()
ENTRIES = [word.encode() + b" " + TABLE[word].tobytes() for word in WORDS[:-1]]
TEXT, BINARY = b"8 4\n" + GLOVE, b"7 4\n" + b"\n".join(ENTRIES) + b"\n"
FILES = {
    "glove.txt": GLOVE,
    "glove.txt.gz": gzip.compress(GLOVE, mtime=0),
    "text.vec": TEXT,
    "text.vec.gz": gzip.compress(TEXT, mtime=0),
    "windows.txt": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b" \r\n") + b"\r\n",
    "tabs.tsv": GLOVE.replace(b" ", b"\t"),
    "repeated.txt": GLOVE + b"red 9 9 9 9",
    "binary.bin": BINARY,
    "unbroken.bin": b"7 4\n" + b"".join(ENTRIES),
    "binary.gz": gzip.compress(BINARY, mtime=0),
}
TEXTS = ["The RED wine, red xqzv", "Nice", "NICE cre\u0300me", "चावल", "the xqzv", None]
KEPT = [["red", "wine", "red"], ["Nice"], ["nice", "crème"], ["चावल"], [], []]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="vectors.txt"):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_known_words_and_their_mean(saved, name):
    path = saved(FILES[name], name)
    expected = [np.reshape([TABLE[word] for word in words], (-1, 4)) for words in KEPT]
    for matrix, rows in zip(word_matrices(TEXTS, path), expected, strict=True):
        assert_array_equal(matrix, rows)
    means = [rows.mean(axis=0) if len(rows) else np.zeros(4) for rows in expected]
    assert_allclose(word_vectors(TEXTS, str(path)), means, atol=1e-6)
    assert word_vectors([], path).shape == (0, 4)


def test_stop_words_and_limit_choose_the_words(saved):
    path = saved(TEXT)
    assert_array_equal(word_vectors(["the red"], path, stopwords=["Red"])[0], TABLE["the"])
    assert_array_equal(word_vectors(["red wine"], path, limit=2)[0], TABLE["red"])


def test_a_changed_file_is_read_again_and_a_changed_result_harms_nothing(saved):
    path = saved(b"red 1 2")
    word_matrices(["red"], path)[0][:] = 0
    assert word_vectors(["red"], path).tolist() == [[1, 2]]
    assert word_vectors(["red"], saved(b"red 3 4 5")).tolist() == [[3, 4, 5]]


def test_the_bundled_model_is_the_default():
    assert_array_equal(word_matrices(["A tin of Paint"])[0], embed(["tin", "paint"]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "neither a header"),
        (b"0 4\n", "no words"),
        (b"1000000000 4\n" + GLOVE, "claims 1,000,000,000 words, and it ends after 8"),
        (BINARY.replace(b"7", b"1000000000", 1), "claims 1,000,000,000 words"),
        (b"2 4\n" + GLOVE, "claims 2 words, and it holds more"),
        (b"8 1000000000\n" + GLOVE, "neither a header"),
        (b"8 3\n" + GLOVE, "line 2 .* 3 numbers"),
        (b"8 5\n" + GLOVE, "line 2 .* 5 numbers"),
        (BINARY[:-9], "not whole"),
        (FILES["text.vec.gz"][:-20], "ended before"),
        (gzip.compress(b"0" * 50_000_000, 1), "line 1 is longer"),
        (b"red 1 2\nwine 1,5 2,5", "line 2 .*wine"),
        (b"red 1 2\nwine 1 nan", "'wine' holds NaN"),
        (b"red 1 2\nwine 1 1e99", "'wine' holds NaN or infinity"),
        ("crème 1 2".encode("cp1252"), "not UTF-8"),
        ((793712314).to_bytes(4, "little") + bytes(99), r"embed\(model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_in_little_memory(saved, content, message):
    path = saved(content)
    tracemalloc.start()
    with pytest.raises(ValueError, match=f"vectors.txt: .*{message}"):
        word_vectors(["red"], path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        word_vectors(["red"], tmp_path / "absent")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FILES)
def test_random_damage_gives_finite_vectors_or_a_clear_error(saved, name):
    chance, errors = random.Random(name), []
    for trial in range(150):
        content = bytearray(FILES[name])
        start = chance.randrange(chance.choice([8, len(content)]))
        patch = chance.choice([b"", b" ", b"\n", b"999999999", chance.randbytes(4)])
        content[start : start + chance.choice([0, 1, 7, len(content)])] = patch
        try:
            assert np.isfinite(word_vectors(TEXTS, saved(content, f"{trial}-{name}"))).all()
        except ValueError as error:
            errors.append(str(error))
    assert len(errors) > 50
    assert all(error.startswith("cannot read") and name in error for error in errors)
