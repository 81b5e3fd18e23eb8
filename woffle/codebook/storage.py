"""The codebook format, which docs/codebook.md describes."""

import zipfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woffle.codebook.archive import DAMAGE, read_arrays, read_document, write_archive
from woffle.codebook.lexicon import Lexicon
from woffle.codebook.matching import Matcher
from woffle.embedding.pooling import embed
from woffle.english import English
from woffle.labelling.members import Label
from woffle.parsing.cleaning import parse
from woffle.parsing.rules import Rule
from woffle.resources import FilePath
from woffle.stage import settings_of
from woffle.tiering.growing import MOST_TIERS, Recipe, fasttext_settings
from woffle.tiering.rows import NO_GROUP, Column
from woffle.tiering.tree import Tree

FORMAT, VERSION = "woffle codebook", 1
LAST_ID = 50_000_000
WORD_LISTS = ("stopwords", "negations", "singulars")

Arrays = Mapping[str, NDArray[Any]]


def _name(stage: Any) -> str:
    """Describe a stage by its name and its plain settings, but no folder of this computer."""
    shown = [
        f"{key}={Path(str(value)).name if isinstance(value, str | Path | int | float) else '...'}"
        for key, value in getattr(stage, "keywords", {}).items()
    ]
    name = getattr(stage, "__name__", type(stage).__name__)
    return f"{name}({', '.join(shown)})" if shown else str(name)


def _own_stages(recipe: Recipe) -> dict[str, str]:
    """Name the stages that are the user's own, which a file cannot hold."""
    model = fasttext_settings(recipe.embed)
    is_own = {
        "parse": settings_of(recipe.parse, parse) is None,
        "embed": model is None or model.get("model") is not None,
        "label": recipe.label is not None,
    }
    return {stage: _name(getattr(recipe, stage)) for stage, own in is_own.items() if own}


def save(path: FilePath, tree: Tree, matcher: Matcher, recipe: Recipe) -> None:
    """Write everything that `load` needs."""
    rules, language, lexicon = (
        settings_of(recipe.parse, parse) or {},
        matcher.language,
        matcher.lexicon,
    )
    document = {
        "format": FORMAT,
        "version": VERSION,
        "stages": _own_stages(recipe),
        "rules": {name: [rule[:2] for rule in listed] for name, listed in rules.items()},
        "exact": tree.exact,
        "texts": tree.column.texts,
        "groups": [[id, *label] for id, label in tree.labels.items()],
        "english": {name: sorted(getattr(language, name)) for name in WORD_LISTS},
        "dictionary": list(language.ranks),
        "counts": matcher.counts,
        "words": lexicon.words,
        "fitted_words": lexicon.fitted,
        "keys": matcher.keys,
        "uses_embed": bool(matcher.uses_embed),
    }
    arrays = {
        "rows": tree.column.rows.astype("<i4"),
        "paths": tree.paths.astype("<i4"),
        "weights": tree.weights.astype("<f8"),
        "vectors": tree.vectors,
        "word_directions": lexicon.directions,
        "word_weights": lexicon.weights.astype("<f4"),
        "key_texts": matcher.texts.astype("<i4"),
        "key_points": matcher.points,
    }
    write_archive(path, document, arrays)


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def _strings(values: Any) -> list[str]:
    _expect(isinstance(values, list) and set(map(type, values)) <= {str}, "a list is not of text")
    return list(values)


def _positions(array: NDArray[Any], limit: int) -> NDArray[np.int64]:
    _expect(
        array.ndim == 1 and ((array >= 0) & (array < limit)).all(), "a position is out of range"
    )
    return array.astype(np.int64)


def _tree(document: Any, arrays: Arrays) -> Tree:
    texts, paths = _strings(document["texts"]), arrays["paths"].astype(np.int64)
    rows, weights, vectors = (
        _positions(arrays["rows"], len(texts)),
        arrays["weights"],
        arrays["vectors"],
    )
    labels = {
        id: Label(*_strings([text, step]), float(share))
        for id, text, step, share in document["groups"]
    }
    _expect(paths.ndim == vectors.ndim == 2 and 0 < paths.shape[1] <= MOST_TIERS, "no tiers")
    _expect(weights.shape == (len(paths),) == (len(vectors),) == (len(texts),), "sizes differ")
    _expect(np.isfinite(weights).all() and (weights >= 0).all(), "a weight is not a count")
    grouped = paths[paths[:, 0] != NO_GROUP]
    tiers = [np.unique(ids) for ids in grouped.T]
    _expect(sorted(labels) == sorted(np.concatenate(tiers).tolist()), "groups are missing")
    _expect(
        0 <= min(labels, default=0) <= max(labels, default=0) <= LAST_ID, "an id is out of range"
    )
    for ids, below, above in zip(tiers, grouped.T, grouped.T[1:], strict=False):
        _expect(len(np.unique(below << 32 | above)) == len(ids), "its tiers do not nest")
    column = Column(np.array(texts, object)[rows].tolist(), None, texts, rows)
    return Tree(column, paths, labels, weights, vectors, bool(document["exact"]))


def _matcher(document: Any, arrays: Arrays, tree: Tree) -> Matcher:
    lists = (frozenset(_strings(document["english"][name])) for name in WORD_LISTS)
    language = English(dict(zip(_strings(document["dictionary"]), count())), *lists)
    words, directions, weights = (
        _strings(document["words"]),
        arrays["word_directions"],
        arrays["word_weights"],
    )
    keys, points, uses_embed = (
        _strings(document["keys"]),
        arrays["key_points"],
        document["uses_embed"],
    )
    texts = _positions(arrays["key_texts"], len(tree.paths))
    _expect(weights.shape == (len(words),) == directions.shape[:-1], "its words' sizes differ")
    _expect(texts.shape == (len(keys),) == points.shape[:-1], "its keys' sizes differ")
    _expect(uses_embed or points.shape[1] == directions.shape[1], "its vectors' widths differ")
    _expect(document["fitted_words"] in range(bool(keys), len(words) + 1), "it has too few words")
    _expect(np.isfinite(weights).all() and (tree.paths[texts] != NO_GROUP).all(), "a key is blank")
    counts = {word: float(rows) for word, rows in document["counts"].items()}
    lexicon = Lexicon(words, directions, weights, int(document["fitted_words"]))
    return Matcher(language, counts, lexicon, bool(uses_embed), keys, texts, points)


def _recipe(document: Any, path: FilePath, tree: Tree) -> Recipe:
    rules = {
        name: [Rule(*_strings(pair), origin=str(path)) for pair in document["rules"].get(name, ())]
        for name in ("rules", "encoding")
    }
    return Recipe(parse(**rules), embed, None, tree.paths.shape[1], None, exact=False)


def load(path: FilePath, given: Mapping[str, Any]) -> tuple[Tree, Matcher, Recipe]:
    """Read a codebook, with the stages `given` again that were the user's own."""
    with open(path, "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                document = read_document(archive, path)
                _expect(document["format"] == FORMAT, "it is another kind of file")
                version = document["version"]
                if version <= VERSION:
                    arrays, own = read_arrays(archive, document), dict(document["stages"])
                    tree = _tree(document, arrays)
                    matcher, recipe = (
                        _matcher(document, arrays, tree),
                        _recipe(document, path, tree),
                    )
        except (*DAMAGE, OSError, ValueError, TypeError, LookupError, AttributeError) as error:
            raise ValueError(
                f"{path} is not a codebook, or is damaged ({error}); restore it, or save it again"
            ) from None
    if version > VERSION:
        raise ValueError(f"{path} is in format {version}, and this reads {VERSION}; upgrade woffle")
    for stage in ("parse", "embed"):
        if stage in own and stage not in given:
            raise ValueError(
                f"{path} was made with {stage}={own[stage]}; pass that to `load` again"
            )
        if stage in given and stage not in own:
            raise ValueError(f"{path} holds its own {stage} stage; load it without {stage}=")
    return tree, matcher, recipe._replace(**given).checked()
