"""The plain form of words, and the lists of small words in `etc/`."""

import html
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from html.entities import html5
from pathlib import Path
from typing import TypeVar

import regex

from woffle._core.resources import ETC, FilePath, listed
from woffle._core.texts import or_same

Value = TypeVar("Value")

# Control characters, and marks of layout; not the joiners, which are part of Persian spelling.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\ufe00-\ufe0f™--\s\u200c\u200d]", regex.V1)
# Compatibility forms would make eleven halves of 1½, and 102 of 10².
_FRACTION, _RAISED = regex.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])"), regex.compile(r"(?<=\d)(?=[²³¹⁰⁴-⁻])")
_MARKED = regex.compile(r"[\p{Latin}\p{Greek}]\p{M}+|[[\p{Latin}\p{Greek}]--\p{ASCII}]", regex.V1)
_STRUCK = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_ENTITY = regex.compile(r"&(?:amp;)*(#?\w+;)")
_BEFORE = r"(?:[<>≤≥]=?\p{Sc}?|(?<!\S)[+-](?=\d|(?i:ve)\b)|(?<![\w.])\.(?=\d))"
_AFTER = r"(?:[+#%]+|(?<=\b\p{L})[*-]|(?<=\d)['\"’”])(?![\w-])"
WORD = rf"{_BEFORE}?[\w--_]+(?:['’]\w+|(?<=\d)[.,/]\d\w*)*(?:{_AFTER})?|[\p{{So}}--™®©]"
starts_word = regex.compile(WORD, regex.V1).match


class Memo(dict[str, Value]):
    """A function's results, which cost one dictionary look-up once they are known."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, key: str) -> Value:
        value = self[key] = self.function(key)
        return value


def fold(text: str) -> str:
    """Give the one form of a text that differs only in case, composition or invisible marks.

    >>> fold("Größe Ａ４")
    'größe a4'
    """
    if text.isascii() and text.isprintable():
        return text.lower()
    visible = _RAISED.sub("^", _FRACTION.sub(" ", _INVISIBLE.sub("", text)))
    return unicodedata.normalize("NFKC", visible).lower()


def unmarked(word: str, letters: str = "") -> str:
    """Take the accents off a folded word's Latin and Greek letters, other than `letters`.

    >>> unmarked("smørrebrød"), unmarked("straße"), unmarked("cañón", "ñ"), unmarked("йод")
    ('smorrebrod', 'strasse', 'cañon', 'йод')
    """

    def bare(found: regex.Match) -> str:
        letter = str(found[0])
        base = unicodedata.normalize("NFD", letter)[0].casefold()
        return letter if letter in letters else base.translate(_STRUCK)

    return word if word.isascii() else str(_MARKED.sub(bare, word))


def stripped(text: str) -> str:
    """Fold a whole text, with its HTML entities read and its spaces single.

    >>> stripped(" B&amp;Q  Caf&eacute;")
    'b&q café'
    """
    if ";" in text:
        text = _ENTITY.sub(_character, text)
    return " ".join(fold(text).split())


def _character(entity: regex.Match) -> str:
    name = entity[1]
    if regex.fullmatch(r"#(\d{1,7}|[xX]\p{AHex}{1,6});", name):
        return html.unescape(f"&{name}")
    return html5.get(name) or html5.get(name.lower()) or f"&{name}"


def tidy(text: str) -> str:
    """Give a text as it can stand in a label: composed, and on one line."""
    return or_same(" ".join(unicodedata.normalize("NFC", text).split()), text)


def has_words(text: str) -> bool:
    """Say if a text holds anything but spaces and punctuation."""
    return text[:1].isalnum() or any(map(starts_word, text))


def paired(path: FilePath) -> dict[str, str]:
    """Read lines of `short = long`, with `#` comments; a word alone stands for itself."""
    lines = map(stripped, Path(path).read_text("utf-8-sig").splitlines())
    pairs = (line.partition("#")[0].partition("=") for line in lines)
    return {short.strip(): (long.strip() or short.strip()) for short, _, long in pairs if short}


@cache
def stopwords() -> frozenset[str]:
    """Give the English words that say nothing of what a text is about."""
    return listed(ETC / "stopwords")


@cache
def negations() -> frozenset[str]:
    """Give the English words that reverse a text's meaning."""
    return listed(ETC / "negations")


def letter_runs(word: str, sizes: Iterable[int] = (3, 4, 5)) -> str:
    """List the runs of letters in a word's first 40, between spaces.

    >>> letter_runs("tea", [3])
    '<te tea ea>'
    """
    word = f"<{word[:40]}>"
    return " ".join(word[at : at + size] for size in sizes for at in range(len(word) - size + 1))
