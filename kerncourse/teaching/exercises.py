"""The check cell of a coding exercise."""

import copy
import functools
import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ._feedback import Call, Mismatch, explain

Check = Callable[[Any], None]
RELATIVE_TOLERANCE = 1e-6  # lets a right answer differ by its order of rounding


class WrongAnswer(AssertionError):
    """An exercise is unsolved, or solved wrongly."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # what a notebook shows: the message, without our own frames


def expect(found: object, expected: object, hint: str = "", *, tolerance: float = 1e-8) -> None:
    """In a check: `expect(answer(3), 6, "a hint")`. A failure shows the call and both values.

    Numbers agree if they differ by at most `tolerance` plus a millionth of the expected size.
    Arrays, lists, tuples and mappings are compared entry by entry, and all else with `==`.
    """
    if not _agree(found, expected, tolerance):
        raise Mismatch(hint, found, expected)


def check_answer(answer: object, *, strict: bool = False) -> Callable[[Check], Check]:
    """Decorate a test, to run it at once on a student's answer and say how that did.

    An unsolved or wrong answer prints a message, or with `strict` raises it. The decorated test
    can be called on another answer, and then always raises if that is wrong.
    """

    def decorate(test: Check) -> Check:
        def check(candidate: object) -> None:
            call = Call(candidate)
            try:
                test(_recording(candidate, call) if inspect.isfunction(candidate) else candidate)
            except NotImplementedError:
                raise WrongAnswer("✗ Not solved yet.") from None
            except Exception as error:
                raise WrongAnswer(f"✗ Not right yet: {explain(error, call, test)}") from error
            print("✓ Correct.")

        try:
            check(answer)
        except WrongAnswer as failure:
            if strict:
                raise
            print(failure)
        return check

    return decorate


def _recording(function: Callable[..., object], call: Call) -> Callable[..., object]:
    """The same function, which notes the arguments and the result of each call in `call`."""

    def as_given(value: object) -> object:  # the function may change its arguments
        return copy.copy(value) if isinstance(value, np.ndarray | list | dict | set) else value

    @functools.wraps(function)
    def recorded(*args: object, **keywords: object) -> object:
        call.arguments = [("", as_given(value)) for value in args]
        call.arguments += [(name, as_given(value)) for name, value in keywords.items()]
        call.returned = False
        call.result = function(*args, **keywords)
        call.returned = True
        return call.result

    return recorded


def _agree(found: Any, expected: Any, tolerance: float) -> bool:
    found = _without_numpy(found)
    expected = _without_numpy(expected)
    if isinstance(expected, Mapping):
        return (
            isinstance(found, Mapping)
            and found.keys() == expected.keys()
            and all(_agree(found[key], expected[key], tolerance) for key in expected)
        )
    if isinstance(expected, list | tuple):
        return (
            isinstance(found, list | tuple | range)
            and len(found) == len(expected)
            and all(_agree(f, e, tolerance) for f, e in zip(found, expected, strict=True))
        )
    if found == expected:
        return True
    if isinstance(expected, bool) or not isinstance(expected, int | float | complex):
        return False
    allowed = tolerance + RELATIVE_TOLERANCE * abs(expected)
    try:
        return bool(abs(found - expected) <= allowed < np.inf)  # nothing is close to infinity
    except TypeError:  # no number
        return False


def _without_numpy(value: object) -> object:
    """An array as nested lists, and a NumPy scalar as a Python one."""
    return value.tolist() if hasattr(value, "tolist") else value
