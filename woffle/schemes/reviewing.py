"""The review sheet: a row for each group, and the decisions that a reviewer writes beside it."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from woffle._core.resources import FilePath
from woffle.schemes.editing import EMPTIED, Edited, Edits
from woffle.schemes.tree import Group, Tree
from woffle.tables import Table, read_table
from woffle.tables.table import name_key

RENAME, MERGE, MOVE = DECISIONS = ("rename_to", "merge_into", "move_to")


def _sample(group: Group) -> str:
    return " | ".join(group.typical)


def review_sheet(tree: Tree) -> Table:
    """List the groups, those with most rows and most doubt first."""
    groups = sorted(tree.groups, key=lambda group: -group.rows * tree.doubts[group.id])
    columns: dict[str, list[Any]] = {
        "id": [group.id for group in groups],
        "tier": [group.tier for group in groups],
        "label": [group.label for group in groups],
        "parent": [tree.scheme[group.parent].label if group.parent else "" for group in groups],
        "rows": [group.rows for group in groups],
        "doubt": [tree.doubts[group.id] for group in groups],
        "named_by": [group.step for group in groups],
        "members": list(map(_sample, groups)),
    }
    return Table.from_columns(columns | dict.fromkeys(DECISIONS, [""] * len(groups)), "label")


class Entry(NamedTuple):
    """One row of an edited sheet."""

    where: str
    id: int  # 0 if the cell is not a whole number
    tier: int
    label: str
    members: str
    decisions: dict[str, str]


def _whole(cell: str) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,9})([.,]0*)?\s*", cell)
    return int(found[1]) if found else 0


def read_review(path: FilePath) -> list[Entry]:
    """Read an edited sheet. It needs `tier`, `label` and a column of decisions."""
    table = read_table(path, "label")
    if not any(name in table for name in DECISIONS):
        remedy = f"add one of {', '.join(DECISIONS)}, as in the sheet that `review` writes"
        raise ValueError(f"{path} has no column of decisions; {remedy}")
    ids, members, *decided = (
        table.strings(name) if name in table else [""] * len(table)
        for name in ("id", "members", *DECISIONS)
    )
    rows = zip(ids, table.strings("tier"), table.texts, members, *decided, strict=True)
    return [
        Entry(table.where(row), _whole(id), _whole(tier), label, sample, _decisions(cells))
        for row, (id, tier, label, sample, *cells) in enumerate(rows)
    ]


def _decisions(cells: list[str]) -> dict[str, str]:
    return {name: cell for name, cell in zip(DECISIONS, cells, strict=True) if cell.strip()}


def _key(label: str) -> str:
    return " ".join(name_key(label).split())


class _Finder:
    """Finds the groups that a sheet means: by their labels, or else by the names it gives them."""

    def __init__(self, tree: Tree, lines: list[Entry]) -> None:
        self.groups: dict[str, list[Group]] = defaultdict(list)
        self.renamed: dict[str, list[Group]] = defaultdict(list)
        for group in tree.groups:
            self.groups[_key(group.label)].append(group)
        for line in lines:
            with suppress(LookupError):
                self.renamed[_key(line.decisions[RENAME])].append(self.subject(line))

    def subject(self, line: Entry) -> Group:
        if not line.tier:
            raise LookupError("its tier is not a whole number")
        return self._among(self.groups[_key(line.label)], line.label, line.tier)

    def target(self, label: str, tier: int, *, or_above: bool = False) -> Group:
        found = self.groups[_key(label)] + self.renamed[_key(label)]
        above = [group.tier for group in found if or_above and group.tier >= tier]
        return self._among(found, label, min(above, default=tier))

    def _among(self, groups: list[Group], label: str, tier: int) -> Group:
        if found := [group for group in groups if group.tier == tier]:
            return max(found, key=lambda group: group.label == label)
        elsewhere = "".join(f", though tier {group.tier} has" for group in groups[-1:])
        raise LookupError(f"tier {tier} has no group {label!r}{elsewhere}")


def _is_typed_over(line: Entry, tree: Tree) -> bool:
    """Tell if a row is plainly one of the tree's groups, with a new name in place of its label."""
    if line.decisions or line.id not in tree.scheme:
        return False
    group = tree.group(line.id)
    same = (group.tier, _sample(group)) == (line.tier, line.members) and group.step != "renamed"
    return same and _key(group.label) != _key(line.label)


def apply_review(tree: Edited, lines: list[Entry]) -> tuple[Edited, list[str]]:
    """Make a sheet's decisions, and say why each one that was not made does not apply."""
    edits, find = Edits(tree), _Finder(tree, lines)
    skipped: list[tuple[int, str, object]] = []
    made: dict[tuple[int, str], int] = {}  # the row of each group's decision of each kind

    for row, line in enumerate(lines):
        for kind, cell in line.decisions.items():
            try:
                group = find.subject(line)
                if (first := made.get((group.id, kind))) is not None:
                    raise ValueError(f"{lines[first].where} has already decided that")
                if kind == MERGE:
                    edits.merge(group, find.target(cell, group.tier))
                elif kind == MOVE:
                    edits.move(group, find.target(cell, group.tier + 1, or_above=True))
                else:
                    edits.rename(group, cell)
                made[group.id, kind] = row
            except (LookupError, ValueError) as problem:
                skipped.append((row, kind, problem))

    edited, refused = edits.made()
    skipped += [(made[id, RENAME], RENAME, problem) for id, problem in refused.items()]
    gone = edits.parents.keys() - edited.scheme.keys()
    skipped += [(made[id, MOVE], MOVE, EMPTIED) for id in gone]
    reports = [
        (row, f"{kind} {lines[row].decisions[kind]!r} was not applied: {problem}")
        for row, kind, problem in skipped
    ]
    reports += [
        (row, f"the label was changed to {line.label!r}; put a new name under {RENAME}")
        for row, line in enumerate(lines)
        if _is_typed_over(line, tree)
    ]
    return edited, [f"{lines[row].where}: {report}" for row, report in sorted(reports)]
