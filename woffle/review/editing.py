"""Deciding edits: each is checked, made, and added to the log."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Generic

from woffle.review.draft import label_key
from woffle.review.renaming import granted, new_label
from woffle.review.replaying import Edited, edited, log_of, perform, replayed
from woffle.review.spellings import Spellings
from woffle.review.texts import without_texts
from woffle.schemes.log import RENAMED, Edit
from woffle.schemes.table import NO_GROUP, Category, Scheme


class Editor(Generic[Edited]):
    """Edits a tree by its groups' ids, once the edits with the numbers in `undo` are taken out."""

    def __init__(self, tree: Edited, undo: Collection[int] = ()) -> None:
        self.tree, log = tree, log_of(tree)
        if missing := set(undo) - {edit.number for edit in log.edits}:
            raise ValueError(f"there is no edit {min(missing)}; list the edits for their numbers")
        self.undone = [edit for edit in log.edits if edit.number in undo]
        self.log = replace(log, edits=tuple(e for e in log.edits if e.number not in undo))
        self.draft, stranded = replayed(self.log, tree.positions)
        if stranded:
            later = f"edit {stranded[0].number} ({stranded[0].summary})"
            raise ValueError(f"{later} cannot stand without what is undone; undo it too")
        self.spellings = Spellings(tree, self.log, self.draft)
        self.made: list[Edit] = []
        self.categories: list[Category] = []
        self.last_id = log.last_id

    def ids(self) -> Iterator[int]:
        """Yield ids that no group has ever had."""
        while True:
            self.last_id += 1
            yield self.last_id

    def make(self, edit: Edit) -> None:
        first = self.last_id + 1
        perform(self.draft, edit, self.tree.positions, self.ids())
        number, ids = self.log.last_number + len(self.made) + 1, range(first, self.last_id + 1)
        self.made.append(replace(edit, number=number, made=tuple(ids)))

    def _name(self, id: int) -> str:
        return f"“{self.draft.groups[id].label}”"

    def category(self, label: str) -> int:
        """Make a category in the broadest tier, which appears when something is put in it."""
        for group in self.categories:
            if label_key(group.label) == label_key(label) and not self.draft.sizes[group.id]:
                return group.id
        made = Category(next(self.ids()), self.draft.depth, NO_GROUP, new_label(label), RENAMED)
        self.draft.put(made)
        self.categories.append(made)
        return made.id

    def _destination(self, id: int) -> str:
        is_new = not self.draft.sizes[id] and any(group.id == id for group in self.categories)
        return f"the new category {self._name(id)}" if is_new else self._name(id)

    def rename(self, labels: Mapping[int, str]) -> dict[int, str]:
        """Rename groups all at once, with their repeats. Say why any of them cannot be."""
        labels = {id: new_label(label) for id, label in labels.items()}
        covered, refused = granted(self.draft, labels)
        for id, groups in covered.items():
            if labels[id] != self.draft.groups[id].label:
                summary = f"Renamed {self._name(id)} to “{labels[id]}”"
                self.make(Edit("rename", summary, tuple(groups), label=labels[id]))
        return refused

    def merge(self, id: int, into: int) -> None:
        group, other = self.draft.groups[id], self.draft.groups[into]
        if group.tier != other.tier or id == into:
            problem = "is that group" if id == into else f"is in tier {other.tier}"
            remedy = f"merge {group.label!r} into another group of tier {group.tier}"
            raise ValueError(f"{other.label!r} {problem}; {remedy}")
        if (into := self.draft.heir(into)) != id:
            self.make(
                Edit("merge", f"Merged {self._name(id)} into {self._name(into)}", (id,), into)
            )

    def move(self, id: int, to: int) -> None:
        group, other = self.draft.groups[id], self.draft.groups[to := self.draft.heir(to)]
        if other.tier <= group.tier:
            remedy = f"move {group.label!r} to a group above tier {group.tier}, or merge the two"
            raise ValueError(f"{other.label!r} is in tier {other.tier}; {remedy}")
        if to != self.draft.parent(id):
            self.make(Edit("move", f"Moved {self._name(id)} to {self._destination(to)}", (id,), to))

    def split(self, id: int) -> None:
        if not (parts := self.draft.parts(id)):
            label = self.draft.groups[id].label
            raise ValueError(f"{label!r} has no parts; correct a text to take it out")
        summary = f"Split {self._name(id)} into {len(parts)} groups"
        self.make(Edit("split", summary, tuple(parts), self.draft.parent(id)))

    def correct(self, text: str, to: int) -> None:
        to = self.draft.finest(self.draft.heir(to))
        home = self.draft.home(self.tree.positions[text])
        if text in self.spellings.corrected and to in self.draft.lineage(home):
            return
        texts, group = self.spellings.take(text), self.draft.groups[to]
        only_spellings = group.tier == 1 and self.draft.depth > 1
        summary = f"Put “{text}” in {self._destination(to)}"
        self.make(
            Edit("correct", summary, target=to, tier=group.tier + only_spellings, texts=texts)
        )

    def finish(self) -> Edited:
        """Give the edited tree, without any text that only an undone edit had brought."""
        edits = (*self.log.edits, *self.made)
        last_number = self.log.last_number + len(self.made)
        log = replace(self.log, edits=edits, last_number=last_number, last_id=self.last_id)
        if self.categories:
            categories = [*log.scheme.categories(), *self.categories]
            log = replace(log, scheme=Scheme.of(categories, log.scheme.depth))
        brought = {text for edit in self.undone if edit.kind == "extend" for text in edit.texts}
        return without_texts(edited(self.tree, log, self.draft), brought)
