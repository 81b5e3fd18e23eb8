"""Rule files: lines of `pattern = replacement`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import regex

from woffle._core.decoding import typed_lines
from woffle._core.resources import ETC, FilePath
from woffle.language.words import stripped

REGEX = ETC / "regex"
LONGEST_REPEAT = 100_000  # the `regex` library unrolls counted repeats, at a cost in memory
PATIENCE = 5.0  # seconds that one rule may spend on one text

_QUOTED = r""" "(?:[^"\\]|\\.)*+" | '[^']*+' """
_RULE = regex.compile(
    rf"({_QUOTED} | [^\"'].*?(?=\s=(?:\s|$)) | [^\"'=][^=]*?) \s*=\s*"
    rf"(?| ({_QUOTED}) \s*(?:\#.*)? | ((?![\"']).*) )",
    regex.VERBOSE,
)
_IGNORED = regex.compile(r"|#.*|\[[\w. -]+\]")  # a blank, a comment, or a heading as in TOML


class Rule(NamedTuple):
    """A pattern, what replaces it, and where the user wrote it."""

    pattern: str
    replacement: str
    origin: str

    def fault(self, problem: object) -> ValueError:
        return ValueError(f"{self.origin}: the rule for {self.pattern!r} {problem}")

    def compiled(self, template: str = "{}") -> Any:
        """Compile the pattern inside `template`, and try the replacement on its groups."""
        repeats = 1
        for count in regex.findall(r"(?<!\\[NpP]?)\{(\d{1,18})", self.pattern):
            repeats *= max(1, int(count)) if "(" in self.pattern else 1
            if max(repeats, int(count)) > LONGEST_REPEAT:
                raise self.fault(f"repeats more than {LONGEST_REPEAT:,} times; use + or *")
        try:
            regex.compile(self.pattern)
            regex.compile(f"|{self.pattern}").sub(self.replacement, "")
            return regex.compile(template.format(self.pattern))
        except Exception as error:  # the library reports bad patterns under many types
            raise self.fault(
                f"is not a valid regular expression and replacement: {error}"
            ) from None


Rules = FilePath | Mapping[str, str] | list[Rule]


def _unquote(side: str) -> str:
    """Undo `\\\\` and `\\"` inside double quotes, and leave other backslashes to the pattern."""
    if side.startswith('"'):
        return str(regex.sub(r'\\([\\"])', r"\1", side[1:-1]))
    return side[1:-1] if side.startswith("'") else side


def _from_file(path: Path) -> Iterator[Rule]:
    lines = typed_lines(path, "utf-8-sig" if path.parent == ETC else None)
    for number, line in enumerate(lines, start=1):
        origin = f"{path}, line {number}"
        if _IGNORED.fullmatch(line):
            continue
        if "\0" in line or not (sides := _RULE.fullmatch(line)):
            raise ValueError(f"{origin}: {line[:80]!r} is not `pattern = replacement`")
        yield Rule(_unquote(sides[1]), _unquote(sides[2]), origin)


def read_rules(rules: Rules) -> list[Rule]:
    """List the rules of a file or a mapping, in order.

    >>> read_rules({"colou?r": "hue"})
    [Rule(pattern='colou?r', replacement='hue', origin='rule 1')]
    """
    if isinstance(rules, list):
        return rules
    if isinstance(rules, Mapping):
        return [Rule(*pair, f"rule {n}") for n, pair in enumerate(rules.items(), start=1)]
    return list(_from_file(Path(rules)))


def rewriter(rules: list[Rule], template: str = "{}") -> Callable[[str], str]:
    """Make the function that applies each rule in turn; keywords would double its cost."""
    steps = [(rule, rule.compiled(template).sub) for rule in rules]

    def rewrite(text: str) -> str:
        room = 100 * len(text) + 10_000
        for rule, substitute in steps:
            try:
                text = substitute(rule.replacement, text, 0, None, None, False, PATIENCE)
            except (TimeoutError, MemoryError):
                raise rule.fault(f"is too slow on {text[:40]!r}; avoid nested repeats") from None
            if len(text) > room:
                raise rule.fault("makes a text over 100 times longer; check what it matches")
        return text

    return rewrite


def cleaner(rules: list[Rule]) -> Callable[[str], str]:
    """Make the function that folds a text as typed, applies rules, and leaves single spaces."""
    rewrite = rewriter(rules)

    def clean(text: str) -> str:
        folded = stripped(text)
        return folded if (new := rewrite(folded)) is folded else " ".join(new.split())

    return clean


@cache
def default_cleaner() -> Callable[[str], str]:
    """Clean by the bundled rules, for the stages that are given texts as typed."""
    return cleaner(read_rules(REGEX))
