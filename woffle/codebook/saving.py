"""Writing the codebook format, which docs/codebook.md describes."""

from pathlib import Path
from typing import Any

from woffle._core.resources import FilePath
from woffle.codebook.archive import write_archive
from woffle.codebook.matching import Matcher
from woffle.parsing.cleaning import parse
from woffle.schemes.tree import Tree
from woffle.stage import settings_of
from woffle.tiering.recipe import Recipe

FORMAT, VERSION = "woffle codebook", 1
WORD_LISTS = ("stopwords", "negations", "singulars")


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
    is_own = {
        "parse": settings_of(recipe.parse, parse) is None,
        "embed": not recipe.is_fasttext or recipe.model is not None,
        "label": recipe.label is not None,
    }
    return {stage: _name(getattr(recipe, stage)) for stage, own in is_own.items() if own}


def save(path: FilePath, tree: Tree, matcher: Matcher) -> None:
    """Write everything that `load` needs."""
    reader = matcher.reader
    recipe, language, lexicon = reader.recipe, reader.language, reader.lexicon
    rules = settings_of(recipe.parse, parse) or {}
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
        "counts": reader.counts,
        "words": lexicon.words,
        "fitted_words": lexicon.fitted,
        "keys": matcher.keys,
        "uses_embed": bool(reader.uses_embed),
    }
    arrays = {
        "rows": tree.column.rows.astype("<i4"),
        "paths": tree.paths.astype("<i4"),
        "grown": tree.grown.astype("<i4"),
        "weights": tree.weights.astype("<f8"),
        "vectors": tree.vectors,
        "word_directions": lexicon.directions,
        "word_weights": lexicon.weights.astype("<f4"),
        "key_texts": matcher.texts.astype("<i4"),
        "key_points": matcher.points,
    }
    write_archive(path, document, arrays)
