"""The evaluation sets: `samples/` (text, typed, gold) and `full/` (text, fine, coarse)."""

import csv
from pathlib import Path


def read(path: Path, column: str = "text") -> list[str]:
    """Read one column without woffle, which the peers' environment lacks."""
    with path.open(encoding="utf-8", newline="") as file:
        return [row[column] for row in csv.DictReader(file)]


def samples(data: Path) -> list[Path]:
    return sorted((data / "samples").glob("*.csv"))
