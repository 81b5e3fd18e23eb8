"""`learn_vectors`: the one space in which a corpus, and any later text, is placed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from woffle._core.neighbours import blocks, spread
from woffle._core.texts import Texts
from woffle._core.vectors import Floats
from woffle.embedding import pooling
from woffle.embedding.adapting import STUDIED, Adapter
from woffle.embedding.bags import Bags, among, as_forms, language_of, phrases
from woffle.embedding.calling import Embedded, Embedder, is_steady
from woffle.embedding.keywords import Emphasis
from woffle.embedding.lexicon import Lexicon
from woffle.language.english import Language
from woffle.language.readings import Readings
from woffle.stage import Frozen, freeze, stage

BATCH = 50_000  # texts that are embedded at a time


def _words(texts: Iterable[str]) -> list[str]:
    return sorted({word for text in texts for word in text.split()})


def _vectors(bags: Bags, embed: Embedder, memo: Embedded) -> list[Floats]:
    """Give the unit vectors of the words in some bags, and then of their texts."""
    return np.split(memo.recalled(embed, bags.words + bags.texts), [len(bags.words)])


@dataclass(frozen=True, eq=False, repr=False)
class Encoder(Frozen):
    """Gives each text a unit vector in the space of one corpus; a blank one gets zeros."""

    embed: Embedder
    language: Language
    words: Sequence[str]  # of the corpus, until a table holds them
    emphasis: Emphasis
    adapter: Adapter

    @cached_property
    def _memo(self) -> Embedded:
        return Embedded({}, np.empty((0, len(self.adapter.usual)), np.int8))

    def __call__(self, readings: Texts, /) -> Floats:
        unique, rows = phrases(as_forms(readings))
        vectors = np.zeros((len(rows), len(self.adapter.usual)), np.float32)
        for part in blocks(len(unique), 1, BATCH):
            bags = Bags.of(unique[part], self.language)
            points = self.emphasis(bags, *_vectors(bags, self.embed, self._memo))
            wanted = np.flatnonzero((rows >= part.start) & (rows < part.stop))
            vectors[wanted] = self.adapter(bags, points)[rows[wanted] - part.start]
        return vectors

    def portable(self, also: Iterable[str] = ()) -> Self:
        """Swap the bundled model, if that is what embeds, for a table of the words that matter."""
        if self.embed not in (pooling.embed, pooling.embed(model=None)):
            return self
        return replace(self, embed=Lexicon.bundled(self.words, self.language, also), words=[])

    def knowing(self, readings: Texts, /) -> Self:
        """Add the words of more texts to the table, and change none that is there."""
        words = _words(as_forms(readings))
        if not isinstance(self.embed, Lexicon):
            return replace(self, words=sorted({*self.words, *words}))
        return replace(self, embed=self.embed.joined(words, self.language))


def plain_vectors(encode: Callable[[Readings], Floats], readings: Readings) -> Floats:
    """Give the unit vectors that an encoder starts from; any other stage has only its own."""
    if isinstance(encode, Encoder):
        return encode._memo.recalled(encode.embed, readings)
    return encode(readings)


def _embedded(embed: Embedder, texts: list[str], words: list[str]) -> tuple[Embedder, Embedded]:
    """Embed a batch and every word. Where the batch matters, embed all, and give a table of it."""
    if is_steady(embed, texts):
        batch = [texts[row] for row in spread(len(texts), BATCH)]
        return embed, Embedded.of(embed, list(dict.fromkeys(batch + words)))
    memo = Embedded.of(embed, list(dict.fromkeys(texts + words)))
    return Lexicon.of(memo), memo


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
    texts = sorted(filter(str.strip, dict.fromkeys(forms)))
    language, words = language_of(forms), _words(texts)
    embed, memo = _embedded(freeze(embed, texts) if texts else pooling.embed, texts, words)
    studied = {texts[row] for row in spread(len(texts), STUDIED)}
    bags = Bags.of(phrases(among(forms, studied))[0], language)
    of_words, of_texts = _vectors(bags, embed, memo)
    emphasis = Emphasis.learn(bags, of_words)
    adapter = Adapter.learn(bags, emphasis(bags, of_words, of_texts))
    encoder = Encoder(embed, language, words, emphasis, adapter)
    vars(encoder)["_memo"] = memo
    return encoder
