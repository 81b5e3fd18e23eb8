"""Words that tell apart clusters which have earned the same label."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count
from operator import and_
from typing import NamedTuple

from woffle.labelling.corpus import JOINT
from woffle.labelling.members import Label, Members
from woffle.labelling.phrases import LONGEST_NAME, is_modifier, rarity
from woffle.labelling.summaries import CANDIDATES, MODIFIER, in_one_case
from woffle.language.english import BREAK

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
    corpus = clusters[0].corpus
    used = {BREAK, JOINT, *corpus.readings[shared].words}

    def weight(key: str) -> float:
        return rarity(corpus.shares.get(key, 0)) * (MODIFIER if key[0].isdigit() else 1)

    def ranked(members: Members) -> list[Qualifier]:
        others, telling = max(everyone - members.total, 1e-9), corpus.telling
        found = [
            Qualifier(key, rows / members.total - (pooled[key] - rows) / others)
            for key, rows in members.words.most_common(CANDIDATES)
            if key not in used
        ]
        return sorted(found, key=lambda q: (not telling[q.key], -q.lead * weight(q.key), q.key))

    return [ranked(members) for members in clusters]


def _core(label: str) -> str:
    """Shorten a label, if need be, to leave room for another word."""
    words = label.split()
    if len(words) < LONGEST_NAME:
        return label
    terms = label.replace(" & ", ", ").split(", ")
    return _core(", ".join(terms[:-1])) if len(terms) > 1 else " ".join(words[-2:])


def qualified(label: Label, members: Members, ranked: list[Qualifier]) -> Iterator[Label]:
    """Yield ever less natural ways to set a label apart; the last resort is a number."""
    core, keys = _core(label.text), [word.key for word in ranked if word.lead > 0]
    telling = list(filter(members.corpus.telling.__getitem__, keys))[:3]
    phrase = members.corpus.readings[core].line.strip()
    held = members.holding(phrase)

    def options() -> Iterator[tuple[str, float]]:
        for key in telling if label.step != "summary" else ():
            if (share := members.share(map(and_, held, members.holding(key)))) > MOST:
                name, word = in_one_case([core, members.spell(key)])
                if members.share(members.holding(f"{phrase} {key}")) > share / 2:
                    yield f"{name} {word}", share
                elif is_modifier(members, key) or any(members.holding(f"{key} {phrase}")):
                    yield f"{word} {name}", share
        for chosen in (*combinations(telling, 2), *zip(keys), *combinations(keys, 2)):
            name, *words = in_one_case([core, *map(members.spell, chosen)])
            shares = [members.share(members.holding(f"{key} {phrase}")) for key in chosen]
            if len(words) > 1 and all(shares) and sum(shares) > MOST:
                yield f"{' & '.join(words)} {name}", min(1, sum(shares))
            yield f"{name} ({', '.join(words)})", label.coverage
        yield from ((f"{core} ({number})", label.coverage) for number in count(2))

    return (
        Label(text, STEP, share) for text, share in options() if len(text.split()) <= LONGEST_NAME
    )
