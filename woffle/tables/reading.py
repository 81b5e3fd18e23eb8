"""Reading a table in the format that its suffix names."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TextIO

from woffle._core.decoding import open_text, source_name
from woffle._core.resources import FilePath
from woffle.tables.delimited import read_delimited
from woffle.tables.headers import ORIGINAL
from woffle.tables.lines import check_unseparated, read_lines, starts_with_name
from woffle.tables.parquet import read_parquet
from woffle.tables.table import Table, name_key
from woffle.tables.workbooks import read_workbook

BATCH = 50_000  # rows; larger batches take more memory and repeat less work
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
READABLE = (".txt", ".csv", ".tsv", *WORKBOOKS, ".parquet")


def read_table(
    path: FilePath,
    column: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool = True,
) -> Table:
    """Read a whole file, with its texts in `column`.

    A `.txt` file, and `-` for standard input, have a text on each line, unless a column is named.
    Without a `header`, the columns are `column_1` and so on, or `original` if there is one.
    """
    [table] = read_batches(path, column, rows=None, sheet=sheet, encoding=encoding, header=header)
    return table


def read_batches(
    path: FilePath,
    column: str | None = None,
    *,
    rows: int | None = BATCH,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool = True,
) -> Iterator[Table]:
    """Read a file as one or more tables of up to `rows` rows. A workbook comes as one table.

    The first is read at once, so that a wrong path or column fails here.
    """
    if rows is not None and rows < 1:
        raise ValueError(f"rows is {rows}; give 1 or more")
    tables = _read(path, column, rows, sheet, encoding, header)
    first = next(tables).choose(column)
    return chain([first], map(partial(replace, chosen=first.chosen), tables))


def _read(
    path: FilePath,
    column: str | None,
    rows: int | None,
    sheet: str | None,
    encoding: str | None,
    header: bool,
) -> Iterator[Table]:
    suffix = Path(path).suffix.lower()
    if suffix and suffix not in READABLE:
        raise ValueError(f"cannot read {path}: save it as one of {', '.join(READABLE)}")
    if suffix in WORKBOOKS:
        yield read_workbook(path, column, sheet, header=header)
    elif sheet is not None:
        raise ValueError(f"{source_name(path)} is not a workbook; leave out sheet {sheet!r}")
    elif suffix == ".parquet":
        yield from read_parquet(path, rows)
    else:
        with open_text(path, encoding) as text:
            tables = _read_text(text, path, column, rows, header)
            is_sure = encoding or text.encoding.startswith(("utf", "ascii"))
            note = f"read it as {text.encoding}; if its letters look wrong, pass --encoding"
            yield from tables if is_sure else (replace(t, notes=(note, *t.notes)) for t in tables)


def _read_text(
    text: TextIO, path: FilePath, column: str | None, rows: int | None, header: bool
) -> Iterator[Table]:
    suffix, source = Path(path).suffix.lower(), source_name(path)
    if suffix in ("", ".txt") and column is None:
        check_unseparated(text, source)
        return read_lines(text, source, rows)
    if suffix in ("", ".txt") and name_key(column) == ORIGINAL:
        is_output = not suffix and starts_with_name(text, ORIGINAL)  # woffle's own, through a pipe
        if not is_output:
            return read_lines(text, source, rows)
    return read_delimited(text, source, column, rows, header=header)
