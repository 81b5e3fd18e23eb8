"""Reading and writing a table in the format that its suffix names."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from woffle._core.decoding import open_text, source_name
from woffle._core.files import STANDARD_STREAM, check_writable, replacing
from woffle._core.resources import FilePath
from woffle.tables.csv_writing import print_csv, write_delimited
from woffle.tables.delimited import ORIGINAL, check_untabbed, read_delimited, read_lines
from woffle.tables.parquet import arrow, read_parquet, write_parquet
from woffle.tables.table import Table, name_key
from woffle.tables.workbooks import read_workbook
from woffle.tables.xlsx_writing import sheet_columns, write_workbook

BATCH = 50_000  # rows; larger batches take more memory and repeat less work
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
READABLE = (".txt", ".csv", ".tsv", *WORKBOOKS, ".parquet")
WRITERS: dict[str, Callable[[Iterable[Table], Path], None]] = {
    ".csv": partial(write_delimited, separator=","),
    ".tsv": partial(write_delimited, separator="\t"),
    ".xlsx": write_workbook,
    ".parquet": write_parquet,
}


def read_table(
    path: FilePath,
    column: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a whole file, with its texts in `column`.

    A `.txt` file, and `-` for standard input, have a text on each line, unless a column is named.
    """
    [table] = read_batches(path, column, rows=None, sheet=sheet, encoding=encoding)
    return table


def read_batches(
    path: FilePath,
    column: str | None = None,
    *,
    rows: int | None = BATCH,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """Read a file as one or more tables of up to `rows` rows. A workbook comes as one table.

    The first is read at once, so that a wrong path or column fails here.
    """
    if rows is not None and rows < 1:
        raise ValueError(f"rows is {rows}; give 1 or more")
    tables = _read(path, column, rows, sheet, encoding)
    first = next(tables).choose(column)
    return chain([first], map(partial(replace, chosen=first.chosen), tables))


def write_table(tables: Table | Iterable[Table], path: FilePath) -> None:
    """Write a table, or batches of one, leaving any old file whole if that fails.

    `-` is CSV on standard output.
    """
    check_output(path)
    batches = _alike([tables] if isinstance(tables, Table) else tables)
    if path == STANDARD_STREAM:
        print_csv(batches)
    else:
        with replacing(path) as draft:
            WRITERS[_suffix(path)](batches, draft)


def check_output(path: FilePath, *inputs: FilePath) -> None:
    """Fail now if `write_table` could not write to `path`, or would overwrite one of `inputs`."""
    if path == STANDARD_STREAM:
        return
    check_writable(path, *inputs)
    if _suffix(path) not in WRITERS:
        raise ValueError(f"cannot write {path}: end its name with one of {', '.join(WRITERS)}")
    if _suffix(path) == ".parquet":
        arrow()


def check_fits(table: Table, path: FilePath) -> None:
    """Fail now if the format of `path` cannot hold a table."""
    if _suffix(path) == ".xlsx":
        sheet_columns(table, 1 + len(table))


def _suffix(path: FilePath) -> str:
    return Path(path).suffix.lower()


def _read(
    path: FilePath, column: str | None, rows: int | None, sheet: str | None, encoding: str | None
) -> Iterator[Table]:
    suffix = _suffix(path)
    if suffix and suffix not in READABLE:
        raise ValueError(f"cannot read {path}: save it as one of {', '.join(READABLE)}")
    if suffix in WORKBOOKS:
        yield read_workbook(path, column, sheet)
    elif sheet is not None:
        raise ValueError(f"{source_name(path)} is not a workbook; leave out sheet {sheet!r}")
    elif suffix == ".parquet":
        yield from read_parquet(path, rows)
    else:
        yield from _read_text(path, column, rows, encoding)


def _read_text(
    path: FilePath, column: str | None, rows: int | None, encoding: str | None
) -> Iterator[Table]:
    suffix, source = _suffix(path), source_name(path)
    whole_lines = column is None or (suffix == ".txt" and name_key(column) == ORIGINAL)
    with open_text(path, encoding) as text:
        if suffix == ".txt" and column is None:
            check_untabbed(text, source)
        if suffix in ("", ".txt") and whole_lines:
            yield from read_lines(text, source, rows)
        else:
            yield from read_delimited(text, source, column, rows)


def _alike(tables: Iterable[Table]) -> Iterator[Table]:
    """Pass on batches, of which there must be at least one, and all with the same columns."""
    header = None
    for table in tables:
        if not isinstance(table, Table):
            raise TypeError(f"expected a Table, not {type(table).__name__}; see Table.from_columns")
        if header not in (None, table.header):
            raise ValueError(f"a batch has columns {table.header}; give each the first's {header}")
        header = table.header
        yield table
    if header is None:
        raise ValueError("there is no table to write; give at least one, even if it has no rows")
