"""Counting the forms of a word as one, so that texts can share it, and its part in a name."""

from typing import NamedTuple, Self

import numpy as np

from woffle._core.entries import best_in_each
from woffle._core.texts import distinct
from woffle._core.vectors import Flags, Floats, Ids
from woffle.labelling.negation import BOND
from woffle.labelling.parts import PARTICLES, is_modifier, is_telling
from woffle.language.english import Language
from woffle.language.wordnet import bundled_index, is_kind_of
from woffle.tiering.wording import Words

MATERIALS = {  # WordNet's kinds of stuff, by which a thing can be named: steel gates are steel
    *("metallic_element", "alloy", "building_material", "wood", "glass"),
    *("fabric", "leather", "paper", "plastic", "rubber"),
}
HELPERS = {"can": "could"}  # nouns that in a sentence are small words


def _verb(word: str, known: set[str]) -> str:
    """Take "-ed" or "-ing" off a word, if that leaves another word of the corpus.

    >>> [_verb(word, {"charge", "top"}) for word in ("charged", "topping", "pending")]
    ['charge', 'top', 'pending']
    """
    for ending in filter(word.endswith, ("ed", "ing")):
        stem = word.removesuffix(ending)
        stems = stem + "e", stem, stem[:-1] * (stem[-1:] == stem[-2:-1])
        return next((each for each in stems if len(each) > 2 and each in known), word)
    return word


class Lemmas(NamedTuple):
    """Sorted `keys`, the commonest of the `forms` of each, and which one each word is."""

    keys: list[str]
    forms: list[str]
    inner_forms: list[str]  # the commonest that is no head: the "noodle" of "noodle soup"
    ids: Ids

    @classmethod
    def of(cls, words: Words, language: Language) -> Self:
        """Make plurals singular and, in sentences, verbs plain: "dressing" is no dress."""
        nouns = list(map(language.singular, words.written))
        known = set(nouns) if language.may_be_english else set()
        keys, places = distinct([*nouns, *(HELPERS.get(n) or _verb(n, known) for n in nouns)])
        uses = words.ids + len(nouns) * words.is_sentence[words.texts]
        written = [*words.written, *(HELPERS.get(word, word) for word in words.written)]

        def commonest(weights: Floats) -> list[str]:
            counts = np.bincount(uses, weights, len(places)) + 1e-6
            return [written[use] for use in best_in_each(counts, places, len(keys)).tolist()]

        forms, inner = commonest(np.ones(len(uses))), commonest(1.001 - words.heads)
        return cls(keys, forms, inner, places[uses])._with_particles(words.texts)

    def _with_particles(self, texts: Ids) -> Self:
        """Complete each word that a particle mostly follows: "top" is half of "top up"."""
        forms, inner = self.forms.copy(), self.inner_forms.copy()
        uses = np.bincount(self.ids, minlength=len(self.keys))
        for particle in filter(self.keys.__contains__, PARTICLES):
            follows = (self.ids[1:] == self.keys.index(particle)) & (np.diff(texts) == 0)
            pairs = np.bincount(self.ids[:-1][follows], minlength=len(uses))
            for lemma in np.flatnonzero((2 * pairs > uses) & (pairs > 1)).tolist():
                forms[lemma] = inner[lemma] = f"{self.forms[lemma]} {particle}"
        return self._replace(forms=forms, inner_forms=inner)


class Parts(NamedTuple):
    """The part that each lemma can play in a name."""

    is_telling: Flags
    modifies: Flags
    is_noun: Flags
    is_material: Flags
    joins: Flags  # whether it can stand inside a name, as "of" can
    is_bound: Flags

    @classmethod
    def of(cls, forms: list[str], language: Language) -> Self:
        is_english = language.may_be_english
        nouns = bundled_index().senses if is_english else {}

        def parts(form: str) -> tuple[bool, ...]:
            noun = language.singular(form)
            return (
                is_telling(form, language),
                is_modifier(form, language),
                noun in nouns or " " in form,
                noun in nouns and is_kind_of(noun, MATERIALS),
                form in (("and", "of") if is_english else language.stopwords),
                BOND in form,
            )

        return cls(*np.array(list(map(parts, forms)), bool).reshape(-1, len(cls._fields)).T)
