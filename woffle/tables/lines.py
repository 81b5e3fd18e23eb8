"""Reading a text file that has a text on each line."""

from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from woffle._core.decoding import lines_of
from woffle.tables.headers import HEAD, ORIGINAL, as_tables, has_name, with_gaps
from woffle.tables.quoting import Dialect, read_records
from woffle.tables.table import Table

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}


def read_lines(text: TextIO, source: str, rows: int | None) -> Iterator[Table]:
    """Read each line that is not blank as one text."""
    lines = enumerate(lines_of(text), 1)
    records = with_gaps((place, [line.rstrip("\r\n")]) for place, line in lines if line.strip())
    return as_tables(Table((ORIGINAL,), (), (), source, "line"), records, rows)


def check_unseparated(text: TextIO, source: str) -> None:
    """Refuse lines that all split into columns, as a sheet that was saved as text does."""
    for mark, name in SEPARATORS.items():
        head = [row.cells for row in islice(read_records(text, source, 1, Dialect(mark)), HEAD)]
        if len(head) > 1 and _are_columns(head, mark):
            remedy = f"name the one with the texts, or {ORIGINAL!r} for whole lines"
            raise ValueError(f"{source} has columns that are separated by {name}; {remedy}")


def starts_with_name(text: TextIO, column: str) -> bool:
    """Tell whether the first line is a header that has `column`."""
    first = next(lines_of(text)).replace('"', "")
    return any(has_name(first.split(mark), column) for mark in SEPARATORS)


def _are_columns(head: list[list[str]], mark: str) -> bool:
    """Tell columns from lists such as `Smith, John`, where a space follows the mark."""
    if mark == "\t":
        return all("\t" in "\t".join(cells).strip() for cells in head)
    is_prose = any(cell[:1] == " " for cell in head[0][1:])
    return not is_prose and all(len(cells) == len(head[0]) > 1 for cells in head)
