"""Dendrograms with the groups' labels: of a tree's tiers, or of a linkage matrix."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from woffle._core.settings import as_count
from woffle._core.showing import shown
from woffle._core.texts import Texts
from woffle._core.vectors import Floats
from woffle.clustering.linking import cut
from woffle.schemes.tree import Group, Tree
from woffle.stage import stage
from woffle.toolkit.drawing import LITERAL, LONGEST_NAME, new_axes, one_each
from woffle.views.wording import figure, tier_sizes

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEAF, TIER = 0.2, 2.1  # the inches that a leaf needs down the page, and a tier across it

Point = tuple[float, float]


def _frame(ax: "Axes | None", width: float, leaves: list[str]) -> "Axes":
    """List the leaves down the right-hand side."""
    ax = ax or new_axes((width, 1 + LEAF * max(len(leaves), 6)))
    ax.yaxis.tick_right()
    ax.set_yticks(range(len(leaves)), leaves, fontsize="small", **LITERAL)
    ax.set_ylim(len(leaves) - 0.4, -0.9)
    ax.tick_params(axis="y", length=0)
    ax.spines[["left", "top", "right"]].set_visible(False)
    return ax


def _fork(ax: "Axes", x: float, tips: list[Point], colour: str) -> Point:
    """Join the tips of some branches at `x`, and give the point where their stem starts."""
    across, down = zip(*(p for tip in tips for p in [(x, tip[1]), tip, (x, tip[1])]), strict=True)
    ax.plot(across, down, color=colour, linewidth=1.1)
    return x, (tips[0][1] + tips[-1][1]) / 2


def _of_tiers(tree: Tree, most: int, ax: "Axes | None") -> "Axes":
    """Draw down to the finest tier that has at most `most` groups, and name every branch."""
    if not tree.scheme:
        raise ValueError("the hierarchy has no groups to plot; give it some texts")
    sizes, top = tier_sizes(tree), tree.children()
    finest = next((tier for tier, size in enumerate(sizes, 1) if size <= most), len(sizes))
    leaves = top[:most]
    while leaves[0].tier > finest:
        leaves = [part for group in leaves for part in tree.children(group)]
    names = [f"{shown(group.label)} ({figure(group.rows)})" for group in leaves]
    ax = _frame(ax, 3.5 + TIER * (len(sizes) - finest), names)
    places = {group: place for place, group in enumerate(leaves)}

    def branch(group: Group, colour: str) -> Point:
        if group.tier == finest:
            return finest, places[group]
        parts = tree.children(group)
        start = _fork(ax, group.tier - 0.85, [branch(part, colour) for part in parts], colour)
        if len(parts) > 1 or parts[0].label != group.label:
            note = ax.annotate(
                shown(group.label, LONGEST_NAME), start, (-3, 2), textcoords="offset points"
            )
            note.set(fontsize="small", horizontalalignment="right", in_layout=False, **LITERAL)
        return start

    stem = len(sizes) + 0.15
    tips = [branch(group, f"C{n}") for n, group in enumerate(top[:most])]
    for n, tip in enumerate(tips):
        _fork(ax, stem, [tip], f"C{n}")
    _fork(ax, stem, [(stem, y) for _, y in tips], "0.5")
    tiers = range(finest, len(sizes) + 1)
    ax.set_xticks([max(finest, tier - 0.35) for tier in tiers], [f"tier {t}" for t in tiers])
    ax.set_xlim(stem + 0.03, finest)
    if len(top) > most:
        ax.set_title(f"the {most:,} largest of {len(top):,} groups", fontsize="medium")
    return ax


def _leaf_name(labels: list[str]) -> str:
    """Name some rows by their commonest label."""
    names = Counter(filter(None, labels)) or Counter(["no label"])
    more = f" and {len(names) - 1:,} more" if len(names) > 1 else ""
    return shown(names.most_common(1)[0][0]) + more + f" ({len(labels):,})" * (len(labels) > 1)


def _of_links(links: Floats, labels: Texts | None, most: int, ax: "Axes | None") -> "Axes":
    """Undo the last merges, but none inside a label, until there are `most` leaves."""
    rows = len(cut(links))  # which refuses anything but a linkage matrix
    names = one_each("labels", range(rows) if labels is None else labels, rows)
    pairs = dict(enumerate(links[:, :2].astype(int).tolist(), start=rows))
    shared = list(names)  # for each row and then each merge, the one label under it, or ""
    for left, right in pairs.values():
        shared.append(shared[left] if shared[left] == shared[right] else "")
    leaves, forks = [2 * rows - 2], []
    for node in reversed(pairs):
        if len(leaves) < most and not shared[node] and node in leaves:
            place = leaves.index(node)
            leaves[place : place + 1] = pairs[node]
            forks.append(node)

    def under(leaf: int) -> list[str]:
        nodes = [leaf]
        for node in nodes:
            nodes.extend(pairs.get(node, ()))
        return [names[node] for node in sorted(nodes) if node < rows]

    ax = _frame(ax, 8, [_leaf_name(under(leaf)) for leaf in leaves])
    tips: dict[int, Point] = {leaf: (0, place) for place, leaf in enumerate(leaves)}
    for node in reversed(forks):
        tips[node] = _fork(ax, links[node - rows, 2], [tips[part] for part in pairs[node]], "C0")
    ax.set(xlim=(1.02 * links[:, 2].max(initial=0) or 1, 0), xlabel="depth")
    return ax


@stage
def dendrogram_plot(
    tree: Tree | Floats,
    /,
    labels: Texts | None = None,
    *,
    leaves: int = 50,
    ax: "Axes | None" = None,
) -> "Axes":
    """Plot a `Hierarchy` by tier, or a linkage matrix by depth, with at most so many `leaves`.

    A matrix takes `labels`, one for each row. A branch whose rows share a label is one leaf.

    >>> from woffle import linkage
    >>> ax = dendrogram_plot(linkage([[0], [1], [5]]), ["salt", "salt", "wine"])
    >>> sorted(leaf.get_text() for leaf in ax.get_yticklabels())
    ['salt (2)', 'wine']
    """
    most = as_count("leaves", leaves)
    if not isinstance(tree, Tree):
        return _of_links(np.asarray(tree), labels, most, ax)
    if labels is not None:
        raise ValueError("labels is set, but a hierarchy has its own; leave it out")
    return _of_tiers(tree, most, ax)
