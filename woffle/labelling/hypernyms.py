"""Step 4: the members' head nouns are kinds of one thing."""

from functools import lru_cache
from operator import mul
from pathlib import Path

from woffle._core.resources import ETC, FilePath, words_in
from woffle._core.texts import Texts
from woffle.labelling.corpus import Reading
from woffle.labelling.members import Label, Members
from woffle.language.wordnet import NounIndex, bundled_index
from woffle.stage import stage

ABSTRACT = str(ETC / "abstract")
SENSE_STEPS = 2  # taking a word's next sense costs as much as climbing this many steps
STEPS = 4  # above a noun, past which an ancestor says little about it

Reach = dict[str, int]


def _noun(reading: Reading, index: NounIndex) -> str:
    """Give a text's head, with the word before it if the two are one noun, as "ice cream" is."""
    before = reading.line.partition(f" {reading.head} ")[0].rpartition(" ")[2]
    compound = f"{before}_{reading.head}"
    return compound if compound in index.senses else reading.head


@lru_cache(maxsize=8)
def _abstract(text: bytes) -> frozenset[str]:
    return words_in(text.decode("utf-8-sig"))


@lru_cache(maxsize=50_000)
def _reach(noun: str, index: NounIndex, abstract: frozenset[str]) -> Reach:
    """Name every concrete thing that a noun can be a kind of, with the cost of reaching it."""
    costs: dict[str, int] = {}
    senses = index.senses_of(noun) or index.senses_of(noun.removesuffix("s"))
    for rank, sense in enumerate(senses):
        for concept, steps in index.ancestors(sense).items():
            name, cost = index.names[concept], steps + SENSE_STEPS * rank
            if name and abstract.isdisjoint((name, index.english_name(concept))):
                costs[name] = min(cost, costs.get(name, cost))
    return costs


@stage
def hypernym(
    texts: Texts,
    /,
    share: float = 0.75,
    steps: float = STEPS,
    *,
    index: NounIndex | None = None,
    abstract: FilePath = ABSTRACT,
) -> Label | None:
    """Give the lowest WordNet ancestor of the head nouns of at least `share` of the rows.

    It lies at most `steps` above them on average, and is not listed in the file `abstract`. Text
    that is not English needs an `index` of its own language.

    >>> hypernym(["apples", "oranges", "pears"]).text
    'edible fruit'
    """
    members = Members.of(texts)
    if not (index or members.corpus.language.is_english):
        return None
    index, vague = index or bundled_index(), _abstract(Path(abstract).read_bytes())
    reaches = [_reach(_noun(reading, index), index, vague) for reading in members.readings]
    costs = {
        name: sum(map(mul, (reach.get(name, steps) for reach in reaches), members.rows))
        for name, rows in members.tally(reaches).items()
        if rows >= share * members.total
    }
    name = min(sorted(costs), key=costs.__getitem__, default="")
    if not name or costs[name] > steps * members.total:
        return None
    return members.label(name.replace("_", " "), "WordNet", (name in reach for reach in reaches))
