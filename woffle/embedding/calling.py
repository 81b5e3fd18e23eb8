"""Calling an embedder, which may be anyone's, and checking what it gives."""

from collections.abc import Callable, Sequence
from hashlib import shake_128
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from woffle._core.neighbours import by_blocks
from woffle._core.texts import distinct
from woffle._core.vectors import Floats, Sparse, Vectors, as_bytes, as_matrix, filled, unit

Embedder = Callable[[list[str]], Vectors]
Bytes = NDArray[np.int8]

NARROWEST = 192  # columns; with fewer, the random directions of words would overlap
WIDEST = 1024  # wider rows are folded into half as many columns, which nearly keeps their cosines
FOLDS = 8  # the columns that each of theirs is added to
STEADY = 0.99  # the least cosine between a text's vectors in two batches, if batches do not matter


def signatures(words: Sequence[str], width: int) -> Floats:
    """Give each word a unit vector that has nothing to do with any other's."""
    size = -(-width // 8)
    digests = b"".join(shake_128(word.encode(errors="replace")).digest(size) for word in words)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8).reshape(-1, size), axis=1, count=width)
    return np.asarray((bits - np.float32(0.5)) * np.float32(2 / width**0.5))


def _folding(width: int) -> Sparse:
    draws = np.random.RandomState(0).randint(WIDEST, size=width * FOLDS)
    cells = (draws % 2 * 2.0 - 1, draws // 2, FOLDS * np.arange(width + 1))
    return sparse.csr_array(cells, shape=(width, WIDEST // 2))


def packed(vectors: Vectors) -> Bytes:
    """Keep the direction of each row in bytes, and bring the rows to a width that suits."""
    matrix = as_matrix(vectors)
    if matrix.shape[1] > WIDEST:
        matrix = matrix @ _folding(matrix.shape[1])
    rows = as_bytes(filled(matrix))
    return np.pad(rows, [(0, 0), (0, max(0, NARROWEST - rows.shape[1]))])


def unpacked(rows: Bytes) -> Floats:
    """Give the unit vectors that were `packed`."""
    return by_blocks(lambda part: unit(rows[part].astype(np.float32)), rows.shape)


def embedded(embed: Embedder, texts: Sequence[str]) -> Bytes:
    """Call an embedder, unless there are no texts, and check that it gives a row for each."""
    rows = packed(embed(list(texts)) if texts else [])
    if len(rows) != len(texts):
        raise ValueError(f"embed gave {len(rows)} rows for {len(texts)} texts; give one each")
    return rows


def is_steady(embed: Embedder, texts: Sequence[str]) -> bool:
    """Say if an embedder gives a text one vector in any batch; a fresh TF-IDF or SVD does not."""
    probe = " ".join([*texts[:2], "and so on"])
    try:
        alone = as_matrix(embed([probe]))
        both = as_matrix(embed([" ".join(["all of", *texts[1:3]]), probe]))
    except (ValueError, IndexError):  # too few texts for it to learn from
        return False
    if both.shape != (2, alone.shape[1]) or alone.shape[0] != 1:
        return False
    gap = unpacked(packed(alone)) - unpacked(packed(both))[1]
    return bool(np.sum(gap**2) <= 2 - 2 * STEADY)


class Embedded(NamedTuple):
    """What an embedder gave for some texts, so that it need not be asked again."""

    rows: dict[str, int]
    vectors: Bytes

    @classmethod
    def of(cls, embed: Embedder, texts: Sequence[str]) -> Self:
        return cls(dict(zip(texts, count())), embedded(embed, texts))

    def recalled(self, embed: Embedder, texts: Sequence[str]) -> Floats:
        """Give unit vectors, and zeros for blanks; `embed` gets each text that is new, once."""
        rows = np.array([self.rows.get(text, -1) for text in texts], int)
        vectors = np.zeros((len(texts), self.vectors.shape[1]), np.int8)
        vectors[rows >= 0] = self.vectors[rows[rows >= 0]]
        if missing := [row for row in np.flatnonzero(rows < 0).tolist() if texts[row]]:
            new, places = distinct([texts[row] for row in missing])
            found = embedded(embed, new)
            if found.shape[1] != vectors.shape[1]:
                raise ValueError("embed gave rows of another width than before; pass the same one")
            vectors[missing] = found[places]
        return unpacked(vectors)
