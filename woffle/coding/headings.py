"""A classification as its headings, and the heading that a code or a title means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from woffle._core.faults import RowError
from woffle._core.texts import Texts, as_texts, distinct
from woffle.language.words import stripped, tidy

_is_number = re.compile(r"[0-9]+(?:[.,][0-9]+)?").fullmatch
_CODE_FIRST = re.compile(r"(\S+?):?(?: [-–—:])? (.+)")


class Name(NamedTuple):
    """What a category is called. Its code may be blank."""

    code: str
    title: str

    def __str__(self) -> str:
        return self.title if self.code in ("", self.title) else f"{self.code} {self.title}"


Heading = tuple[Name, ...]  # a category's name, after those of the broader ones
Classification = dict[Heading, list[str]]  # every category, at every level, with its examples


def named(text: str) -> Heading:
    """Read a title, or a path of them.

    >>> [name.title for name in named("Food > Dairy")]
    ['Food', 'Dairy']
    """
    return tuple(Name("", tidy(title)) for title in text.split(" > ") if title.strip())


def gathered(entries: Iterable[tuple[Heading, Iterable[str]]]) -> Classification:
    """Join the entries for each category, whatever their case, and add the broader categories."""
    spellings: dict[tuple[Heading, str, str], Heading] = {}
    found: Classification = {}
    for names, examples in entries:
        heading: Heading = ()
        for name in names:
            key = heading, name.code, stripped(name.title)
            heading = spellings.setdefault(key, (*heading, name))
            found.setdefault(heading, [])
        if heading:
            found[heading].extend(example for example in examples if example.strip())
    return found


def _as_number(text: str) -> str:
    """Give what is left of a code that a spreadsheet took for a number, or "" for any other."""
    return repr(float(text.replace(",", "."))) if _is_number(text) else ""


class Finder:
    """Finds categories by code, title, both, or path, in that order."""

    def __init__(self, classification: Classification) -> None:
        self.by_code, self.by_title, self.by_number = indexes = [
            defaultdict[str, list[Heading]](list) for _ in range(3)
        ]
        for heading in classification:
            code, title = map(stripped, heading[-1])
            for index, key in zip(indexes, (code, title, _as_number(code or title)), strict=True):
                index[key].append(heading)
            self.by_title[" > ".join(stripped(name.title) for name in heading)].append(heading)

    def _matches(self, value: str) -> list[Heading]:
        if found := self.by_code.get(value) or self.by_title.get(value):
            return found
        if both := _CODE_FIRST.fullmatch(value):
            return [h for h in self.by_code.get(both[1], ()) if stripped(h[-1].title) == both[2]]
        return self.by_number.get(_as_number(value) or "-", [])

    def _nearest(self, value: str) -> Name:
        known = {**self.by_title, **self.by_code}
        nearest = process.extract(value, sorted(filter(None, known)), scorer=fuzz.WRatio, limit=1)
        return known[nearest[0][0]][0][-1]

    def __call__(self, value: str) -> Heading:
        """Give the category, or the finest of those that share a title and lie one in another."""
        found = sorted(set(self._matches(stripped(value))), key=lambda h: (-len(h), h))
        if not found:
            nearest = f"the nearest is {str(self._nearest(stripped(value)))!r}"
            raise LookupError(f"{value!r}, which is not in the classification; {nearest}")
        if other := next((h for h in found if h != found[0][: len(h)]), None):
            both = " or ".join(repr(" > ".join(map(str, h))) for h in (found[0], other))
            raise LookupError(f"{value!r}, which could be {both}; give its exact code or its path")
        return found[0]


def headings_of(values: Texts, classification: Classification) -> list[Heading]:
    """Give the category that each row names, or () if it is blank."""
    find, (unique, rows) = Finder(classification), distinct(as_texts(values))
    found: dict[int, Heading] = {}
    for place in dict.fromkeys(rows.tolist()):
        try:
            found[place] = find(unique[place]) if unique[place].strip() else ()
        except LookupError as error:
            raise RowError(int((rows == place).argmax()), f"is coded {error}") from None
    return list(map(found.__getitem__, rows.tolist()))
