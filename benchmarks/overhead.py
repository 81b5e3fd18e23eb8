"""Time each stage of the toolkit, as a ratio to the direct library call that it stands for."""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import fasttext
import numpy as np
from sets import read
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from timing import seconds
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import woffle
from woffle.toolkit.centroids import STARTS

Call = Callable[[], object]
Race = tuple[str, Call, Call]  # a name, woffle's way, the direct one

PATIENCE = 20  # seconds, after which a race is not repeated
WORD = r"\w+"  # scikit-learn's own pattern drops words of one letter, and woffle keeps them


def read_texts(data: Path, rows: int) -> list[str]:
    """Take distinct texts, so that no stage gains by skipping repeats."""
    texts = read(data / "full" / "instacart.csv") + read(data / "full" / "repair_items.csv")
    return list(dict.fromkeys(woffle.strip(texts)))[:rows]


def counting(texts: list[str]) -> Iterator[Race]:
    counter, weigher = CountVectorizer(token_pattern=WORD), TfidfVectorizer(token_pattern=WORD)
    pieces = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 5))
    known, fitted = woffle.vocabulary(texts), TfidfVectorizer(token_pattern=WORD).fit(texts)

    def numbered() -> np.ndarray:
        split, ids = counter.build_analyzer(), counter.fit(texts).vocabulary_
        rows = [[ids[word] + 2 for word in split(text)[:12]] for text in texts]
        return np.array([row + [0] * (12 - len(row)) for row in rows])

    for name, stage, direct in [
        ("bag_of_words", woffle.bag_of_words, counter.fit_transform),
        ("tfidf", woffle.tfidf, weigher.fit_transform),
        ("tfidf, characters", woffle.tfidf(characters=True), pieces.fit_transform),
        ("tfidf, fitted", woffle.tfidf(vocabulary=known), fitted.transform),
    ]:
        yield race(name, texts, stage, direct)
    yield "sequences", lambda: woffle.sequences(texts, 12), numbered


def looking_up(texts: list[str], folder: Path) -> Iterator[Race]:
    terms, path, corpus = (
        woffle.vocabulary(texts).terms,
        folder / "glove.txt",
        folder / "corpus.txt",
    )
    table = dict(zip(terms, woffle.embed(terms), strict=True))
    path.write_text("".join(f"{w} {' '.join(map(str, v))}\n" for w, v in table.items()), "utf-8")
    corpus.write_text("\n".join(texts) + "\n", "utf-8")
    split = CountVectorizer(
        token_pattern=WORD, stop_words=list(woffle.stopwords())
    ).build_analyzer()
    blank = np.zeros_like(table[terms[0]])

    def averaged() -> np.ndarray:
        found = ([table[word] for word in split(text) if word in table] for text in texts)
        return np.array([np.mean(vectors or [blank], axis=0) for vectors in found])

    yield "word_vectors", lambda: woffle.word_vectors(texts, path), averaged

    used = woffle.train_fasttext(texts).f.getArgs()
    names = "dim", "epoch", "bucket", "minCount", "t", "thread", "verbose"
    settings = {name: getattr(used, name) for name in names}
    yield (
        "train_fasttext",
        lambda: woffle.train_fasttext(texts),
        lambda: fasttext.train_unsupervised(str(corpus), **settings),
    )


def encoding(texts: list[str], folder: Path) -> Iterator[Race]:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    from onnxruntime import InferenceSession
    from tokenizers import Padding, Tokenizer

    tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
    session = InferenceSession(folder / "onnx/model.onnx")

    def encode(batch: list[str]) -> np.ndarray:
        encodings = tokenizer.encode_batch(batch, padding=Padding())
        ids, mask = np.array([(each.ids, each.attention_mask) for each in encodings]).swapaxes(0, 1)
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        return normalize((session.run(None, feed)[0] * mask[..., None]).sum(axis=1))

    def batched(texts: list[str]) -> np.ndarray:
        ordered = sorted(texts, key=len)
        return np.vstack([encode(ordered[at : at + 64]) for at in range(0, len(ordered), 64)])

    yield race("transformer", texts, woffle.transformer(model=folder), batched)


def numeric(texts: list[str]) -> Iterator[Race]:
    dense, thin = woffle.embed(texts), woffle.tfidf(texts)
    pca, svd = PCA(50, random_state=0), TruncatedSVD(50, random_state=0)
    kmeans = KMeans(20, n_init=STARTS, random_state=0)
    for kind, matrix in ("dense", dense), ("sparse", thin):
        yield race(f"pca, {kind}", matrix, woffle.pca(components=50), pca.fit_transform)
        yield race(f"svd, {kind}", matrix, woffle.svd(components=50), svd.fit_transform)
        yield race(f"kmeans, {kind}", matrix, woffle.kmeans(k=20), kmeans.fit_predict)
    on_correlations = make_pipeline(StandardScaler(), PCA()).fit_transform
    yield race("principal_components", dense, woffle.principal_components, on_correlations)
    yield race("concepts", thin, woffle.concepts(components=50), svd.fit_transform)
    yield race("to_matrix", list(dense), woffle.to_matrix, np.stack)
    ragged = [row[: 1 + len(text) % 16] for row, text in zip(dense, texts, strict=True)]
    yield race("pad", ragged, woffle.pad, padded)


def padded(rows: list[np.ndarray]) -> np.ndarray:
    length = max(map(len, rows))
    return np.stack([np.pad(row, (0, length - len(row))) for row in rows])


def scoring(texts: list[str]) -> Iterator[Race]:
    polarity = SentimentIntensityAnalyzer().polarity_scores
    yield "sentiment.embed", lambda: woffle.sentiment.embed(texts), lambda: [*map(polarity, texts)]


def race(name: str, data: object, stage: Callable, direct: Callable) -> Race:
    return name, lambda: stage(data), lambda: direct(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds full/instacart.csv")
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--repeats", type=int, default=7, help="the quickest of these counts")
    parser.add_argument("--encoder", type=Path, help="an ONNX encoder's folder, for `transformer`")
    given = parser.parse_args()
    texts = read_texts(given.data, given.rows)

    print(f"| {len(texts):,} texts | woffle, s | direct, s | ratio |\n|---|--:|--:|--:|")
    with TemporaryDirectory() as folder:
        races = [*counting(texts), *looking_up(texts, Path(folder)), *numeric(texts)]
        races += [*scoring(texts), *(encoding(texts, given.encoder) if given.encoder else [])]
        for name, *calls in races:
            times = [[*map(seconds, calls)]]
            while len(times) < given.repeats and np.sum(times) < PATIENCE:
                times.append([*map(seconds, calls)])
            ours, direct = np.min(times, axis=0)
            print(f"| {name} | {ours:.3f} | {direct:.3f} | {ours / direct:.2f} |", flush=True)


if __name__ == "__main__":
    main()
