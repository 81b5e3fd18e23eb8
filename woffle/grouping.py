"""`hierarchy`: the stages that find categories in some texts, composed."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from woffle._core.texts import Texts
from woffle._core.vectors import Floats, Vectors, as_bytes
from woffle.clustering.linking import EXACT_ROWS, link
from woffle.embedding.learning import learn_vectors
from woffle.parsing.cleaning import Parser
from woffle.parsing.reading import learn_reading
from woffle.result import Hierarchy
from woffle.schemes.rows import Column
from woffle.schemes.spellings import join_spellings
from woffle.schemes.table import Tiers
from woffle.stage import configured
from woffle.tiering.cuts import Cuts, check_shape, cut_tiers
from woffle.tiering.labels import Labeller
from woffle.tiering.names import Names, Outlines, find_names
from woffle.tiering.naming import name_tiers

Progress = Callable[[str, float], object]


def quiet(step: str, done: float) -> None:
    """Report no progress."""


def hierarchy(
    texts: Texts,
    /,
    *,
    groups: int | None = None,
    tiers: int | None = None,
    depths: Iterable[float] | None = None,
    weights: Iterable[float] | None = None,
    language: str | None = None,
    categories: Outlines | None = None,
    exact: bool = False,
    progress: Progress = quiet,
    parse: Parser | None = None,
    embed: Callable[[list[str]], Vectors] | None = None,
    label: Labeller | None = None,
    reading: Callable[..., Any] = learn_reading,
    vectors: Callable[..., Any] = learn_vectors,
    names: Callable[..., Names] = find_names,
    link: Callable[..., Floats] = link,
    cut: Callable[..., Cuts] = cut_tiers,
    name: Callable[..., Tiers] = name_tiers,
) -> Hierarchy:
    """Group and name texts in tiers, from spelling variants up to broad families.

    The last six arguments are its stages, and each setting that is given goes to one of them.
    `weights` counts each row. `progress` is told each step's name, and the share that is done.

    >>> hierarchy(["red brick", "red bricks", "house brick", "sea salt", "rock salt"]).tiers[-1]
    ['brick', 'brick', 'brick', 'salt', 'salt']
    """
    check_shape(groups, tiers, depths := None if depths is None else list(depths))
    reading = configured(reading, parse=parse, language=language)
    vectors, link = configured(vectors, embed=embed), configured(link, exact=exact or None)
    cut = configured(cut, groups=groups, tiers=tiers, depths=depths)
    names, name = configured(names, categories=categories), configured(name, label=label)

    progress("reading", 0)
    column = Column.of(texts)
    counts = column.counts(weights)
    read = reading(column.texts, weights=counts)
    things = join_spellings(read(column.texts), weights=counts)

    progress("embedding", 0.15)
    encode = vectors(things.readings)
    points = encode(things.readings)

    progress("linking", 0.45)
    found = names(things.readings, points)
    packed = as_bytes(points)
    del points  # which would be a fifth of the memory in use
    cuts = cut(link(found.points))

    progress("naming", 0.6)
    named = name(things, found, cuts)
    del found  # likewise

    progress("done", 1)
    language = things.readings.language.code or None
    again = partial(
        hierarchy, parse=parse, embed=embed, language=language, label=label, categories=categories
    )
    exact = exact or len(packed) <= EXACT_ROWS
    return Hierarchy.of(column, counts, things, packed, named, read, encode, again, exact)
