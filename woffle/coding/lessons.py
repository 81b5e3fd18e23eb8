"""What the coded rows say of each thing, however often and in whatever spellings it was coded."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from woffle._core.vectors import Floats, Ids
from woffle.coding.frames import Frame
from woffle.schemes.spellings import Things
from woffle.schemes.table import NO_GROUP


class Lessons(NamedTuple):
    """The things that were coded, the commonest category of each, and those that had several."""

    things: Ids
    categories: Ids
    conflicts: list[tuple[str, ...]]


def lessons_of(frame: Frame, things: Things, rows: Ids, weights: Floats) -> Lessons:
    """Count the codes, given each row's text and weight. A tie goes to the earlier category."""
    of_row = things.of_text[rows]
    kept = (of_row != NO_GROUP) & (frame.of_row != NO_GROUP)
    coded, places = np.unique(of_row[kept], return_inverse=True)
    cells = np.maximum(weights[kept], 1e-9), (places, frame.of_row[kept])
    votes = sparse.csr_array(cells, shape=(len(coded), len(frame.categories)))
    sizes, starts = np.diff(votes.indptr), votes.indptr[:-1]
    order = np.lexsort((-votes.data.astype(np.float32), np.arange(len(coded)).repeat(sizes)))
    ranked = votes.indices[order]
    conflicts = [
        (
            things.readings.typed[coded[n]],
            *(frame.categories[id].label for id in ranked[starts[n] :][: sizes[n]]),
        )
        for n in np.flatnonzero(sizes > 1)
    ]
    return Lessons(coded, ranked[starts].astype(np.int64), conflicts)
