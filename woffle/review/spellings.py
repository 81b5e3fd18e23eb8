"""Which texts go along with one that is corrected."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from woffle.review.draft import Draft
from woffle.schemes.corrections import form_of
from woffle.schemes.log import Log
from woffle.schemes.table import NO_GROUP
from woffle.schemes.tree import Tree


class Spellings:
    """A thing's main spelling takes all the others with it. Any other takes only its own forms.

    A text that was itself corrected before moves only if it is named again.
    """

    def __init__(self, tree: Tree, log: Log, draft: Draft) -> None:
        self.tree, self.draft, self.texts = tree, draft, tree.column.texts
        corrections = [edit.texts for edit in log.edits if edit.kind == "correct"]
        self.named = {texts[0].lower() for texts in corrections}
        self.corrected = set(log.corrections)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for text, key in enumerate(self.tree.spelling_keys):
            found[key or self.texts[text]].append(text)
        return found

    def _kin(self, text: int) -> list[int]:
        """List the texts of this one's finest group, or else of the one that it would join."""
        draft, form = self.draft, form_of(self.texts[text])
        if (home := draft.home(text)) != NO_GROUP:
            homes = [home, *(id for id in draft.heirs if draft.heir(id) == home)]
            return list(map(int, np.flatnonzero(np.isin(draft.homes, homes))))
        twins = self._by_key[self.tree.spelling_keys[text] or self.texts[text]]
        placed = [twin for twin in twins if draft.home(twin) != NO_GROUP]
        placed.sort(key=lambda twin: (form_of(self.texts[twin]) != form, -self.tree.weights[twin]))
        return self._kin(placed[0]) if placed else twins

    def _is_main(self, text: str, kin: list[int]) -> bool:
        home = self.draft.groups.get(self.draft.home(kin[0]))
        label = home.label if home else text
        main = max(kin, key=lambda other: (self.texts[other] == label, self.tree.weights[other]))
        return form_of(self.texts[main]) == form_of(text)

    def take(self, text: str) -> tuple[str, ...]:
        """Give a text that is being corrected, and then the spellings that go with it."""
        kin = self._kin(self.tree.positions[text])
        others = [self.texts[other] for other in kin if self.texts[other] != text]
        if others and not self._is_main(text, kin):
            others = [other for other in others if form_of(other) == form_of(text)]
        self.named.discard(text.lower())
        others = [other for other in others if other.lower() not in self.named]
        self.named.add(text.lower())
        self.corrected.update([text, *others])
        return text, *others
