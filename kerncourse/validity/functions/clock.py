"""The time limit: the one bound on the search that is not a count."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

BLOCKED_SHARE = 1 / 50  # with less of the processor, a search is not starved but waits or sleeps
LOOK_EVERY = 0.05  # seconds: too seldom to slow the search, and too often for anyone to wait


class OutOfTime(BaseException):
    """Not an `Exception`, so that the candidate's own handlers let it pass."""


def is_up(seconds: float, elapsed: float, computed: float) -> bool:
    """Whether to stop a search that has had the processor for `computed` of `elapsed` seconds.

    A busy machine must not change a verdict, so a search that it starves runs on.
    """
    is_starved = BLOCKED_SHARE * elapsed < computed < seconds / 2
    return elapsed >= seconds and not is_starved


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` in this thread when the time is up, even inside a loop of the candidate."""
    thread = ctypes.c_ulong(threading.get_ident())
    done = threading.Event()
    start = time.monotonic()
    processor_start = time.process_time()

    def watch() -> None:
        while not done.wait(LOOK_EVERY):
            if is_up(seconds, time.monotonic() - start, time.process_time() - processor_start):
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(OutOfTime))
                return

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
