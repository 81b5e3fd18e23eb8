"""Words that tell apart clusters which have earned the same label."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count
from typing import NamedTuple

from woffle.labelling.corpus import BREAK
from woffle.labelling.members import Label, Members
from woffle.labelling.phrases import LONGEST_NAME, salience
from woffle.labelling.summaries import CANDIDATES

MOST = 0.5  # of the rows that must hold a word, for it to join the name and not just illustrate it
STEP = "told apart"


class Qualifier(NamedTuple):
    """A word, and by how much its share of rows is greater here than among the rivals."""

    key: str
    lead: float


def qualifiers(clusters: list[Members], shared: str) -> list[list[Qualifier]]:
    """Rank, for each of some clusters labelled `shared`, the words that set it apart."""
    pooled: Counter[str] = Counter()
    for members in clusters:
        pooled.update(members.words)
    everyone = sum(members.total for members in clusters)
    used = {BREAK, *clusters[0].corpus.readings[shared].words}

    def ranked(members: Members) -> list[Qualifier]:
        others, telling = max(everyone - members.total, 1e-9), members.corpus.telling
        found = [
            Qualifier(key, rows / members.total - (pooled[key] - rows) / others)
            for key, rows in members.words.most_common(CANDIDATES)
            if key not in used
        ]
        return sorted(found, key=lambda q: (not telling[q.key], -q.lead * salience(members, q.key)))

    return [ranked(members) for members in clusters]


def _core(label: str) -> str:
    """Shorten a label, if need be, to leave room for another word."""
    words = label.split()
    if len(words) < LONGEST_NAME:
        return label
    if "&" in words:
        return " ".join(words[: words.index("&")]).replace(", ", " & ", 1).rstrip(",")
    return " ".join(words[-2:])


def _in_order(members: Members, core: str, key: str) -> str:
    """Put a word before or after a label, as the members do."""
    phrase = members.corpus.readings[core].line
    before = members.share(f" {key} " in line.partition(phrase)[0] + " " for line in members.lines)
    leads = before >= members.words[key] / members.total / 2
    return f"{members.spell(key)} {core}" if leads else f"{core} {members.spell(key)}"


def qualified(label: Label, members: Members, words: list[Qualifier]) -> Iterator[Label]:
    """Yield ever less natural ways to set a label apart; the last resort is a number."""
    core, keys = _core(label.text), [word.key for word in words if word.lead > 0]
    telling = list(filter(members.corpus.telling.__getitem__, keys))

    def fitting(text: str, coverage: float = label.coverage) -> Iterator[Label]:
        if len(text.split()) <= LONGEST_NAME:
            yield Label(text, STEP, coverage)

    held = members.holding(members.corpus.readings[core].line.strip())
    for key in telling[:3] if label.step != "summary" else ():
        share = members.share(map(bool.__and__, held, members.holding(key)))
        if share > MOST:
            yield from fitting(_in_order(members, core, key), share)
    for chosen in (*combinations(telling[:3], 2), *zip(keys), *combinations(keys, 2)):
        yield from fitting(f"{core} ({', '.join(map(members.spell, chosen))})")
    for number in count(2):
        yield Label(f"{core} ({number})", STEP, label.coverage)
