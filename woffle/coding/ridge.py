"""Kernel ridge regression, with a model for each neighbourhood when examples are many."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from woffle._core.neighbours import blocks, cells, nearest, on_grid
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids, Sparse, positions, unit
from woffle.coding.features import Features
from woffle.embedding.calling import Bytes
from woffle.stage import Frozen

RIDGE = 0.2  # more forgives miscoded examples, and blurs close categories
LARGEST = 4_000  # examples in one model: more are a little more accurate, at a cubed cost
OVERLAP = 5  # the nearest neighbourhoods that an example teaches, so that their edges are covered


class Verdicts(NamedTuple):
    """Each text's best category or -1, with that one's support and its lead over the next."""

    categories: Ids
    evidence: Floats

    @classmethod
    def none(cls, texts: int) -> "Verdicts":
        return cls(np.full(texts, -1), np.zeros((texts, 2)))

    def fill(self, rows: Ids, support: Floats, categories: Ids) -> None:
        """Decide some rows, given their support for some categories."""
        support = support.astype(np.float32)  # which drops any trace of the order of adding
        second, best = np.partition(np.c_[support, 0 * support[:, 0]], -2)[:, -2:].T
        self.categories[rows] = categories[support.argmax(axis=1)]
        self.evidence[rows] = np.c_[best, best - second]


@dataclass(frozen=True, eq=False, repr=False)
class Ridge(Frozen):
    """Examples, and each neighbourhood's centre, members, categories and weights between them."""

    meanings: Bytes
    marks: Sparse
    centres: Floats
    members: list[Ids]
    categories: list[Ids]
    weights: list[Floats]

    def __call__(self, features: Features, /) -> Verdicts:
        verdicts, examples = (
            Verdicts.none(len(features.meanings)),
            Features(self.meanings, self.marks),
        )
        homes = nearest(features.points, self.centres, 1)[0][:, 0]
        for home, rows in enumerate(positions(homes)):
            if len(rows):
                self._decide(home, examples.take(self.members[home]), features, rows, verdicts)
        return verdicts

    def _decide(
        self, home: int, examples: Features, features: Features, rows: Ids, verdicts: Verdicts
    ) -> None:
        likeness, weights = examples.kernel(), self.weights[home].astype(float)

        def decide(part: slice) -> None:
            support = likeness(features.take(rows[part])) @ weights
            verdicts.fill(rows[part], support, self.categories[home])

        in_parallel(decide, blocks(len(rows), len(weights)))


def _neighbourhoods(points: Floats) -> tuple[Floats, Ids, list[Ids]]:
    """Give some centres, the nearest of them to each point, and the points that are near each."""
    parts = cells(points, LARGEST if len(points) <= LARGEST else LARGEST // OVERLAP)
    centres = on_grid(unit(np.array([points[part].sum(axis=0) for part in parts])))
    centres = centres[np.unique(nearest(points, centres, 1)[0])]
    found = nearest(points, centres, OVERLAP)[0]
    near = [slots[:LARGEST] % len(points) for slots in positions(found.T.ravel())]
    return centres, found[:, 0], near


def learn_ridge(examples: Features, categories: Ids) -> tuple[Ridge, Verdicts]:
    """Learn categories from examples, and say what each would have got had it been left out."""
    from scipy.linalg import inv  # slow to import

    centres, homes, members = _neighbourhoods(examples.points)
    left_out = Verdicts.none(len(categories))

    def solve(home: int) -> tuple[Ids, Floats]:
        rows = members[home]
        own, columns = np.unique(categories[rows], return_inverse=True)
        near, targets = examples.take(rows), columns[:, None] == np.arange(len(own))
        inverse = inv(near.kernel()(near) + RIDGE * np.eye(len(rows)))
        weights, is_home = inverse @ targets, homes[rows] == home
        support = (targets - weights / inverse.diagonal()[:, None]).round(6)
        left_out.fill(rows[is_home], support[is_home], own)
        return own, weights.astype(np.float16)

    own, weights = zip(*in_parallel(solve, range(len(members))), strict=True)
    return Ridge(*examples, centres, members, list(own), list(weights)), left_out
