"""The evaluation sets: `samples/` (text, typed, gold) and `full/` (text, fine, coarse)."""

import csv
import random
from collections.abc import Iterable
from itertools import chain
from pathlib import Path


def read(path: Path, column: str = "text") -> list[str]:
    """Read one column without woffle, which the peers' environment lacks."""
    with path.open(encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def samples(data: Path, only: list[str] | None = None) -> list[Path]:
    """List the samples, or `only` those of some names."""
    paths = sorted((data / "samples").glob("*.csv"))
    return [path for path in paths if not only or path.stem in only]


def shuffled(path: Path) -> tuple[list[str], list[str]]:
    """Give the texts of a whole set and their fine labels, in a random order."""
    rows = list(zip(read(path), read(path, "fine"), strict=True))
    random.Random(0).shuffle(rows)
    return [text for text, _ in rows], [label for _, label in rows]


def write(path: Path, texts: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(chain(["text"], texts)))
    return path


def varied(sources: list[Path], size: int, seed: int = 0) -> list[str]:
    """Make distinct texts from real ones: add a word or a quantity, and sometimes lose a letter."""
    rng, real = (
        random.Random(seed),
        sorted({text for path in sources for text in read(path)} - {""}),
    )
    words, made = " ".join(real).split(), {}
    while len(made) < size:
        text, luck = rng.choice(real), rng.random()
        at = rng.randrange(len(text))
        text = text[:at] + text[at + 1 :] if luck < 0.2 else text
        quantity = f"{rng.randint(1, 999)}{rng.choice(['g', ' ml', ' pack', 'cm'])}"
        made[f"{rng.choice(words)} {text}" if luck < 0.7 else f"{text} {quantity}"] = None
    return list(made)
