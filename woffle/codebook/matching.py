"""Finding the fitted texts that a new text is most like."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from woffle.codebook.lexicon import Lexicon
from woffle.embedding.keywords import word_bags
from woffle.english import English, english
from woffle.neighbours import Index, on_grid
from woffle.parsing.respelling import Speller, corrected, count_words
from woffle.texts import distinct
from woffle.tiering.growing import Recipe, embedded, fasttext_settings
from woffle.tiering.kinds import heads, parsed, spelling_keys
from woffle.tiering.tree import Tree
from woffle.vectors import Floats, Ids, as_bytes, cautious_mean, lengths, unit
from woffle.words import Memo

REMEMBERED = 200_000  # corrections that are kept between batches


def _is_rowwise(recipe: Recipe, forms: Sequence[str]) -> bool:
    """Say if a user's embedder gives a text one vector whatever its company; TF-IDF does not."""
    try:
        together, alone = (embedded(list(forms[:n]), recipe.embed)[0] for n in (8, 1))
    except ValueError:
        return False
    return together.shape == alone.shape and np.allclose(together, alone, atol=1e-4)


@dataclass(frozen=True, eq=False, repr=False)
class Matcher:
    """All that was fitted. Each of the spelling `keys` has a point, and stands for a text."""

    language: English
    counts: Mapping[str, float]  # of the parsed words; empty where typos cannot be judged
    lexicon: Lexicon
    uses_embed: bool  # whether the user's own embedder makes half of each point
    keys: Sequence[str]
    texts: Ids
    points: NDArray[np.int8]

    @classmethod
    def learn(cls, tree: Tree, recipe: Recipe) -> Self:
        forms = parsed(tree.column.texts, recipe.parse)
        counts, language = count_words(forms, tree.weights), english()
        nothing: Any = ()
        blank = cls(language, counts if language.is_spoken_in(counts) else {}, *[nothing] * 5)
        forms, leads = blank.respelled(tree.column.texts, forms)
        settings = fasttext_settings(recipe.embed)
        vectors = unit(tree.vectors.astype(np.float32))[:, : 0 if settings is None else None]
        model = (settings or {}).get("model")
        return replace(
            blank,
            lexicon=Lexicon.learn(word_bags(forms, leads), vectors, model, language),
            uses_embed=settings is None and _is_rowwise(recipe, sorted(filter(None, forms))),
        ).fitted(tree, recipe, forms, leads)

    def fitted(self, tree: Tree, recipe: Recipe, forms: list[str], leads: list[str]) -> Self:
        """Give each spelling key of a tree's texts the point of its commonest text."""
        keys, ids = distinct(["", *spelling_keys(forms, self.language)])
        order = np.lexsort((-tree.weights, ids[1:]))
        texts = order[np.searchsorted(ids[1:][order], np.arange(1, len(keys)))]
        points = self.embed([forms[t] for t in texts], [leads[t] for t in texts], recipe)
        return replace(self, keys=keys[1:], texts=texts, points=as_bytes(points))

    @cached_property
    def _corrections(self) -> Memo[str]:
        return Memo(Speller(self.counts, self.language).correct)

    @cached_property
    def by_key(self) -> dict[str, int]:
        return dict(zip(self.keys, self.texts.tolist(), strict=True))

    @cached_property
    def _centre(self) -> Floats:
        return cautious_mean(unit(self.points.astype(np.float32)))

    def centred(self, points: Floats) -> Floats:
        """Take away what all the fitted texts have in common, and keep each point's length."""
        return on_grid(unit(unit(points) - self._centre) * lengths(points)[:, None])

    @cached_property
    def centred_points(self) -> Floats:
        return self.centred(unit(self.points.astype(np.float32)))

    @cached_property
    def index(self) -> Index:
        return Index(self.centred_points)

    def respelled(self, texts: Sequence[str], forms: Sequence[str]) -> tuple[list[str], list[str]]:
        """Correct parsed texts by the fitted words, and find their heads."""
        if len(self._corrections) > REMEMBERED:
            self._corrections.clear()
        words = set(" ".join(forms).split()) if self.counts else ()
        fixes = {word: meant for word in words if (meant := self._corrections[word]) != word}
        return [corrected(form, fixes) for form in forms], heads(texts, fixes, self.language)

    def embed(self, forms: list[str], leads: list[str], recipe: Recipe) -> Floats:
        points = self.lexicon.embed(forms, leads, self.language)
        if self.uses_embed and forms:
            return np.hstack([points, unit(embedded(forms, recipe.embed))]) / np.float32(2**0.5)
        return points

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}
