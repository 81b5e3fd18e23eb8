"""Time woffle beside its peers, in one run: about a quarter of an hour on two cores."""

import argparse
import json
import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import fastcluster
import numpy as np
from quality import best_tier
from scipy.cluster import hierarchy as scipy_tree
from sets import read, varied, write
from timing import process, seconds

import woffle

Row = tuple[str, str, str, str]  # the job, woffle, the peer, and how they compare

HIERARCHY = "import sets, woffle; woffle.hierarchy(sets.read(sets.Path({!r}))[:{}])"


class Bench:
    """The jobs. Each yields rows of the table."""

    def __init__(self, data: Path, peers: Path, folder: Path) -> None:
        self.full, self.peers, self.folder = sorted((data / "full").glob("*.csv")), peers, folder
        self.instacart = data / "full" / "instacart.csv"
        self.texts, self.new = read(self.instacart), folder / "new.csv"

    def bertopic(self) -> dict[str, float]:
        """Give BERTopic's seconds to fit instacart as a process, and rows a second to transform."""
        noted = self.folder / "bertopic.json"
        if not noted.exists():
            some = write(self.folder / "some.csv", varied([self.instacart], 20_000))
            run = process("peers.py", "fit", self.instacart, some, python=self.peers)
            found = json.loads(run.output.splitlines()[-1])
            noted.write_text(json.dumps({**found, "fitted": found["fitted"] - run.started}))
        return json.loads(noted.read_text())

    def linkage(self) -> Iterator[Row]:
        points = np.unique(woffle.embed(woffle.parse(self.texts)), axis=0)
        points = np.random.default_rng(0).permutation(points)[:20_000]
        ours, links = seconds(partial(woffle.linkage, points), 3), woffle.linkage(points)
        for name, peer in (("SciPy", scipy_tree.linkage), ("fastcluster", fastcluster.linkage)):
            link = cache(partial(peer, points, "ward"))
            theirs, same = seconds(link), np.allclose(link(), links, rtol=1e-9)
            result = f"{theirs / ours:.1f} times as fast; {'the same' if same else 'ANOTHER'} tree"
            yield "`linkage`, 20,000 × 192", f"{ours:.2f} s", f"{name} {theirs:.1f} s", result
        np.save(self.folder / "big.npy", woffle.embed(woffle.parse(varied(self.full, 100_000))))
        run = process(
            "-c", f"import numpy, woffle; woffle.linkage(numpy.load('{self.folder}/big.npy'))"
        )
        yield "`linkage`, 100,000 × 192", f"{run.seconds:.1f} s", "", f"{run.gigabytes:.2f} GB"

    def hierarchy(self) -> Iterator[Row]:
        run, peer = (
            process("-c", HIERARCHY.format(str(self.instacart), None), repeats=3),
            self.bertopic(),
        )
        versus = f"BERTopic {peer['fitted']:.0f} s"
        result = f"{peer['fitted'] / run.seconds:.1f} times as fast; {run.gigabytes:.2f} GB"
        yield (
            f"`hierarchy`, {len(self.texts):,} texts, whole process",
            f"{run.seconds:.1f} s",
            versus,
            result,
        )
        gold = read(self.instacart, "fine")
        near, exact = (
            best_tier(gold, woffle.hierarchy(self.texts, exact=e).tiers)[0] for e in (False, True)
        )
        yield "its grouping", f"{near:.3f}", f"`exact=True` {exact:.3f}", f"{near - exact:+.3f} AMI"

    def million(self) -> Iterator[Row]:
        path, peer = (
            write(self.folder / "million.csv", varied(self.full, 1_000_000)),
            self.bertopic(),
        )
        run = process("-c", HIERARCHY.format(str(path), None))
        result = f"{run.seconds / peer['fitted']:.2f} of the time; {run.gigabytes:.2f} GB"
        versus = f"BERTopic on {len(self.texts):,}: {peer['fitted']:.0f} s"
        yield "`hierarchy`, 1,000,000 distinct texts", f"{run.seconds:.0f} s", versus, result

    def repeats(self) -> Iterator[Row]:
        few = self.texts[:20_000]
        many = "\n".join(islice(cycle(few), 5_000_000)).split("\n")  # each row its own string
        alone, rows = (seconds(lambda t=t: woffle.hierarchy(t).tiers, 2) for t in (few, many))
        job = "`hierarchy`, 5,000,000 rows of 20,000 texts"
        yield (
            job,
            f"{rows:.1f} s",
            f"the 20,000 alone {alone:.1f} s",
            f"{rows / alone:.2f} of the time",
        )

    def embed(self) -> Iterator[Row]:
        ours = len(self.texts) / seconds(partial(woffle.embed, woffle.parse(self.texts)), 3)
        output = process("peers.py", "encode", self.instacart, python=self.peers).output
        peer = json.loads(output.splitlines()[-1])
        yield (
            "`embed`",
            f"{ours:,.0f} a second",
            f"MiniLM {peer:,.0f}",
            f"{ours / peer:.0f} times as fast",
        )

    def start(self) -> Iterator[Row]:
        few = write(self.folder / "few.csv", self.texts[:50])
        ours = process("-c", HIERARCHY.format(str(few), None), repeats=7).seconds
        peer = process("-c", "import scipy.cluster.hierarchy", repeats=7).seconds
        result = f"1.5 times that, plus {ours - 1.5 * peer:.2f} s"
        yield "a new process, 50 texts", f"{ours:.2f} s", f"importing SciPy's {peer:.2f} s", result

    def files(self) -> Iterator[Row]:
        outputs = ("--output", self.folder / "out.csv", "--report", self.folder / "out.html")
        whole = process(
            "-m", "woffle", "group", self.instacart, "--column", "text", *outputs, repeats=3
        )
        alone = process("-c", HIERARCHY.format(str(self.instacart), None), repeats=3)
        result = f"{whole.seconds / alone.seconds - 1:.0%} more"
        job = "`woffle group` with output and report"
        yield job, f"{whole.seconds:.1f} s", f"`hierarchy` {alone.seconds:.1f} s", result

    def assign(self) -> Iterator[Row]:
        codebook, new = self.folder / "goods.woffle", varied([self.instacart], 200_000)
        woffle.hierarchy(self.texts).save(codebook)
        runs = [
            process(
                "-m",
                "woffle",
                "assign",
                codebook,
                write(self.new, rows),
                "--output",
                self.folder / "out.csv",
            )
            for rows in (new, islice(cycle(new), 5_000_000))
        ]
        ours, peer = len(new) / runs[0].seconds, self.bertopic()["transformed"]
        job, result = "`woffle assign`, 200,000 new texts", f"{ours / peer:.1f} times as fast"
        yield job, f"{ours:,.0f} a second", f"BERTopic's `transform` {peer:,.0f}", result
        memory = [f"{run.gigabytes:.2f} GB" for run in runs]
        yield (
            "`woffle assign`, 5,000,000 rows",
            memory[1],
            f"200,000 rows {memory[0]}",
            f"{runs[1].seconds:.0f} s",
        )


JOBS = ("linkage", "hierarchy", "million", "repeats", "embed", "start", "files", "assign")


def rows(job: str, *settings: Path) -> list[Row]:
    return list(getattr(Bench(*settings), job)())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("peers", type=Path, help="the Python of an environment with BERTopic")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS)
    options = parser.parse_args()
    print("| job | woffle | peer | result |\n|---|--:|--:|---|")
    spawn = multiprocessing.get_context("spawn")  # so that no job inherits another's memory
    with (
        TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool,
    ):
        settings = (options.data.resolve(), options.peers.absolute(), Path(folder))
        for job in options.jobs:
            for row in pool.submit(rows, job, *settings).result():
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
