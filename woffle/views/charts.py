"""Scatter plots of any embedding, and score, loading and scree plots of a PCA or an SVD."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from woffle._core.extras import require
from woffle._core.settings import as_count
from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import Floats, Vectors, as_dense, as_matrix, lengths, positions
from woffle.stage import stage
from woffle.toolkit.analysis import Analysis
from woffle.toolkit.reduction import principal_components
from woffle.views.wording import shown

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Annotation
    from matplotlib.transforms import Bbox

MARKERS = "os"  # with ten colours, a new shape for each ten groups
MOST_GROUPS = 10 * len(MARKERS)  # that a legend lists
LONGEST_NAME = 30  # characters, beside a point
GREY = "0.75"
ACROSS, UP = {3: "left", -3: "right"}, {2: "bottom", -2: "top"}  # a name's offsets, in points
LITERAL = {"parse_math": False, "usetex": False}  # so that "$5 to $10" is not a formula


def new_axes(size: tuple[float, float] | None = None) -> "Axes":
    """Start a figure, of a size in inches."""
    pyplot = require("matplotlib.pyplot", "plot")
    axes: Axes = pyplot.subplots(figsize=size, layout="constrained")[1]
    return axes


def one_each(setting: str, values: Texts | None, rows: int) -> list[str]:
    """Give a setting that has a text for each row; None leaves them all blank."""
    texts = [""] * rows if values is None else as_texts(values)
    if len(texts) != rows:
        raise ValueError(f"{setting} has {len(texts)} values for {rows} rows; give one each")
    return texts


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


def _placed(note: "Annotation", ax: "Axes", taken: list["Bbox"]) -> bool:
    """Move a name round its point until it is inside the axes and clear of the others."""
    for (dx, across), (dy, up) in product(ACROSS.items(), UP.items()):
        note.set(position=(dx, dy), horizontalalignment=across, verticalalignment=up)
        box = note.get_window_extent()
        if ax.bbox.count_contains(box.get_points()) == 2 and not box.count_overlaps(taken):
            return True
    return False


def _name(ax: "Axes", points: Floats, names: Sequence[str], count: int) -> list[int]:
    """Name those of the `count` outermost points that have room, and list them."""
    ax.figure.figure.draw_without_rendering()  # settles the layout, by which room is measured
    taken: dict[int, Bbox] = {}
    for row in np.argsort(-lengths(points), kind="stable")[: as_count("names", count, 0)]:
        name = shown(names[row], LONGEST_NAME)
        note = ax.annotate(name, points[row], textcoords="offset points", xytext=(0, 0))
        note.set(fontsize="small", in_layout=False, **LITERAL)
        if _placed(note, ax, list(taken.values())):
            taken[row] = note.get_window_extent().padded(2)
        else:
            note.remove()
    return list(taken)


def _scatter(ax: "Axes", points: Floats, labels: list[str]) -> None:
    """Colour the points of the largest groups. The others, and those with no label, are grey."""
    titles, ids = distinct(labels)
    groups = dict(zip(titles, positions(ids), strict=True))
    listed = sorted(nlargest(MOST_GROUPS, filter(None, titles), key=lambda t: len(groups[t])))
    size, others = np.clip(20_000 / max(1, len(points)), 2, 20), np.ones(len(points), bool)
    dots = []
    for n, title in enumerate(listed):
        x, y = points[groups[title]].T
        dots.append(ax.scatter(x, y, size, color=f"C{n}", marker=MARKERS[n // 10], linewidths=0))
        others[groups[title]] = False
    if others.any():
        x, y = points[others].T
        dots.append(ax.scatter(x, y, size, color=GREY if dots else "C0", linewidths=0, zorder=0.5))
    if listed:
        entries = [*(shown(title, LONGEST_NAME) for title in listed), "(others)"][: len(dots)]
        legend = ax.legend(
            dots,
            entries,
            fontsize="small",
            loc="upper left",
            bbox_to_anchor=(1, 1),
            markerscale=(20 / size) ** 0.5,
        )
        for entry in legend.get_texts():
            entry.set(**LITERAL)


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
    _scatter(ax, points, groups)
    if texts is not None:
        _name(ax, points, notes, names)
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
    _scatter(ax, pair.scores, one_each("groups", groups, len(pair.scores)))
    _name(ax, pair.scores, pair.texts, names)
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
    for x, y in pair.loadings[_name(ax, pair.loadings, pair.terms, names)]:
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
