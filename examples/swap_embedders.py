"""One pipe, with each embedder swapped in. Usage: swap_embedders.py [ONNX_ENCODER_FOLDER]"""

import sys
from pathlib import Path

import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

import woffle
from woffle import kmeans, parse, pipe, summary, svd

frame = pd.read_csv(Path(__file__).with_name("complaints.csv"))  # model-written
texts = frame["text"]

embedders = {
    "embed": woffle.embed,
    "word_vectors": woffle.word_vectors,  # model="glove.6B.50d.txt" would read that file
    "train_fasttext": woffle.embed(model=pipe(texts, parse, woffle.train_fasttext)),
    "bag_of_words": woffle.bag_of_words(stopwords=woffle.stopwords()),
    "tfidf": woffle.tfidf(stopwords=woffle.stopwords()),
    "tfidf, characters": woffle.tfidf(characters=True, stopwords=woffle.stopwords()),
    "sequences": woffle.sequences,  # ids are for classifiers: their distances mean nothing
}
if len(sys.argv) > 1:
    embedders["transformer"] = woffle.transformer(model=sys.argv[1])

print(f"{'embedder':18}  match  labels (a match of 1 is the true topics, and 0 is chance)")
for name, embedder in embedders.items():
    groups = pipe(texts, parse, embedder, svd(components=6), kmeans(k=4))
    match = adjusted_mutual_info_score(frame["topic"], groups)
    names = [summary(members).text for _, members in frame["text"].groupby(groups)]
    print(f"{name:18}  {match:5.2f} ", " | ".join(names))
