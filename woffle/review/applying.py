"""Making a sheet's decisions: a page's in their order, and a spreadsheet's all together."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic, NamedTuple

from woffle.review.deciding import Decider
from woffle.review.decisions import MERGE, MOVE, RENAME, SPLIT, Entry, Sheet
from woffle.review.draft import label_key
from woffle.review.editing import Editor
from woffle.review.finding import Finder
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
        name = entry.edit or f"{sheet.origin}-{sheet.edits} {subject}"
        for kind, value in entry.decisions.items():
            yield Decision(row, entry, kind, f"{name} {kind}", " ".join(value.split()))


def _as_seen(log: Log, sheet: Sheet) -> Log:
    """Cut a log back to where it stood when a sheet was written, or else first applied."""
    cells = {decision.cell for decision in _decisions(sheet)}
    firsts = (edit.number - 1 for edit in log.edits if edit.cell in cells)
    last = sheet.edits if sheet.origin == log.origin else min(firsts, default=log.last_number)
    return replace(log, edits=tuple(edit for edit in log.edits if edit.number <= last))


def _turn(decision: Decision) -> tuple[int, ...]:
    """Put a page's edits first, by the number in a name such as e12-x3f9a, and texts last."""
    entry = decision.entry
    if entry.edit:
        return 0, *map(int, re.findall("[0-9]{1,9}", entry.edit)[:1])
    return (2,) if entry.text else (1, ORDER.index(decision.kind), -entry.tier)


class _Applier(Generic[Edited]):
    def __init__(self, tree: Edited, sheet: Sheet) -> None:
        undo = {e.number for e in log_of(tree).edits if e.cell.split(" ")[0] in sheet.withdrawn}
        self.editor = editor = Editor(tree, undo)
        self.withdrawn, self.idle = editor.log.withdrawn | sheet.withdrawn, dict(editor.log.idle)
        seen, _ = replayed(_as_seen(editor.log, sheet), tree.positions)
        self.decide = Decider(editor, Finder(editor, sheet, seen))
        self.skipped: list[tuple[int, str]] = []

    def _skip(self, decision: Decision, problem: object) -> None:
        report = f"{decision.kind} {decision.value!r} was not applied: {problem}"
        self.skipped.append((decision.row, report))
        self.idle.pop(decision.cell, None)

    @contextmanager
    def _trying(self, decision: Decision) -> Iterator[None]:
        """Count a decision as idle, until it is skipped or is credited with an edit."""
        self.idle[decision.cell] = decision.value
        try:
            yield
        except (LookupError, ValueError) as problem:
            self._skip(decision, problem)

    def _credit(self, position: int, decision: Decision) -> None:
        made = self.editor.made
        made[position] = replace(made[position], cell=decision.cell, value=decision.value)
        del self.idle[decision.cell]

    def fresh(self, decisions: Iterator[Decision]) -> Iterator[Decision]:
        """Pass over what the log has made or taken back already, and what a sheet says twice."""
        made = {edit.cell: edit.value for edit in self.editor.log.edits} | self.idle
        firsts: dict[str, Decision] = {}
        for decision in decisions:
            if (first := firsts.setdefault(decision.cell, decision)).value != decision.value:
                self._skip(decision, f"{first.entry.where} has already decided that")
            is_made = made.get(decision.cell) == decision.value
            if first is decision and not is_made and decision.entry.edit not in self.withdrawn:
                yield decision

    def rename(self, decisions: list[Decision]) -> None:
        asked, before = dict[int, Decision](), len(self.editor.made)
        for decision in decisions:
            with self._trying(decision):
                asked[self.decide.subject(decision.entry)] = decision
        for id, problem in self.editor.rename({id: d.value for id, d in asked.items()}).items():
            self._skip(asked[id], problem)
        for position, edit in enumerate(self.editor.made[before:], before):
            self._credit(position, asked[edit.groups[0]])

    def make(self, decision: Decision) -> None:
        before = len(self.editor.made)
        with self._trying(decision):
            self.decide(decision.entry, decision.kind, decision.value)
        if len(self.editor.made) > before:
            self._credit(-1, decision)

    def finish(self) -> Edited:
        self.editor.log = replace(self.editor.log, withdrawn=self.withdrawn, idle=self.idle)
        return self.editor.finish()


def apply_review(tree: Edited, sheet: Sheet) -> tuple[Edited, list[str]]:
    """Make a sheet's decisions, and say why each one that was not made does not apply."""
    applier = _Applier(tree, sheet)
    fresh = list(applier.fresh(_decisions(sheet)))
    for decision in sorted((d for d in fresh if d.kind != RENAME or d.entry.edit), key=_turn):
        applier.make(decision)
    applier.rename([d for d in fresh if d.kind == RENAME and not d.entry.edit])

    reports = applier.skipped + [
        (row, f"the label was changed to {entry.label!r}; put a new name under {RENAME}")
        for row, entry in enumerate(sheet.entries)
        if applier.decide.find.is_typed_over(entry)
    ]
    return applier.finish(), [f"{sheet.entries[row].where}: {why}" for row, why in sorted(reports)]
