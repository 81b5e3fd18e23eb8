"""Copying a workbook with columns added to one sheet, and all else as it was."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from woffle.tables.table import Table
from woffle.tables.workbooks import Workbook
from woffle.tables.xlsx_parts import (
    attribute,
    column_letters,
    column_number,
    element,
    escaped,
    opened,
    read_part,
    related,
    without,
    write_copy,
)
from woffle.tables.xlsx_ranges import wider_ranges, wider_table
from woffle.tables.xlsx_writing import MOST_COLUMNS, column_width, sheet_columns

_MACRO_BOOK = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
_PLAIN_BOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"


def workbook_of(table: Table) -> Workbook | None:
    """Give the workbook that a table was read from, if it has only gained columns since."""
    if not isinstance(book := table.origin, Workbook):
        return None
    own = len(book.table.header)
    kept = (table.header[:own], table.cells[:own], table.places)
    return book if kept == (book.table.header, book.table.cells, book.table.places) else None


def copy_workbook(book: Workbook, table: Table, path: Path) -> None:
    """Write `book` with the columns that `table` has gained."""
    own, archive = len(book.table.header), opened(book.content)
    added = replace(table, header=table.header[own:], cells=table.cells[own:])
    if book.free_column + len(added.header) > MOST_COLUMNS + 1:
        raise ValueError(f"{table.source} has no room on its right; delete its last columns")
    changes = _without_macros(archive)
    if added.header:
        changes[book.part] = _wider_sheet(read_part(archive, book.part), book, added)
        for part in related(archive, book.part, "/table").values():
            changes[part] = wider_table(read_part(archive, part), book, added.header)
    with path.open("wb") as file:
        write_copy(archive, changes, file, ZIP_DEFLATED)


def _wider_sheet(xml: str, book: Workbook, added: Table) -> str:
    columns, first = sheet_columns(added, 0), book.free_column
    values = dict(zip(added.places, zip(*columns, strict=True), strict=True))
    if book.header_row:
        values[book.header_row] = added.header
    place = 0

    def wider_row(row: re.Match[str]) -> str:
        nonlocal place
        place = int(attribute(row["attributes"], "r") or place + 1)
        if place not in values:
            return row[0]
        return _wider_row(row, place, first, values[place], styled=place == book.header_row)

    widths = [column_width([n, *c[:100]]) for n, c in zip(added.header, columns, strict=True)]
    xml = element("dimension").sub("", _with_widths(xml, first, widths), 1)
    return wider_ranges(element("row").sub(wider_row, xml), book, len(columns))


def _wider_row(
    row: re.Match[str], place: int, first: int, values: Sequence[Any], styled: bool
) -> str:
    """Put cells in a row, over any blank ones there. A header's take the style on their left."""
    x, left, right, number, style = row["prefix"], [], [], 0, ""
    for cell in element("c").finditer(row["body"] or ""):
        letters = attribute(cell["attributes"], "r").rstrip("0123456789")
        number = column_number(letters) or number + 1
        if number < first:
            left.append(cell[0])
            style = attribute(cell["attributes"], "s") if styled else ""
        elif number >= first + len(values):
            right.append(cell[0])
    new = (
        _cell(x, f' r="{column_letters(at)}{place}"' + f' s="{style}"' * bool(style), value)
        for at, value in enumerate(values, first)
    )
    return f"<{x}row{without(row['attributes'], 'spans')}>{''.join([*left, *new, *right])}</{x}row>"


def _cell(x: str, attributes: str, value: Any) -> str:
    if isinstance(value, bool):
        return f'<{x}c{attributes} t="b"><{x}v>{value:d}</{x}v></{x}c>'
    if isinstance(value, int | float):
        return f"<{x}c{attributes}><{x}v>{value}</{x}v></{x}c>"
    if value == "":
        return f"<{x}c{attributes}/>"
    text = f'<{x}t xml:space="preserve">{escaped(value)}</{x}t>'
    return f'<{x}c{attributes} t="inlineStr"><{x}is>{text}</{x}is></{x}c>'


def _with_widths(xml: str, first: int, widths: list[int]) -> str:
    """Size the new columns, cutting them out of any span of columns that is styled or hidden."""
    start = re.search(r"<(\w+:|)sheetData\b", xml)
    assert start is not None
    x, top, last = start[1], xml[: start.start()], first + len(widths) - 1
    spans = [(at, at, f' width="{w}" customWidth="1"') for at, w in enumerate(widths, first)]
    for old in element("col").finditer(top):
        low, high = (int(attribute(old["attributes"], end)) for end in ("min", "max"))
        rest = without(old["attributes"], "min", "max")
        spans += [(low, min(high, first - 1), rest), (max(low, last + 1), high, rest)]
    cols = (f'<{x}col min="{a}" max="{b}"{rest}/>' for a, b, rest in sorted(spans) if a <= b)
    return f"{element('cols').sub('', top)}<{x}cols>{''.join(cols)}</{x}cols>{xml[start.start() :]}"


def _without_macros(archive: ZipFile) -> dict[str, str | None]:
    """Give the changes that make an .xlsx of an .xlsm, which Excel opens under no other name."""
    changes: dict[str, str | None] = {n: None for n in archive.namelist() if "vbaProject" in n}
    for name in "[Content_Types].xml", "xl/_rels/workbook.xml.rels":
        listing = read_part(archive, name).replace(_MACRO_BOOK, _PLAIN_BOOK)
        changes[name] = re.sub(r"<(?:Override|Relationship)\s[^>]*vbaProject[^>]*/>", "", listing)
    return changes
