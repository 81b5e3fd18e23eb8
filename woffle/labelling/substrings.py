"""Step 3: the members' words are compounds of one word."""

from functools import lru_cache

from toolz import merge

from woffle._core.texts import Texts
from woffle.labelling.corpus import Corpus
from woffle.labelling.members import Label, Members
from woffle.labelling.phrases import describes
from woffle.language.english import english
from woffle.language.wordnet import bundled_index
from woffle.stage import stage

FAMILIAR = 20_000  # the greatest rank of a word that a reader sees inside another
LONGEST_COMPOUND = 40  # letters
AFFIXES = frozenset(("ship", "hood", "ward", "wise", "fold", "inter", "super", "counter", "graph"))


def _reads_as_word(piece: str, corpus: Corpus) -> bool:
    if not corpus.language.is_english:
        return piece in corpus.shares
    familiar = english().rank(piece) <= FAMILIAR and piece not in AFFIXES
    return familiar and piece in bundled_index().senses


def _is_compound(rest: str, piece: str) -> bool:
    """Say if what is left of a word is a word, and the two are no verb's "-ing"."""
    language, verb = english(), (rest + piece).removesuffix("ing")
    is_verb = verb != rest + piece and not {verb, verb + "e"}.isdisjoint(language.ranks)
    return rest in language.ranks and not language.is_name(rest) and not is_verb


@lru_cache(maxsize=200_000)
def _pieces(word: str, shortest: int, starts: bool) -> dict[str, str]:
    """Map a word, and each end or start of it, to the rest of the word."""
    cuts = range(shortest, len(word) - 2) if len(word) <= LONGEST_COMPOUND else ()
    return (
        {word[:n]: word[n:] for n in cuts if starts}
        | {word[-n:]: word[:-n] for n in cuts}
        | {word: ""}
    )


@stage
def common_substring(
    texts: Texts, /, share: float = 0.75, shortest: int = 4, heads: bool = False
) -> Label | None:
    """Give the word of `shortest` letters or more that starts or ends words in `share` of the rows.

    In English, what is left over must be a word too: potatoes are not a kind of toes.
    With `heads` it must end the head words, so that a toothbrush is a brush and never a tooth.

    >>> common_substring(["cardboard", "plasterboard", "chipboard"]).text
    'board'
    """
    members = Members.of(texts)
    corpus = members.corpus
    rests = [
        _pieces(reading.head, shortest, False)
        if heads
        else merge(_pieces(word, shortest, True) for word in reading.words)
        for reading in members.readings
    ]

    def is_shared(piece: str) -> bool:
        left = {rest[piece] for rest in rests if rest.get(piece)}
        clean = not corpus.language.is_english or all(_is_compound(rest, piece) for rest in left)
        named = corpus.telling[piece] and not describes(members, piece)
        return bool(left) and clean and named and _reads_as_word(piece, corpus)

    rows = members.tally(rests)
    common = (p for p, count in rows.items() if count >= share * members.total)
    piece = max((p for p in common if len(p) >= shortest and is_shared(p)), key=len, default="")
    if not piece:
        return None
    return members.label(
        members.spell(piece), "common substring", (piece in rest for rest in rests)
    )
