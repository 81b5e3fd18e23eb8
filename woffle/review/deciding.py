"""Turning one cell of a sheet into an edit."""

from dataclasses import dataclass
from typing import Generic

from woffle.review.decisions import MERGE, MOVE, RENAME, SPLIT, Entry
from woffle.review.editing import Editor
from woffle.review.finding import Finder
from woffle.review.renaming import EMPTIED
from woffle.review.replaying import Edited


@dataclass
class Decider(Generic[Edited]):
    """Makes a decision, or raises an error that says why it does not apply."""

    editor: Editor[Edited]
    find: Finder

    def subject(self, entry: Entry) -> int:
        """Find the group that a row is about, if it is still there."""
        if entry.text:
            raise ValueError(f"this row is a text; put its category under {MOVE}")
        draft, id = self.editor.draft, self.find.subject(entry)
        if id in draft.heirs:
            heir = draft.groups[draft.heir(id)]
            raise ValueError(f"that group has been merged into {heir.label!r}")
        if not draft.sizes[id]:
            raise ValueError(EMPTIED)
        return id

    def _correct(self, entry: Entry, label: str) -> None:
        found = self.find.named(entry, label)
        to = max(found, key=lambda group: group.tier).id if found else self.editor.category(label)
        self.editor.correct(entry.text, to)

    def _merge(self, entry: Entry, label: str) -> None:
        draft, id = self.editor.draft, self.find.subject(entry)
        peers = [group.id for group in self.find.named(entry, label) if group.tier == entry.tier]
        into = peers[0] if peers else self.find.refuse(label, entry.tier)
        if id == into or draft.heir(id) != draft.heir(into):
            self.editor.merge(self.subject(entry), into)

    def _move(self, entry: Entry, label: str) -> None:
        """Move a group to the nearest broader one with a label, or else to a new category."""
        id, found, tier = self.subject(entry), self.find.named(entry, label), entry.tier
        if above := [group for group in found if group.tier > tier]:
            return self.editor.move(id, min(above, key=lambda group: group.tier).id)
        if tier == self.editor.draft.depth:
            raise ValueError(f"tier {tier} is the broadest; merge or split the group")
        if any(group.tier == tier and group.id != id for group in found):
            raise ValueError(f"{label!r} is in tier {tier} too; use {MERGE}, or another name")
        return self.editor.move(id, self.editor.category(label))

    def __call__(self, entry: Entry, kind: str, label: str) -> None:
        if entry.text and kind == MOVE:
            self._correct(entry, label)
        elif kind == MERGE and not entry.text:
            self._merge(entry, label)
        elif kind == RENAME:
            if refused := self.editor.rename({self.subject(entry): label}):
                raise ValueError(*refused.values())
        elif MERGE in entry.decisions and not entry.text:
            raise ValueError(EMPTIED)
        elif kind == SPLIT:
            self.editor.split(self.subject(entry))
        else:
            self._move(entry, label)
