"""The peers' jobs, for the Python of an environment with BERTopic and EVoC.

`peers.py JOB ARGUMENT...` prints the job's result as one line of JSON.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from sets import read, samples, shuffled

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CUTS = (8, 12, 20, 30, 50, 80, 130, 200, 350)  # groups; the first three are for families
KEYWORDS = (1, 4)


def _cuts(texts: list[str]) -> list[np.ndarray]:
    """Group texts by MiniLM, UMAP and Ward's method, which does better than BERTopic's HDBSCAN."""
    from scipy.cluster.hierarchy import fcluster, ward
    from sentence_transformers import SentenceTransformer
    from umap import UMAP

    reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0, metric="cosine", random_state=0)
    links = ward(reducer.fit_transform(SentenceTransformer(ENCODER).encode(texts)))
    return [fcluster(links, groups, "maxclust") - 1 for groups in CUTS]


def _named(texts: list[str], groups: np.ndarray, keywords: int) -> list[str]:
    """Label rows by class TF-IDF. Groups can share their keywords, so a NUL and an id follow."""
    from bertopic.vectorizers import ClassTfidfTransformer
    from sklearn.feature_extraction.text import CountVectorizer

    counter, rows = CountVectorizer(stop_words="english"), np.array(texts, object)
    counts = counter.fit_transform(" ".join(rows[groups == n]) for n in range(groups.max() + 1))
    scores, terms = ClassTfidfTransformer().fit_transform(counts), counter.get_feature_names_out()
    tops = [row.indices[np.argsort(-row.data, kind="stable")[:keywords]] for row in scores]
    return [f"{', '.join(terms[tops[group]])}\0{group}" for group in groups]


def _tiers(texts: list[str]) -> dict[str, list[list[str]]]:
    cuts = _cuts(texts)
    return {
        f"MiniLM, UMAP, Ward, {keywords}-keyword names": [_named(texts, c, keywords) for c in cuts]
        for keywords in KEYWORDS
    }


def quality(data: str, *columns: str) -> object:
    """Label some columns of every sample, by default `text` and `typed`, at each of the `CUTS`."""
    return {
        f"{path.stem} {column}": _tiers(read(path, column))
        for path in samples(Path(data))
        for column in columns or ("text", "typed")
    }


def fit(texts: str, new: str) -> object:
    """Fit BERTopic's defaults, note the clock, and then time `transform` on new texts."""
    from bertopic import BERTopic

    model = BERTopic()
    model.fit_transform(read(Path(texts)))
    fitted, rows = time.time(), read(Path(new))
    model.transform(rows[:1000])  # compiles, which a long job would pay for only once
    start = time.time()
    model.transform(rows)
    return {"fitted": fitted, "transformed": len(rows) / (time.time() - start)}


def evoc(vectors: str) -> object:
    """Give EVoC's layers of some vectors, and its seconds at first and once it has compiled."""
    from evoc import EVoC

    points, times = np.load(vectors), []
    for _ in range(2):
        start = time.perf_counter()
        model = EVoC(random_state=0).fit(points)
        times.append(time.perf_counter() - start)
    return {"seconds": times, "layers": [layer.tolist() for layer in model.cluster_layers_]}


def _by_svm(features: np.ndarray, gold: list[str], coded: int) -> float:
    """Train on the categories' names, which come first, and the coded rows. Score the others."""
    from sklearn.svm import LinearSVC

    labels = [*sorted(set(gold)), *gold]
    known = len(labels) - len(gold) + coded
    model = LinearSVC(random_state=0).fit(features[:known], labels[:known])
    return model.score(features[known:], labels[known:])


def coding(path: str, *coded: str) -> object:
    """Give a linear SVM's accuracy, on MiniLM and on TF-IDF, for some numbers of coded rows."""
    from sentence_transformers import SentenceTransformer
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_union

    file = Path(path)
    texts, gold = shuffled(file) if file.parent.name == "full" else (read(file), read(file, "gold"))
    texts = [*sorted(set(gold)), *texts]
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    features = {
        "MiniLM": SentenceTransformer(ENCODER).encode(texts),
        "TF-IDF": make_union(TfidfVectorizer(ngram_range=(1, 2)), letters).fit_transform(texts),
    }
    return {
        f"{name}, {n}": _by_svm(features[name], gold, int(n)) for n in coded for name in features
    }


def code(path: str) -> object:
    """Code a whole set from 500 of its rows, by MiniLM and a linear SVM."""
    from sentence_transformers import SentenceTransformer

    texts, gold = shuffled(Path(path))
    return _by_svm(SentenceTransformer(ENCODER).encode([*sorted(set(gold)), *texts]), gold, 500)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (quality, fit, evoc, coding, code)}
    print(json.dumps(jobs[sys.argv[1]](*sys.argv[2:])))
