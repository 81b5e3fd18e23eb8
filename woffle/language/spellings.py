"""`Spellings`: what a corpus shows of how its words are written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from woffle._core.vectors import Floats
from woffle.language.english import Language
from woffle.language.evidence import COMPANIONS, PER_COMPANION, PER_MISTYPING
from woffle.language.keys import Keys
from woffle.language.languages import language_of
from woffle.language.segments import is_unspaced, segmented, shared_runs
from woffle.language.shortenings import acronyms, clippings
from woffle.language.typos import Speller, count_words
from woffle.language.words import unmarked
from woffle.stage import Frozen

NAMES = 0.25  # the least share of names among the known words of a column of places or people


class Spelled(NamedTuple):
    """Three forms of each text."""

    bold: list[str]  # with every likely correction and expansion
    plain: list[str]  # with only the sure ones
    keys: list[str]  # equal for texts that are surely one


def _marked(words: Iterable[str], language: Language) -> frozenset[str]:
    """Find the words that only their accents tell from another accented word: pâte and pâté."""
    bare = {word: unmarked(word, language.letters) for word in words if not word.isascii()}
    bare = {word: letters for word, letters in bare.items() if letters != word}
    uses = Counter(bare.values())
    return frozenset(w for w in bare if uses[bare[w]] > 1 and not language.is_english)


def _are_names(counts: Mapping[str, float], language: Language) -> bool:
    """Judge by the distinct words, since a few brands can be in most rows of a list of goods."""
    known = [word for word in counts if word in language.ranks]
    return sum(map(language.is_name, known)) > NAMES * (len(known) + 20)


def _replaced(words: list[str], changes: Mapping[str, str]) -> str:
    return " ".join(map(changes.get, words, words))


@dataclass(frozen=True, eq=False, repr=False)
class Spellings(Frozen):
    """Respells any parsed text by one corpus.

    >>> import numpy as np
    >>> texts = ["cement", "cemnet", "fuel oil", "fusel oil"]
    >>> spellings = Spellings.of(texts, np.ones(4))
    >>> spellings(texts).bold, spellings(texts).plain
    (['cement', 'cement', 'fuel oil', 'fuel oil'], ['cement', 'cement', 'fuel oil', 'fusel oil'])
    """

    language: Language
    counts: Mapping[str, float]  # the rows that hold each word; codes and numbers are left out
    mistyping: float
    proper: bool  # whether the texts are names, among which Oak and Oaks are two
    marked: frozenset[str]
    clippings: Mapping[str, str]
    acronyms: Mapping[str, str]
    runs: Mapping[str, float]

    @classmethod
    def of(cls, texts: Sequence[str], weights: Floats, language: str | None = None) -> Self:
        """Learn from parsed texts, in a language that is named, or else is told from them."""
        every = count_words(texts, weights)
        spoken, rows = language_of(every, language), defaultdict[str, float](float)
        for text, weight in zip(texts, weights.clip(1).tolist(), strict=True):
            rows[text] += weight
        counts = {word: n for word, n in every.items() if word.isalpha()}
        speller = Speller(counts, spoken)
        spellings = cls(
            spoken,
            counts,
            speller.mistyping,
            _are_names(counts, spoken),
            _marked(counts, spoken),
            clippings(rows, counts, spoken),
            acronyms(rows, every, spoken),
            shared_runs(every),
        )
        vars(spellings)["_speller"] = speller  # which has already guessed at every word
        return spellings

    @cached_property
    def _speller(self) -> Speller:
        speller = Speller(self.counts, self.language)
        speller.mistyping = self.mistyping
        return speller

    def sure(self, word: str, companions: int = 0) -> str:
        """Correct a word if the evidence allows, in a text of so many other words."""
        _, meant, evidence = self._speller.guess(word)
        if evidence + PER_MISTYPING * self.mistyping + PER_COMPANION * companions <= 0:
            return word
        return " ".join(self.sure(each, companions) for each in meant.split())

    def corrections(self) -> dict[str, str]:
        """Give the corpus's sure typos, as they are in a text of two words."""
        return {word: meant for word in self.counts if (meant := self.sure(word, 1)) != word}

    def _written_out(self, word: str) -> str:
        """Split a word of a script with no spaces, or expand an abbreviation as the corpus does."""
        if is_unspaced(word):
            return segmented(word, self.runs)
        long = self.language.abbreviations.get(word, word)
        return long if all(map(self.counts.__contains__, long.split())) else word

    def _bold(self, word: str) -> str:
        if (long := self._written_out(self.clippings.get(word, word))) != word:
            return long
        if word in self.language.ranks:
            return word
        if self.language.is_english:
            word = unmarked(word)
        meant = self._speller.guess(word).meant if len(word) > 3 else word
        return " ".join(self.sure(each, COMPANIONS) for each in meant.split())

    def __call__(self, texts: Sequence[str], /) -> Spelled:
        words = set(" ".join(texts).split())
        bold = {word: new for word in words if (new := self._bold(word)) != word}
        written = {word: new for word in bold if (new := self._written_out(word)) != word}
        sure = [{word: self.sure(word, n) for word in bold} for n in range(COMPANIONS + 1)]
        plain = [corrections | written for corrections in sure]
        bolder, plainer, surer = list(texts), list(texts), list(texts)
        for row, text in enumerate(texts):
            if not bold.keys().isdisjoint(split := text.split()):
                n = min(len(split) - 1, COMPANIONS)
                changes = (_replaced(split, each) for each in (bold, plain[n], sure[n]))
                bolder[row], plainer[row], surer[row] = changes
        keys = Keys(self.language, self.marked, self.proper)(surer)
        return Spelled(list(map(self.acronyms.get, texts, bolder)), plainer, keys)
