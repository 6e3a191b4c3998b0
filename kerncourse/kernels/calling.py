"""Calling a user's function on points, with errors that show the call that went wrong."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from .inputs import Array, KernelOverflow, Point
from .points import NUMERIC, excerpt
from .printing import python
from .wrapping import agree, call, may_wrap


def value_of(function: Callable[..., Any], points: Sequence[Point], guard: bool = True) -> float:
    """Call a function that should return one finite number. `guard` is for points that may wrap."""
    try:
        value = call(function, *points) if guard else function(*points)
        if isinstance(value, (float, int, np.integer)) and math.isfinite(value):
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


def on_all_pairs(function: Callable[..., Any], xs: list[Point], ys: list[Point]) -> Array:
    """The matrix of value_of(function, (x, y))."""
    points = xs if ys is xs else xs + ys
    guard = may_wrap(points)
    by_rows = guard and all(type(x) is np.ndarray and x.dtype.kind in NUMERIC for x in points)
    K = np.empty((len(xs), len(ys)))
    for i, x in enumerate(xs):
        confirmed = _confirmed_row(function, x, ys) if by_rows else None
        K[i] = confirmed or [value_of(function, (x, y), guard) for y in ys]
    return K


def _confirmed_row(function: Callable[..., Any], x: Point, ys: list[Point]) -> list[float] | None:
    """A row of the matrix, if numbers that cannot wrap give the same.

    Comparing whole rows costs little beyond the second call, and guarding each pair far more.
    """

    def row_in(number: type) -> list[float]:
        converted = x.astype(number)
        with np.errstate(all="ignore"):
            return [value_of(function, (converted, y.astype(number)), guard=False) for y in ys]

    try:
        try:
            control = row_in(float)
        except TypeError:  # the function needs whole numbers, so give it Python's
            control = row_in(object)
        row = [value_of(function, (x, y), guard=False) for y in ys]
    except Exception:  # pair by pair, it will be mended or explained
        return None
    return row if row == control or agree(row, control) else None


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
