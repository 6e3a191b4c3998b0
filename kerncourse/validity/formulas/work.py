"""A limit on work, counted in calls of Python functions.

A count is the same on a busy machine as on an idle one, and needs neither a thread nor a signal,
which a browser does not have. It also interrupts SymPy, in which a search can get lost.
"""

import inspect
import math
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from sympy.polys.densebasic import dup_from_dict

CALLS_PER_SECOND = 1_500_000  # about what SymPy makes on a laptop while they are being counted
CALLS_BETWEEN_LOOKS = 1000  # at the limits, since reading the clock costs more than a call
PATIENCE = 4  # few calls can be slow, as on huge integers: so processor time has a limit as well

# SymPy takes exp(1e12 t) for a polynomial of degree 1e12 in exp(t), and lists its coefficients in
# this function, whose loop makes no call. So there each line counts.
LISTING_COEFFICIENTS = dup_from_dict.__code__

Result = TypeVar("Result")
Tracer = Callable[[FrameType, str, object], "Tracer | None"]  # as `sys.settrace` takes it


class OutOfWork(BaseException):
    """Not an `Exception`, so that the handlers of the interrupted code let it pass."""


def within(seconds: float, task: Callable[[], Result]) -> Result:
    """The task's result. Raises `OutOfWork` after about so many seconds' worth of calls."""
    if seconds == math.inf:
        return task()
    calls = 0
    next_look = 0
    deadline = time.process_time() + PATIENCE * seconds

    def count(frame: FrameType, event: str, argument: object) -> Tracer | None:
        """Python calls this at each call. If it returns itself, then at each line of that too."""
        nonlocal calls, next_look
        calls += 1
        # Python ignores an exception in a generator that is being closed.
        if calls > next_look and not frame.f_code.co_flags & inspect.CO_GENERATOR:
            next_look += CALLS_BETWEEN_LOOKS
            if calls > seconds * CALLS_PER_SECOND or time.process_time() > deadline:
                raise OutOfWork
        return count if frame.f_code is LISTING_COEFFICIENTS else None

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return task()
    finally:
        sys.settrace(previous)
