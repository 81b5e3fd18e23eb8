"""How new texts follow the texts that a reviewer has corrected."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from woffle._core.neighbours import nearest, on_grid
from woffle._core.vectors import Floats, Ids, unit
from woffle.language.readings import Readings
from woffle.language.words import tidy
from woffle.schemes.table import GIVEN, NO_GROUP
from woffle.schemes.tree import Tree

LIKE = 0.6  # the cosine that a text needs to follow a correction: less lets strangers follow
NEARER = 0.75  # its distance, as a share of that to any other text: more lets an exception drag

_between_words = re.compile(r"s?(?:[\s.,;:!?()_-]+|$)")


def form_of(text: str) -> str:
    """Reduce a text to what is left without case, stops, spaces or a plural's "s".

    >>> form_of("Tea-Kettles."), form_of("tea kettle"), form_of("tea kettel")
    ('teakettle', 'teakettle', 'teakettel')
    """
    return _between_words.sub("", tidy(text).casefold()) or text


def _words(readings: Readings) -> list[set[str]]:
    language = readings.language
    return [set(map(language.singular, text.split())) - language.stopwords for text in readings]


@dataclass(frozen=True, eq=False, repr=False)
class Corrections:
    """A tree's corrected texts. They are exceptions, so they have no vote in their old groups."""

    tree: Tree
    read: Callable[[list[str]], Readings]
    encode: Callable[[Readings], Floats]

    @cached_property
    def _tiers(self) -> dict[int, int]:
        """The tier of the group in which each corrected text was put, by the text's position."""
        log, positions = self.tree.log, self.tree.positions
        corrected = log.corrections.items() if log else ()
        return {positions[text]: edit.tier for text, edit in corrected}

    @cached_property
    def positions(self) -> Ids:
        """Where the corrected texts stand among the tree's."""
        return np.array(sorted(self._tiers), np.int64)

    @cached_property
    def _by_form(self) -> dict[str, int]:
        return {form_of(self.tree.column.texts[text]): text for text in self._tiers}

    @cached_property
    def _points(self) -> tuple[Floats, Floats]:
        """The corrected texts' points, and those of the other grouped texts and of given titles."""
        points = on_grid(unit(self.tree.vectors.astype(np.float32)))
        is_other = self.tree.paths[:, -1] != NO_GROUP
        is_other[self.positions] = False
        scheme = self.tree.log.scheme if self.tree.log else self.tree.scheme
        titles = sorted({each.label for each in scheme.categories() if each.step == GIVEN})
        named = [on_grid(self.encode(self.read(titles)))] if titles else []
        return points[self.positions], np.vstack([points[is_other], *named])

    @cached_property
    def _words(self) -> list[set[str]]:
        return _words(self.read([self.tree.column.texts[text] for text in self.positions.tolist()]))

    def spelled(self, text: str, twin: int) -> int:
        """Give the position of a corrected text that a new one spells, or else of its `twin`."""
        if not self._tiers or twin < 0:
            return twin
        keys, found = self.tree.spelling_keys, self._by_form.get(form_of(text), twin)
        is_exact = form_of(text) == form_of(self.tree.column.texts[twin])
        return found if keys[found] == keys[twin] and not is_exact else twin

    def followed(self, readings: Readings, paths: Ids, scores: Floats) -> tuple[Ids, Floats]:
        """Change the paths and scores of those texts whose best evidence is a correction.

        A text that has a group already must also share a word with the corrected one.
        """
        (corrected, others), points = self._points, on_grid(self.encode(readings))
        found, cosines = nearest(points, corrected, 1)
        found, cosines = found[:, 0], cosines[:, 0]
        rows = np.flatnonzero(cosines >= LIKE)
        pairs = zip(_words(readings.take(rows.tolist())), found[rows].tolist(), strict=True)
        shares = np.array([bool(words & self._words[text]) for words, text in pairs], bool)
        rows = rows[shares | (scores[rows] == 0)]
        if len(rows) and len(others):
            rivals = nearest(points[rows], others, 1)[1][:, 0]
            rows = rows[1 - cosines[rows] < NEARER * (1 - rivals)]
        paths, scores = paths.copy(), scores.copy()
        for row, text in zip(rows.tolist(), self.positions[found[rows]].tolist(), strict=True):
            paths[row] = self.tree.paths[text]
            paths[row, : self._tiers[text] - 1] = NO_GROUP
        scores[rows] = cosines[rows].astype(float).round(2).clip(0, 0.99)
        return paths, scores
