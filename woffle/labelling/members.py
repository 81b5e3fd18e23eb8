"""What a step of the cascade takes, and what it gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, compress, islice
from typing import NamedTuple, Self

from woffle._core.texts import Texts, as_texts
from woffle.labelling.corpus import Corpus, Reading
from woffle.labelling.negation import BOND, unbound
from woffle.language.words import has_words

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
    total: float  # of `rows`
    left_out: dict[Label, set[str]]  # the members that each label found so far is not true of

    def __new__(cls, texts: Iterable[str], rows: Sequence[float], corpus: Corpus) -> Self:
        members = super().__new__(cls, texts)
        members.rows, members.corpus, members.total, members.left_out = rows, corpus, sum(rows), {}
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

    def label(self, text: str, step: str, covers: Iterable[object]) -> Label:
        """Make a label of the members that it `covers`, and note those that it leaves out."""
        covered = list(map(bool, covers))
        label = Label(text, step, self.share(covered))
        self.left_out[label] = {
            member for member, yes in zip(self, covered, strict=True) if not yes
        }
        return label

    def spell(self, phrase: str) -> str:
        """Write a phrase of keys as the members do: in the first form that two of them share."""
        forms: list[str] = []
        for text in islice(compress(self, self.holding(phrase)), CONSULTED):
            if (form := self.corpus.as_typed(phrase, text)) in forms:
                return form
            forms += [form] if form else []
        if forms:
            return forms[0]
        keys = phrase.split()
        return " ".join(
            map(self.spell, keys) if len(keys) > 1 and BOND not in phrase else unbound(keys)
        )


Step = Callable[[Members], Label | str | None]
