"""`Rulebook`: the rules of `parse`, frozen."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Self

import regex

from woffle._core.texts import Texts, map_distinct
from woffle.language.rules import Rule, cleaner, rewriter
from woffle.stage import Frozen

__all__ = ["Rule", "Rulebook", "literal", "word_rewriter"]

WHOLE_WORD = r"(?<!\w)(?:{})(?!\w)"


def literal(rule: Rule) -> str:
    """Give the plain words that a rule matches, or "" if it can match several."""
    words = rule.pattern.removeprefix(r"\b").removesuffix(r"\b")
    return words if regex.fullmatch(r"[\w '&/-]+", words) else ""


def word_rewriter(rules: list[Rule]) -> Callable[[str], str]:
    """Apply rules to whole words, passing quickly over the texts that hold none of them."""
    rewrite, literals = rewriter(rules, WHOLE_WORD), list(map(literal, rules))
    if not all(literals):
        return rewrite
    holds_one = regex.compile("|".join(literals)).search
    return lambda text: rewrite(text) if holds_one(text) else text


@dataclass(frozen=True, eq=False, repr=False)
class Rulebook(Frozen):
    """Parses by the rules that it holds, whatever has become of their files."""

    rules: list[tuple[str, str, str]]
    encoding: list[tuple[str, str, str]]

    @classmethod
    def of(cls, rules: list[Rule], encoding: list[Rule]) -> Self:
        """Check rules, and keep them without the folders that they came from."""

        def kept(rule: Rule) -> tuple[str, str, str]:
            rule.compiled()
            return rule.pattern, rule.replacement, PurePath(rule.origin).name

        return cls(list(map(kept, rules)), list(map(kept, encoding)))

    @cached_property
    def _parse(self) -> Callable[[str], str]:
        clean = cleaner(list(map(Rule._make, self.rules)))
        encode = word_rewriter(list(map(Rule._make, self.encoding)))
        return lambda text: encode(clean(text))

    def __call__(self, texts: Texts, /) -> list[str]:
        return map_distinct(self._parse, texts)
