"""The key that the plain variants of a text share: its words in one standard form."""

import re

from woffle.language.english import Language
from woffle.language.words import Memo, unmarked

# A space after a small word counts, as in "the rapist"; these begin or end compounds instead.
_PARTICLES = frozenset(
    {"up", "down", "on", "off", "out", "over", "under", "non", "anti", "un", "ex", "per"}
)
_NUMBER = re.compile(r"(\d(?:[\d.,]*\d)?)")
_GAP = re.compile(r" (?=[a-z](?!\S))(?<=(?<!\S)[a-z] )")  # between initials
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "’": "'", "′": "'"}
    | {"”": "''", '"': "''"}
)


class Keys:
    """Gives equal keys to texts that differ only in accents, spaces, plurals and abbreviations.

    The words in `marked` keep their accents. If the texts are `proper` names, plurals count too.

    >>> from woffle.language.english import english
    >>> key = Keys(english())
    >>> key("the café hoses ltd"), key("not able")
    ('cafehoselimited', 'not able')
    """

    def __init__(
        self, language: Language, marked: frozenset[str] = frozenset(), proper: bool = False
    ) -> None:
        self.language, self.marked, self.proper = language, marked, proper
        self._parting = (language.stopwords | language.negations) - _PARTICLES - language.units
        self._bare = Memo(self._bare_word)
        self._first, self._last = Memo(self._first_word), Memo(self._last_word)
        self._inner, self._only = Memo(self._inner_word), Memo(self._only_word)

    def __call__(self, text: str) -> str:
        text = self.language.abbreviations.get(f"^{text}$", text)
        words = _GAP.sub("", text).split()
        if len(words) > 1 and words[0] == "the" and words[1] not in self._parting:
            del words[0]
        elif len(words) > 2 and words[-1] == "the":
            del words[-1]
        if len(words) < 2:
            return self._only[words[0]].rstrip() if words else ""
        inner = "".join(map(self._inner.__getitem__, words[1:-1]))
        return (self._first[words[0]] + inner + self._last[words[-1]]).rstrip()

    def _bare_word(self, word: str) -> str:
        """Give a word's singular, less its accents, with a space after it if that counts."""
        if not word.isalpha():
            word = word.translate(_SIGNS)
            if len(parts := _NUMBER.split(word)) > 1:
                return "".join(f"{p} " if n % 2 else self._bare[p] for n, p in enumerate(parts))
        singular = str if self.proper else self.language.singular
        if not word.isascii() and word not in self.marked:
            word = unmarked(singular(word), self.language.letters)
        return singular(word) + " " * (word in self._parting)

    def _spelled_out(self, word: str, long: str | None = None) -> str:
        words = (long or self.language.abbreviations.get(word, word)).split()
        return "".join(map(self._bare.__getitem__, words))

    def _only_word(self, word: str) -> str:
        return word if word.upper() in self.language.namesakes else self._spelled_out(word)

    def _first_word(self, word: str) -> str:
        """A plural seldom comes before another word, so Banks Roofing is no bank's."""
        if not self.language.namesakes.isdisjoint((word.title(), word.upper())):
            return word
        return self._spelled_out(word, self.language.abbreviations.get(f"^{word}"))

    def _inner_word(self, word: str) -> str:
        return self._spelled_out(word, self.language.legal_names.get(word))

    def _last_word(self, word: str) -> str:
        long = self.language.abbreviations.get(f"{word}$")
        return self._spelled_out(word, long) if long else self._inner[word]
