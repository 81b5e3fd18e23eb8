"""fastText, trained on the user's own texts."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import fasttext
import numpy as np

from woffle._core.files import replacing
from woffle._core.narrow import narrow
from woffle._core.resources import FilePath
from woffle._core.settings import as_count
from woffle._core.texts import Texts, as_texts
from woffle.stage import stage

TOKENS_SEEN = 1_000_000  # over all epochs: a small corpus needs many passes, and more take longer
FEWEST_EPOCHS, MOST_EPOCHS = 5, 500
BUCKETS_PER_WORD, MOST_BUCKETS = 20, 200_000  # fewer make unrelated n-grams share a vector
COMMON = 0.01  # words with more than this share of the corpus are sampled down


@stage
def train_fasttext(texts: Texts, /, *, dimensions: int = 64, epochs: int | None = None) -> Any:
    """Train a skip-gram model for `embed(model=...)`, on one thread so that it is repeatable.

    Keep it with its `save_model(path)`: a path pickles, and a model does not.

    >>> model = train_fasttext(["red wine", "white wine"], dimensions=8, epochs=5)
    >>> model.get_word_vector("wines").shape
    (8,)
    """
    lines = sorted(" ".join(text.split()) for text in as_texts(texts) if text.strip())
    if not lines:
        raise ValueError("texts holds no words; pass the texts to learn from")
    np.random.default_rng(0).shuffle(lines)
    corpus = "\n".join(lines) + "\n"
    words = corpus.split()
    enough = min(max(TOKENS_SEEN // len(words), FEWEST_EPOCHS), MOST_EPOCHS)
    with TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        path.write_bytes(corpus.encode(errors="replace"))
        model = fasttext.train_unsupervised(
            narrow(path),
            dim=as_count("dimensions", dimensions),
            epoch=enough if epochs is None else as_count("epochs", epochs),
            bucket=min(BUCKETS_PER_WORD * len(set(words)), MOST_BUCKETS),
            minCount=1,
            t=COMMON,
            label="\n",  # no word starts with one, so none is mistaken for a label
            thread=1,
            verbose=0,
        )
    model.save_model = partial(_save, model.f)
    return model


def _save(weights: Any, path: FilePath) -> None:
    """Save a model, whatever letters its path has."""
    with replacing(Path(path).expanduser()) as draft:
        weights.saveModel(narrow(draft))
