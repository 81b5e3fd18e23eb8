"""Groups nested in tiers, and the ways to look into them."""

from collections import defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woffle._core.garbage import uncollected
from woffle._core.vectors import Floats, Ids, totals, unit
from woffle.schemes.rows import NO_GROUP, Rows

TYPICAL = 3  # members that a `Group` lists
COMMONNESS = 0.25  # the part of a text's typicality that it earns by its rows


class Group(NamedTuple):
    """One group of one tier; `coverage` is the share of its `rows` that its label describes."""

    id: int
    tier: int
    parent: int | None
    label: str
    step: str
    coverage: float
    rows: float
    typical: tuple[str, ...]


Named = Group | int | str  # a group, its id or its label


class Ranking(NamedTuple):
    """One tier's texts, by group and then from the most typical."""

    texts: Ids
    groups: Ids
    cosines: Floats  # of each to its group's centre
    typicality: Floats  # the same, but less for a rare text or a second spelling


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Rows):
    """Rows whose groups nest. `weights` and `vectors` have a row for each distinct text."""

    weights: Floats
    vectors: NDArray[np.int8]
    grown: Ids  # the paths before any edits
    exact: bool  # False if near neighbours were gathered before Ward's method ran

    def _standing(self, texts: Ids) -> Floats:
        """Credit the best spelling of each kind with its rows, and the others with none."""
        kinds, weights = self.paths[texts, 0], self.weights[texts]
        pairs = zip(texts.tolist(), kinds.tolist(), strict=True)
        order = np.lexsort(
            (-weights, [self.column.texts[t] != self.labels[k].text for t, k in pairs])
        )
        best = order[np.unique(kinds[order], return_index=True)[1]]
        return np.log1p(np.bincount(best, weights[best], len(texts)))

    @cached_property
    def rankings(self) -> list[Ranking]:
        """A ranking for each tier."""
        grouped = np.flatnonzero(self.paths[:, 0] != NO_GROUP)
        points, weights = unit(self.vectors[grouped].astype(np.float32)), self.weights[grouped]
        standing, rankings = self._standing(grouped), []
        for ids in self.paths[grouped].T:
            dense = np.unique(ids, return_inverse=True)[1]
            centres = unit(totals(points, dense, 1 + np.log1p(weights)))
            cosines = np.einsum("ij,ij->i", points, centres[dense]).round(3)
            greatest = np.full(len(centres), 1e-9)
            np.maximum.at(greatest, dense, standing)
            typicality = (cosines - COMMONNESS * (1 - standing / greatest[dense])).round(3)
            order = np.lexsort((-weights, -typicality, ids))
            rankings.append(Ranking(grouped[order], ids[order], cosines[order], typicality[order]))
        return rankings

    @cached_property
    @uncollected()
    def groups(self) -> tuple[Group, ...]:
        """Every group, in order of id."""
        groups, texts = [], np.array(self.column.texts, object)
        for tier, (members, ids, *_) in enumerate(self.rankings, start=1):
            starts = np.flatnonzero(np.diff(ids, prepend=-1))
            rows = np.add.reduceat(self.weights[members], starts).tolist()
            parents = self.paths[members[starts], tier : tier + 1].tolist()
            ranked, ends = texts[members].tolist(), [*starts[1:].tolist(), len(ids)]
            for id, above, count, start, end in zip(
                ids[starts].tolist(), parents, rows, starts.tolist(), ends, strict=False
            ):
                typical = tuple(ranked[start : min(end, start + TYPICAL)])
                parent, count = next(iter(above), None), int(count) if count % 1 == 0 else count
                groups.append(Group(id, tier, parent, *self.labels[id], count, typical))
        return tuple(sorted(groups))

    @cached_property
    def doubts(self) -> dict[int, float]:
        """For each id, from 0, where the texts are alike and the label covers them all, up to 1."""
        doubts: dict[int, float] = {}
        for _, groups, cosines, _ in self.rankings:
            ids, starts, sizes = np.unique(groups, return_index=True, return_counts=True)
            likeness = np.add.reduceat(cosines.astype(float), starts).clip(0) / sizes
            covered = likeness * [self.labels[id].coverage for id in ids.tolist()]
            doubts.update(
                zip(ids.tolist(), (1 - covered).clip(0, 1).round(2).tolist(), strict=True)
            )
        return doubts

    @cached_property
    def _by_id(self) -> dict[int, Group]:
        return {group.id: group for group in self.groups}

    @cached_property
    def _by_label(self) -> dict[str, list[Group]]:
        found = defaultdict(list)
        for group in self.groups:
            found[group.label.casefold()].append(group)
        return dict(found)

    @cached_property
    def _by_parent(self) -> dict[int | None, list[Group]]:
        found = defaultdict(list)
        for group in sorted(self.groups, key=lambda group: -group.rows):
            found[group.parent].append(group)
        return dict(found)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each distinct text stands in `paths`, `weights` and `vectors`."""
        return {text: position for position, text in enumerate(self.column.texts)}

    def group(self, named: Named, tier: int | None = None) -> Group:
        """Find a group by its id or label. A label in several tiers means the broadest of them."""
        if isinstance(named, str):
            found = [g for g in self._by_label.get(named.casefold(), ()) if tier in (None, g.tier)]
            if found:
                return max(found, key=lambda group: (group.tier, group.label == named))
            where = "" if tier is None else f" in tier {tier}"
            labels = {group.label for group in self.groups if tier in (None, group.tier)}
            close = "".join(f"; did you mean {c!r}?" for c in get_close_matches(named, labels, 1))
            raise LookupError(f"no group{where} is labelled {named!r}{close}")
        id = named.id if isinstance(named, Group) else named
        if id not in self._by_id:
            raise LookupError(f"no group has the id {id!r}; `groups` lists them")
        return self._by_id[id]

    def children(self, named: Named | None = None, tier: int | None = None) -> list[Group]:
        """List the groups directly under one, or the broadest groups, largest first."""
        return list(self._by_parent.get(None if named is None else self.group(named, tier).id, ()))

    def members(self, named: Named, tier: int | None = None) -> list[str]:
        """List a group's distinct texts, from the most typical to the least."""
        group = self.group(named, tier)
        ranking = self.rankings[group.tier - 1]
        start, end = np.searchsorted(ranking.groups, [group.id, group.id + 1])
        return [self.column.texts[text] for text in ranking.texts[start:end].tolist()]

    def path(self, text: str) -> list[Group]:
        """List the groups of one of the texts, finest first."""
        if text not in self.positions:
            raise LookupError(f"{text!r} is not one of the texts; `assign` places new ones")
        ids = self.paths[self.positions[text]].tolist()
        return [self._by_id[id] for id in ids if id != NO_GROUP]
