"""What a step of the cascade takes, and what it gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, islice
from typing import NamedTuple, Self

from woffle.labelling.corpus import Corpus, has_words
from woffle.texts import Texts, as_texts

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

    def __new__(cls, texts: Iterable[str], rows: Sequence[float], corpus: Corpus) -> Self:
        members = super().__new__(cls, texts)
        members.rows, members.corpus = rows, corpus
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
    def lines(self) -> list[str]:
        return [self.corpus.readings[text].line for text in self]

    @cached_property
    def total(self) -> float:
        return sum(self.rows)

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
        return self.tally([self.corpus.readings[text].words for text in self])

    @cached_property
    def heads(self) -> Counter[str]:
        """The rows that each key is the head of."""
        return self.tally([(self.corpus.readings[text].head,) for text in self])

    def spell(self, phrase: str) -> str:
        """Write a phrase of keys as most of the members do."""
        holders = islice(compress(self, self.holding(phrase)), CONSULTED)
        forms = [form for text in holders if (form := self.corpus.as_typed(phrase, text))]
        if forms:
            return max(forms, key=forms.count)
        return (
            " ".join(map(self.spell, phrase.split())) if " " in phrase else phrase.replace("_", " ")
        )


Step = Callable[[Members], Label | str | None]
