"""Adding texts to a tree, in no group until an edit places them, and taking them away again."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woffle._core.texts import distinct
from woffle._core.vectors import Ids
from woffle.review.replaying import Edited, log_of
from woffle.schemes.rows import Column
from woffle.schemes.table import NO_GROUP


def _rearranged(tree: Edited, column: Column, sources: Ids) -> Edited:
    """Give each of a column's texts the values of one of the tree's, or blanks for -1."""

    def taken(values: NDArray[Any], blank: int = 0) -> NDArray[Any]:
        return np.concatenate([values, np.full((1, *values.shape[1:]), blank, values.dtype)])[
            sources
        ]

    log = log_of(tree)
    return replace(
        tree,
        column=column,
        paths=taken(tree.paths, NO_GROUP),
        grown=taken(tree.grown, NO_GROUP),
        text_scores=taken(tree.text_scores),
        weights=taken(tree.weights),
        vectors=taken(tree.vectors),
        log=replace(log, homes=taken(log.homes, NO_GROUP), scores=taken(log.scores)),
    )


def with_texts(tree: Edited, new: Sequence[str], vectors: NDArray[np.int8]) -> Edited:
    """Add texts that the tree lacks, with no rows."""
    old = tree.column
    texts, places = distinct([*old.texts, *new])
    sources = np.array([tree.positions.get(text, -1) for text in texts], np.int64)
    if not old.texts:
        tree = replace(tree, vectors=vectors[:0])
    tree = _rearranged(tree, old._replace(texts=texts, rows=places[old.rows]), sources)
    tree.vectors[places[len(old.texts) :]] = vectors
    return tree


def with_rows(tree: Edited, rows: Sequence[str]) -> Edited:
    """Add rows whose texts the tree has."""
    old, places = tree.column, np.array([tree.positions[text] for text in rows], np.int64)
    column = Column([*old.values, *rows], None, old.texts, np.r_[old.rows, places])
    weights = tree.weights + np.bincount(places, minlength=len(old.texts))
    return replace(tree, column=column, weights=weights)


def without_texts(tree: Edited, unwanted: Collection[str]) -> Edited:
    """Drop the texts that are in no group, if they have no rows or are `unwanted`."""
    old = tree.column
    is_wanted = np.bincount(old.rows, minlength=len(old.texts)) > 0
    is_wanted[[tree.positions[text] for text in unwanted]] = False
    if (is_kept := is_wanted | (tree.paths[:, -1] != NO_GROUP)).all():
        return tree
    sources, rows = np.flatnonzero(is_kept), np.flatnonzero(is_kept[old.rows])
    texts, values = [old.texts[n] for n in sources.tolist()], [old.values[n] for n in rows.tolist()]
    index = old.pandas_index if len(rows) == len(old.rows) else None
    column = Column(values, index, texts, np.searchsorted(sources, old.rows[rows]))
    return _rearranged(tree, column, sources)
