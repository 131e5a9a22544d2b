"""Share work between the cores.

These are plain Python threads around code that releases the GIL. None outlives its call, so a
process can fork afterwards, which it cannot under some of Numba's own threading layers.
"""

import os
from collections.abc import Callable, Iterator, Sequence
lazy from concurrent.futures import ThreadPoolExecutor


def usable_cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_count() -> int:
    """The environment's ``NUMBA_NUM_THREADS``, or else `usable_cores`."""
    return max(1, int(os.environ.get("NUMBA_NUM_THREADS") or usable_cores()))


def in_threads[P, R](work: Callable[[P], R], parts: Sequence[P]) -> Iterator[R]:
    """The result of each part, in order. Ctrl-C waits only for the parts that have begun."""
    if len(parts) < 2 or thread_count() == 1:
        yield from map(work, parts)
        return
    with ThreadPoolExecutor(thread_count()) as pool:
        yield from pool.map(work, parts)


def for_each[P](work: Callable[[P], object], parts: Sequence[P]) -> None:
    """Do every part, for what it writes."""
    for _ in in_threads(work, parts):
        pass


def stretches(stop: int, length: int, start: int = 0) -> list[tuple[int, int]]:
    """The starts and stops that cut a range into stretches of at most this length.

    >>> stretches(5, 2)
    [(0, 2), (2, 4), (4, 5)]
    """
    length = max(1, length)
    return [(first, min(first + length, stop)) for first in range(start, stop, length)]
