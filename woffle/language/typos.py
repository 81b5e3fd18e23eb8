"""Telling which of a corpus's words are typos, of what, and how surely."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import inf, log
from typing import NamedTuple

from Levenshtein import distance

from woffle._core.texts import word_counts
from woffle._core.vectors import Floats
from woffle.language.english import Language
from woffle.language.evidence import LOST_SPACE, RARE, SPACE_AND_SLIP, evidence
from woffle.language.slips import shortened, slips
from woffle.language.words import Memo

COMMONER = 4  # times: how far a word that is not in the dictionary must outnumber its typo
FAMILIAR = 5_000  # the greatest rank of a short word that a run-together word can hold
LONGEST_WORD = 30  # letters; a longer string is no slip of the hand
RECALLED = 50_000  # guesses at new words: a batch's worth, so that memory stays flat
CROWD = 100  # of the words that start alike, the commonest are tried; more cost their square
TIDIEST = -2.5  # the least `mistyping`: however clean a corpus is, a glaring typo is one

_OPPOSITES = frozenset({"in", "im", "il", "ir", "de", "a", "dis", "re"})


class Guess(NamedTuple):
    """What a word was meant to be: its odds against other guesses, and against no typo at all."""

    odds: float
    meant: str
    evidence: float


def _is_plain(word: str) -> bool:
    """Tell a word from a code, which is short, has a digit or a capital, or is a Roman numeral."""
    is_word = word.isalpha() and word.islower() and word.isascii()
    return is_word and 2 < len(word) <= LONGEST_WORD and bool(word.strip("ivxl"))


def _is_close(one: str, other: str, slips: int) -> bool:
    """Say quickly if two words could be so many slips apart; a swap is two of Levenshtein's."""
    edits = distance(one, other)
    return edits <= slips or (edits <= 2 * slips and (slips > 1 or sorted(one) == sorted(other)))


class Speller:
    """Guesses what a word was meant to be, among words whose `counts` are known."""

    def __init__(self, counts: Mapping[str, float], language: Language) -> None:
        self.counts, self.language = counts, language
        self._simple, self._fitted = Memo(self._simple_guess), Memo(self._guess)
        self._index, self._new = cache(self._by_shortening), lru_cache(RECALLED)(self._guess)

    @cached_property
    def mistyping(self) -> float:
        """Weigh how typo-ridden the corpus is: the log odds that an unknown word looks mistyped."""
        guesses = map(self._simple.__getitem__, filter(self._is_suspect, self.counts))
        typos = [bool(g and g.evidence > 0) for g in guesses if not (g and " " in g.meant)]
        return max(TIDIEST, round(log((typos.count(True) + 1) / (typos.count(False) + 2)), 3))

    def guess(self, word: str) -> Guess:
        """Give the likeliest word one slip away, else two words, else what is two slips away."""
        return self._fitted[word] if word in self.counts else self._new(word)

    def _is_suspect(self, word: str) -> bool:
        return self.language.is_english and _is_plain(word) and not self.language.is_real(word)

    def _simple_guess(self, word: str) -> Guess | None:
        return max(self._near(word, 1), default=None) or max(self._splits(word), default=None)

    def _guess(self, word: str) -> Guess:
        best, is_new = None, word not in self.counts
        if self._is_suspect(word):
            best = self._simple_guess(word) if is_new else self._simple[word]
            if not best and (is_new or self.mistyping > 0):
                best = max([*self._near(word, 2), *self._slipped_splits(word)], default=None)
        return best or Guess(0, word, -inf)

    def _by_shortening(self, size: int) -> dict[str, list[str]]:
        """Index the words that are long and well known enough to be told through so many slips."""
        index, language = defaultdict(list), self.language
        shortest = 4 if size == 1 else 6 if self.mistyping > 0 else 8
        for word in sorted(self.counts, key=lambda word: (-self.counts[word], word)):
            told = len(word) >= shortest + 2 * size - 1 or (
                len(word) >= shortest and word in language.ranks
            )
            if told and self._outnumbers(word, 1) and _is_plain(word):
                for form in shortened(word, size) if word not in language.negations else ():
                    index[form].append(word)
        return dict(index)

    def _outnumbers(self, word: str, typos: float) -> bool:
        needed = max(typos, 2 * typos - 2) if word in self.language.ranks else COMMONER * typos
        return self.counts.get(word, 0) >= needed

    def _is_opposite(self, typed: str, meant: str) -> bool:
        prefixes = {typed.removesuffix(meant), meant.removesuffix(typed)}
        return bool(prefixes & self.language.negations or prefixes & _OPPOSITES)

    def _near(self, word: str, size: int) -> Iterator[Guess]:
        """Yield the words that are `size` slips away."""
        typos, index = self.counts.get(word, 1), self._index(size)
        forms = shortened(word, size) if len(word) >= 3 * size else ()
        for meant in {each for form in forms for each in index.get(form, [])[:CROWD]}:
            close = _is_close(word, meant, size) and self._outnumbers(meant, typos)
            if (
                close
                and not self._is_opposite(word, meant)
                and len(made := slips(word, meant)) == size
            ):
                rows = self.counts[meant]
                found = evidence(word, meant, made, rows / typos, self.language)
                yield Guess(sum(made) + log(rows), meant, found)

    def _splits(self, word: str) -> Iterator[Guess]:
        typos, language = self.counts.get(word, 1), self.language
        for at in range(1, len(word)):
            if word[:at] in self.counts and word[at:] in self.counts:
                short, long = sorted((word[:at], word[at:]), key=len)
                solid = len(short) > 3 or (len(long) > 3 and language.rank(short) <= FAMILIAR)
                plain = len(short) > 2 or short in language.stopwords
                common = self._outnumbers(short, typos) and self._outnumbers(long, typos)
                if solid and plain and common and short not in language.negations:
                    odds = log(min(self.counts[short], self.counts[long]))
                    found = LOST_SPACE + RARE * (word in language.rare)
                    yield Guess(odds, f"{word[:at]} {word[at:]}", found)

    def _slipped_splits(self, word: str) -> Iterator[Guess]:
        """Yield the pairs of words that have lost their space, and a slip besides."""
        typos = self.counts.get(word, 1)
        for at in range(4, len(word) - 3):
            for right, wrong, form in (
                (word[:at], word[at:], "{} {}"),
                (word[at:], word[:at], "{1} {0}"),
            ):
                if self._outnumbers(right, COMMONER * typos) and self._is_suspect(wrong):
                    for odds, meant, found in self._near(wrong, 1):
                        yield Guess(
                            odds + SPACE_AND_SLIP, form.format(right, meant), found + SPACE_AND_SLIP
                        )


def count_words(texts: Sequence[str], weights: Floats) -> dict[str, float]:
    """Count each word's rows; however light, a text is at least one."""
    words, counts = word_counts(texts)
    return dict(zip(words, (weights.clip(1) @ counts).tolist(), strict=True))
