"""Clocks for calls and for whole processes."""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    started: float
    seconds: float
    gigabytes: float
    output: str


def seconds(call: Callable[[], object], repeats: int = 1) -> float:
    """Give the quickest of some calls."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*arguments: object, python: object = sys.executable, repeats: int = 1) -> Run:
    """Run a new Python in this folder, and give its quickest run with its peak memory, on Linux.

    A child inherits its parent's peak, so this file runs as a small parent between the two.
    """
    command = [sys.executable, __file__, *map(str, [python, *arguments])]
    runs = (subprocess.check_output(command, cwd=Path(__file__).parent) for _ in range(repeats))
    return min((Run(*json.loads(run)) for run in runs), key=lambda run: run.seconds)


if __name__ == "__main__":
    start = time.time()
    output = subprocess.check_output(sys.argv[1:], text=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(json.dumps(Run(start, time.time() - start, peak * 1024 / 1e9, output)))
