"""Writing CSV and TSV that Excel opens safely."""

import csv
import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import BinaryIO

from woffle.tables.cells import as_strings
from woffle.tables.formulas import escape
from woffle.tables.table import Table


def write_delimited(tables: Iterable[Table], path: Path, separator: str) -> None:
    """Write UTF-8 with the byte-order mark that Excel needs to keep accents."""
    with path.open("wb") as stream:
        _write(tables, stream, separator, for_excel=True)


def print_csv(tables: Iterable[Table]) -> None:
    """Write to standard output: as for Excel if that is a new file, and plainly to a pipe."""
    sys.stdout.flush()
    _write(tables, sys.stdout.buffer, ",", for_excel=_is_new_file(sys.stdout.buffer))


def _is_new_file(stream: BinaryIO) -> bool:
    """Ask the system, since on Windows a pipe too says that it can seek."""
    with suppress(OSError):
        status = os.fstat(stream.fileno())
        return stat.S_ISREG(status.st_mode) and status.st_size == 0
    return False


def _write(tables: Iterable[Table], stream: BinaryIO, separator: str, *, for_excel: bool) -> None:
    mark, end = ("\ufeff", "\r\n") if for_excel else ("", "\n")
    for index, table in enumerate(tables):
        if index == 0:
            stream.write((mark + _text([escape(list(table.header))], separator, end)).encode())
        columns = (escape(as_strings(cells)) for cells in table.cells)
        stream.write(_text(zip(*columns, strict=True), separator, end).encode())
        stream.flush()


def _text(rows: Iterable[Iterable[str]], separator: str, end: str) -> str:
    """Format rows. `csv` quotes only the line breaks in its own line end, so that stays CRLF."""
    lines: list[str] = []
    csv.writer(SimpleNamespace(write=lines.append), delimiter=separator).writerows(rows)
    return "".join([line[:-2] + end for line in lines])
