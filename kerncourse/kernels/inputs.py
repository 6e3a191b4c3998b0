"""The types that kernels work with. The type of a kernel's argument carries its own check."""

import math
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Point: TypeAlias = Any  # whatever a kernel compares: a number, a vector, a string, a graph, …
Points = NDArray[Any]  # one point for each index along the first axis
Data: TypeAlias = Any  # points as a user passes them: a list, an array or any library's table


class KernelOverflow(OverflowError, ValueError):
    """A kernel's value is too large for a float."""


def real(value: Any, name: str) -> float:
    """The argument of this name as a finite float, or an error. The next three are alike."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, not {value}.")
    return float(value)


def positive(value: Any, name: str) -> float:
    if real(value, name) <= 0:
        raise ValueError(f"{name} must be positive, not {value}.")
    return float(value)


def non_negative(value: Any, name: str) -> float:
    if real(value, name) < 0:
        raise ValueError(f"{name} must be 0 or positive, not {value}.")
    return float(value)


def whole(value: Any, name: str, least: int = 1) -> int:
    if real(value, name) < least or value != int(value):
        raise ValueError(f"{name} must be a whole number, at least {least}, not {value}.")
    return int(value)


def require_function(function: object, name: str) -> Callable[..., Any]:
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {function!r}.")
    return function


# A kernel's argument of one of these types is checked when the kernel is made.
Finite = Annotated[float, real]
Positive = Annotated[float, positive]
NonNegative = Annotated[float, non_negative]
FromOne = Annotated[int, whole]
FromZero = Annotated[int, partial(whole, least=0)]
Function = Annotated[Callable[..., Any], require_function]
