"""Keeping two programs that opened one codebook from saving over each other's edits."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from woffle._core.files import version_of
from woffle._core.resources import FilePath


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = path.with_name(f"{path.name}.lock")
    try:
        lock.touch(exist_ok=False)
    except FileExistsError:
        remedy = f"try again, or if no other is running delete {lock}"
        raise ValueError(f"another program is saving {path}; {remedy}") from None
    try:
        yield
    finally:
        lock.unlink()


@dataclass
class Source:
    """The file that a hierarchy was loaded from, as this program last saw it."""

    path: Path | None = None
    version: tuple[object, ...] = ()

    @classmethod
    def at(cls, path: FilePath) -> Self:
        real = Path(os.path.realpath(path))
        return cls(real, version_of(real))

    @contextmanager
    def saving(self, path: FilePath) -> Iterator[None]:
        """Let the block write to a path, unless it is this file and another has changed it."""
        if (real := Path(os.path.realpath(path))) != self.path:
            yield
            return
        with _locked(real):
            if version_of(real) not in (self.version, ()):
                remedy = "nothing was saved, so open it and make these edits again"
                raise ValueError(f"{path} has changed since it was opened; {remedy}")
            yield
            self.version = version_of(real)
