"""Calling a user's function so that integers which have wrapped around do not get through.

NumPy's integers wrap around in silence: in 64 bits, (2³²)² is 0. No flag records it, and nothing
can be told from the points alone, since the function may raise them to any power. So a function
that has worked with such integers is called a second time with floats, and the results are
compared. Floats alone would not do: a function such as gcd needs whole numbers.
"""

import cmath
import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Number
from typing import Any

import numpy as np

from .inputs import Point
from .points import NUMERIC

AGREEMENT = 1e-9  # results that differ by a smaller share differ only by rounding
NO_RESULT = object()  # the function cannot work with that type of number


def may_wrap(points: list[Point]) -> bool:
    """Whether a second call with floats could tell anything: not for floats, nor for strings."""
    for x in points:
        if type(x) is np.ndarray:
            if x.dtype.kind != "f":
                return True
        elif type(x) not in (float, str):
            return True
    return False


def call(function: Callable[..., Any], *points: Point) -> Any:
    """function(*points), unless floats show that NumPy's integers or Booleans have wrapped."""
    value = function(*points)
    is_plain = type(value) is int or type(value) is float
    for x in points:
        # An array has a dtype. Other points are judged by the types in the result.
        is_array = isinstance(x, np.ndarray)
        can_tell = is_array or not is_plain
        if can_tell and _holds_numpy_integers(x if is_array else value):
            with np.errstate(all="ignore"):
                return _unwrapped(value, function, points)
    return value


def agree(first: object, second: object) -> bool:
    """Whether two results hold the same numbers, up to rounding."""
    if first is NO_RESULT or second is NO_RESULT:
        return False
    pairs = zip(_numbers(first), _numbers(second), strict=True)
    try:
        return all(cmath.isclose(a, b, rel_tol=AGREEMENT) for a, b in pairs)
    except (ValueError, OverflowError):  # more numbers in one, or an integer beyond all floats
        return False


def _unwrapped(value: Any, function: Callable[..., Any], points: Sequence[Point]) -> Any:
    """The value if another type of number confirms it, and otherwise that type's result."""
    try:
        floats = [np.asarray(x, float) for x in points]
    except (TypeError, ValueError, OverflowError):  # the points are no rows of numbers
        return value
    with_floats = _attempt(function, floats, fatal=OverflowError)
    if agree(value, with_floats):
        return value

    # Python's integers neither wrap nor round. Beyond all floats, they could take very long.
    if math.inf not in map(abs, _numbers(with_floats)):
        exact = _attempt(function, [np.asarray(x, object) for x in points])
        if agree(value, exact):
            return value
        # On Booleans and unsigned integers, ~ would mean something else to Python.
        signed = all(isinstance(x, np.ndarray) and x.dtype.kind == "i" for x in points)
        if signed and exact is not NO_RESULT:
            return with_floats if agree(exact, with_floats) else exact
    if with_floats is NO_RESULT:
        return value

    # The conversion itself may have made the difference: it rounds integers above 2⁵³, and turns
    # lists into arrays. If so, the converted points give the floats' result as integers too.
    converted = [row.astype(np.asarray(x).dtype) for row, x in zip(floats, points, strict=True)]
    return value if agree(_attempt(function, converted), with_floats) else with_floats


def _attempt(
    function: Callable[..., Any], points: Sequence[Point], fatal: type[Exception] | tuple[()] = ()
) -> Any:
    """function(*points), or NO_RESULT after any error but a fatal one."""
    try:
        return function(*points)
    except fatal:
        raise
    except Exception:
        return NO_RESULT


def _holds_numpy_integers(x: object) -> bool:
    """Whether it is made of NumPy's integers or Booleans, or is a collection that holds some."""
    if hasattr(x, "dtype"):
        return getattr(x.dtype, "kind", "f") in "biu"
    if not isinstance(x, (list, tuple, dict)):
        return False
    items = x.values() if isinstance(x, dict) else x
    return any(_holds_numpy_integers(item) for item in items if type(item) not in (int, str))


def _numbers(result: Any) -> list[Any]:
    """All the numbers in a result, however they are nested."""
    if isinstance(result, (float, int)):  # the commonest case first
        return [result]
    if hasattr(result, "__array__"):
        array = np.asarray(result)
        if array.dtype.kind in NUMERIC:
            return array.ravel().tolist()
        result = array.tolist()
    if isinstance(result, Mapping):
        result = list(result.items())
    if isinstance(result, (list, tuple, set)):
        return [number for part in result for number in _numbers(part)]
    return [result] if isinstance(result, Number) else []
