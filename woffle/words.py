"""What woffle knows about single words: their plain form, and which of them are English."""

import gzip
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import count

import regex
from rapidfuzz.distance import OSA

from woffle.resources import DATA, ETC, listed

ENGLISH_SHARE = 0.5  # of a corpus's longer words that are in the dictionary, for it to be English

# Control characters, and marks of layout; not the joiners, which are part of Persian spelling.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\ufe00-\ufe0f™--\s\u200c\u200d]", regex.V1)
_PAUSE = regex.compile(r"[,;:(\[|]|\s[-–—]\s")
_LETTERS = regex.compile(r"\b(?:^i|[\p{L}\p{M}]{2,})\b")
_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"))


def fold(text: str) -> str:
    """Give the one form of a text that differs only in case, composition or invisible marks.

    >>> fold("Größe Ａ４")
    'größe a4'
    """
    if text.isascii() and text.isprintable():
        return text.lower()
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()


@cache
def stopwords() -> frozenset[str]:
    return listed(ETC / "stopwords")


@cache
def negations() -> frozenset[str]:
    return listed(ETC / "negations")


@cache
def dictionary() -> dict[str, int]:
    """Give each English word its rank, the commonest first."""
    words = gzip.decompress((DATA / "english.txt.gz").read_bytes()).decode().split()
    return dict(zip(words, count()))


def rank(word: str) -> int:
    """Give a word's place in the dictionary; one that is not there comes after them all."""
    return dictionary().get(word, len(dictionary()))


def head(text: str) -> str:
    """Find the word that a phrase is about: the last before any punctuation or preposition.

    >>> head("Dark chocolate bar, 50g"), head("tea with lemon"), head("is it late?")
    ('bar', 'tea', '')
    """
    found, small = "", stopwords()
    for word in _LETTERS.findall(fold(_PAUSE.split(text, 1)[0]).replace("'", "").replace("’", "")):
        if word not in small:
            found = word
        elif not (found and word == "and"):
            break
    return found


def is_english(counts: Mapping[str, float]) -> bool:
    """Judge a corpus by its longer words; short ones and codes look alike in every language."""
    longer = {word: count for word, count in counts.items() if len(word) > 3 and word.isalpha()}
    known = sum(count for word, count in longer.items() if word in dictionary())
    return known + 1 >= ENGLISH_SHARE * sum(longer.values())


def singulars(word: str) -> list[str]:
    """List what `word` would be if it were a regular plural, the likeliest first."""
    if len(word) < 4 or word.endswith("ss"):
        return []
    return [word[: -len(end)] + stem for end, stem in _ENDINGS if word.endswith(end)]


@cache
def _not_plurals() -> frozenset[str]:
    return listed(ETC / "singulars")


def singular(word: str) -> str:
    """Take the plural ending off an English word.

    >>> [singular(word) for word in ("bricks", "berries", "boxes", "glass", "news")]
    ['brick', 'berry', 'box', 'glass', 'news']
    """
    if word[-1:] not in "sn" or word in _not_plurals() or word not in dictionary():
        return word
    known = [stem for stem in singulars(word) if stem in dictionary()]
    sibilant = word.endswith(("ses", "xes", "zes", "ches", "shes", "oes", "ies", "ves", "men"))
    return min(known if sibilant else known[:1], key=rank, default=word)


def is_real(word: str) -> bool:
    """Say if a word is English, or is made from an English word by "-s", "un-" or "non-"."""
    stems = (word, word.removeprefix("un"), word.removeprefix("non"), word.removesuffix("s"))
    return word in stopwords() or any(s in dictionary() for s in stems if len(s) > 5 or s == word)


def slips(word: str) -> int:
    """Count the typing errors that a word can hold and still be recognised."""
    return 0 if len(word) < 4 or not word.isalpha() else 1 if len(word) < 8 else 2


def could_be_typo(typed: str, meant: str) -> bool:
    """Say if `typed` is no word itself and is a slip or two from `meant`, with the same sense.

    >>> could_be_typo("cemnet", "cement"), could_be_typo("silt", "salt")
    (True, False)
    """
    if is_real(typed) or not (typed + meant).isalpha() or {typed, meant} & negations():
        return False
    prefixes = (typed.removesuffix(meant), meant.removesuffix(typed))
    if any(p in negations() or p in ("in", "im", "il", "ir", "de") for p in prefixes):
        return False
    allowed = min(slips(meant), slips(typed + "x")) if meant in dictionary() else len(meant) > 4
    return OSA.distance(typed, meant, score_cutoff=allowed) <= allowed


def run_together(words: Iterable[str]) -> str:
    """Join words so that spacing no longer counts, except where it parts two numbers.

    >>> run_together(["hair", "dryer"]), run_together(["1", "25", "kg"])
    ('hairdryer', '1 25kg')
    """
    joined = ""
    for word in words:
        joined += " " + word if joined[-1:].isdigit() and word[0].isdigit() else word
    return joined
