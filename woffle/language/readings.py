"""Texts that have been read once, for every later stage."""

from collections.abc import Iterable
from typing import Self

from woffle.language.english import Language


class Readings(list[str]):
    """Parsed and respelled texts, which any embedder takes, and what else was seen in reading.

    `typed` has the texts as they were given. Texts with equal `keys` are surely spellings of one
    thing, which equal readings need not be. A text with no words has "" for both.
    """

    def __init__(
        self, forms: Iterable[str], typed: list[str], keys: list[str], language: Language
    ) -> None:
        super().__init__(forms)
        self.typed, self.keys, self.language = typed, keys, language

    def take(self, rows: Iterable[int]) -> Self:
        """Give the readings at some positions."""
        chosen = list(rows)
        forms, typed, keys = ([part[n] for n in chosen] for part in (self, self.typed, self.keys))
        return type(self)(forms, typed, keys, self.language)
