"""Scatter plots of any embedding, and score, loading and scree plots of a PCA or an SVD."""

from typing import TYPE_CHECKING

from woffle._core.texts import Texts
from woffle._core.vectors import Vectors, as_dense, as_matrix
from woffle.stage import stage
from woffle.toolkit.analysis import Analysis
from woffle.toolkit.drawing import GREY, name_points, new_axes, one_each, scatter
from woffle.toolkit.reduction import principal_components

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def _axes(analysis: Analysis, ax: "Axes | None") -> "Axes":
    if not isinstance(analysis, Analysis):
        kind = type(analysis).__name__
        raise TypeError(f"analysis is a {kind}; pass what principal_components or concepts gives")
    return ax or new_axes()


def _plane(analysis: Analysis, ax: "Axes | None") -> tuple[Analysis, "Axes"]:
    """Keep the first two components, and title a pair of axes for them."""
    ax = _axes(analysis, ax)
    if len(analysis.numbers) < 2:
        raise ValueError(f"analysis has {len(analysis.numbers)} components; this plot needs two")
    pair = analysis.keep(*analysis.numbers[:2])
    across, up = map("component {} ({:.1%} of variance)".format, pair.numbers, pair.explained)
    ax.set(xlabel=across, ylabel=up)
    ax.axhline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    ax.margins(0.12)
    return pair, ax


@stage
def scatter_plot(
    vectors: Vectors,
    /,
    labels: Texts | None = None,
    *,
    texts: Texts | None = None,
    names: int = 40,
    ax: "Axes | None" = None,
) -> "Axes":
    """Plot any embedding, coloured by any `labels`, and name up to `names` of any `texts`.

    Two columns are plotted as they are, and more by their first two principal components.

    >>> legend = scatter_plot([[0, 1], [0, 2], [5, 0]], ["salt", "salt", "wine"]).get_legend()
    >>> [entry.get_text() for entry in legend.get_texts()]
    ['salt', 'wine']
    """
    matrix = as_matrix(vectors)
    rows, columns = matrix.shape
    if columns < 2 or (columns > 2 and rows < 2):
        raise ValueError(f"vectors has shape {matrix.shape}; this plot needs two rows and columns")
    groups, notes = one_each("labels", labels, rows), one_each("texts", texts, rows)
    ax = ax or new_axes((9, 6))
    if columns == 2:
        points = as_dense(matrix)
    else:
        pair, ax = _plane(principal_components(matrix, 2, standardize=False), ax)
        points = pair.scores
    scatter(ax, points, groups)
    if texts is not None:
        name_points(ax, points, notes, names)
    return ax


@stage
def score_plot(
    analysis: Analysis, /, groups: Texts | None = None, *, names: int = 40, ax: "Axes | None" = None
) -> "Axes":
    """Plot the texts on the first two components, coloured by any `groups`.

    Up to `names` of the outermost are named. For other components, pass `analysis.keep(2, 3)`.

    >>> from woffle import concepts
    >>> score_plot(concepts([[3, 0], [0, 1], [0, 1]])).get_xlabel()
    'component 1 (90.0% of variance)'
    """
    pair, ax = _plane(analysis, ax)
    scatter(ax, pair.scores, one_each("groups", groups, len(pair.scores)))
    name_points(ax, pair.scores, pair.texts, names)
    return ax


@stage
def loading_plot(analysis: Analysis, /, *, names: int = 40, ax: "Axes | None" = None) -> "Axes":
    """Plot the terms on the first two components, and name up to `names` of the outermost.

    >>> from woffle import concepts
    >>> ax = loading_plot(concepts([[3, 0], [0, 1]], terms=["salt", "wine"]))
    >>> sorted(name.get_text() for name in ax.texts)
    ['salt', 'wine']
    """
    pair, ax = _plane(analysis, ax)
    ax.scatter(pair.loadings[:, 0], pair.loadings[:, 1], s=12)
    for x, y in pair.loadings[name_points(ax, pair.loadings, pair.terms, names)]:
        ax.plot([0, x], [0, y], color=GREY, linewidth=0.6, zorder=0)
    return ax


@stage
def scree_plot(analysis: Analysis, /, *, ax: "Axes | None" = None) -> "Axes":
    """Plot each component's share of the variance, and their running total.

    >>> from woffle import concepts
    >>> scree_plot(concepts([[3, 0], [0, 1]])).containers[0].datavalues.round(2).tolist()
    [0.9, 0.1]
    """
    ax = _axes(analysis, ax)
    ax.bar(analysis.numbers, analysis.explained, label="each component")
    ax.plot(analysis.numbers, analysis.explained.cumsum(), ".-C1", label="running total")
    ax.set(xlabel="component", ylabel="share of variance")
    ax.locator_params(axis="x", integer=True)
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.legend()
    return ax
