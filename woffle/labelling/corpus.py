"""Reading texts as typed into the words that labels are made of."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import chain
from operator import add
from sys import intern
from typing import Any, NamedTuple, Self

import numpy as np
import regex

from woffle._core.texts import distinct
from woffle._core.vectors import Floats
from woffle.language.english import BREAK, english
from woffle.language.languages import is_english
from woffle.language.spellings import Spellings
from woffle.language.words import WORD, Memo, fold, negations, starts_word, stopwords, tidy

JOINT = "&"  # the key of punctuation that joins words
JUDGED = 2_000  # texts that are enough to tell a corpus's language
COUNTED = 50_000  # texts that are enough to tell how common its words are

# "Non-stick" and "gluten free" are one word each: half of either says the opposite.
_TOKEN = regex.compile(
    rf"(?:(?i:non|anti)[ -])?(?:{WORD})(?:[ -](?i:free)\b(?![ -](?i:range|stand)))?"
    r"|[,;:()\[\]|!?&/]|\s[-–—]\s|\.\s",
    regex.V1,
)
_LETTERS = regex.compile(r"\w+")
_JOINTS = str.maketrans(" -", "__", "'’")


class Reading(NamedTuple):
    """One text as keys: its words folded and made singular."""

    line: str  # the keys in order, each between spaces, so that `in` finds a phrase
    words: tuple[str, ...]  # the distinct keys
    head: str  # the word that the text is about, by its place


def _is_telling(key: str) -> bool:
    filler = key in stopwords() or key in negations()
    return not filler and any(map(str.isalpha, key)) and (len(key) > 1 or not key.isascii())


class Corpus:
    """All the texts that are being labelled, and the `corrections` of their mistyped words.

    Given a way to `embed` a word, steps can pass over words that are beside a cluster's point.
    """

    def __init__(
        self,
        texts: Sequence[str],
        corrections: Mapping[str, str] | None = None,
        embed: Callable[[str], Floats] | None = None,
    ) -> None:
        self.texts, self.corrections, self.embed = texts, corrections or {}, embed
        self.vectors = Memo(self._vector)
        self.english = is_english(_LETTERS.findall(fold(" ".join(self.sample(JUDGED)))))
        self.keys = Memo(self._key)
        self.readings = Memo(self._reading)
        self.telling = Memo(_is_telling)  # can a key start or end a label?

    @classmethod
    def of(cls, rows: Sequence[str]) -> Self:
        """Read a column, and find its typos."""
        texts, places = distinct(rows)
        words = [" ".join(_LETTERS.findall(fold(text))) for text in texts]
        return cls(texts, Spellings.of(words, np.bincount(places) * 1.0).corrections())

    def sample(self, size: int) -> Sequence[str]:
        return self.texts[:: len(self.texts) // size + 1]

    def _key(self, token: str) -> str:
        if not starts_word(token):
            return JOINT if token in "&/" else BREAK
        word = fold(token).translate(_JOINTS)
        words = self.corrections.get(word, word).split()
        plural = self.english and not (token.isupper() and token in english().namesakes)  # AIDS
        return " ".join(map(english().singular, words) if plural else words) or BREAK

    def _vector(self, key: str) -> Floats:
        assert self.embed
        return reduce(add, map(self.embed, key.lower().split("_"))) * self.telling[key]

    def _reading(self, text: str) -> Reading:
        line = f" {' '.join(map(self.keys.__getitem__, _TOKEN.findall(text)))} "
        keys = list(map(intern, line.split()))
        return Reading(line, tuple(dict.fromkeys(keys)), english().head(keys))

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of texts that hold each key."""
        sample = self.sample(COUNTED)
        counts = Counter(chain.from_iterable(self.readings[text].words for text in sample))
        return {key: count / len(sample) for key, count in counts.items()}

    def as_typed(self, phrase: str, text: str) -> str:
        """Find how `text` spells a phrase of keys; "" if it does not, or only with a typo."""
        wanted = phrase.split()
        recent: deque[Any] = deque(maxlen=len(wanted))
        for token in _TOKEN.finditer(text):
            recent.append(token)
            if self.keys[token[0]] == wanted[-1] and [self.keys[t[0]] for t in recent] == wanted:
                mistyped = any(fold(token[0]) in self.corrections for token in recent)
                return "" if mistyped else tidy(text[recent[0].start() : token.end()])
        return ""
