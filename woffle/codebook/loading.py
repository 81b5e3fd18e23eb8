"""Reading the codebook format, and checking that what it holds hangs together."""

import zipfile
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from woffle._core.garbage import uncollected
from woffle._core.resources import FilePath
from woffle._core.vectors import Ids, as_bytes
from woffle.codebook.archive import DAMAGE, read_arrays, read_document
from woffle.codebook.lexicon import Lexicon
from woffle.codebook.matching import Matcher
from woffle.codebook.reading import Reader
from woffle.codebook.saving import FORMAT, VERSION, WORD_LISTS
from woffle.embedding.pooling import embed
from woffle.labelling.members import Label
from woffle.language.english import Language
from woffle.parsing.cleaning import parse
from woffle.parsing.rules import Rule
from woffle.schemes.rows import NO_GROUP, Column
from woffle.schemes.tree import Tree
from woffle.tiering.kinds import spelling_keys
from woffle.tiering.recipe import MOST_TIERS, Recipe

LAST_ID = 50_000_000
PROBES = 20  # fitted texts on which a user's stages must give what they gave before

Parts = Mapping[str, Any]  # the document's fields, and the arrays


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def _strings(values: Any) -> list[str]:
    _expect(isinstance(values, list) and set(map(type, values)) <= {str}, "a list is not of text")
    return list(values)


def _positions(array: NDArray[Any], limit: int) -> Ids:
    _expect(array.ndim == 1 and ((array >= 0) & (array < limit)).all(), "a row is out of range")
    return array.astype(np.int64)


def _labels(groups: Any, paths: Ids) -> dict[int, Label]:
    labels = {id: Label(text, step, float(coverage)) for id, text, step, coverage in groups}
    _strings([part for label in labels.values() for part in label[:2]])
    _expect(all(type(id) is int and 0 < id <= LAST_ID for id in labels), "an id is out of range")
    by_tier = paths[(paths != NO_GROUP).any(axis=1)].T
    tiers = [np.unique(ids) for ids in by_tier]
    _expect(sorted(labels) == sorted(np.concatenate(tiers).tolist()), "groups are missing")
    for ids, below, above in zip(tiers, by_tier, by_tier[1:], strict=False):
        _expect(len(np.unique(below << 32 | above)) == len(ids), "its tiers do not nest")
    return labels


def _tree(parts: Parts) -> Tree:
    texts, paths = _strings(parts["texts"]), parts["paths"].astype(np.int64)
    weights, vectors, grown = parts["weights"], parts["vectors"], parts["grown"].astype(np.int64)
    _expect(paths.ndim == vectors.ndim == 2 and 0 < paths.shape[1] <= MOST_TIERS, "it has no tiers")
    _expect(weights.shape == (len(paths),) == (len(vectors),) == (len(texts),), "sizes differ")
    _expect(grown.shape == paths.shape, "sizes differ")
    _expect(np.isfinite(weights).all() and (weights >= 0).all(), "a weight is not a count")
    rows = _positions(parts["rows"], len(texts))
    column = Column(np.array(texts, object)[rows].tolist(), None, texts, rows)
    labels = _labels(parts["groups"], paths)
    return Tree(column, paths, labels, weights, vectors, grown, bool(parts["exact"]))


def _recipe(parts: Parts, origin: str) -> Recipe:
    rules, encoding = (
        [Rule._make(_strings([*pair, origin])) for pair in parts["rules"].get(name, ())]
        for name in ("rules", "encoding")
    )
    parser = parse(rules=rules, encoding=encoding)
    parser([])  # compiles the rules
    return Recipe(parser, embed, None, parts["paths"].shape[1], None, exact=False)


def _reader(parts: Parts, recipe: Recipe) -> Reader:
    lists = (frozenset(_strings(parts["english"][name])) for name in WORD_LISTS)
    language = Language("en", dict(zip(_strings(parts["dictionary"]), count())), *lists)
    words, fitted = _strings(parts["words"]), int(parts["fitted_words"])
    directions, weights = parts["word_directions"], parts["word_weights"]
    _expect(weights.shape == (len(words),) == directions.shape[:-1], "its words' sizes differ")
    _expect(
        np.isfinite(weights).all() and bool(words) <= fitted <= len(words), "its words are lost"
    )
    counts = {word: float(rows) for word, rows in parts["counts"].items()}
    lexicon = Lexicon(words, directions, weights, fitted)
    return Reader(recipe, language, counts, lexicon, bool(parts["uses_embed"]))


def _matcher(parts: Parts, reader: Reader, tree: Tree) -> Matcher:
    keys, points = _strings(parts["keys"]), parts["key_points"]
    texts = _positions(parts["key_texts"], len(tree.paths))
    _expect(texts.shape == (len(keys),) == points.shape[:-1], "its keys' sizes differ")
    _expect(
        (points.shape[1] > reader.lexicon.directions.shape[1]) == reader.uses_embed, "widths differ"
    )
    _expect((tree.paths[texts] != NO_GROUP).all(), "a key has no group")
    return Matcher(reader, keys, texts, points)


def _opened(path: FilePath) -> tuple[Tree, Matcher, dict[str, str]]:
    with open(path, "rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                document = read_document(archive, path)
                _expect(document["format"] == FORMAT, "it is another kind of file")
                if (version := document["version"]) <= VERSION:
                    parts = document | read_arrays(archive, document)
                    tree, reader = _tree(parts), _reader(parts, _recipe(parts, str(path)))
                    return tree, _matcher(parts, reader, tree), dict(parts["stages"])
        except (*DAMAGE, OSError, ValueError, TypeError, LookupError, AttributeError) as error:
            fault = f"{path} is not a codebook, or is damaged ({error})"
            raise ValueError(f"{fault}; restore it, or save it again") from None
    raise ValueError(f"{path} is in format {version}, and this reads {VERSION}; upgrade woffle")


def _reads_as_before(tree: Tree, matcher: Matcher) -> bool:
    step = len(matcher.keys) // PROBES + 1
    texts = [tree.column.texts[text] for text in matcher.texts[::step]]
    forms, before = matcher.reader.forms(texts), matcher.points[::step].astype(int)
    points = as_bytes(matcher.reader.points(forms, texts))
    same_keys = spelling_keys(forms, matcher.reader.language) == matcher.keys[::step]
    return same_keys and points.shape == before.shape and np.allclose(points, before, atol=2)


@uncollected()
def load(path: FilePath, given: Mapping[str, Any]) -> tuple[Tree, Matcher]:
    """Read a codebook, with the stages `given` again that were the user's own."""
    tree, matcher, own = _opened(path)
    for stage in ("parse", "embed"):
        if stage in own and stage not in given:
            raise ValueError(
                f"{path} was made with {stage}={own[stage]}; give that again to load it"
            )
        if stage in given and stage not in own:
            raise ValueError(f"{path} holds its own {stage} stage; load it without another")
    recipe = matcher.reader.recipe._replace(**given).checked()
    matcher = replace(matcher, reader=replace(matcher.reader, recipe=recipe))
    if given and not _reads_as_before(tree, matcher):
        names = " and ".join(f"{stage}={name}" for stage, name in own.items())
        raise ValueError(f"{path} was made with {names}, which gave other results; give the same")
    return tree, matcher
