"""A compact index of a wordnet's nouns."""

import gzip
import json
from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Self

from woffle._core.resources import DATA, FilePath

SENSES = 3  # kept for each noun; rarer senses join things that have nothing in common

Concepts = int | list[int]  # one needs no list, and 200,000 lists would keep the collector busy


def _listed(concepts: Concepts) -> list[int]:
    return [concepts] if isinstance(concepts, int) else concepts


def _unlisted(concepts: list[int]) -> Concepts:
    return concepts[0] if len(concepts) == 1 else concepts


@dataclass(frozen=True, eq=False, repr=False)
class NounIndex:
    """Concepts by number, and the words that lead to them."""

    names: list[str]
    parents: list[Concepts]
    senses: dict[str, Concepts]  # the commonest first; a compound has underscores
    modifiers: frozenset[str]  # words that are seldom nouns
    english: Sequence[str] = ()  # each concept's English name, if `names` are in another language
    _ancestors: dict[int, dict[int, int]] = field(default_factory=dict, init=False)

    def senses_of(self, noun: str) -> list[int]:
        return _listed(self.senses.get(noun, []))

    def english_name(self, concept: int) -> str:
        return (self.english or self.names)[concept]

    def ancestors(self, concept: int) -> dict[int, int]:
        """Give a concept and all that it is a kind of, each with the steps up to it."""
        if concept not in self._ancestors:
            found = self._ancestors[concept] = {concept: 0}
            for parent in _listed(self.parents[concept]):
                for above, steps in list(self.ancestors(parent).items()):
                    found[above] = min(steps + 1, found.get(above, steps + 1))
        return self._ancestors[concept]

    def save(self, path: FilePath) -> None:
        """Write the index as gzipped JSON."""
        fields = [self.names, self.parents, self.senses, sorted(self.modifiers), self.english]
        packed = json.dumps(fields, separators=(",", ":")).encode()
        Path(path).write_bytes(gzip.compress(packed, mtime=0))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read what `save` wrote."""
        names, parents, senses, modifiers, *rest = json.loads(
            gzip.decompress(Path(path).read_bytes())
        )
        return cls(names, parents, senses, frozenset(modifiers), *rest)


def _modifiers(reader: Any, lang: str) -> frozenset[str]:
    """List the words that are more often adjectives or adverbs than nouns, or never nouns."""

    def uses(word: str, parts: str) -> float:
        lemmas = [lemma for part in parts for lemma in reader.lemmas(word, part, lang)]
        return sum(lemma.count() + 0.5 for lemma in lemmas if lemma.name().islower())

    words = {word for part in "arv" for word in reader.all_lemma_names(part, lang)}
    return frozenset(w for w in words if w.isalpha() and (uses(w, "ar") or 0.1) > uses(w, "n"))


def noun_index(reader: Any, lang: str = "eng") -> NounIndex:
    """Build an index for `hypernym` from an NLTK WordNet reader, without its individuals.

    A capitalised kind, such as Brie, counts if it is one word that has no other sense.
    """
    concepts = list(reader.all_synsets("n"))
    number = {concept: n for n, concept in enumerate(concepts)}
    senses = {}
    for word in sorted(set(reader.all_lemma_names("n", lang))):
        lemmas = reader.lemmas(word, "n", lang)
        capitals = [each for each in lemmas if lang == "eng" and each.name().istitle()]
        common = [each for each in lemmas if each not in capitals] or capitals * word.isalpha()
        kinds = [each.synset() for each in common if not each.synset().instance_hypernyms()]
        if kinds:
            senses[word.lower().replace("-", "_")] = [number[kind] for kind in kinds[:SENSES]]
    parents = (sorted(number[parent] for parent in concept.hypernyms()) for concept in concepts)
    return NounIndex(
        names=[next(iter(concept.lemma_names(lang)), "") for concept in concepts],
        parents=list(map(_unlisted, parents)),
        senses={word: _unlisted(kinds) for word, kinds in senses.items()},
        modifiers=_modifiers(reader, lang),
        english=[concept.lemma_names()[0] for concept in concepts] if lang != "eng" else (),
    )


@cache
def bundled_index() -> NounIndex:
    """Load the index of Princeton's WordNet 3.0."""
    return NounIndex.load(DATA / "nouns.json.gz")


def is_kind_of(noun: str, kinds: Set[str]) -> bool:
    """Say if an English noun, in its commonest sense, is one of some kinds or falls under one.

    >>> is_kind_of("copper", {"metallic_element"}), is_kind_of("tuba", {"metallic_element"})
    (True, False)
    """
    index = bundled_index()
    above = (c for sense in index.senses_of(noun)[:1] for c in index.ancestors(sense))
    return noun in kinds or not kinds.isdisjoint(map(index.names.__getitem__, above))
