"""Reading the decisions in a review sheet, however a spreadsheet has saved it."""

import re
from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from woffle._core.resources import FilePath
from woffle.tables import Table, read_table
from woffle.tables.table import name_key

RENAME, MERGE, MOVE, SPLIT = DECISIONS = ("rename_to", "merge_into", "move_to", "split")
TEXT, UNDONE = "text", "undone"  # the tier of a row about a text, and about an edit taken back
OTHERS = ("id", "members", "to_tier", "to_id", "edit", "codebook")
NO = ("", "no", "n", "false", "0")  # what does not ask for a split


class Entry(NamedTuple):
    """One row of an edited sheet. A number is 0 where its cell is not a whole number."""

    where: str
    id: int
    tier: int
    label: str
    text: str  # if the row is about a text, and not a group
    decisions: dict[str, str]
    to_tier: int  # on a page's sheet, the tier of the group that the decision names
    to_id: int  # and its id, unless it was made on the page
    edit: str  # on a page's sheet, the name of its edit


class Sheet(NamedTuple):
    """An edited sheet, from the codebook with that `origin`, as it stood after so many edits."""

    source: str
    entries: list[Entry]
    origin: str
    edits: int
    withdrawn: frozenset[str]

    @property
    def is_decided(self) -> bool:
        return bool(self.withdrawn) or any(entry.decisions for entry in self.entries)


def _whole(cell: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,9})([.,]0*)?\s*", cell)
    return int(found[1]) if found else 0


def _opened(path: FilePath) -> Table:
    """Read a table, in which `Merge into` and `merge-into` both name the column `merge_into`."""
    table = read_table(path, "label")
    return replace(table, header=tuple(re.sub(r"[\s-]+", "_", name_key(n)) for n in table.header))


def _check_header(table: Table) -> None:
    for name in sorted(set(table.header) - {*DECISIONS, *OTHERS, "named_by"}):
        close = get_close_matches(name, [d for d in DECISIONS if d not in table], 1)
        if close and any(map(str.strip, table.strings(name))):
            raise ValueError(f"{table.source} has a column {name!r}; call it {close[0]}")
    if not any(name in table for name in DECISIONS):
        remedy = f"add one of {', '.join(DECISIONS)}, as in the sheet that `review` writes"
        raise ValueError(f"{table.source} has no column of decisions; {remedy}")


def _entry(where: str, cells: dict[str, str]) -> Entry:
    decisions = {name: cells[name] for name in DECISIONS if cells[name].strip()}
    if name_key(cells[SPLIT]) in NO:
        decisions.pop(SPLIT, None)
    quoted = re.fullmatch("“(.+)”", cells["members"], re.DOTALL)
    text = quoted[1] if quoted and re.search(r"\d|true|false", quoted[1], re.I) else cells["label"]
    text = text if name_key(cells["tier"]) == TEXT else ""
    id, tier, to_tier, to_id = (_whole(cells[name]) for name in ("id", "tier", "to_tier", "to_id"))
    return Entry(
        where, id, tier, cells["label"], text, decisions, to_tier, to_id, cells["edit"].strip()
    )


def _stamp(table: Table, cells: list[str]) -> tuple[str, int]:
    stamps = {name_key(cell) for cell in cells} - {""}
    if not stamps:
        return "", 0
    if len(stamps) > 1 or not (found := re.fullmatch(r"(w\w+)-([0-9]{1,9})", min(stamps))):
        problem = (
            f"{table.source} has {' and '.join(map(repr, sorted(stamps)[:2]))} as its codebook"
        )
        raise ValueError(f"{problem}; leave that column as it was, and apply each sheet by itself")
    return found[1], int(found[2])


def read_review(path: FilePath) -> Sheet:
    """Read an edited sheet. It needs `tier`, `label` and a column of decisions."""
    _check_header(table := _opened(path))
    columns = {name: table.strings(name) for name in ("tier", "label")}
    for name in (*OTHERS, *DECISIONS):
        columns[name] = table.strings(name) if name in table else [""] * len(table)
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    withdrawn = frozenset(row["edit"].strip() for row in rows if name_key(row["tier"]) == UNDONE)
    entries = [_entry(table.where(n), row) for n, row in enumerate(rows)]
    return Sheet(table.source, entries, *_stamp(table, columns["codebook"]), withdrawn - {""})


def holds_decisions(path: FilePath) -> bool:
    """Tell whether a file is a review sheet with anything under a decision."""
    try:
        table = _opened(path)
    except ValueError:
        return False
    columns = (table.strings(n) for n in table.header if get_close_matches(n, DECISIONS, 1, 0.7))
    return any(cell.strip() for column in columns for cell in column)
