"""Where the files that ship with woffle are."""

from os import PathLike
from pathlib import Path

FilePath = str | PathLike[str]

_PACKAGE = Path(__file__).parents[1]

DATA = _PACKAGE / "data"
# A wheel holds etc/ inside the package, and a checkout beside it.
ETC = _PACKAGE / "etc" if (_PACKAGE / "etc").is_dir() else _PACKAGE.parent / "etc"


def words_in(text: str) -> frozenset[str]:
    """Give the words of a list, which are separated by white space, with `#` comments."""
    return frozenset(word for line in text.splitlines() for word in line.partition("#")[0].split())


def listed(path: FilePath) -> frozenset[str]:
    """Read a list of words."""
    return words_in(Path(path).read_text("utf-8-sig"))
