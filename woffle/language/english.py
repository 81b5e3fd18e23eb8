"""What woffle knows of English: its words, their plurals, their typos and a phrase's head."""

import gzip
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

from rapidfuzz.distance import OSA

from woffle._core.resources import DATA, ETC, listed
from woffle.language.words import negations, stopwords
from woffle.stage import Frozen

ENGLISH_SHARE = 0.5  # of a corpus's longer words that are in the dictionary, for it to be English
BREAK = ","  # stands, among words, for any punctuation that ends a phrase

_PAUSE = re.compile(r"[,;:]\s|[(\[|]|\s[-–—]\s")
_WORD = re.compile(r"\w[\w'’]*")
_SENTENCE = frozenset(  # words that show a text to be a sentence, which has no one head
    {"i", "im", "ive", "my", "we", "you", "how", "what", "why", "where"}
    | {"is", "are", "was", "do", "does", "did", "has", "have"}
)
_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"))
_IRREGULAR = ("ses", "xes", "zes", "ches", "shes", "oes", "ies", "ves", "men")
_OPPOSITES = ("in", "im", "il", "ir", "de")


def slips(word: str) -> int:
    """Count the typing errors that a word can hold and still be recognised."""
    return 0 if len(word) < 4 else 1 if len(word) < 8 else 2


@dataclass(frozen=True, eq=False, repr=False)
class Language(Frozen):
    """The word lists, together, so that a codebook can keep its own."""

    code: str  # "en", or "" for a language that woffle has no lists for
    ranks: Mapping[str, int]  # every word, from the commonest
    stopwords: frozenset[str]
    negations: frozenset[str]
    singulars: frozenset[str]  # words that only look like plurals

    @property
    def is_english(self) -> bool:
        return self.code == "en"

    def rank(self, word: str) -> int:
        """Give a word's place in the dictionary; one that is not there comes after them all."""
        return self.ranks.get(word, len(self.ranks))

    def is_spoken_in(self, counts: Mapping[str, float]) -> bool:
        """Judge a corpus by its longer words; short ones and codes look alike in any language."""
        longer = {word: rows for word, rows in counts.items() if len(word) > 3 and word.isalpha()}
        known = sum(rows for word, rows in longer.items() if word in self.ranks)
        return known + 1 >= ENGLISH_SHARE * sum(longer.values())

    def is_real(self, word: str) -> bool:
        """Say if a word is English, or is made from a long word by "-s", "un-" or "non-"."""
        if word in self.ranks or word in self.stopwords or word in self.negations:
            return True
        stems = (word.removeprefix("un"), word.removeprefix("non"), word.removesuffix("s"))
        return any(len(stem) > 5 and stem in self.ranks for stem in stems)

    def singular(self, word: str) -> str:
        """Take the plural ending off a word.

        >>> [english().singular(word) for word in ("bricks", "berries", "boxes", "glass", "news")]
        ['brick', 'berry', 'box', 'glass', 'news']
        """
        plural = len(word) > 3 and word.endswith(("s", "men")) and not word.endswith("ss")
        if not plural or word in self.singulars or word in self.stopwords or not self.is_real(word):
            return word
        endings = _ENDINGS if word.endswith(_IRREGULAR) else _ENDINGS[:1]
        stems = (word.removesuffix(end) + stem for end, stem in endings if word.endswith(end))
        return min(filter(self.ranks.__contains__, stems), key=self.rank, default=word)

    def could_be_typo(self, typed: str, meant: str) -> bool:
        """Say if `typed` is no word itself and is a slip or two from `meant`, with the same sense.

        >>> english().could_be_typo("cemnet", "cement"), english().could_be_typo("silt", "salt")
        (True, False)
        """
        if not (typed + meant).isalpha() or self.is_real(typed) or meant in self.negations:
            return False
        prefixes = {typed.removesuffix(meant), meant.removesuffix(typed)}
        if prefixes & self.negations or prefixes.intersection(_OPPOSITES):
            return False
        allowed = min(slips(meant), slips(typed + "x")) if meant in self.ranks else len(meant) > 4
        return OSA.distance(typed, meant, score_cutoff=allowed) <= allowed

    def head(self, words: Sequence[str]) -> str:
        """Find the word that a phrase is about: the last before any break or small word.

        >>> [english().head(text.split()) for text in ("tea bags in tins", "tea is late")]
        ['bags', '']
        """
        found = ""
        for word in words if _SENTENCE.isdisjoint(words) else ():
            if word in self.stopwords or word == BREAK:
                if word not in ("and", "or", "a", "the"):
                    break
            elif len(word) > 1 and word.isalpha():
                found = word
        return found


def lead(words: list[str], typed: str) -> list[str]:
    """Keep the parsed words that came before the first pause in a text as typed.

    >>> lead(["king", "prawns", "cooked"], "King prawns (cooked)")
    ['king', 'prawns']
    """
    pause = _PAUSE.search(typed)
    return words[: len(_WORD.findall(typed, 0, pause.start())) or None] if pause else words


@cache
def english() -> Language:
    """Load the bundled word lists."""
    words = gzip.decompress((DATA / "english.txt.gz").read_bytes()).decode().split()
    return Language(
        "en", dict(zip(words, count())), stopwords(), negations(), listed(ETC / "singulars")
    )
