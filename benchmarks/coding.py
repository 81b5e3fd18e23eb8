"""Score `classify` on the evaluation samples, and time it beside MiniLM with a linear SVM.

`coding.py DATA` gives the tables of accuracy. With `--peers PYTHON` they include the peers', and
`--speed` times whole processes instead.
"""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
from sets import read, samples, shuffled
from tabulating import table
from timing import process

import woffle

CODED = (0, 50, 500)
MANY = 25_000
SHUFFLED = "import sets; texts, gold = sets.shuffled(sets.Path({!r}))\n"
CLASSIFY = """import woffle
woffle.classify(texts, sorted(set(gold)), coded=gold[:500] + [''] * (len(gold) - 500)).columns"""
MILLION = """import woffle
rows = [n % len(texts) for n in range(1_000_000)]
many = [f'{texts[row]} {n // len(texts) + 1}0g' for n, row in enumerate(rows)]
woffle.classify(many, coded=[gold[row] for row in rows[:100_000]] + [''] * 900_000).columns"""


class Sample:
    def __init__(self, texts: Sequence[str], gold: Sequence[str]) -> None:
        self.texts, self.gold, self.names = np.array(texts, object), np.array(gold), sorted({*gold})
        self.rows = np.arange(len(texts))

    def fit(self, coded: Iterable[int], rows: np.ndarray | slice = slice(None)) -> woffle.Hierarchy:
        column = np.where(np.isin(self.rows, coded), self.gold, "")
        return woffle.classify(self.texts[rows], self.names, coded=column[rows])

    def right(self, placed: woffle.Hierarchy | woffle.Assignment) -> np.ndarray:
        return np.array(placed.tiers[-1]) == self.gold


def calibration_error(scores: np.ndarray, right: np.ndarray) -> float:
    bins = np.minimum(scores * 10, 9).astype(int)
    return np.abs(np.bincount(bins, scores - right)).sum() / len(scores)


def accuracy(sample: Sample) -> dict[str, float]:
    """Code the first rows, and score the others."""
    figures = {}
    for coded in CODED:
        tree = sample.fit(range(coded))
        right, scores = sample.right(tree)[coded:], np.array(tree.scores[coded:])
        figures[f"{coded} coded"] = right.mean()
        figures[f"calibration error, {coded}"] = calibration_error(scores, right)
    _, least, share = tree.accuracy.acceptable[0]
    accepted = right[scores >= least].mean() if least else np.nan
    claims = {"claimed, 500": tree.accuracy.estimate, "accepted at 90%": share}
    return figures | claims | {"right of those": accepted}


def choosing(sample: Sample) -> dict[str, float]:
    """Code rows of the first half, at random or as woffle chooses, and score the second half."""
    pool, rest = np.array_split(sample.rows, 2)
    rows = {text: row for row, text in enumerate(sample.texts[pool])}
    chosen = [rows[text] for text in sample.fit(range(250), pool).worth_coding(250)]
    ways = {"500 random": range(500), "250 random, 250 chosen": [*range(250), *chosen]}
    return {name: sample.right(sample.fit(coded))[rest].mean() for name, coded in ways.items()}


def assigning(sample: Sample) -> dict[str, float]:
    """Fit 500 coded rows with each half of the others, and assign the other half."""
    halves, fitted, assigned = np.array_split(sample.rows[500:], 2), [], []
    for own, other in (halves, halves[::-1]):
        right = sample.right(sample.fit(range(500), np.r_[:500, own]).assign(sample.texts))
        fitted.append(right[own].mean())
        assigned.append(right[other].mean())
    return {"fitted": np.mean(fitted), "assigned": np.mean(assigned)}


def peer(python: Path | None, path: Path, *coded: int) -> dict[str, float]:
    run = python and process("peers.py", "coding", path, *coded, python=python)
    return json.loads(run.output.splitlines()[-1]) if run else {}


def speed(instacart: Path, python: Path) -> None:
    opening = SHUFFLED.format(str(instacart))
    ours = process("-c", opening + CLASSIFY, repeats=3).seconds
    theirs = process("peers.py", "code", instacart, python=python).seconds
    print(f"instacart, 500 coded: {ours:.1f} s, MiniLM {theirs:.1f} s, {theirs / ours:.1f} times")
    run = process("-c", opening + MILLION)
    print(f"a million rows, 100,000 coded: {run.seconds:.0f} s, {run.gigabytes:.2f} GB")


def main() -> None:
    jobs: dict[str, Callable[[Sample], dict[str, float]]]
    jobs = {job.__name__: job for job in (accuracy, choosing, assigning)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="one that has the peers")
    parser.add_argument("--sets", nargs="+", help="the samples to score; by default, all")
    parser.add_argument("--jobs", nargs="+", choices=[*jobs, "many", "speed"])
    options = parser.parse_args()
    data, wanted = options.data.resolve(), options.jobs or [*jobs, "many"]
    paths = samples(data, options.sets)
    found = {path: Sample(read(path), read(path, "gold")) for path in paths}
    for name in filter(wanted.__contains__, jobs):
        table({path.stem: jobs[name](sample) for path, sample in found.items()})
    if "accuracy" in wanted and options.peers:
        table({path.stem: peer(options.peers, path, *CODED[1:]) for path in paths})
    instacart = data / "full" / "instacart.csv"
    if "many" in wanted:
        sample = Sample(*shuffled(instacart))
        ours = {"woffle": sample.right(sample.fit(range(MANY)))[MANY:].mean()}
        table({f"instacart, {MANY:,} coded": ours | peer(options.peers, instacart, MANY)})
    if "speed" in wanted:
        speed(instacart, options.peers or parser.error("speed needs --peers"))


if __name__ == "__main__":
    main()
