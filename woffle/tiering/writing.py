"""Writing a name as a person would: in one letter case, with plurals for kinds of thing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import regex

from woffle._core.resources import ETC, listed
from woffle.labelling.negation import BOND, unbound
from woffle.labelling.parts import PARTICLES
from woffle.language.readings import Readings
from woffle.language.wordnet import is_kind_of
from woffle.language.words import fold, tidy

SURVEYED = 50_000  # texts that are enough to see how words are typed
COUNTABLE = {"artifact", "person", "animal", "organization"}  # WordNet's kinds that take plurals

_TOKEN = regex.compile(r"\w(?:[\w'’&./-]*\w)?[+#]*")
_MARKS = str.maketrans({"&": "and"} | dict.fromkeys("'’./-"))


@cache
def _uncountable() -> frozenset[str]:
    return listed(ETC / "uncountable")


def _is_countable(noun: str) -> bool:
    is_stuff = noun.endswith(("ing", "ware", "wear")) or is_kind_of(noun, _uncountable())
    return is_kind_of(noun, COUNTABLE) and not is_stuff


class Writer:
    """Writes parsed words in the way that a corpus types them."""

    def __init__(self, readings: Readings) -> None:
        self.language, texts = readings.language, readings.typed[:: len(readings) // SURVEYED + 1]
        chunks = Counter(" ".join(texts).split())
        tokens = Counter[str]()
        for chunk, uses in chunks.items():
            for token in [chunk] if chunk.isalnum() else _TOKEN.findall(tidy(chunk)):
                for part in {token, *token.replace("/", "-").split("-")}:
                    tokens[part] += uses
        self.forms: dict[str, Counter[str]] = {}
        for token, uses in sorted(tokens.items()):
            self.forms.setdefault(fold(token).translate(_MARKS), Counter())[token] = uses
        self.shouts = sum(map(str.isupper, texts)) > len(texts) / 2

    def _cased(self, word: str) -> str:
        """Keep the capitals of an acronym or a proper name, and no others."""
        forms, language = self.forms.get(word), self.language
        typed = forms.most_common(1)[0][0] if forms else word
        if not language.may_be_english:
            return typed if language.code == "de" and typed.istitle() else typed.lower()
        if language.is_name(word) and not typed[1:].isupper():
            return typed if forms and not typed.islower() else word.title()
        is_ordinary = all(map(language.is_real, regex.findall(r"\w\w+", typed.lower())))
        if typed.isupper():
            is_short = language.could_be_acronym(language.singular(word)) or "&" in typed
            is_loud = self.shouts or (is_ordinary and len(word) > 3)
            return typed if is_short or not is_loud else typed.lower()
        return typed.lower() if is_ordinary and typed.istitle() else typed

    def _joined(self, words: list[str]) -> Iterator[str]:
        """Yield words, as one wherever the corpus joins them by a mark: "hi-fi", "Q&A"."""
        while words:
            for size in range(min(3, len(words)), 0, -1):
                forms = self.forms.get(whole := "".join(words[:size]), Counter())
                if size == 1 or (
                    any(not form.isalnum() for form, _ in forms.most_common(1))
                    and words[size - 1] not in PARTICLES
                ):
                    break
            yield "&" if whole == "and" else self._cased(whole)
            words = words[size:]

    def __call__(self, phrase: Sequence[str], *, is_head: bool = True) -> str:
        """Write a phrase, in the plural if it is a head or if the corpus has that plural."""
        *words, last = " ".join(unbound(phrase)).split()
        counts = self.language.is_english and BOND not in phrase[-1] and "of" not in words
        plural = self.language.plural(last) if counts and _is_countable(last) else last
        is_met = any(form.isalpha() for form in self.forms.get(plural, ()))
        if plural != last and self._cased(last).islower() and (is_head or is_met):
            return " ".join(self._joined([*words, last])).removesuffix(last) + plural
        return " ".join(self._joined([*words, last]))
