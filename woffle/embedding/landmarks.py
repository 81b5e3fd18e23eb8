"""Landmarks: texts that are drawn together with their neighbours, and that other texts follow."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import numpy as np
from scipy import sparse

from woffle._core.neighbours import Index, as_graph, blocks, nearest, on_grid
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids, Sparse, as_bytes, unit
from woffle.embedding.calling import Bytes, unpacked
from woffle.stage import Frozen

NEIGHBOURS = 40  # that draw a landmark: more suit broad tiers, and fewer suit fine ones
CLOSE = 12  # of them, which count as shared: more change little, at a squared cost
UNSHARED = 0.1  # what an edge is worth with no shared neighbours, so that a lone pair holds
WEAK = 0.003  # of a landmark's edges in all: a weaker edge is not worth its time
FEWEST_GROUPS = 25  # a short list gets fewer neighbours, so that this many groups can stay apart
UNRELATED = 0.15  # the cosine below which a neighbour draws nothing, however near in rank
SHARPNESS = 8  # the power of its cosine by which a nearer landmark outweighs a farther one
STEPS = 10  # of smoothing; more change little
FOLLOWED = 8  # the nearest landmarks, which a text follows
STRANGER, FAMILIAR = 0.4, 0.65  # the cosines to a landmark between which a text starts to follow
SMOOTHED_CELLS = 300_000  # in each thread's share of a step: enough shares to keep the cores busy


def _trust(cosines: Floats) -> Floats:
    return np.asarray(np.clip((cosines - STRANGER) / (FAMILIAR - STRANGER), 0, 1))


def _mutual(found: Ids, weights: Floats) -> Sparse:
    edges = as_graph(found, weights, len(found))
    return sparse.csr_array(edges + edges.T)


def _drawn(points: Floats, edges: Sparse) -> Floats:
    return unit(edges @ points)


def smoothed(points: Floats) -> Floats:
    """Draw points together along the edges between near neighbours that share other neighbours."""
    k = min(NEIGHBOURS, len(points) // FEWEST_GROUPS)
    if k < 2:
        return points
    found, cosines = nearest(points, points, k + 1)
    weights = (cosines[:, 1:] > UNRELATED) / np.arange(1, k + 1, dtype=np.float32)
    edges, close = (_mutual(found[:, 1 : n + 1], weights[:, :n]) for n in (k, CLOSE))
    edges = edges * (close @ close + UNSHARED * edges)
    edges.data *= edges.data >= WEAK * edges.sum(axis=1).repeat(np.diff(edges.indptr))
    edges.eliminate_zeros()
    parts = [edges[part] for part in blocks(len(points), points.shape[1], SMOOTHED_CELLS)]
    drawn = points
    for _ in range(STEPS):
        drawn = np.vstack(in_parallel(partial(_drawn, drawn), parts))
    trust = _trust(cosines[:, 1:2]) * drawn.any(axis=1, keepdims=True)
    return unit(trust * drawn + (1 - trust) * points)


@dataclass(frozen=True, eq=False, repr=False)
class Landmarks(Frozen):
    """Where some texts were, and where their neighbours drew them."""

    starts: Bytes
    ends: Bytes

    @classmethod
    def learn(cls, points: Floats) -> Self:
        return cls(as_bytes(points), as_bytes(smoothed(points)))

    @cached_property
    def _index(self) -> Index:
        return Index(on_grid(unpacked(self.starts)))

    @cached_property
    def _ends(self) -> Floats:
        return unpacked(self.ends)

    def __call__(self, points: Floats, /) -> Floats:
        """Give the pull on each point: where its nearest landmarks went, if any is near."""
        if not len(self.starts):
            return points
        found, cosines = self._index.nearest(points, FOLLOWED)
        edges = as_graph(found, cosines.clip(0) ** SHARPNESS, len(self.starts))
        return np.asarray(_trust(cosines[:, :1]) * unit(edges @ self._ends))
