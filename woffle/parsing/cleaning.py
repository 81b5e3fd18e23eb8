"""`parse` and its parts."""

from collections.abc import Callable, Iterable

import regex as re

from woffle._core.resources import ETC
from woffle._core.texts import Texts, map_distinct
from woffle.language.rules import REGEX, Rule, Rules, read_rules, rewriter
from woffle.language.words import stripped
from woffle.parsing.rules import Rulebook, literal, word_rewriter
from woffle.stage import learns, stage

Parser = Callable[[list[str]], Iterable[str]]

ENCODING = ETC / "encoding"


@stage
def strip(texts: Texts, /) -> list[str]:
    """Fold case and Unicode forms, read HTML entities, and leave single spaces.

    >>> strip(["  Crème\\nFRAÎCHE ", None])
    ['crème fraîche', '']
    """
    return map_distinct(stripped, texts)


@stage
def regex(texts: Texts, /, rules: Rules = REGEX) -> list[str]:
    """Apply the rules of a file or mapping from top to bottom, and tidy the spaces they leave.

    >>> regex(["3 x cars", "fish/chips", "c++"])
    ['cars', 'fish chips', 'c++']
    """
    rewrite = rewriter(read_rules(rules))
    return map_distinct(lambda text: " ".join(rewrite(text).split()), texts)


@stage
def encode(texts: Texts, /, rules: Rules = ENCODING) -> list[str]:
    """Swap whole filler words for short codes, which weigh less in a text's vector.

    >>> encode(["steel products", "production"])
    ['steel pS', 'production']
    """
    return map_distinct(word_rewriter(read_rules(rules)), texts)


@stage
def decode(texts: Texts, /, rules: Rules = ENCODING) -> list[str]:
    """Undo `encode` with the same rules.

    >>> decode(["steel pS"])
    ['steel products']
    """
    undoing: dict[str, Rule] = {}
    for rule in read_rules(rules):
        if not literal(rule) or not rule.replacement or rule.replacement in undoing:
            raise rule.fault("cannot be undone; give each plain word a code of its own")
        undoing[rule.replacement] = Rule(re.escape(rule.replacement), literal(rule), rule.origin)
    return map_distinct(word_rewriter(list(undoing.values())[::-1]), texts)


@stage
def parse(
    texts: Texts,
    /,
    rules: Rules = REGEX,
    encoding: Rules = ENCODING,
    *,
    extra_rules: Rules | None = None,
) -> list[str]:
    """Make texts ready to embed: `strip`, `regex` with `extra_rules` and `rules`, then `encode`.

    >>> parse(["3 x Café 7up", "STEEL products!"])
    ['café 7up', 'steel pS']
    >>> parse(["S/S pipe!"], extra_rules={"s/s": "stainless steel"})
    ['stainless steel pipe']
    """
    return _rulebook(texts, rules, encoding, extra_rules)(texts)


@learns(parse)
def _rulebook(
    texts: Texts, rules: Rules = REGEX, encoding: Rules = ENCODING, extra_rules: Rules | None = None
) -> Rulebook:
    """Read the rules that the files hold now."""
    extra = [] if extra_rules is None else read_rules(extra_rules)
    return Rulebook.of(extra + read_rules(rules), read_rules(encoding))
