"""`respell`: fold typos and run-together words into a corpus's own commoner words."""

from collections.abc import Iterable, Mapping

from woffle._core.texts import Texts, as_texts, distinct
from woffle._core.vectors import as_weights, totals
from woffle.language.typos import corrected, count_words, typos
from woffle.parsing.cleaning import decode
from woffle.stage import stage


def corrections(counts: Mapping[str, float]) -> dict[str, str]:
    """Find the typos among parsed words, of which some are codes for other words."""
    written = dict(zip(decode(list(counts)), counts, strict=True))
    found = typos({word: counts[form] for word, form in written.items()})
    return {word: corrected(meant, written) for word, meant in found.items()}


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
