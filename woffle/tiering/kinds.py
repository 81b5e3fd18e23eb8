"""What kind of thing each text is, by a scheme of everyday categories and by its corpus."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from woffle._core.entries import entries, from_entries, looked_up
from woffle._core.neighbours import Index, as_graph, blocks, on_grid, spread
from woffle._core.threads import in_parallel
from woffle._core.vectors import Flags, Floats, Ids, Sparse, unit
from woffle.schemes.bundled import Heading, Outline
from woffle.schemes.placing import as_shares
from woffle.tiering.examples import BATCH, learn_examples
from woffle.tiering.wording import Words

FAMILIAR = 0.55  # the likeness below which a text is likelier to be of no kind that the scheme has
KNOWN = 0.75  # and above which its kind says more of it than its own words do
SHARPNESS = 15  # how fast a kind's odds fall with its likeness
PRIOR = 0.7  # the power by which a kind that fills the corpus is likelier for each text
NEIGHBOURS, CONSULTED = 8, 6_000  # a text's neighbours, from among so many texts
NEAR = 0.2, 0.6  # the cosines between which a neighbour comes to be heard
TRUSTED = 300  # texts: in a smaller corpus, neighbours are less alike, and have less say
DISSENT = 0.1  # what a kind keeps of its odds, if no neighbour is of it
LENT = 1.5  # the odds of borrowing the neighbours' kinds, for a text with none of its own
SLIGHT = 0.1  # a share that is not worth keeping
JOINED = 1.0, 0.4  # the weight of a phrase's kinds, and a sentence's, beside its own vector


class Kinds(NamedTuple):
    """Headings at every level, and each text's share of each."""

    headings: list[Heading]
    shares: Sparse
    is_known: Flags  # whether the text is much like some example, or most of its corpus is

    def drawing(self, points: Floats, is_sentence: Flags) -> Floats:
        """Draw together the points of one kind, by giving each kind a random direction."""
        if not self.shares.nnz:
            return points
        signs = np.random.RandomState(0).randint(2, size=(len(self.headings), points.shape[1]))
        directions = ((2 * signs - 1) / np.sqrt(3 * points.shape[1])).astype(np.float32)
        weights = np.take(np.array(JOINED, np.float32), is_sentence)[:, None]
        roots, drawn = self.shares.sqrt(), np.empty(points.shape, np.float32)

        def draw(part: slice) -> None:
            drawn[part] = on_grid(unit(points[part] + weights[part] * (roots[part] @ directions)))

        in_parallel(draw, blocks(*points.shape))
        return drawn


def _shares(found: Ids, likeness: Floats, within: Sparse) -> Floats:
    """Share each text among its shortlist and no kind at all, favouring what fills the corpus."""
    odds = np.exp(SHARPNESS * (likeness - FAMILIAR), dtype=np.float32)
    prior, nothing = np.ones(within.shape[0]), 1.0
    for _ in range(4):
        shares: Floats = odds * prior.astype(np.float32)[found]
        shares /= shares.sum(axis=1, keepdims=True) + nothing
        counts = np.bincount(found.ravel(), shares.ravel(), len(prior))
        prior = (within @ (counts @ within / within.sum(axis=0)) + 0.1) ** PRIOR
        nothing = (max(len(found) - counts.sum(), 0) + 1) ** PRIOR
    return shares


def _neighbours(points: Floats) -> Sparse:
    """Weigh each text's nearest others, by 1 in all if they are near and the corpus is large."""
    count, consulted = min(NEIGHBOURS, len(points) - 1), spread(len(points), CONSULTED)
    index, parts = Index(points[consulted]), blocks(len(points), 1, BATCH)
    found = in_parallel(lambda part: index.nearest(points[part], count + 1), parts)
    near = np.vstack([places[:, 1:] for places, _ in found])
    cosines = np.vstack([cosines[:, 1:] for _, cosines in found])
    says = 1 / np.arange(1, NEIGHBOURS + 1, dtype=np.float32)
    weights = (
        says[:count] / says.sum() * np.interp(cosines, NEAR, (0, min(1, len(points) / TRUSTED)))
    )
    return as_graph(consulted[near], weights, len(points))


def _in_company(found: Ids, shares: Floats, near: Sparse, kinds: int, borrows: Flags) -> Sparse:
    """Let neighbours settle a text's doubts between kinds, and lend it theirs if it has none."""
    theirs = near @ as_shares(found, shares * (shares > SLIGHT / 2), kinds)
    votes = looked_up(theirs, np.arange(len(found)).repeat(found.shape[1]), found.ravel())
    settled = shares * (DISSENT + votes.reshape(found.shape))
    nothing = LENT * near.sum(axis=1)[:, None] + DISSENT
    nothing *= (1 - shares.sum(axis=1, keepdims=True)).clip(0)
    total = settled.sum(axis=1, keepdims=True) + nothing
    lent = theirs.multiply(nothing / total * borrows[:, None])
    return sparse.csr_array(as_shares(found, settled / total, kinds) + lent)


def _without_slight(shares: Sparse) -> Sparse:
    texts, kinds, amounts = entries(shares)
    kept = amounts > SLIGHT
    return from_entries(texts[kept], kinds[kept], amounts[kept], shares.shape)


def find_kinds(words: Words, points: Floats, outline: Outline) -> Kinds:
    """Give each text its shares of an outline's categories."""
    if not (outline and words.written):
        return Kinds([], sparse.csr_array((len(points), 0)), np.zeros(len(points), bool))
    examples = learn_examples(outline)
    found, likeness = examples.likeness(words)
    shares, near = _shares(found, likeness, examples.within), _neighbours(points)
    settled = _in_company(found, shares, near, examples.within.shape[0], ~words.denies_head)
    parts = (settled[part] @ examples.within for part in blocks(len(points), 1, BATCH))
    matrix = sparse.csr_array(sparse.vstack(list(map(_without_slight, parts)), format="csr"))
    is_known = likeness.max(axis=1) > KNOWN
    return Kinds(examples.headings, matrix, is_known | (is_known.mean() > 0.5))
