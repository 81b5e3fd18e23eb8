"""Reading texts as typed into the words that labels are made of."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from sys import intern
from typing import Any, NamedTuple, Self

import numpy as np
import regex

from woffle._core.texts import distinct
from woffle.labelling.negation import bound, unbound
from woffle.labelling.parts import is_telling
from woffle.language.english import BREAK, Language
from woffle.language.languages import language_of
from woffle.language.spellings import Spellings
from woffle.language.words import WORD, Memo, fold, starts_word, tidy

JOINT = "&"  # the key of punctuation that joins words
JUDGED = 2_000  # texts that are enough to tell a corpus's language
COUNTED = 50_000  # texts that are enough to tell how common its words are

_TOKEN = regex.compile(rf"{WORD}|[,;:()\[\]|!?&/]|\s[-–—]\s|\.\s", regex.V1)
_LETTERS = regex.compile(r"\w+")
_APOSTROPHES = str.maketrans("", "", "'’")


class Reading(NamedTuple):
    """One text as keys: its words folded and made singular."""

    line: str  # the keys in order, each between spaces, so that `in` finds a phrase
    words: tuple[str, ...]  # the distinct keys
    head: str  # the word that the text is about, by its place


class Corpus:
    """All the texts that are being labelled, their language, and `corrections` of their typos."""

    def __init__(
        self,
        texts: Sequence[str],
        corrections: Mapping[str, str] | None = None,
        language: Language | None = None,
    ) -> None:
        self.texts, self.corrections = texts, corrections or {}
        self.language = language or language_of(
            Counter(_LETTERS.findall(fold(" ".join(self.sample(JUDGED)))))
        )
        self.keys = Memo(self._key)
        self.readings = Memo(self._reading)
        self.telling = Memo(self._is_telling)

    @classmethod
    def of(cls, rows: Sequence[str]) -> Self:
        """Read a column, and find its typos."""
        texts, places = distinct(rows)
        words = [" ".join(_LETTERS.findall(fold(text))) for text in texts]
        return cls(texts, Spellings.of(words, np.bincount(places) * 1.0).corrections())

    def sample(self, size: int) -> Sequence[str]:
        return self.texts[:: len(self.texts) // size + 1]

    def _is_telling(self, key: str) -> bool:
        return is_telling(key, self.language) and key not in self.language.legal_forms

    def _key(self, token: str) -> str:
        if not starts_word(token):
            return JOINT if token in "&/" else BREAK
        word = fold(token).translate(_APOSTROPHES)
        words = self.corrections.get(word, word).split()
        is_namesake = token.isupper() and token in self.language.namesakes  # AIDS
        return " ".join(words if is_namesake else map(self.language.singular, words)) or BREAK

    def _reading(self, text: str) -> Reading:
        tokens = " ".join(map(self.keys.__getitem__, _TOKEN.findall(text))).split()
        keys = list(map(intern, bound(tokens, self.language)))
        head = self.language.head([key for key in keys if key not in self.language.legal_forms])
        return Reading(f" {' '.join(keys)} ", tuple(dict.fromkeys(keys)), head)

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of texts that hold each key."""
        sample = self.sample(COUNTED)
        counts = Counter(chain.from_iterable(self.readings[text].words for text in sample))
        return {key: count / len(sample) for key, count in counts.items()}

    def as_typed(self, phrase: str, text: str) -> str:
        """Find how `text` spells a phrase of keys; "" if it does not, or only with a typo."""
        wanted = unbound(phrase.split())
        recent: deque[Any] = deque(maxlen=len(wanted))
        for token in _TOKEN.finditer(text):
            recent.append(token)
            if self.keys[token[0]] == wanted[-1] and [self.keys[t[0]] for t in recent] == wanted:
                mistyped = any(fold(token[0]) in self.corrections for token in recent)
                return "" if mistyped else tidy(text[recent[0].start() : token.end()])
        return ""
