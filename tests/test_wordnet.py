"""The bundled noun index against NLTK's reading of Princeton's files."""

import random
import runpy
from pathlib import Path

import pytest

from woffle import hypernym, noun_index
from woffle.language.wordnet import bundled_index


@pytest.fixture(scope="module")
def wordnet():
    sources = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "sources.py"))
    if not sources["WORDNET"].exists():
        pytest.skip("Debian's wordnet-base is not installed")
    with sources["princeton"]() as reader:
        yield reader


def test_ancestors_are_nltks(wordnet):
    index = bundled_index()
    for word in ["apple", "sofa", "lorry", *random.Random(0).sample(sorted(index.senses), 300)]:
        synsets = wordnet.synsets(word, "n")
        theirs = [
            {
                (above.lemma_names()[0], steps)
                for above, steps in synset._shortest_hypernym_paths(False).items()
            }
            for synset in synsets
        ]
        above = index.ancestors(index.senses_of(word)[0])
        ours = {(index.names[n], steps) for n, steps in above.items()}
        assert not synsets or ours in theirs, word


def test_capitalised_kinds_are_there_and_individuals_are_not():
    assert hypernym(["Brie", "Camembert"]).text == "cheese"
    assert "merlot" in bundled_index().senses
    assert "nairobi" not in bundled_index().senses


def test_the_public_builder_gives_the_bundled_index(wordnet):
    built, index = noun_index(wordnet), bundled_index()
    assert (built.names, built.parents, built.senses) == (index.names, index.parents, index.senses)
    assert built.modifiers == index.modifiers
