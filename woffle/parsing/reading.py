"""`learn_reading`: the one way that a corpus, and any later text, is read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import as_weights
from woffle.language.english import Language, english
from woffle.language.readings import Readings
from woffle.language.rules import read_rules
from woffle.language.typos import Speller, corrected, count_words
from woffle.language.words import Memo, fold, has_words, run_together
from woffle.parsing.cleaning import ENCODING, Parser, parse
from woffle.parsing.rules import Rulebook
from woffle.stage import Frozen, freeze, stage


def _parsed(texts: Sequence[str], parse: Parser) -> list[str]:
    """Parse texts, leaving blank those that have no words, and only those."""
    forms = as_texts(parse(list(texts)))
    if len(forms) != len(texts):
        raise ValueError(f"parse gave {len(forms)} texts for {len(texts)}; it must give one each")
    pairs = zip(texts, forms, strict=True)
    return [(form.strip() or fold(text)) if has_words(text) else "" for text, form in pairs]


@dataclass(frozen=True, eq=False, repr=False)
class Reader(Frozen):
    """Reads each text by the rules, the language and the spellings of one corpus."""

    parse: Parser
    codes: dict[str, str]
    language: Language
    counts: Mapping[str, float]

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self.counts, self.language)

    def __call__(self, texts: Texts, /) -> Readings:
        typed = as_texts(texts)
        forms = _parsed(typed, self.parse)
        words = set(" ".join(forms).split())
        fixes = {word: meant for word in words if (meant := self._speller.correct(word)) != word}
        forms = [corrected(form, fixes) for form in forms]
        singulars = Memo(self.language.singular).__getitem__
        keys = [run_together(map(singulars, form.split())) for form in forms]
        plain = [corrected(form, self.codes) for form in forms]
        return Readings(forms, typed, plain, keys, self.language)


@stage
def learn_reading(
    texts: Texts,
    /,
    *,
    weights: Iterable[float] | None = None,
    parse: Parser = parse,
    language: str | None = None,
) -> Reader:
    """Learn a corpus's language and spellings.

    >>> learn_reading(["cement", "cement"])(["Cemnet!"])
    ['cement']
    """
    typed = as_texts(texts)
    parse = freeze(parse, typed)
    codes = (parse if isinstance(parse, Rulebook) else Rulebook.of([], read_rules(ENCODING))).codes
    counts = count_words(_parsed(typed, parse), as_weights(weights, len(typed)))
    if language == "en" or (language is None and english().is_spoken_in(counts)):
        return Reader(parse, codes, english(), counts)
    return Reader(parse, codes, Language(language or "", {}, *[frozenset[str]()] * 3), {})
