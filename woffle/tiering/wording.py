"""A corpus as one long row of words, each of which knows its part in its text."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from woffle._core.texts import distinct
from woffle._core.vectors import Flags, Ids
from woffle.labelling.negation import BOND, bound
from woffle.labelling.parts import is_modifier, is_telling
from woffle.language.english import Language, lead
from woffle.language.readings import Readings, wording
from woffle.language.words import Memo

READ = 24  # words of a text; what it is about comes sooner
LEGAL = 3  # words in the longest legal form
HEAD_FIRST = {"ca", "es", "fr", "it", "pt", "ro"}  # languages that say "wine red"


def _words(form: str, plain: str, language: Language) -> list[str]:
    """Leave out a legal form, and whatever follows it: it is no part of an organisation's name."""
    words = wording(form, plain).split()[:READ]
    if language.legal_forms.isdisjoint(words[1:]):
        return words
    ending = next(at for at, word in enumerate(words) if at and word in language.legal_forms)
    return words[:ending] if len(words) - ending <= LEGAL else words


def _head_finder(language: Language) -> Callable[[list[str]], int]:
    """Make the function that places a phrase's head: its last noun, or else its last word."""

    def plain(word: str) -> str:
        counts = word in language.stopwords or is_telling(word, language)
        return word.replace(BOND, "") * counts

    def noun(word: str) -> str:
        return plain(word) * (word in language.stopwords or not is_modifier(word, language))

    def first(words: list[str]) -> str:
        return next((word for word in words if word and word not in language.stopwords), "")

    pick = first if language.code in HEAD_FIRST else language.head
    filters = Memo(noun).__getitem__, Memo(plain).__getitem__

    def head(words: list[str]) -> int:
        for kept in filters:
            forms = list(map(kept, words))
            if found := pick(forms):
                return forms.index(found)
        return -1

    return head


@dataclass(frozen=True, eq=False, repr=False)
class Words:
    """Each word's place in the sorted `written`, its text, and whether it leads or heads that."""

    written: list[str]  # with each negation bound to what it denies
    ids: Ids
    texts: Ids
    leads: Flags  # before the first comma or bracket
    heads: Flags
    is_sentence: Flags  # for each text: whether it has no head

    @classmethod
    def of(cls, readings: Readings) -> Self:
        language, met = readings.language, defaultdict[str, int](count().__next__)
        denials, head = language.negations | {"free"}, _head_finder(language)
        ids: list[int] = []
        places: list[int] = []
        for form, plain, typed in zip(readings, readings.plain, readings.typed, strict=True):
            words = _words(form, plain, language)
            leading = lead(words, typed)
            if leading is not words and not language.head(words):  # "Hi, where is my card?"
                leading = words
            if not denials.isdisjoint(words):
                rest, leading = words[len(leading) :], bound(leading, language)
                words = leading + bound(rest, language)
            places += len(words), len(leading), head(leading)
            ids += map(met.__getitem__, words)
        written, order = distinct(list(met))
        sizes, leads, heads = np.array(places, np.int64).reshape(-1, 3).T
        texts = np.arange(len(sizes)).repeat(sizes)
        at = np.arange(len(texts)) - (sizes.cumsum() - sizes)[texts]
        return cls(written, order[ids], texts, at < leads[texts], at == heads[texts], heads < 0)

    @cached_property
    def is_denied(self) -> Flags:
        """For each of `written`: whether it holds a negation."""
        return np.array([BOND in word for word in self.written], bool)

    @cached_property
    def denies_head(self) -> Flags:
        """For each text: whether its head is negated, so that its words name no kind of thing."""
        denies = np.zeros(len(self.is_sentence), bool)
        denies[self.texts[self.heads & self.is_denied[self.ids]]] = True
        return denies
