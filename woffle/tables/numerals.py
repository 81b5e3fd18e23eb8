"""Numbers as people type them."""

import math
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from woffle._core.faults import RowError

_GAPS = " '’"
_STYLES = {
    point: re.compile(
        rf"[-+]?(?=[{point}]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{comma}{_GAPS}]\d{{3}})+)"
        rf"(?:[{point}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for point, comma in [(".", ","), (",", ".")]
}


def readings(cell: object) -> dict[str, float]:
    """Give the number that a cell holds, for each decimal mark with which it is one.

    >>> readings("1,234"), readings("£1,234.50"), readings("n/a")
    ({'.': 1234.0, ',': 1.234}, {'.': 1234.5}, {})
    """
    found = {}
    if isinstance(cell, str):
        text = unicodedata.normalize("NFKC", cell).strip().strip("£$€¥ ").replace("−", "-")
        found = {mark: _value(text, mark) for mark in _STYLES if _STYLES[mark].fullmatch(text)}
    elif isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
        found = dict.fromkeys(_STYLES, float(cell))
    return {mark: number for mark, number in found.items() if math.isfinite(number)}


def as_numbers(cells: Sequence[object]) -> list[float]:
    """Read a column of numbers, whose clear values settle the decimal mark for the others.

    >>> as_numbers(["1,234", "12,5", "1 000", 7])
    [1.234, 12.5, 1000.0, 7.0]
    """
    typed = {cell: readings(cell) for cell in {cell for cell in cells if isinstance(cell, str)}}
    marks = {mark for found in typed.values() if len(found) == 1 for mark in found}
    return [
        _settled(typed.get(cell, {}) if isinstance(cell, str) else readings(cell), marks, cell, row)
        for row, cell in enumerate(cells)
    ]


def _value(text: str, mark: str) -> float:
    return float(re.sub(rf"[^-+\deE{mark}]", "", text).replace(mark, "."))


def _settled(found: dict[str, float], marks: set[str], cell: object, row: int) -> float:
    values = set(found.values())
    if len(values) == 1:
        return values.pop()
    if not values:
        shown = "nothing" if cell in (None, "") else repr(str(cell))
        raise RowError(row, f"has {shown} where a number is needed; type one, such as 12.5")
    if len(marks) == 1:
        return found[min(marks)]
    choice = f"{max(values):.0f} or {min(values):.4f}"
    raise RowError(row, f"has {cell!r}, which could be {choice}; type it as one of those")
