"""A table of unchanged cells, which knows where each row came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from woffle._core.columns import free_names
from woffle._core.faults import RowError
from woffle._core.texts import as_list, as_texts
from woffle.tables.cells import RESAVE, UNSAVED, as_strings, is_wordy, values_of
from woffle.tables.formulas import unescape
from woffle.tables.numerals import as_numbers


def name_key(name: object) -> str:
    """Reduce the name of a column or a sheet to the form in which names are compared.

    >>> name_key(" Job Title ")
    'job title'
    """
    return unicodedata.normalize("NFKC", unescape([str(name)])[0]).strip().casefold()


@dataclass(frozen=True, repr=False)
class Table:
    """Named columns, one of which may be chosen as the texts.

    >>> table = Table.from_columns({"id": ["01", "02"], "Item": ["tea", None]})
    >>> table.texts, table.column("ID")
    (['tea', ''], ['01', '02'])
    >>> table.with_columns({"score": [0.9, 0.0]})
    <Table of 2 rows: 'id', 'Item', 'score'>
    """

    header: tuple[str, ...]
    cells: tuple[Sequence[Any], ...]  # a tuple for each column, or Parquet's own Arrow array
    places: Sequence[int]  # each row's number, as the user sees it
    source: str = "the table"
    unit: str = "row"  # what `places` counts
    header_place: int | None = None  # set if rows above the header, such as a title, were left out
    chosen: int | None = None  # the position of the texts
    notes: tuple[str, ...] = ()  # what the reader left out or assumed, in this batch or before it
    origin: Any = field(default=None, compare=False)  # the workbook, or Parquet's schema

    @classmethod
    def from_columns(cls, columns: Mapping[str, Iterable[Any]], column: str | None = None) -> Self:
        """Build a table from columns of one length, with its texts in `column`."""
        listed = {name: as_list(values) for name, values in columns.items()}
        length = len(next(iter(listed.values()), []))
        return cls((), (), range(1, length + 1)).with_columns(listed).choose(column)

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {self._names}>"

    def __contains__(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.header)

    @property
    def texts(self) -> list[str]:
        """The chosen column, as `strings` gives it."""
        if self.chosen is None:
            raise ValueError(f"name the column of {self.source} with the texts: {self._choices}")
        return self._strings(self.chosen)

    def column(self, name: str) -> list[Any]:
        """Give a column's cells as they are. Names ignore case and outer spaces."""
        return values_of(self.cells[self._position(name)])

    def strings(self, name: str) -> list[str]:
        """Give a column as text, with missing values blank and formulas unescaped."""
        return self._strings(self._position(name))

    def numbers(self, name: str) -> list[float]:
        """Give a column as finite numbers, however they were typed."""
        with self.naming_rows(name):
            return as_numbers(self.column(name))

    def choose(self, column: str | None) -> Self:
        """Take the texts from `column`, or else from the only column that could be meant."""
        if column is not None:
            return replace(self, chosen=self._position(column))
        wordy = [
            at for at, cells in enumerate(self.cells) if len(self.cells) < 2 or is_wordy(cells)
        ]
        if len(wordy) > 1:
            wordy = [at for at in wordy if not self._is_margin(at)]
        return replace(self, chosen=wordy[0] if len(wordy) == 1 else None)

    def where(self, row: int) -> str:
        """Name a row, counted from 0, as the user sees it: `goods.csv, line 7`."""
        return f"{self.source}, {self.unit} {self.places[row]}"

    @contextmanager
    def naming_rows(self, column: str | None = None) -> Iterator[None]:
        """Restate a `RowError` from the block in terms of this table's file."""
        try:
            yield
        except RowError as error:
            within = "" if column is None else f", column {column!r}"
            raise ValueError(f"{self.where(error.row)}{within} {error.problem}") from None

    def check_free(self, *patterns: str) -> None:
        """Refuse columns whose whole name matches a regular expression, such as `tier_[0-9]+`."""
        for name in self.header:
            if any(re.fullmatch(pattern, name_key(name), re.I) for pattern in patterns):
                raise ValueError(f"{self.source} has a column {name!r}; rename or remove it")

    def with_columns(self, columns: Mapping[str, Iterable[Any]]) -> Self:
        """Add columns on the right. One whose name is taken gets another, such as `score_new`."""
        added = tuple(tuple(as_list(values)) for values in columns.values())
        for name, values in zip(columns, added, strict=True):
            if len(values) != len(self):
                sizes = f"has {len(values):,} values for {len(self):,} rows"
                raise ValueError(f"column {name!r} {sizes}; give one for each row")
        names = free_names(map(str, columns), map(name_key, self.header))
        return replace(self, header=(*self.header, *names), cells=self.cells + added)

    @property
    def _names(self) -> str:
        return ", ".join(map(repr, self.header))

    @property
    def _choices(self) -> str:
        found = f" (the header is on {self.unit} {self.header_place})" if self.header_place else ""
        return f"choose from {self._names}{found}"

    def _is_margin(self, position: int) -> bool:
        """Tell a column of jottings beside the table: it has no name, and is mostly empty."""
        cells = as_strings(self.cells[position][:1000])
        return not self.header[position].strip() and 2 * cells.count("") > len(cells)

    def _position(self, name: str) -> int:
        alike = [at for at, own in enumerate(self.header) if name_key(own) == name_key(name)]
        found = [at for at in alike if self.header[at] == name] or alike
        if not found:
            raise ValueError(f"{self.source} has no column {name!r}; {self._choices}")
        if len(found) > 1:
            raise ValueError(f"{self.source} has {len(found)} columns {name!r}; rename all but one")
        return found[0]

    def _strings(self, position: int) -> list[str]:
        with self.naming_rows():
            texts = as_texts(values_of(self.cells[position]))
            if UNSAVED in texts:
                raise RowError(texts.index(UNSAVED), f"has a formula with no value; {RESAVE}")
            return unescape(texts)
