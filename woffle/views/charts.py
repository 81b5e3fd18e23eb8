"""Score, loading and scree plots of a PCA or an SVD."""

from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from woffle.embedding.analysis import Analysis
from woffle.extras import require
from woffle.settings import as_count
from woffle.stage import stage
from woffle.texts import Texts, as_texts, distinct
from woffle.vectors import Floats, lengths, positions

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Annotation
    from matplotlib.transforms import Bbox

MARKERS = "osD^v"  # with ten colours, a new shape for each ten groups
LONGEST_NAME = 30  # characters, beside a point
GREY = "0.75"
ACROSS, UP = {3: "left", -3: "right"}, {2: "bottom", -2: "top"}  # a name's offsets, in points
LITERAL = {"parse_math": False, "usetex": False}  # so that "$5 to $10" is not a formula


def _axes(analysis: Analysis, ax: "Axes | None") -> "Axes":
    if not isinstance(analysis, Analysis):
        kind = type(analysis).__name__
        raise TypeError(f"analysis is a {kind}; pass what principal_components or concepts gives")
    return ax or require("matplotlib.pyplot", "plot").subplots(layout="constrained")[1]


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


def _name(ax: "Axes", points: Floats, names: tuple[str, ...], count: int) -> list[int]:
    """Name those of the `count` outermost points that have room, and list them."""
    ax.figure.figure.draw_without_rendering()  # settles the layout, by which room is measured
    taken: dict[int, Bbox] = {}
    for row in np.argsort(-lengths(points), kind="stable")[: as_count("names", count, 0)]:
        name = " ".join(names[row].split())
        name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
        note = ax.annotate(name, points[row], textcoords="offset points", xytext=(0, 0))
        note.set(fontsize="small", in_layout=False, **LITERAL)
        if _placed(note, ax, list(taken.values())):
            taken[row] = note.get_window_extent().padded(2)
        else:
            note.remove()
    return list(taken)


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
    rows = [""] * len(pair.scores) if groups is None else as_texts(groups)
    if len(rows) != len(pair.scores):
        raise ValueError(
            f"groups has {len(rows)} values for {len(pair.scores)} rows; give one each"
        )
    (titles, ids), (x, y) = distinct(rows), pair.scores.T
    dots = [
        ax.scatter(
            x[members], y[members], s=20, color=f"C{n}", marker=MARKERS[n // 10 % len(MARKERS)]
        )
        for n, members in enumerate(positions(ids))
    ]
    if groups is not None:
        legend = ax.legend(dots, titles, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1))
        for title in legend.get_texts():
            title.set(**LITERAL)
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
