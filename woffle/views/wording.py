"""What every view says: names made fit to show, counts, and why a group has its name."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from woffle._core.showing import shown
from woffle.schemes.table import NO_GROUP
from woffle.schemes.tree import Group, Tree

ONLY_TEXT = "It is the group's only text."
REASONS = {
    "spelling": "It is the best spelling of a text that makes up {share} of the rows.",
    "common word": "The texts hold it, or are much like those that do. Their mean fit is {share}.",
    "category": "The texts are like this everyday category's examples. Their mean fit is {share}.",
    "the rest": "It is the broader group's name, for the texts that no narrower name fits.",
    "other": "No name of this tier is true of these texts.",
    "common substring": "It starts or ends a word in {share} of the rows.",
    "WordNet": "In WordNet, it is a broader term for the main noun in {share} of the rows.",
    "summary": "It lists the texts' main terms, which cover {share} of the rows.",
    "told apart": "It adds what sets the group apart from its namesakes, for {share} of the rows.",
    "given": "It is a category of the classification that was given.",
    "renamed": "It was chosen in review.",
}
OWN_STEP = "The step “{step}” chose it. It covers {share} of the rows."


def figure(number: float) -> str:
    """Write a count or a weight.

    >>> figure(1200.0), figure(2.504)
    ('1,200', '2.5')
    """
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def counted(number: float, noun: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"{figure(number)} {noun}{'' if number == 1 else 's'}"


def percent(shares: ArrayLike) -> Any:
    """Round down to whole percentages, so that 100 means all."""
    return np.floor(np.multiply(shares, 100) + 1e-6)


def tier_sizes(tree: Tree) -> list[int]:
    """Count the groups of each tier, finest first."""
    return list(map(int, np.bincount(tree.scheme.tiers - 1, minlength=tree.scheme.depth)))


def headline(tree: Tree) -> str:
    """Say how many rows, tiers and groups there are."""
    weight = tree.weights.sum()
    rows = counted(len(tree), "row") + (f" weighing {figure(weight)}" * bool(weight != len(tree)))
    if not tree.scheme:
        return f"{rows} and no groups"
    sizes = tier_sizes(tree)
    if len(sizes) == 1:
        return f"{rows} in {counted(sizes[0], 'group')}"
    return f"{rows} in {len(sizes)} tiers, from {counted(sizes[0], 'group')} to {sizes[-1]:,}"


def caveats(tree: Tree) -> list[str]:
    """Say which rows are in no group, and if the linkage took a short cut."""
    notes = []
    if blank := int(np.sum(tree.paths[tree.column.rows, 0] == NO_GROUP)):
        notes.append(f"{counted(blank, 'blank row')} {'is' if blank == 1 else 'are'} in no group.")
    if not tree.exact:
        notes.append("Ward's method was not exact: near neighbours were gathered first.")
    return notes + tree.notes


def why(tree: Tree, group: Group) -> str:
    """Say why a group has its name."""
    alone = group.step == "spelling" and len(group.typical) == 1
    reason = ONLY_TEXT if alone else REASONS.get(group.step, OWN_STEP)
    reason = reason.format(share=f"{percent(group.coverage):.0f}%", step=shown(group.step))
    size = f"{counted(group.rows, 'row')} in tier {group.tier} of {tree.paths.shape[1]}"
    return f"“{shown(group.label)}” names {size}. {reason}"
