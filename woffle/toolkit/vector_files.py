"""Reading word2vec and GloVe files, with no trust in what their headers claim."""

import codecs
import gzip
import re
import reprlib
import unicodedata
import zlib
from array import array
from collections.abc import Iterator
from functools import lru_cache, partial
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np

from woffle._core.files import version_of
from woffle._core.resources import FilePath
from woffle._core.vectors import Floats
from woffle.embedding.models import GZIP, MAGIC

Entry = tuple[bytes, bytes]  # a word, and its vector as float32
WordRows = tuple[dict[str, int], Floats]  # each word's row, and the rows

LONGEST_LINE = 1 << 20  # bytes; it bounds what one read of a damaged file can take
LONGEST_WORD = 1000  # bytes, in a binary file
WIDEST = 50_000  # numbers in a vector

_HEADER = re.compile(rb"\s*(\d{1,18})\s+(\d{1,18})\s*")
_NUMBER = re.compile(rb"[-+]?\.?\d[\d.eE+-]*")
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0e-\x1f]")


class _WrongReaderError(Exception):
    """The file is sound, and another stage reads it."""


def _lines(file: BufferedReader) -> Iterator[tuple[int, bytes]]:
    """Number the lines, and give those that are not blank."""
    for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE), b""), 1):
        if len(line) == LONGEST_LINE:
            raise ValueError(f"line {number} is longer than {LONGEST_LINE:,} bytes")
        if trimmed := line.removeprefix(codecs.BOM_UTF8).strip():
            yield number, trimmed


def _text_entries(lines: Iterator[tuple[int, bytes]], width: int) -> Iterator[Entry]:
    for number, line in lines:
        word, *numbers = line.rsplit(None, width)  # a few of GloVe's words hold spaces
        try:
            if len(numbers) != width or any(map(_NUMBER.fullmatch, word.split()[1:])):
                raise ValueError
            vector = array("f", list(map(float, numbers)))
        except ValueError:
            shown = reprlib.repr(line)[1:]
            raise ValueError(f"line {number} is {shown}, not a word and {width} numbers") from None
        yield word, vector.tobytes()


def _binary_entries(file: BufferedReader, width: int) -> Iterator[Entry]:
    while True:
        word = b""
        while (byte := file.read(1)) not in b" " and len(word) < LONGEST_WORD:
            word += byte
        if not byte and not word.strip():
            return
        vector = file.read(4 * width)
        if byte != b" " or len(vector) < 4 * width:
            raise ValueError(f"the entry that starts {word.strip()[:20]!r} is not whole")
        yield word.lstrip(b"\n"), vector


def _counted(entries: Iterator[Entry], claimed: int) -> Iterator[Entry]:
    """Hold a file to the number of words in its header."""
    found = 0
    for found, entry in enumerate(entries, 1):
        if found > claimed:
            raise ValueError(f"its header claims {claimed:,} words, and it holds more")
        yield entry
    if found < claimed:
        raise ValueError(f"its header claims {claimed:,} words, and it ends after {found:,}")


def _entries(file: BufferedReader, name: str) -> Iterator[Entry]:
    """Tell the formats apart: word2vec's two have a header, and GloVe's has none."""
    if file.peek().startswith(MAGIC):
        first_step = "unpack it, and then " if isinstance(file.raw, gzip.GzipFile) else ""
        raise _WrongReaderError(f"it is a fastText model; {first_step}pass it to embed(model=...)")
    lines = _lines(file)
    number, first = next(lines, (0, b""))
    header = _HEADER.fullmatch(first)
    width = int(header[2]) if header else len(first.split()) - 1
    if not 1 <= width <= WIDEST:
        raise ValueError("it starts with neither a header nor a word and its numbers")
    if not header:
        return _text_entries(chain([(number, first)], lines), width)
    binary = name.endswith((".bin", ".bin.gz")) or _NOT_TEXT.search(file.peek()[: 8 * width + 64])
    entries = _binary_entries(file, width) if binary else _text_entries(lines, width)
    return _counted(entries, int(header[1]))


def _table(entries: Iterator[Entry]) -> WordRows:
    """Gather entries as they come; a word that is repeated keeps its first vector."""
    rows: dict[str, int] = {}
    numbers = bytearray()
    for spelling, vector in entries:
        try:
            word = unicodedata.normalize("NFC", spelling.decode())
        except UnicodeDecodeError:
            raise ValueError(f"the word {spelling[:20]!r} is not UTF-8") from None
        if word not in rows:
            rows[word] = len(rows)
            numbers += vector
    if not rows:
        raise ValueError("it holds no words")
    matrix = np.frombuffer(numbers, "<f4").reshape(len(rows), -1)
    finite = np.isfinite(matrix.min(axis=1)) & np.isfinite(matrix.max(axis=1))
    if not finite.all():
        raise ValueError(f"the vector of {list(rows)[finite.argmin()]!r} holds NaN or infinity")
    return rows, matrix


@lru_cache(maxsize=2)
def _read(path: Path, limit: int | None, _version: object) -> WordRows:
    with path.open("rb") as raw:
        file: Any = raw
        if raw.peek().startswith(GZIP):
            file = BufferedReader(gzip.GzipFile(fileobj=raw))
        try:
            return _table(islice(_entries(file, path.name), limit))
        except _WrongReaderError as error:
            raise ValueError(f"cannot read {path}: {error}") from None
        except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise ValueError(
                f"cannot read {path}: {error}; "
                "pass a whole word2vec or GloVe file, with its words in UTF-8"
            ) from None


def read_vectors(path: FilePath, limit: int | None = None) -> WordRows:
    """Read a file's words and vectors, or the first `limit`; it is kept until the file changes."""
    file = Path(path).expanduser().resolve()
    if not file.is_file():
        raise FileNotFoundError(f"there is no file {file}; pass a word2vec or GloVe file's path")
    return _read(file, limit, version_of(file))
