"""Writing review sheets: rows of groups and of texts, with empty cells for decisions."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from woffle._core.resources import FilePath
from woffle._core.vectors import Floats
from woffle.review.decisions import DECISIONS, TEXT, holds_decisions
from woffle.review.replaying import log_of
from woffle.schemes.choosing import most_telling
from woffle.schemes.rows import Rows
from woffle.schemes.table import GIVEN, NO_GROUP
from woffle.schemes.tree import Group, Tree
from woffle.tables import Table

FACTS = ("id", "tier", "label", "parent", "rows", "doubt", "named_by", "members")
DOUBTFUL = 0.7  # the score under which a row counts as doubtful: more asks for more checking
LISTED = 100  # doubtful texts in a codebook's sheet

Line = dict[str, Any]


def _group_lines(tree: Tree, groups: Iterable[Group]) -> Iterator[Line]:
    for group in sorted(groups, key=lambda g: (-g.tier, -g.rows * tree.doubts[g.id])):
        parent = tree.scheme[group.parent].label if group.parent else ""
        facts = group.id, group.tier, group.label, parent, group.rows, tree.doubts[group.id]
        yield dict(zip(FACTS, [*facts, group.step, " | ".join(group.typical)], strict=True))


def text_lines(placed: Rows, rows: Floats, texts: Iterable[int]) -> Iterator[Line]:
    """Describe some texts, those with most rows and most doubt first."""
    doubts = (1 - placed.text_scores).clip(0, 1).round(2)
    tier = 1 if GIVEN in placed.scheme.steps else -1  # the finest category, or the broadest group
    for n in sorted(texts, key=lambda n: (-rows[n] * doubts[n], -rows[n])):
        text, top, count = placed.column.texts[n], placed.paths[n, tier], float(rows[n])
        yield {
            "tier": TEXT,
            "label": text,
            "parent": "" if top == NO_GROUP else placed.scheme[top].label,
            "rows": int(count) if count % 1 == 0 else count,
            "doubt": float(doubts[n]),
            "members": f"“{text}”",  # in quotes, where no spreadsheet takes it for a number
        }


def sheet_of(tree: Tree, lines: list[Line]) -> Table:
    """Lay lines out as a sheet, each with the stamp of the tree's codebook."""
    columns = {name: [line.get(name) for line in lines] for name in FACTS}
    blank = dict.fromkeys(DECISIONS, [""] * len(lines))
    return Table.from_columns(columns | blank | {"codebook": [log_of(tree).stamp] * len(lines)})


def _main_spellings(tree: Tree, texts: Iterable[int], rows: Floats) -> Floats:
    """Credit each thing's rows to its commonest spelling, and give the others -1."""
    credited, mains = np.full(len(rows), -1.0), dict[str, int]()
    for text in sorted(texts, key=lambda text: -rows[text]):
        main = mains.setdefault(tree.spelling_keys[text], text)
        credited[main] = max(credited[main], 0) + rows[text]
    return credited


def review_sheet(tree: Tree) -> Table:
    """List the broadest groups, then the texts most worth checking, then the finer groups."""
    doubtful = np.flatnonzero((tree.text_scores < DOUBTFUL) & (tree.paths[:, -1] != NO_GROUP))
    rows = _main_spellings(tree, doubtful.tolist(), tree.weights)
    chosen = np.flatnonzero(rows >= 0)
    if GIVEN in tree.scheme.steps:  # `classify` can learn from one text about those like it
        chosen = most_telling(tree.vectors, rows * (1 - tree.text_scores), LISTED)
    texts = islice(text_lines(tree, rows, chosen.tolist()), LISTED)
    finer = _group_lines(tree, (group for group in tree.groups if group.parent))
    return sheet_of(tree, [*_group_lines(tree, tree.children()), *texts, *finer])


def month_sheet(tree: Tree, placed: Rows, weights: Iterable[float] | None = None) -> Table:
    """List the texts of an assignment that are no spelling of a text that the tree knows."""
    texts = placed.column.texts
    new = [n for n in np.flatnonzero(placed.text_scores < 1).tolist() if texts[n].strip()]
    return sheet_of(tree, list(text_lines(placed, placed.column.counts(weights), new)))


def check_no_decisions(path: FilePath) -> None:
    """Refuse to write over a sheet in which a reviewer has decided anything."""
    if os.path.isfile(path) and holds_decisions(path):
        raise FileExistsError(f"{path} holds review decisions; choose another name, or delete it")
