"""Step 4: the members' head nouns are kinds of one thing."""

from collections import Counter
from functools import cache, lru_cache

from woffle.labelling.corpus import Reading
from woffle.labelling.members import Label, Members
from woffle.labelling.wordnet import NounIndex, bundled_index
from woffle.resources import ETC, FilePath, listed
from woffle.stage import stage
from woffle.texts import Texts

SENSE_STEPS = 2  # taking a word's next sense costs as much as climbing this many steps

_abstract = cache(listed)


def _noun(reading: Reading, index: NounIndex) -> str:
    """Give a text's head, with the word before it if the two are one noun, as "ice cream" is."""
    before = reading.line.partition(f" {reading.head} ")[0].rpartition(" ")[2]
    compound = f"{before}_{reading.head}"
    return compound if compound in index.senses else reading.head


@lru_cache(maxsize=50_000)
def _reach(noun: str, index: NounIndex) -> dict[int, int]:
    """Give every concept that a noun can be a kind of, with the cost of reaching it."""
    costs: dict[int, int] = {}
    for rank, sense in enumerate(index.senses.get(noun, ())):
        for concept, steps in index.ancestors(sense).items():
            cost = steps + SENSE_STEPS * rank
            costs[concept] = min(cost, costs.get(concept, cost))
    return costs


@stage
def hypernym(
    texts: Texts,
    /,
    share: float = 0.75,
    steps: float = 4,
    *,
    index: NounIndex | None = None,
    abstract: FilePath = ETC / "abstract",
) -> Label | None:
    """Give the lowest WordNet ancestor of the head nouns of at least `share` of the rows.

    It lies at most `steps` above them on average, and is not listed in the file `abstract`. Text
    that is not English needs an `index` of its own language.

    >>> hypernym(["apples", "oranges", "pears"]).text
    'edible fruit'
    """
    members = Members.of(texts)
    if not members or not (index or members.corpus.english):
        return None
    index = index or bundled_index()
    nouns = members.tally([(_noun(members.corpus.readings[text], index),) for text in members])
    rows: Counter[int] = Counter()
    costs: Counter[int] = Counter()
    for noun, count in nouns.items():
        for concept, cost in _reach(noun, index).items():
            rows[concept] += count
            costs[concept] += count * cost
    shared = [
        (costs[concept] + steps * (members.total - count), concept)
        for concept, count in rows.items()
        if count >= share * members.total and costs[concept] <= steps * count
    ]
    for _, concept in sorted(shared):
        if (name := index.names[concept]) and name not in _abstract(str(abstract)):
            return Label(name.replace("_", " "), "WordNet", rows[concept] / members.total)
    return None
