"""Texts as bags of words, in which a word counts for more if it leads or heads its text."""

from collections.abc import Container, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from woffle._core.texts import Texts, as_texts, distinct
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


def among(forms: Sequence[str], chosen: Container[str]) -> list[str]:
    """Keep the rows whose texts were chosen."""
    rows = [row for row, form in enumerate(forms) if form in chosen]
    return forms.take(rows) if isinstance(forms, Readings) else [forms[row] for row in rows]


def _phrase(form: str, typed: str) -> Phrase:
    words = form.split()
    leading = lead(words, typed)
    return form if words else "", len(leading) % max(len(words), 1)


def phrases(forms: Sequence[str], typed: Sequence[str] | None = None) -> tuple[list[Phrase], Ids]:
    """Give the distinct phrases among some texts, sorted, and each row's place among them."""
    originals = getattr(forms, "typed", forms) if typed is None else typed
    return distinct(list(map(_phrase, forms, originals)))


def _head(words: list[str], language: Language) -> str:
    """Find the word that a phrase is about; outside English, take it to come first."""
    if not language.legal_forms.isdisjoint(words):
        words = [word for word in words if word not in language.legal_forms]
    if language.is_english:
        return language.head(words)
    nouns = (word for word in words if len(word) > 1 and word not in language.stopwords)
    return next(filter(str.isalpha, nouns), "")


class Bags(NamedTuple):
    """Texts and their sorted words. Each matrix has a row for each text."""

    language: Language
    texts: list[str]
    words: list[str]
    sequence: Sparse  # its words in their order, with any repeats
    heads: Sparse  # the weight of its head word, if it has one
    others: Sparse  # and of each other word

    @classmethod
    def of(cls, phrases: Sequence[Phrase], language: Language) -> Self:
        running: list[str] = []
        ends, leads, heads = [0], [], []
        for text, pause in phrases:
            words = text.split()
            head = _head(words[: pause or None], language)
            if head:
                heads.append(len(running) + words.index(head))
            leads.append(pause if head else 0)
            running += words
            ends.append(len(running))
        words, ids = distinct(running)
        rows = np.arange(len(phrases)).repeat(np.diff(ends))
        places = np.arange(len(ids)) - np.array(ends)[rows]
        weights = (1 + LEAD * (places < np.array(leads)[rows])).astype(np.float32)
        weights[heads] += HEAD
        shape = len(phrases), len(words)

        def matrix(cells: Ids) -> Sparse:
            return sparse.csr_array((weights[cells], (rows[cells], ids[cells])), shape)

        others = np.setdiff1d(np.unique(rows * len(words) + ids, return_index=True)[1], heads, True)
        sequence = sparse.csr_array((np.ones_like(weights), ids, ends), shape)
        texts = [text for text, _ in phrases]
        return cls(language, texts, words, sequence, matrix(np.array(heads, int)), matrix(others))

    @property
    def holds(self) -> Sparse:
        signs: Sparse = (self.heads + self.others).sign()
        return signs
