"""Adding a month's new texts to a tree, as one edit."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from woffle.language.words import tidy
from woffle.review.editing import Editor
from woffle.review.replaying import Edited, homes_of
from woffle.review.texts import with_rows
from woffle.schemes.log import Edit
from woffle.schemes.rows import Rows
from woffle.schemes.table import NO_GROUP, Category, Scheme
from woffle.schemes.tree import Tree


class _Additions:
    """The groups that an extension brings, and the finest group and the score of each text."""

    def __init__(self, tree: Tree, ids: Iterator[int]) -> None:
        self.tree, self.ids = tree, ids
        self.groups: dict[object, Category] = {}
        self.homes: dict[str, int] = {}
        self.scores: dict[str, float] = {}

    def _group(self, key: object, like: Category, tier: int, parent: int) -> int:
        if (place := (key, tier, parent)) not in self.groups:
            name = like.label, like.step, like.coverage
            self.groups[place] = Category(next(self.ids), tier, parent, *name)
        return self.groups[place].id

    def beneath(self, placed: Rows) -> None:
        """Give each thing that was placed its own group in the finer tiers that were left blank."""
        texts, homes = placed.column.texts, homes_of(placed.paths).tolist()
        for n in np.argsort(-placed.column.counts(), kind="stable").tolist():
            if (home := homes[n]) != NO_GROUP:
                key = self.tree.spelling_keys[self.tree.positions[texts[n]]]
                own = Category(0, 0, NO_GROUP, tidy(texts[n]), "spelling")
                for tier in range(placed.scheme[home].tier - 1, 0, -1):
                    home = self._group(key, own, tier, home)
                self.homes[texts[n]], self.scores[texts[n]] = home, placed.text_scores[n]

    def beside(self, new: Tree) -> None:
        """Take another tree's groups, stretched or squeezed to this one's tiers."""
        depth = self.tree.scheme.depth
        sources = np.linspace(new.scheme.depth - 1, 0, depth).round().astype(int)
        for text, path, score in zip(new.column.texts, new.paths, new.text_scores, strict=True):
            home = NO_GROUP
            for tier, id in zip(range(depth, 0, -1), path[sources].tolist(), strict=True):
                home = self._group(id, new.scheme[id], tier, home)
            self.homes[text], self.scores[text] = home, score


def extended(tree: Edited, rows: list[str], placed: Rows, new: Tree | None) -> Edited:
    """Add the rows that were `placed`, and those in a `new` tree. The tree has all their texts."""
    editor = Editor(tree)
    added = _Additions(tree, editor.ids())
    added.beneath(placed)
    if new:
        added.beside(new)
    texts, homes = tuple(added.homes), tuple(added.homes.values())
    scheme = Scheme.of(added.groups.values(), tree.scheme.depth)
    broadest = f", {len(new.children()):,} categories among them" if new else ""
    summary = f"Added {len(texts):,} texts and {len(scheme):,} groups{broadest}"
    editor.make(Edit("extend", summary, texts=texts, added=scheme, homes=homes))

    positions, scores = [tree.positions[text] for text in texts], editor.log.scores.copy()
    scores[positions] = list(added.scores.values())
    editor.log = replace(editor.log, scores=scores)
    editor.tree = with_rows(tree, [text for text in rows if text in added.homes])
    tree = editor.finish()
    tree.grown[positions] = tree.paths[positions]  # so that they vote
    return tree
