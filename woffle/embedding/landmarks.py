"""Landmarks: texts that are drawn together with their neighbours, and that other texts follow."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

import numpy as np

from woffle._core.neighbours import Index, as_graph, blocks, nearest, on_grid
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Sparse, as_bytes, cautious_mean, unit
from woffle.embedding.calling import Bytes, unpacked
from woffle.stage import Frozen

NEIGHBOURS = 30
STEPS = 10  # of smoothing; more change little
FOLLOWED = 8  # the nearest landmarks, which a text follows
STRANGER, FAMILIAR = 0.25, 0.45  # the cosines to a landmark between which a text starts to follow
SMOOTHED_CELLS = 300_000  # in each thread's share of a step: enough shares to keep the cores busy


def _drawn(points: Floats, edges: Sparse) -> Floats:
    return unit(edges @ points)


def smoothed(points: Floats) -> Floats:
    """Draw points together along the edges between near neighbours that share other neighbours."""
    k = min(NEIGHBOURS, len(points) // 40)
    if k < 2:
        return points
    edges = as_graph(nearest(points, points, k + 1)[0][:, 1:], len(points))
    edges = edges + edges.T
    edges = edges * (edges @ edges + 0.1 * edges)
    parts = [edges[part] for part in blocks(len(points), points.shape[1], SMOOTHED_CELLS)]
    for _ in range(STEPS):
        points = np.vstack(in_parallel(partial(_drawn, points), parts))
    return unit(points - cautious_mean(points))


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
        edges = as_graph(found, len(self.starts))
        edges.data = (cosines.clip(0) ** 8).ravel()
        trust = np.clip((cosines[:, :1] - STRANGER) / (FAMILIAR - STRANGER), 0, 1)
        return np.asarray(trust * unit(edges @ self._ends))
