"""Finding the header among the first rows of a sheet or a CSV file, or asking for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median_low
from typing import Any, NamedTuple

from woffle.tables.cells import as_strings, is_wordy
from woffle.tables.table import Table, name_key

HEAD = 100  # rows that are searched for the header
ORIGINAL = "original"  # the name of a lone column that has no header


class Record(NamedTuple):
    """A row that is not empty."""

    place: int  # its number in the file
    cells: list[Any]
    gap: int = 0  # the empty rows just above it


def with_gaps(rows: Iterable[tuple[int, list[Any]]]) -> Iterator[Record]:
    """Make records of numbered rows, where a number that is skipped was an empty row."""
    above = 0
    for place, cells in rows:
        yield Record(place, cells, place - above - 1)
        above = place


def is_filled(cell: object) -> bool:
    """Tell a cell that shows something from one that looks empty."""
    return cell is not None and bool(str(cell).strip())


def extent(cells: Sequence[object]) -> int:
    """Count the cells up to the last that is filled.

    >>> extent(["", "tea", " ", None])
    2
    """
    return next((end for end in range(len(cells), 0, -1) if is_filled(cells[end - 1])), 0)


def has_name(cells: Sequence[object], column: str | None) -> bool:
    """Tell whether a row holds the name of the column that was asked for."""
    return column is not None and name_key(column) in map(name_key, filter(is_filled, cells))


def find_header(head: Sequence[Record], column: str | None) -> int:
    """Give the position of the row that names `column`, or else of the first full row of names.

    >>> find_header(list(with_gaps([(1, ["Sales"]), (3, ["id", "item"]), (4, [1, "tea"])])), None)
    1
    """
    filled = [sum(map(is_filled, row.cells)) for row in head]
    usual = median_low(filled[1:] or filled)
    full = next(at for at, cells in enumerate(filled) if cells >= usual)
    starts = [at for at, row in enumerate(head) if at <= full or row.gap or at == 1 == usual]
    named = [at for at in starts if has_name(head[at].cells, column)]
    if named:
        return full if full in named and (full == 1 or head[full].gap) else named[0]
    return full if _are_names(head[full].cells) or (full == 1 and head[1].gap) else 0


def check_header(head: Sequence[Record], at: int, column: str | None, source: str) -> None:
    """Refuse to guess, if no column is named and the first row could be a title or the header."""
    first, rows = head[0].cells, head[at + 1 :]
    if at:
        over_numbers = sum(map(is_wordy, zip(*(row.cells for row in rows), strict=False))) == 1
        is_clear = head[at].gap > 0 and (at == 1 or over_numbers) and _are_names(head[at].cells)
    else:
        is_split = len(first) == 1 and all(extent(row.cells) > 1 for row in rows)
        is_clear = extent(first) > 1 or len(rows) < 2 or not (rows[0].gap or is_split)
    if column is None and not is_clear:
        doubt = "starts with a row that could be a title or the header"
        raise ValueError(f"{source} {doubt}; name the column with the texts")


def made_up_names(width: int) -> list[str]:
    """Name the columns of a file that has no header."""
    return [ORIGINAL] if width == 1 else [f"column_{number}" for number in range(1, width + 1)]


def header_notes(names: Sequence[object], at: int, column: str | None) -> list[str]:
    """Say what was left out above a header, and that it was taken for one if it looks like data."""
    notes = [f"left out {counted_rows(at, 'title')} above the header"] if at else []
    if column is None and not at and (len(names) == 1 or not _are_names(names)):
        shown = ", ".join(map(repr, as_strings(names[:3])))
        notes.append(f"took {shown} as the header; if it is data, add one or pass --no-header")
    return notes


def as_tables(start: Table, records: Iterable[Record], rows: int | None) -> Iterator[Table]:
    """Put batches of rows under the header of `start`; there is one even if there are no rows."""
    records, empty = iter(records), 0
    batch = list(islice(records, rows))
    while True:
        empty += sum(row.gap for row in batch)
        cells = tuple(zip(*(row.cells for row in batch), strict=True)) or ((),) * len(start.header)
        notes = (*start.notes, f"left out {counted_rows(empty, 'empty')}") if empty else start.notes
        yield replace(start, cells=cells, places=tuple(row.place for row in batch), notes=notes)
        if not (batch := list(islice(records, rows))):
            return


def _are_names(cells: Sequence[object]) -> bool:
    """Tell names from numbers and dates, and from the pieces of a text split at its commas."""
    return all(is_wordy([cell]) and str(cell)[0] != " " for cell in filter(is_filled, cells))


def counted_rows(count: int, kind: str) -> str:
    return f"{count:,} {kind} row{'s' * (count != 1)}"
