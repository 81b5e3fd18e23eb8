"""Which of some new labels can be given at once, so that groups can even swap theirs."""

from collections.abc import Iterator, Mapping

from woffle.language.words import tidy
from woffle.review.draft import Draft, label_key

EMPTIED = "the other decisions leave that group empty"


def new_label(label: object) -> str:
    """Put a new label on one line, with single spaces."""
    if not (isinstance(label, str) and label.strip()):
        raise ValueError(f"the new label is {label!r}; give some text")
    return tidy(label)


def _losers(draft: Draft, claims: Mapping[int, int], labels: Mapping[int, str]) -> Iterator[int]:
    """Yield the groups whose new label stays with another group, or goes to an earlier claim."""
    winners: dict[tuple[int, str], int] = {}
    for id, owner in claims.items():
        label, tier = labels[owner], draft.groups[id].tier
        is_held = any(holder not in claims for holder in draft.holders(label, tier))
        if is_held or winners.setdefault((tier, label_key(label)), id) != id:
            yield id


def granted(draft: Draft, labels: Mapping[int, str]) -> tuple[dict[int, list[int]], dict[int, str]]:
    """Give the groups that each new label can cover, and the reason for each that is refused."""
    refused = {id: EMPTIED for id in labels if not draft.sizes[id]}
    claims = {id: id for id in labels if id not in refused}
    for owner in list(claims):
        claims |= {repeat: owner for repeat in draft.repeats(owner) if repeat not in claims}
    while losers := set(_losers(draft, claims, labels)):
        for id in losers & labels.keys():
            taken = f"tier {draft.groups[id].tier} already has {labels[id]!r}"
            refused[id] = f"{taken}; choose another name, or merge the two"
        claims = {id: owner for id, owner in claims.items() if not losers & {id, owner}}
    covered: dict[int, list[int]] = {}
    for id, owner in claims.items():
        covered.setdefault(owner, []).append(id)
    return covered, refused
