"""The part that a word can play in a name."""

import regex

from woffle.labelling.negation import BOND
from woffle.language.english import Language
from woffle.language.wordnet import bundled_index

PARTICLES = ("up", "off", "out", "down")  # small words that can end a name: "top up"

_IS_HAN = regex.compile(r"[\p{Han}\p{Hangul}]").match  # scripts in which one letter is a word


def is_telling(word: str, language: Language) -> bool:
    """Say if a word can start or end a name."""
    lists = language.stopwords, language.negations, language.units
    is_word = word[0].isalpha() and (len(word) > 1 or bool(_IS_HAN(word)))
    return is_word and not any(word in listed for listed in lists)


def is_modifier(word: str, language: Language) -> bool:
    """Say if a word describes things, as "organic" or "non stick" does, without naming them."""
    if not language.may_be_english:
        return False
    index, last = bundled_index(), word.rpartition(BOND)[2]
    inflected = last.endswith(("ed", "ly")) and last not in index.senses and last in language.ranks
    return last in index.modifiers or inflected or word.startswith((f"non{BOND}", f"anti{BOND}"))
