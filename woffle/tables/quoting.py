"""Splitting lines into cells, where people's quotes do not always follow CSV's rules."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from woffle._core.decoding import lines_of
from woffle.tables.headers import Record

INCHES = 'write "12"" pipe" for 12" pipe'


class Dialect(NamedTuple):
    """How a file's lines are split."""

    separator: str
    spaced: bool = False  # a space follows each separator
    width: int | None = None  # the header's cells; until that is known, no row is refused


def read_records(text: TextIO, source: str, start: int, dialect: Dialect) -> Iterator[Record]:
    """Give the rows from line `start` on that are not empty. A lone `""` is a blank answer."""
    lines: list[str] = []  # those of the row that is being read
    strict, place, gap = dialect.width is not None, start, 0
    reader = csv.reader(
        _kept(islice(lines_of(text), start - 1, None), lines),
        delimiter=dialect.separator,
        skipinitialspace=dialect.spaced,
        strict=strict,
    )
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = _as_typed(lines, dialect) if strict else ["unreadable"]
            if not cells:
                raise ValueError(f"{source}, line {place} {_fault(error)}") from None
        if len(lines) > 1 and _are_rows(lines, dialect):
            problem = f"has a quote that takes the rows down to line {place + len(lines) - 1}"
            remedy = f"{INCHES}, or if they are one cell, save the file as .xlsx"
            raise ValueError(f"{source}, line {place} {problem} into one cell; {remedy}")
        if "".join(cells).strip() or (len(cells) == 1 and '"' in lines[0]):
            yield Record(place, cells, gap)
            gap = 0
        else:
            gap += 1
        place += len(lines)
        lines.clear()


def _kept(lines: Iterator[str], kept: list[str]) -> Iterator[str]:
    for line in lines:
        kept.append(line)
        yield line


def _as_typed(lines: list[str], dialect: Dialect) -> list[str]:
    """Split a line whose quotes are part of its text, as in `"Deluxe" kettle`; or give nothing."""
    cells = lines[0].rstrip("\r\n").split(dialect.separator + " " * dialect.spaced)
    paired = all(cell.count('"') % 2 == 0 for cell in cells)
    if len(lines) > 1 or not paired or max(map(len, cells)) > csv.field_size_limit():
        return []
    return [re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in cells]


def _are_rows(lines: list[str], dialect: Dialect) -> bool:
    """Tell rows that a stray quote has joined from a cell of several lines.

    Each is as wide as the header and ends as the others do, and none has the commas of prose.
    """
    mark, filled = dialect.separator, list(filter(str.strip, lines))
    as_wide = all(1 < line.count(mark) + 1 == dialect.width for line in filled)
    ends = {line[len(line.rstrip("\r\n")) :] for line in lines} - {""}
    return as_wide and len(ends) == 1 and (dialect.spaced or f"{mark} " not in "".join(filled))


def _fault(error: csv.Error) -> str:
    if "limit" in str(error):
        size = f"a cell of over {csv.field_size_limit():,} characters"
        return f"has an unclosed quote, or {size}; close the quote or shorten the cell"
    return f"has a quote that does not close at the end of its cell; {INCHES}"
