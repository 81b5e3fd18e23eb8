"""Groups nested in tiers, and the ways to look into them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woffle._core.settings import as_count
from woffle._core.vectors import Floats, Ids, totals, unit
from woffle.schemes.choosing import most_telling
from woffle.schemes.log import Edit, Log
from woffle.schemes.rows import Rows
from woffle.schemes.table import NO_GROUP, Category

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
    code: str = ""


Named = Group | int | str  # a group, its id or its label


class Lineup(NamedTuple):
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
    log: Log | None = field(default=None, kw_only=True)  # begun by the first edit

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The edits that have been made, oldest first, each with its `number` and `summary`."""
        return self.log.edits if self.log else ()

    @cached_property
    def spelling_keys(self) -> list[str]:
        """For each distinct text, a key that its spellings share."""
        return [text.casefold() for text in self.column.texts]

    @property
    def notes(self) -> list[str]:
        """Whatever else a summary should say."""
        return []

    def _standing(self, texts: Ids) -> Floats:
        """Credit the best spelling of each thing with its rows, and the others with none."""
        things, weights = self.scheme.places(self.paths[texts, 0]), self.weights[texts]
        pairs = zip(texts.tolist(), things.tolist(), strict=True)
        order = np.lexsort(
            (-weights, [self.column.texts[t] != self.scheme.labels[k] for t, k in pairs])
        )
        best = order[np.unique(things[order], return_index=True)[1]]
        return np.log1p(np.bincount(best, weights[best], len(texts)))

    @cached_property
    def lineups(self) -> list[Lineup]:
        """A lineup for each tier."""
        grouped = np.flatnonzero(self.paths[:, 0] != NO_GROUP)
        points, weights = unit(self.vectors[grouped].astype(np.float32)), self.weights[grouped]
        standing, lineups = self._standing(grouped), []
        for ids in self.paths[grouped].T:
            dense = np.unique(ids, return_inverse=True)[1]
            centres = unit(totals(points, dense, 1 + np.log1p(weights)))
            cosines = np.einsum("ij,ij->i", points, centres[dense]).round(3)
            greatest = np.full(len(centres), 1e-9)
            np.maximum.at(greatest, dense, standing)
            typicality = (cosines - COMMONNESS * (1 - standing / greatest[dense])).round(3)
            order = np.lexsort((-weights, -typicality, ids))
            lineups.append(Lineup(grouped[order], ids[order], cosines[order], typicality[order]))
        return lineups

    def _contents(self) -> Iterator[tuple[int, tuple[float, tuple[str, ...]]]]:
        """Yield the id of each group that holds any text, with its rows and its typical texts."""
        texts = np.array(self.column.texts, object)
        for members, ids, *_ in self.lineups:
            starts = np.flatnonzero(np.diff(ids, prepend=-1))
            rows = np.add.reduceat(self.weights[members], starts).tolist()
            ranked, spans = texts[members].tolist(), pairwise([*starts.tolist(), len(ids)])
            for id, count, (start, end) in zip(ids[starts].tolist(), rows, spans, strict=True):
                typical = tuple(ranked[start : min(end, start + TYPICAL)])
                yield id, (int(count) if count % 1 == 0 else count, typical)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """Every group, in order of id."""
        contents = dict(self._contents())

        def group(row: Category) -> Group:
            parent = None if row.parent == NO_GROUP else row.parent
            name, held = (row.label, row.step, row.coverage), contents.get(row.id, (0, ()))
            return Group(row.id, row.tier, parent, *name, *held, row.code)

        return tuple(map(group, self.scheme.categories()))

    @cached_property
    def doubts(self) -> dict[int, float]:
        """For each id, from 0, where the texts are alike and the label covers them all, up to 1."""
        doubts = dict.fromkeys(self.scheme, 0.0)
        for _, groups, cosines, _ in self.lineups:
            ids, starts, sizes = np.unique(groups, return_index=True, return_counts=True)
            likeness = np.add.reduceat(cosines.astype(float), starts).clip(0) / sizes
            covered = likeness * self.scheme.coverages[self.scheme.places(ids)]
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

    def worth_coding(self, count: int = 100) -> list[str]:
        """List the texts whose right categories would settle the most doubtful rows, best first."""
        doubtful_rows = self.weights * (1 - self.text_scores)
        doubtful_rows -= self.paths[:, -1] == NO_GROUP  # nonsense seldom recurs
        chosen = most_telling(self.vectors, doubtful_rows, as_count("count", count))
        return [self.column.texts[text] for text in chosen.tolist()]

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
        lineup = self.lineups[group.tier - 1]
        start, end = np.searchsorted(lineup.groups, [group.id, group.id + 1])
        return [self.column.texts[text] for text in lineup.texts[start:end].tolist()]

    def path(self, text: str) -> list[Group]:
        """List the groups of one of the texts, finest first."""
        if text not in self.positions:
            raise LookupError(f"{text!r} is not one of the texts; `assign` places new ones")
        ids = self.paths[self.positions[text]].tolist()
        return [self._by_id[id] for id in ids if id != NO_GROUP]
