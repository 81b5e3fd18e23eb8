"""The peers' jobs, for the Python of an environment with BERTopic: `peers.py JOB ARGUMENT...`.

Each job prints its result as one line of JSON.
"""

import json
import sys
import time
from pathlib import Path

from sets import read, samples

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
CUTS = (6, 10, 16, 25, 40, 64, 100, 160, 250)


def _tiers(texts: list[str]) -> dict[str, list[list[str]]]:
    """Give each peer's candidate columns of labels for one list."""
    from bertopic import BERTopic
    from scipy.cluster.hierarchy import fcluster, ward
    from sentence_transformers import SentenceTransformer

    vectors = SentenceTransformer(ENCODER).encode(texts)
    model = BERTopic()
    topics, _ = model.fit_transform(texts, vectors)
    placed = model.reduce_outliers(texts, topics) if -1 in topics else topics
    words = {topic: [word for word, _ in model.get_topic(topic)] for topic in set(placed)}
    links = ward(model.umap_model.embedding_)
    return {
        "BERTopic, defaults": [[f"\0{topic}" for topic in topics]],
        **{
            f"BERTopic, outliers reassigned, {size}-keyword names": [
                [f"{' '.join(words[topic][:size])}\0{topic}" for topic in placed]
            ]
            for size in (1, 4)
        },
        "MiniLM, UMAP, Ward, best of 9 cuts": [
            [f"\0{group}" for group in fcluster(links, size, "maxclust")] for size in CUTS
        ],
    }


def quality(data: str) -> object:
    """Label every sample. Two topics can share their keywords, so a NUL and an id follow them."""
    columns = [(path, column) for path in samples(Path(data)) for column in ("text", "typed")]
    return {f"{path.stem} {column}": _tiers(read(path, column)) for path, column in columns}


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


def encode(texts: str) -> object:
    """Give the texts that the encoder embeds in a second, once it is loaded."""
    from sentence_transformers import SentenceTransformer

    model, rows = SentenceTransformer(ENCODER), read(Path(texts))
    start = time.perf_counter()
    model.encode(rows)
    return len(rows) / (time.perf_counter() - start)


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (quality, fit, encode)}
    print(json.dumps(jobs[sys.argv[1]](*sys.argv[2:])))
