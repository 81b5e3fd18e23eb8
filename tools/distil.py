"""Distil the bundled fastText model from sentence encoders: `python tools/distil.py CACHE`.

The student adds up its words' vectors, so a word's length is its learned weight. A word is the mean
of its character n-grams' rows plus a row of its own, which a mistyped word has to do without.
"""

import hashlib
import random
import sys
import tempfile
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import fasttext
import numpy as np
import torch
from phrases import phrases, ranked_words
from sources import DATA, princeton, word_levels
from teachers import targets
from torch.nn.functional import cosine_similarity, embedding_bag

DIMENSIONS = 192
VOCABULARY = 110_000  # each word costs 110 bytes of model and a microsecond of loading
BUCKETS = 120_000  # for n-grams of 3 to 5 characters
EPOCHS = 6
BATCH = 1024
RATE = 0.15
TYPOS = 0.15  # the share of words mistyped in each epoch
STRANGERS = 0.1  # the share of words that go without their own row, as unknown words will
MISSPELLINGS = 3  # kept for each word


def blank_model(words: list[str]) -> Any:
    """Have fastText lay out a model of these words, labelled as woffle's `embed` expects."""
    with tempfile.TemporaryDirectory() as folder:
        text = Path(folder, "words.txt")
        text.write_text(f"__label__weighted {' '.join(words)}\n", "utf-8")
        shape = {"dim": DIMENSIONS, "bucket": BUCKETS, "minn": 3, "maxn": 5}
        return fasttext.train_supervised(str(text), lr=0, epoch=1, thread=1, verbose=0, **shape)


def mistype(word: str, rng: random.Random) -> str:
    """Drop, add, change or swap a letter of a word that is long enough to survive it."""
    if len(word) < 5:
        return word
    at, letter = rng.randrange(1, len(word) - 1), rng.choice(ascii_lowercase)
    head, here, after, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = (after, letter + here + after, letter + after, after + here, here + here + after)
    return head + rng.choice(slips) + tail


class Bags:
    """Ragged lists of row numbers, from which a batch can be taken quickly."""

    def __init__(self, lists: list[Any]) -> None:
        self.sizes = torch.tensor([len(rows) for rows in lists])
        self.starts = self.sizes.cumsum(0) - self.sizes
        self.rows = torch.from_numpy(np.concatenate(lists).astype(np.int64))

    def take(self, chosen: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """Give the chosen lists joined, and where each starts."""
        sizes = self.sizes[chosen]
        offsets = sizes.cumsum(0) - sizes
        shifts = (self.starts[chosen] - offsets).repeat_interleave(sizes)
        return self.rows[shifts + torch.arange(len(shifts))], offsets


def train(model: Any, texts: list[str], wanted: torch.Tensor) -> torch.Tensor:
    """Fit the model's input rows by cosine loss, with Adagrad on each row as a whole."""
    rng, known = random.Random(0), len(model.words)
    torch.manual_seed(0)
    words = list(dict.fromkeys([*model.words, *" ".join(texts).split()]))
    number = {word: n for n, word in enumerate(words)}
    sentences = Bags([[number[word] for word in text.split()] for text in texts])
    forms = words + [mistype(word, rng) for _ in range(MISSPELLINGS) for word in words]
    grams = Bags([ids[ids >= known] for _, ids in map(model.get_subwords, forms)])
    rows, squares = 0.01 * torch.randn(known + BUCKETS, DIMENSIONS), torch.zeros(known + BUCKETS)

    for epoch in range(EPOCHS):
        for batch in torch.randperm(len(texts)).split(BATCH):
            word, starts = sentences.take(batch)
            typo = (torch.rand(len(word)) < TYPOS) & (grams.sizes[word] > 9)
            form = word + len(words) * typo * torch.randint(1, MISSPELLINGS + 1, word.shape)
            stranger = (torch.rand(len(word)) < STRANGERS) & (grams.sizes[word] > 9)
            has_row = (form < known) & ~stranger
            pieces, offsets = grams.take(form)
            used, places = torch.cat([word * has_row, pieces]).unique(return_inverse=True)
            part = rows[used].requires_grad_()
            vectors = 3 * embedding_bag(places[len(word) :], part, offsets, mode="mean")
            vectors = vectors + part[places[: len(word)]] * has_row[:, None]
            pooled = embedding_bag(torch.arange(len(word)), vectors, starts, mode="sum")
            loss = 1 - cosine_similarity(pooled, wanted[batch]).mean()
            loss.backward()
            squares[used] += part.grad.square().mean(dim=1)
            rate = RATE * (1 - epoch / EPOCHS) / (squares[used].sqrt() + 1e-9)
            rows.index_add_(0, used, -rate[:, None] * part.grad)
        print(f"epoch {epoch + 1}: cosine {1 - loss.item():.3f}", flush=True)

    # fastText takes a plain mean of a word's own row and its n-grams' rows.
    rows[known:] *= 3
    pieces, offsets = grams.take(torch.arange(known))
    spelled = embedding_bag(pieces, rows, offsets, mode="mean")
    rows[:known] = rows[:known] * (grams.sizes[:known, None] + 1) + spelled
    return rows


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
    cache.mkdir(exist_ok=True)
    with princeton() as wordnet:
        synsets = list(wordnet.all_synsets())
    words = ranked_words(synsets, word_levels())[:VOCABULARY]
    texts, model = phrases(synsets, words), blank_model(words)
    print(save(model, train(model, texts, targets(texts, DIMENSIONS, cache)), DATA))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
