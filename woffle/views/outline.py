"""A tree's largest groups, as a few lines of text or as HTML that folds."""

from collections import Counter
from collections.abc import Iterator
from heapq import heapify, heappop, heappush
from html import escape
from typing import NamedTuple

from woffle._core.showing import shown
from woffle.schemes.tree import Group, Tree
from woffle.views.wording import caveats, counted, figure, headline

LINES = 22  # of groups, in the text
FOLDED_LINES = 600  # in the HTML, which a notebook saves with each output
SIBLINGS = 0.6  # of the lines, at most, go to any one list of groups


class Line(NamedTuple):
    """A group, or the groups that were left out, and the lines beneath it."""

    rows: float
    text: str
    group: Group | None
    below: list["Line"]


def _parts(tree: Tree, group: Group | None) -> list[Group]:
    """List what a group splits into, past any tiers that merely repeat it."""
    parts = tree.children(group)
    return _parts(tree, parts[0]) if group and len(parts) == 1 else parts


def _chosen(tree: Tree, room: int) -> set[Group]:
    """Pick the broadest groups and then the largest parts, to fill about `room` lines."""
    most, top = int(SIBLINGS * room), tree.children()
    chosen = set(top[:most])
    waiting = [(-group.rows, group, 0) for group in chosen]
    heapify(waiting)
    room -= min(len(top), most + 1)
    while waiting:
        _, group, seen = heappop(waiting)
        parts = _parts(tree, group)
        # A list opens with two groups, and a line that counts the rest never stands for just one.
        end = len(parts) if len(parts) <= max(3, seen + 2) else max(2, seen + 1)
        cost = end + (end < len(parts)) - seen - bool(seen)
        if cost <= room:
            room -= cost
            chosen.update(parts[seen:end])
            for part in parts[seen:end]:
                heappush(waiting, (-part.rows / 2, part, 0))
            if end < min(len(parts), most):
                heappush(waiting, (-2 * parts[end].rows, group, end))
    return chosen


def _rest(rows: list[float]) -> Line:
    return Line(sum(rows), f"… {counted(len(rows), 'more group')}", None, [])


def _lines(tree: Tree, chosen: set[Group], above: Group | None = None) -> list[Line]:
    parts = _parts(tree, above)
    lines = [Line(p.rows, shown(p.label), p, _lines(tree, chosen, p)) for p in parts if p in chosen]
    if lines and (rest := parts[len(lines) :]):
        lines.append(_rest([part.rows for part in rest]))
    return lines


def _indented(lines: list[Line], width: int, depth: int = 1) -> Iterator[str]:
    for line in lines:
        yield f"{figure(line.rows):>{width}}{'  ' * depth}{line.text}"
        yield from _indented(line.below, width, depth + 1)


def outline(tree: Tree) -> str:
    """Give the largest groups and their rows, in about 25 lines."""
    chosen = _chosen(tree, LINES)
    width = max(len(figure(rows)) for rows in [tree.weights.sum(), *(g.rows for g in chosen)])
    notes = caveats(tree)
    if any(part not in chosen for group in chosen for part in _parts(tree, group)):
        notes.insert(0, "Smaller groups are left out.")
    return "\n".join([headline(tree), *_indented(_lines(tree, chosen), width), *notes])


def totals_outline(totals: Counter[str]) -> str:
    """Give the rows that were assigned to each of the largest groups, and to none."""
    named = [Line(n, shown(label), None, []) for label, n in totals.most_common() if label]
    if rest := named[LINES:]:
        named[LINES:] = [_rest([line.rows for line in rest])]
    title = f"{counted(totals.total(), 'row')}, of which {totals['']:,} blank or unmatched"
    return "\n".join([title, *_indented(named, len(figure(totals.total())))])


def _folded(line: Line) -> str:
    title = f"{escape(line.text)} <small style='opacity:.65'>{figure(line.rows)}</small>"
    if not line.group or len(line.group.typical) == 1:
        return f"<div style='margin-left:1.1em'>{title}</div>"
    typical = escape(" · ".join(map(shown, line.group.typical)))
    inside = "".join(_folded(part) for part in line.below) or f"<i>{typical}</i>"
    return (
        f"<details><summary style='display:list-item;cursor:pointer'>{title}</summary>"
        f"<div style='margin-left:1.2em'>{inside}</div></details>"
    )


def outline_html(tree: Tree) -> str:
    """Give a longer outline whose groups fold; the innermost hold their typical members."""
    groups = "".join(_folded(line) for line in _lines(tree, _chosen(tree, FOLDED_LINES)))
    notes = "".join(f"<div><small>{escape(note)}</small></div>" for note in caveats(tree))
    # These classes keep Jupyter from reading "$5 to $10" as a formula.
    start = "<div class='tex2jax_ignore mathjax_ignore' style='text-align:left'>"
    return f"{start}<b>{escape(headline(tree))}</b>{groups}{notes}</div>"
