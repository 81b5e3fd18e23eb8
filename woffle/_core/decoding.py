"""Opening a file, or standard input, as text."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from typing import BinaryIO, TextIO

from woffle._core.files import STANDARD_STREAM
from woffle._core.resources import FilePath

PRIOR = {"cp1252": 2}  # more keeps the £ of a tiny English file, and loses the Ł of a Polish one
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
        if path == STANDARD_STREAM or not os.path.isfile(path):
            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
            stream.seek(0)
        try:
            yield _as_text(stream, encoding or _encoding(stream.read()))
        except UnicodeError:
            expected = f"all {encoding} text" if encoding else "text in one encoding"
            raise ValueError(f"{source_name(path)} is not {expected}; {remedy}") from None


def _encoding(data: bytes) -> str:
    """Choose among Unicode and the code pages of Windows and the web."""
    from chardet import EncodingEra, detect_all

    guesses = detect_all(
        data, True, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(data) + 1, compat_names=False
    )
    ranked = [(guess["encoding"] or "utf-8", guess["confidence"]) for guess in guesses]
    encoding, _ = max(ranked, key=lambda guess: guess[1] * PRIOR.get(guess[0], 1))
    if not encoding.startswith("utf") and _is_mostly_utf8(data):
        raise UnicodeError("files in two encodings have been joined")
    return encoding


def _is_mostly_utf8(data: bytes) -> bool:
    beyond_ascii = data.decode(errors="replace").translate(dict.fromkeys(range(128)))
    return 0 < 2 * beyond_ascii.count("\ufffd") < len(beyond_ascii)


def _as_text(stream: BinaryIO, encoding: str) -> TextIO:
    try:
        text = io.TextIOWrapper(stream, encoding, newline="")
    except LookupError:
        raise ValueError(f"encoding {encoding!r} is unknown; give one such as cp1251") from None
    text.seek(0)
    if "\0" in text.readline().rstrip("\0\r\n "):
        raise UnicodeError("binary data")
    return text


def lines_of(text: TextIO) -> Iterator[str]:
    """Read from the first line, without the byte-order mark that a named encoding leaves."""
    text.seek(0)
    return chain([text.readline().removeprefix("\ufeff")], text)


def typed_lines(path: FilePath, encoding: str | None = None) -> list[str]:
    """Read a file of rules or headings, which has too few letters to tell a rarer code page by."""
    remedy = "save it again as UTF-8"
    with open_text(path, encoding, remedy) as text:
        if not text.encoding.startswith(("utf", "ascii", "cp1252")):
            raise ValueError(f"{path} is in a code page that is unclear; {remedy}")
        return [line.strip() for line in lines_of(text)]
