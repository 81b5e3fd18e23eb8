"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from woffle._core.resources import FilePath

STANDARD_STREAM = "-"


def check_writable(path: FilePath, *inputs: FilePath) -> None:
    """Refuse a path that cannot be written, or that is one of `inputs` under any name."""
    target = Path(os.path.realpath(path))
    if not target.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path}: there is no folder {target.parent}; make it")
    if target.is_dir():
        raise IsADirectoryError(f"cannot write {path}: it is a folder; name a file")
    if any(_is_same(target, source) for source in inputs):
        raise ValueError(f"cannot write {path}: it is also an input; choose another name")
    for place in [path] if _is_device(path) else [target, target.parent]:
        if os.path.exists(place) and not os.access(place, os.W_OK):
            raise PermissionError(f"cannot write {path}: {place} is read-only; choose another")
    try:
        if target.is_file():
            target.open("rb+").close()  # which Windows refuses while Excel has it open
    except OSError as error:
        problem = f"it is open in another program, or locked ({error.strerror})"
        raise PermissionError(f"cannot write {path}: {problem}; close it") from None


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """Give a temporary path, which takes the place of `path` only if the block succeeds.

    An existing file keeps its permissions, and a link still points at it.
    """
    check_writable(path)
    if _is_device(path):
        yield Path(path)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".woffle-{os.urandom(6).hex()}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        if error.errno and error.filename in (None, draft, str(draft)):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)


def version_of(*paths: Path) -> tuple[object, ...]:
    """Give a key for a cache, which changes whenever one of the files does."""
    found = [(path, path.stat()) for path in paths if path.is_file()]
    return tuple((path, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for path, s in found)


def _is_device(path: FilePath) -> bool:
    """Tell a pipe or a device, which is written in place, from a file, which is replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _is_same(target: Path, source: FilePath) -> bool:
    with suppress(OSError):
        found = os.stat(sys.stdin.fileno() if source == STANDARD_STREAM else source)
        return os.path.samestat(target.stat(), found)
    return False
