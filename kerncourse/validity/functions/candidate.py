"""Calling the function under test, which may fail, overflow or write into its arguments."""

import math
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from numbers import Rational
from typing import Any

import numpy as np

from ...kernels import Custom, Kernel
from ...kernels.inputs import Array
from ..domains import Point
from . import arithmetic
from .arithmetic import converted

# These mean a slip in the code, where other errors mean a point at which it is not defined.
SLIPS = NameError, AttributeError, ImportError
BAD_CALL = re.compile("(keyword|positional|exactly one) argument|not callable|NoneType")
FULL_COLUMNS = 2  # of a half matrix, so that an asymmetry can still show


class Candidate:
    """The function under test. Where it fails to give a finite real number, its value is NaN."""

    def __init__(self, function: Callable[[Point, Point], Any]) -> None:
        self.function = function.function if type(function) is Custom else function
        self.defined = False  # whether any call has given a value
        self.failure = ""  # the first error
        self.bad_call: TypeError | None = None
        self.near_limit = 0  # how many values nearly filled their integer type

    def _call(self, x: Point, y: Point) -> float | Rational:
        """The value as a Python number. Integers and fractions stay exact."""
        if type(x) is np.ndarray:
            x = x.copy()  # the function may write into it
        if type(y) is np.ndarray:
            y = y.copy()
        value = self.function(x, y)
        if type(value) is int:
            return value
        if not isinstance(value, float):
            if isinstance(value, np.ndarray | np.generic):
                self.near_limit += arithmetic.near_limit(value)
                value = value.item()
            value = value.real if isinstance(value, complex) and not value.imag else value
            if isinstance(value, Rational):
                return value
        if not math.isfinite(value):
            raise ValueError(f"the value is {value}")
        return float(value)

    def _value(self, x: Point, y: Point) -> float | Rational:
        try:
            value = self._call(x, y)
            self.defined = True
            return value
        except SLIPS:
            raise
        except Exception as error:
            if isinstance(error, TypeError) and BAD_CALL.search(str(error)):
                self.bad_call = error
            self.failure = self.failure or f"{type(error).__name__}: {error}"
            return math.nan

    # NumPy would turn an overflow into ∞, and 1/∞ into a plausible 0. So it is made an error.

    def diagonal(self, points: list[Point]) -> Array:
        """The values k(x, x) as floats."""
        if isinstance(self.function, Kernel):
            with suppress(Exception):  # then go point by point, to see which ones fail
                diagonal = self.function.diag(points)
                self.defined = True
                return diagonal
        with np.errstate(over="raise"):
            return floats(np.array([self._value(x, x) for x in points], dtype=object))

    def matrix(self, points: list[Point], half: bool = False) -> np.ndarray:
        """All values as Python numbers. With `half`, most of the lower triangle is a mirror."""
        if isinstance(self.function, Kernel):
            with suppress(Exception):
                return self.function.gram(points).astype(object)
        rows: list[list[float | Rational]] = []
        with np.errstate(over="raise"):
            for i, x in enumerate(points):
                mirrored = range(FULL_COLUMNS, i) if half else ()
                columns = enumerate(points)
                rows.append(
                    [rows[j][i] if j in mirrored else self._value(x, y) for j, y in columns]
                )
        return np.array(rows, dtype=object).reshape(len(points), len(points))

    def moved(self, points: list[Point], in_domain: bool) -> Array:
        """The matrix on nudged points. Outside its domain, any error of the function is allowed."""
        return floats(self.matrix(points, half=True)) if in_domain else self._attempt(points)

    def second_opinions(self, points: list[Point]) -> Iterator[tuple[Array, str]]:
        """The matrix computed in other ways, each with what it means if the values differ."""
        for convert in arithmetic.unwrapped, arithmetic.unbounded, arithmetic.longer:
            twins = [converted(x, convert) for x in points]
            if any(twin is not x for twin, x in zip(twins, points, strict=True)):
                why = arithmetic.ROUNDING if convert is arithmetic.longer else arithmetic.OVERFLOW
                yield self._attempt(twins), why
        for direction in arithmetic.DIRECTIONS:
            with arithmetic.rounding(direction):
                K = self._attempt(points)
            yield K, arithmetic.ROUNDING

    def _attempt(self, points: list[Point]) -> Array:
        """The matrix, with ∞ where it overflows. NaN means that the function refuses such input."""
        if isinstance(self.function, Kernel):
            with suppress(Exception):
                return self.function.gram(points)
        values = np.full((len(points), len(points)), math.nan, dtype=object)
        with np.errstate(over="raise"):
            for i, j in np.ndindex(values.shape):
                with suppress(Exception):
                    try:
                        values[i, j] = self._call(points[i], points[j])
                    except (OverflowError, FloatingPointError):
                        values[i, j] = math.inf
        return floats(values)


def floats(values: np.ndarray) -> Array:
    """The values as floats, with infinity for an integer that is too large."""
    try:
        return values.astype(float)
    except OverflowError:
        return np.where(np.abs(values) > sys.float_info.max, math.inf, values).astype(float)
