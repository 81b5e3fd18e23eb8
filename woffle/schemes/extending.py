"""Adding new groups to a tree, for the texts that none of its groups will take."""

import numpy as np

from woffle._core.texts import distinct
from woffle._core.vectors import Ids
from woffle.codebook.matching import Matcher
from woffle.codebook.reading import Reader
from woffle.labelling.members import Label
from woffle.schemes.editing import unused
from woffle.schemes.rows import NO_GROUP, Column
from woffle.schemes.tree import Tree


def _grafted(old: Tree, new: Tree) -> tuple[Ids, dict[int, Label]]:
    """Give the new tree's paths in the old one's tiers, under ids that follow the old ones."""
    labels, depth = dict(old.labels), old.paths.shape[1]
    paths = np.empty((len(new.paths), depth), np.int64)
    for tier, source in enumerate(np.linspace(new.paths.shape[1] - 1, 0, depth).round()[::-1]):
        taken = {old.labels[id].text.casefold() for id in set(old.paths[:, tier]) - {NO_GROUP}}
        ids, dense = np.unique(new.paths[:, int(source)], return_inverse=True)
        first = max(labels, default=0) + 1
        labels.update(enumerate((unused(new.labels[id], taken) for id in ids), start=first))
        paths[:, tier] = first + dense
    return paths, labels


def extended(old: Tree, matcher: Matcher, new: Tree) -> tuple[Tree, Matcher]:
    """Join two trees that have no text in common, and teach the matcher; the new rows come last."""
    paths, labels = _grafted(old, new)
    texts, places = distinct([*old.column.texts, *new.column.texts])
    rows = places[np.r_[old.column.rows, len(old.column.texts) + new.column.rows]]
    order, width = np.argsort(places), old.vectors.shape[1]
    vectors = np.pad(new.vectors, [(0, 0), (0, width)])[:, :width]
    tree = Tree(
        Column([*old.column.values, *new.column.values], None, texts, rows),
        np.vstack([old.paths, paths])[order],
        labels,
        np.r_[old.weights, new.weights][order],
        np.vstack([old.vectors, vectors])[order],
        np.vstack([old.grown, paths])[order],
        old.exact and new.exact,
    )
    reader = matcher.reader.joined(Reader.learn(new, matcher.reader.recipe)[0])
    return tree, Matcher.learn(tree, reader, reader.forms(texts))
