"""Placing new texts in a tree's groups, as deep as the evidence allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from woffle._core.garbage import uncollected
from woffle._core.neighbours import on_grid
from woffle._core.texts import Texts
from woffle._core.vectors import Floats, Ids, totals, unit
from woffle.codebook.matching import Matcher
from woffle.schemes.rows import NO_GROUP, Column, FrozenList, Rows
from woffle.schemes.tree import Tree
from woffle.tiering.kinds import spelling_keys

BATCH = 25_000  # texts at a time
VOTERS = 16  # the nearest fitted texts
SHARPNESS = 10  # the power by which a nearer text's vote outweighs a farther one's
WHOLE = 1e6  # all the votes; whole numbers add up the same in any batch
SAME = 0.95  # the cosine at which the nearest text decides alone
CENTRES = 2  # the weight of a group's centre, beside all the votes
FEW_GROUPS = 400  # a tier with more groups is left to the votes
BROAD, FINE = 0.3, 0.65  # the cosines that a text needs to join the broadest and the finest groups


@dataclass(frozen=True, eq=False, repr=False)
class Assignment(Rows):
    """New rows in a hierarchy's groups."""

    text_scores: Floats

    @cached_property
    def scores(self) -> list[float]:
        """Each row's likeness to its finest group: 1 if known, 0 if unmatched."""
        return FrozenList(self.text_scores[self.column.rows].tolist())

    @property
    def columns(self) -> dict[str, Sequence[Any]]:
        """The tiers' columns, and `score`."""
        return {**super().columns, "score": self.scores}

    def __repr__(self) -> str:
        depths = np.count_nonzero(self.paths != NO_GROUP, axis=1)[self.column.rows]
        return f"Assignment of {len(self):,} rows: {np.sum(depths == 0):,} are blank or unmatched"


class Assigner:
    """Places texts in one tree. No text's answer depends on the others in its batch.

    Votes go by the groups as they were grown, so a group that was moved takes new texts with it.
    """

    def __init__(self, tree: Tree, matcher: Matcher) -> None:
        self.tree, self.matcher = tree, matcher
        self.paths = tree.grown[matcher.texts]
        self.groups = [np.unique(ids, return_inverse=True)[1] for ids in self.paths.T]

    @cached_property
    def _centres(self) -> list[Floats | None]:
        """The centres of each tier's groups, where they are few."""
        points = self.matcher.centred_points
        return [
            on_grid(unit(totals(points, g))) if g.max() < FEW_GROUPS else None for g in self.groups
        ]

    @cached_property
    def _needed(self) -> Floats:
        """The cosine that each group asks for. One named by its text takes only spellings."""
        needed = np.empty(self.paths.shape, np.float32)
        for tier, ids in enumerate(self.groups):
            sizes = np.bincount(ids)
            fineness = min(3 * len(sizes) / len(ids), 0.4 if tier == len(self.groups) - 1 else 1)
            needed[:, tier] = np.where(sizes[ids] > 1, BROAD + (FINE - BROAD) * fineness, np.inf)
        return needed

    def _voted(self, points: Floats) -> tuple[Ids, Floats]:
        """Follow the near text whose groups have most support, while each is near enough."""
        voters, cosines = self.matcher.index.nearest(points, VOTERS)
        votes = (1 + cosines.astype(float)) ** SHARPNESS
        votes = np.rint(WHOLE * votes / votes.sum(axis=1, keepdims=True)).astype(np.float32)
        support, likeness = np.zeros(votes.shape), []
        for groups, centres in zip(self.groups, self._centres, strict=True):
            ids = groups[voters].astype(np.int32)
            support += np.einsum("ijk,ik->ij", ids[:, :, None] == ids[:, None, :], votes)
            central = (
                0 * cosines if centres is None else np.take_along_axis(points @ centres.T, ids, 1)
            )
            support += WHOLE * CENTRES * central
            likeness.append(np.maximum(cosines, central))
        support[cosines[:, 0] > SAME, 0] = np.inf

        rows = np.arange(len(points))
        followed = voters[rows, support.argmax(axis=1)]
        agrees = self.paths[voters] == self.paths[followed, None]
        nearest = np.where(agrees, np.stack(likeness, axis=2), 0).max(axis=1)
        joins = np.logical_and.accumulate((nearest >= self._needed[followed])[:, ::-1], 1)[:, ::-1]
        scores = nearest[rows, joins.argmax(axis=1)].astype(float) * joins[:, -1]
        paths = self.tree.paths[self.matcher.texts[followed]]
        return np.where(joins, paths, NO_GROUP), scores.round(2).clip(0, 0.99)

    def _placed(self, texts: list[str]) -> tuple[Ids, Floats]:
        """Place texts that were not fitted: with their spellings if they have any, else by vote."""
        matcher = self.matcher
        forms = matcher.reader.forms(texts)
        keys = spelling_keys(forms, matcher.reader.language)
        paths, scores = self._as_fitted([matcher.by_key.get(key, -1) for key in keys])
        if new := [n for n in np.flatnonzero(scores == 0).tolist() if keys[n]]:
            points = matcher.reader.points([forms[n] for n in new], [texts[n] for n in new])
            paths[new], scores[new] = self._voted(matcher.centred(points))
        return paths, scores

    def _as_fitted(self, positions: list[int]) -> tuple[Ids, Floats]:
        """Give the paths of some of the tree's texts, and none where the position is -1."""
        found = np.array(positions, int)
        paths = np.full((len(found), self.paths.shape[1]), NO_GROUP)
        paths[found >= 0] = self.tree.paths[found[found >= 0]]
        return paths, 1.0 * (paths[:, -1] != NO_GROUP)

    @uncollected()
    def __call__(self, texts: Texts) -> Assignment:
        column = Column.of(texts)
        paths, scores = self._as_fitted(
            [self.tree.positions.get(text, -1) for text in column.texts]
        )
        new = np.flatnonzero((scores == 0) & bool(len(self.paths)))
        for start in range(0, len(new), BATCH):
            batch = new[start : start + BATCH]
            paths[batch], scores[batch] = self._placed([column.texts[n] for n in batch.tolist()])
        return Assignment(column, paths, self.tree.labels, scores)
