"""Where the files that ship with woffle are."""

from os import PathLike
from pathlib import Path

FilePath = str | PathLike[str]

_PACKAGE = Path(__file__).parents[1]

DATA = _PACKAGE / "data"
# A wheel holds etc/ inside the package, and a checkout beside it.
ETC = _PACKAGE / "etc" if (_PACKAGE / "etc").is_dir() else _PACKAGE.parent / "etc"


def listed(path: FilePath) -> frozenset[str]:
    """Read a list of words that are separated by white space, with `#` comments."""
    lines = Path(path).read_text("utf-8-sig").splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())
