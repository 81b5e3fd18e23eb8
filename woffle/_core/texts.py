"""Columns of text: what counts as one, and how to work once for each distinct value."""

import reprlib
from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from woffle._core.faults import RowError
from woffle._core.vectors import Ids, Sparse

Texts = Iterable[object]
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

LONGEST_TEXT = 50_000  # characters; more than a spreadsheet's cell can hold


def as_list(column: Any) -> list[Any]:
    """List the values of one column, refusing the things that only look like one."""
    if isinstance(column, str | bytes):
        shown = reprlib.repr(column)
        raise TypeError(f"texts is the single string {shown}; pass a list of them: [{shown}]")
    table = isinstance(column, Mapping) or len(getattr(column, "shape", ())) > 1
    if table or not isinstance(column, Iterable):
        raise TypeError(f"texts is a {type(column).__name__}; pass one column: a list or a Series")
    for method in ("tolist", "to_list", "to_pylist"):
        if hasattr(column, method):
            return list(getattr(column, method)())
    return list(column)


def _as_text(value: object, row: int) -> str:
    if isinstance(value, Iterable) and not isinstance(value, str):
        raise RowError(row, f"is {reprlib.repr(value)}, not text; pass one string for each row")
    missing = value is None or type(value).__name__ == "NAType" or value != value
    return "" if missing else str(value)


def as_texts(texts: Texts) -> list[str]:
    """Give each row as a string, with missing values blank.

    >>> as_texts(["rice", None, float("nan"), 42])
    ['rice', '', '', '42']
    """
    values = as_list(texts)
    if not set(map(type, values)) <= {str}:
        values = [v if type(v) is str else _as_text(v, row) for row, v in enumerate(values)]
    if max(map(len, values), default=0) > LONGEST_TEXT:
        row = next(row for row, text in enumerate(values) if len(text) > LONGEST_TEXT)
        size = f"has {len(values[row]):,} characters and the limit is {LONGEST_TEXT:,}"
        raise RowError(row, f"{size}; shorten it, or split it into several rows")
    return values


def distinct(values: Sequence[Key]) -> tuple[list[Key], Ids]:
    """Give the distinct values in sorted order, and each row's position among them.

    Sorting is what makes results independent of the rows' order.

    >>> distinct(["b", "a", "b"])
    (['a', 'b'], array([1, 0, 1]))
    """
    ordered: list[Any] = list(dict.fromkeys(values))
    ordered.sort()
    position = dict(zip(ordered, count()))
    return ordered, np.fromiter(map(position.__getitem__, values), np.int64, len(values))


def or_same(new: str, old: str) -> str:
    """Give a new text, or the old one if they are equal, so that memory holds only one."""
    return old if new == old else new


def map_distinct(function: Callable[[str], Value], texts: Texts) -> list[Value]:
    """Map over a column, calling `function` once for each distinct text."""
    rows = as_texts(texts)
    results = {text: function(text) for text in dict.fromkeys(rows)}
    return list(map(results.__getitem__, rows))


def word_counts(texts: Sequence[str]) -> tuple[list[str], Sparse]:
    """Give the sorted words of some texts, and a sparse matrix of each text's counts of them.

    >>> words, counts = word_counts(["b a b", "a"])
    >>> words, counts.toarray().tolist()
    (['a', 'b'], [[1.0, 2.0], [1.0, 0.0]])
    """
    met: defaultdict[str, int] = defaultdict(count().__next__)
    columns, ends = array("i"), array("i", [0])
    for text in texts:
        columns.extend(map(met.__getitem__, text.split()))
        ends.append(len(columns))
    words, place = distinct(list(met))
    cells = (np.ones(len(columns), np.float32), place.astype(np.int32)[columns], np.array(ends))
    counts = sparse.csr_array(cells, shape=(len(texts), len(words)))
    counts.sum_duplicates()
    return words, counts
