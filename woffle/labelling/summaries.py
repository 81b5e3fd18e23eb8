"""Step 5: a broad or mixed cluster is named after the main things in it."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from woffle._core.texts import Texts
from woffle.labelling.members import Label, Members
from woffle.labelling.negation import BOND
from woffle.labelling.phrases import LONGEST_NAME, describes, lengthen, salience
from woffle.language.english import english
from woffle.stage import stage

CANDIDATES = 16  # the commonest words, from which the terms are picked
MODIFIER = 0.4  # what a word such as "organic" is worth beside a noun
WORTHWHILE = 0.3  # of the first term's worth that a later term must add
KEPT = 0.5  # of a word's rows that a phrase must keep, to take its place


class _Term(NamedTuple):
    """A word that could stand in the name, what a row of it is worth, and whom it covers."""

    key: str
    worth: float
    covers: list[bool]


def _terms(members: Members) -> Iterator[_Term]:
    telling = filter(members.corpus.telling.__getitem__, members.words)
    for key in nlargest(CANDIDATES, telling, key=members.words.__getitem__):
        worth = salience(members, key) * (MODIFIER if describes(members, key) else 1)
        yield _Term(key, worth, members.holding(key))


def _echoes(one: str, other: str) -> bool:
    """Say if two keys would read as a repetition: lawnmower and mower, printer and printed."""
    short, long = sorted((one, other), key=len)
    stem = short[: max(len(short) - 3, 4)]
    is_form = long in (short, f"{short}s") or (len(stem) > 3 and long.startswith(stem))
    return is_form or (len(short) > 3 and short in long)


def in_one_case(terms: list[str]) -> list[str]:
    """Take the capitals off ordinary words, if any term starts without one."""
    if not any(term.islower() for term in terms):
        return terms

    def lowered(word: str) -> str:
        return word.lower() if word.istitle() and word.lower() in english().ranks else word

    return [" ".join(map(lowered, term.split())) for term in terms]


def joined(terms: list[str], longest: int = LONGEST_NAME) -> str:
    """Write terms as a list, with an "&" if `longest` words leave room for one.

    >>> joined(["tea", "Coffee", "cocoa"]), joined(["green tea", "coffee", "cocoa"])
    ('tea, coffee & cocoa', 'green tea, coffee, cocoa')
    """
    *rest, last = terms = in_one_case(terms)
    roomy = rest and len(" ".join(terms).split()) < longest
    return f"{', '.join(rest)} & {last}" if roomy else ", ".join(terms)


def _wordless(members: Members) -> Label:
    """Name members that have only numbers, symbols or small words."""
    if any(map(str.isdigit, members[0])):
        return Label("numbers", "summary", 1.0)
    terms = list(dict.fromkeys(text.split()[0] for text in members))[:3]
    return Label(joined(terms), "summary", members.share(t.split()[0] in terms for t in members))


@stage
def summary(texts: Texts, /, longest: int = LONGEST_NAME) -> Label | None:
    """List the terms, of `longest` words in all, that between them cover most rows.

    >>> summary(["oat cookies", "ginger cookies", "rye crackers", "rice crackers"]).text
    'cookies & crackers'
    """
    members = Members.of(texts)
    terms = list(_terms(members))
    if not terms:
        return _wordless(members) if members else None
    names: list[str] = []
    used: set[str] = set()
    covered, room, least = [False] * len(members), longest, 0.0
    while terms and room > 0:
        gains = [t.worth * members.share(map(bool.__gt__, t.covers, covered)) for t in terms]
        if max(gains) <= least:
            break
        key, least = terms[gains.index(max(gains))].key, least or WORTHWHILE * max(gains)
        needed = max(KEPT * members.words[key], members.rows[-1] + 1e-6)
        phrase = lengthen(members, key, needed, min(room, 3))
        phrase = key if used.intersection(phrase.split()) else phrase
        covered = list(map(bool.__or__, covered, members.holding(phrase)))
        names.append(members.spell(phrase))
        used.update(phrase.split())
        room -= len(names[-1].split())
        terms = [t for t in terms if t.key.count(BOND) < room]
        terms = [t for t in terms if not any(_echoes(t.key, key) for key in phrase.split())]
    return members.label(joined(names, longest), "summary", covered)
