"""Arithmetic as a textbook means it, on numbers, columns, matrices and functions."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
import sympy as sp
from scipy import special

from tools.text.findings import Unchecked

Value: TypeAlias = Any  # whatever a notebook can hold: a number, an array, a string, a model

NUMBERS = (int, float, complex)
LARGEST_FACTORIAL = 170  # that a float can hold
MOST_BITS = 10**6  # of a whole power; a larger one would take minutes
NEGATIVE_BY_ROUNDING = 1e-6  # the share of the largest eigenvalue by which a zero one may err


@dataclass(frozen=True)
class Identity:
    """A multiple of I, which takes its size from the matrix that it meets."""

    scale: complex = 1


def plain(thing: Value) -> Value:
    """Numbers as Python's own, and lists of numbers as arrays. A flat array is a column."""
    if type(thing) in NUMBERS:
        return thing
    if isinstance(thing, Fraction) or (isinstance(thing, sp.Expr) and thing.is_number):
        return float(thing)
    if isinstance(thing, np.generic) or (isinstance(thing, np.ndarray) and not thing.ndim):
        return thing.item()
    if isinstance(thing, list | range):
        items = [plain(item) for item in thing]
        fits_an_array = all(map(is_numeric, items)) and len(set(map(np.shape, items))) == 1
        return np.array(items) if fits_an_array else items
    return thing


def is_numeric(thing: Value) -> bool:
    return isinstance(thing, int | float | complex | np.ndarray)


def is_column(thing: Value) -> bool:
    return isinstance(thing, np.ndarray) and thing.ndim == 1


def is_square(thing: Value) -> bool:
    return isinstance(thing, np.ndarray) and thing.ndim == 2 and len(thing) == len(thing.T) > 1


def described(thing: Value) -> str:
    """What kind of thing this is, for a message."""
    if isinstance(thing, np.ndarray):
        size = " × ".join(map(str, thing.shape))
        return f"a vector of {size} entries" if thing.ndim == 1 else f"a {size} matrix"
    if isinstance(thing, NUMBERS):
        return f"the number {thing:.6g}"
    if isinstance(thing, str):
        return f"the string {thing[:20]}"
    if isinstance(thing, Identity):
        return "the identity matrix"
    return "a function" if callable(thing) else f"a {type(thing).__name__}"


def scalar_if_single(thing: Value) -> Value:
    return thing.item() if isinstance(thing, np.ndarray) and thing.size == 1 else plain(thing)


def sized(thing: Value, like: Value) -> Value:
    """An identity matrix at the size of the matrix beside it. Anything else as it is."""
    if isinstance(thing, Identity) and is_square(like):
        return thing.scale * np.eye(len(like))
    return thing


def _pointwise(operation: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    """The function x ↦ operation(a(x), b(x)), where a or b may also be a constant."""

    def combined(*x: Value) -> Value:
        left = plain(a(*x)) if callable(a) else a
        right = plain(b(*x)) if callable(b) else b
        return operation(left, right)

    return combined


def add(a: Value, b: Value) -> Value:
    if type(a) in NUMBERS and type(b) in NUMBERS:
        return a + b
    if callable(a) or callable(b):
        return _pointwise(add, a, b)
    a, b = sized(a, b), sized(b, a)
    has_zero = any(np.ndim(term) == 0 and term == 0 for term in (a, b))  # 0 fits any shape
    if np.shape(a) != np.shape(b) and not has_zero:
        raise Unchecked(f"it adds {described(a)} and {described(b)}")
    return np.add(a, b) if np.ndim(a) or np.ndim(b) else a + b


def multiply(a: Value, b: Value) -> Value:
    if type(a) in NUMBERS and type(b) in NUMBERS:
        return a * b
    if callable(a) or callable(b):
        return _pointwise(multiply, a, b)
    for one, other in ((a, b), (b, a)):
        if isinstance(one, Identity):
            scaled = multiply(one.scale, other)
            return Identity(scaled) if isinstance(scaled, NUMBERS) else scaled
    if np.ndim(a) == 0 or np.ndim(b) == 0:
        return np.multiply(a, b) if np.ndim(a) or np.ndim(b) else a * b
    left = np.reshape(a, (len(a), -1))  # a column becomes n × 1
    if left.shape[1] != len(b):
        raise Unchecked(
            rf"it multiplies {described(a)} by {described(b)}. A vector is a column: write x^\top y"
        )
    return scalar_if_single(left @ b)


def power(a: Value, p: Value) -> Value:
    if callable(a):
        return _pointwise(power, a, p)
    if isinstance(a, Identity):
        return Identity(a.scale**p)
    if type(a) is type(p) is int and abs(a) > 1 and p * a.bit_length() > MOST_BITS:
        raise OverflowError
    if np.ndim(a) == 0:
        return a**p
    if np.ndim(a) != 2 or len(a) != len(a[0]):
        raise Unchecked(rf"it takes a power of {described(a)}: write \lVert x \rVert^2, or x_i^2")
    if p == int(p):
        return np.linalg.matrix_power(np.asarray(a, float), int(p))
    if not np.allclose(a, np.transpose(a)):
        raise Unchecked("it takes the root of a matrix that is not symmetric")
    values, vectors = np.linalg.eigh(a)
    if values[0] < -NEGATIVE_BY_ROUNDING * np.abs(values).max():
        raise Unchecked("it takes the root of a matrix that has a negative eigenvalue")
    return vectors * values.clip(0) ** p @ vectors.T


def transpose(a: Value) -> Value:
    """A column is a flat array, and a row is a matrix with one row."""
    if np.ndim(a) == 1:
        return np.reshape(a, (1, -1))
    return a[0] if np.ndim(a) == 2 and len(a) == 1 else plain(np.transpose(a))


def _factorial(n: float) -> float:
    is_exact = isinstance(n, int) and n <= LARGEST_FACTORIAL
    return math.factorial(int(n)) if is_exact else special.gamma(n + 1)


def _of_one(function: Callable[[Value], Value]) -> Callable[[Value], Value]:
    """NumPy would take a second argument for the array to write into."""
    return lambda x: function(x)


ELEMENTARY = "exp log sin cos tan sinh cosh tanh arcsin arccos arctan sign radians"
BUILT_IN: dict[str, Value] = {name: _of_one(getattr(np, name)) for name in ELEMENTARY.split()} | {
    "e": math.e,
    "pi": math.pi,
    "oo": math.inf,
    "empty": frozenset(),
    "sqrt": lambda a: a**0.5 if is_column(a) else power(a, 0.5),
    "root": lambda n, a: math.copysign(abs(a) ** (1 / n), a) if n % 2 == 1 else a ** (1 / n),
    "cot": lambda a: 1 / np.tan(a),
    "log_10": _of_one(np.log10),
    "floor": math.floor,
    "ceil": math.ceil,
    "bmod": lambda a, b: a % b,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "lcm": math.lcm,
    "factorial": _factorial,
    "binomial": math.comb,
    "diag": lambda *entries: np.diag(entries if len(entries) > 1 else entries[0]),
    "det": np.linalg.det,
    "tr": np.trace,
    "rank": np.linalg.matrix_rank,
    "lam_min": lambda a: min(np.linalg.eigvals(a).real),
    "lam_max": lambda a: max(np.linalg.eigvals(a).real),
    "pinv": np.linalg.pinv,
    "odot": np.multiply,
    "otimes": np.kron,
    "cup": lambda a, b: set(a) | set(b),
    "cap": lambda a, b: set(a) & set(b),
    "setminus": lambda a, b: set(a) - set(b),
    "cal_N": lambda mean, covariance: (mean, covariance),
}
