"""The way into scikit-learn's pipelines, which loads scikit-learn only when it is taken."""

from collections.abc import Callable
from typing import Any


def as_estimator(stage: Callable[[Any], Any], /) -> Any:
    """Make a scikit-learn transformer of a stage, which learns in `fit` and never in `transform`.

    >>> from woffle import pca
    >>> as_estimator(pca(components=1)).fit([[0, 0], [6, 8]]).transform([[9, 12]]).round().tolist()
    [[10.0]]
    """
    from woffle.toolkit.estimators import StageEstimator

    if not callable(stage):
        raise TypeError(f"stage is a {type(stage).__name__}; give a stage without its data")
    return StageEstimator(stage)
