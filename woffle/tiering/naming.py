"""`name_tiers`: from the broadest tier down, groups whose names are true of each of their texts."""

import numpy as np

from woffle._core.entries import NONE, best_in_each, entries, membership, picked
from woffle._core.vectors import Floats, Ids, renumber
from woffle.labelling.members import Label
from woffle.schemes.bundled import LEVELS
from woffle.schemes.spellings import Things
from woffle.schemes.table import Scheme, Tiers
from woffle.stage import stage
from woffle.tiering.broadest import choose_broadest, standing_alone
from woffle.tiering.choosing import Choice, unmoved
from woffle.tiering.cuts import Cuts, Place
from woffle.tiering.labels import OTHER, Labeller, Labels, Tier
from woffle.tiering.names import Names
from woffle.tiering.offering import make_offers
from woffle.tiering.phrases import BEFORE_HEAD
from woffle.tiering.proposing import propose

ROUNDS = 5  # in which each parent can gain or lose a name
DISTINCT = 1.25  # the least ratio of two tiers' numbers of groups


def _plainer(names: Names, chosen: Ids, taken: Ids) -> Ids:
    """Swap a kind for a phrase that all of its group's texts hold, and few others do.

    A kind that is itself such a phrase stays: "coffee makers" is plainer than "makers".
    """
    staying = np.append(taken, names.homes[names.levels > LEVELS + 1])
    is_kind = (chosen != NONE) & (chosen < names.first_phrase) & ~np.isin(chosen, staying)
    groups, is_true = (chosen + 1) * is_kind, names.fits >= BEFORE_HEAD
    group, name, held = entries(membership(groups) @ is_true)
    is_apt = (held == np.bincount(groups)[group]) & (2 * held > is_true.sum(axis=0)[name])
    is_free = (name >= names.first_phrase) & ~np.isin(name, np.append(chosen, taken))
    longer = name / names.count / 100  # phrases are numbered from the shortest
    worths = (names.cohesions[name] + longer) * (is_apt & is_free & (group > 0))
    swaps = picked(name, best_in_each(worths, group, groups.max() + 1))[groups]
    return np.where(swaps == NONE, chosen, swaps)


def _chosen(
    names: Names, rows: Floats, cuts: Cuts, place: Place, above: Tier
) -> tuple[Ids, Floats]:
    """Give each text the name that it takes in a tier, or -1, and its fit."""
    if place.is_spellings:
        return np.full(len(rows), NONE), np.zeros(len(rows))
    proposal = propose(names, place.ids, above.ids, above.names)
    offers, owners = make_offers(names, proposal, place, above.ids)
    if names.is_foreign:
        return unmoved(offers, proposal, renumber(above.ids * len(rows) + place.ids))
    choice = Choice(offers, owners, proposal, rows)
    if place.is_broadest:
        choose_broadest(choice, rows, cuts, names.parents)
    elif not cuts.is_fixed:
        choice.refine(ROUNDS, choice.price)
    chosen, fits = choice.made()
    return _plainer(names, chosen, above.names), fits


def _strays(names: Names, chosen: Ids, place: Place, above: Tier) -> Ids:
    """List the texts that stand alone: a parent's only unnamed one or, at last, a broad one's."""
    rest = np.flatnonzero((chosen == NONE) | (chosen == above.names[above.ids]))
    is_loose = np.bincount(above.ids[rest], minlength=len(above.names)) == 1
    if place.is_finest:
        is_loose |= picked(names.levels, above.names, 0) < LEVELS
    return rest.compress(is_loose[above.ids[rest]])


def _tier(names: Names, labels: Labels, cuts: Cuts, place: Place, above: Tier) -> Tier:
    chosen, fits = _chosen(names, labels.rows, cuts, place, above)
    chosen, fits = labels.completed(chosen, fits, place, above)
    if place.is_spellings:
        alone = np.flatnonzero(chosen == NONE)
    elif place.is_broadest:
        alone = standing_alone(chosen, fits, labels.rows, cuts.broadest)
    else:
        alone = _strays(names, chosen, place, above)
    return labels.tier(chosen, fits, alone, above)


def _distinct(tiers: list[Tier]) -> list[Tier]:
    """Leave out each tier that is nearly the one above it, or nearly the finest."""
    kept, finest = tiers[:1], len(tiers[-1].labels)
    for tier in tiers[1:-1]:
        if DISTINCT * len(kept[-1].labels) <= len(tier.labels) <= finest / DISTINCT:
            kept.append(tier)
    return [*kept, tiers[-1]] if finest > len(kept[-1].labels) else [*kept[:-1], tiers[-1]]


@stage
def name_tiers(
    things: Things, names: Names, cuts: Cuts, /, *, label: Labeller | None = None
) -> Tiers:
    """Name the groups of each cut, and move each text that its group's name does not fit.

    It goes to a group whose name does fit, or keeps its parent's name, or stands alone. `label`
    can then give any group another name.
    """
    labels, size = Labels(things, names, label), len(things.rows)
    if not size:
        return Tiers(Scheme.of([], 1), np.empty((0, 1), np.int64), np.empty(0))
    tiers = [Tier(np.zeros(size, np.int64), np.zeros(size), np.array([NONE]), [OTHER])]
    for place in cuts.places():
        tiers.append(_tier(names, labels, cuts, place, tiers[-1]))
    tiers = (tiers[1:] if cuts.is_fixed else _distinct(tiers[1:]))[::-1]
    starts = np.cumsum([1, *(len(tier.labels) for tier in tiers)])[:-1]
    paths = np.column_stack([tier.ids for tier in tiers]) + starts
    written: list[Label] = [label for tier in tiers for label in tier.labels]
    scores = np.min([tier.fits for tier in tiers], axis=0).astype(float).round(2)
    return Tiers(Scheme.along(paths, dict(enumerate(written, start=1))), paths, scores)
