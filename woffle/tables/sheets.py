"""Reading a sheet's values with calamine, and from its XML what calamine does not tell."""

import io
import re
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from woffle.tables.cells import UNSAVED
from woffle.tables.headers import Record, extent, with_gaps
from woffle.tables.xlsx_parts import (
    CELL_PLACE,
    PREFIX,
    Area,
    attribute,
    column_letters,
    column_number,
    opened,
    read_part,
    without,
    write_copy,
)

EXACT = 10**15  # a spreadsheet keeps 15 digits
MOST_CELLS = 1_000_000  # calamine fills in a sheet's whole area; above this, its gaps are closed

_HIDDEN = r"""(\s(?:[^>]*\s)?hidden=["'](?:1|true)["'][^>]*)>"""
_FORMULA_ALONE = re.compile(
    rf"<{PREFIX}c(\s[^>]*)>\s*<{PREFIX}f\b[^>]*(?:/>|>[^<]*</{PREFIX}f>)"
    rf"\s*(?:<{PREFIX}v\s*/>|<{PREFIX}v></{PREFIX}v>)?\s*</({PREFIX})c>"
)


class Sheet(NamedTuple):
    """The rows of a sheet that are not empty, and how it shows them."""

    records: list[Record]
    columns: Sequence[int]  # the number in the sheet of each of a record's cells
    merged: list[Area]
    hidden_columns: frozenset[int] = frozenset()
    hidden_rows: int = 0


def read_sheet(book: Any, name: str, *, merges: bool, places: Sequence[int] = ()) -> Sheet:
    """Read a sheet of any format, as far as calamine can."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    corners = sheet.merged_cell_ranges if merges else []
    merged = [Area(a + 1, b + 1, c + 1, d + 1) for (b, a), (d, c) in corners]
    numbered = zip(places or count(1), rows, strict=False)
    records = with_gaps((place, list(map(_value, row))) for place, row in numbered if extent(row))
    return Sheet(list(records), range(1, len(rows[0]) + 1 if rows else 1), merged)


def read_xlsx_sheet(book: Any, name: str, content: bytes, part: str) -> Sheet:
    """Read a sheet of an .xlsx file, in memory that follows its cells and not its corners."""
    archive = opened(content)
    xml = read_part(archive, part)
    marked = _FORMULA_ALONE.sub(_marked, xml) if re.search(rf"<{PREFIX}f\b", xml) else xml
    closed, rows, columns = _closed_up(marked)
    if closed != xml:
        write_copy(archive, {part: closed}, copy := io.BytesIO())
        book = type(book).from_filelike(io.BytesIO(copy.getvalue()))
    sheet = read_sheet(book, name, merges=True, places=rows)
    sheet = sheet._replace(columns=columns or sheet.columns)
    return _with_hidden(sheet, xml) if "hidden=" in xml else sheet


def _value(cell: Any) -> Any:
    """Give a whole number as an integer, and an error such as #N/A as the text that it shows."""
    if type(cell) is float and cell.is_integer() and abs(cell) < EXACT:
        return int(cell)
    return cell.value if type(cell).__name__ == "CellError" else cell


def _marked(cell: re.Match[str]) -> str:
    """Give a value to a formula that was saved without one; one of type `str` gave ""."""
    attributes, x = cell.groups()
    if attribute(attributes, "t") == "str":
        return cell[0]
    return f'<{x}c{without(attributes, "t")} t="str"><{x}v>{UNSAVED}</{x}v></{x}c>'


def _closed_up(xml: str) -> tuple[str, list[int], list[int]]:
    """Number a sparse sheet's rows and columns without gaps, and give their true numbers."""
    places = CELL_PLACE.findall(xml)
    columns = sorted(map(column_number, {letters for _, letters, _ in places}))
    rows = sorted(map(int, {digits for _, _, digits in places}))
    if not places or rows[-1] * columns[-1] <= MOST_CELLS + 2 * len(rows) * len(columns):
        return xml, [], []
    across = dict(zip(map(column_letters, columns), map(column_letters, count(1)), strict=False))
    down = dict(zip(rows, count(1), strict=False))
    closed = CELL_PLACE.sub(lambda at: f"{at[1]}{across[at[2]]}{down[int(at[3])]}", xml)
    return closed, rows, columns


def _with_hidden(sheet: Sheet, xml: str) -> Sheet:
    spans = re.findall(rf"<{PREFIX}col{_HIDDEN}", xml)
    columns = (range(int(attribute(s, "min")), int(attribute(s, "max")) + 1) for s in spans)
    rows = {attribute(row, "r") for row in re.findall(rf"<{PREFIX}row{_HIDDEN}", xml)}
    hidden = sum(str(record.place) in rows for record in sheet.records)
    return sheet._replace(hidden_columns=frozenset().union(*columns), hidden_rows=hidden)
