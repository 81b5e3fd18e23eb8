"""The labels of a tier's groups: a user's own, the cascade's, and each chosen name written out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, count
from typing import Any, NamedTuple

import numpy as np

from woffle._core.entries import NONE
from woffle._core.vectors import Flags, Floats, Ids, positions, renumber
from woffle.labelling.cascading import as_label, cascade
from woffle.labelling.corpus import Corpus
from woffle.labelling.hypernyms import hypernym
from woffle.labelling.members import Label, Members
from woffle.labelling.substrings import common_substring
from woffle.language.words import tidy
from woffle.schemes.spellings import Things
from woffle.stage import arity
from woffle.tiering.cuts import Place
from woffle.tiering.lists import main_words
from woffle.tiering.names import Names

Labeller = Callable[..., Any]  # a step of a cascade, or a function of texts and their ids

OTHER = Label("other", "other", 0.0)
FEWEST_OTHERS = 4  # texts with no name that make a group of their own
GIST = 0.4  # of a group that a list of words must cover, to be more than "other"
FEW = 12  # texts; a larger group with no name in common has none in WordNet
PLAIN = 30_000  # the greatest rank of a word that can be a label, if no text has it
LAST_RESORT = cascade(common_substring(share=1, heads=True), hypernym(share=1, steps=2))


class Tier(NamedTuple):
    """Each text's group, from 0, and its fit; and each group's name, or -1, and its label."""

    ids: Ids
    fits: Floats
    names: Ids
    labels: list[Label]


class Labels:
    """Numbers the labels that are found for whole groups, after those of `names`."""

    def __init__(self, things: Things, names: Names, label: Labeller | None) -> None:
        if not (label is None or callable(label)):
            raise TypeError(f"label is {label!r}; it must be a stage, or any function")
        self.names, self.label, self.rows = names, label, np.maximum(things.rows, 1e-9)
        self.corpus = Corpus(
            list(map(tidy, things.readings.typed)), language=things.readings.language
        )
        self.found: list[Label] = []

    @property
    def count(self) -> int:
        return self.names.count + len(self.found)

    def _members(self, texts: Ids) -> Members:
        order = texts[np.argsort(-self.rows[texts], kind="stable")]
        typed = map(self.corpus.texts.__getitem__, order.tolist())
        return Members(typed, self.rows[order].tolist(), self.corpus)

    def _users(self, label: Labeller, groups: Ids) -> Iterator[Label | None]:
        """Yield what the user's stage calls each group, if it calls all of its texts one thing."""
        members = map(self._members, positions(groups))
        if arity(label) == 1:
            return map(cascade(label), members)
        given = list(label(list(self.corpus.texts), groups + 1))
        if len(given) != len(groups):
            raise ValueError(
                f"label gave {len(given)} labels for {len(groups)} texts; give one each"
            )
        names = ({given[text] for text in texts.tolist()} for texts in positions(groups))
        return (
            as_label(name, label, each) if name and not others else None
            for (name, *others), each in zip(names, members, strict=True)
        )

    def _last_resorts(self, is_unnamed: Flags, cells: Ids) -> Iterator[tuple[Ids, Label]]:
        unnamed, language = np.flatnonzero(is_unnamed), self.names.readings.language
        sizes = np.bincount(cells[unnamed], minlength=len(cells))[cells[unnamed]]
        unnamed = unnamed[(sizes > 1) & (sizes <= FEW) & ~self.names.words.is_sentence[unnamed]]
        for places in positions(np.unique(cells[unnamed], return_inverse=True)[1]):
            found = len(places) > 1 and LAST_RESORT(self._members(unnamed[places]))
            if found and (not language.is_english or language.rank(found.text.lower()) < PLAIN):
                yield unnamed[places], found._replace(text=self.names.writer([found.text.lower()]))

    def _lists(self, is_listed: Flags, cells: Ids, is_other: bool) -> Iterator[tuple[Ids, Label]]:
        """Label by their main words the cells' texts that have no name."""
        sizes = np.bincount(cells, is_listed)[cells]
        texts = np.flatnonzero(is_listed & (sizes >= (FEWEST_OTHERS if is_other else 2)))
        groups = renumber(cells[texts])
        words, is_covered = main_words(self.names, texts, groups)
        for places, listed in zip(positions(groups), map(", ".join, words), strict=True):
            share = float(is_covered[places].mean())
            if is_other or share < GIST:
                yield texts[places], OTHER._replace(text=f"other ({listed})")
            else:
                yield texts[places], Label(listed + ", etc." * (share < 1), "summary", share)

    def completed(self, chosen: Ids, fits: Floats, place: Place, above: Tier) -> tuple[Ids, Floats]:
        """Find labels for the texts of each cell that have no name."""
        cells, is_unnamed = renumber(above.ids * len(chosen) + place.ids), chosen == NONE
        found: Iterable[tuple[Ids, Label]] = ()
        if self.names.is_foreign and not place.is_spellings:
            found = self._lists(is_unnamed, cells, is_other=False)
        elif place.is_finest:
            found = self._last_resorts(is_unnamed, cells)
        elif not (place.is_broadest or place.is_spellings):
            found = self._lists(is_unnamed & (above.fits == 0), cells, is_other=True)
        numbers: dict[str, int] = {}
        for texts, label in found:
            if (number := numbers.setdefault(label.text, self.count)) == self.count:
                self.found.append(label)
            chosen[texts], fits[texts] = number, label.coverage
        return chosen, fits

    def _label(self, name: int, fit: float, parent: Label, is_rest: bool) -> Label:
        if is_rest:
            return parent if parent.coverage == 0 else Label(parent.text, "the rest", fit)
        if name < NONE:
            return Label(self.corpus.texts[NONE - 1 - name], "spelling", 1.0)
        if name >= self.names.count:
            return self.found[name - self.names.count]
        step = "category" if name < self.names.first_phrase else "common word"
        return Label(self.names.written(name), step, fit)

    def tier(self, chosen: Ids, fits: Floats, alone: Ids, above: Tier) -> Tier:
        """Group the texts of each parent by name, and label the groups. -1 is the parent's name."""
        inherited = above.names[above.ids]
        fits = np.where(chosen == NONE, above.fits, fits)
        chosen = np.where(chosen == NONE, inherited, chosen)
        chosen[alone], fits[alone] = NONE - 1 - alone, 1
        groups = renumber(above.ids * (len(chosen) + self.count + 2) + chosen)
        first = np.unique(groups, return_index=True)[1]
        names, parents = chosen[first], [above.labels[n] for n in above.ids[first].tolist()]
        shares = np.bincount(groups, self.rows * fits) / np.bincount(groups, self.rows)
        is_rest = names == inherited[first]
        labels = list(map(self._label, names.tolist(), shares.tolist(), parents, is_rest.tolist()))
        is_only = np.bincount(above.ids[first])[above.ids[first]] == 1
        for whole in np.flatnonzero(is_rest & is_only):
            labels[whole] = parents[whole]
        is_text = names < NONE
        for group, own in enumerate(self._users(self.label, groups) if self.label else ()):
            if own and own.text != labels[group].text:
                labels[group], is_text[group] = own, False
        is_name = (names > NONE) & (names < self.names.count)
        return Tier(
            groups, fits, np.where(is_name, names, NONE), _told_apart(labels, parents, is_text)
        )


def _told_apart(labels: list[Label], parents: list[Label], is_text: Flags) -> list[Label]:
    """Add its parent's label, or else a number, to a label that its tier already has.

    A text that stands alone keeps its own.
    """
    if is_text.all():
        return labels
    taken = {label.text.casefold() for label in compress(labels, is_text)}
    for group in np.flatnonzero(~is_text).tolist():
        label, parent = labels[group], parents[group]
        differs = parent.coverage > 0 and parent.text != label.text
        marks = chain([parent.text] * differs, map(str, count(2)))
        texts = chain([label.text], (f"{label.text} ({mark})" for mark in marks))
        text = next(text for text in texts if text.casefold() not in taken)
        labels[group] = label._replace(text=text)
        taken.add(text.casefold())
    return labels
