"""`Language`, and what woffle knows of English: its words, their plurals and a phrase's head."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count

from woffle._core.resources import DATA, ETC, listed
from woffle.language.words import negations, paired, stopwords
from woffle.stage import Frozen

BREAK = ","  # stands, among words, for any punctuation that ends a phrase

# A bracket, a comma or the like before a space, or a spaced dash. One class in front is quickest.
_PAUSE = re.compile(r"[(\[|,;:–—-](?:(?<=[(\[|])|(?<=[,;:])\s|(?<=\s.)\s)")
_WORD = re.compile(r"\w[\w'’]*|&")
_SENTENCE = frozenset(  # words that show a text to be a sentence, which has no one head
    {"i", "im", "ive", "my", "we", "you", "how", "what", "why", "where"}
    | {"is", "are", "was", "do", "does", "did", "has", "have"}
)
_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("men", "man"))


@dataclass(frozen=True, eq=False, repr=False)
class Language(Frozen):
    """The word lists, together, so that a codebook can keep its own."""

    code: str  # as in ISO 639-1, or "" if it could not be told
    dictionary: str  # a word a line, from the commonest; names and acronyms have their capitals
    rarities: str  # a word a line: those too rare for the dictionary that look like its typos
    irregulars: Mapping[str, str]  # each word whose singular is not what its ending suggests
    namesakes: frozenset[str]  # plurals that are also names, as the names are written: Banks, AIDS
    stopwords: frozenset[str]
    negations: frozenset[str]
    units: frozenset[str]
    abbreviations: Mapping[str, str]
    legal_names: Mapping[str, str]  # each short legal form, and what it stands for
    letters: str  # marked letters that are letters in their own right

    @property
    def is_english(self) -> bool:
        return self.code == "en"

    @property
    def may_be_english(self) -> bool:
        """Whether it is English, or could not be told, as in a column of brands and codes."""
        return self.code in ("en", "")

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Every word of the dictionary, from the commonest."""
        return dict(zip(self.dictionary.lower().split(), count()))

    @cached_property
    def rare(self) -> frozenset[str]:
        return frozenset(self.rarities.split())

    @cached_property
    def legal_forms(self) -> frozenset[str]:
        """The single words that give an organisation's legal form, short or in full."""
        whole = (name for name in self.legal_names.values() if " " not in name)
        return frozenset([*self.legal_names, *whole]) - {"private"}  # which says more

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(map(str.lower, re.findall(r"\n([A-Z][a-z].*)", self.dictionary)))

    @cached_property
    def _acronyms(self) -> frozenset[str]:
        return frozenset(map(str.lower, re.findall(r"\n([A-Z]{2}.*)", self.dictionary)))

    @cached_property
    def _listed(self) -> frozenset[str]:
        shorts = (short.strip("^$") for short in self.abbreviations)
        return self.stopwords.union(self.negations, self.units, self.legal_names, shorts)

    @cached_property
    def _plurals(self) -> dict[str, str]:
        rarest_first = sorted(self.irregulars, key=lambda word: (self.rank(word), word))[::-1]
        return {self.irregulars[word]: word for word in rarest_first}

    def rank(self, word: str) -> int:
        """Give a word's place in the dictionary; one that is not there comes after them all."""
        return self.ranks.get(word, len(self.ranks))

    def is_name(self, word: str) -> bool:
        """Say if the dictionary has a folded word as a proper name, and as nothing else.

        >>> [english().is_name(word) for word in ("diego", "baker", "xqzv")]
        [True, False, False]
        """
        return word in self._names

    def could_be_acronym(self, word: str) -> bool:
        """Say if a word is two letters, or is up to five and is no ordinary word."""
        if not (1 < len(word) < 6 and word.isascii() and word.isalpha()) or word in self.units:
            return False
        return len(word) == 2 or word in self._acronyms or not self.is_real(word)

    def is_real(self, word: str) -> bool:
        """Say if a word is in the lists, or is made from a long word by "-s", "un-" or "non-"."""
        if word in self.ranks or word in self._listed:
            return True
        stems = (word.removeprefix("un"), word.removeprefix("non"), word.removesuffix("s"))
        return any(len(stem) > 5 and stem in self.ranks for stem in stems)

    def _stems(self, word: str) -> Iterator[str]:
        for ending, replacement in _ENDINGS:
            stem = word.removesuffix(ending) + replacement
            if word.endswith(ending) and stem in self.ranks and not self.is_name(stem):
                yield stem

    def singular(self, word: str) -> str:
        """Give the singular of a plural, and any other word as it is.

        >>> [english().singular(word) for word in ("hoses", "berries", "mice", "glass", "news")]
        ['hose', 'berry', 'mouse', 'glass', 'news']
        """
        if word in self.irregulars:
            return self.irregulars[word]
        plural = len(word) > 3 and word.endswith(("s", "men")) and not word.endswith("ss")
        if not plural or word in self.stopwords or self.is_name(word) or not self.is_real(word):
            return word
        return next(self._stems(word), word)

    def plural(self, word: str) -> str:
        """Give the plural of a singular, and a word that has none as it is.

        >>> [english().plural(word) for word in ("hose", "berry", "mouse", "bricks", "furniture")]
        ['hoses', 'berries', 'mice', 'bricks', 'furniture']
        """
        regular = (word.removesuffix(end) + ending for ending, end in _ENDINGS)
        forms = [*filter(self.ranks.__contains__, regular), self._plurals.get(word, word)]
        plurals = (form for form in forms if form != word and self.singular(form) == word)
        return min(plurals, key=self.rank, default=word)

    def head(self, words: Sequence[str]) -> str:
        """Find the word that a phrase is about: the last before any break or small word.

        >>> [english().head(text.split()) for text in ("tea bags in tins", "tea is late")]
        ['bags', '']
        """
        found = ""
        for word in words if _SENTENCE.isdisjoint(words) else ():
            if word in self.stopwords or word == BREAK:
                if word not in ("and", "or", "a", "the"):
                    break
            elif len(word) > 1 and word.isalpha():
                found = word
        return found


def lead(words: list[str], typed: str) -> list[str]:
    """Keep the parsed words that came before the first pause in a text as typed.

    >>> lead(["king", "prawns", "cooked"], "King prawns (cooked)")
    ['king', 'prawns']
    """
    pause = _PAUSE.search(typed)
    return words[: len(_WORD.findall(typed, 0, pause.start())) or None] if pause else words


@cache
def english() -> Language:
    """Load the bundled word lists."""
    forms = json.loads(gzip.decompress((DATA / "forms.json.gz").read_bytes()))
    return Language(
        code="en",
        dictionary=gzip.decompress((DATA / "english.txt.gz").read_bytes()).decode(),
        rarities=forms["rarities"],
        irregulars=forms["irregulars"] | {word: word for word in sorted(listed(ETC / "singulars"))},
        namesakes=frozenset(forms["namesakes"]),
        stopwords=stopwords(),
        negations=negations(),
        units=listed(ETC / "units"),
        abbreviations=paired(ETC / "abbreviations"),
        legal_names=paired(ETC / "legal_forms"),
        letters="",
    )
