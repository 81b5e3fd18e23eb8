"""A sentiment classifier on three kinds of vector, beside the lexicon, which needs no training."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from woffle import as_estimator, learn_reading, learn_vectors, pipe, sentiment, sequences, tfidf

reviews = pd.read_csv(Path(__file__).with_name("reviews.csv"))  # model-written
train, test = train_test_split(reviews, test_size=20, stratify=reviews["verdict"], random_state=0)

# An id is a name, not an amount, so look each one up and pool them, as an embedding layer would.
table = np.eye(100)
pooled = FunctionTransformer(lambda ids: table[ids].sum(axis=1))

for name, steps in {
    "tfidf": [as_estimator(tfidf)],
    "sequences": [as_estimator(sequences(size=len(table), length=8)), pooled],
    "vectors": [as_estimator(learn_reading), as_estimator(learn_vectors)],
}.items():
    classifier = make_pipeline(*steps, LogisticRegression())
    classifier.fit(train["text"], train["verdict"])  # each stage learns here, and only here
    print(f"{name:10} {classifier.score(test['text'], test['verdict']):.0%} right")

texts = test["text"]
verdicts = pipe(texts, sentiment.parse, sentiment.embed, sentiment.cluster, sentiment.label(texts))
print(f"{'lexicon':10} {(test['verdict'] == verdicts).mean():.0%} right")
