"""`label`: try steps in turn on each cluster, until one names it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from toolz import groupby

from woffle._core.texts import Texts, as_texts
from woffle.labelling.corpus import Corpus
from woffle.labelling.hypernyms import hypernym
from woffle.labelling.members import Label, Members, Step
from woffle.labelling.phrases import common_word
from woffle.labelling.spelling import best_spelling
from woffle.labelling.substrings import common_substring
from woffle.stage import stage_with_texts

UNLABELLED = Label("", "", 0.0)

Clusters = Iterable[object]


def as_label(found: Label | str, step: object, members: Members) -> Label:
    """Credit a plain string to its step; it covers the rows that hold its words."""
    if isinstance(found, Label):
        return found
    if not isinstance(found, str):
        raise TypeError(f"{step!r} gave {found!r}; a label must be a string, a Label or None")
    phrase = members.corpus.readings[found].line.strip()
    return Label(
        found, getattr(step, "__name__", repr(step)), members.share(members.holding(phrase))
    )


@dataclass(frozen=True)
class Cascade:
    """A step made of steps."""

    steps: tuple[Step, ...]

    def __call__(self, texts: Texts, /) -> Label | None:
        members = Members.of(texts)
        for step in self.steps if members else ():
            if found := step(members):
                return as_label(found, step, members)
        return None

    def __repr__(self) -> str:
        return f"cascade({', '.join(map(repr, self.steps))})"


def cascade(*steps: Step) -> Cascade:
    """Join steps into one, which gives the label of the first that finds any.

    A step takes a cluster's distinct texts, and gives a string, a `Label` or None.

    >>> cascade(common_word, lambda members: "other")(["tuba", "salt"]).text
    'other'
    """
    for step in steps:
        if not callable(step):
            raise TypeError(f"{step!r} is not a step; write cascade(first, second, ...)")
    return Cascade(steps)


OPTIMUS = cascade(best_spelling, common_word, common_substring, hypernym)


def _true_labels(members: Members, name: Cascade) -> Iterator[tuple[str, Label]]:
    """Pair each member with its cluster's label or, if that is not true of it, with its own."""
    label = name(members) or UNLABELLED
    strays = members.left_out.get(label, ())
    for text in members:
        own = name(Members([text], [1], members.corpus)) if text in strays else label
        yield text, own or UNLABELLED


@stage_with_texts
def explain(texts: Texts, clusters: Clusters, /, *, step: Step = OPTIMUS) -> list[Label]:
    """Give each text its cluster's label, with the step that found it and the share it covers.

    A text that the label is not true of is named alone.

    >>> explain(["red wine", "white wine"], [1, 1])[0]
    Label(text='wine', step='common word', coverage=1.0)
    """
    rows, ids = as_texts(texts), np.asarray(list(clusters))
    if ids.shape != (len(rows),):
        raise ValueError(f"{len(rows)} texts have clusters of shape {ids.shape}; give each one id")
    corpus, name = Corpus.of(rows), cascade(step)
    pairs = list(zip(ids.tolist(), rows, strict=True))
    labels = {
        (cluster, text): label
        for cluster, members in groupby(0, pairs).items()
        for text, label in _true_labels(Members.of([text for _, text in members], corpus), name)
    }
    return [labels.get(pair, UNLABELLED) for pair in pairs]


@stage_with_texts
def label(texts: Texts, clusters: Clusters, /, *, step: Step = OPTIMUS) -> list[str]:
    """Give each text, as typed, its cluster's label: "" if it is blank or no step finds one.

    >>> label(["sofa", "table", "democracy", "spanner"], [1, 1, 2, 2])
    ['furniture', 'furniture', '', '']
    """
    return [found.text for found in explain(texts, clusters, step=step)]
