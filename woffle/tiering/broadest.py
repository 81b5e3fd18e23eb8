"""The broadest tier, which has room for only so many groups."""

import numpy as np

from woffle._core.entries import NONE
from woffle._core.vectors import Floats, Ids
from woffle.tiering.choosing import Choice
from woffle.tiering.cuts import Cuts
from woffle.tiering.names import SHORT

LEAST = 0.5  # what a name must add to a short list's worth, in which a text counts for about 1
HEAVY = 0.01  # of the rows: a thing with so many and no name stands alone, however long the list


def _heavy(chosen: Ids, rows: Floats) -> Ids:
    """List the unnamed texts that have many rows, from the one with most."""
    heavy = np.flatnonzero((chosen == NONE) & (rows > max(HEAVY * rows.sum(), 2 * rows.mean())))
    return heavy[np.argsort(-rows[heavy], kind="stable")]


def _room(chosen: Ids, allowed: range) -> int:
    return allowed[-1] - len(np.unique(chosen[chosen != NONE]))


def choose_broadest(choice: Choice, rows: Floats, cuts: Cuts, parents: Ids) -> None:
    """Choose as many names as leave room for the texts that none of them fits."""
    fewest, most = cuts.broadest[0], cuts.broadest[-1]
    price = max(choice.price, LEAST) if fewest == 1 else 1e-6
    for _ in range(0 if cuts.is_fixed else 2):
        choice.refine(most, price, most)
        while choice.unnest(parents):
            choice.add(price)
    while True:
        chosen, _ = choice.made()
        wanted = min(np.sum(chosen == NONE), 1 + min(len(_heavy(chosen, rows)), most // 3))
        if _room(chosen, cuts.broadest) >= wanted or not choice.drop(np.inf):
            return


def standing_alone(chosen: Ids, fits: Floats, rows: Floats, allowed: range) -> Ids:
    """List the texts that have a group to themselves, so that the tier has an allowed size.

    If it would have too few groups, they include those that fit their names worst.
    """
    unnamed, room = np.flatnonzero(chosen == NONE), _room(chosen, allowed)
    is_few = len(unnamed) <= min(room, 1 if len(rows) > SHORT else room)
    alone = unnamed if is_few else _heavy(chosen, rows)[: max(room - 1, 0)]
    rest = np.setdiff1d(np.arange(len(chosen)), alone)
    rest = rest[np.argsort(-fits[rest], kind="stable")]
    _, anchors = np.unique(chosen[rest], return_index=True)
    lacking = max(0, allowed[0] - len(alone) - len(anchors))
    return np.append(alone, np.delete(rest, anchors)[::-1][:lacking])
