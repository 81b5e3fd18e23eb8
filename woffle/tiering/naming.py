"""Naming the groups of nested tiers, so that within a tier one label means one group."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from toolz import groupby

from woffle._core.vectors import Floats, Ids, positions
from woffle.embedding.models import load_model
from woffle.labelling.cascading import as_label, cascade
from woffle.labelling.corpus import JOINT, Corpus
from woffle.labelling.hypernyms import hypernym
from woffle.labelling.members import Label, Members, Step
from woffle.labelling.phrases import common_word
from woffle.labelling.qualifiers import Qualifier, qualified, qualifiers
from woffle.labelling.spelling import best_spelling
from woffle.labelling.substrings import common_substring
from woffle.labelling.summaries import summary
from woffle.language.english import BREAK
from woffle.language.words import tidy
from woffle.schemes.spellings import Things
from woffle.schemes.table import Scheme, Tiers
from woffle.stage import arity, stage
from woffle.tiering.cuts import Cuts

DISTINCT = 0.3  # the lead in share of rows that a word needs, to show that a group is its own thing
READ = 150  # kinds that are enough to name a group by
HEAVIEST = 50  # kinds that are read whatever the sample

Labeller = Callable[..., Any]  # a step, or a function of texts and their ids

NAMING = cascade(
    best_spelling(share=1),
    common_word(share=0.7, allow="nouns"),
    common_substring(heads=True),
    hypernym(steps=3),
    summary,
)


@dataclass(eq=False, slots=True)
class _Draft:
    """A group on its way to a name of its own."""

    kinds: list[int]
    label: Label
    key: str  # what two labels share if a reader would take them for one
    members: Members | None  # in case the label clashes


class Namer:
    """Names groups of kinds, given each kind's best spelling in `corpus`, and its `rows`."""

    def __init__(self, corpus: Corpus, rows: Floats) -> None:
        self.corpus, self.rows = corpus, np.maximum(rows, 1e-9).tolist()
        self.known: dict[tuple[int, int], _Draft] = {}

    def _members(self, kinds: list[int]) -> Members:
        """Read a group's heaviest kinds, and an even sample that stands for the others."""
        kinds = sorted(kinds, key=self.rows.__getitem__, reverse=True)
        rows = list(map(self.rows.__getitem__, kinds))
        heavy = sum(row > rows[HEAVIEST] for row in rows[:HEAVIEST]) if len(kinds) > READ else 0
        step = -(-len(kinds) // READ)
        read = kinds[:heavy] + kinds[heavy::step]
        rows = [row / step for row in rows[:heavy]] + rows[heavy::step]
        return Members(map(self.corpus.texts.__getitem__, read), rows, self.corpus, step)

    def _key(self, label: Label) -> str:
        return " ".join(sorted(self.corpus.readings[label.text].words)).lstrip(f"{JOINT}{BREAK} ")

    def _draft(self, kinds: list[int], step: Step | None) -> _Draft:
        """Name a group, or recall its name from a finer tier in which it was the same."""
        identity = kinds[0], len(kinds)
        if step or identity not in self.known:
            members = None
            if len(kinds) == 1 and not step:
                label = _spelled(self.corpus.texts[kinds[0]])
            else:
                members = self._members(kinds)
                found = (cascade(step, NAMING) if step else NAMING)(members)
                assert found  # the summary names anything that has words
                label = found
            self.known[identity] = _Draft(kinds, label, self._key(label), members)
        return self.known[identity]

    def _qualifiers(self, clash: list[_Draft]) -> dict[_Draft, tuple[Members, list[Qualifier]]]:
        members = [draft.members or self._members(draft.kinds) for draft in clash]
        words = qualifiers(members, clash[0].label.text)
        return dict(zip(clash, zip(members, words, strict=True), strict=True))

    def _one_things(self, drafts: list[_Draft], parents: Ids) -> Iterator[list[_Draft]]:
        """Yield each set of siblings that have one label, and no word to tell them apart."""
        for clash in _repeated(lambda draft: draft.key, drafts):
            for siblings in _repeated(lambda draft: parents[draft.kinds[0]], clash):
                words = self._qualifiers(siblings)
                alike = [draft for draft in siblings if _lead(words[draft][1]) < DISTINCT]
                if alike and all(draft.label.step == "spelling" for draft in alike):
                    others = [draft for draft in siblings if draft.label.step != "spelling"]
                    alike += sorted(others, key=lambda draft: -len(draft.kinds))[:1]
                if len(alike) > 1 and any(draft.label.step != "spelling" for draft in alike):
                    yield alike

    def _told_apart(self, drafts: list[_Draft]) -> dict[_Draft, Label]:
        """Qualify the labels that clash. A text keeps its own name, or else the plainest group."""
        labels, taken = {draft: draft.label for draft in drafts}, {draft.key for draft in drafts}
        for clash in _repeated(lambda draft: draft.key, drafts):
            words = self._qualifiers(clash)
            spelled = {d.label.text.casefold(): d for d in clash if d.label.step == "spelling"}
            most = sum(members.size for members, _ in words.values()) * 2 / 3
            plain = [d for d in clash if _lead(words[d][1]) < DISTINCT or words[d][0].size > most]
            keepers = set(spelled.values() or sorted(plain, key=lambda d: -words[d][0].size)[:1])
            for draft in sorted(clash, key=lambda draft: -words[draft][0].size):
                if draft not in keepers:
                    options = qualified(draft.label, *words[draft])
                    labels[draft] = next(o for o in options if self._key(o) not in taken)
                    taken.add(self._key(labels[draft]))
        return labels

    def tier(self, ids: Ids, parents: Ids, step: Step | None = None) -> tuple[Ids, list[Label]]:
        """Give each kind's group, once those that are one thing have merged, and their labels.

        A `step` is tried before the usual ones.
        """
        texts = self.corpus.texts
        if not step and ids.max(initial=-1) + 1 == len(ids) == len(set(map(str.casefold, texts))):
            return np.arange(len(ids)), list(map(_spelled, texts))
        drafts = dict.fromkeys(self._draft(kinds.tolist(), step) for kinds in positions(ids))
        for alike in list(self._one_things(list(drafts), parents)):
            kinds = sorted(chain.from_iterable(draft.kinds for draft in alike))
            for draft in alike:
                del drafts[draft]
            drafts[self._draft(kinds, step)] = None
        labels = self._told_apart(list(drafts))
        self.known = {(draft.kinds[0], len(draft.kinds)): draft for draft in drafts}
        merged = np.empty_like(ids)
        members = list(chain.from_iterable(draft.kinds for draft in labels))
        merged[members] = np.arange(len(labels)).repeat([len(draft.kinds) for draft in labels])
        return merged, list(labels.values())


def _spelled(text: str) -> Label:
    return Label(text, "spelling", 1.0)


def _repeated(key: Callable[[_Draft], object], drafts: list[_Draft]) -> list[list[_Draft]]:
    return [same for same in groupby(key, drafts).values() if len(same) > 1]


def _lead(words: list[Qualifier]) -> float:
    return words[0].lead if words else 0


def _as_step(label: Labeller | None, texts: Sequence[str], ids: Ids) -> Step | None:
    """Turn a function of texts and their ids into a step that names one tier's groups."""
    if label is None or arity(label) == 1:
        return label
    found = list(label(list(texts), ids + 1))
    if len(found) != len(texts):
        raise ValueError(f"label gave {len(found)} labels for {len(texts)} texts; give one each")
    names = dict(zip(texts, found, strict=True))
    return lambda members: as_label(name, label, members) if (name := names[members[0]]) else None


@stage
def name_tiers(things: Things, cuts: Cuts, /, *, label: Labeller | None = None) -> Tiers:
    """Name the groups of each tier, and leave out any tier that repeats the one before."""
    corpus = Corpus(list(map(tidy, things.readings.typed)), None, load_model().get_sentence_vector)
    namer, paths, groups = Namer(corpus, things.rows), [], -1
    labels: dict[int, Label] = {}
    for ids, parents in zip(cuts.tiers, [*cuts.tiers[1:], 0 * cuts.tiers[0]], strict=True):
        ids, names = namer.tier(ids, parents, _as_step(label, corpus.texts, ids))
        if len(names) != groups or cuts.is_fixed:
            paths.append(ids + len(labels) + 1)
            labels.update(enumerate(names, start=len(labels) + 1))
        groups = len(names)
    stacked = np.column_stack(paths)
    return Tiers(Scheme.along(stacked, labels), stacked, np.ones(len(stacked)))
