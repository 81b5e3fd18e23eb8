"""Step 2: the members share a word or a phrase."""

from collections.abc import Iterator
from math import log

from woffle.labelling.corpus import BREAK
from woffle.labelling.members import Label, Members
from woffle.labelling.wordnet import bundled_index
from woffle.stage import stage
from woffle.texts import Texts

LONGEST_NAME = 4  # words
KEPT = 0.8  # of a phrase's rows that a longer phrase must keep, to take its place


def is_modifier(members: Members, key: str) -> bool:
    """Say if a word describes the members, as "organic" or "500g" does, without naming them."""
    if key[0].isdigit() or "_" in key:
        return True
    leads = members.heads[key] > members.words[key] / 2
    return members.corpus.english and not leads and key in bundled_index().modifiers


def salience(members: Members, key: str) -> float:
    """Weigh a word by how rare it is in the corpus, and by how often it is the head."""
    rarity = log(1 + 1 / max(members.corpus.shares.get(key, 0), 0.02))
    return rarity * (1 + 0.5 * members.heads[key] / members.words[key])


def _longer(members: Members, phrase: str, needed: float) -> Iterator[str]:
    """Yield the phrases one key longer that at least `needed` rows hold."""
    for key, rows in members.words.items():
        if rows >= needed and key != BREAK:
            for longer in (f"{key} {phrase}", f"{phrase} {key}"):
                if members.share(members.holding(longer)) * members.total >= needed - 1e-9:
                    yield longer


def grow(members: Members, key: str, least: float = 0, longest: int = LONGEST_NAME) -> str:
    """Extend a word to the longest phrase that most of its rows, and `least` rows, hold."""
    needed, telling = max(least, KEPT * members.words[key]), members.corpus.telling
    best, phrases = key, [key]
    while phrases:
        longer = {grown for phrase in phrases for grown in _longer(members, phrase, needed)}
        phrases = sorted(p for p in longer if len(p.replace("_", " ").split()) <= longest)
        whole = (p for p in phrases if telling[p.split()[0]] and telling[p.split()[-1]])
        best = next(whole, best)
    return best


@stage
def common_word(
    texts: Texts, /, share: float = 0.75, longest: int = LONGEST_NAME, modifiers: bool = True
) -> Label | None:
    """Give the phrase, of at most `longest` words, that at least `share` of the rows hold.

    Nouns come first; `modifiers` says if a word such as "organic" will do when there is none.

    >>> common_word(["olive oil tins", "virgin olive oil", "olive oil 5l"]).text
    'olive oil'
    """
    members = Members.of(texts)
    least, telling = share * members.total, members.corpus.telling
    shared = [key for key, rows in members.words.items() if rows >= least and telling[key]]
    shared = [key for key in shared if not is_modifier(members, key)] or shared * modifiers
    if not shared:
        return None
    key = max(shared, key=lambda key: members.words[key] * salience(members, key))
    phrase = grow(members, key, least, longest)
    return Label(members.spell(phrase), "common word", members.share(members.holding(phrase)))
