"""Training: first a vector for each word, and then n-grams that add up to those vectors."""

import random
from collections.abc import Callable
from string import ascii_lowercase
from typing import Any

import torch
from bags import Bags
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn.functional import cosine_similarity, cross_entropy, embedding_bag, normalize

BATCH = 4096
WORD_EPOCHS, WORD_RATE = 5, 0.05
GRAM_EPOCHS, GRAM_RATE = 12, 0.2
CATEGORY, SECTION = 0.35, 0.45  # the pulls to a text's own: more suits broad tiers, less fine ones
CONTRAST = 0.07  # the weight of telling categories apart, beside that of following the teachers
SHARPNESS = 15  # turns cosines into the odds of categories
MISSPELLINGS = 5  # kept for each word
GRAM_SAMPLES = 300_000  # spellings in each epoch

Loss = Callable[[Tensor, Tensor], Tensor]  # of a batch's sums of rows, and its numbers


def fit(rows: Tensor, bags: Bags, loss: Loss, epochs: list[Tensor], rate: float) -> Tensor:
    """Fit rows so that the sum of each bag has a low loss, with Adagrad on each row as a whole."""
    squares = torch.full((len(rows),), 1e-3)
    for epoch, order in enumerate(epochs):
        for batch in order.split(BATCH):
            members, starts = bags.take(batch)
            used, places = members.unique(return_inverse=True)
            sums = embedding_bag(members, rows, starts, mode="sum").requires_grad_()
            loss(sums, batch).backward()
            holds = csr_array((torch.ones(len(places)), places, [*starts.tolist(), len(places)]))
            slopes = torch.from_numpy(holds.T @ sums.grad.numpy())
            squares[used] += slopes.square().mean(dim=1)
            steps = rate * (1 - epoch / len(epochs)) / squares[used].sqrt()
            rows.index_add_(0, used, slopes.mul_(-steps[:, None]))
    return rows


def centres(points: Tensor, groups: Tensor) -> Tensor:
    """Give the direction of each numbered group."""
    sums = torch.zeros(int(groups.max()) + 1, points.shape[1])
    return normalize(sums.index_add_(0, groups, points))


def word_vectors(
    start: Tensor, texts: Bags, taught: Tensor, kinds: Tensor, sections: Tensor
) -> Tensor:
    """Fit words so that each text's sum points where it is `taught`, and towards its kind.

    `kinds` numbers each text's category, or is -1, and `sections` numbers each category's section.
    """
    placed, wanted = kinds >= 0, taught.clone()
    categories = centres(taught[placed], kinds[placed])
    pulls = CATEGORY * categories + SECTION * centres(categories, sections)[sections]
    wanted[placed] += pulls[kinds[placed]]

    def loss(sums: Tensor, batch: Tensor) -> Tensor:
        odds = SHARPNESS * normalize(sums[placed[batch]]) @ categories.T
        confusion = cross_entropy(odds, kinds[batch][placed[batch]], reduction="sum")
        return CONTRAST * confusion - cosine_similarity(sums, wanted[batch]).sum()

    epochs = [torch.randperm(len(taught)) for _ in range(WORD_EPOCHS)]
    return fit(start, texts, loss, epochs, WORD_RATE)


def mistype(word: str, rng: random.Random) -> str:
    """Drop, add, change or swap a letter of a word that is long enough to survive it."""
    if len(word) < 5:
        return word
    at, letter = rng.randrange(1, len(word) - 1), rng.choice(ascii_lowercase)
    head, here, after, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    slips = (after, letter + here + after, letter + after, after + here, here + here + after)
    return head + rng.choice(slips) + tail


def model_rows(model: Any, words: list[str], vectors: Tensor, counts: Tensor) -> Tensor:
    """Fit n-grams to words, spelt well or badly, and give each known word a row for the rest."""
    rng, known = random.Random(0), len(model.words)
    forms = words + [mistype(word, rng) for _ in range(MISSPELLINGS) for word in words]
    grams = Bags([ids[ids >= known].tolist() for _, ids in map(model.get_subwords, forms)])

    def loss(sums: Tensor, batch: Tensor) -> Tensor:
        return (sums / grams.sizes[batch, None] - vectors[batch % len(words)]).square().sum()

    odds = counts.sqrt().repeat(MISSPELLINGS + 1) * (grams.sizes > 0)
    epochs = [odds.multinomial(GRAM_SAMPLES, replacement=True) for _ in range(GRAM_EPOCHS)]
    rows = fit(torch.zeros(model.get_input_matrix().shape), grams, loss, epochs, GRAM_RATE)

    # fastText takes a plain mean of a word's own row and its n-grams' rows.
    pieces, starts = grams.take(torch.arange(known))
    spelt = embedding_bag(pieces, rows, starts, mode="sum")
    rows[:known] = vectors[:known] * (grams.sizes[:known, None] + 1) - spelt
    return rows
