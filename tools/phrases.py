"""The vocabulary of the bundled model, and the phrases that it learns from."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from nltk.corpus.reader.wordnet import Synset
from transformers import AutoTokenizer

RANDOM_PHRASES = 130_000
LONGEST = 14  # words in a phrase; the teachers' time grows with it

# Tokenizers list whole words in order of frequency, brands and jargon among them.
TOKENIZERS = {
    "google-bert/bert-base-uncased": "",
    "openai-community/gpt2": "Ġ",
    "FacebookAI/xlm-roberta-base": "▁",
}
UNITS = ("", "", "", "g", "kg", "ml", "l", "oz", "cm", "mm", "gb", "w", "v", "x", " pack", " inch")


def words(text: str) -> list[str]:
    """Split as woffle's default rules do, for plain English."""
    return re.findall(r"[^\W_]+", text.lower().replace("'", ""))


def tokenizer_words(name: str, prefix: str) -> list[str]:
    """List a tokenizer's word-initial pieces in plain Latin letters, commonest first."""
    ids = AutoTokenizer.from_pretrained(name).get_vocab()
    pieces = (piece for piece in sorted(ids, key=ids.get) if piece.startswith(prefix))
    found = (piece.removeprefix(prefix).lower() for piece in pieces)
    return list(dict.fromkeys(word for word in found if re.fullmatch("[a-z0-9]+", word)))


def ranked_words(synsets: list[Synset], levels: dict[str, int]) -> list[str]:
    """Rank words by all the evidence that they are in use, commonest first."""
    score: Counter[str] = Counter({word: 40 / level**1.5 for word, level in levels.items()})
    for synset in synsets:
        names = filter(str.islower, synset.lemma_names())  # the capitals are mostly Latin genera
        for word in words(" ".join([*names, synset.definition()])):
            score[word] += 0.03
    for name, prefix in TOKENIZERS.items():
        for rank, word in enumerate(tokenizer_words(name, prefix)):
            english = word in levels or prefix != "▁"
            score[word] += 3000 / (rank + 100) + 0.1 if english else 0.06 * (len(word) > 4)
    return sorted(filter(str.isalnum, score), key=lambda word: (-score[word], word))


def compounds(synsets: list[Synset]) -> list[str]:
    """List WordNet's common names of several words."""
    names = (name for synset in synsets for name in synset.lemma_names())
    return [" ".join(words(name)) for name in names if "_" in name and name.islower()]


def natural(synsets: list[Synset], rng: random.Random) -> Iterator[str]:
    """Yield WordNet's examples, and its names beside words that define them."""
    for synset in synsets:
        names = synset.lemma_names()
        gloss = words(synset.definition())
        yield from synset.examples()[:1]
        if synset.pos() == "n" and not synset.instance_hypernyms():
            keywords = [word for word in gloss if len(word) > 3]
            yield " ".join([*rng.sample(keywords, min(len(keywords), 2)), rng.choice(names)])
            if rng.random() < 0.5:
                yield " ".join([rng.choice(names), *gloss])


def filler(rng: random.Random) -> str:
    """Make up a quantity or a product code, so that the model learns how little they say."""
    number = str(int(10 ** rng.uniform(0, 3.5)))
    letters = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=rng.randint(1, 3)))
    return number + rng.choice(UNITS) if rng.random() < 0.7 else letters + number


def mixed(ranked: list[str], rng: random.Random) -> Iterator[str]:
    """Yield random phrases, which teach how much each word weighs beside the others."""
    odds = list(accumulate((rank + 30) ** -0.75 for rank in range(len(ranked))))
    for _ in range(RANDOM_PHRASES):
        phrase = rng.choices(ranked, cum_weights=odds, k=rng.randint(2, 5))
        if rng.random() < 0.15:
            phrase.insert(rng.randint(0, len(phrase)), filler(rng))
        yield " ".join(phrase)


def phrases(synsets: list[Synset], ranked: list[str]) -> list[str]:
    """List the texts that teach general English."""
    rng = random.Random(0)
    return [
        " ".join(words(text)[:LONGEST]) for text in [*natural(synsets, rng), *mixed(ranked, rng)]
    ]
