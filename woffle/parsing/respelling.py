"""`respell`: fold typos and run-together words into a corpus's own commoner words."""

from collections.abc import Iterable

from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import as_weights, totals
from woffle.language.spellings import Spellings
from woffle.parsing.codes import Codes
from woffle.stage import stage


@stage
def respell(
    texts: Texts, /, weights: Iterable[float] | None = None, *, language: str | None = None
) -> list[str]:
    """Correct parsed texts by each other, where tier 1 would. A real word or a code never changes.

    >>> respell(["frozen pizza", "frozn pizza", "frozenpizza", "salt", "silt"])
    ['frozen pizza', 'frozen pizza', 'frozen pizza', 'salt', 'silt']
    """
    unique, rows = distinct([" ".join(text.split()) for text in as_texts(texts)])
    codes = Codes.found_in(unique)
    words = codes.decode(unique)
    spellings = Spellings.of(words, totals(as_weights(weights, len(rows)), rows), language)
    respelled = codes.encode(spellings(words).plain)
    return [respelled[row] for row in rows.tolist()]
