"""The words and phrases that could name texts, and how far each is true of each text."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from woffle._core.entries import from_entries, greatest, looked_up
from woffle._core.vectors import Flags, Floats, Ids, Sparse
from woffle.labelling.negation import BOND
from woffle.labelling.parts import is_modifier, is_telling
from woffle.language.english import Language
from woffle.language.wordnet import bundled_index, is_kind_of
from woffle.tiering.lemmas import Lemmas
from woffle.tiering.wording import Words

LONGEST = 3  # words in a phrase
MATERIALS = {  # WordNet's kinds of stuff, by which a thing can be named: steel gates are steel
    *("metallic_element", "alloy", "building_material", "wood", "glass"),
    *("fabric", "leather", "paper", "plastic", "rubber"),
}
PAIRED = 4  # telling words: how far apart two can stand in a sentence, and name it together
BEFORE_HEAD = 0.8  # the fit of a phrase that ends before the head
FOREIGN_HEAD = 0.1  # in another language, a word that heads fewer of its texts is no noun

Runs = Iterator[tuple[Ids, Ids]]  # where phrases end among the words, and a row of lemmas for each


class Phrases(NamedTuple):
    """Each phrase as a row of `lemmas`, padded in front with -1, and its fit to each text."""

    lemmas: Lemmas
    parts: Ids
    fits: Sparse
    headships: Floats  # for each lemma, how often it is the head
    describes: Flags  # whether it holds a modifier or a negation


def _truths(words: Words, is_weak: Flags, is_aside: Flags) -> Floats:
    """Say of each word how true of its text a phrase is that ends there."""
    cases = [words.heads, is_weak, words.is_sentence[words.texts], words.leads & ~is_aside]
    return np.select(cases, [1, 0, 1, BEFORE_HEAD], 0)


def _fragments(words: Words, ids: Ids, is_noun: Flags) -> Flags:
    """Find the words that are no nouns and never end a text, as "San" never does."""
    ends = (np.diff(words.texts, append=-1) != 0) | words.heads | words.is_sentence[words.texts]
    return np.asarray(~is_noun & (np.bincount(ids, ends, len(is_noun)) == 0))


def _adjacent(words: Words, ids: Ids, telling: Flags, joins: Flags) -> Runs:
    """Yield the runs of telling words, which may have "and" or "of" inside."""
    spots, clause = np.flatnonzero(telling[ids]), 2 * words.texts + words.leads
    for size in range(1, LONGEST + 1):
        last = spots[spots >= size - 1]
        first = last - size + 1
        inside = (telling | joins)[ids[last - 1]] | (size < 3)
        last = last[(clause[first] == clause[last]) & telling[ids[first]] & inside]
        yield last, ids[last[:, None] + np.arange(1 - size, 1)]


def _parted(words: Words, ids: Ids, telling: Flags, modifies: Flags) -> Runs:
    """Yield pairs of words that a sentence holds apart, in the order that they have together.

    So "my card was declined" holds "declined card", if other sentences say that.
    """
    spots, size = np.flatnonzero(telling[ids] & words.is_sentence[words.texts]), len(telling)

    def pairs(gap: int) -> Ids:
        both = np.c_[spots[:-gap], spots[gap:]]
        return np.asarray(both[words.texts[both[:, 0]] == words.texts[both[:, 1]]])

    first, last = ids[pairs(1)].T
    together = from_entries(first, last, ~modifies[last], (size, size))
    for both in map(pairs, range(1, PAIRED + 1)):
        onward, back = (looked_up(together, *pair) for pair in (ids[both].T, ids[both].T[::-1]))
        both = np.where((back > onward)[:, None], both[:, ::-1], both)
        both = both[(np.maximum(onward, back) > 1) & (ids[both[:, 0]] != ids[both[:, 1]])]
        yield both[:, 1], ids[both]


def coded(parts: Ids, lemmas: int) -> Ids:
    """Give one number for each row of lemmas, which is the same with -1 in front."""
    return np.asarray((parts + 1) @ (lemmas + 1) ** np.arange(parts.shape[1])[::-1])


def find_phrases(words: Words, language: Language, is_known: Flags) -> Phrases:
    """List the phrases that at least two texts hold.

    A text whose kind `is_known` goes by its head or its material: car tyres are no cars.
    """
    lemmas = Lemmas.of(words, language)

    def each(holds: Callable[[str], object]) -> Flags:
        return np.array([bool(holds(form)) for form in lemmas.forms], bool)

    nouns = bundled_index().senses if language.may_be_english else None
    telling = each(lambda form: is_telling(form, language))
    modifies = each(lambda form: is_modifier(form, language))
    is_noun = each(lambda form: not nouns or language.singular(form) in nouns or " " in form)
    uses, heads = (np.bincount(lemmas.ids, w, len(telling)) for w in (None, words.heads))
    headships = heads / (uses + 0.5)
    weak = modifies | _fragments(words, lemmas.ids, is_noun) if nouns else headships < FOREIGN_HEAD
    qualifies = is_noun & ~each(
        lambda form: nouns and is_kind_of(language.singular(form), MATERIALS)
    )
    aside = is_known[words.texts] & qualifies[lemmas.ids]
    truths = _truths(words, weak[lemmas.ids], aside)
    joins = each(("and", "of").__contains__ if nouns else language.stopwords.__contains__)
    runs = list(_adjacent(words, lemmas.ids, telling, joins))
    runs += _parted(words, lemmas.ids, telling, modifies)

    spots, size = np.concatenate([last for last, _ in runs]), len(telling)
    codes = np.concatenate([coded(run, size) for _, run in runs])
    codes, columns = np.unique(codes, return_inverse=True)
    shape = (len(words.is_sentence), len(codes))
    holds_head = np.concatenate([words.heads[last - 1] & (run.shape[1] > 1) for last, run in runs])
    values = np.where(holds_head & words.leads[spots], 1, truths[spots])
    fits = greatest(words.texts[spots], columns, values, shape)
    shared = np.flatnonzero(np.bincount(fits.indices, minlength=len(codes)) > 1)
    parts = codes[shared, None] // (size + 1) ** np.arange(LONGEST)[::-1] % (size + 1) - 1
    describing = np.append(modifies | each(lambda form: BOND in form), False)
    return Phrases(lemmas, parts, fits[:, shared], headships, describing[parts].any(axis=1))
