"""Natural phrases, composed from the bundled scheme's examples and the parts in tools/texts/."""

import random
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from phrases import filler

from woffle.schemes.bundled import EVERYDAY, Heading, read_outline

PARTS = {path[0]: lines for path, lines in read_outline(Path(__file__).with_name("texts")).items()}

FRAMED = 4  # phrases made round each example; the teachers' time grows with it
SENTENCES = {"request": 25_000, "comment": 3_000, "title": 20_000}
FRAMES = {  # the frames that suit each file of the scheme, once for each share of its phrases
    "food": ["food frame"] * 7 + ["supply frame"],
    "durable-goods": ["goods frame"] * 4 + ["supply frame"],
    "everyday-goods": ["goods frame"] * 7 + ["supply frame"],
    "materials": ["material frame"] * 2 + ["supply frame"],
    "industries": ["trade frame"],
    "occupations": ["job frame"],
    "health": ["health frame"],
    "requests": ["talk frame"],
}
# Requests and technical titles go by their details, and "maker of sofas" is no kind of furniture.
KINDLESS = {"requests", "computing", "supply frame"}


def compose(part: str, parts: Mapping[str, list[str]], rng: random.Random) -> str:
    """Choose a line of a part, and fill each of its {slots} likewise."""
    line = filler(rng) if part == "code" else rng.choice(parts[part])
    return re.sub(r"{(.+?)}", lambda slot: compose(slot[1], parts, rng), line)


def framed(things: list[str], frames: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each thing alone and in a few phrases, with the name of the frame."""
    for thing in things:
        rng = random.Random(thing)  # so that an edit to the scheme spoils little of a cache
        parts = {**PARTS, "thing": [thing], "sibling": things}
        yield thing, ""
        for _ in range(FRAMED):
            frame = rng.choice(frames)
            yield compose(frame, parts, rng), frame


def composed() -> Iterator[tuple[str, Heading]]:
    """Yield every phrase, with the category of what it names, or () if it is to have none."""
    for part, count in SENTENCES.items():
        rng = random.Random(part)
        yield from ((compose(part, PARTS, rng), ()) for _ in range(count))
    for file in sorted(EVERYDAY.glob("*.txt")):
        frames = FRAMES.get(file.stem, ["topic frame"])
        for heading, things in read_outline(file).items():
            for text, frame in [(heading[-1], ""), *framed(things, frames)]:
                yield text, () if {file.stem, frame} & KINDLESS else heading


def short_forms() -> dict[str, str]:
    """Give what each abbreviation stands for."""
    return dict(line.split(" = ") for line in PARTS["short form"])


def written() -> list[str]:
    """List the lines that the phrases are made of, whose words belong in the vocabulary."""
    scheme = [
        line for heading, things in read_outline(EVERYDAY).items() for line in (*heading, *things)
    ]
    parts = (line for lines in PARTS.values() for line in lines)
    return [
        *scheme,
        *(line for line in parts if not line[0].isdigit()),
    ]  # sizes should weigh little
