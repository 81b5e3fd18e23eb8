"""A file is replaced whole or not at all."""

import errno
import os
import shutil
import stat
import subprocess
import sys

import pytest

from woffle._core.files import check_writable, replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and resource limits")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    return path


def replace(path, then=None):
    with replacing(path) as draft:
        draft.write_text("new")
        if then:
            raise then


def test_the_old_file_stays_until_the_block_ends(old):
    with replacing(old) as draft:
        draft.write_text("new")
        assert old.read_text() == "old"
    assert old.read_text() == "new"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, ValueError, OSError])
def test_a_failure_leaves_only_the_old_file(old, failure):
    with pytest.raises(failure):
        replace(old, then=failure)
    assert old.read_text() == "old"
    assert list(old.parent.iterdir()) == [old]


def test_a_failed_write_names_the_output(old):
    with pytest.raises(OSError, match=r"No space left: '.*out\.csv'"):
        replace(old, then=OSError(errno.ENOSPC, "No space left"))


@posix
def test_a_disk_that_fills_leaves_the_old_file_in_every_format(tmp_path):
    paths = [tmp_path / f"out.{suffix}" for suffix in ("csv", "parquet", "xlsx")]
    script = """
import resource, sys
from woffle.tables import Table, write_table
table = Table.from_columns({"text": [f"item {n}" for n in range(2000)]})
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
for path in sys.argv[1:]:
    try:
        write_table(table, path)
    except OSError as error:
        print(error.filename)
"""
    for path in paths:
        path.write_text("old")
    run = subprocess.run([sys.executable, "-B", "-c", script, *paths], capture_output=True)
    assert (run.stdout.decode().splitlines(), run.stderr) == (list(map(str, paths)), b"")
    assert sorted(tmp_path.iterdir()) == paths
    assert {path.read_text() for path in paths} == {"old"}


@posix
def test_permissions_are_the_old_files_or_else_the_usual_ones(old):
    fresh, usual = old.with_name("fresh"), old.stat().st_mode
    old.chmod(0o640)
    replace(old)
    replace(fresh)
    assert (stat.S_IMODE(old.stat().st_mode), fresh.stat().st_mode) == (0o640, usual)


@posix
def test_a_link_still_points_at_the_file(old):
    link = old.with_name("link.csv")
    link.symlink_to(old)
    replace(link)
    assert (link.is_symlink(), old.read_text()) == (True, "new")


@posix
def test_a_pipe_is_written_in_place(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        replace(pipe)
        assert (reader.read(), pipe.is_fifo()) == ("new", True)


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_refused_under_another_name(old, link):
    link(old, other := old.with_name("other.csv"))
    with pytest.raises(ValueError, match="also an input"):
        check_writable(other, old.with_name("absent.csv"), old)


@pytest.mark.skipif(sys.platform != "linux", reason="Linux locks a running program as Excel a file")
def test_a_file_that_another_program_holds_is_refused(tmp_path):
    held = shutil.copy(shutil.which("cat"), tmp_path / "out.xlsx")
    with (
        subprocess.Popen(["cat"], executable=held, stdin=subprocess.PIPE),
        pytest.raises(PermissionError, match="open in another program"),
    ):
        check_writable(held)
    check_writable(held)


def test_the_file_behind_standard_input_is_refused(old, monkeypatch):
    with old.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(ValueError, match="also an input"):
            check_writable(old, "-")


@pytest.mark.parametrize(("name", "cause"), [("absent/out.csv", "no folder"), ("", "is a folder")])
def test_a_path_that_cannot_be_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(OSError, match=cause):
        check_writable(tmp_path / name)
