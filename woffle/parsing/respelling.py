"""`respell`: fold typos and run-together words into a corpus's own commoner words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from woffle.stage import stage
from woffle.texts import Texts, as_texts, distinct, word_counts
from woffle.vectors import Floats, as_weights, totals
from woffle.words import could_be_typo, dictionary, is_english, negations, stopwords

COMMONER = 4  # times: how far a word must outnumber its typo, unless the typo is a one-off
LONGEST_WORD = 30  # letters; a longer string is no slip of the hand


def _shortened(word: str, letters: int) -> set[str]:
    """Give a word with up to `letters` letters left out. Words a slip apart share one of these."""
    forms = {word}
    for _ in range(letters):
        forms |= {form[:at] + form[at + 1 :] for form in forms for at in range(len(form))}
    return forms


def _is_plain(word: str) -> bool:
    """Tell a word from a code, which has a digit, a capital or no vowel."""
    spoken = not set(word).isdisjoint("aeiouy")
    return spoken and word.isalpha() and word.islower() and len(word) <= LONGEST_WORD


class Speller:
    """Finds what a word was meant to be, among words whose `counts` are known."""

    def __init__(self, counts: Mapping[str, float]) -> None:
        self.counts = counts

    @cached_property
    def _by_shortening(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for word in self.counts:
            if len(word) > 3 and self._outnumbers(word, 1) and _is_plain(word):
                for form in _shortened(word, 1 + (len(word) > 7)):
                    index[form].append(word)
        return dict(index)

    def _outnumbers(self, word: str, typos: float) -> bool:
        one_off = typos <= 1 and word in dictionary()
        return word in self.counts and (one_off or self.counts[word] >= COMMONER * typos)

    def _near(self, word: str, slips: int) -> Iterator[str]:
        found = (self._by_shortening.get(form, ()) for form in _shortened(word, slips))
        for meant in sorted(set().union(*found)):
            if OSA.distance(word, meant) == slips and could_be_typo(word, meant):
                yield meant

    def _splits(self, word: str) -> Iterator[str]:
        for at in range(1, len(word)):
            short, long = sorted((word[:at], word[at:]), key=len)
            solid = len(short) > 3 or (len(long) > 3 and dictionary().get(short, 99) <= 20)
            if solid and (len(short) > 2 or short in stopwords()) and short not in negations():
                yield f"{word[:at]} {word[at:]}"

    def correct(self, word: str) -> str:
        """Give the commonest word one slip away, else two words, else a word two slips away."""
        if len(word) < 3 or word in dictionary() or word in negations() or not _is_plain(word):
            return word
        typos = self.counts.get(word, 1)
        for guesses in (self._near(word, 1), self._splits(word), self._near(word, 2)):
            likely = [g for g in guesses if all(self._outnumbers(w, typos) for w in g.split())]
            if likely:
                return max(
                    likely, key=lambda guess: min(map(self.counts.__getitem__, guess.split()))
                )
        return word


def count_words(texts: Sequence[str], weights: Floats) -> dict[str, float]:
    """Count each word's rows, given the rows that each text stands for."""
    words, counts = word_counts(texts)
    return dict(zip(words, (weights @ counts).tolist(), strict=True))


def corrections(counts: Mapping[str, float]) -> dict[str, str]:
    """Map each mistyped word of a corpus to its correction; only English can be judged."""
    speller = Speller(counts if is_english(counts) else {})
    found = {word: meant for word in speller.counts if (meant := speller.correct(word)) != word}
    return {word: corrected(meant, found) for word, meant in found.items()}


def corrected(text: str, words: Mapping[str, str]) -> str:
    """Replace the words of a text that have a correction."""
    split = text.split()
    return text if words.keys().isdisjoint(split) else " ".join(map(words.get, split, split))


@stage
def respell(texts: Texts, /, weights: Iterable[float] | None = None) -> list[str]:
    """Correct parsed texts by each other. A real word, a code or a negation never changes.

    >>> respell(["frozen pizza", "frozn pizza", "frozenpizza", "salt", "silt"])
    ['frozen pizza', 'frozen pizza', 'frozen pizza', 'salt', 'silt']
    """
    unique, rows = distinct(as_texts(texts))
    words = corrections(count_words(unique, totals(as_weights(weights, len(rows)), rows)))
    respelled = [corrected(text, words) for text in unique]
    return [respelled[row] for row in rows.tolist()]
