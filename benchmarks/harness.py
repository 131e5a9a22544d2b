"""What every benchmark module uses: a timer, and the row that it reports."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

SEED = secrets.randbelow(2**31)
"""New in each run, so that nothing is tuned to one input."""


@dataclass(frozen=True)
class Row:
    """One piece of work, timed in seconds here and, if there is one, in the fastest peer."""

    work: str
    seconds: float
    peer: str = ""
    peer_seconds: float | None = None
    target: str = ""
    note: str = ""

    def markdown(self) -> str:
        """The row of the results table."""
        peer = ratio = ""
        if self.peer_seconds is not None:
            peer = f"{self.peer}: {_duration(self.peer_seconds)}"
            ratio = f"{self.peer_seconds / self.seconds:.3g}x"
        cells = (self.work, _duration(self.seconds), peer, ratio, self.target, self.note)
        return f"| {' | '.join(cells)} |"


HEADER = "| Work | hcteach | Peer | Speed-up | Target | Note |\n|---|---|---|---|---|---|"


def fastest[T](work: Callable[[], T], repeats: int = 3) -> tuple[float, T]:
    """The shortest of several runs in seconds, and the result, to be checked against the peer's."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def _duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"
