"""Step 2: the members share a word or a phrase."""

from collections.abc import Iterator
from itertools import compress
from math import log
from typing import Literal, get_args

from woffle._core.texts import Texts
from woffle.labelling.members import Label, Members
from woffle.labelling.parts import PARTICLES, is_modifier
from woffle.language.english import BREAK
from woffle.language.wordnet import bundled_index
from woffle.stage import stage

Allowed = Literal["words", "nouns", "heads"]

LONGEST_NAME = 4  # words
KEPT = 0.75  # of a word's rows that a phrase must keep, to take its place
COMMON = 0.02  # words in a smaller share of the corpus than this are all equally rare


def describes(members: Members, key: str) -> bool:
    """Say if a word describes the members, as "organic" does, without naming them."""
    language = members.corpus.language
    leads = key in bundled_index().senses and members.heads[key] > members.words[key] / 2
    return not members.corpus.telling[key] or (is_modifier(key, language) and not leads)


def _is_half_a_name(members: Members, phrase: str) -> bool:
    """Say if a word only starts proper names, as "San" or "New" does."""
    language, held = members.corpus.language, members.holding(phrase)
    heads = {reading.head for reading in compress(members.readings, held)}
    is_noun = phrase in bundled_index().senses and not is_modifier(phrase, language)
    if " " in phrase or is_noun or phrase in heads:
        return False
    is_titled = is_modifier(phrase, language) and members.spell(phrase).istitle()
    return is_titled or any(map(language.is_name, heads))


def rarity(share: float) -> float:
    """Weigh what a share of the corpus holds: the less, the more it says about a cluster."""
    return log(1 + 1 / max(share, COMMON))


def salience(members: Members, key: str) -> float:
    """Weigh a word by its rarity in the corpus, and by how often it is the head."""
    leading = 1 + members.heads[key] / members.words[key]
    return rarity(members.corpus.shares.get(key, 0)) * leading


def _longer(members: Members, phrase: str, needed: float) -> Iterator[str]:
    """Yield the phrases one key longer that at least `needed` rows hold."""
    held = members.holding(phrase)
    lines, weights = list(compress(members.lines, held)), list(compress(members.rows, held))
    for key, rows in members.words.items():
        if rows >= needed and key != BREAK and key != phrase:
            for longer in (f" {key} {phrase} ", f" {phrase} {key} "):
                if sum(compress(weights, [longer in line for line in lines])) >= needed - 1e-9:
                    yield longer.strip()


def lengthen(members: Members, key: str, needed: float, longest: int) -> str:
    """Extend a word to the longest phrase that `needed` rows hold."""
    telling = members.corpus.telling

    def is_whole(phrase: str) -> bool:
        first, *_, last = phrase.split()
        return telling[first] and (telling[last] or last in PARTICLES)

    def fits(phrase: str) -> bool:
        """Count words as the members write them, so that "hi-fi" is one."""
        over = len(phrase.replace("_", " ").split()) - longest
        return over <= 0 or (over == 1 and len(members.spell(phrase).split()) <= longest)

    best, phrases = key, [key]
    while phrases:
        longer = {grown for phrase in phrases for grown in _longer(members, phrase, needed)}
        phrases = sorted(filter(fits, longer))
        best = next(filter(is_whole, phrases), best)
    return best


def _is_half_a_verb(members: Members, phrase: str) -> bool:
    """Say if a particle mostly follows a phrase, as "up" follows "top"."""
    longer = (f"{phrase} {particle}" for particle in PARTICLES if particle in members.words)
    half = members.share(members.holding(phrase)) / 2
    return any(members.share(members.holding(verb)) > half for verb in longer)


@stage
def common_word(
    texts: Texts, /, share: float = 0.75, longest: int = LONGEST_NAME, allow: Allowed = "words"
) -> Label | None:
    """Give the phrase, of at most `longest` words, that at least `share` of the rows hold.

    Nouns come first. With `allow="nouns"` a word such as "organic" never does, and with "heads" nor
    does a noun that mostly describes another, as "steel" does in "steel gates".

    >>> common_word(["olive oil tins", "virgin olive oil", "olive oil 5l"]).text
    'olive oil'
    """
    if allow not in ("words", "nouns", "heads"):
        raise ValueError(f"allow is {allow!r}; it must be one of {', '.join(get_args(Allowed))}")
    members = Members.of(texts)
    least, telling = share * members.total, members.corpus.telling
    shared = [key for key, rows in members.words.items() if rows >= least and telling[key]]
    nouns = [key for key in shared if not describes(members, key)]
    if allow == "heads" and members.heads[""] < members.total / 2:  # sentences have none
        nouns = [key for key in nouns if members.heads[key] > members.words[key] / 2]
    choices = nouns or (shared if allow == "words" else [])
    if not choices:
        return None
    if len(choices) > 1:
        choices.sort(key=lambda key: -members.words[key] * salience(members, key))
    phrase = lengthen(members, choices[0], max(least, KEPT * members.words[choices[0]]), longest)
    if _is_half_a_name(members, phrase) or (allow != "words" and _is_half_a_verb(members, phrase)):
        return None
    return members.label(members.spell(phrase), "common word", members.holding(phrase))
