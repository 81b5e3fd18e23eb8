"""The bundled scheme of everyday categories, and the outline format that it is written in."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from woffle._core.decoding import typed_lines
from woffle._core.resources import ETC, FilePath
from woffle._core.vectors import Ids
from woffle.language.rules import default_cleaner
from woffle.language.words import has_words

EVERYDAY = ETC / "categories"
LEVELS = 3  # the most names in a heading

_IS_CLEAN = re.compile("[a-z ]+").fullmatch

Heading = tuple[str, ...]  # a category's name, after those of the broader ones
Outline = dict[Heading, list[str]]


def _entries(path: Path) -> Iterator[tuple[Heading, list[str]]]:
    lines = typed_lines(path, "utf-8-sig" if path.parent == EVERYDAY else None)
    heading: Heading = ()
    for number, line in enumerate(lines, start=1):
        if line.startswith("["):
            heading = tuple(" ".join(name.split()) for name in line[1:-1].split(">"))
            if not line.endswith("]") or len(heading) > LEVELS or not all(map(has_words, heading)):
                remedy = f"write up to {LEVELS} names, as in [food > dairy > cheese]"
                raise ValueError(f"{path}, line {number}: {line[:80]!r} is no heading; {remedy}")
            yield heading, []
        elif line and not line.startswith("#"):
            if not heading:
                remedy = "put a heading such as [food > dairy > cheese] above it"
                raise ValueError(f"{path}, line {number}: an example has no category; {remedy}")
            yield heading, list(filter(None, map(str.strip, re.split("[,;\t]", line))))


def outline_files(*paths: FilePath) -> Iterator[Path]:
    """List the files that some paths name, where a folder stands for its `.txt` files."""
    for path in (Path(each).expanduser() for each in paths):
        yield from sorted(path.glob("*.txt")) if path.is_dir() else [path]


def read_outline(*paths: FilePath) -> Outline:
    """Give each heading's examples, from files or from folders of `.txt` files.

    >>> "cheddar" in read_outline(EVERYDAY)["food", "dairy & eggs", "cheese"]
    True
    """
    outline: Outline = {}
    for heading, examples in chain.from_iterable(map(_entries, outline_files(*paths))):
        outline.setdefault(heading, []).extend(examples)
    return outline


def listed_examples(outline: Mapping[Heading, Sequence[str]]) -> tuple[list[str], Ids]:
    """Give each category's name and examples, cleaned, and the number of the category of each."""
    clean, lists = default_cleaner(), [[name, *texts] for (*_, name), texts in outline.items()]
    texts = [text if _IS_CLEAN(text) else clean(text) for text in chain.from_iterable(lists)]
    return texts, np.arange(len(lists)).repeat(list(map(len, lists)))


def everyday_words() -> Iterator[str]:
    """Yield the words of the everyday scheme's examples, which is read only if they are wanted."""
    for example in chain.from_iterable(read_outline(EVERYDAY).values()):
        yield from example.lower().split()
