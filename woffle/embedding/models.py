"""Finding, checking and loading fastText models."""

import mmap
import re
import struct
from collections.abc import Hashable
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Protocol

import fasttext

from woffle._core.files import version_of
from woffle._core.narrow import narrow
from woffle._core.resources import DATA, FilePath
from woffle._core.vectors import Floats, Ids

MAGIC = struct.pack("<i", 793712314)
GZIP = b"\x1f\x8b"
WEIGHTED = "__label__weighted"  # marks a model whose words carry their weight in their length


class FastText(Hashable, Protocol):
    """The part of a loaded fastText model that woffle calls."""

    def get_dimension(self) -> int: ...
    def get_word_id(self, word: str, /) -> int: ...
    def get_label_id(self, label: str, /) -> int: ...
    def get_word_vector(self, word: str, /) -> Floats: ...
    def get_sentence_vector(self, line: str, /) -> Floats: ...
    def get_subwords(self, word: str, on_unicode_error: str, /) -> tuple[list[str], Ids]: ...


Model = FilePath | FastText | None


def bundled_model() -> Path:
    """Find the model that ships with woffle; its name ends in a hash of its weights."""
    return next(DATA.glob("*.ftz"))


def _after_matrix(data: mmap.mmap, start: int, quantized: bool) -> int:
    if not quantized:
        rows, columns = struct.unpack_from("<QQ", data, start)
        return int(start + 16 + 4 * rows * columns)
    has_norms, rows, columns, codes = struct.unpack_from("<?QQI", data, start)
    norms = rows + 16 + 4 * 256 if has_norms else 0
    return int(start + 21 + codes + 16 + 4 * 256 * columns + norms)


def _is_whole(data: mmap.mmap) -> bool:
    """Walk a model's sections, since fastText itself hangs or crashes on a truncated file."""
    try:
        entries, pruned = struct.unpack_from("<I16xq", data, 64)
        words = re.compile(rb"(?s)(?:[^\0]*+\0.{9}){%d}+" % entries).match(data, 92)
        if not words:
            return False
        start = words.end() + 8 * max(pruned, 0)
        end = _after_matrix(data, start + 1, bool(data[start]))
        return _after_matrix(data, end + 1, bool(data[start] and data[end])) <= len(data)
    except (struct.error, IndexError, OverflowError):
        return False


@lru_cache(maxsize=2)
def _load(path: Path, _version: object) -> FastText:
    with path.open("rb") as file:
        start = file.read(4)
        if start.startswith(GZIP):
            raise ValueError(
                f"{path} is compressed; unpack it first if it is a fastText model, "
                "and for a word2vec or GloVe file, use `word_vectors`"
            )
        if start != MAGIC:
            raise ValueError(
                f"{path} is not a fastText model in the .bin or .ftz format; "
                "for a .vec, word2vec or GloVe file, use `word_vectors`"
            )
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            if not _is_whole(data):
                raise ValueError(
                    f"{path} is a truncated fastText .bin or .ftz model; copy it again"
                )
    model: FastText = fasttext.load_model(narrow(path))
    return model


def load_model(model: Model = None) -> FastText:
    """Give the bundled model, the one at a path, or the one given; each file loads once."""
    if model is None or isinstance(model, str | PathLike):
        path = Path(model or bundled_model()).expanduser().resolve()
        if not path.is_file():
            raise FileNotFoundError(f"there is no model at {model}; give a .bin or .ftz file")
        return _load(path, version_of(path))
    if not hasattr(model, "get_word_vector"):
        raise TypeError(f"model is a {type(model).__name__}; give a path or a fastText model")
    return model
