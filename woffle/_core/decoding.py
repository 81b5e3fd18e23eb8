"""Opening a file, or standard input, as text."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import BinaryIO, TextIO

from woffle._core.files import STANDARD_STREAM
from woffle._core.resources import FilePath

# What Excel and Notepad save. Among more code pages, a short file is often taken for the wrong one.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
BLOCK = 1 << 16  # bytes
AS_CSV = "save it as CSV UTF-8, or give its encoding"


def source_name(path: FilePath) -> str:
    """Name an input as messages do."""
    return "standard input" if path == STANDARD_STREAM else str(path)


@contextmanager
def open_text(
    path: FilePath, encoding: str | None = None, remedy: str = AS_CSV
) -> Iterator[TextIO]:
    """Open text that can be read twice, with its line ends as they are."""
    with ExitStack() as stack:
        stream = (
            sys.stdin.buffer if path == STANDARD_STREAM else stack.enter_context(open(path, "rb"))
        )
        if path == STANDARD_STREAM or not stream.seekable():
            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
        try:
            yield _as_text(stream, encoding or _encoding(stream))
        except UnicodeError:
            expected = encoding or "UTF-8, UTF-16 or Windows-1252"
            raise ValueError(f"{source_name(path)} is not all {expected} text; {remedy}") from None


def _encoding(stream: BinaryIO) -> str:
    """Ask chardet about the first block that is not ASCII, which all the encodings share."""
    stream.seek(0)
    blocks = iter(lambda: stream.read(BLOCK) + stream.readline(BLOCK), b"")
    sample = next((block for block in blocks if not block.isascii()), b"")
    if not sample:
        return "utf-8"
    import chardet  # slow to load

    return chardet.detect(sample, include_encodings=ENCODINGS)["encoding"] or "ascii"


def _as_text(stream: BinaryIO, encoding: str) -> TextIO:
    try:
        text = io.TextIOWrapper(stream, encoding, newline="")
    except LookupError:
        raise ValueError(f"encoding {encoding!r} is unknown; give one such as cp1251") from None
    text.seek(0)
    if "\0" in text.readline(BLOCK).rstrip("\0\r\n "):
        raise UnicodeError("binary data, or UTF-16 that lacks its byte-order mark")
    return text


def lines_of(text: TextIO) -> Iterator[str]:
    """Read from the first line, without the byte-order mark that a named encoding leaves."""
    text.seek(0)
    return chain([text.readline().removeprefix("\ufeff")], text)
