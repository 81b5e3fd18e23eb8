"""Writing a table in the format that its suffix names."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from woffle._core.files import STANDARD_STREAM, check_writable, replacing
from woffle._core.resources import FilePath
from woffle.tables.cells import RESAVE, UNSAVED
from woffle.tables.csv_writing import print_csv, write_delimited
from woffle.tables.parquet import arrow, write_parquet
from woffle.tables.table import Table
from woffle.tables.workbooks import Workbook
from woffle.tables.xlsx_copying import copy_workbook, workbook_of
from woffle.tables.xlsx_writing import sheet_columns, write_workbook

WRITERS: dict[str, Callable[[Iterable[Table], Path], None]] = {
    ".csv": partial(write_delimited, separator=","),
    ".tsv": partial(write_delimited, separator="\t"),
    ".xlsx": write_workbook,
    ".parquet": write_parquet,
}


def write_table(tables: Table | Iterable[Table], path: FilePath) -> None:
    """Write a table, or batches of one, leaving any old file whole if that fails.

    `-` is CSV on standard output. A table from a workbook goes to .xlsx as a copy of that workbook.
    """
    check_output(path)
    given = _alike([tables] if isinstance(tables, Table) else tables)
    first = next(given)
    others = list(islice(given, 1)) if isinstance(first.origin, Workbook) else []
    book = workbook_of(first) if _suffix(path) == ".xlsx" and not others else None
    batches = map(_plain, chain([first], others, given))
    if path == STANDARD_STREAM:
        print_csv(batches)
        return
    with replacing(path) as draft:
        if book:
            copy_workbook(book, first, draft)
        else:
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


def check_fits(table: Table, path: FilePath | None) -> None:
    """Fail now if the format of `path` cannot hold a table; None is no output."""
    if path is None:
        return
    if _suffix(path) != ".xlsx":
        _plain(table)
    elif not workbook_of(table):
        sheet_columns(_plain(table), 1 + len(table))


def _plain(table: Table) -> Table:
    """Pass on a table, unless it has what only a copy of its workbook can keep."""
    if isinstance(table.origin, Workbook):
        for name, cells in zip(table.header, table.cells, strict=True):
            if name in table.origin.hidden:
                problem = f"has the hidden column {name!r}, which this output would show"
                raise ValueError(f"{table.source} {problem}; write .xlsx, or unhide or delete it")
            if UNSAVED in cells:
                problem = f"{table.where(cells.index(UNSAVED))}, column {name!r} has a formula"
                raise ValueError(f"{problem} with no value; write .xlsx, or {RESAVE}")
    return table


def _suffix(path: FilePath) -> str:
    return Path(path).suffix.lower()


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
