"""What the plots share: axes, coloured points, and names that keep clear of each other."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from woffle._core.extras import require
from woffle._core.settings import as_count
from woffle._core.showing import shown
from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import Floats, lengths, positions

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


def _placed(note: "Annotation", ax: "Axes", taken: list["Bbox"]) -> bool:
    """Move a name round its point until it is inside the axes and clear of the others."""
    for (dx, across), (dy, up) in product(ACROSS.items(), UP.items()):
        note.set(position=(dx, dy), horizontalalignment=across, verticalalignment=up)
        box = note.get_window_extent()
        if ax.bbox.count_contains(box.get_points()) == 2 and not box.count_overlaps(taken):
            return True
    return False


def name_points(ax: "Axes", points: Floats, names: Sequence[str], count: int) -> list[int]:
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


def scatter(ax: "Axes", points: Floats, labels: list[str]) -> None:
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
