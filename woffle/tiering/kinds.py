"""Sorting distinct texts into kinds, each of which is the spellings of one thing."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from woffle._core.texts import as_texts, distinct
from woffle._core.vectors import Floats, Ids, positions, totals
from woffle.embedding.models import load_model
from woffle.labelling.corpus import Corpus
from woffle.labelling.members import Members
from woffle.labelling.spelling import ranked_spellings
from woffle.language.english import Language, english
from woffle.language.typos import corrected, count_words
from woffle.language.words import Memo, fold, has_words, run_together, tidy
from woffle.parsing.cleaning import Parser, decode
from woffle.parsing.respelling import corrections
from woffle.schemes.rows import NO_GROUP


class Kinds(NamedTuple):
    """Where each text belongs, and then, for each kind, its best spelling and its rows."""

    of_text: Ids
    forms: list[str]  # parsed and respelled
    rows: Floats
    corpus: Corpus  # of the spellings as typed


def parsed(texts: Sequence[str], parse: Parser) -> list[str]:
    """Parse texts, leaving blank those that have no words, and only those."""
    forms = as_texts(parse(list(texts)))
    if len(forms) != len(texts):
        raise ValueError(f"parse gave {len(forms)} texts for {len(texts)}; it must give one each")
    pairs = zip(texts, forms, strict=True)
    return [(form.strip() or fold(text)) if has_words(text) else "" for text, form in pairs]


def spelling_keys(forms: Iterable[str], language: Language) -> list[str]:
    """Give what parsed texts share if they differ only in spaces and plurals."""
    singulars = Memo(language.singular).__getitem__
    return [run_together(map(singulars, form.split())) for form in forms]


def kinds(texts: Sequence[str], weights: Floats, parse: Parser) -> Kinds:
    """Join the texts that are equal once parsed and respelled."""
    forms = parsed(texts, parse)
    respellings = corrections(count_words(forms, weights))
    forms = [corrected(form, respellings) for form in forms]
    keys, ids = distinct(["", *spelling_keys(forms, english())])
    ids, corpus = ids[1:], Corpus([])

    def best(members: Ids) -> int:
        if len(members) == 1:
            return int(members[0])
        spellings = Members([texts[text] for text in members], weights[members].tolist(), corpus)
        return int(members[ranked_spellings(spellings)[0]])

    chosen = list(map(best, positions(ids, len(keys))[1:]))
    spellings = [tidy(texts[text]) for text in chosen]
    return Kinds(
        of_text=ids + NO_GROUP,
        forms=[forms[text] for text in chosen],
        rows=np.asarray(totals(weights, ids)[1:]),
        corpus=Corpus(
            spellings,
            dict(zip(respellings, decode(respellings.values()), strict=True)),
            load_model().get_sentence_vector,
        ),
    )
