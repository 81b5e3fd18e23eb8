"""`load`: a codebook, with any stage of the user's own put back."""

from collections.abc import Callable
from functools import partial
from typing import Any

from woffle._core.resources import FilePath
from woffle.codebook.loading import read_codebook
from woffle.codebook.sources import Source
from woffle.grouping import hierarchy
from woffle.result import Hierarchy


def load(
    path: FilePath,
    /,
    *,
    parse: Callable[..., Any] | None = None,
    embed: Callable[..., Any] | None = None,
    label: Callable[..., Any] | None = None,
    reading: Callable[..., Any] | None = None,
    vectors: Callable[..., Any] | None = None,
) -> Hierarchy:
    """Read what `Hierarchy.save` wrote. Pass again any stage or model that was your own."""
    stages = {"parse": parse, "embed": embed, "reading": reading, "vectors": vectors}
    source = Source.at(path)
    parts = read_codebook(path, {name: stage for name, stage in stages.items() if stage})
    parse = getattr(parts["read"], "parse", None)
    regrow = partial(hierarchy, parse=parse, embed=embed, label=label)
    return Hierarchy(**parts, regrow=regrow, source=source)
