"""Step 4: the members' head nouns are kinds of one thing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from weakref import WeakKeyDictionary

from woffle._core.resources import ETC, FilePath, listed
from woffle._core.texts import Texts
from woffle.labelling.corpus import JUDGED, Corpus, Reading
from woffle.labelling.members import Label, Members
from woffle.language.wordnet import NounIndex, bundled_index
from woffle.stage import stage

ABSTRACT = str(ETC / "abstract")
SENSE_STEPS = 2  # taking a word's next sense costs as much as climbing this many steps
RELEVANT = 0.7  # an ancestor under this share of the best word's relevance is vague or misread
UMBRELLAS = 8  # ancestors that are offered to a summary
STEPS = 4  # above a noun, past which an ancestor says little about it
WIDESPREAD = 0.05  # an ancestor of this much of the corpus cannot name a small part of that

Reach = dict[str, int]

_abstract = cache(listed)
_known_shares: WeakKeyDictionary[Corpus, dict[str, float]] = WeakKeyDictionary()


def _noun(reading: Reading, index: NounIndex) -> str:
    """Give a text's head, with the word before it if the two are one noun, as "ice cream" is."""
    before = reading.line.partition(f" {reading.head} ")[0].rpartition(" ")[2]
    compound = f"{before}_{reading.head}"
    return compound if compound in index.senses else reading.head


@lru_cache(maxsize=50_000)
def _reach(noun: str, index: NounIndex, abstract: str) -> Reach:
    """Name every concrete thing that a noun can be a kind of, with the cost of reaching it."""
    costs: dict[str, int] = {}
    for rank, sense in enumerate(
        index.senses.get(noun) or index.senses.get(noun.removesuffix("s"), ())
    ):
        for concept, steps in index.ancestors(sense).items():
            name, cost = index.names[concept], steps + SENSE_STEPS * rank
            if name and name not in _abstract(abstract):
                costs[name] = min(cost, costs.get(name, cost))
    return costs


def _reaches(readings: Iterable[Reading], index: NounIndex, abstract: str) -> list[Reach]:
    return [_reach(_noun(reading, index), index, abstract) for reading in readings]


def _shares(corpus: Corpus) -> dict[str, float]:
    """Give the share of a corpus's texts that fall under each ancestor."""
    if corpus not in _known_shares:
        reaches = _reaches(
            map(corpus.readings.__getitem__, corpus.sample(JUDGED)), bundled_index(), ABSTRACT
        )
        counts = Counter(chain.from_iterable(reaches))
        _known_shares[corpus] = {name: count / len(reaches) for name, count in counts.items()}
    return _known_shares[corpus]


def _suits(members: Members, name: str) -> bool:
    """Where meaning can judge, refuse an ancestor that is misread, or fits much else as well."""
    if not members.corpus.embed:
        return True
    own = len(members) * members.scale / len(members.corpus.texts)
    if _shares(members.corpus).get(name, 0) > max(WIDESPREAD, 3 * own):
        return False
    best = max(members.relevance(key) for key, _ in members.words.most_common(5))
    return members.relevance(name) >= RELEVANT * best


def umbrellas(members: Members) -> Iterator[tuple[str, float, list[bool]]]:
    """Yield ancestors of three or more heads, their share of the corpus, and whom they cover."""
    if len(members.heads) < 3 or not (members.corpus.embed and members.corpus.english):
        return
    reaches = _reaches(members.readings, bundled_index(), ABSTRACT)
    nouns = Counter(chain.from_iterable({id(reach): reach for reach in reaches}.values()))
    for name, count in nouns.most_common(UMBRELLAS):
        if count > 2 and _suits(members, name):
            covers = [reach.get(name, STEPS + 1) <= STEPS for reach in reaches]
            yield name, _shares(members.corpus).get(name, 0), covers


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
    if not (index or members.corpus.english):
        return None
    reaches = _reaches(members.readings, index or bundled_index(), str(abstract))
    shared = []
    for name, rows in members.tally(reaches).items():
        if rows >= share * members.total:
            pairs = zip(reaches, members.rows, strict=True)
            cost = sum(reach.get(name, steps) * weight for reach, weight in pairs)
            if cost <= steps * members.total:
                shared.append((cost, name, rows / members.total))
    for _, name, coverage in sorted(shared):
        if index or _suits(members, name):
            return Label(name.replace("_", " "), "WordNet", coverage)
    return None
