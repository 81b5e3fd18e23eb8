"""Reading text files: a text on each line, or cells between separators."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple, TextIO

from woffle._core.decoding import lines_of
from woffle.tables.headers import (
    HEAD,
    Record,
    as_table,
    check_header,
    extent,
    find_header,
    has_name,
)
from woffle.tables.table import Table

ORIGINAL = "original"  # the name of a plain text file's one column
SEPARATORS = ",;\t|"
UNSPLIT = "\ud800"  # a separator that no text holds, so that a single column keeps its commas


class _Layout(NamedTuple):
    """How a file looks when it is split at one separator."""

    separator: str
    head: list[Record]
    at: int  # the header's position in `head`

    @property
    def names(self) -> list[str]:
        return self.head[self.at][1]

    @property
    def width(self) -> int:
        """The number of columns, without those on the right that have no name and no cells."""
        return min(len(self.names), max(extent(cells) for _, cells in self.head[self.at :]))

    def merit(self, column: str | None) -> tuple[bool, float, int]:
        """Rank by holding `column`, then by the share of rows that split as the header does."""
        alike = sum(len(cells) == len(self.names) > 1 for _, cells in self.head)
        return has_name(self.names, column), alike / len(self.head), self.width


def read_lines(text: TextIO, source: str, rows: int | None) -> Iterator[Table]:
    """Read each line that is not blank as one text."""
    lines = enumerate(lines_of(text), 1)
    records = ((place, [line.rstrip("\r\n")]) for place, line in lines if line.strip())
    return _batches((0, [ORIGINAL]), records, rows, source=source, titled=False)


def check_untabbed(text: TextIO, source: str) -> None:
    """Refuse lines that all have tabs between words, as a sheet that Excel saved as text has."""
    tabbed = ["\t" in line.strip() for line in islice(filter(str.strip, lines_of(text)), HEAD)]
    if len(tabbed) > 1 and all(tabbed):
        remedy = f"name the one with the texts, or {ORIGINAL!r} for whole lines"
        raise ValueError(f"{source} has columns that are separated by tabs; {remedy}")


def read_delimited(
    text: TextIO, source: str, column: str | None, rows: int | None
) -> Iterator[Table]:
    """Read the rows below the header, whichever separator they have."""
    layout = _layout(text, source, column)
    check_header(layout.head[layout.at :], column, source)
    start, names = layout.head[layout.at]
    spaced = len(names) > 1 and all(name[:1] == " " for name in names[1:])
    separator = layout.separator if len(names) > 1 else UNSPLIT
    records = _records(text, source, start, separator, strict=True, spaced=spaced)
    fitted = _fitted(records, layout.width, source)
    return _batches(next(fitted), fitted, rows, source=source, titled=layout.at > 0)


def _layout(text: TextIO, source: str, column: str | None) -> _Layout:
    declared = re.fullmatch(r'"?sep=([^\r\n"])"?[\s,;]*', next(lines_of(text)), re.I)
    start, separators = (2, declared[1]) if declared else (1, SEPARATORS)
    heads = {mark: list(islice(_records(text, source, start, mark), HEAD)) for mark in separators}
    if not all(heads.values()):
        raise ValueError(f"{source} is empty; it needs a header, with the rows below it")
    layouts = [_Layout(mark, head, find_header(head, column)) for mark, head in heads.items()]
    return max(layouts, key=lambda layout: layout.merit(column))


def _records(
    text: TextIO, source: str, start: int, mark: str, *, strict: bool = False, spaced: bool = False
) -> Iterator[Record]:
    """Give the rows from line `start` on that are not empty, each with the line where it begins."""
    lines = islice(lines_of(text), start - 1, None)
    reader = csv.reader(lines, delimiter=mark, strict=strict, skipinitialspace=spaced)
    place = start
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield place, cells
            place = start + reader.line_num
    except csv.Error as error:
        if strict:
            raise ValueError(f"{source}, line {place} {_fault(error)}") from None
        yield place, ["unreadable"]


def _fault(error: csv.Error) -> str:
    if "limit" in str(error):
        size = f"a cell of over {csv.field_size_limit():,} characters"
        return f"has an unclosed quote, or {size}; close the quote or shorten the cell"
    return 'has a quote that does not close at the end of its cell; write "12"" pipe" for 12" pipe'


def _fitted(records: Iterator[Record], width: int, source: str) -> Iterator[Record]:
    """Pad short rows, and refuse long ones, whose cells may have moved to the wrong columns."""
    for place, cells in records:
        if len(cells) > width and extent(cells) > width:
            sizes = f"has {extent(cells)} cells and the header has {width}"
            remedy = "put quotes round a text that holds the separator, or name every column"
            raise ValueError(f"{source}, line {place} {sizes}; {remedy}")
        yield place, cells if len(cells) == width else (cells + [""] * width)[:width]


def _batches(
    header: Record, records: Iterator[Record], rows: int | None, *, source: str, titled: bool
) -> Iterator[Table]:
    """Gather rows into tables, of which there is one even if there are no rows."""
    batches = iter(lambda: list(islice(records, rows)), [])
    table = partial(as_table, header, source=source, unit="line", titled=titled)
    yield table(next(batches, []))
    yield from map(table, batches)
