"""The forms in which a user can give a classification, and an index of examples for it."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from woffle._core.resources import FilePath
from woffle._core.texts import Texts, as_list, as_texts
from woffle.coding.headings import Classification, gathered, headings_of, named
from woffle.coding.layouts import TITLES, layout_of
from woffle.coding.published import read_published
from woffle.tables import Table, read_table
from woffle.tables.headers import ORIGINAL

Categories = Texts | Mapping[Any, Texts] | FilePath | Table


def _plain(values: Texts) -> list[str]:
    """Spell values out, without the ".0" that pandas gives whole numbers beside blanks."""
    cells = as_list(values)
    return as_texts([int(v) if isinstance(v, float) and v.is_integer() else v for v in cells])


def open_table(path: FilePath, sheet: str | None = None) -> Table:
    """Read a table. If it is not plain where its header is, look for a usual name of a column."""
    try:
        return read_table(path, sheet=sheet)
    except ValueError:
        for column in ("code", *TITLES, "description"):
            with suppress(ValueError):
                return read_table(path, column, sheet=sheet)
        raise


def _opened(source: Any) -> Any:
    """Give a file or a data frame as a table, and a text file as its lines."""
    if isinstance(source, str | os.PathLike):
        is_list = str(source).lower().endswith(".txt")
        return read_table(source, ORIGINAL).texts if is_list else open_table(source)
    if len(getattr(source, "shape", ())) == 2 and hasattr(source, "columns"):
        return Table.from_columns({str(name): _plain(source[name]) for name in source.columns})
    return source


def _listed(examples: Any) -> list[str]:
    return as_texts(
        [examples] if isinstance(examples, str) else () if examples is None else examples
    )


def read_classification(categories: Categories) -> Classification:
    """Read names, a mapping from names to example texts, or a table of codes and titles.

    >>> [" > ".join(map(str, heading)) for heading in read_classification(["Drinks > Tea"])]
    ['Drinks', 'Drinks > Tea']
    """
    source = _opened(categories)
    if isinstance(source, Table):
        found = read_published(source)
    elif isinstance(source, Mapping):
        names, examples = map(named, _plain(list(source))), map(_listed, source.values())
        found = gathered(zip(names, examples, strict=True))
    else:
        found = gathered((named(name), []) for name in _plain(source))
    if not found:
        raise ValueError(
            "categories is empty; give at least one name, or leave it out and code rows"
        )
    return found


def implied_by(coded: Iterable[object]) -> Classification:
    """Make a classification of the values in a coded column, each in its commonest spelling."""
    counts = Counter(sorted(_plain(coded)))
    if not (found := gathered((named(value), []) for value, _ in counts.most_common())):
        raise ValueError("no row is coded; code some, or give the categories")
    return dict(sorted(found.items()))


def _index(table: Table) -> tuple[list[str], list[str]]:
    """Find the column that names the categories, and the one with their examples."""
    layout = layout_of(table)
    columns = [*layout.codes[-1:], *layout.titles, *layout.examples]
    if len(columns) < 2:
        raise ValueError(f"{table.source} is no index; give it the columns `code` and `examples`")
    return columns[0], next(iter(layout.examples), columns[-1])


def with_examples(classification: Classification, examples: Categories) -> Classification:
    """Add an index: a table of codes or titles and example texts, or a mapping of them."""
    source = _opened(examples)
    if isinstance(source, Mapping):
        source = Table.from_columns(_unrolled(source))
    if not isinstance(source, Table):
        raise TypeError("examples must be a table, or a mapping from each category to its texts")
    values, texts = _index(source)
    with source.naming_rows():
        entries = zip(headings_of(values, classification), zip(texts), strict=True)
    return gathered([*classification.items(), *entries])


def _unrolled(examples: Mapping[Any, Texts]) -> dict[str, list[str]]:
    pairs = [(key, text) for key, texts in examples.items() for text in _listed(texts)]
    return {"code": _plain([key for key, _ in pairs]), "examples": [text for _, text in pairs]}
