"""Reading CSV and its kin: cells between separators, under a header."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, TextIO

from woffle._core.decoding import lines_of
from woffle.tables.headers import (
    HEAD,
    Record,
    as_tables,
    check_header,
    extent,
    find_header,
    has_name,
    header_notes,
    made_up_names,
)
from woffle.tables.lines import SEPARATORS
from woffle.tables.quoting import Dialect, read_records
from woffle.tables.table import Table

UNSPLIT = "\ud800"  # a separator that no text holds, so that a single column keeps its commas


class _Layout(NamedTuple):
    """How a file looks when it is split at one separator."""

    separator: str
    head: list[Record]
    at: int  # the position in `head` of the table's first row

    @property
    def first(self) -> list[str]:
        return self.head[self.at].cells

    @property
    def dialect(self) -> Dialect:
        if len(self.first) == 1:
            return Dialect(UNSPLIT, width=1)
        spaced = all(cell[:1] == " " for cell in self.first[1:])
        return Dialect(self.separator, spaced, len(self.first))

    def merit(self, column: str | None) -> tuple[bool, float, int]:
        """Rank by holding `column`, then by the share of rows that split as the first does."""
        alike = sum(len(row.cells) == len(self.first) > 1 for row in self.head)
        return has_name(self.first, column), alike / len(self.head), extent(self.first)


def read_delimited(
    text: TextIO, source: str, column: str | None, rows: int | None, *, header: bool
) -> Iterator[Table]:
    """Read the rows below the header, whichever separator they have."""
    layout = _layout(text, source, column, header)
    place, dialect = layout.head[layout.at].place, layout.dialect
    if header:
        check_header(layout.head, layout.at, column, source)
    elif column is None and dialect.spaced:  # such as "Smith, John"
        dialect = Dialect(UNSPLIT, width=1)
    width = _width(read_records(text, source, place, dialect))
    records = _fitted(read_records(text, source, place, dialect), width, source)
    names = next(records).cells if header else made_up_names(width)
    notes = header_notes(names, layout.at, column) if header else []
    start = Table(tuple(names), (), (), source, "line", place if layout.at else None)
    tables = as_tables(replace(start, notes=tuple(notes)), records, rows)
    return map(_with_long_cells, tables) if width == 1 else tables


def _layout(text: TextIO, source: str, column: str | None, header: bool) -> _Layout:
    declared = re.fullmatch(r'"?sep=([^\r\n"])"?[\s,;]*', next(lines_of(text)), re.I)
    start, separators = (2, declared[1]) if declared else (1, "".join(SEPARATORS))
    layouts = []
    for mark in separators:
        if not (head := list(islice(read_records(text, source, start, Dialect(mark)), HEAD))):
            raise ValueError(f"{source} is empty; it needs a header, with the rows below it")
        layouts.append(_Layout(mark, head, find_header(head, column) if header else 0))
    return max(layouts, key=lambda layout: layout.merit(column))


def _width(records: Iterator[Record]) -> int:
    """Count the first row's cells, less those on the right that are empty all the way down."""
    first = next(records).cells
    width = max(1, extent(first))
    while width < len(first) and (row := next(records, None)):
        width = max(width, extent(row.cells))
    return min(width, len(first))


def _fitted(records: Iterator[Record], width: int, source: str) -> Iterator[Record]:
    """Pad short rows, and refuse long ones, whose cells may have moved to the wrong columns."""
    for row in records:
        if len(row.cells) > width and extent(row.cells) > width:
            sizes = f"has {extent(row.cells)} cells and the header has {width}"
            remedy = "put quotes round a text that holds the separator, or name every column"
            raise ValueError(f"{source}, line {row.place} {sizes}; {remedy}")
        fits = len(row.cells) == width
        yield row if fits else row._replace(cells=(row.cells + [""] * width)[:width])


def _with_long_cells(table: Table) -> Table:
    """Point out a cell of several lines: in a lone column, a stray quote looks just the same."""
    row = next((row for row, cell in enumerate(table.cells[0]) if "\n" in cell), None)
    if row is None:
        return table
    note = f"read the lines in quotes from line {table.places[row]} as one text"
    return replace(table, notes=(*table.notes, note))
