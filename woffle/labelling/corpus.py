"""Reading texts as typed into the words that labels are made of."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple, TypeVar

import regex

from woffle.words import fold, head, is_english, negations, singular, stopwords

BREAK = ","  # the key of any punctuation that a phrase cannot span
JUDGED = 2_000  # texts that are enough to tell a corpus's language
COUNTED = 50_000  # texts that are enough to tell how common its words are

_WORD = r"[\w--_]+(?:['’]\w+|(?<=\d)[.,]\d\w*)*(?:[+#%]+(?!\w))?|[\p{So}--™®©]"
# "Non-stick" and "gluten free" are one word each: half of either says the opposite.
_TOKEN = regex.compile(
    rf"(?:(?i:non|anti)[ -])?(?:{_WORD})(?:[ -](?i:free)\b(?![ -](?i:range|stand)))?"
    r"|[,;:()\[\]|!?&/]|\s[-–—]\s|\.\s",
    regex.V1,
)
_IS_WORD = regex.compile(_WORD, regex.V1).match
_JOINTS = str.maketrans(" -", "__", "'’")

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """A function's results, which cost one dictionary look-up once they are known."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, key: str) -> Value:
        value = self[key] = self.function(key)
        return value


class Reading(NamedTuple):
    """One text as keys: its words folded and made singular."""

    line: str  # the keys in order, each between spaces, so that `in` finds a phrase
    words: tuple[str, ...]  # the distinct keys
    head: str  # the word that the text is about, by its place


def tidy(text: str) -> str:
    """Give a text as it can stand in a label: composed, and on one line."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def has_words(text: str) -> bool:
    """Say if a text holds anything but spaces and punctuation."""
    return text[:1].isalnum() or any(map(_IS_WORD, text))


def _is_telling(key: str) -> bool:
    filler = key in stopwords() or key in negations()
    return not filler and any(map(str.isalpha, key)) and (len(key) > 1 or not key.isascii())


class Corpus:
    """All the texts that are being labelled, and the `corrections` of their mistyped words."""

    def __init__(self, texts: Sequence[str], corrections: Mapping[str, str] | None = None) -> None:
        self.texts, self.corrections = texts, corrections or {}
        self.english = is_english(Counter(fold(" ".join(self._sample(JUDGED))).split()))
        self.keys = Memo(self._key)
        self.readings = Memo(self._reading)
        self.telling = Memo(_is_telling)  # can a key start or end a label?

    def _sample(self, size: int) -> Sequence[str]:
        return self.texts[:: len(self.texts) // size + 1]

    def _key(self, token: str) -> str:
        if not _IS_WORD(token):
            return BREAK
        word = fold(token).translate(_JOINTS)
        words = self.corrections.get(word, word).split()
        plain = (w if w in stopwords() or not self.english else singular(w) for w in words)
        return " ".join(plain) or BREAK

    def _reading(self, text: str) -> Reading:
        line = f" {' '.join(map(self.keys.__getitem__, _TOKEN.findall(text)))} "
        return Reading(line, tuple(dict.fromkeys(line.split())), head(line))

    @cached_property
    def shares(self) -> dict[str, float]:
        """The share of texts that hold each key."""
        sample = self._sample(COUNTED)
        counts = Counter(chain.from_iterable(self.readings[text].words for text in sample))
        return {key: count / len(sample) for key, count in counts.items()}

    def as_typed(self, phrase: str, text: str) -> str:
        """Find how `text` spells a phrase of keys; "" if it does not, or only with a typo."""
        tokens, size = list(_TOKEN.finditer(text)), phrase.count(" ") + 1
        keys, wanted = [self.keys[token[0]] for token in tokens], phrase.split()
        for start in range(len(keys)):
            if keys[start : start + size] == wanted:
                found = tokens[start : start + size]
                if not any(fold(token[0]) in self.corrections for token in found):
                    return tidy(text[found[0].start() : found[-1].end()])
        return ""
