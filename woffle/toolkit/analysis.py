"""The result of a PCA or an SVD."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from woffle._core.settings import as_count
from woffle._core.vectors import Floats

Ranking = dict[int, list[tuple[str, float]]]


@dataclass(frozen=True, eq=False)
class Analysis:
    """Components, numbered from 1; each one's largest loading is positive."""

    numbers: tuple[int, ...]
    scores: Floats  # a row for each text, and a column for each component
    loadings: Floats  # a row for each term, and a column of length 1 for each component
    singular_values: Floats
    explained: Floats  # each component's share of the whole matrix's variance
    texts: tuple[str, ...]  # the rows' names
    terms: tuple[str, ...]  # the columns' names

    @property
    def eigenvalues(self) -> Floats:
        """Give the squared singular values over n - 1: in a PCA, each component's variance."""
        return self.singular_values**2 / max(1, len(self.scores) - 1)

    def keep(self, *numbers: int) -> Self:
        """Keep only some components, in the order given; they keep their numbers."""
        for number in numbers:
            if number not in self.numbers:
                valid = ", ".join(map(str, self.numbers))
                raise ValueError(f"there is no component {number!r}; there are: {valid}")
        columns = list(map(self.numbers.index, numbers))
        return replace(
            self,
            numbers=numbers,
            scores=self.scores[:, columns],
            loadings=self.loadings[:, columns],
            singular_values=self.singular_values[columns],
            explained=self.explained[columns],
        )

    def top_terms(self, count: int = 5) -> Ranking:
        """List each component's terms with the largest loadings, of either sign."""
        return self._top(self.terms, self.loadings, count)

    def top_texts(self, count: int = 5) -> Ranking:
        """List each component's texts with the largest scores, of either sign."""
        return self._top(self.texts, self.scores, count)

    def _top(self, names: tuple[str, ...], values: Floats, count: int) -> Ranking:
        by_name = np.array(sorted(range(len(names)), key=names.__getitem__), int)
        order = np.argsort(-abs(values[by_name]).round(10), axis=0, kind="stable")
        tops = by_name[order[: as_count("count", count)]].T
        return {
            number: [(names[row], float(column[row])) for row in rows]
            for number, rows, column in zip(self.numbers, tops, values.T, strict=True)
        }

    def __repr__(self) -> str:
        shape = f"{len(self.texts):,} texts by {len(self.terms):,} terms"
        share = f"{self.explained.sum():.0%} of the variance"
        return f"<Analysis of {shape}: {len(self.numbers)} components, with {share}>"
