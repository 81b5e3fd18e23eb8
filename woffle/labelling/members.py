"""What a step of the cascade takes, and what it gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, islice
from typing import NamedTuple, Self

import numpy as np

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import Floats
from woffle.labelling.corpus import Corpus, Reading
from woffle.language.words import has_words

GIST = 40  # the commonest words, which stand for what a cluster is about
CONSULTED = 7  # members asked how a phrase is spelled


class Label(NamedTuple):
    """A name, the step that found it, and the share of the cluster's rows that it covers."""

    text: str
    step: str
    coverage: float


class Members(tuple[str, ...]):
    """A cluster's distinct texts as typed, commonest first, and the `rows` of each."""

    rows: Sequence[float]
    corpus: Corpus
    scale: int  # above 1 if these are a sample, of one text in so many
    total: float  # of `rows`

    def __new__(
        cls, texts: Iterable[str], rows: Sequence[float], corpus: Corpus, scale: int = 1
    ) -> Self:
        members = super().__new__(cls, texts)
        members.rows, members.corpus, members.scale, members.total = rows, corpus, scale, sum(rows)
        return members

    @classmethod
    def of(cls, texts: Texts, corpus: Corpus | None = None) -> "Members":
        """Count a cluster's texts, less the blank ones; with no corpus they are their own."""
        if isinstance(texts, Members):
            return texts
        counts = Counter(sorted(filter(has_words, as_texts(texts)))).most_common()
        unique = [text for text, _ in counts]
        return cls(unique, [rows for _, rows in counts], corpus or Corpus(unique))

    @cached_property
    def readings(self) -> list[Reading]:
        return list(map(self.corpus.readings.__getitem__, self))

    @cached_property
    def lines(self) -> list[str]:
        return [reading.line for reading in self.readings]

    @property
    def size(self) -> float:
        """The rows of the whole cluster."""
        return self.total * self.scale

    def share(self, chosen: Iterable[object]) -> float:
        """Give the share of rows whose member is chosen."""
        return sum(compress(self.rows, chosen)) / self.total

    def holding(self, phrase: str) -> list[bool]:
        """Say which members hold a phrase of keys."""
        padded = f" {phrase} "
        return [padded in line for line in self.lines]

    def tally(self, bags: Sequence[Iterable[str]]) -> Counter[str]:
        """Count the rows for each thing in a bag, given a bag for each member."""
        counts = Counter(chain.from_iterable(bags))
        for bag, rows in zip(bags, self.rows, strict=True):
            if rows != 1:
                for thing in bag:
                    counts[thing] += rows - 1  # type: ignore[assignment]
        return counts

    @cached_property
    def words(self) -> Counter[str]:
        """The rows that hold each key."""
        return self.tally([reading.words for reading in self.readings])

    @cached_property
    def heads(self) -> Counter[str]:
        """The rows that each key is the head of."""
        return self.tally([(reading.head,) for reading in self.readings])

    @cached_property
    def _centre(self) -> Floats:
        keys, rows = zip(*self.words.most_common(GIST), strict=True)
        centre = np.dot(
            np.array(rows, np.float32), list(map(self.corpus.vectors.__getitem__, keys))
        )
        return np.asarray(centre / max(np.sqrt(centre @ centre), 1e-9))

    def relevance(self, key: str) -> float:
        """Give the cosine between a key and the members' words, or 1 if the corpus cannot embed."""
        if not (self.corpus.embed and self.corpus.english):
            return 1
        vector = self.corpus.vectors[key]
        return max(
            0.1, round(float(vector @ self._centre) / max(float(vector @ vector), 1e-9) ** 0.5, 3)
        )

    def spell(self, phrase: str) -> str:
        """Write a phrase of keys as the members do: in the first form that two of them share."""
        forms: list[str] = []
        for text in islice(compress(self, self.holding(phrase)), CONSULTED):
            if (form := self.corpus.as_typed(phrase, text)) in forms:
                return form
            forms += [form] if form else []
        if forms:
            return forms[0]
        return (
            " ".join(map(self.spell, phrase.split())) if " " in phrase else phrase.replace("_", " ")
        )


Step = Callable[[Members], Label | str | None]
