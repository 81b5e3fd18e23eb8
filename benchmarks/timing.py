"""Clocks for calls and for whole processes."""

import os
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
    """Run a new Python in this folder, and give its quickest run with its peak memory, on Linux."""
    runs = []
    for _ in range(repeats):
        command, start = [str(python), *map(str, arguments)], time.time()
        with subprocess.Popen(command, cwd=Path(__file__).parent, stdout=subprocess.PIPE) as child:
            output, (_, status, usage) = child.stdout.read().decode(), os.wait4(child.pid, 0)
        if status:
            raise subprocess.CalledProcessError(status, command)
        runs.append(Run(start, time.time() - start, usage.ru_maxrss / 1e6, output))
    return min(runs, key=lambda run: run.seconds)
