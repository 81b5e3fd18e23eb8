"""The toolkit's frozen stages, alone and in scikit-learn's pipelines."""

import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.cluster.vq import vq
from sklearn.base import clone
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import woffle
from woffle import as_estimator, bag_of_words, freeze, kmeans, pad, pca, sequences, svd, tfidf
from woffle.codebook.packing import Packer, unpacked

COMPLAINTS = pd.read_csv(Path(__file__).parents[1] / "examples" / "complaints.csv")
TEXTS, TOPICS = COMPLAINTS["text"].str.replace("'", ""), COMPLAINTS["topic"]
MATRIX = np.random.default_rng(0).normal(3, [1, 2, 4, 8, 16], (len(TEXTS), 5))
WORDS = {"token_pattern": r"\w+"}
LEARNERS = [
    (bag_of_words(ngrams=(1, 2), stopwords=["the"]), list(TEXTS)),
    (tfidf, list(TEXTS)),
    (tfidf(characters=True), list(TEXTS)),
    (tfidf(vocabulary=woffle.vocabulary(TEXTS[:9])), list(TEXTS)),
    (sequences, list(TEXTS)),
    (sequences(length=4, size=20), list(TEXTS)),
    (pad, [[1] * (row % 7) for row in range(len(TEXTS))]),
    (pca(components=2), MATRIX),
    (pca(standardize=True), sparse.csr_array(MATRIX)),
    (svd(components=3), MATRIX.astype(np.float32)),
    (kmeans(k=4), MATRIX + 1e9),
    (kmeans(k=4, seed=1), sparse.csr_array(MATRIX)),
]


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def through_a_codebook(frozen):
    pack = Packer()
    document = json.loads(json.dumps(pack(frozen, "stage")))
    assert not pack.own
    return unpacked(document, pack.arrays, {})


@pytest.mark.parametrize(("stage", "data"), LEARNERS)
def test_a_frozen_stage_equals_its_stage_works_row_by_row_and_is_saved(stage, data):
    frozen = freeze(stage, data[:30])
    assert_array_equal(dense(frozen(data[:30])), dense(stage(data[:30])))
    later = dense(frozen(data[30:]))
    for copy in frozen, pickle.loads(pickle.dumps(frozen)), through_a_codebook(frozen):
        alone = [dense(copy(data[row : row + 1]))[0] for row in range(30, len(TEXTS))]
        assert_allclose(alone, later, atol=1e-5)
        assert copy([]).shape[0] == 0


def test_frozen_kmeans_gives_the_nearest_mean():
    ids = kmeans(MATRIX[:30], 4)
    means = np.array([MATRIX[:30][ids == group].mean(axis=0) for group in range(1, 5)])
    assert_array_equal(freeze(kmeans(k=4), MATRIX[:30])(MATRIX), vq(MATRIX, means)[0] + 1)


@pytest.mark.parametrize("stage", [pca, svd, kmeans])
def test_another_width_is_named(stage):
    with pytest.raises(ValueError, match="has 4 columns, and the stage learned from 5"):
        freeze(stage, MATRIX)(MATRIX[:, :4])


@pytest.mark.parametrize(
    ("stage", "peer", "data"),
    [
        (bag_of_words, CountVectorizer(**WORDS), TEXTS),
        (woffle.vocabulary, CountVectorizer(**WORDS), TEXTS),
        (tfidf(ngrams=(1, 2)), TfidfVectorizer(ngram_range=(1, 2), **WORDS), TEXTS),
        (pca(components=2), PCA(2), MATRIX),
        (pca(components=2), PCA(2), pd.DataFrame(MATRIX)),
        (svd(components=2), TruncatedSVD(2, algorithm="arpack"), MATRIX),
    ],
)
def test_test_rows_get_what_scikit_learn_gives_them(stage, peer, data):
    steps = as_estimator(stage), peer
    ours, theirs = (step.fit(data[:30]).transform(data[30:]) for step in steps)
    assert_allclose(dense(ours), dense(theirs), atol=1e-9)


def test_test_rows_are_standardized_by_the_training_rows():
    ours = as_estimator(pca(standardize=True)).fit(MATRIX[:30]).transform(MATRIX[30:])
    theirs = make_pipeline(StandardScaler(), PCA()).fit(MATRIX[:30]).transform(MATRIX[30:])
    assert_allclose(ours, theirs * np.sqrt(29 / 30))


def test_cross_validation_equals_scikit_learns_own():
    ours = [as_estimator(tfidf), as_estimator(pca(components=8))]
    theirs = [TfidfVectorizer(**WORDS), PCA(8, random_state=0)]
    chances = [
        cross_val_predict(
            make_pipeline(*steps, LogisticRegression()), TEXTS, TOPICS, cv=3, method="predict_proba"
        )
        for steps in (ours, theirs)
    ]
    assert_allclose(*chances, atol=1e-6)


def test_the_learners_of_hierarchy_make_a_pipeline_that_pickles():
    steps = map(as_estimator, [woffle.learn_reading(language="en"), woffle.learn_vectors])
    model = make_pipeline(*steps, LogisticRegression())
    assert cross_val_score(model, TEXTS, TOPICS, cv=3, error_score="raise").mean() > 0.6
    train, test = TEXTS[::2], TEXTS[1::2]
    loaded = pickle.loads(pickle.dumps(model.fit(train, TOPICS[::2])))
    read = woffle.learn_reading(train, language="en")
    assert_array_equal(loaded[:-1].transform(test), woffle.learn_vectors(read(train))(read(test)))


def test_a_clone_forgets_what_it_learned_and_keeps_what_was_frozen():
    with pytest.raises(NotFittedError):
        clone(as_estimator(pca).fit(MATRIX)).transform(MATRIX)
    frozen = freeze(pca, MATRIX[:10])
    assert_array_equal(clone(as_estimator(frozen)).fit_transform(MATRIX), frozen(MATRIX))


def test_a_search_chooses_among_stages():
    model = Pipeline([("embed", as_estimator(tfidf)), ("classify", LogisticRegression())])
    search = GridSearchCV(model, {"embed__stage": [sequences(size=3), woffle.embed]}, cv=3)
    assert search.fit(TEXTS, TOPICS).best_params_["embed__stage"] is woffle.embed


@pytest.mark.parametrize(
    "stage", [woffle.parse, woffle.strip, woffle.embed, woffle.word_matrices, lambda t: t.str.len()]
)
def test_a_stage_with_nothing_to_learn_is_applied(stage):
    fitted = as_estimator(stage).fit(TEXTS[:30])
    for ours, plain in zip(fitted.transform(TEXTS[30:]), stage(TEXTS[30:]), strict=True):
        assert_array_equal(ours, plain)


@pytest.mark.parametrize(
    ("stage", "data"),
    [
        (lambda rows: pca(rows, 2), MATRIX),
        (lambda rows: pca(rows, 4), MATRIX[:5]),
        (lambda texts: tfidf(texts), TEXTS),
        (woffle.cluster, MATRIX),
        (woffle.emphasise, TEXTS),
        (woffle.principal_components, MATRIX),
    ],
)
def test_a_stage_that_would_learn_from_the_test_rows_is_refused(stage, data):
    with pytest.raises(ValueError, match="does not work row by row"):
        as_estimator(stage).fit(data)
