"""Sharing NumPy's work among the cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

Part = TypeVar("Part")
Result = TypeVar("Result")

MOST_THREADS = 8  # each holds a block in memory, and more would mostly wait for Python

_sharing = Lock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def in_parallel(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """Map on the threads that BLAS would use, so that the steps between products share them too.

    >>> in_parallel(abs, [-1, 2])
    [1, 2]
    """
    if len(parts) < 2 or not _sharing.acquire(blocking=False):
        return list(map(work, parts))
    try:
        threads = min(MOST_THREADS, max((lib["num_threads"] for lib in _blas().info()), default=1))
        with _blas().limit(limits=1), ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, parts))
    finally:
        _sharing.release()
