"""Placing new texts in a tree's groups: by their spelling if it is known, or else by vote."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from woffle._core.texts import Texts
from woffle._core.vectors import Floats, Ids
from woffle.embedding.learning import plain_vectors
from woffle.language.readings import Readings
from woffle.schemes.claims import Claims
from woffle.schemes.corrections import Corrections
from woffle.schemes.rows import Column, Rows
from woffle.schemes.table import NO_GROUP
from woffle.schemes.tree import Tree
from woffle.schemes.voting import Voters

BATCH = 25_000  # texts at a time

Read = Callable[[Texts], Readings]
Encode = Callable[[Readings], Floats]
Code = Callable[[Readings, Encode], tuple[Ids, Floats, object]]  # ids in tier 2, and scores


@dataclass(frozen=True, eq=False, repr=False)
class Assignment(Rows):
    """New rows in a hierarchy's groups. A score is 1 for a known spelling, and 0 if unmatched."""

    def __repr__(self) -> str:
        depths = np.count_nonzero(self.paths != NO_GROUP, axis=1)[self.column.rows]
        return f"Assignment of {len(self):,} rows: {np.sum(depths == 0):,} are blank or unmatched"


@dataclass(frozen=True, eq=False, repr=False)
class Assigner:
    """Places texts in one tree. No text's answer depends on the others in its batch.

    Votes go by the groups as they were grown, so a group that was moved takes new texts with it.
    """

    tree: Tree
    readings: Readings  # of the tree's texts
    read: Read
    encode: Encode
    code: Code | None = None  # takes the place of the vote, in a classified tree

    @cached_property
    def _by_key(self) -> dict[str, int]:
        """The commonest fitted text that has each key."""
        keys = self.tree.spelling_keys
        grouped = np.flatnonzero(self.tree.paths[:, -1] != NO_GROUP)[::-1]
        order = grouped[np.argsort(self.tree.weights[grouped], kind="stable")]
        return {keys[text]: text for text in order.tolist()}

    @cached_property
    def _corrections(self) -> Corrections:
        return Corrections(self.tree, self.read, self.encode)

    @cached_property
    def _voting(self) -> tuple[Ids, Voters | None]:
        texts = np.setdiff1d(list(self._by_key.values()), self._corrections.positions)
        vectors, paths = self.tree.vectors[texts], self.tree.grown[texts]
        return texts, Voters(vectors, paths, self._plain) if len(texts) else None

    def _plain(self, voters: Ids) -> Floats:
        return plain_vectors(self.encode, self.readings.take(self._voting[0][voters].tolist()))

    @cached_property
    def _claims(self) -> Claims:
        """Go by the labels as they were grown, so that no renaming changes what a group takes."""
        tree, texts = self.tree, self._voting[0]
        schemes = [tree.log.scheme, tree.scheme] if tree.log else [tree.scheme]
        return Claims(schemes, self.read, self.readings.take(texts.tolist()), tree.grown[texts])

    def _voted(self, readings: Readings) -> tuple[Ids, Floats]:
        texts, voters = self._voting
        if not voters:
            return self._as_fitted([-1] * len(readings))
        plain = plain_vectors(self.encode, readings)
        followed, joins, scores = voters(
            self.encode(readings), plain, partial(self._claims, readings)
        )
        return np.where(joins, self.tree.paths[texts[followed]], NO_GROUP), scores

    def _coded(self, readings: Readings, code: Code) -> tuple[Ids, Floats]:
        """Follow each category to the one that holds its texts now."""
        (ids, scores, _), tree = code(readings, self.encode), self.tree
        return tree.scheme.paths(tree.log.heirs(ids) if tree.log else ids), scores

    def _placed(self, texts: list[str]) -> tuple[Ids, Floats]:
        """Place texts that were not fitted: with their spellings if they have any, else by vote."""
        readings = self.read(texts)
        twins = [self._by_key.get(key, -1) if key else -1 for key in readings.keys]
        paths, scores = self._as_fitted(list(map(self._corrections.spelled, texts, twins)))
        if new := [n for n in np.flatnonzero(scores == 0).tolist() if readings.keys[n]]:
            rest, code = readings.take(new), self.code
            found = self._coded(rest, code) if code else self._voted(rest)
            if len(self._corrections.positions):
                found = self._corrections.followed(rest, *found)
            paths[new], scores[new] = found
        return paths, scores

    def _as_fitted(self, positions: list[int]) -> tuple[Ids, Floats]:
        """Give the paths of some of the tree's texts, and none where the position is -1."""
        found = np.array(positions, int)
        paths = np.full((len(found), self.tree.scheme.depth), NO_GROUP)
        paths[found >= 0] = self.tree.paths[found[found >= 0]]
        scores = np.append(self.tree.text_scores, 0)[found] if self.code else 1.0
        return paths, scores * (paths[:, -1] != NO_GROUP)

    def __call__(self, texts: Texts) -> Assignment:
        column, known = Column.of(texts), self.tree.positions
        paths, scores = self._as_fitted([known.get(text, -1) for text in column.texts])
        new = np.flatnonzero((scores == 0) & bool(self.tree.scheme))
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            paths[batch], scores[batch] = self._placed([column.texts[n] for n in batch.tolist()])
        return Assignment(column, paths, self.tree.scheme, scores)
