"""The words and phrases that could name texts, and how far each is true of each text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from woffle._core.entries import from_entries, greatest, looked_up, picked
from woffle._core.vectors import Flags, Floats, Ids, Sparse
from woffle.language.english import Language
from woffle.tiering.lemmas import Lemmas, Parts
from woffle.tiering.wording import Words

LONGEST = 3  # words in a phrase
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


def _names_nothing(words: Words, ids: Ids, parts: Parts) -> Flags:
    """Find the modifiers, and the fragments: no nouns, which never end a text, such as "San"."""
    ends = (np.diff(words.texts, append=-1) != 0) | words.heads | words.is_sentence[words.texts]
    is_fragment = ~parts.is_noun & (np.bincount(ids, ends, len(parts.is_noun)) == 0)
    return np.asarray(parts.modifies | is_fragment)


def _truths(words: Words, is_weak: Flags, is_aside: Flags) -> Floats:
    """Say of each word how true of its text a phrase is that ends there."""
    cases = [words.heads, is_weak, words.is_sentence[words.texts], words.leads & ~is_aside]
    return np.select(cases, [1, 0, 1, BEFORE_HEAD], 0)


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

    near = pairs(1)
    first, last = ids[near[near[:, 1] - near[:, 0] <= 2]].T  # with one small word between, at most
    together = from_entries(first, last, ~modifies[last], (size, size))
    for both in map(pairs, range(1, PAIRED + 1)):
        onward, back = (looked_up(together, *pair) for pair in (ids[both].T, ids[both].T[::-1]))
        both = np.where((back > onward)[:, None], both[:, ::-1], both)
        both = both[(np.maximum(onward, back) > 1) & (ids[both[:, 0]] != ids[both[:, 1]])]
        yield both[:, 1], ids[both]


def coded(parts: Ids, lemmas: int) -> Ids:
    """Give one number for each row of lemmas, which is the same with -1 in front."""
    return np.asarray((parts + 1) @ (lemmas + 1) ** np.arange(parts.shape[1])[::-1])


def _shared(
    words: Words, runs: list[tuple[Ids, Ids]], truths: Floats, size: int
) -> tuple[Ids, Sparse]:
    """Give the phrases that are true of at least two texts, and their fits."""
    spots = np.concatenate([last for last, _ in runs])
    holds_head = np.concatenate([words.heads[last - 1] & (run.shape[1] > 1) for last, run in runs])
    values = np.where(holds_head & words.leads[spots], 1, truths[spots])
    codes = np.concatenate([coded(run, size) for _, run in runs])[values > 0]
    codes, columns = np.unique(codes, return_inverse=True)
    shape = len(words.is_sentence), len(codes)
    fits = greatest(words.texts[spots[values > 0]], columns, values[values > 0], shape)
    shared = np.flatnonzero(np.bincount(fits.indices, minlength=len(codes)) > 1)
    parts = codes[shared, None] // (size + 1) ** np.arange(LONGEST)[::-1] % (size + 1) - 1
    return parts, fits[:, shared]


def find_phrases(words: Words, language: Language, is_known: Flags) -> Phrases:
    """List the phrases that at least two texts hold.

    A text whose kind `is_known` goes by its head or its material: car tyres are no cars.
    """
    lemmas = Lemmas.of(words, language)
    ids, size, parts = lemmas.ids, len(lemmas.keys), Parts.of(lemmas.forms, language)
    headships = np.bincount(ids, words.heads, size) / (np.bincount(ids, minlength=size) + 0.5)
    is_weak = (
        _names_nothing(words, ids, parts) if language.may_be_english else headships < FOREIGN_HEAD
    )
    is_aside = is_known[words.texts] & (parts.is_noun & ~parts.is_material)[ids]
    runs = [*_adjacent(words, ids, parts.is_telling, parts.joins)]
    runs += _parted(words, ids, parts.is_telling, parts.modifies)
    phrases, fits = _shared(words, runs, _truths(words, is_weak[ids], is_aside), size)
    describes = np.asarray(picked(parts.modifies | parts.is_bound, phrases, False).any(axis=1))
    return Phrases(lemmas, phrases, fits, headships, describes)
