"""`learn_reading`: the one way that a corpus, and any later text, is read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from woffle._core.texts import Texts, as_texts
from woffle._core.vectors import as_weights
from woffle.language.english import Language
from woffle.language.readings import Readings
from woffle.language.spellings import Spellings
from woffle.language.words import has_words, stripped
from woffle.parsing.cleaning import Parser, parse
from woffle.parsing.codes import Codes
from woffle.parsing.rules import Rulebook
from woffle.stage import Frozen, freeze, stage


def _parsed(texts: Sequence[str], parse: Parser) -> list[str]:
    """Parse texts, leaving blank those that have no words, and only those."""
    forms = as_texts(parse(list(texts)))
    if len(forms) != len(texts):
        raise ValueError(f"parse gave {len(forms)} texts for {len(texts)}; it must give one each")
    pairs = zip(texts, forms, strict=True)
    return [
        (" ".join(form.split()) or stripped(text)) if has_words(text) else ""
        for text, form in pairs
    ]


@dataclass(frozen=True, eq=False, repr=False)
class Reader(Frozen):
    """Reads each text by the rules, the language and the spellings of one corpus."""

    parse: Parser
    codes: Codes
    spellings: Spellings

    @property
    def language(self) -> Language:
        return self.spellings.language

    def __call__(self, texts: Texts, /) -> Readings:
        typed = as_texts(texts)
        fitted, forms = vars(self).pop("_fitted", (None, None))
        if typed != fitted:
            forms = self.codes.decode(_parsed(typed, self.parse))
        bold, plain, keys = self.spellings(forms)
        return Readings(self.codes.encode(bold), typed, plain, keys, self.language)


@stage
def learn_reading(
    texts: Texts,
    /,
    *,
    weights: Iterable[float] | None = None,
    parse: Parser = parse,
    language: str | None = None,
) -> Reader:
    """Learn a corpus's language, spellings and abbreviations, and freeze the rules of `parse`.

    >>> read = learn_reading(["cement", "garden hose"])
    >>> readings = read(["Cemnet!", "Garden hoses"])
    >>> readings, readings.keys
    (['cement', 'garden hoses'], ['cement', 'gardenhose'])
    """
    typed = as_texts(texts)
    rows, parse = as_weights(weights, len(typed)), freeze(parse, typed)
    forms = _parsed(typed, parse)
    codes = Codes.of(parse.encoding) if isinstance(parse, Rulebook) else Codes.found_in(forms)
    forms = codes.decode(forms)
    reader = Reader(parse, codes, Spellings.of(forms, rows, language))
    vars(reader)["_fitted"] = typed, forms  # for the first call, which is mostly on these texts
    return reader
