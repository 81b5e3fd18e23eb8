"""The plain form of words, and the lists of small words in `etc/`."""

import html
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from html.entities import html5
from typing import TypeVar

import regex

from woffle._core.resources import ETC, listed

Value = TypeVar("Value")

# Control characters, and marks of layout; not the joiners, which are part of Persian spelling.
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cf}\p{Cs}\ufe00-\ufe0f™--\s\u200c\u200d]", regex.V1)
_ENTITY = regex.compile(r"&(?:amp;)*(#?\w+;)")
WORD = r"[\w--_]+(?:['’]\w+|(?<=\d)[.,]\d\w*)*(?:[+#%]+(?!\w))?|[\p{So}--™®©]"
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
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()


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
    return " ".join(unicodedata.normalize("NFC", text).split())


def has_words(text: str) -> bool:
    """Say if a text holds anything but spaces and punctuation."""
    return text[:1].isalnum() or any(map(starts_word, text))


def run_together(words: Iterable[str]) -> str:
    """Join words so that spacing no longer counts, except where it parts two numbers.

    >>> run_together(["hair", "dryer"]), run_together(["1", "25", "kg"])
    ('hairdryer', '1 25kg')
    """
    joined = ""
    for word in words:
        joined += " " + word if word[0].isdigit() and joined[-1:].isdigit() else word
    return joined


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
