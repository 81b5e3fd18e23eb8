"""Time woffle beside its peers. Name some parts to run only those."""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import ward
from sets import read, varied, write
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import NearestCentroid
from timing import Run, process, seconds

import woffle

Row = tuple[str, str, str, str]  # the job, woffle, the peer, and how they compare

PARTS = ("linkage", "link", "hierarchy", "million", "assign", "command")
HIERARCHY = "import sets, sys, woffle; woffle.hierarchy(sets.read(sets.Path(sys.argv[1])))"
FINEST = 2_000  # groups; a finer tier never scores best, and takes long to score


def grouping(gold: list[str], tiers: Sequence[np.ndarray]) -> float:
    """Give the best tier's adjusted mutual information."""
    return max(adjusted_mutual_info_score(gold, t) for t in tiers if len(set(t)) <= FINEST)


def without_noise(layer: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Give each row that EVoC leaves out to the nearest of its groups."""
    nearest = NearestCentroid().fit(points[layer >= 0], layer[layer >= 0]).predict(points)
    return np.where(layer >= 0, layer, nearest)


@dataclass
class Bench:
    """The parts. Each yields rows of the table."""

    source: Path  # a file with `text` and `fine` columns
    python: Path  # the peers'
    folder: Path

    @cached_property
    def texts(self) -> list[str]:
        return read(self.source)

    @cached_property
    def fitting(self) -> Run:
        return process("-c", HIERARCHY, self.source, repeats=3)

    @cached_property
    def bertopic(self) -> dict[str, float]:
        """Give BERTopic's seconds to fit as a process, and the rows it transforms in a second."""
        new = write(self.folder / "some.csv", varied([self.source], 10_000))
        started, found = self.peer("fit", self.source, new)
        return found | {"fitted": found["fitted"] - started}

    def peer(self, *arguments: object) -> tuple[float, Any]:
        run = process("peers.py", *arguments, python=self.python)
        return run.started, json.loads(run.output.splitlines()[-1])

    def linkage(self) -> Iterator[Row]:
        points = np.unique(woffle.embed(woffle.parse(self.texts)), axis=0)
        points = np.random.default_rng(0).permutation(points)[:20_000]
        calls = partial(woffle.linkage, points), cache(partial(ward, points))
        ours, theirs = seconds(calls[0], 3), seconds(calls[1])
        tree = "the same" if np.allclose(calls[0](), calls[1](), rtol=1e-9) else "ANOTHER"
        job, result = "`linkage`, {:,} × {}".format(*points.shape), f"{theirs / ours:.1f} times"
        yield job, f"{ours:.2f} s", f"SciPy {theirs:.1f} s", f"{result} as fast; {tree} tree"

    def link(self) -> Iterator[Row]:
        readings = woffle.learn_reading(self.texts)(self.texts)
        points, gold = woffle.learn_vectors(readings)(readings), read(self.source, "fine")
        np.save(self.folder / "points.npy", points)
        evoc = self.peer("evoc", self.folder / "points.npy")[1]

        def tiers(exact: bool = False) -> list[np.ndarray]:
            return woffle.cut_tiers(woffle.link(points, exact=exact)).tiers

        ours, (first, again) = seconds(tiers, 3), evoc["seconds"]
        job = "`link` and `cut_tiers`, {:,} × {}".format(*points.shape)
        peer = f"EVoC {again:.2f} s, or {first:.1f} s on its first call"
        yield job, f"{ours:.2f} s", peer, f"{again / ours:.1f} times as fast"
        layers, near = list(map(np.array, evoc["layers"])), grouping(gold, tiers())
        placed = [without_noise(layer, points) for layer in layers if layer.max() > 0]
        for name, others in [
            ("EVoC", layers),
            ("EVoC with its noise placed", placed),
            ("`exact=True`", tiers(exact=True)),
        ]:
            score = grouping(gold, others)
            yield "its grouping", f"{near:.3f}", f"{name} {score:.3f}", f"{near - score:+.3f} AMI"

    def hierarchy(self) -> Iterator[Row]:
        run, peer = self.fitting, self.bertopic["fitted"]
        job = f"`hierarchy`, {len(self.texts):,} texts, whole process"
        result = f"{peer / run.seconds:.1f} times as fast; {run.gigabytes:.2f} GB"
        yield job, f"{run.seconds:.1f} s", f"BERTopic {peer:.0f} s", result

    def million(self) -> Iterator[Row]:
        texts = varied(sorted(self.source.parent.glob("*.csv")), 1_000_000)
        run = process("-c", HIERARCHY, write(self.folder / "million.csv", texts))
        job = "`hierarchy`, 1,000,000 distinct texts, whole process"
        yield job, f"{run.seconds:.0f} s", "", f"{run.gigabytes:.2f} GB"

    def assign(self) -> Iterator[Row]:
        book, new = self.folder / "goods.woffle", varied([self.source], 200_000)
        woffle.hierarchy(self.texts).save(book)
        assign = partial(process, "-m", "woffle", "assign", book)
        few, many = (
            assign(write(self.folder / "new.csv", rows), "--output", self.folder / "out.csv")
            for rows in (new, islice(cycle(new), 1_000_000))
        )
        ours, peer = len(new) / few.seconds, self.bertopic["transformed"]
        job, result = "`woffle assign`, 200,000 new texts", f"{ours / peer:.1f} times as fast"
        yield job, f"{ours:,.0f} a second", f"BERTopic's `transform` {peer:,.0f}", result
        memory = f"{many.gigabytes:.2f} GB, and {few.gigabytes:.2f} GB for 200,000"
        yield "`woffle assign`, 1,000,000 rows", f"{many.seconds:.0f} s", "", memory

    def command(self) -> Iterator[Row]:
        outputs = "--output", self.folder / "out.csv", "--report", self.folder / "out.html"
        group = partial(process, "-m", "woffle", "group", repeats=3)
        for source in write(self.folder / "few.csv", self.texts[:50]), self.source:
            run = group(source, "--column", "text", *outputs)
            job = f"`woffle group`, {len(read(source)):,} texts, with output and report"
            yield job, f"{run.seconds:.1f} s", "", f"{run.gigabytes:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds full/instacart.csv")
    parser.add_argument("peers", type=Path, help="a Python that has BERTopic and EVoC")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    source = options.data.resolve() / "full" / "instacart.csv"
    print("| job | woffle | peer | result |\n|---|--:|--:|---|")
    with TemporaryDirectory() as folder:
        bench = Bench(source, options.peers.absolute(), Path(folder))
        for part in options.parts:
            for row in getattr(bench, part)():
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
