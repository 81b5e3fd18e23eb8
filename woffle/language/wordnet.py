"""A compact index of a wordnet's nouns."""

import gzip
import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from woffle._core.resources import DATA, FilePath

SENSES = 3  # kept for each noun; rarer senses join things that have nothing in common


@dataclass(frozen=True, eq=False, repr=False)
class NounIndex:
    """Concepts by number, and the words that lead to them."""

    names: list[str]
    parents: list[list[int]]
    senses: dict[str, list[int]]  # the commonest first; a compound has underscores
    modifiers: frozenset[str]  # words that are seldom nouns
    _ancestors: dict[int, dict[int, int]] = field(default_factory=dict, init=False)

    def ancestors(self, concept: int) -> dict[int, int]:
        """Give a concept and all that it is a kind of, each with the steps up to it."""
        if concept not in self._ancestors:
            found = self._ancestors[concept] = {concept: 0}
            for parent in self.parents[concept]:
                for above, steps in list(self.ancestors(parent).items()):
                    found[above] = min(steps + 1, found.get(above, steps + 1))
        return self._ancestors[concept]

    def save(self, path: FilePath) -> None:
        """Write the index as gzipped JSON."""
        fields = [self.names, self.parents, self.senses, sorted(self.modifiers)]
        packed = json.dumps(fields, separators=(",", ":")).encode()
        Path(path).write_bytes(gzip.compress(packed, mtime=0))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read what `save` wrote."""
        names, parents, senses, modifiers = json.loads(gzip.decompress(Path(path).read_bytes()))
        return cls(names, parents, senses, frozenset(modifiers))


def _modifiers(reader: Any, lang: str) -> frozenset[str]:
    """List the words that are more often adjectives or adverbs than nouns, or never nouns."""

    def uses(word: str, parts: str) -> float:
        lemmas = [lemma for part in parts for lemma in reader.lemmas(word, part, lang)]
        return sum(lemma.count() + 0.5 for lemma in lemmas if lemma.name().islower())

    words = {word for part in "arv" for word in reader.all_lemma_names(part, lang)}
    return frozenset(w for w in words if w.isalpha() and (uses(w, "ar") or 0.1) > uses(w, "n"))


def noun_index(reader: Any, lang: str = "eng") -> NounIndex:
    """Build an index for `hypernym` from an NLTK WordNet reader, without its proper names."""
    concepts = list(reader.all_synsets("n"))
    number = {concept: n for n, concept in enumerate(concepts)}
    senses = {}
    for word in sorted(set(reader.all_lemma_names("n", lang))):
        lemmas = reader.lemmas(word, "n", lang)
        common = [each for each in lemmas if lang != "eng" or not each.name().istitle()]
        kinds = [each.synset() for each in common if not each.synset().instance_hypernyms()]
        if kinds:
            senses[word.lower().replace("-", "_")] = [number[kind] for kind in kinds[:SENSES]]
    return NounIndex(
        names=[next(iter(concept.lemma_names(lang)), "") for concept in concepts],
        parents=[sorted(number[parent] for parent in concept.hypernyms()) for concept in concepts],
        senses=senses,
        modifiers=_modifiers(reader, lang),
    )


@cache
def bundled_index() -> NounIndex:
    """Load the index of Princeton's WordNet 3.0."""
    return NounIndex.load(DATA / "nouns.json.gz")
