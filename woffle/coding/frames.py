"""A coding frame: a classification in even tiers, and the category that each row was coded to."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from woffle._core.texts import Texts, as_list
from woffle._core.vectors import Floats, Ids
from woffle.coding.headings import Classification, Heading, gathered, headings_of
from woffle.coding.inheriting import inherited
from woffle.coding.sources import Categories, implied_by, read_classification, with_examples
from woffle.language.words import tidy
from woffle.schemes.rows import Column
from woffle.schemes.spellings import Things
from woffle.schemes.table import GIVEN, MOST_TIERS, NO_GROUP, Category, Scheme, Tiers
from woffle.schemes.tree import Tree


class Frame(NamedTuple):
    """Categories, numbered from 0 with the finest first, and texts that stand for the finest."""

    categories: list[Category]
    examples: list[str]
    of_example: Ids
    of_row: Ids  # -1 where a row is not coded

    def tiers(self, things: Things, chosen: Ids, scores: Floats) -> Tiers:
        """Put things under their chosen categories, whose ids follow those of the things."""
        first, placed = len(chosen) + 1, np.flatnonzero(chosen != NO_GROUP).tolist()
        spellings = (
            Category(n + 1, 1, int(chosen[n]), tidy(things.readings.typed[n]), "spelling")
            for n in placed
        )
        given = (
            c._replace(id=first + c.id, parent=c.parent + first * (c.parent != NO_GROUP))
            for c in self.categories
        )
        scheme = Scheme.of([*spellings, *given], self.categories[-1].tier)
        ids = np.where(chosen == NO_GROUP, NO_GROUP, np.arange(1, first))
        return Tiers(scheme, scheme.paths(ids), scores)


def _cut(classification: Classification, coded: set[Heading]) -> Classification:
    """Stop at the finest level that rows were coded to; finer titles become its examples."""
    depth = max(map(len, coded), default=0)
    if coded.isdisjoint(heading[:-1] for heading in classification if len(heading) > 1):
        return classification
    return gathered(
        (heading[:depth], [heading[-1].title] * (len(heading) > depth) + examples)
        for heading, examples in classification.items()
    )


def _evened(heading: Heading, depth: int) -> Heading:
    """Carry a category that has no parts down through the finer levels."""
    return heading + heading[-1:] * (depth - len(heading))


def _forms(heading: Heading) -> list[str]:
    """List ever fuller labels for a category, the last of which no other can have."""
    *above, (code, title) = heading
    parent = next((name.title for name in above[::-1] if name.title != title), "")
    path = code or " > ".join(name.title for name in above)
    return [f"{title} ({more})" if more else title for more in ("", parent, path)]


def _labels(headings: list[Heading]) -> list[str]:
    """Give the titles of one tier, with the parent's title or more beside any that repeats."""
    forms = list(map(_forms, headings))
    counts = Counter(label for each in forms for label in set(map(str.casefold, each)))
    return [next((f for f in each if counts[f.casefold()] == 1), each[-1]) for each in forms]


def _categories(finest: Classification, depth: int) -> list[Category]:
    levels = [list(dict.fromkeys(h[:n] for h in finest)) for n in range(depth, 0, -1)]
    ids = {heading: id for id, heading in enumerate(h for level in levels for h in level)}
    return [
        Category(ids[h], tier, ids.get(h[:-1], NO_GROUP), label, GIVEN, 1.0, h[-1].code, examples)
        for tier, level in enumerate(levels, start=2)
        for h, label in zip(level, _labels(level), strict=True)
        for examples in [tuple(dict.fromkeys(map(tidy, finest.get(h, ()))))]
    ]


def _wording(heading: Heading) -> list[str]:
    """Give the text by which a category's name teaches, unless the name is only a code."""
    titles = [name.title for name in dict.fromkeys(heading) if name.title != name.code]
    return [title for title in titles[-1:] if any(map(str.isalpha, title))]


def _given(
    categories: Categories | Tree | None, coded: Texts | None, column: Column
) -> tuple[Classification, list[Heading]]:
    """Read a classification, or take it from the `coded` values, and find each row's category."""
    if categories is None and coded is None:
        raise ValueError("there is nothing to classify by; give categories, coded rows, or both")
    values = [""] * len(column.rows) if coded is None else as_list(coded)
    if len(values) != len(column.rows):
        sizes = f"coded has {len(values):,} values for {len(column.rows):,} rows"
        raise ValueError(f"{sizes}; give one for each row, blank where it is not coded")
    if isinstance(categories, Tree):
        return inherited(categories, column, values)
    given = implied_by(values) if categories is None else read_classification(categories)
    return given, headings_of(values, given)


def frame_of(
    column: Column,
    categories: Categories | Tree | None,
    coded: Texts | None = None,
    examples: Categories | None = None,
) -> Frame:
    """Make a frame of what `classify` was given."""
    given, headings = _given(categories, coded, column)
    given = given if examples is None else with_examples(given, examples)
    given = _cut(given, used := set(headings) - {()})
    if (depth := max(map(len, given))) >= MOST_TIERS:
        raise ValueError(f"the categories have {depth} levels; give at most {MOST_TIERS - 1}")
    broad = {heading[:-1] for heading in given} - used
    finest = {_evened(h, depth): texts for h, texts in given.items() if h not in broad}
    ids = {heading: id for id, heading in enumerate(finest)}
    ids |= {heading: ids[_evened(heading, depth)] for heading in used} | {(): NO_GROUP}
    taught = sorted({(t, ids[h]) for h, texts in finest.items() for t in (*_wording(h), *texts)})
    of_example = np.array([id for _, id in taught], np.int64)
    of_row = np.fromiter(map(ids.__getitem__, headings), np.int64)
    return Frame(_categories(finest, depth), [text for text, _ in taught], of_example, of_row)
