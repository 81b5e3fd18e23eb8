"""`load`: a codebook, with any stage of the user's own put back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from woffle._core.resources import FilePath
from woffle.codebook.loading import read_codebook
from woffle.codebook.sources import Source
from woffle.grouping import hierarchy
from woffle.result import Hierarchy
from woffle.tiering.names import Outlines


def load(
    path: FilePath,
    /,
    *,
    parse: Callable[..., Any] | None = None,
    embed: Callable[..., Any] | None = None,
    label: Callable[..., Any] | None = None,
    categories: Outlines | None = None,
    reading: Callable[..., Any] | None = None,
    vectors: Callable[..., Any] | None = None,
) -> Hierarchy:
    """Read what `Hierarchy.save` wrote. Pass again any stage or model that was your own.

    `label` and `categories` name the new categories that `extend` makes.
    """
    stages = {"parse": parse, "embed": embed, "reading": reading, "vectors": vectors}
    source = Source.at(path)
    parts = read_codebook(path, {name: stage for name, stage in stages.items() if stage})
    parse = getattr(parts["read"], "parse", None)
    language = parts["read"](parts["column"].texts[:1]).language.code or None
    regrow = partial(
        hierarchy, parse=parse, embed=embed, language=language, label=label, categories=categories
    )
    return Hierarchy(**parts, regrow=regrow, source=source)
