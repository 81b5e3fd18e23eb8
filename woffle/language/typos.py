"""Telling which of a corpus's words are typos, and of what."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from woffle._core.texts import word_counts
from woffle._core.vectors import Floats
from woffle.language.english import Language, english, slips

COMMONER = 4  # times: how far a word that is not in the dictionary must outnumber its typo
FAMILIAR = 5_000  # the greatest rank of a short word that a run-together word can hold
LONGEST_WORD = 30  # letters; a longer string is no slip of the hand


def _shortened(word: str, letters: int) -> set[str]:
    """Give a word with up to `letters` letters left out. Words a slip apart share one of these."""
    forms = {word}
    for _ in range(letters):
        forms |= {form[:at] + form[at + 1 :] for form in forms for at in range(len(form))}
    return forms


def _is_plain(word: str) -> bool:
    """Tell a word from a code, which is short or has a digit or a capital."""
    return 3 < len(word) <= LONGEST_WORD and word.isalpha() and word.islower()


def _plausibility(typed: str, meant: str) -> int:
    """Fingers swap and skip letters more than they change them, and seldom miss the first."""
    return (1 + 4 * (typed[0] == meant[0])) * (1 + 4 * (set(typed) <= set(meant)))


class Speller:
    """Finds what a word was meant to be, among words whose `counts` are known."""

    def __init__(self, counts: Mapping[str, float], language: Language) -> None:
        self.counts, self.language = counts, language

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self.counts:
            if _is_plain(word) and self._outnumbers(word, 1):
                for form in _shortened(word, slips(word)):
                    index[form].append(word)
        return dict(index)

    def _outnumbers(self, word: str, typos: float) -> bool:
        needed = max(typos, 2 * typos - 2) if word in self.language.ranks else COMMONER * typos
        return self.counts.get(word, 0) >= needed

    def _near(self, word: str, distance: int) -> Iterator[str]:
        if distance <= slips(word + "x"):
            found = (self._by_shortening.get(form, ()) for form in _shortened(word, distance))
            for meant in sorted(set().union(*found)):
                if OSA.distance(word, meant) == distance and self.language.could_be_typo(
                    word, meant
                ):
                    yield meant

    def _splits(self, word: str) -> Iterator[str]:
        for at in range(1, len(word)):
            if word[:at] in self.counts and word[at:] in self.counts:
                short, long = sorted((word[:at], word[at:]), key=len)
                solid = len(short) > 3 or (len(long) > 3 and self.language.rank(short) <= FAMILIAR)
                plain = len(short) > 2 or short in self.language.stopwords
                if solid and plain and short not in self.language.negations:
                    yield f"{word[:at]} {word[at:]}"

    def correct(self, word: str) -> str:
        """Give the likeliest word one slip away, else two words, else a word two slips away."""
        if not _is_plain(word) or self.language.is_real(word):
            return word
        typos = self.counts.get(word, 1)
        for guesses in (self._near(word, 1), self._splits(word), self._near(word, 2)):
            odds = {
                guess: min(map(self.counts.__getitem__, guess.split())) * _plausibility(word, guess)
                for guess in guesses
                if all(self._outnumbers(part, typos) for part in guess.split())
            }
            if odds:
                return max(odds, key=odds.__getitem__)
        return word


def count_words(texts: Sequence[str], weights: Floats) -> dict[str, float]:
    """Count each word's rows; however light, a text is at least one."""
    words, counts = word_counts(texts)
    return dict(zip(words, (weights.clip(1) @ counts).tolist(), strict=True))


def typos(counts: Mapping[str, float]) -> dict[str, str]:
    """Map each mistyped word of a corpus to its correction; only English can be judged."""
    speller = Speller(counts, english())
    suspects = counts if english().is_spoken_in(counts) else ()
    found = {word: meant for word in suspects if (meant := speller.correct(word)) != word}
    return {word: corrected(meant, found) for word, meant in found.items()}


def corrected(text: str, words: Mapping[str, str]) -> str:
    """Replace the words of a text that have a correction."""
    split = text.split()
    return text if words.keys().isdisjoint(split) else " ".join(map(words.get, split, split))
