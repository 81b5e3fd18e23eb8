"""Reading the sheet of a workbook that holds the table."""

import io
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, is_zipfile

from woffle._core.resources import FilePath
from woffle.tables.cells import as_strings
from woffle.tables.headers import (
    HEAD,
    Record,
    as_tables,
    check_header,
    counted_rows,
    find_header,
    has_name,
    header_notes,
    is_filled,
    made_up_names,
)
from woffle.tables.sheets import Sheet, read_sheet, read_xlsx_sheet
from woffle.tables.table import Table, name_key
from woffle.tables.xlsx_parts import opened, sheet_parts

VALUES_ONLY = "read its values alone, hidden ones too; save it as .xlsx to keep its look"


class Workbook(NamedTuple):
    """The .xlsx file that a table came from, and where the table lies in it."""

    content: bytes
    part: str
    table: Table  # as it was read
    header_row: int | None
    free_column: int  # the first to the right of the table
    hidden: list[str]  # the names of its hidden columns


def read_workbook(path: FilePath, column: str | None, sheet: str | None, *, header: bool) -> Table:
    """Read `sheet`, or else the only sheet that could be meant."""
    content = Path(path).read_bytes()
    sheets, parts = _sheets(content, path, sheet)
    name = _choose(sheets, column, path)
    found, source = sheets[name], f"{path}, sheet {name!r}"
    at = find_header(found.records[:HEAD], column) if header else 0
    found, top = _trimmed(found, at), found.records[at].place
    if header:
        check_header(found.records[:HEAD], at, column, source)
    table = _table(found, at, column, source, header)
    if name not in parts:
        return replace(table, notes=(*table.notes, VALUES_ONLY))
    numbers = zip(table.header, found.columns, strict=True)
    hidden = [title for title, number in numbers if number in found.hidden_columns]
    free = _free_column(sheets[name], at, found.columns[-1])
    book = Workbook(content, parts[name], table, top if header else None, free, hidden)
    return replace(table, origin=book)


def _trimmed(sheet: Sheet, at: int) -> Sheet:
    """Drop the empty columns on either side of the table that starts at record `at`."""
    rows = sheet.records[at:]
    used = [i for i in range(len(sheet.columns)) if any(is_filled(row.cells[i]) for row in rows)]
    own = slice(used[0], used[-1] + 1)
    records = [Record(place, cells[own], gap) for place, cells, gap in sheet.records]
    return sheet._replace(records=records, columns=sheet.columns[own])


def _free_column(sheet: Sheet, at: int, last: int) -> int:
    """Pass the table's merged cells, and hidden columns whose titles a new column would show."""
    merged = (area.right for area in sheet.merged if area.bottom >= sheet.records[at].place)
    titles = (
        pair for row in sheet.records[:at] for pair in zip(sheet.columns, row.cells, strict=True)
    )
    hidden = (
        number for number, cell in titles if number in sheet.hidden_columns and is_filled(cell)
    )
    return 1 + max([last, *merged, *hidden])


def _table(sheet: Sheet, at: int, column: str | None, source: str, header: bool) -> Table:
    top, *rows = sheet.records[at:]
    if header:
        names, notes = as_strings(top.cells), header_notes(top.cells, at, column)
    else:
        names, notes, rows = made_up_names(len(top.cells)), [], [top._replace(gap=0), *rows]
    if sheet.hidden_rows:
        notes.append(f"read {counted_rows(sheet.hidden_rows, 'hidden')} with the rest")
    _fill_merged(rows, sheet)
    start = Table(tuple(names), (), (), source, "row", top.place if at else None)
    return next(as_tables(replace(start, notes=tuple(notes)), rows, None))


def _sheets(
    content: bytes, path: FilePath, wanted: str | None
) -> tuple[dict[str, Sheet], dict[str, str]]:
    """Read the wanted sheet or each visible one, less the empty, and give an .xlsx's parts."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        listed = opened(content).namelist() if is_zipfile(io.BytesIO(content)) else []
        parts = sheet_parts(opened(content)) if "xl/workbook.xml" in listed else {}
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        found = {
            name: read_xlsx_sheet(book, name, content, parts[name])
            if name in parts
            else read_sheet(book, name, merges=not listed)  # calamine has none for .ods
            for name in (names if wanted is None else [_named(wanted, book.sheet_names, path)])
        }
    except (CalamineError, BadZipFile, ParseError, KeyError, zlib.error) as error:
        problem = f"is damaged, has a password or is not a workbook ({error})"
        raise ValueError(f"{path} {problem}; save it again as .xlsx") from None
    return {name: sheet for name, sheet in found.items() if sheet.records}, parts


def _named(wanted: str, names: list[str], path: FilePath) -> str:
    for name in names:
        if name_key(name) == name_key(wanted):
            return name
    raise ValueError(f"{path} has no sheet {wanted!r}; choose from {', '.join(map(repr, names))}")


def _choose(sheets: dict[str, Sheet], column: str | None, path: FilePath) -> str:
    """Pick the only sheet, or the only one that has `column`."""
    if not sheets:
        raise ValueError(f"{path} is empty; it needs a header, with the rows below it")
    heads = {name: sheet.records[:HEAD] for name, sheet in sheets.items()}
    options = [
        n for n, head in heads.items() if has_name(head[find_header(head, column)].cells, column)
    ]
    if len(options := options or list(sheets)) > 1:
        listed = ", ".join(map(repr, options))
        raise ValueError(f"{path} has several sheets that could be meant; name one of {listed}")
    return options[0]


def _fill_merged(rows: list[Record], sheet: Sheet) -> None:
    """Give a merged cell's value to the rows below its first."""
    cells: dict[int, list[Any]] = {row.place: row.cells for row in rows}
    for area in sheet.merged:
        if area.top in cells and area.left in sheet.columns:
            at = sheet.columns.index(area.left)
            for place in filter(cells.__contains__, range(area.top + 1, area.bottom + 1)):
                cells[place][at] = cells[area.top][at]
