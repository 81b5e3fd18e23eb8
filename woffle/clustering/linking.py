"""`cluster` and its parts: the costly tree, and the cheap cut."""

from collections.abc import Iterable
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np

from woffle._core.vectors import Floats, Ids, Vectors, as_dense, as_weights, renumber
from woffle.clustering.gathering import gathered_linkage
from woffle.clustering.ward import ward
from woffle.stage import pipe, stage

Method = Literal["ward", "single", "complete", "average", "weighted", "centroid", "median"]

DEPTH = 1.0  # joins two unit vectors whose cosine is over 0.5
EXACT_ROWS = 12_000  # above this many, near neighbours are gathered before Ward's method runs


def _scipy_linkage(points: Floats, method: Method) -> Floats:
    import psutil
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    copies = 1 if method == "single" else 2
    needed, free = copies * 4 * len(points) ** 2, psutil.virtual_memory().available
    if needed > free:
        raise MemoryError(
            f"method {method!r} needs {needed / 1e9:,.1f} GB for {len(points):,} rows, and "
            f"{free / 1e9:,.1f} GB is free; use method='ward', which needs no distance matrix"
        )
    return np.asarray(linkage(pdist(points), method))


@stage
def linkage(
    vectors: Vectors, /, method: Method = "ward", *, weights: Iterable[float] | None = None
) -> Floats:
    """Give SciPy's linkage matrix. Time is quadratic in the rows, and Ward's memory is linear.

    A row of weight 3 pulls as three copies would; the last column still counts rows.

    >>> linkage([[0.0], [1.0], [5.0]]).round(1).tolist()
    [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 5.2, 3.0]]
    """
    if method not in get_args(Method):
        raise ValueError(f"method is {method!r}; it must be one of {', '.join(get_args(Method))}")
    if weights is not None and method != "ward":
        raise ValueError(f"method is {method!r}, which takes no weights; use method='ward'")
    points = as_dense(vectors)
    sizes = as_weights(weights, len(points), zero=False)
    if len(points) < 2:
        return np.empty((0, 4))
    if not points.size:
        raise ValueError("vectors has no columns; each row needs at least one number")
    return ward(points, sizes) if method == "ward" else _scipy_linkage(points, method)


@stage
def link(points: Floats, /, *, exact: bool = False) -> Floats:
    """Give Ward's `linkage` of unit vectors, in nearly linear time unless it must be `exact`.

    Above 12,000 rows, the lowest merges are made within cells of near neighbours.

    >>> link(np.eye(2)).round(1).tolist()
    [[0.0, 1.0, 1.4, 2.0]]
    """
    return linkage(points) if exact or len(points) <= EXACT_ROWS else gathered_linkage(points)


@stage
def cut(links: Floats, /, depth: float | None = None, *, groups: int | None = None) -> Ids:
    """Number from 1 the groups that have formed by `depth`, or when only `groups` are left.

    Equal rows are never parted, and an empty matrix stands for one row.

    >>> cut(linkage([[0.0], [1.0], [5.0]]), groups=2).tolist()
    [1, 1, 2]
    """
    from scipy.cluster.hierarchy import fcluster

    links = np.array(links, float)
    if links.ndim != 2 or links.shape[1] != 4:
        raise ValueError(f"links has shape {links.shape}; pass the matrix that `linkage` gives")
    if groups is not None:
        if depth is not None:
            raise ValueError("both depth and groups are set; give one of them")
        if not isinstance(groups, Integral) or not 1 <= groups <= len(links) + 1:
            raise ValueError(
                f"groups is {groups!r}; it must be from 1 to {len(links) + 1}, the rows"
            )
        links[:, 2] = np.arange(1, len(links) + 1) * (links[:, 2] > 0)
        depth = len(links) + 1 - groups
    depth = DEPTH if depth is None else depth
    if not isinstance(depth, Real) or not depth >= 0:
        raise ValueError(f"depth is {depth!r}; it must be a number, 0 or more")
    return 1 + renumber(fcluster(links, depth, "distance") if len(links) else [0])


@stage
def cluster(vectors: Vectors, /, depth: float = DEPTH, *, method: Method = "ward") -> Ids:
    """Number the groups that have formed by `depth`; a deeper cut gives fewer, broader groups.

    >>> cluster([[0.0], [0.1], [5.0]], depth=1).tolist()
    [1, 1, 2]
    """
    points = as_dense(vectors)
    return pipe(points, linkage(method=method), cut(depth=depth))[: len(points)]
