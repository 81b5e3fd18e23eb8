"""Texts as bags of words, in which a word counts for more if it leads or heads its text."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from woffle._core.texts import Texts, as_texts, distinct, word_counts
from woffle._core.vectors import Ids, Sparse
from woffle.language import languages
from woffle.language.english import Language, lead
from woffle.language.readings import Readings
from woffle.language.typos import count_words

HEAD = 0.7  # the extra weight of a text's head word
LEAD = 2.0  # and of the words before its first comma or bracket

Phrase = tuple[str, int]  # a parsed text, and how many of its words come before a pause, or 0


def language_of(texts: Sequence[str]) -> Language:
    """Give the language that texts were read in, or else the one that they seem to be in."""
    if isinstance(texts, Readings):
        return texts.language
    return languages.language_of(count_words(texts, np.ones(len(texts))))


def as_forms(texts: Texts) -> list[str]:
    """Give each row as a string, and leave readings as they are."""
    return texts if isinstance(texts, Readings) else as_texts(texts)


def _phrase(form: str, typed: str) -> Phrase:
    words = form.split()
    leading = lead(words, typed)
    return form if words else "", len(leading) % max(len(words), 1)


def phrases(forms: Sequence[str], typed: Sequence[str] | None = None) -> tuple[list[Phrase], Ids]:
    """Give the distinct phrases among some texts, sorted, and each row's place among them."""
    originals = getattr(forms, "typed", forms) if typed is None else typed
    return distinct(list(map(_phrase, forms, originals)))


class Bags(NamedTuple):
    """Texts, their sorted words, and a matrix of each word's weight in each text by its place."""

    texts: list[str]
    words: list[str]
    places: Sparse

    @classmethod
    def of(cls, phrases: Sequence[Phrase], language: Language) -> Self:
        texts, heads, leads = [], [], []
        for text, pause in phrases:
            leading = text.split()[: pause or None]
            texts.append(text)
            heads.append(language.head(leading))
            leads.append(" ".join(leading) if heads[-1] and pause else "")
        words, counts = word_counts([*texts, *leads, *heads])
        holds, size = counts.sign(), len(texts)
        places = holds[:size] + LEAD * holds[size : 2 * size] + HEAD * holds[2 * size :]
        return cls(texts, words, places)
