"""The bundled scheme as a frozen stage, which a codebook can hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from woffle._core.texts import distinct
from woffle._core.vectors import Floats, Ids, Sparse, as_bytes
from woffle.embedding.calling import Bytes, unpacked
from woffle.embedding.pooling import embed
from woffle.schemes.bundled import EVERYDAY, listed_examples, read_outline
from woffle.schemes.placing import Placer, learn_placing
from woffle.stage import Frozen

FAINT = 0.01  # a smaller share of an everyday category is dropped, for speed


def sparse_unit(matrix: Sparse) -> Sparse:
    """Scale each row to length 1."""
    sizes = np.sqrt((matrix * matrix).sum(axis=1)).clip(1e-9)
    scaled: Sparse = (sparse.diags_array(1 / sizes) @ matrix).tocsr().astype(np.float32)
    scaled.sort_indices()
    return scaled


@dataclass(frozen=True, eq=False, repr=False)
class Everyday(Frozen):
    """A copy of the bundled scheme's examples, by which "brie" is seen to be like "cheeses"."""

    examples: Bytes
    categories: Ids
    parents: Ids  # of each category
    words: Sequence[str]  # which a saved encoder has to know, or new texts lose their kinds

    @classmethod
    def bundled(cls) -> Self:
        outline = read_outline(EVERYDAY)
        texts, categories = listed_examples(outline)
        parents, words = distinct([h[:2] for h in outline])[1], sorted(set(" ".join(texts).split()))
        return cls(as_bytes(embed(texts)), categories, parents, words)

    @cached_property
    def _place(self) -> Placer:
        return learn_placing(unpacked(self.examples), self.categories)

    def __call__(self, points: Floats, /) -> Sparse:
        """Give the roots of each point's shares of the categories, and of their parents."""
        shares = self._place(points)
        shares = shares * (shares >= FAINT)
        parents = sparse.eye_array(len(self.parents), format="csr")[self.parents]
        return sparse_unit(sparse.hstack([shares, shares @ parents], "csr").sqrt())
