import csv
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def goods():
    return (ROOT / "examples" / "goods.txt").read_text("utf-8").splitlines()


@pytest.fixture(scope="session")
def evaluation():
    """Read the columns of a file of the evaluation data, which lies outside the repository."""

    def read(name):
        path = ROOT.parent / "shared" / "data" / name
        if not path.exists():
            pytest.skip(f"the evaluation data is not at {path}")
        with path.open(encoding="utf-8", newline="") as file:
            header, *rows = csv.reader(file)
        return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))

    return read
