"""`classify`: the stages that code texts to the user's own categories, composed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from woffle._core.texts import Texts
from woffle._core.vectors import Vectors, as_weights
from woffle.coding.coder import learn_coding
from woffle.coding.everyday import Everyday
from woffle.coding.frames import frame_of
from woffle.coding.lessons import lessons_of
from woffle.coding.sources import Categories
from woffle.embedding.learning import Encoder, learn_vectors
from woffle.grouping import Progress, hierarchy, quiet
from woffle.parsing.cleaning import Parser
from woffle.parsing.reading import learn_reading
from woffle.result import Hierarchy
from woffle.schemes.rows import Column
from woffle.schemes.spellings import join_spellings
from woffle.stage import configured, stage


@stage
def classify(
    texts: Texts,
    /,
    categories: Categories | Hierarchy | None = None,
    *,
    coded: Texts | None = None,
    examples: Categories | None = None,
    weights: Iterable[float] | None = None,
    language: str | None = None,
    progress: Progress = quiet,
    parse: Parser | None = None,
    embed: Callable[[list[str]], Vectors] | None = None,
    reading: Callable[..., Any] = learn_reading,
    vectors: Callable[..., Any] = learn_vectors,
) -> Hierarchy:
    """Code texts to your own categories. Tier 1 is the spellings, and your levels follow.

    `categories` is a list of names, a mapping from names to example texts, a table of codes and
    titles, or an earlier result to learn again from. `coded` has a code, a title or a blank for
    each row. `examples` is an index of texts for the categories.

    >>> classify(["brie", "merlot", "xqzv"], categories=["Cheese", "Wine"]).tiers[-1]
    ['Cheese', 'Wine', '']
    """
    reading = configured(reading, parse=parse, language=language)
    vectors = configured(vectors, embed=embed)

    progress("reading", 0)
    column = Column.of(texts)
    frame = frame_of(column, categories, coded, examples)
    counts = column.counts(weights := as_weights(weights, len(column.rows)))
    read = reading(column.texts, weights=counts)
    things = join_spellings(read(column.texts), weights=counts)
    lessons = lessons_of(frame, things, column.rows, weights)
    taught = read([*things.readings.take(lessons.things).typed, *frame.examples])

    progress("embedding", 0.2)
    encode = vectors(things.readings)
    everyday = None
    if isinstance(encode, Encoder):
        everyday = Everyday.bundled() if embed is None and taught.language.is_english else None
        encode = encode.knowing([*taught, *(everyday.words if everyday else ())])

    progress("coding", 0.5)
    coder, found, accuracy = learn_coding(things, frame, lessons, taught, encode, everyday)
    tiers = frame.tiers(things, found.categories, found.scores)

    progress("done", 1)
    again = partial(hierarchy, parse=parse, embed=embed, language=language)
    tree = Hierarchy.of(column, counts, things, found.vectors, tiers, read, encode, again)
    return replace(tree, coder=coder, accuracy=accuracy)
