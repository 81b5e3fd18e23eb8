"""Reading the sheet of a workbook that holds the table."""

from typing import Any

from woffle._core.resources import FilePath
from woffle.tables.headers import (
    HEAD,
    Record,
    as_table,
    check_header,
    extent,
    find_header,
    has_name,
    is_filled,
)
from woffle.tables.table import Table, name_key

EXACT = 10**15  # a spreadsheet keeps 15 digits


def read_workbook(path: FilePath, column: str | None, sheet: str | None) -> Table:
    """Read `sheet`, or else the only sheet that could be meant."""
    sheets = _sheets(path, sheet)
    name = _choose(sheets, column, path)
    source, at = f"{path}, sheet {name!r}", find_header(sheets[name][:HEAD], column)
    records = _trimmed(sheets[name][at:])
    check_header(records[:HEAD], column, source)
    return as_table(records[0], records[1:], source=source, unit="row", titled=at > 0)


def _sheets(path: FilePath, wanted: str | None) -> dict[str, list[Record]]:
    """Read the wanted sheet, or every visible one, leaving out those that are empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with open(path, "rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
            if wanted is not None:
                names = [_named(wanted, book.sheet_names, path)]
            found = {name: _records(book, name) for name in names}
    except CalamineError as error:
        problem = f"is damaged, has a password or is not a workbook ({error})"
        raise ValueError(f"{path} {problem}; save it again as .xlsx") from None
    return {name: records for name, records in found.items() if records}


def _named(wanted: str, names: list[str], path: FilePath) -> str:
    for name in names:
        if name_key(name) == name_key(wanted):
            return name
    raise ValueError(f"{path} has no sheet {wanted!r}; choose from {', '.join(map(repr, names))}")


def _records(book: Any, name: str) -> list[Record]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    return [(place, list(map(_value, row))) for place, row in enumerate(rows, 1) if extent(row)]


def _value(cell: Any) -> Any:
    """Give a whole number as an integer, and an error such as #N/A as the text that it shows."""
    if type(cell) is float and cell.is_integer() and abs(cell) < EXACT:
        return int(cell)
    return cell.value if type(cell).__name__ == "CellError" else cell


def _choose(sheets: dict[str, list[Record]], column: str | None, path: FilePath) -> str:
    """Pick the sheet that has `column`, or else the longest if the others are only notes."""
    if not sheets:
        raise ValueError(f"{path} is empty; it needs a header, with the rows below it")
    headers = {name: rows[find_header(rows[:HEAD], column)][1] for name, rows in sheets.items()}
    options = [name for name in sheets if has_name(headers[name], column)]
    tables = [name for name in sheets if extent(headers[name]) > 1]
    if not options and tables == [max(sheets, key=lambda name: len(sheets[name]))]:
        return tables[0]
    if len(options := options or list(sheets)) > 1:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{path} has several sheets that could be meant; name one of {listed}")
    return options[0]


def _trimmed(records: list[Record]) -> list[Record]:
    """Drop the empty columns on either side of a table."""
    positions = range(len(records[0][1]))
    used = [at for at in positions if any(is_filled(cells[at]) for _, cells in records)]
    return [(place, cells[used[0] : used[-1] + 1]) for place, cells in records]
