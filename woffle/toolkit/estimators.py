"""A stage as a step of a scikit-learn `Pipeline`. Importing this loads scikit-learn."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from woffle._core.vectors import as_matrix, filled
from woffle.stage import Frozen, freeze

SPARSE = sparse.sparray, sparse.spmatrix
PROBES = 200  # rows, at most, that must give alone what they gave among the others


def _last(rows: Any) -> Any:
    """Take the last half of a column or a matrix, up to `PROBES` rows."""
    rows = as_matrix(rows) if isinstance(rows, SPARSE) else rows
    count = rows.shape[0] if hasattr(rows, "shape") else len(rows)
    return rows[max(count // 2, count - PROBES) :]


def _each(rows: Any) -> list[Any]:
    table = filled(as_matrix(rows)) if isinstance(rows, SPARSE) else rows
    return list(map(np.asarray, np.asarray(table) if hasattr(table, "__array__") else table))


def _is_close(a: Any, b: Any) -> bool:
    if a.shape == b.shape and a.dtype.kind == b.dtype.kind == "f":
        return np.allclose(a, b, atol=1e-3, equal_nan=True)
    return np.array_equal(a, b)


def _is_row_wise(stage: Callable[[Any], Any], data: Any, result: Any) -> bool:
    """Try a function on some rows alone. One that learns from its batch may find them too few."""
    try:
        pairs = zip(_each(stage(_last(data))), _each(_last(result)), strict=True)
        return all(_is_close(*pair) for pair in pairs)
    except (ValueError, TypeError):
        return False


class StageEstimator(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Learns `frozen_` from its `stage` in `fit`, and only applies that in `transform`."""

    def __init__(self, stage: Callable[[Any], Any]) -> None:
        self.stage = stage

    def __sklearn_clone__(self) -> Self:
        """Share the stage, which never changes, and may hold a model that cannot be copied."""
        return type(self)(self.stage)

    def fit(self, data: Any, target: object = None) -> Self:
        self.fit_transform(data)
        return self

    def fit_transform(self, data: Any, target: object = None) -> Any:
        frozen = freeze(self.stage, data)
        result = frozen(data)
        if callable(result):  # the stage is a learner, as `learn_vectors` is
            frozen, result = result, result(data)
        if not isinstance(frozen, Frozen) and not _is_row_wise(frozen, data, result):
            raise ValueError(
                f"{self.stage!r} does not work row by row, so it would learn from the test rows; "
                "give each stage a step of its own, and use one that can be frozen, such as "
                "tfidf, pca, kmeans, learn_reading or learn_vectors"
            )
        self.frozen_ = frozen
        return result

    def transform(self, data: Any) -> Any:
        check_is_fitted(self)
        return self.frozen_(data)
