"""Texts that have been read once, for every later stage."""

from collections.abc import Iterable
from typing import Self

from woffle.language.english import Language


def wording(form: str, plain: str) -> str:
    """Take the bold reading unless it holds a code, or guesses at a word that stands alone.

    >>> wording("swindon", "swinton"), wording("frozen pizza", "frozn pizza")
    ('swinton', 'frozen pizza')
    """
    is_guess = " " not in plain and len(form) < len(plain) + 2
    return form if form.islower() and not is_guess else plain


class Readings(list[str]):
    """Parsed and respelled texts, which any embedder takes, and what else was seen in reading.

    `typed` has the texts as they were given. `plain` has them parsed, with no codes, and with only
    the sure corrections. Texts with equal `keys` are surely spellings of one thing, which equal
    readings need not be. A text with no words has "" for all but `typed`.
    """

    def __init__(
        self,
        forms: Iterable[str],
        typed: list[str],
        plain: list[str],
        keys: list[str],
        language: Language,
    ) -> None:
        super().__init__(forms)
        self.typed, self.plain, self.keys, self.language = typed, plain, keys, language

    def take(self, rows: Iterable[int]) -> Self:
        """Give the readings at some positions."""
        chosen = list(rows)
        parts = (self, self.typed, self.plain, self.keys)
        forms, typed, plain, keys = ([part[n] for n in chosen] for part in parts)
        return type(self)(forms, typed, plain, keys, self.language)
