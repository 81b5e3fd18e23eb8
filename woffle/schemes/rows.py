"""Rows that have been given a group in each tier, and the columns that show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, TypeVar

import numpy as np

from woffle._core.extras import require
from woffle._core.texts import Texts, as_list, as_texts, distinct
from woffle._core.vectors import Floats, Ids, as_weights, totals
from woffle.schemes.table import Scheme

Item = TypeVar("Item")


class FrozenList(list[Item]):
    """A list that cannot be changed."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("this list is read-only; copy it with list() to change it")

    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenList, (list(self),)


class Column(NamedTuple):
    """The user's column, and where each of its rows stands among its distinct texts."""

    values: Sequence[object]
    pandas_index: Any
    texts: Sequence[str]
    rows: Ids

    @classmethod
    def of(cls, column: Texts) -> "Column":
        values = as_list(column)
        index = getattr(column, "index", None)
        return cls(values, None if callable(index) else index, *distinct(as_texts(values)))

    def counts(self, weights: Iterable[float] | None = None) -> Floats:
        """Count each distinct text's rows, given a weight for each row."""
        return totals(as_weights(weights, len(self.rows)), self.rows)


def tier_names(tiers: int) -> list[str]:
    """Name the columns that hold the labels."""
    return [*(f"tier_{tier}" for tier in range(1, tiers + 1)), "current_labels"]


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """A column, with the `paths` of its distinct texts: a group's id, or -1, for each tier."""

    column: Column
    paths: Ids
    scheme: Scheme
    text_scores: Floats

    def __post_init__(self) -> None:
        self.paths.flags.writeable = self.column.rows.flags.writeable = False

    def __len__(self) -> int:
        return len(self.column.rows)

    def _by_row(self, cells: list[str], tier: int) -> list[str]:
        """Give each row its group's cell in a column of the scheme."""
        by_text = np.array([*cells, ""], object)[self.scheme.places(self.paths[:, tier - 1])]
        return FrozenList(by_text[self.column.rows].tolist())

    @cached_property
    def tiers(self) -> list[list[str]]:
        """Each row's label in each tier, finest tier first; "" where it has no group."""
        tiers = range(1, self.paths.shape[1] + 1)
        return FrozenList(self._by_row(self.scheme.labels, tier) for tier in tiers)

    @property
    def codes(self) -> dict[str, list[str]]:
        """Each row's code, as `code_2` to `code_n`, in the tiers whose categories have codes."""
        tiers = np.unique(self.scheme.tiers[list(map(bool, self.scheme.codes))]).tolist()
        return {f"code_{tier}": self._by_row(self.scheme.codes, tier) for tier in tiers}

    @cached_property
    def scores(self) -> list[float]:
        """How sure each row's labels are, from 0 to 1."""
        return FrozenList(self.text_scores[self.column.rows].tolist())

    @property
    def columns(self) -> dict[str, Sequence[Any]]:
        """The columns for the texts: `tier_1` to `tier_n`, `current_labels`, any codes, `score`."""
        labels = zip(tier_names(len(self.tiers)), [*self.tiers, self.tiers[-1]], strict=True)
        return {**dict(labels), **self.codes, "score": self.scores}

    def to_frame(self) -> Any:
        """Give `original` and the `columns` as a pandas DataFrame, with a Series' own index."""
        columns = {"original": self.column.values, **self.columns}
        plain = {name: list(values) for name, values in columns.items()}
        return require("pandas", "pandas").DataFrame(plain, index=self.column.pandas_index)
