"""`adapt`: let a corpus correct its own vectors."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from woffle.embedding.keywords import keyness, rarity
from woffle.neighbours import as_graph, blocks, nearest, on_grid, spread
from woffle.stage import stage_with_texts
from woffle.texts import Texts, as_texts, distinct, word_counts
from woffle.vectors import Floats, Ids, Sparse, Vectors, as_dense, lengths, unit
from woffle.words import is_english, singular

CONTEXT = 1.0  # the weight of the company that a text's words keep, beside its own vector
SPELLING = 0.3  # the weight of the very words, which is what brands and codes go by
FOREIGN = 1.0
DETAIL = 0.6  # what a text keeps of itself after smoothing: more suits fine tiers, less broad ones
NEIGHBOURS = 30
STEPS = 10  # of smoothing
LANDMARKS = 6_000  # texts that are smoothed among themselves; the others follow their nearest
FOLLOWED = 8  # landmarks
STUDIED = 100_000  # texts that are enough to learn a word's company from
NARROWEST = 192  # columns; with fewer, the words' random directions would overlap
GRAMS = (3, 4, 5)


def _pieces(word: str) -> str:
    """List a word's runs of letters: where there is no dictionary, they find its relatives."""
    word = f"<{word[:40]}>"
    return " ".join(word[at : at + n] for n in GRAMS for at in range(len(word) - n + 1))


def _shared_terms(texts: Sequence[str]) -> tuple[list[str], Sparse, bool]:
    """Give the terms that several texts hold, which texts hold each, and if they are English."""
    words, counts = word_counts(texts)
    english = is_english(dict(zip(words, counts.sum(axis=0).tolist(), strict=True)))
    terms, of_words = word_counts(list(map(singular if english else _pieces, words)))
    holds = (counts @ of_words).sign()
    shared = np.flatnonzero(holds.sum(axis=0) > 1)
    return [terms[term] for term in shared], holds[:, shared].sorted_indices(), english


def _smoothed(points: Floats) -> Floats:
    """Draw points together along the edges between near neighbours that share other neighbours."""
    k = min(NEIGHBOURS, len(points) // 40)
    if k < 2:
        return points
    found = nearest(points, points, k + 1)[0][:, 1:]
    edges = as_graph(found, 1 / np.arange(1, k + 1), len(points))
    edges = edges + edges.T
    edges = edges * (edges @ edges + 0.1 * edges)
    for _ in range(STEPS):
        points = unit(edges @ points)
    return unit(points - points.mean(axis=0))


class _Corpus:
    """Distinct texts, as their vectors and the terms that they share."""

    def __init__(self, texts: Sequence[str], vectors: Floats, rows: Ids) -> None:
        terms, self.holds, english = _shared_terms(texts)
        self.vectors, self.rows, self.width = vectors, rows, max(vectors.shape[1], NARROWEST)
        self.studied = spread(len(texts), STUDIED)
        self.landmarks = spread(len(texts), LANDMARKS)
        self.centre = np.zeros(self.width, np.float32)
        self.centre = self.own(self.studied).sum(axis=0) / (len(self.studied) + 20)

        holders = self.holds.sum(axis=0)
        self.weights = np.sqrt(keyness(terms, holders), dtype=np.float32)
        signs = np.random.RandomState(0).randint(2, size=(len(terms), self.width), dtype=np.int8)
        self.spellings = (2 * signs - 1) * rarity(holders, len(texts))[:, None]
        self.spelling = SPELLING if english else FOREIGN
        self.learn(self.own(self.studied))

    def own(self, texts: Ids) -> Floats:
        points = np.zeros((len(texts), self.width), np.float32)
        points[:, : self.vectors.shape[1]] = unit(self.vectors[self.rows[texts]])
        return unit(points - self.centre)

    def learn(self, points: Floats) -> None:
        """Take each term's company to be the mean of the studied texts that hold it."""
        holds = self.holds[self.studied]
        means = holds.T @ points / (holds.sum(axis=0)[:, None] + 1)
        self.company = means * (lengths(means) * self.weights)[:, None]
        self.usual = unit(holds[: LANDMARKS * 100] @ self.company).sum(axis=0) / (len(points) + 20)

    def enriched(self, texts: Ids) -> Floats:
        holds = self.holds[texts]
        company = (
            unit(unit(holds @ self.company) - self.usual) * (np.diff(holds.indptr) > 0)[:, None]
        )
        meaning = unit(self.own(texts) + CONTEXT * company)
        return on_grid(unit(meaning + self.spelling * unit(holds @ self.spellings)))

    def adapted(self, texts: Ids, detail: float) -> Floats:
        landmarks = self.enriched(self.landmarks)
        smooth = _smoothed(landmarks)
        if len(texts) == len(landmarks):
            return on_grid(unit(smooth + detail * landmarks))
        adapted = np.empty((len(texts), self.width), np.float32)
        for part in blocks(len(texts), self.width):
            points = self.enriched(texts[part])
            found, _ = nearest(points, landmarks, FOLLOWED)
            followed = as_graph(found, 1 / np.arange(1, FOLLOWED + 1), len(landmarks)) @ smooth
            adapted[part] = on_grid(unit(unit(followed) + detail * points))
        return adapted


@stage_with_texts
def adapt(texts: Texts, vectors: Vectors, /) -> Floats:
    """Give unit vectors that group better, by using what the parsed texts say about each other.

    Each text gains the mean vector of the texts that share its words, and is drawn towards its
    nearest neighbours. Equal texts get equal vectors, and a blank one gets zeros.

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
    corpus.learn(corpus.adapted(corpus.studied, detail=0))
    adapted = corpus.adapted(np.arange(len(unique)), DETAIL)
    if unique[:1] == [""]:
        adapted[0] = 0
    return adapted if np.array_equal(places, np.arange(len(places))) else adapted[places]
