"""Finding the fitted texts that a new text is most like."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import Index, on_grid
from woffle._core.texts import distinct
from woffle._core.vectors import Floats, Ids, as_bytes, cautious_mean, lengths, unit
from woffle.codebook.reading import Reader
from woffle.schemes.tree import Tree
from woffle.tiering.kinds import spelling_keys


@dataclass(frozen=True, eq=False, repr=False)
class Matcher:
    """The fitted spelling `keys`, each with one of a tree's `texts` and that text's point."""

    reader: Reader
    keys: Sequence[str]
    texts: Ids
    points: NDArray[np.int8]

    @classmethod
    def learn(cls, tree: Tree, reader: Reader, forms: list[str]) -> Self:
        """Let the commonest text of each key stand for it, given every text's form."""
        keys, ids = distinct(["", *spelling_keys(forms, reader.language)])
        order = np.lexsort((-tree.weights, ids[1:]))
        texts = order[np.searchsorted(ids[1:][order], np.arange(1, len(keys)))]
        points = reader.points([forms[t] for t in texts], [tree.column.texts[t] for t in texts])
        return cls(reader, keys[1:], texts, as_bytes(points))

    @cached_property
    def by_key(self) -> dict[str, int]:
        return dict(zip(self.keys, self.texts.tolist(), strict=True))

    @cached_property
    def _centre(self) -> Floats:
        return cautious_mean(unit(self.points.astype(np.float32)))

    def centred(self, points: Floats) -> Floats:
        """Take away what all the fitted texts have in common, and keep each point's length."""
        return on_grid(unit(unit(points) - self._centre) * lengths(points)[:, None])

    @cached_property
    def centred_points(self) -> Floats:
        return self.centred(unit(self.points.astype(np.float32)))

    @cached_property
    def index(self) -> Index:
        return Index(self.centred_points)
