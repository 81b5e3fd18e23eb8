"""Binding a negation to what it denies, so that no name can drop it."""

from collections.abc import Sequence
from itertools import pairwise

from woffle.language.english import Language

BOND = "_"  # between the parts of a word that must not be parted
ABSENT = ("no", "without")  # deny a whole noun phrase: "no visible injury"
NOT_ABSENT = ("range", "standing")  # what follows a "free" that denies nothing


def _is_content(word: str, language: Language) -> bool:
    return word[:1].isalpha() and word not in language.stopwords and word not in language.negations


def bound(words: Sequence[str], language: Language) -> list[str]:
    """Make one word of each negation and each word that it denies.

    >>> from woffle.language.english import english
    >>> [bound(text.split(), english()) for text in ("not very happy", "sugar free gum")]
    [['very', 'not_happy'], ['sugar_free', 'gum']]
    """
    if "free" not in words and language.negations.isdisjoint(words):
        return list(words)
    made: list[str] = []
    negation, reach = "", 0
    for word, following in pairwise([*words, ""]):
        if word in language.negations and following[:1].isalpha():
            negation, reach = word, 1 + (word in ABSENT)
        elif reach and _is_content(word, language):
            made.append(negation + BOND + word)
            reach = (reach - 1) * _is_content(following, language)
        elif word == "free" and made and following not in NOT_ABSENT:
            made += [made.pop() + BOND + word] if _is_content(made[-1], language) else [word]
        else:
            made.append(word)
    return [*made, negation] if reach else made


def unbound(phrase: Sequence[str]) -> list[str]:
    """Write bound words as they were.

    >>> unbound(["no_visible", "no_injury"])
    ['no', 'visible', 'injury']
    """
    words: list[str] = []
    for first, *rest in (word.split(BOND) for word in phrase):
        words += rest if rest and first in words else [first, *rest]
    return words


def denied(word: str) -> str:
    """Give what a bound word denies, or "" for any other word.

    >>> denied("no_leak"), denied("sugar_free"), denied("leak")
    ('leak', 'sugar', '')
    """
    return word.removesuffix(f"{BOND}free").rpartition(BOND)[2] if BOND in word else ""
