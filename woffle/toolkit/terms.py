"""Splitting a text into the words that are counted or looked up."""

import re
import unicodedata
from collections.abc import Iterable

import regex

from woffle.language.words import fold

_WORD = r"\w+(?:[+#]+(?!\w))?"  # the tail tells C, C# and C++ apart
# `regex` counts combining marks as letters, which Hindi needs; `re` does not, but is quicker.
_ASCII_WORD, _ANY_WORD = re.compile(_WORD, re.ASCII), regex.compile(_WORD)


def words(text: str) -> list[str]:
    """Split at white space and punctuation, closing up apostrophes.

    >>> words("Don't mix C# and fish/chips, चावल!")
    ['Dont', 'mix', 'C#', 'and', 'fish', 'chips', 'चावल']
    """
    if text.isascii():
        return _ASCII_WORD.findall(text.replace("'", ""))
    composed = unicodedata.normalize("NFC", text)
    return list(_ANY_WORD.findall(composed.replace("'", "").replace("’", "")))


def as_stopwords(stopwords: Iterable[str]) -> frozenset[str]:
    """Spell stop words as `words` would find them, in lower case.

    >>> sorted(as_stopwords(["The", "it's"]))
    ['its', 'the']
    """
    if isinstance(stopwords, str) or not isinstance(stopwords, Iterable):
        raise TypeError(f"stopwords is {stopwords!r}; pass a list of words, or woffle.stopwords()")
    return frozenset(words(fold(" ".join(stopwords))))
