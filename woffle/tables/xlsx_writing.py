"""Writing a workbook in which text stays text, and nothing is cut short."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from woffle.tables.cells import is_missing, values_of
from woffle.tables.sheets import EXACT
from woffle.tables.table import Table

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767  # Excel's limits
FIRST_DAY = date(1900, 3, 1)  # Excel's calendar is wrong or missing before this
STYLES = {
    datetime: {"num_format": "yyyy-mm-dd hh:mm:ss"},
    date: {"num_format": "yyyy-mm-dd"},
    time: {"num_format": "hh:mm:ss"},
    timedelta: {"num_format": "[h]:mm:ss"},
    str: {"num_format": "@"},  # still text after the cell is edited
}
_REMEDY = "write .csv or .parquet instead"


def write_workbook(tables: Iterable[Table], path: Path) -> None:
    """Write one sheet, a row at a time, with its header in view."""
    import xlsxwriter

    with tempfile.TemporaryDirectory() as folder:
        options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(path, options)
        sheet = book.add_worksheet()
        styles = {kind: book.add_format(style) for kind, style in STYLES.items()}
        sheet.freeze_panes(1, 0)
        try:
            for row, cells in enumerate(_rows(tables, sheet)):
                for column, cell in enumerate(cells):
                    _write_cell(sheet, (row, column), cell, styles)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.row_data_fh.close()


def _rows(tables: Iterable[Table], sheet: Any) -> Iterator[Sequence[Any]]:
    """Give the header and then each row."""
    total = 1
    for index, table in enumerate(tables):
        total += len(table)
        columns = sheet_columns(table, total)
        if index == 0:
            for at, (name, cells) in enumerate(zip(table.header, columns, strict=True)):
                sheet.set_column(at, at, column_width([name, *cells[:100]]))
            yield table.header
        yield from zip(*columns, strict=True)


def sheet_columns(table: Table, last_row: int) -> list[list[Any]]:
    """Give a table's cells as a sheet will hold them, refusing what it cannot."""
    if last_row > MOST_ROWS or len(table.header) > MOST_COLUMNS:
        limits = f"{MOST_ROWS - 1:,} rows and {MOST_COLUMNS:,} columns"
        raise ValueError(f"{table.source} does not fit in a sheet's {limits}; {_REMEDY}")
    columns = [list(map(_storable, values_of(cells))) for cells in table.cells]
    for name, cells in zip(table.header, columns, strict=True):
        for row, cell in enumerate([name, *cells], -1):
            if isinstance(cell, str) and len(cell) > LONGEST_CELL:
                place = f"{table.where(row)}, column {name!r}" if row >= 0 else "the header"
                size = f"has {len(cell):,} characters and a sheet's cell holds {LONGEST_CELL:,}"
                raise ValueError(f"{place} {size}; {_REMEDY}")
    return columns


def column_width(cells: list[Any]) -> int:
    """Fit a column to its first cells, since a date that does not fit shows as ####."""
    return min(max(10, *(len(str(cell)) + 2 for cell in cells)), 60)


def _storable(cell: Any) -> Any:
    """Keep a value that a sheet can hold, and spell out any other.

    >>> _storable(12), _storable(12345678901234567890), _storable(date(1850, 1, 2))
    (12, '12345678901234567890', '1850-01-02')
    """
    return "" if is_missing(cell) else cell if _fits(cell) else str(cell)


def _fits(cell: Any) -> bool:
    if getattr(cell, "tzinfo", None) or getattr(cell, "microsecond", 0) % 1000:
        return False
    match cell:
        case int():
            return abs(cell) < EXACT
        case float():
            return abs(cell) < 1e308
        case Decimal():
            return cell.is_finite() and Decimal(f"{float(cell):.15g}") == cell
        case date():
            return cell.toordinal() >= FIRST_DAY.toordinal()
    return isinstance(cell, time) or (isinstance(cell, timedelta) and cell.days >= 0)


def _write_cell(sheet: Any, at: tuple[int, int], cell: Any, styles: dict[type, Any]) -> None:
    style = next((style for kind, style in styles.items() if isinstance(cell, kind)), None)
    if not isinstance(cell, str) or not cell:
        sheet.write(*at, cell, style)
    elif cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter takes this for its own XML
        sheet.write_rich_string(*at, cell[0], cell[1], cell[2:], style)
    else:
        sheet.write_string(*at, cell, style)
