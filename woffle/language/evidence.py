"""What, beside the slips, says that one word is a typo of another.

It is all in nats, and a correction is sure when it comes to more than 0.
"""

from functools import lru_cache
from itertools import pairwise
from math import log
from typing import Self

import numpy as np

from woffle.language.english import Language

SLIPS = {1: -1.75, 2: -7.0}  # by their number; less misses more typos, and joins fewer things
PER_LETTER = 0.5  # from the fifth to the tenth: a long word has few neighbours, unless it is jargon
PER_SURPRISE = 0.4  # of each nat by which a word looks less English than its correction
NAME = -2.5  # if the correction is a name, and part of it as it gets rarer: both have near kin
SHORT = -4.0  # if the word has three letters, as codes do
RARE = -6.0  # if it is a rare word or name
LOST_SPACE = 2.0  # in all, for two words run together
SPACE_AND_SLIP = -3.0  # beside the evidence for a slip in one of them
PER_COMPANION = 0.5  # for each other word of the text, which must agree too for two texts to join
COMPANIONS = 3  # the most that count
PER_MISTYPING = 1.5  # for each nat of the corpus's own; more lets a messy corpus join more


class LetterOdds(list[float]):
    """The log of each letter's chance after any two, which tells "swinton" from "swidnon"."""

    SIZE = 32  # the last five bits of a byte number the alphabet, and 0 is a word's edge

    @classmethod
    def of(cls, words: str) -> Self:
        """Count the runs of three letters in words that are between spaces."""
        a = np.frombuffer(words.encode(), np.uint8).astype(np.int32) % cls.SIZE
        runs = (a[:-2] * cls.SIZE + a[1:-1]) * cls.SIZE + a[2:]
        counts = np.bincount(runs, minlength=cls.SIZE**3).reshape(-1, cls.SIZE) + 0.1
        return cls(np.log(counts / counts.sum(axis=1, keepdims=True)).round(3).ravel().tolist())

    def surprise(self, word: str) -> float:
        """Say how unlike the counted words a word is."""
        letters = [byte % self.SIZE for byte in f" {word} ".encode()]
        pairs = (a * self.SIZE + b for a, b in pairwise(letters))
        return -sum(self[pair * self.SIZE + c] for pair, c in zip(pairs, letters[2:], strict=False))


@lru_cache(maxsize=1)
def _letter_odds(dictionary: str) -> LetterOdds:
    return LetterOdds.of(dictionary[:400_000].replace("\n", " "))


def evidence(typed: str, meant: str, slips: list[float], times: float, language: Language) -> float:
    """Weigh two words that are some `slips` apart, of which `meant` is so many `times` commoner."""
    surprise = _letter_odds(language.dictionary).surprise
    rarity = language.rank(meant) / len(language.ranks)
    return (
        sum(slips)
        + SLIPS[len(slips)]
        + min(log(times), 2)
        + PER_LETTER * (min(len(meant), 10) - 4) * (1 - rarity)
        + PER_SURPRISE * min(max(surprise(typed) - surprise(meant), 0), 8)
        + NAME * (1 if language.is_name(meant) else rarity)
        + SHORT * (len(typed) < 4)
        + RARE * (typed in language.rare)
    )
