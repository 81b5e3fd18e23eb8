"""Paths for C++ libraries, such as fastText, that open files by a name of bytes."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

LONGEST_PATH = 32_767  # characters, on Windows


def narrow(path: Path) -> bytes:
    """Spell the path of an existing file as the system reads it; a string would go as UTF-8."""
    if sys.platform != "win32":
        return os.fsencode(path)
    short = ctypes.create_unicode_buffer(LONGEST_PATH)  # such as C:\Users\RENE~1
    ctypes.windll.kernel32.GetShortPathNameW(str(path), short, LONGEST_PATH)
    return in_code_page(str(path), short.value, "mbcs")


def in_code_page(name: str, short_name: str, code_page: str) -> bytes:
    """Encode a file's name, or its short name if the code page lacks one of the letters.

    >>> in_code_page("René", "REN~1", "cp1252"), in_code_page("Łucja", "UCJA~1", "cp1252")
    (b'Ren\\xe9', b'UCJA~1')
    """
    for spelling in name, short_name or name:
        with suppress(UnicodeEncodeError):
            return spelling.encode(code_page)
    raise ValueError(
        f"fastText cannot open {name}, as this computer's code page lacks one of its letters; "
        "use a folder whose path has only English letters"
    )
