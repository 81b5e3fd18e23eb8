"""Finding the groups that a sheet means."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import NoReturn

from woffle.review.decisions import RENAME, Entry, Sheet
from woffle.review.draft import Draft, label_key
from woffle.review.editing import Editor
from woffle.review.replaying import Edited
from woffle.schemes.log import RENAMED
from woffle.schemes.table import Category


def is_alike(label: str, cell: str) -> bool:
    """Tell whether a cell holds a label, or the number that a spreadsheet has made of it.

    >>> is_alike("007", "7"), is_alike("1.10", "1,1"), is_alike("Tea", "tea "), is_alike("7", "8")
    (True, True, True, False)
    """
    with suppress(ValueError):
        return float(label) == float(cell.replace(",", "."))
    return label_key(label) == label_key(cell)


class Finder:
    """Goes by ids where they are sure, and else by the labels that the reviewer has `seen`."""

    def __init__(self, editor: Editor[Edited], sheet: Sheet, seen: Draft) -> None:
        self.now, self.seen, self.fitted = editor.draft, seen, editor.log.scheme
        self.is_ours = sheet.origin == editor.log.origin
        self.is_foreign = bool(sheet.origin) and not self.is_ours
        self.renamed: dict[str, list[int]] = defaultdict(list)
        for entry in sheet.entries:
            if RENAME in entry.decisions and not entry.edit:
                with suppress(LookupError):
                    self.renamed[label_key(entry.decisions[RENAME])].append(self.subject(entry))

    def by_id(self, id: int, label: str) -> Category | None:
        """Trust an id that this codebook was fitted with, and any other if its label agrees."""
        if self.is_foreign or not (group := self.now.groups.get(id)):
            return None
        is_sure = self.is_ours and id in self.fitted and self.fitted[id].step != RENAMED
        labels = group.label, self.seen.groups.get(id, group).label
        return group if is_sure or any(is_alike(known, label) for known in labels) else None

    def subject(self, entry: Entry) -> int:
        """Find the group that a row is about."""
        if not entry.tier:
            raise LookupError("its tier is not a whole number, or the word text")
        if (group := self.by_id(entry.id, entry.label)) and group.tier == entry.tier:
            return group.id
        draft = self.now if entry.edit else self.seen
        found = draft.holders(entry.label, entry.tier)
        if entry.id and not self.is_foreign and found and draft.groups[found[0]].step == RENAMED:
            raise LookupError(f"another group has been named {entry.label!r} since")
        return found[0] if found else self.refuse(entry.label, entry.tier)

    def named(self, entry: Entry, label: str) -> list[Category]:
        """List the groups that a decision could name: by id, old label, new label or code."""
        if group := self.by_id(entry.to_id, label):
            return [group]
        if entry.to_tier:
            ids = self.now.holders(label, entry.to_tier)
            if not ids and (entry.to_id or entry.to_tier < self.now.depth):
                self.refuse(label, entry.to_tier)
        else:
            ids = self.seen.find(label) + self.renamed[label_key(label)] + self.now.find(label)
        return [self.now.groups[id] for id in ids]

    def is_typed_over(self, entry: Entry) -> bool:
        """Tell if a row is plainly one of the groups, with a new name in place of its label."""
        if not self.is_ours or entry.decisions or entry.id not in self.fitted:
            return False
        labels = self.seen.groups[entry.id].label, self.fitted[entry.id].label
        could_be_a_date = re.search(r"\d", labels[0])
        return not could_be_a_date and not any(is_alike(label, entry.label) for label in labels)

    def refuse(self, label: str, tier: int) -> NoReturn:
        tiers = [self.seen.groups[id].tier for id in self.seen.find(label)]
        elsewhere = "".join(f", though tier {other} has" for other in tiers[-1:])
        raise LookupError(f"tier {tier} has no group {label!r}{elsewhere}")
