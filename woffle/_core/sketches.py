"""A dense stand-in for a sparse matrix, by which its rows can be compared and put in order."""

import numpy as np

from woffle._core.vectors import Floats, Sparse


def sketch(matrix: Floats | Sparse) -> Floats:
    """Stand a few random sums in for each sparse row; a dense matrix stands for itself.

    >>> first, second, third = sketch(Sparse([[1, 0], [0, 1], [1, 0]])).tolist()
    >>> first == third != second
    True
    """
    if isinstance(matrix, np.ndarray):
        return matrix
    return np.asarray(matrix @ np.random.default_rng(0).random((matrix.shape[1], 2)))
