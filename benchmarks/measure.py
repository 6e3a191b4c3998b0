"""Timing a function beside its peer, in one run."""

import time
from collections.abc import Callable
from dataclasses import dataclass

Calls = tuple[Callable[[], object], Callable[[], object]]  # ours, and the peer's

PAUSE = 0.3  # seconds, until the last call's BLAS threads have stopped spinning
ENOUGH = 5  # seconds; slow calls are not repeated beyond this


@dataclass(frozen=True)
class Case:
    """One comparison. `prepare(size)` makes the data and returns our call and the peer's."""

    name: str
    peer: str
    prepare: Callable[[int], Calls]
    size: int
    target: float | None = None  # the least acceptable peer's time over ours


def seconds(*calls: Callable[[], object], repeats: int = 5) -> list[float]:
    """The best time of each call. They take turns, so a slow spell hits all of them alike."""
    best = [float("inf")] * len(calls)
    for turn in range(1, repeats + 1):
        for i, call in enumerate(calls):
            time.sleep(PAUSE)
            start = time.perf_counter()
            call()
            best[i] = min(best[i], time.perf_counter() - start)
        if turn * sum(best) > ENOUGH:
            break
    return best
