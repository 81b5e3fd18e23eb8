"""`find_names`: every name that could be true of some texts, and how true it is of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from os import PathLike

import numpy as np
from scipy import sparse

from woffle._core.entries import NONE
from woffle._core.neighbours import blocks, on_grid
from woffle._core.resources import FilePath
from woffle._core.threads import in_parallel
from woffle._core.vectors import Floats, Ids, Sparse, as_dense, lengths, unit
from woffle.language.readings import Readings
from woffle.schemes.bundled import EVERYDAY, LEVELS, read_outline
from woffle.stage import stage
from woffle.tiering.fits import find_denials, find_fits, find_homes
from woffle.tiering.kinds import Kinds, find_kinds
from woffle.tiering.phrases import Phrases, find_phrases
from woffle.tiering.wording import Words
from woffle.tiering.writing import Writer

TRUE = 0.3  # the least fit at which a name is given to a text: more is truer, and broader
SHORT = 150  # things, in a list that is short enough to show each that has no name

Outlines = FilePath | Iterable[FilePath]


def cohesion(members: Sparse, points: Floats) -> Floats:
    """Measure, for each row of weights, the root of the mean cosine between two of its texts."""
    parts = blocks(members.shape[0] or 1, points.shape[1])
    products = np.concatenate(in_parallel(lambda part: lengths(members[part] @ points), parts)) ** 2
    sums, squares = members.sum(axis=1), members.power(2).sum(axis=1)
    cosines = (products - squares) / np.maximum(sums**2 - squares, 1e-6)
    return np.asarray(np.sqrt(cosines.clip(0.0025, 1)))


@dataclass(frozen=True, eq=False, repr=False)
class Names:
    """Numbered names, the kinds before the phrases, and the texts' `points`, drawn by kind."""

    readings: Readings
    words: Words
    kinds: Kinds
    phrases: Phrases
    homes: Ids  # of each name: itself, or the kind that is spelled as it is
    denials: Sparse
    fits: Sparse  # of each name to each text
    points: Floats

    @property
    def first_phrase(self) -> int:
        return len(self.kinds.headings)

    @property
    def is_foreign(self) -> bool:
        """Whether this is a long list in another language, where no scheme can name a stray."""
        return not self.readings.language.may_be_english and len(self.readings) > SHORT

    @property
    def count(self) -> int:
        return self.first_phrase + len(self.phrases.parts)

    @cached_property
    def levels(self) -> Ids:
        """How deep each kind lies in its scheme, from 1. Phrases lie below, by their lengths."""
        kinds = np.array(list(map(len, self.kinds.headings)), np.int64)
        return np.append(kinds, LEVELS + np.count_nonzero(self.phrases.parts != NONE, axis=1))

    @cached_property
    def parents(self) -> Ids:
        """The kind directly above each of the narrowest kinds, and -1 for any other name."""
        places = {heading: place for place, heading in enumerate(self.kinds.headings)}
        above = [places[heading[:-1]] if len(heading) == LEVELS else NONE for heading in places]
        return np.array(above + [NONE] * len(self.phrases.parts), np.int64)

    @cached_property
    def cohesions(self) -> Floats:
        return cohesion(sparse.csr_array(self.fits.T), self.points)

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.readings)

    def written(self, name: int) -> str:
        """Write a name as a person would."""
        if name < self.first_phrase:
            return self.kinds.headings[name][-1]
        *inner, last = (p for p in self.phrases.parts[name - self.first_phrase] if p != NONE)
        lemmas = self.phrases.lemmas
        phrase = [*(lemmas.inner_forms[part] for part in inner), lemmas.forms[last]]
        return self.writer(phrase, is_head=self.phrases.headships[last] > 0.5)


@stage
def find_names(readings: Readings, points: Floats, /, *, categories: Outlines = EVERYDAY) -> Names:
    """Find the phrases that texts share and, in English, their kinds by the given outlines.

    >>> from woffle import embed, learn_reading
    >>> texts = ["apples", "pears", "steel gates", "steel posts"]
    >>> names = find_names(learn_reading(texts)(texts), embed(texts))
    >>> {"fruit", "steel"} <= set(map(names.written, names.fits.indices))
    True
    """
    outline = read_outline(*[categories] if isinstance(categories, str | PathLike) else categories)
    words, language, points = Words.of(readings), readings.language, as_dense(points)
    if len(points) != len(readings):
        raise ValueError(f"there are {len(readings)} texts and {len(points)} points; give one each")
    if not np.allclose(lengths(points[:100]), 1, atol=0.01):
        points = on_grid(unit(points))
    kinds = find_kinds(words, points, outline if language.may_be_english else {})
    phrases = find_phrases(words, language, kinds.is_known)
    denials = find_denials(words, kinds, phrases, language)
    homes = find_homes(kinds, phrases, language)
    fits = find_fits(kinds, phrases, denials, homes)
    drawn = kinds.drawing(points, words.is_sentence)  # last, as it is large
    return Names(readings, words, kinds, phrases, homes, denials, fits, drawn)
