"""Merging, moving and renaming groups, so that tiers still nest and no other id changes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Generic, TypeVar

import numpy as np

from woffle._core.vectors import Ids
from woffle.labelling.members import Label
from woffle.schemes.table import NO_GROUP, Scheme
from woffle.schemes.tree import Group, Tree

Edited = TypeVar("Edited", bound=Tree)

EMPTIED = "the other decisions leave that group empty"


def unused(label: Label, taken: set[str]) -> Label:
    """Mark a label as new if another group of its tier has it, and add it to those `taken`."""
    marks = (f"{label.text} (new{'' if n == 1 else f' {n}'})" for n in count(1))
    text = next(text for text in chain([label.text], marks) if text.casefold() not in taken)
    taken.add(text.casefold())
    return label._replace(text=text)


@dataclass
class Edits(Generic[Edited]):
    """Decisions about a tree's groups as they stand, which take effect all at once."""

    tree: Edited
    heirs: dict[int, int] = field(default_factory=dict)
    parents: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)

    def merge(self, group: Group, into: Group) -> None:
        if group.tier != into.tier or group == into:
            problem = "is that group" if group == into else f"is in tier {into.tier}"
            remedy = f"merge {group.label!r} into another group of tier {group.tier}"
            raise ValueError(f"{into.label!r} {problem}; {remedy}")
        if (old := self._heir(group.id)) != (new := self._heir(into.id)):
            self.heirs[old] = new

    def move(self, group: Group, to: Group) -> None:
        if to.tier <= group.tier:
            remedy = f"move {group.label!r} to a group above tier {group.tier}, or merge the two"
            raise ValueError(f"{to.label!r} is in tier {to.tier}; {remedy}")
        self.parents[group.id] = to.id

    def rename(self, group: Group, label: str) -> None:
        if not (isinstance(label, str) and label.strip()):
            raise ValueError(f"the new label is {label!r}; give some text")
        self.names[group.id] = " ".join(label.split())

    def _heir(self, id: int) -> int:
        """Find the group that holds this one's texts after the merges."""
        while id in self.heirs:
            self.heirs[id] = self.heirs.get(self.heirs[id], self.heirs[id])  # shortens long chains
            id = self.heirs[id]
        return id

    def _paths(self) -> tuple[Ids, dict[int, Group]]:
        """Give the new paths, and the new groups that carry a moved one up through the tiers."""
        tree, bridges = self.tree, {}
        above = {group.id: group.parent or NO_GROUP for group in tree.groups}
        ids = count(max(tree.scheme, default=0) + 1)
        for id, parent in self.parents.items():
            moved = tree.group(id)
            for tier in range(moved.tier + 1, tree.group(parent).tier):
                above[id] = next(ids)
                id = above[id]
                bridges[id] = moved._replace(tier=tier)
            above[id] = parent
        finest, rows = np.unique(tree.paths[:, 0], return_inverse=True)
        tiers = [list(map(self._heir, finest.tolist()))]
        while len(tiers) < tree.paths.shape[1]:
            tiers.append([self._heir(above.get(id, NO_GROUP)) for id in tiers[-1]])
        return np.array(tiers, np.int64).T[rows], bridges

    def _diluted(self, paths: Ids) -> Iterator[tuple[int, Label]]:
        """Give the old labels that remain, each covering none of the rows that have joined it."""
        named = self.tree.scheme.named()
        weights = np.maximum(self.tree.weights, 1e-9).repeat(paths.shape[1])
        ids, dense = np.unique(paths.ravel(), return_inverse=True)
        stayed = np.bincount(dense, weights * (paths == self.tree.paths).ravel())
        for id, share in zip(ids.tolist(), stayed / np.bincount(dense, weights), strict=True):
            if label := named.get(id):
                yield id, label._replace(coverage=label.coverage * float(share))

    def _refused(self, labels: Mapping[int, Label]) -> dict[int, str]:
        """Say why each new name that cannot be given cannot; such a group keeps its old one."""

        def place(id: int, label: str = "") -> tuple[int, str]:
            return self.tree.group(id).tier, (label or labels[id].text).casefold()

        holders = {place(id): id for id in labels if id not in self.names}
        refused = dict.fromkeys(self.names.keys() - labels, EMPTIED)
        for id, name in self.names.items():
            loser = None if id in refused or holders.setdefault(place(id, name), id) == id else id
            while loser is not None:  # it takes back its old name, from any group that claimed it
                taken = f"tier {place(loser)[0]} already has {self.names[loser]!r}"
                refused[loser] = f"{taken}; choose another name, or merge the two"
                old = place(loser)
                holders[old], loser = loser, holders.get(old)
        return refused

    def made(self) -> tuple[Edited, dict[int, str]]:
        """Give the edited tree, and the reason for each id that could not be renamed."""
        paths, bridges = self._paths()
        labels = dict(self._diluted(paths))
        refused = self._refused(labels)
        for id in self.names.keys() - refused:
            labels[id] = Label(self.names[id], "renamed", 1.0)
        tiers = [set(ids) for ids in paths.T.tolist()] if bridges else []
        taken = [{labels[id].text.casefold() for id in ids & labels.keys()} for ids in tiers]
        for id, moved in bridges.items():
            if id in tiers[moved.tier - 1]:
                labels[id] = unused(labels[moved.id], taken[moved.tier - 1])
        return replace(self.tree, paths=paths, scheme=Scheme.along(paths, labels)), refused
