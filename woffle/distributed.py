"""Fitting and assigning over a Dask DataFrame, with the `dask` extra."""

from typing import Any

from woffle import grouping
from woffle._core.columns import free_names
from woffle._core.extras import require
from woffle._core.texts import as_texts
from woffle.result import Hierarchy

__all__ = ["assign", "hierarchy"]


def _texts(values: Any) -> Any:
    """Spell values out before they are counted, since a cluster turns a nullable 1 into 1.0."""
    return type(values)(as_texts(values), index=values.index, name=values.name, dtype=object)


def hierarchy(frame: Any, column: str, **settings: Any) -> Hierarchy:
    """Count a column's distinct texts on the cluster, and fit them here with those weights."""
    texts = frame[column].map_partitions(_texts, meta=(column, object))
    counts = texts.value_counts(sort=False).compute()
    return grouping.hierarchy(counts.index, weights=counts, **settings)


def _with_tiers(partition: Any, tree: Hierarchy, column: str) -> Any:
    added = tree.assign(partition[column]).to_frame().drop(columns="original")
    added = added.astype({name: float if name == "score" else "string" for name in added})
    added.columns = free_names(added.columns, partition.columns)
    return partition.assign(**{name: values.array for name, values in added.items()})


def assign(frame: Any, column: str, tree: Hierarchy) -> Any:
    """Add the tiers' columns and `score` to a frame, lazily and a partition at a time."""
    meta = _with_tiers(frame.head(0), tree, column)
    shared = require("dask", "dask").delayed(tree, traverse=False)
    return frame.map_partitions(_with_tiers, shared, column, meta=meta)
