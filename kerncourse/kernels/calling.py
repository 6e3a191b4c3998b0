"""Calling a user's function on points, so that neither wrapped integers nor NaN get through.

NumPy's integers wrap around in silence: in 64 bits, (2³²)² is 0. So a function that has worked with
them is called a second time with floats, and the two results are compared.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .inputs import KernelOverflow, Point
from .points import excerpt
from .printing import python

AGREEMENT = 1e-9  # results that differ by a smaller share differ only by rounding
EXACT_IN_FLOATS = 2**53  # a float holds every whole number below this


def value_of(function: Callable[..., Any], points: Sequence[Point], guard: bool = True) -> float:
    """Call a function that should return one finite number. `guard` is for points that may wrap."""
    try:
        value = call(function, *points) if guard else function(*points)
        if isinstance(value, (float, int)) and math.isfinite(value):
            return float(value)
        if isinstance(value, (np.ndarray, np.generic)):
            value = value.item() if value.size == 1 else value.tolist()
        if hasattr(value, "__float__") and math.isfinite(value):
            return float(value)
    except OverflowError:
        value = math.inf
    except (ValueError, IndexError):
        _refuse_a_function_of_matrices(function, points)
        raise
    shown = f"{python(function)}({', '.join(map(excerpt, points))})"
    if not hasattr(value, "__float__"):
        raise TypeError(f"{shown} returned {value!r}: it must return one real number.")
    if math.isinf(value):
        raise KernelOverflow(f"{shown} overflows: scale the inputs or change the function.")
    raise ValueError(f"{shown} returned nan: remove the points at which it is undefined.")


def images(function: Callable[[Point], Any], points: list[Point]) -> list[Any]:
    """function(x) for each point."""
    if may_wrap(points):
        return [call(function, x) for x in points]
    return [function(x) for x in points]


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


def _unwrapped(value: Any, function: Callable[..., Any], points: Sequence[Point]) -> Any:
    """The value or, if the same call with floats disagrees and can be trusted, its result."""
    try:
        floats = [np.asarray(x, float) for x in points]
        with_floats = function(*floats)
        if _agree(_numbers(value), _numbers(with_floats)):
            return value
    except Exception:  # the function needs whole numbers
        return value
    with suppress(Exception):  # Python's integers never wrap, so they show if it is floats that err
        exact = function(*(np.asarray(x, object) for x in points))
        if _numbers(value) == _numbers(exact):
            return value
    trusted = all((np.abs(x) < EXACT_IN_FLOATS).all() for x in floats)
    return with_floats if trusted else value


def _agree(first: list[float], second: list[float]) -> bool:
    if first == second:
        return True
    return len(first) == len(second) and np.allclose(first, second, rtol=AGREEMENT, atol=0)


def _holds_numpy_integers(x: object) -> bool:
    """Whether it is made of NumPy's integers or Booleans, or is a collection that holds some."""
    if hasattr(x, "dtype"):
        return getattr(x.dtype, "kind", "f") in "biu"
    if not isinstance(x, (list, tuple, dict)):
        return False
    items = x.values() if isinstance(x, dict) else x
    return any(_holds_numpy_integers(item) for item in items if type(item) not in (int, str))


def _numbers(result: Any) -> list[float]:
    """All the numbers in a result, however they are nested."""
    if hasattr(result, "__array__"):
        result = np.asarray(result)
        if result.dtype.kind in "biuf":
            return result.ravel().tolist()
    if isinstance(result, Mapping):
        result = list(result.items())
    if isinstance(result, (list, tuple, set, np.ndarray)):
        return [number for part in result for number in _numbers(part)]
    return [result] if hasattr(result, "__float__") else []


def _refuse_a_function_of_matrices(function: Callable[..., Any], points: Sequence[Point]) -> None:
    """Explain the failure of a function such as scikit-learn's `rbf_kernel` on a single pair."""
    shape = None
    with suppress(Exception):
        shape = np.shape(function(*map(np.atleast_2d, points)))
    if len(points) == 2 and shape == (1, 1):
        name = python(function)
        raise ValueError(
            f"{name} compares two matrices, but gets one pair of points. Use a built-in "
            f"kernel, or kc.Custom(lambda x, y: {name}([x], [y]))."
        ) from None
