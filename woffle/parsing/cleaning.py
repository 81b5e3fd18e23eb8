"""`parse` and its parts."""

from collections.abc import Callable, Iterable

import regex as re

from woffle._core.resources import ETC
from woffle._core.texts import Texts, map_distinct
from woffle.language.words import fold
from woffle.parsing.rules import PATIENCE, Rule, Rules, read_rules
from woffle.stage import pipe, settings_of, stage

Parser = Callable[[list[str]], Iterable[str]]

REGEX, ENCODING = ETC / "regex", ETC / "encoding"
WHOLE_WORD = r"(?<!\w)(?:{})(?!\w)"


def _rewriter(rules: list[Rule], template: str = "{}") -> Callable[[str], str]:
    """Make the function that applies each rule in turn."""
    steps = [(rule, rule.compiled(template).sub) for rule in rules]

    def rewrite(text: str) -> str:
        room = 100 * len(text) + 10_000
        for rule, substitute in steps:
            try:
                text = substitute(rule.replacement, text, timeout=PATIENCE)
            except (TimeoutError, MemoryError):
                raise rule.fault(f"is too slow on {text[:40]!r}; avoid nested repeats") from None
            if len(text) > room:
                raise rule.fault("makes a text over 100 times longer; check what it matches")
        return text

    return rewrite


def _word_rewriter(rules: list[Rule]) -> Callable[[str], str]:
    """Apply rules to whole words, passing quickly over the texts that hold none of them."""
    rewrite, literals = _rewriter(rules, WHOLE_WORD), list(map(_literal, rules))
    if not all(literals):
        return rewrite
    return lambda text: rewrite(text) if any(map(text.__contains__, literals)) else text


def _literal(rule: Rule) -> str:
    """Give the plain words that a rule matches, or "" if it can match several."""
    words = rule.pattern.removeprefix(r"\b").removesuffix(r"\b")
    return words if re.fullmatch(r"[\w '&/-]+", words) else ""


@stage
def strip(texts: Texts, /) -> list[str]:
    """Fold case and Unicode forms, drop invisible characters, and leave single spaces.

    >>> strip(["  Crème\\nFRAÎCHE ", None])
    ['crème fraîche', '']
    """
    return map_distinct(lambda text: " ".join(fold(text).split()), texts)


@stage
def regex(texts: Texts, /, rules: Rules = REGEX) -> list[str]:
    """Apply the rules of a file or mapping from top to bottom, and tidy the spaces they leave.

    >>> regex(["3 x cars", "fish/chips", "c++"])
    ['cars', 'fish chips', 'c++']
    """
    rewrite = _rewriter(read_rules(rules))
    return map_distinct(lambda text: " ".join(rewrite(text).split()), texts)


@stage
def encode(texts: Texts, /, rules: Rules = ENCODING) -> list[str]:
    """Swap whole filler words for short codes, which weigh less in a text's vector.

    >>> encode(["steel products", "production"])
    ['steel pS', 'production']
    """
    return map_distinct(_word_rewriter(read_rules(rules)), texts)


@stage
def decode(texts: Texts, /, rules: Rules = ENCODING) -> list[str]:
    """Undo `encode` with the same rules.

    >>> decode(["steel pS"])
    ['steel products']
    """
    undoing: dict[str, Rule] = {}
    for rule in read_rules(rules):
        if not _literal(rule) or not rule.replacement or rule.replacement in undoing:
            raise rule.fault("cannot be undone; give each plain word a code of its own")
        undoing[rule.replacement] = Rule(re.escape(rule.replacement), _literal(rule), rule.origin)
    return map_distinct(_word_rewriter(list(undoing.values())[::-1]), texts)


@stage
def parse(texts: Texts, /, rules: Rules = REGEX, encoding: Rules = ENCODING) -> list[str]:
    """Make texts ready to embed: `strip`, then `regex` with `rules`, then `encode`.

    >>> parse(["3 x Café 7up", "STEEL products!"])
    ['café 7up', 'steel pS']
    """
    return pipe(texts, strip, regex(rules=rules), encode(rules=encoding))


def with_rules_read(parser: Parser) -> Parser:
    """Bind `parse` to the rules that its files hold now; leave any other parser as it is."""
    if (settings := settings_of(parser, parse)) is None:
        return parser
    rules, encoding = settings.get("rules", REGEX), settings.get("encoding", ENCODING)
    return parse(rules=read_rules(rules), encoding=read_rules(encoding))
