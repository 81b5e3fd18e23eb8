"""One matrix of how true each name is of each text, from the texts' kinds and their phrases."""

import numpy as np
from scipy import sparse

from woffle._core.entries import NONE, entries, greatest, membership
from woffle._core.texts import word_counts
from woffle._core.vectors import Ids, Sparse
from woffle.labelling.negation import denied
from woffle.language.english import Language
from woffle.tiering.kinds import Kinds
from woffle.tiering.phrases import LONGEST, Phrases, coded
from woffle.tiering.wording import Words

FAINT = 0.2  # a smaller fit adds little to what a name covers, and costs time in every tier


def _kind_words(kinds: Kinds, language: Language) -> list[list[str]]:
    names = (heading[-1].lower().replace("&", "and") for heading in kinds.headings)
    return [list(map(language.singular, name.replace("-", " ").split())) for name in names]


def find_homes(kinds: Kinds, phrases: Phrases, language: Language) -> Ids:
    """Give each name its own number or, for a phrase, that of a kind which is spelled as it is."""
    places = {key: place for place, key in enumerate(phrases.lemmas.keys)}
    spelled = np.full((len(kinds.headings), LONGEST), NONE)
    for row, words in zip(spelled, _kind_words(kinds, language), strict=True):
        if len(words) <= LONGEST and all(word in places for word in words):
            row[-len(words) :] = [places[word] for word in words]
    codes = coded(np.vstack([spelled, phrases.parts]), len(places))
    _, first, same = np.unique(codes, return_index=True, return_inverse=True)
    return np.append(np.arange(len(spelled)), first[same][len(spelled) :])


def find_denials(words: Words, kinds: Kinds, phrases: Phrases, language: Language) -> Sparse:
    """Mark the names that hold a word which a text denies, as "non hazardous" does "hazardous"."""
    keys, size = phrases.lemmas.keys, len(phrases.lemmas.keys)
    names = map(" ".join, _kind_words(kinds, language))
    _, holds = word_counts([*(language.singular(denied(key)) for key in keys), *keys, "", *names])
    first, *rest = (holds[size + part % (size + 1)] for part in phrases.parts.T)
    named = sparse.vstack([holds[2 * size + 1 :], sum(rest, first)], format="csr")
    denying = membership(words.texts, len(words.is_sentence)) @ holds[phrases.lemmas.ids]
    return sparse.csr_array(denying @ named.T).minimum(1)


def find_fits(kinds: Kinds, phrases: Phrases, denials: Sparse, homes: Ids) -> Sparse:
    """Give a column for each kind, and then for each phrase, of its fit from 0 to 1."""
    both = sparse.hstack([kinds.shares.minimum(1), phrases.fits], format="csr")
    texts, names, values = entries(both - both.multiply(denials))
    kept = np.flatnonzero(values >= FAINT)
    return greatest(texts[kept], homes[names[kept]], values[kept], denials.shape)
