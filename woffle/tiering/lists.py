"""Describing a group that no one name fits, by its main words."""

import numpy as np

from woffle._core.entries import NONE, best_in_each, entries, looked_up, membership, picked
from woffle._core.vectors import Flags, Ids
from woffle.tiering.names import TRUE, Names

LISTED = 3  # words


def main_words(names: Names, texts: Ids, groups: Ids) -> tuple[list[list[str]], Flags]:
    """Give each group of some texts the words that between them cover most, and say which they do.

    A group whose texts share no word gets its first text.
    """
    size, fits = int(groups.max(initial=-1)) + 1, names.fits[texts]
    is_word = np.append(np.zeros(names.first_phrase), names.phrases.parts[:, -2] == NONE)
    worths, is_covered = is_word * names.cohesions, np.zeros(len(texts), bool)
    words: list[list[str]] = [[] for _ in range(size)]
    for _ in range(LISTED):
        group, name, held = entries(membership(groups).multiply(~is_covered) @ (fits >= TRUE))
        best = picked(name, best_in_each(held * (held > 1) * worths[name], group, size))
        named = np.flatnonzero(best[groups] != NONE)
        is_covered[named] |= looked_up(fits, named, best[groups[named]]) >= TRUE
        for place in np.flatnonzero(best != NONE).tolist():
            words[place].append(names.written(best[place]))
    firsts = texts[np.unique(groups, return_index=True)[1]].tolist()
    plain = names.readings.plain
    return [each or [plain[text]] for each, text in zip(words, firsts, strict=True)], is_covered
