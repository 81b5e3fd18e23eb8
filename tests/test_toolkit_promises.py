"""What every stage of the toolkit promises: to fit a pipe, to pickle, and to be pure."""

import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

import woffle
from woffle import cluster, kmeans, label, pca, pipe, svd

TEXTS = ["red wine", "white wine", "rose wine", "steel gate", "steel post", "scrap steel"]
KNOWN = woffle.vocabulary(TEXTS, characters=True)
EMBEDDERS = [
    woffle.bag_of_words,
    woffle.tfidf(ngrams=(1, 2)),
    woffle.tfidf(vocabulary=KNOWN),
    woffle.sequences(length=3),
    woffle.word_vectors,
    lambda texts: [["wine" in text, "steel" in text] for text in texts],
]
DIGEST = f"""
import hashlib, sys
from woffle import *
heavy = "sklearn matplotlib pandas onnxruntime huggingface_hub vaderSentiment".split()
print([name for name in heavy if name in sys.modules])
texts = [f"{{a}} {{b}}" for a in {TEXTS} for b in {TEXTS}] * 9
for embedder in tfidf(stopwords=stopwords()), sequences, word_vectors:
    vectors = embedder(texts)
    print(kmeans(vectors, 5).tolist(), hashlib.sha1(pca(vectors, 2).round(4) + 0.0).hexdigest())
"""


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else np.array(matrix)


@pytest.mark.parametrize("embedder", EMBEDDERS)
@pytest.mark.parametrize("stage", [cluster, kmeans(k=2), pca(standardize=True), svd(components=2)])
def test_every_embedder_fits_every_numeric_stage_and_is_left_unchanged(embedder, stage, capfd):
    vectors = embedder(TEXTS)
    before = dense(vectors)
    assert len(stage(vectors)) == len(TEXTS)
    assert (dense(vectors) == before).all()
    assert capfd.readouterr() == ("", "")


def test_a_whole_pipe_pickles():
    stages = [woffle.tfidf(vocabulary=KNOWN), svd(components=2), woffle.to_matrix, kmeans(k=2)]
    names = pipe(TEXTS, *pickle.loads(pickle.dumps(stages)), label(TEXTS))
    assert names == ["wine"] * 3 + ["steel"] * 3


@pytest.mark.parametrize(
    "stage",
    [woffle.transformer(model="a"), woffle.word_matrices(model="a"), woffle.sentiment.select],
)
def test_a_stage_pickles_without_its_model(stage):
    assert repr(pickle.loads(pickle.dumps(stage))) == repr(stage)


def test_imports_are_lazy_and_neither_hash_seed_nor_threads_matter():
    def run(number):
        settings = dict.fromkeys(["PYTHONHASHSEED", "OMP_NUM_THREADS"], number)
        return subprocess.check_output([sys.executable, "-c", DIGEST], env=os.environ | settings)

    first, second = run("1"), run("2")
    assert first.startswith(b"[]")
    assert first == second
