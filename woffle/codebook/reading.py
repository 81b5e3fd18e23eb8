"""How a codebook reads a text: by its own words, spellings and vectors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from woffle._core.vectors import Floats, unit
from woffle.codebook.lexicon import Lexicon
from woffle.embedding.keywords import word_bags
from woffle.language.english import Language, english
from woffle.language.typos import Speller, corrected, count_words
from woffle.language.words import Memo
from woffle.schemes.tree import Tree
from woffle.tiering.kinds import parsed
from woffle.tiering.recipe import Recipe

REMEMBERED = 200_000  # corrections that are kept between batches


def _respelled(forms: Sequence[str], corrections: Memo[str]) -> list[str]:
    if len(corrections) > REMEMBERED:
        corrections.clear()
    words = set(" ".join(forms).split())
    fixes = {word: meant for word in words if (meant := corrections[word]) != word}
    return [corrected(form, fixes) for form in forms]


def _is_rowwise(recipe: Recipe, forms: list[str]) -> bool:
    """Say if a user's embedder gives a text one vector whatever its company; TF-IDF does not."""
    try:
        together, alone = (recipe.vectors(forms[:n])[0] for n in (8, 1))
    except (ValueError, IndexError):
        return False
    return together.shape == alone.shape and np.allclose(together, alone, atol=1e-4)


@dataclass(frozen=True, eq=False, repr=False)
class Reader:
    """Turns texts into respelled forms, and those into points, using nothing that is bundled."""

    recipe: Recipe
    language: Language
    counts: Mapping[str, float]  # of the fitted words; empty where typos cannot be judged
    lexicon: Lexicon
    uses_embed: bool  # whether the user's own embedder makes half of each point

    @classmethod
    def learn(cls, tree: Tree, recipe: Recipe) -> tuple[Self, list[str]]:
        """Give a tree's reader, and the forms of its texts."""
        texts, language = tree.column.texts, english()
        forms = parsed(texts, recipe.parse)
        counts = count_words(forms, tree.weights)
        counts = counts if language.is_spoken_in(counts) else {}
        forms = _respelled(forms, Memo(Speller(counts, language).correct))
        vectors = unit(tree.vectors.astype(np.float32)) if recipe.is_fasttext else None
        lexicon = Lexicon.learn(*word_bags(forms, texts, language), vectors, recipe.model)
        uses_embed = not recipe.is_fasttext and _is_rowwise(recipe, sorted(set(forms) - {""}))
        return cls(recipe, language, counts, lexicon, uses_embed), forms

    def joined(self, other: "Reader") -> Self:
        """Add another reader's new words, and change none of these."""
        counts = {**other.counts, **self.counts}
        return replace(self, counts=counts, lexicon=self.lexicon.joined(other.lexicon))

    @cached_property
    def _corrections(self) -> Memo[str]:
        return Memo(Speller(self.counts, self.language).correct)

    def forms(self, texts: Sequence[str]) -> list[str]:
        """Parse texts, and correct them by the fitted words."""
        return _respelled(parsed(texts, self.recipe.parse), self._corrections)

    def points(self, forms: list[str], typed: list[str]) -> Floats:
        """Give each form a vector, shorter than 1 by the share of it that is unknown."""
        points = self.lexicon.embed(*word_bags(forms, typed, self.language), self.language)
        if self.uses_embed:
            return np.hstack([points, unit(self.recipe.vectors(forms))]) / np.float32(2**0.5)
        return points
