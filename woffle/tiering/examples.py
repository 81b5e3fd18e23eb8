"""How like the examples of a scheme's categories each text is, in meaning and in its very words."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from woffle._core.entries import NONE, from_entries
from woffle._core.neighbours import blocks
from woffle._core.texts import distinct
from woffle._core.threads import in_parallel
from woffle._core.vectors import Flags, Floats, Ids, Sparse, unit
from woffle.embedding.models import load_model
from woffle.embedding.pooling import embed, weighted_words
from woffle.labelling.negation import bound
from woffle.language.english import english
from woffle.language.words import Memo
from woffle.schemes.bundled import Heading, Outline, listed_examples
from woffle.schemes.placing import Placer, learn_placing
from woffle.tiering.wording import Words

ATTESTED = 0.05  # the likeness that a text gains for each word of an example that it ends with
LONGEST = 3  # words in such an example
BATCH = 12_500  # texts at a time


class Examples(NamedTuple):
    """A scheme, ready to place texts in."""

    headings: list[Heading]  # at every level
    within: Sparse  # the headings that each category with examples falls under
    place: Placer
    by_words: dict[tuple[str, ...], int]  # each example's category

    def _by_meaning(self, words: Words) -> tuple[Ids, Floats]:
        """Shortlist categories by the words that texts affirm, above all their leads."""
        model = load_model()
        vectors = weighted_words(words.written, model) * ~words.is_denied[:, None]
        shape = len(words.is_sentence), len(vectors)

        def bags(chosen: Flags) -> Sparse:
            return from_entries(words.texts[chosen], words.ids[chosen], chosen[chosen], shape)

        is_word = [word.isalpha() and model.get_word_id(word) >= 0 for word in words.written]
        has_word = np.bincount(words.texts, np.array(is_word)[words.ids], shape[0]) > 0
        said = (has_word & ~words.denies_head)[words.texts]
        leads = said & (words.leads | words.is_sentence[words.texts])
        whole, lead = bags(said), bags(leads)

        def place(part: slice) -> tuple[Ids, Floats]:
            points = unit(whole[part] @ vectors) + unit(lead[part] @ vectors)
            return self.place.likeness(unit(points))

        found, likeness = zip(*in_parallel(place, blocks(shape[0], 1, BATCH)), strict=True)
        return np.vstack(found), np.vstack(likeness)

    def _by_words(self, words: Words) -> tuple[Ids, Floats]:
        """Find the example that each text is, or the longest that ends at its head."""
        singulars, size = list(map(english().singular, words.written)), len(words.is_sentence)
        row = tuple(map(singulars.__getitem__, words.ids.tolist()))
        starts, heads = np.searchsorted(words.texts, np.arange(size + 1)), np.zeros(size, int)
        heads[words.texts[words.heads]] = np.flatnonzero(words.heads) + 1

        def found(span: tuple[int, int], head: int) -> tuple[int, float]:
            if (category := self.by_words.get(row[span[0] : span[1]])) is not None:
                return category, 1
            for first in range(max(span[0], head - LONGEST), head):
                if (category := self.by_words.get(row[first:head])) is not None:
                    return category, ATTESTED * (head - first)
            return NONE, 0

        pairs = map(found, pairwise(starts.tolist()), (heads * ~words.denies_head).tolist())
        categories, gains = np.fromiter(pairs, (float, 2), size).T
        return categories.astype(np.int64), gains

    def likeness(self, words: Words) -> tuple[Ids, Floats]:
        """Give each text a shortlist of categories, and its likeness to each, up to 1."""
        (found, likeness), (categories, gains) = self._by_meaning(words), self._by_words(words)
        is_missing = (gains == 1) & (found != categories[:, None]).all(axis=1)
        found[is_missing, -1] = categories[is_missing]
        return found, np.minimum(likeness + gains[:, None] * (found == categories[:, None]), 1)


@lru_cache(maxsize=2)
def _learned(outline: tuple[tuple[Heading, tuple[str, ...]], ...]) -> Examples:
    texts, categories = listed_examples(dict(outline))
    above = [(n, h[:level]) for n, (h, _) in enumerate(outline) for level in range(1, len(h) + 1)]
    headings, columns = distinct([heading for _, heading in above])
    rows, shape = np.array([n for n, _ in above]), (len(outline), len(headings))
    within, singular = from_entries(rows, columns, 0 * rows + 1, shape), Memo(english().singular)
    keys = (tuple(map(singular.__getitem__, bound(text.split(), english()))) for text in texts)
    by_words = dict(zip(keys, categories.tolist(), strict=True))
    return Examples(headings, within, learn_placing(embed(texts), categories), by_words)


def learn_examples(outline: Outline) -> Examples:
    """Embed an outline's examples, or recall them if it has not changed."""
    return _learned(tuple((heading, tuple(each)) for heading, each in outline.items()))
