"""The key that the plain variants of a text share: its words in one standard form."""

import re
from collections.abc import Sequence

from toolz import partition_all

from woffle.language.english import Language
from woffle.language.words import Memo, unmarked

BATCH = 10_000  # texts that are keyed as one string
START, END = "\x02", "\x03"  # put on a text's first and last words

# A space after a small word counts, as in "the rapist"; these begin or end compounds instead.
_PARTICLES = frozenset(
    {"up", "down", "on", "off", "out", "over", "under", "non", "anti", "un", "ex", "per"}
)
_NUMBER = re.compile(r"(\d(?:[\d.,]*\d)?)")
_GAP = re.compile(f" (?=[a-z][ {END}])(?<=[ {START}][a-z] )")  # between initials
_ARTICLE = re.compile(f"{START}the ([^ {END}]+)")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "⁄": "/", "×": "x", "≤": "<=", "≥": ">=", "≠": "!=", "’": "'", "′": "'"}
    | {"”": "''", '"': "''"}
)


class Keys:
    """Gives equal keys to texts that differ only in accents, spaces, plurals and abbreviations.

    The words in `marked` keep their accents. If the texts are `proper` names, plurals count too.

    >>> from woffle.language.english import english
    >>> Keys(english())(["the café hoses ltd", "not able"])
    ['cafehoselimited', 'not able']
    """

    def __init__(
        self, language: Language, marked: frozenset[str] = frozenset(), proper: bool = False
    ) -> None:
        self.language, self.marked, self.proper = language, marked, proper
        self._parting = (language.stopwords | language.negations) - _PARTICLES - language.units
        self._whole = {
            s[1:-1]: long for s, long in language.abbreviations.items() if s[0] + s[-1] == "^$"
        }
        self._bare, self._placed = Memo(self._bare_word), Memo(self._placed_word)

    def __call__(self, texts: Sequence[str]) -> list[str]:
        """Key texts that each have single spaces, and no line break."""
        return [key for batch in partition_all(BATCH, texts) for key in self._keys(batch)]

    def _keys(self, texts: Sequence[str]) -> list[str]:
        lines = START + f"{END} \n {START}".join(map(self._whole.get, texts, texts)) + END
        lines = _ARTICLE.sub(self._without_article, _GAP.sub("", lines))
        keys = "".join(map(self._placed.__getitem__, lines.split(" ")))
        return list(map(str.rstrip, keys.split("\n")))

    def _without_article(self, found: re.Match[str]) -> str:
        return found[0] if found[1] in self._parting else START + found[1]

    def _placed_word(self, placed: str) -> str:
        """Key a word by its place: St is a saint at the start, and a street at the end."""
        word, language = placed.strip(START + END), self.language
        is_first, is_last = placed.startswith(START), placed.endswith(END)
        long = language.abbreviations.get(word, word)
        if is_first:
            # A plural seldom comes before another word, so Banks Roofing is no bank's.
            names = (word.upper(),) if is_last else (word.upper(), word.title())
            if not language.namesakes.isdisjoint(names):
                return word
            long = long if is_last else language.abbreviations.get(f"^{word}", long)
        else:
            long = language.legal_names.get(word, long)
            long = language.abbreviations.get(f"{word}$", long) if is_last else long
        return "".join(map(self._bare.__getitem__, long.split(" ")))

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
