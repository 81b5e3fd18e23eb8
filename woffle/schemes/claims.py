"""What labels claim of their texts in so many words, and whether a new text bears that out."""

import re
from collections.abc import Callable, Mapping
from itertools import count

import numpy as np
from scipy import sparse

from woffle._core.entries import entries, from_entries, membership
from woffle._core.texts import distinct, word_counts
from woffle._core.vectors import Flags, Ids, Sparse
from woffle.labelling.negation import bound, denied
from woffle.language.english import Language
from woffle.language.readings import Readings, wording
from woffle.schemes.table import NO_GROUP, Category, Scheme

UNNAMED = Category(NO_GROUP, 0, NO_GROUP, "", "")
NOT = "¬"  # marks a word that is denied, however that was put

_ending = re.compile(r"(?<=...)(?:ing|ed|e)$")


def _term(word: str, language: Language) -> str:
    return NOT * bool(denied(word)) + _ending.sub("", language.singular(denied(word) or word))


def _opposite(term: str) -> str:
    return term.removeprefix(NOT) if term.startswith(NOT) else NOT + term


def _terms(readings: Readings) -> tuple[list[str], Sparse]:
    """Give the stems of the words in some texts, denied or not, and which texts hold each."""
    texts, language = map(wording, readings, readings.plain), readings.language
    words, counts = word_counts([" ".join(bound(text.split(), language)) for text in texts])
    terms, of_words = word_counts(
        [_term(w, language) * (w not in language.stopwords) for w in words]
    )
    return terms, counts @ of_words


def _holding(readings: Readings, columns: Mapping[str, int]) -> Sparse:
    """Mark the terms that each text holds, of those that have a column."""
    terms, holds = _terms(readings)
    places = sparse.eye_array(len(columns) + 1, len(columns), format="csr")
    return sparse.csr_array(holds @ places[[columns.get(term, -1) for term in terms]]).minimum(1)


def _category(id: int, schemes: list[Scheme]) -> Category:
    return next((scheme[id] for scheme in schemes if id in scheme), UNNAMED)


class Claims:
    """A label needs those of its words that all of its examples hold, and bars their opposites.

    An everyday category of the broadest tier needs none: it is wider than its examples.
    """

    def __init__(
        self,
        schemes: list[Scheme],
        read: Callable[[list[str]], Readings],
        examples: Readings,
        paths: Ids,
    ) -> None:
        ids, self.groups, sizes = np.unique(paths, return_inverse=True, return_counts=True)
        shared = np.where(sizes > 1, ids, NO_GROUP)  # a lone example's group takes no new text
        found = [UNNAMED if id == NO_GROUP else _category(id, schemes) for id in shared.tolist()]
        names, places = distinct([each.label for each in found])
        labels = read(names)
        is_wide = np.array([each.parent == NO_GROUP and each.step == "category" for each in found])
        own = _terms(labels)[0]
        self.columns = dict(zip(sorted({*own, *map(_opposite, own)}), count()))
        named, holds = _holding(labels, self.columns)[places], _holding(examples, self.columns)
        holders = sum(membership(tier, len(ids)) @ holds for tier in self.groups.T)
        group, term, held = entries(named * holders)
        needed = from_entries(group, term, (held == sizes[group]) & ~is_wide[group], named.shape)
        barred = named[:, [self.columns[_opposite(term)] for term in self.columns]] > named
        self.needs = needed.sum(axis=1)
        self.points = sparse.csr_array((needed.astype(np.float32) - barred).T)

    def __call__(self, readings: Readings, voters: Ids) -> Flags:
        """Say, for each tier, text and voter, if the voter's labels down to there can be true."""
        points = _holding(readings, self.columns) @ self.points
        points.sort_indices()
        groups, texts = self.groups.T[:, voters], np.arange(len(voters)).repeat(voters.shape[1])
        met = np.array([points[texts, ids.ravel()] for ids in groups]).reshape(groups.shape)
        return np.logical_and.accumulate((met >= self.needs[groups])[::-1])[::-1]
