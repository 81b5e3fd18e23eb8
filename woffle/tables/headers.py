"""Finding the header among the first rows of a sheet or a CSV file."""

from collections.abc import Sequence
from statistics import median_low
from typing import Any

from woffle.tables.numerals import readings
from woffle.tables.table import Table, as_strings, name_key

Record = tuple[int, list[Any]]  # a row that is not empty: its number in the file, and its cells

HEAD = 100  # rows that are searched for the header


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
    """Give the position of the header: the row that names `column`, or the first of full width.

    >>> find_header([(1, ["Sales"]), (3, ["id", "item"]), (4, ["1", "tea"])], None)
    1
    """
    usual = median_low([extent(cells) for _, cells in head[1:] or head])
    wide = next(at for at, (_, cells) in enumerate(head) if extent(cells) >= usual)
    likely = wide if _could_be_names(head[wide][1]) else 0
    below = [at for at in range(wide + 1, len(head)) if _could_start_table(head, at)]
    options = [likely, wide, *range(wide), *below]
    return next((at for at in options if has_name(head[at][1], column)), likely)


def check_header(head: Sequence[Record], column: str | None, source: str) -> None:
    """Refuse a lone name at the start of `head` that could as well be a title."""
    (place, names), *rows = head
    if column is not None or extent(names) > 1 or len(rows) < 2:
        return
    if rows[0][0] > place + 1 or all(extent(cells) > 1 for _, cells in rows):
        doubt = f"starts with {str(names[0])!r}, which could be a title or the header"
        raise ValueError(f"{source} {doubt}; name the column with the texts")


def as_table(
    header: Record, rows: Sequence[Record], *, source: str, unit: str, titled: bool
) -> Table:
    """Turn a header, and rows of its length, into columns."""
    (start, names), places = header, tuple(place for place, _ in rows)
    cells = tuple(zip(*(cells for _, cells in rows), strict=True)) or ((),) * len(names)
    return Table(tuple(as_strings(names)), cells, places, source, unit, start if titled else None)


def _could_be_names(cells: Sequence[object]) -> bool:
    """Tell names from data: they hold no numbers, nor the pieces of a text split at its commas."""
    filled = list(filter(is_filled, cells))
    return all(isinstance(cell, str) and cell[0] != " " and not readings(cell) for cell in filled)


def _could_start_table(head: Sequence[Record], at: int) -> bool:
    """Tell whether the rows above could be a title: there is one, or they are set apart."""
    (above, _), (place, cells) = head[at - 1], head[at]
    return place > above + 1 or (at == 1 and _could_be_names(cells))
