"""Telling what each column of a published classification holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from woffle.language.words import tidy
from woffle.tables.cells import as_strings
from woffle.tables.formulas import unescape
from woffle.tables.table import Table, name_key

Cells = list[str]

# The first pattern that a column's name holds gives its role. Any other is told by its cells.
ROLES = {
    "ignored": r"exclu|\b(notes?|rulings?|comments?|order|references?|count|weight)\b",
    "parent": r"parent|broader",
    "depth": r"^(level|depth|tier)$",
    "examples": r"example|index|inclu|synonym|keyword|definition|^texts?$",
    "code": r"(code|\bid|\bno\.?)( \d+)?$|^code\b",
    "title": r"title|name|label|categor|class|descr|heading|theme|topic|group",
}
TITLES = ("title", "name", "label", "category")  # beside which a description is only an example
_is_code = re.compile(r"(?=.*[0-9])[A-Za-z]{0,3}[-.]?[0-9][\w.,/–-]*|[A-Z]{1,2}|[IVXL]+").fullmatch


class Layout(NamedTuple):
    """A table's columns by their roles, each from left to right."""

    codes: list[Cells]
    titles: list[Cells]
    parents: Cells | None
    depths: Cells | None
    examples: list[Cells]


def _role(name: str) -> str:
    words = name_key(re.sub(r"(?<=[a-z])(?=[A-Z0-9])|_", " ", name))
    return next((role for role, pattern in ROLES.items() if re.search(pattern, words)), "")


def variety(*columns: Sequence[str]) -> int:
    """Count the distinct rows of some columns, other than blank ones."""
    return len({tuple(map(str.casefold, row)) for row in zip(*columns, strict=True) if any(row)})


def _check_header(table: Table) -> None:
    """Refuse a header that may be the first category, which would otherwise be lost."""
    names = [name.strip() for name in table.header if name.strip()]
    if not any(map(_role, names)) and (len(names) == 1 or any(map(_is_code, names))):
        remedy = "put a header such as `title`, or `code` and `title`, above it"
        raise ValueError(
            f"{table.source} starts with {names[0]!r}, which may be a category; {remedy}"
        )


def layout_of(table: Table) -> Layout:
    """Sort the columns that hold anything."""
    _check_header(table)
    columns = zip(table.header, map(unescape, map(as_strings, table.cells)), strict=True)
    found: dict[str, list[Cells]] = {role: [] for role in (*ROLES, "code-like")}
    for name, raw in columns:
        role, cells = _role(name), list(map(tidy, raw))
        if name_key(name) == "description" and any(map(table.__contains__, TITLES)):
            role = "examples"
        if role in ("", "title"):
            role = "code-like" if all(map(_is_code, filter(None, cells))) else "title"
        if any(cells) or role == "parent":
            found[role].append(raw if role == "examples" else cells)
    codes, titles = found["code"] or found["code-like"], found["title"]
    if not (codes or titles):
        names = ", ".join(map(repr, table.header))
        remedy = "add a `title` column" if len(table) else "add a row for each"
        raise ValueError(f"{table.source} has no categories under {names}; {remedy}")
    parents, depths = (next(iter(found[role]), None) for role in ("parent", "depth"))
    return Layout(codes, titles, parents, depths, found["examples"])
