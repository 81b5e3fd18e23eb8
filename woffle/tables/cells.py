"""The cells of a column, whichever format they came from."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from woffle._core.texts import as_list
from woffle.tables.numerals import readings

UNSAVED = "#UNSAVED!"  # stands for a formula that a workbook holds without its value
RESAVE = "open the workbook in Excel and save it"

_has_letter = re.compile(r"[^\W\d_]").search
_is_placeholder = re.compile(r"\s*(?:#?n/?a|nan|null|#\S+[!?])\s*", re.I).fullmatch


def values_of(cells: Any) -> list[Any]:
    """List a column's cells. An Arrow value that Python cannot hold, as year 10000, is text."""
    if not hasattr(cells, "to_pylist"):
        return as_list(cells)
    if cells.type == "float32":  # or 0.1 would gain digits
        cells = cells.cast("string").cast("float64")
    try:
        return list(cells.to_pylist())
    except (OverflowError, ValueError):
        return list(map(_arrow_value, cells))


def _arrow_value(cell: Any) -> Any:
    try:
        return cell.as_py()
    except (OverflowError, ValueError):
        return values_of(cell.values) if hasattr(cell, "values") else cell.cast("string").as_py()


def as_strings(cells: Iterable[object]) -> list[str]:
    """Spell out cells of any type, with missing values blank.

    >>> as_strings(["007", 1.5, None, float("nan"), [1, 2]])
    ['007', '1.5', '', '', '[1, 2]']
    """
    values = values_of(cells)
    if set(map(type, values)) <= {str}:
        return values
    return ["" if is_missing(value) else str(value) for value in values]


def is_missing(cell: object) -> bool:
    """Tell None, NaN and pandas' missing values from the rest."""
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def is_wordy(cells: Sequence[Any]) -> bool:
    """Tell whether a column starts with anything but numbers, dates, blanks, NA and #DIV/0!."""
    texts = (cell for cell in values_of(cells[:1000]) if isinstance(cell, str))
    return any(
        _has_letter(text) and not (readings(text) or _is_placeholder(text)) for text in texts
    )
