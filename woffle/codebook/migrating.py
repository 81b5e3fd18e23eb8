"""Opening a codebook of format 1, whose groups stay and whose stages learn again from its texts."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from woffle._core.vectors import as_bytes
from woffle.codebook.checking import as_column, check_tree, expect
from woffle.codebook.saving import Parts
from woffle.embedding.calling import Embedded, packed
from woffle.embedding.learning import learn_vectors
from woffle.embedding.lexicon import Lexicon
from woffle.labelling.members import Label
from woffle.language.rules import Rule
from woffle.parsing.cleaning import parse
from woffle.parsing.reading import learn_reading
from woffle.schemes.spellings import join_spellings
from woffle.schemes.table import Scheme


def _parser(old: Mapping[str, Any], origin: str) -> Any:
    rules, encoding = (
        [Rule(pattern, replacement, origin) for pattern, replacement in old["rules"][name]]
        for name in ("rules", "encoding")
    )
    return parse(rules=rules, encoding=encoding)


def _tree(old: Mapping[str, Any]) -> Parts:
    """Take the rows and groups as they are. A row's score is the coverage of its worst label."""
    labels = {id: Label(text, step, float(coverage)) for id, text, step, coverage in old["groups"]}
    paths, grown = old["paths"].astype(np.int64), old["grown"].astype(np.int64)
    scheme = Scheme.along(paths, labels)
    expect(len(scheme) == len(labels), "groups are missing")
    return {
        "column": as_column(old["texts"], old["rows"]),
        "scheme": scheme,
        "paths": paths,
        "grown": grown,
        "text_scores": np.append(scheme.coverages, 0)[scheme.places(paths)].min(axis=1).round(2),
        "weights": old["weights"],
        "vectors": old["vectors"],
        "exact": bool(old["exact"]),
    }


def _lexicon(old: Mapping[str, Any]) -> Lexicon:
    """Take the file's own vectors for words, so that no later model changes its answers."""
    directions, weights = old["word_directions"], old["word_weights"]
    expect(len(old["words"]) == len(directions) == len(weights), "its words' sizes differ")
    table = Embedded(dict(zip(old["words"], count())), packed(directions))
    return replace(Lexicon.of(table), weights=weights)


def migrated(old: Mapping[str, Any], given: Mapping[str, Any], origin: str) -> Parts:
    """Give the fields of a hierarchy, from an old file's fields and arrays."""
    check_tree(parts := _tree(old))
    texts, weights = parts["column"].texts, parts["weights"]
    read = learn_reading(texts, weights=weights, parse=given.get("parse") or _parser(old, origin))
    things = join_spellings(read(texts), weights=weights)
    encode = learn_vectors(things.readings, embed=given.get("embed") or _lexicon(old))
    vectors = things.for_texts(as_bytes(encode(things.readings)))
    return parts | {"read": read, "encode": encode, "vectors": vectors}
