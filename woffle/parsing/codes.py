"""The codes that stand for filler words, which are undone while a text is respelled."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from woffle._core.texts import or_same
from woffle.language.rules import Rule, read_rules
from woffle.parsing.cleaning import ENCODING
from woffle.parsing.rules import literal
from woffle.stage import Frozen


def _swapped(texts: Sequence[str], swaps: Mapping[str, str]) -> list[str]:
    """Replace whole words in texts of one line each."""
    if not (texts and swaps):
        return list(texts)
    words = "|".join(map(re.escape, sorted(swaps, key=len, reverse=True)))
    lines = " " + " \n ".join(texts) + " "
    swapped = re.sub(f" ({words})(?= )", lambda found: f" {swaps[found[1]]}", lines)
    return list(map(or_same, swapped[1:-1].split(" \n "), texts))


@dataclass(frozen=True, eq=False, repr=False)
class Codes(Frozen):
    """The words behind each code that can be undone."""

    words: Mapping[str, str]

    @classmethod
    def of(cls, encoding: Iterable[tuple[str, str, str]]) -> Self:
        """Take the rules that give one plain phrase a code of its own."""
        rules = list(map(Rule._make, encoding))
        uses = Counter(rule.replacement for rule in rules if rule.replacement.strip())
        return cls(
            {r.replacement: literal(r) for r in rules if literal(r) and uses[r.replacement] == 1}
        )

    @classmethod
    def found_in(cls, texts: Iterable[str]) -> Self:
        """Take the default codes that parsed texts hold, whatever parsed them."""
        held, default = set(" ".join(texts).split()), cls.of(read_rules(ENCODING))
        return cls({code: words for code, words in default.words.items() if code in held})

    def decode(self, texts: Sequence[str]) -> list[str]:
        return _swapped(texts, self.words)

    def encode(self, texts: Sequence[str]) -> list[str]:
        return _swapped(texts, {words: code for code, words in self.words.items()})
