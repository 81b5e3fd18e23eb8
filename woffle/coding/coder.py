"""The coder: it learns categories from their names, their examples and the coded rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from woffle._core.neighbours import blocks
from woffle._core.vectors import Floats, Ids, as_bytes
from woffle.coding.accuracy import NAMES_ALONE, Accuracy, chances, learn_odds
from woffle.coding.everyday import Everyday
from woffle.coding.features import Describer
from woffle.coding.frames import Frame
from woffle.coding.lessons import Lessons
from woffle.coding.ridge import Ridge, learn_ridge
from woffle.language.readings import Readings
from woffle.schemes.assigning import Encode
from woffle.schemes.spellings import Things
from woffle.schemes.table import NO_GROUP
from woffle.stage import Frozen

BATCH = 50_000  # texts at a time
CONVINCING = 0.4  # the support at which a text with no known word is coded: less lets nonsense in


class Coded(NamedTuple):
    """Each text's category or -1, the chance that it is right, and the text's vector."""

    categories: Ids
    scores: Floats
    vectors: NDArray[np.int8]


def _scores(evidence: Floats, odds: Floats) -> Floats:
    """Keep 1 for the texts that were coded, and 0 for those that are left blank."""
    return chances(evidence, odds).round(2).clip(0.01, 0.99)


@dataclass(frozen=True, eq=False, repr=False)
class Coder(Frozen):
    """Codes each text by itself, given the encoder that it learned with or a portable copy."""

    describe: Describer
    ridge: Ridge
    odds: Floats
    first: int  # the id that the first category has in the tree's scheme

    def _batch(self, readings: Readings, encode: Encode) -> Coded:
        points, features = self.describe(readings, encode)
        categories, evidence = self.ridge(features)
        kept = self.describe.is_legible(readings, features) | (evidence[:, 0] >= CONVINCING)
        scores = kept * _scores(evidence, self.odds)
        return Coded(np.where(kept, self.first + categories, NO_GROUP), scores, as_bytes(points))

    def __call__(self, readings: Readings, encode: Encode, /) -> Coded:
        parts = blocks(len(readings), 1, BATCH) or [slice(0)]
        batches = (self._batch(readings.take(range(len(readings))[p]), encode) for p in parts)
        return Coded(*map(np.concatenate, zip(*batches, strict=True)))


def learn_coding(
    things: Things,
    frame: Frame,
    lessons: Lessons,
    examples: Readings,
    encode: Encode,
    everyday: Everyday | None,
) -> tuple[Coder, Coded, Accuracy]:
    """Learn from `examples`: the lessons' texts, and then the frame's. Code all the things."""
    categories, coded = np.r_[lessons.categories, frame.of_example], len(lessons.things)
    if not any(examples):
        raise ValueError("the categories are only codes; give them titles, or code some rows")
    describe = Describer.learn(things.readings, examples, everyday)
    ridge, left_out = learn_ridge(describe(examples, encode)[1], categories)

    checked = np.flatnonzero(left_out.categories[:coded] != NO_GROUP)
    guesses, evidence = left_out.categories[checked], left_out.evidence[checked]
    odds = learn_odds(evidence, guesses == categories[checked])
    odds = odds if coded or np.bincount(categories).max() > 1 else NAMES_ALONE
    coder = Coder(describe, ridge, odds, first := len(things.rows) + 1)

    result, uncoded = coder(things.readings, encode), things.rows.copy()
    result.categories[lessons.things] = first + lessons.categories
    result.scores[lessons.things], uncoded[lessons.things] = 1, 0
    labels = np.array([category.label for category in frame.categories], object)
    pairs = list(zip(labels[categories[checked]], labels[guesses], strict=True))
    scores = _scores(evidence, coder.odds)
    return coder, result, Accuracy.of(pairs, scores, (result.scores, uncoded), lessons.conflicts)
