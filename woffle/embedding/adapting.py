"""`adapt`: let a corpus correct its own vectors."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from woffle._core.neighbours import Index, as_graph, blocks, nearest, on_grid, spread
from woffle._core.texts import Texts, as_texts, distinct, word_counts
from woffle._core.threads import in_parallel
from woffle._core.vectors import (
    Floats,
    Ids,
    Sparse,
    Vectors,
    as_dense,
    cautious_mean,
    lengths,
    reordered,
    unit,
)
from woffle.embedding.keywords import keyness
from woffle.language.english import english
from woffle.language.words import letter_runs
from woffle.stage import stage_with_texts

SPELLING = 0.3  # the weight of a text's very words beside their meaning: brands and codes go by it
FOREIGN_SPELLING = 1.5  # the same, where the model knows little of the language
DETAIL = 0.6  # what a text keeps of itself after smoothing: more suits fine tiers, less broad ones
NEIGHBOURS = 30
STEPS = 10  # of smoothing; more change little
LANDMARKS = 5_000  # texts that are smoothed among themselves: more group better, at a squared cost
FOLLOWED = 8  # the nearest landmarks, which every other text follows
STUDIED = 25_000  # texts that are enough to learn a word's company from
SMOOTHED_CELLS = 300_000  # in each thread's share of a step: enough shares to keep the cores busy
NARROWEST = 192  # columns; with fewer, the words' random directions would overlap


def _shared_terms(texts: Sequence[str]) -> tuple[list[str], Sparse, bool]:
    """Give the terms that several texts hold, which texts hold each, and if they are English.

    The terms are singular words or, in another language, the runs of letters that relate its words.
    """
    words, counts = word_counts(texts)
    known = english().is_spoken_in(dict(zip(words, counts.sum(axis=0).tolist(), strict=True)))
    terms, of_words = word_counts(list(map(english().singular if known else letter_runs, words)))
    holds = (counts @ of_words).sign()
    shared = np.flatnonzero(holds.sum(axis=0) > 1)
    return [terms[term] for term in shared], holds[:, shared].sorted_indices(), known


def _drawn(points: Floats, edges: Sparse) -> Floats:
    return unit(edges @ points)


def _smoothed(points: Floats) -> Floats:
    """Draw points together along the edges between near neighbours that share other neighbours."""
    k = min(NEIGHBOURS, len(points) // 40)
    if k < 2:
        return points
    edges = as_graph(nearest(points, points, k + 1)[0][:, 1:], len(points))
    edges = edges + edges.T
    edges = edges * (edges @ edges + 0.1 * edges)
    parts = [edges[part] for part in blocks(len(points), points.shape[1], SMOOTHED_CELLS)]
    for _ in range(STEPS):
        points = np.vstack(in_parallel(partial(_drawn, points), parts))
    return unit(points - cautious_mean(points))


class _Corpus:
    """Distinct texts, as the `rows` of some vectors and the terms that they share."""

    def __init__(self, texts: Sequence[str], vectors: Floats, rows: Ids) -> None:
        terms, self.holds, known = _shared_terms(texts)
        self.vectors, self.rows, self.width = vectors, rows, max(vectors.shape[1], NARROWEST)
        self.studied, self.landmarks = spread(len(texts), STUDIED), spread(len(texts), LANDMARKS)
        self.centre = cautious_mean(self._given(self.landmarks))
        holders = self.holds.sum(axis=0)
        rarity = np.log(len(texts) / holders) + 0.5
        weights = np.sqrt(keyness(terms, holders, self.holds.nnz)) if known else rarity
        self.weights = weights.astype(np.float32)
        signs = np.random.RandomState(0).randint(2, size=(len(terms), self.width), dtype=np.int8)
        self.spellings = (2 * signs - 1) * rarity[:, None]
        self.spelling = SPELLING if known else FOREIGN_SPELLING

    def _given(self, texts: Ids) -> Floats:
        points = unit(self.vectors[self.rows[texts]]).astype(np.float32, copy=False)
        return np.pad(points, [(0, 0), (0, self.width - points.shape[1])])

    def centred(self, texts: Ids) -> Floats:
        return unit(self._given(texts) - self.centre)

    def company(self, points: Floats) -> Floats:
        """Give each term the mean point of the studied texts that hold it, longer if they agree."""
        holds = self.holds[self.studied]
        means = holds.T @ points / (holds.sum(axis=0)[:, None] + 1)
        return np.asarray(means * (lengths(means) * self.weights)[:, None])

    def adapted(self, texts: Ids, company: Floats, detail: float) -> Floats:
        """Add to texts their terms' company and spellings, and smooth the result."""
        usual = cautious_mean(unit(self.holds[self.landmarks] @ company))

        def enriched(texts: Ids) -> Floats:
            holds = self.holds[texts]
            context = unit(unit(holds @ company) - usual) * (np.diff(holds.indptr) > 0)[:, None]
            meaning = unit(self.centred(texts) + context)
            return on_grid(unit(meaning + self.spelling * unit(holds @ self.spellings)))

        landmarks = enriched(self.landmarks)
        smooth = _smoothed(landmarks)
        if len(texts) == len(landmarks):
            return on_grid(unit(smooth + detail * landmarks))
        adapted, index = np.empty((len(texts), self.width), np.float32), Index(landmarks)

        def follow(part: slice) -> None:
            points = enriched(texts[part])
            followed = as_graph(index.nearest(points, FOLLOWED)[0], len(landmarks)) @ smooth
            adapted[part] = on_grid(unit(unit(followed) + detail * points))

        in_parallel(follow, blocks(len(texts), self.width))
        return adapted


@stage_with_texts
def adapt(texts: Texts, vectors: Vectors, /) -> Floats:
    """Give unit vectors that group better, by using what the parsed texts say about each other.

    Each text gains the mean vector of the texts that share its words, and is drawn towards its
    nearest neighbours; then all that is done again from the result. Equal texts get equal vectors,
    and a blank one gets zeros.

    >>> from woffle import embed
    >>> texts = ["acme gates", "acme posts", "pears"]
    >>> before, after = embed(texts), adapt(texts, embed(texts))
    >>> bool(after[0] @ after[1] > before[0] @ before[1])
    True
    """
    (unique, places), points = distinct(as_texts(texts)), as_dense(vectors)
    if len(points) != len(places):
        raise ValueError(f"there are {len(places)} texts and {len(points)} vectors; give one each")
    corpus = _Corpus(unique, points, np.unique(places, return_index=True)[1])
    company = corpus.company(corpus.centred(corpus.studied))
    company = corpus.company(corpus.adapted(corpus.studied, company, detail=0))
    adapted = corpus.adapted(np.arange(len(unique)), company, DETAIL)
    if unique[:1] == [""]:
        adapted[0] = 0
    return reordered(adapted, places)
