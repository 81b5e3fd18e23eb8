"""Distil the bundled fastText model from sentence encoders: `python tools/distil.py CACHE`.

The student adds up its words' vectors, so a word's length is its learned weight. A word is the mean
of its character n-grams' rows and a row of its own, which a mistyped word has to do without.
"""

import hashlib
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import fasttext
import numpy as np
import torch
from bags import Bags
from composing import composed, short_forms, written
from phrases import compounds, phrases, ranked_words
from sources import DATA, princeton, word_levels
from student import model_rows, word_vectors
from teachers import targets

from woffle import parse
from woffle.schemes.bundled import Heading

DIMENSIONS = 192
VOCABULARY = 110_000  # each word costs 110 bytes of model and a microsecond of loading
BUCKETS = 120_000  # for n-grams of 3 to 5 characters
SHORT = 3  # the most words in a composed phrase that the slow teacher reads


class Corpus(NamedTuple):
    """Distinct texts: the vocabulary, then more that both teachers `read`, then the rest."""

    texts: list[str]
    read: int
    headings: dict[str, Heading]  # of the composed phrases


def distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))


def gather() -> Corpus:
    """Collect the texts to learn from."""
    with princeton() as wordnet:
        synsets = list(wordnet.all_synsets())
    ranked = ranked_words(synsets, word_levels())[:VOCABULARY]
    needed = set(" ".join(parse(written())).split())
    spare = [word for word in ranked if word not in needed][: VOCABULARY - len(needed)]
    kept = needed.union(spare)
    vocabulary = [word for word in distinct([*ranked, *sorted(needed)]) if word in kept]
    typed, kinds = zip(*sorted(composed(), key=lambda pair: pair[1]), strict=True)
    headings = {text: kind for text, kind in zip(parse(typed), kinds, strict=True) if text}
    short = [text for text in headings if len(text.split()) <= SHORT]
    read = distinct([*vocabulary, *compounds(synsets), *short, *short_forms().values()])
    return Corpus(distinct([*read, *headings, *phrases(synsets, ranked)]), len(read), headings)


def numbered(headings: list[Heading]) -> tuple[torch.Tensor, torch.Tensor]:
    """Number each text's category, with -1 for none, and each category's section."""
    category = {heading: n for n, heading in enumerate(sorted(set(headings) - {()}))}
    sections = np.unique([heading[1] for heading in category], return_inverse=True)[1]
    return torch.tensor([category.get(heading, -1) for heading in headings]), torch.tensor(sections)


def teach(corpus: Corpus, cache: Path) -> torch.Tensor:
    """Give each text's target, where a short form means what it stands for as well as itself."""
    row = {text: n for n, text in enumerate(corpus.texts)}
    typical = torch.tensor([row[text] for text in corpus.headings])
    taught = targets(corpus.texts, corpus.read, typical, DIMENSIONS, cache)
    for short, full in short_forms().items():
        taught[row[short]] = (taught[row[short]] + 2 * taught[row[full]]) / 3
    return taught


def train(model: Any, corpus: Corpus, taught: torch.Tensor) -> torch.Tensor:
    """Give the model's input rows."""
    torch.manual_seed(0)
    words = distinct([*model.words, *" ".join(corpus.texts).split()])
    number = {word: n for n, word in enumerate(words)}
    texts = Bags([[number[word] for word in text.split()] for text in corpus.texts])
    start = 0.01 * torch.randn(len(words), DIMENSIONS)
    start[[number[word] for word in corpus.texts[:VOCABULARY]]] += taught[:VOCABULARY] / 2
    kinds = numbered([corpus.headings.get(text, ()) for text in corpus.texts])
    vectors = word_vectors(start, texts, taught, *kinds)
    return model_rows(model, words, vectors, texts.rows.bincount(minlength=len(words)))


def blank_model(words: list[str]) -> Any:
    """Have fastText lay out a model of these words, labelled as woffle's `embed` expects."""
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "words.txt")
        text.write_text(f"__label__weighted {' '.join(words)}\n", "utf-8")
        shape = {"dim": DIMENSIONS, "bucket": BUCKETS, "minn": 3, "maxn": 5}
        return fasttext.train_supervised(str(text), lr=0, epoch=1, thread=1, verbose=0, **shape)


def save(model: Any, rows: torch.Tensor, folder: Path) -> Path:
    """Quantize the rows into the model, and name its file after its contents."""
    model.set_matrices(np.ascontiguousarray(rows.numpy()), np.zeros((1, DIMENSIONS)))
    model.quantize(dsub=2, qnorm=True)
    for old in folder.glob("*.ftz"):
        old.unlink()
    path = folder / "new.ftz"
    model.save_model(str(path))
    digest = hashlib.sha256(path.read_bytes()).hexdigest()[:8]
    return path.rename(folder / f"english-{digest}.ftz")


def main(cache: Path) -> None:
    corpus = gather()
    model = blank_model(corpus.texts[:VOCABULARY])
    print(save(model, train(model, corpus, teach(corpus, cache)), DATA))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
