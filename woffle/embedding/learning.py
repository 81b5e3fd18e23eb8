"""`learn_vectors`: the one space in which a corpus, and any later text, is placed."""

from collections.abc import Iterable, MutableMapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from woffle._core.neighbours import blocks, spread
from woffle._core.texts import Texts
from woffle._core.vectors import Floats, reordered
from woffle.embedding import pooling
from woffle.embedding.adapting import STUDIED, Adapter
from woffle.embedding.bags import Bags, as_forms, language_of, phrases
from woffle.embedding.calling import NARROWEST, Bytes, Embedder, embedded, steadily, unpacked
from woffle.embedding.keywords import Emphasis
from woffle.embedding.lexicon import Lexicon
from woffle.stage import Frozen, freeze, stage

BATCH = 50_000  # texts that are encoded at a time

Memo = MutableMapping[str, Bytes]


def _words(texts: Iterable[str]) -> list[str]:
    return sorted({word for text in texts for word in text.split()})


def _recalled(memo: Memo, texts: Sequence[str], width: int) -> Floats:
    return unpacked(np.array([memo[text] for text in texts], np.int8).reshape(-1, width))


@dataclass(frozen=True, eq=False, repr=False)
class Encoder(Frozen):
    """Gives each text a unit vector in the space of one corpus; a blank one gets zeros."""

    embed: Embedder
    emphasis: Emphasis
    adapter: Adapter
    words: Sequence[str]

    @cached_property
    def _memo(self) -> dict[str, Bytes]:
        """What `embed` gave while this was learned."""
        return {}

    def _emphasised(self, bags: Bags, memo: Memo) -> Floats:
        """Embed whatever `memo` lacks, and add the words to it."""
        width = len(self.adapter.usual)
        new = [text for text in dict.fromkeys(bags.words + bags.texts) if text not in memo]
        rows = embedded(self.embed, new)
        if new and rows.shape[1] != width:
            raise ValueError("embed gave rows of another width than before; pass the fitted one")
        known = {**memo, **dict(zip(new, rows, strict=True))}
        memo.update({word: known[word].copy() for word in bags.words if word not in memo})
        words, texts = (_recalled(known, part, width) for part in (bags.words, bags.texts))
        return self.emphasis(bags, words, texts)

    def __call__(self, readings: Texts, /) -> Floats:
        (unique, rows), width = phrases(as_forms(readings)), len(self.adapter.usual)
        vectors = np.zeros((len(unique), width), np.float32)
        memo = {**self._memo, "": np.zeros(width, np.int8)}
        for part in blocks(len(unique), 1, BATCH):
            bags = Bags.of(unique[part], self.emphasis.language)
            vectors[part] = self.adapter(bags, self._emphasised(bags, memo))
        return reordered(vectors, rows)

    def portable(self) -> Self:
        """Swap the bundled model, if that is what embeds, for a table of the words that matter."""
        if self.embed not in (pooling.embed, pooling.embed(model=None)):
            return self
        return replace(self, embed=Lexicon.bundled(self.words, self.emphasis.language))

    def knowing(self, readings: Texts, /) -> Self:
        """Add the words of more texts to the table, and change none that is there."""
        words = _words(as_forms(readings))
        if not isinstance(self.embed, Lexicon):
            return replace(self, words=sorted({*self.words, *words}))
        return replace(self, embed=self.embed.joined(words, self.emphasis.language))


def _studied(embed: Embedder, bags: Bags, forms: Sequence[str]) -> tuple[Embedder, Memo]:
    """Embed some bags. If that depends on the batch, make a table of all the forms stand in."""
    texts = list(dict.fromkeys(bags.texts))
    rows, words = embedded(embed, texts), sorted(set(bags.words).difference(texts))
    if (more := steadily(embed, words, rows.shape[1])) is not None:
        return embed, dict(zip(texts + words, np.vstack([rows, more]), strict=True))
    texts = sorted({*forms, *_words(forms)})
    rows = embedded(embed, texts)
    table = Lexicon(texts, rows, np.ones(len(texts), np.float32), "")
    return table, dict(zip(texts, rows, strict=True))


@stage
def learn_vectors(readings: Texts, /, *, embed: Embedder = pooling.embed) -> Encoder:
    """Learn which words matter in a corpus, the company that they keep, and its neighbourhoods.

    >>> encode = learn_vectors(["red brick", "house brick", "sea salt", "rock salt"])
    >>> brick, salt, new = encode(["red brick", "sea salt", "facing bricks"])
    >>> bool(new @ brick > new @ salt)
    True
    """
    if not callable(embed):
        raise TypeError(f"embed is {embed!r}; it must be a stage, or any function")
    forms = as_forms(readings)
    language, unique = language_of(forms), [each for each in phrases(forms)[0] if each[0]]
    texts = list(dict.fromkeys(text for text, _ in unique))
    bags = Bags.of([unique[row] for row in spread(len(unique), STUDIED)], language)
    embed, memo = _studied(freeze(embed, texts) if texts else pooling.embed, bags, texts)
    width = max(map(len, memo.values()), default=NARROWEST)
    words, wholes = (_recalled(memo, part, width) for part in (bags.words, bags.texts))
    emphasis = Emphasis.learn(bags, words, language)
    points = emphasis(bags, words, wholes)
    encoder = Encoder(embed, emphasis, Adapter.learn(bags, points, language), _words(texts))
    encoder._memo.update(memo)
    return encoder
