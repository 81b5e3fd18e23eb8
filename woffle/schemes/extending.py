"""Adding new groups to a tree, for the texts that none of its groups will take."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from woffle._core.texts import distinct
from woffle._core.vectors import Ids
from woffle.labelling.members import Label
from woffle.schemes.editing import Edited, unused
from woffle.schemes.rows import Column
from woffle.schemes.table import NO_GROUP, Scheme
from woffle.schemes.tree import Tree


def _grafted(old: Tree, new: Tree) -> tuple[Ids, dict[int, Label]]:
    """Give the new tree's paths in the old one's tiers, under ids that follow the old ones."""
    labels, depth = old.scheme.named(), old.scheme.depth
    paths, names = np.empty((len(new.paths), depth), np.int64), new.scheme.named()
    for tier, source in enumerate(np.linspace(new.scheme.depth - 1, 0, depth).round()[::-1]):
        taken = {labels[id].text.casefold() for id in set(old.paths[:, tier]) - {NO_GROUP}}
        ids, dense = np.unique(new.paths[:, int(source)], return_inverse=True)
        first = max(labels, default=0) + 1
        labels.update(enumerate((unused(names[id], taken) for id in ids), start=first))
        paths[:, tier] = first + dense
    return paths, labels


def extended(old: Edited, new: Tree, vectors: NDArray[np.int8]) -> Edited:
    """Join two trees that have no text in common, given the new texts' vectors in the old space."""
    grafted, labels = _grafted(old, new)
    texts, places = distinct([*old.column.texts, *new.column.texts])
    rows = places[np.r_[old.column.rows, len(old.column.texts) + new.column.rows]]
    order = np.argsort(places)
    paths = np.vstack([old.paths, grafted])[order]
    return replace(
        old,
        column=Column([*old.column.values, *new.column.values], None, texts, rows),
        paths=paths,
        scheme=Scheme.along(paths, labels),
        text_scores=np.r_[old.text_scores, new.text_scores][order],
        weights=np.r_[old.weights, new.weights][order],
        vectors=np.vstack([old.vectors, vectors])[order],
        grown=np.vstack([old.grown, grafted])[order],
        exact=old.exact and new.exact,
    )
