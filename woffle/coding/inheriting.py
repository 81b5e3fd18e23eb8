"""Learning again from an earlier result: its categories as edited, and its codes as corrected."""

import numpy as np

from woffle._core.texts import Texts
from woffle.coding.headings import Classification, Heading, Name, gathered, headings_of
from woffle.schemes.rows import Column
from woffle.schemes.table import GIVEN, NO_GROUP, Scheme
from woffle.schemes.tree import Tree


def _heading(scheme: Scheme, id: int) -> Heading:
    if id == NO_GROUP:
        return ()
    return *_heading(scheme, scheme[id].parent), Name(scheme[id].code, scheme[id].label)


def inherited(tree: Tree, column: Column, coded: Texts) -> tuple[Classification, list[Heading]]:
    """Give a tree's categories, and one for each row: as corrected, as `coded`, or as coded then.

    The tree's coded texts that the column lacks become examples.
    """
    if GIVEN not in (tree.log or tree).scheme.steps:
        raise ValueError("categories is a grown hierarchy; give its labels, or use its `assign`")
    finest = tree.scheme.ids[tree.scheme.tiers == 2].tolist()
    headings = {id: _heading(tree.scheme, id) for id in finest}
    sure = np.flatnonzero((tree.text_scores == 1) & (tree.paths[:, 1] != NO_GROUP)).tolist()
    known = {tree.column.texts[text]: headings[tree.paths[text, 1]] for text in sure}
    absent = ((known[text], [text]) for text in sorted(known.keys() - column.texts))
    given = gathered([*((headings[id], tree.scheme[id].examples) for id in finest), *absent])
    corrected = tree.log.corrections if tree.log else {}
    texts = map(column.texts.__getitem__, column.rows.tolist())
    return given, [
        own if own and text not in corrected else known.get(text, own)
        for text, own in zip(texts, headings_of(coded, given), strict=True)
    ]
