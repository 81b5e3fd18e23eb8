"""Telling which of a corpus's words are typos, of what, and how surely."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from math import inf, log
from typing import NamedTuple

from Levenshtein import distance

from woffle._core.texts import word_counts
from woffle._core.vectors import Floats
from woffle.language.english import Language
from woffle.language.slips import LetterOdds, shortened, slips
from woffle.language.words import Memo

COMMONER = 4  # times: how far a word that is not in the dictionary must outnumber its typo
FAMILIAR = 5_000  # the greatest rank of a short word that a run-together word can hold
LONGEST_WORD = 30  # letters; a longer string is no slip of the hand

# Evidence, in nats, beside that of the slips. A correction is sure when it all comes to over 0.
SLIPS = {1: -1.75, 2: -7.0}  # by their number; less misses more typos, and joins fewer things
PER_LETTER = 0.5  # up to ten: a long word has few real neighbours
PER_SURPRISE = 0.4  # of each nat by which a word looks less English than its correction
NAME = -2.5  # if the correction is a name, and part of it as it gets rarer: both have near kin
SHORT = -4.0  # if the word has three letters, as codes do
RARE = -6.0  # if the word is a rare word or name
LOST_SPACE = 2.0
TIDIEST = -2.5  # the least `mistyping`: however clean a corpus, a glaring typo is one

_OPPOSITES = frozenset({"in", "im", "il", "ir", "de", "a", "dis", "re"})


class Guess(NamedTuple):
    """What a word was meant to be, and the evidence that the two words and their counts give."""

    meant: str
    evidence: float


def _most_slips(letters: int) -> int:
    return 0 if letters < 4 else 1 if letters < 8 else 2


def is_plain(word: str) -> bool:
    """Tell a word from a code, which is short, has a digit or a capital, or is a Roman numeral."""
    is_word = word.isalpha() and word.islower() and word.isascii()
    return is_word and 2 < len(word) <= LONGEST_WORD and bool(word.strip("ivxl"))


@lru_cache(maxsize=1)
def _letter_odds(dictionary: str) -> LetterOdds:
    return LetterOdds.of(dictionary[:400_000].replace("\n", " "))


class Speller:
    """Guesses what a word was meant to be, among words whose `counts` are known."""

    def __init__(self, counts: Mapping[str, float], language: Language) -> None:
        self.counts, self.language = counts, language
        self._fitted = Memo(self._guess)

    def guess(self, word: str) -> Guess:
        """Give the likeliest word one slip away, else two words, else a word two slips away."""
        return self._fitted[word] if word in self.counts else self._guess(word)

    @cached_property
    def mistyping(self) -> float:
        """Weigh how typo-ridden the corpus is: the log odds that an unknown word looks mistyped."""
        unknown = (self.guess(word) for word in self.counts if self._is_suspect(word))
        typos = [evidence > 0 for meant, evidence in unknown if " " not in meant]
        return max(TIDIEST, round(log((typos.count(True) + 1) / (typos.count(False) + 2)), 3))

    def _is_suspect(self, word: str) -> bool:
        return self.language.is_english and is_plain(word) and not self.language.is_real(word)

    def _guess(self, word: str) -> Guess:
        ways = (self._near(word, 1), self._splits(word), self._near(word, 2))
        for guesses in ways if self._is_suspect(word) else ():
            if best := max(guesses, default=None):
                return Guess(best[1], best[2] + RARE * (word in self.language.rare))
        return Guess(word, -inf)

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self.counts:
            if is_plain(word) and self._outnumbers(word, 1) and word not in self.language.negations:
                for form in shortened(word, self._slips_in(word)):
                    index[form].append(word)
        return dict(index)

    def _slips_in(self, meant: str) -> int:
        return _most_slips(len(meant)) if meant in self.language.ranks else len(meant) > 4

    def _outnumbers(self, word: str, typos: float) -> bool:
        needed = max(typos, 2 * typos - 2) if word in self.language.ranks else COMMONER * typos
        return self.counts.get(word, 0) >= needed

    def _is_opposite(self, typed: str, meant: str) -> bool:
        prefixes = {typed.removesuffix(meant), meant.removesuffix(typed)}
        return bool(prefixes & self.language.negations or prefixes & _OPPOSITES)

    def _near(self, word: str, size: int) -> Iterator[tuple[float, str, float]]:
        """Yield the words that are `size` slips away, each after its odds against the others."""
        typos = self.counts.get(word, 1)
        forms = shortened(word, size) if size <= _most_slips(len(word) + 1) else ()
        for meant in {meant for form in forms for meant in self._by_shortening.get(form, ())}:
            close = size <= self._slips_in(meant) and distance(word, meant) <= 2 * size
            if close and self._outnumbers(meant, typos) and not self._is_opposite(word, meant):
                made = slips(word, meant)
                if len(made) == size:
                    evidence = sum(made) + SLIPS[size] + self._evidence(word, meant)
                    yield sum(made) + log(self.counts[meant]), meant, evidence

    def _evidence(self, word: str, meant: str) -> float:
        surprise = _letter_odds(self.language.dictionary).surprise
        rarity = self.language.rank(meant) / len(self.language.ranks)
        return (
            min(log(self.counts[meant] / self.counts.get(word, 1)), 2)
            + PER_LETTER * (min(len(meant), 10) - 4)
            + PER_SURPRISE * min(max(surprise(word) - surprise(meant), 0), 8)
            + NAME * (1 if self.language.is_name(meant) else rarity)
            + SHORT * (len(word) < 4)
        )

    def _splits(self, word: str) -> Iterator[tuple[float, str, float]]:
        typos, language = self.counts.get(word, 1), self.language
        for at in range(1, len(word)):
            if word[:at] in self.counts and word[at:] in self.counts:
                short, long = sorted((word[:at], word[at:]), key=len)
                solid = len(short) > 3 or (len(long) > 3 and language.rank(short) <= FAMILIAR)
                plain = len(short) > 2 or short in language.stopwords
                common = self._outnumbers(short, typos) and self._outnumbers(long, typos)
                if solid and plain and common and short not in language.negations:
                    rows = min(self.counts[short], self.counts[long])
                    yield rows, f"{word[:at]} {word[at:]}", LOST_SPACE


def count_words(texts: Sequence[str], weights: Floats) -> dict[str, float]:
    """Count each word's rows; however light, a text is at least one."""
    words, counts = word_counts(texts)
    return dict(zip(words, (weights.clip(1) @ counts).tolist(), strict=True))
