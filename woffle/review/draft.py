"""A scheme while it is being edited. views/page/draft.js does the same on the report page."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, count

import numpy as np

from woffle.schemes.log import Log
from woffle.schemes.table import GIVEN, NO_GROUP, Category
from woffle.tables.table import name_key


def label_key(label: str) -> str:
    """Reduce a label to the form in which labels are compared."""
    return " ".join(name_key(label).split())


class Draft:
    """Groups that can change. One that is left empty is hidden, and returns if it gains a text.

    `sizes` counts texts, and each of the user's own categories as one more, so that it is `kept`.
    """

    def __init__(self, log: Log) -> None:
        self.depth, self.homes = log.scheme.depth, log.homes.copy()
        self.groups: dict[int, Category] = {}
        self.heirs: dict[int, int] = {}
        self.labelled: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
        ids, sizes = np.unique(log.scheme.paths(log.homes), return_counts=True)
        self.sizes = Counter(dict(zip(ids.tolist(), sizes.tolist(), strict=True)))
        for group in log.scheme.categories():
            self.put(group)
        self.kept = {group.id for group in self.groups.values() if group.step == GIVEN}
        self.sizes.update(above for id in self.kept for above in self.lineage(id))

    def put(self, group: Category) -> None:
        """Add an empty group, or change one's label."""
        self.groups[group.id] = group
        self.labelled[group.tier, label_key(group.label)].append(group.id)

    def heir(self, id: int) -> int:
        """Find the group that holds this one's texts after any merges."""
        while id in self.heirs:
            id = self.heirs[id]
        return id

    def parent(self, id: int) -> int:
        return self.heir(self.groups[id].parent)

    def lineage(self, id: int) -> Iterator[int]:
        """Yield a group and all that are above it."""
        id = self.heir(id)
        while id != NO_GROUP:
            yield id
            id = self.parent(id)

    def home(self, text: int) -> int:
        return self.heir(int(self.homes[text]))

    def holders(self, label: str, tier: int) -> list[int]:
        """List the groups of a tier that have a label, those with its very letters first."""
        key = label_key(label)
        ids = [id for id in dict.fromkeys(self.labelled.get((tier, key), ())) if self.sizes[id]]
        ids = [id for id in ids if label_key(self.groups[id].label) == key]
        return sorted(ids, key=lambda id: self.groups[id].label != label)

    def find(self, label: str) -> list[int]:
        """List the groups that have a label, finest first, or else any with that code."""
        found = [id for tier in range(self.depth) for id in self.holders(label, tier + 1)]
        coded = (id for id in self.kept if self.groups[id].code == label.strip())
        return found or sorted(id for id in coded if self.sizes[id])

    def repeats(self, id: int) -> list[int]:
        """List the groups of other tiers that have this one's label and the same texts."""
        alike, above = self.find(self.groups[id].label), set(self.lineage(id))
        others = (o for o in alike if o != id and (o in above or id in self.lineage(o)))
        return [o for o in others if self.sizes[o] == self.sizes[id] or {o, id} <= self.kept]

    def finest(self, id: int) -> int:
        """Go down to the finest repeat of one of the user's own categories."""
        repeats = self.kept.intersection(self.repeats(id))
        return min([id, *repeats], key=lambda other: self.groups[other].tier)

    def parts(self, id: int) -> list[int]:
        """List what a group splits into, past any tiers that hold it whole."""
        below = [part for part in self.groups if self.sizes[part] and self.parent(part) == id]
        return self.parts(below[0]) if len(below) == 1 else below

    def resize(self, id: int, change: int) -> None:
        """Count texts into or out of a group. One that appears is marked if its label is taken."""
        for above in self.lineage(id):
            if change > 0 and not self.sizes[above]:
                group = self.groups[above]
                self.put(group._replace(label=self._unused(group)))
            self.sizes[above] += change

    def _unused(self, group: Category) -> str:
        marks = (f"{group.label} (new{'' if n == 1 else f' {n}'})" for n in count(1))
        return next(m for m in chain([group.label], marks) if not self.holders(m, group.tier))

    def place(self, text: int, home: int) -> None:
        self.resize(self.home(text), -1)
        self.homes[text] = home
        self.resize(home, 1)

    def merge(self, id: int, into: int) -> None:
        size, heir = self.sizes[id], self.groups[into]
        self.resize(id, -size)
        self.heirs[id] = into
        self.groups[into] = heir._replace(examples=heir.examples + self.groups[id].examples)
        self.resize(into, size)

    def bridge(self, like: Category, target: int, ids: Iterator[int]) -> int:
        """Make a group for each tier between one and its target, and give the finest of them."""
        top = self.depth + 1 if target == NO_GROUP else self.groups[target].tier
        for tier in range(top - 1, like.tier, -1):
            made = Category(next(ids), tier, target, like.label, like.step, like.coverage)
            self.put(made)
            target = made.id
        return target

    def move(self, moved: list[int], target: int, ids: Iterator[int]) -> None:
        """Put groups under a broader one, or for -1 give each a category of its own."""
        for id in moved:
            self.resize(self.parent(id), -self.sizes[id])
        for id in moved:
            group = self.groups[id]
            self.groups[id] = group._replace(parent=self.bridge(group, target, ids))
            self.resize(self.parent(id), self.sizes[id])
