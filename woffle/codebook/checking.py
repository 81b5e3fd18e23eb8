"""Checking that what a codebook holds hangs together."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from woffle.codebook.saving import Parts
from woffle.coding.everyday import Everyday
from woffle.schemes.log import Log
from woffle.schemes.rows import Column
from woffle.schemes.table import MOST_TIERS, NO_GROUP, Scheme


def expect(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _are_texts(values: Iterable[object]) -> bool:
    return isinstance(values, list | tuple) and set(map(type, values)) <= {str}


def as_column(texts: Any, rows: Any) -> Column:
    """Make a column of distinct texts, and each row's place among them."""
    expect(_are_texts(texts), "a list is not of text")
    expect(rows.ndim == 1 and ((rows >= 0) & (rows < len(texts))).all(), "a row is out of range")
    return Column(np.array(texts, object)[rows].tolist(), None, texts, rows.astype(np.int64))


def _check_scheme(scheme: Scheme) -> None:
    words = scheme.labels, scheme.steps, scheme.codes
    columns = scheme.tiers, scheme.parents, scheme.coverages, scheme.examples, *words
    expect(type(scheme.depth) is int and 0 < scheme.depth <= MOST_TIERS, "it has no tiers")
    expect(all(len(column) == len(scheme) for column in columns), "its groups' sizes differ")
    expect(all(map(_are_texts, [*words, *filter(None, scheme.examples)])), "a label is not text")
    expect((np.diff(scheme.ids, prepend=0) > 0).all(), "its ids are out of order")
    expect(np.isin(scheme.parents, [NO_GROUP, *scheme]).all(), "groups are missing")
    above = np.append(scheme.tiers, scheme.depth + 1)[scheme.places(scheme.parents)]
    expect((above == scheme.tiers + 1).all() and (scheme.tiers > 0).all(), "its tiers do not nest")


def _check_log(log: Log, texts: Sequence[str]) -> None:
    _check_scheme(log.scheme)
    expect(log.homes.shape == log.scores.shape == (len(texts),), "sizes differ")
    expect(np.isin(log.homes, [NO_GROUP, *log.scheme]).all(), "groups are missing")
    expect({text for edit in log.edits for text in edit.texts} <= set(texts), "texts are missing")


def check_tree(parts: Parts) -> None:
    """Refuse the parts of a tree if they disagree."""
    scheme, paths, weights = parts["scheme"], parts["paths"], parts["weights"]
    _check_scheme(scheme)
    if log := parts.get("log"):
        _check_log(log, parts["column"].texts)
    size = len(parts["column"].texts)
    expect(paths.shape == parts["grown"].shape == (size, scheme.depth), "sizes differ")
    expect(weights.shape == parts["text_scores"].shape == (size,), "sizes differ")
    expect(parts["vectors"].shape[:-1] == (size,), "sizes differ")
    expect(np.isfinite(weights).all() and (weights >= 0).all(), "a weight is not a count")
    expect(np.isin(paths[:, 0], [NO_GROUP, *scheme]).all(), "groups are missing")
    expect(np.array_equal(scheme.paths(paths[:, 0]), paths), "its tiers do not nest")


def _check_everyday(everyday: Everyday | None) -> None:
    if everyday is not None:
        ids = np.append(everyday.categories, everyday.parents)
        expect(np.isin(ids, range(len(everyday.parents))).all(), "a kind is out of range")


def check_stages(parts: Parts) -> None:
    """Refuse what only `assign` and the summary use, so that neither fails on it later."""
    if (accuracy := parts.get("accuracy")) is not None:
        expect(all(map(_are_texts, accuracy.conflicts)), "a conflict is not text")
    if (coder := parts.get("coder")) is not None:
        _check_everyday(coder.describe.everyday)
        coder(parts["read"](parts["column"].texts[:1]), parts["encode"])
