"""Step 5: a broad or mixed cluster is named after the main things in it."""

from heapq import nlargest
from operator import or_

from woffle.labelling.members import Label, Members
from woffle.labelling.phrases import LONGEST_NAME, grow, is_modifier, salience
from woffle.stage import stage
from woffle.texts import Texts

CANDIDATES = 24  # the commonest words, from which the terms are picked
MODIFIER = 0.2  # what a word such as "organic" is worth beside a noun
WORTHWHILE = 0.2  # of the first term's worth that a later term must add


def ranked_words(members: Members) -> dict[str, float]:
    """Give the commonest telling words, each with what one row of it is worth in a name."""
    telling = filter(members.corpus.telling.__getitem__, members.words)
    return {
        key: salience(members, key) * (MODIFIER if is_modifier(members, key) else 1)
        for key in nlargest(CANDIDATES, telling, key=members.words.__getitem__)
    }


def joined(terms: list[str]) -> str:
    """Write terms as a list.

    >>> joined(["tea", "coffee", "cocoa"])
    'tea, coffee & cocoa'
    """
    return " & ".join(filter(None, [", ".join(terms[:-1]), terms[-1]]))


def _wordless(members: Members) -> Label:
    """Name members that have only numbers, symbols or small words."""
    if any(map(str.isdigit, members[0])):
        return Label("numbers", "summary", 1.0)
    terms = list(dict.fromkeys(text.split()[0] for text in members))[:3]
    return Label(joined(terms), "summary", members.share(t.split()[0] in terms for t in members))


@stage
def summary(texts: Texts, /, longest: int = LONGEST_NAME) -> Label | None:
    """List the terms that between them cover most rows, in `longest` words, counting the "&".

    >>> summary(["oat cookies", "ginger cookies", "rye crackers", "rice crackers"]).text
    'cookies & crackers'
    """
    members = Members.of(texts)
    worth = ranked_words(members)
    if not worth:
        return _wordless(members) if members else None
    holders = {key: members.holding(key) for key in worth}
    terms: list[str] = []
    covered, room, least = [False] * len(members), longest - 1, 0.0
    while worth and room > 0:
        gains = {
            key: value * members.share(map(bool.__gt__, holders[key], covered))
            for key, value in worth.items()
        }
        key = max(gains, key=gains.__getitem__)
        if gains[key] <= least:
            break
        least = least or WORTHWHILE * gains[key]
        phrase = grow(members, key, members.rows[0] + 1e-6, min(room, 2))
        covered = list(map(or_, covered, members.holding(phrase)))
        terms.append(members.spell(phrase))
        room -= len(terms[-1].split())
        worth = {other: value for other, value in worth.items() if other not in phrase.split()}
    return Label(joined(terms), "summary", members.share(covered))
