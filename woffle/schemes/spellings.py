"""Tier 1: joining the texts that are spellings of one thing."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from woffle._core.texts import distinct
from woffle._core.vectors import Floats, Ids, as_weights, positions, totals
from woffle.labelling.corpus import Corpus
from woffle.labelling.members import Members
from woffle.labelling.spelling import ranked_spellings
from woffle.language.readings import Readings
from woffle.schemes.table import NO_GROUP
from woffle.stage import stage


class Things(NamedTuple):
    """The things that some texts spell: each one's best spelling as read, and its rows."""

    readings: Readings
    rows: Floats
    of_text: Ids  # which thing each text spells, or -1 if it is blank

    def for_texts(self, values: NDArray[Any], blank: int = 0) -> NDArray[Any]:
        """Give each text its thing's row of `values`."""
        spread = np.full((len(self.of_text), *values.shape[1:]), blank, values.dtype)
        spread[self.of_text != NO_GROUP] = values[self.of_text[self.of_text != NO_GROUP]]
        return spread


@stage
def join_spellings(readings: Readings, /, *, weights: Iterable[float] | None = None) -> Things:
    """Join the texts that have one key, in an order that the rows' order cannot change.

    >>> from woffle import learn_reading
    >>> texts = ["bricks", "tea", "Bricks", "bricks"]
    >>> things = join_spellings(learn_reading(texts)(texts))
    >>> things.readings.typed, things.rows.tolist(), things.of_text.tolist()
    (['bricks', 'tea'], [3.0, 1.0], [0, 1, 0, 0])
    """
    rows, texts, corpus = as_weights(weights, len(readings)), readings.typed, Corpus([])
    keys, ids = distinct(["", *readings.keys])

    def best(members: Ids) -> int:
        if len(members) == 1:
            return int(members[0])
        ordered = sorted(members.tolist(), key=texts.__getitem__)
        spellings = Members([texts[text] for text in ordered], rows[ordered].tolist(), corpus)
        return int(ordered[ranked_spellings(spellings)[0]])

    chosen = map(best, positions(ids[1:], len(keys))[1:])
    return Things(readings.take(chosen), np.asarray(totals(rows, ids[1:])[1:]), ids[1:] + NO_GROUP)
