"""Making a sheet's decisions: a page's in their order, and a spreadsheet's all together."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, NamedTuple

from woffle.review.decisions import MERGE, MOVE, RENAME, SPLIT, Entry, Sheet
from woffle.review.draft import label_key
from woffle.review.editing import Editor
from woffle.review.finding import Finder, is_alike
from woffle.review.renaming import EMPTIED
from woffle.review.replaying import Edited, log_of, replayed
from woffle.schemes.log import Log

ORDER = (SPLIT, MOVE, MERGE)  # in which a spreadsheet's decisions about groups are made


class Decision(NamedTuple):
    """One filled cell. The log remembers it, so that it is never made twice."""

    row: int
    entry: Entry
    kind: str
    cell: str  # names the cell, in whatever order the rows are
    value: str


def _decisions(sheet: Sheet) -> Iterator[Decision]:
    for row, entry in enumerate(sheet.entries):
        subject = entry.text or f"{entry.tier} {entry.id or label_key(entry.label)}"
        for kind, value in entry.decisions.items():
            cell = f"{entry.edit or f'{sheet.origin}-{sheet.edits} {subject}'} {kind}"
            yield Decision(row, entry, kind, cell, " ".join(value.split()))


def _as_seen(log: Log, sheet: Sheet, cells: set[str]) -> Log:
    """Cut a log back to where it stood when a sheet was written, or else first applied."""
    firsts = (edit.number - 1 for edit in log.edits if edit.cell in cells)
    last = sheet.edits if sheet.origin == log.origin else min(firsts, default=log.last_number)
    return replace(log, edits=tuple(edit for edit in log.edits if edit.number <= last))


class _Applier(Generic[Edited]):
    def __init__(self, tree: Edited, sheet: Sheet, cells: set[str]) -> None:
        undo = {e.number for e in log_of(tree).edits if e.cell.split(" ")[0] in sheet.withdrawn}
        self.editor = editor = Editor(tree, undo)
        editor.log = replace(editor.log, withdrawn=editor.log.withdrawn | sheet.withdrawn)
        seen, _ = replayed(_as_seen(editor.log, sheet, cells), tree.positions)
        self.find, self.draft = Finder(editor, sheet, seen), editor.draft
        self.skipped: list[tuple[int, str]] = []

    def skip(self, decision: Decision, problem: object) -> None:
        report = f"{decision.kind} {decision.value!r} was not applied: {problem}"
        self.skipped.append((decision.row, report))

    @contextmanager
    def trying(self, decision: Decision) -> Iterator[None]:
        try:
            yield
        except (LookupError, ValueError) as problem:
            self.skip(decision, problem)

    def _credit(self, position: int, decision: Decision) -> None:
        made = self.editor.made
        made[position] = replace(made[position], cell=decision.cell, value=decision.value)

    def _subject(self, entry: Entry) -> int:
        if entry.text:
            raise ValueError(f"this row is a text; put its category under {MOVE}")
        if (id := self.find.subject(entry)) in self.draft.heirs:
            heir = self.draft.groups[self.draft.heir(id)].label
            raise ValueError(f"that group has been merged into {heir!r}")
        return id

    def _parent(self, id: int, entry: Entry, label: str) -> int:
        """Find the nearest broader group with a label, or else make a category."""
        found, tier = self.find.named(entry, label), self.draft.groups[id].tier
        if above := [group for group in found if group.tier > tier]:
            return min(above, key=lambda group: group.tier).id
        if tier == self.draft.depth:
            raise ValueError(f"tier {tier} is the broadest; merge or split the group")
        if not entry.edit and any(group.tier == tier and group.id != id for group in found):
            raise ValueError(f"{label!r} is in tier {tier} too; use {MERGE}, or another name")
        return self.editor.category(label)

    def _decide(self, entry: Entry, kind: str, label: str) -> None:
        if entry.text and kind == MOVE:
            found = self.find.named(entry, label)
            to = max(found, key=lambda group: group.tier).id if found else None
            return self.editor.correct(entry.text, to or self.editor.category(label))
        if kind == MERGE and not entry.text:
            return self._merge(entry, label)
        if not self.draft.sizes[id := self._subject(entry)] or MERGE in entry.decisions:
            raise ValueError(EMPTIED)
        if kind == SPLIT:
            return self.editor.split(id)
        return self.editor.move(id, self._parent(id, entry, label))

    def _merge(self, entry: Entry, label: str) -> None:
        id = self.find.subject(entry)
        peers = [group.id for group in self.find.named(entry, label) if group.tier == entry.tier]
        into = peers[0] if peers else self.find.refuse(label, entry.tier)
        if id == into or self.draft.heir(id) != self.draft.heir(into):
            self.editor.merge(self._subject(entry), into)

    def make(self, decision: Decision) -> None:
        if decision.kind == RENAME:
            return self.rename([decision])
        before = len(self.editor.made)
        with self.trying(decision):
            self._decide(decision.entry, decision.kind, decision.value)
        if len(self.editor.made) > before:
            self._credit(-1, decision)
        return None

    def rename(self, decisions: list[Decision]) -> None:
        asked, before = dict[int, Decision](), len(self.editor.made)
        for decision in decisions:
            with self.trying(decision):
                asked[self._subject(decision.entry)] = decision
        for id, problem in self.editor.rename({id: d.value for id, d in asked.items()}).items():
            self.skip(asked[id], problem)
        for position, edit in enumerate(self.editor.made[before:], before):
            self._credit(position, asked[edit.groups[0]])

    def fresh(self, decisions: list[Decision]) -> Iterator[Decision]:
        """Pass over what the log has made or taken back already, and what a sheet says twice."""
        log, firsts = self.editor.log, dict[str, Decision]()
        made = {edit.cell: edit.value for edit in log.edits}
        for decision in decisions:
            if (first := firsts.setdefault(decision.cell, decision)).value != decision.value:
                self.skip(decision, f"{first.entry.where} has already decided that")
            is_made = made.get(decision.cell) == decision.value
            if first is decision and not is_made and decision.entry.edit not in log.withdrawn:
                yield decision

    def is_typed_over(self, entry: Entry) -> bool:
        """Tell if a row is plainly one of the groups, with a new name in place of its label."""
        group = self.find.seen.groups.get(entry.id) if self.find.is_ours else None
        if not group or entry.decisions or group.id not in self.find.fitted:
            return False
        labels = group.label, self.find.fitted[group.id].label
        is_wordy = not re.search(r"\d", group.label)  # or a spreadsheet could take it for a date
        return is_wordy and not any(is_alike(label, entry.label) for label in labels)


def _step(decision: Decision) -> int:
    """Read the number in the name of a page's edit, such as e12-k3f9a."""
    return int(found[0]) if (found := re.search("[0-9]{1,9}", decision.entry.edit)) else 0


def apply_review(tree: Edited, sheet: Sheet) -> tuple[Edited, list[str]]:
    """Make a sheet's decisions, and say why each one that was not made does not apply."""
    decisions = list(_decisions(sheet))
    applier = _Applier(tree, sheet, {decision.cell for decision in decisions})
    fresh = list(applier.fresh(decisions))
    for decision in sorted((d for d in fresh if d.entry.edit), key=_step):
        applier.make(decision)
    together = [decision for decision in fresh if not decision.entry.edit]
    of_groups = [d for d in together if d.kind != RENAME and not d.entry.text]
    for decision in sorted(of_groups, key=lambda d: (ORDER.index(d.kind), -d.entry.tier)):
        applier.make(decision)
    for decision in (d for d in together if d.entry.text):
        applier.make(decision)
    applier.rename([d for d in together if d.kind == RENAME and not d.entry.text])

    reports = applier.skipped + [
        (row, f"the label was changed to {entry.label!r}; put a new name under {RENAME}")
        for row, entry in enumerate(sheet.entries)
        if applier.is_typed_over(entry)
    ]
    wheres = [entry.where for entry in sheet.entries]
    return applier.editor.finish(), [f"{wheres[row]}: {report}" for row, report in sorted(reports)]
