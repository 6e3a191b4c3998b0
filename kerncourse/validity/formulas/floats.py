"""A tree's values on many points at once, in floats. They guide the searches and prove nothing.

NaN stands for "no value". A set is held as an integer, with one bit for each element.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from ..domains import Point
from .evaluation import SIGNS, Evaluator, Rows, Value
from .intervals import Real, middle
from .tree import (
    SET_OPERATIONS,
    Choice,
    Condition,
    Every,
    Indicator,
    Logic,
    Node,
    Problem,
    Relation,
)

Floats = NDArray[np.float64]

LARGEST = 1e150  # products of two such values still fit a float
LARGEST_WHOLE = 2.0**53  # below this, a float holds every integer
LARGEST_FACTORIAL = 170  # 171! overflows
FACTORIALS = np.array([float(math.factorial(n)) for n in range(LARGEST_FACTORIAL + 1)])


def _is_whole(a: Floats) -> NDArray[np.bool_]:
    return (a % 1 == 0) & (np.abs(a) < LARGEST_WHOLE)


def _is_count(a: Floats) -> NDArray[np.bool_]:
    return _is_whole(a) & (a >= 0)


def _divide(a: Floats, b: Floats) -> Floats:
    return np.where(b == 0, np.nan, a / b)


def _power(base: Floats, exponent: Floats) -> Floats:
    is_pole = (base == 0) & (exponent < 0)
    is_missing = np.isnan(base) | np.isnan(exponent)  # NumPy has NaN⁰ = 1, and 1 to the NaN too
    return np.where(is_pole | is_missing, np.nan, np.power(base, exponent))


def _log(a: Floats) -> Floats:
    return np.where(a > 0, np.log(a), np.nan)


def _gcd(a: Floats, b: Floats) -> Floats:
    are_whole = _is_whole(a) & _is_whole(b)
    m, n = (np.where(are_whole, c, 0).astype(np.int64) for c in (a, b))
    return np.where(are_whole, np.gcd(m, n), np.nan)


def _lcm(a: Floats, b: Floats) -> Floats:
    return np.abs(a * b) / np.maximum(_gcd(a, b), 1)  # since gcd(0, 0) is 0


def _factorial(a: Floats) -> Floats:
    is_known = _is_count(a) & (a <= LARGEST_FACTORIAL)
    n = np.where(is_known, a, 0).astype(int)
    return np.where(is_known, FACTORIALS[n], np.nan)


def _binomial(n: Floats, k: Floats) -> Floats:
    quotient = _factorial(n) / _factorial(k) / _factorial(n - k)
    return np.where(_is_count(n) & _is_count(k) & (k > n), 0, np.round(quotient))


# NumPy has every other operation under the language's own name.
OPERATIONS: dict[str, Callable[..., Floats]] = {
    "sub": np.subtract,
    "neg": np.negative,
    "mul": np.multiply,
    "div": _divide,
    "pow": _power,
    "log": _log,
    "min": np.minimum,
    "max": np.maximum,
    "gcd": _gcd,
    "lcm": _lcm,
    "factorial": _factorial,
    "binomial": _binomial,
    "intersection": np.bitwise_and,
    "union": np.bitwise_or,
    "difference": lambda a, b: a & ~b,
    "symmetric_difference": np.bitwise_xor,
}


class Approximate(Evaluator[Value]):
    """On arrays that broadcast to the matrix of all pairs of points."""

    def number(self, a: Real) -> np.float64:
        try:
            return np.float64(middle(a))
        except OverflowError:
            return np.float64(np.nan)

    def operate(self, name: str, *arguments: Floats) -> Floats:
        function = OPERATIONS.get(name) or getattr(np, name)
        return function(*arguments)

    def on_sets(self, name: str, *sets: NDArray[np.int64]) -> Value:
        if name in SET_OPERATIONS:
            return OPERATIONS[name](*sets)
        (members,) = sets
        if name == "size":
            masses = [1.0] * int(members.max()).bit_length()
        else:
            masses = [float(mass) for mass in self.choice.probabilities]
        total = np.zeros(members.shape)
        for bit, mass in enumerate(masses):
            total += mass * (members >> bit & 1)
        return total

    def invert(self, matrix: Rows[Floats]) -> Rows[Floats]:
        """The entries may depend on the points, so there is a matrix for each pair of them."""
        size = len(matrix)
        entries = np.broadcast_arrays(*itertools.chain(*matrix))
        matrices = np.stack(entries, axis=-1).reshape(*entries[0].shape, size, size)
        is_regular = np.abs(np.linalg.det(matrices)) > 0
        inverses = np.full(matrices.shape, np.nan)
        inverses[is_regular] = np.linalg.inv(matrices[is_regular])
        return tuple(tuple(inverses[..., i, j] for j in range(size)) for i in range(size))

    def branch(self, condition: Condition, then: Node, otherwise: Node) -> Floats:
        truth = self.truth(condition)
        chosen = np.where(truth == 1, self.value(then), self.value(otherwise))
        return np.where(np.isnan(truth), np.nan, chosen)

    def truth(self, condition: Condition) -> Value:
        """1 where the condition holds, 0 where it does not, and NaN where it has no value."""
        match condition:
            case Logic(name, parts):
                return reduce(_both if name == "and" else _either, map(self.truth, parts))
            case Every(index, inner):
                each = self.counting(index, 1, self.choice.dimension)
                return reduce(_both, (evaluator.truth(inner) for evaluator in each))
            case Relation(name, left, right):
                difference = _difference(self.value(left), self.value(right))
                is_met = np.isin(np.sign(difference), SIGNS[name])
                return np.where(np.isnan(difference), np.nan, is_met)


def _both(first: Floats, second: Floats) -> Floats:
    """As in `Exact`, the second part needs a value only where the first does not settle it."""
    return np.where(first == 1, second, first)


def _either(first: Floats, second: Floats) -> Floats:
    return np.where(first == 0, second, first)


def _difference(a: Value, b: Value) -> Floats:
    """a − b. For vectors and sets, a number that is 0 only if they are equal."""
    if isinstance(a, tuple):
        return np.asarray(sum(np.abs(u - v) for u, v in zip(a, b, strict=True)))
    return np.asarray(a - b)


def _on_pairs(problem: Problem, choice: Choice, points: Sequence[Point]) -> Approximate:
    """The first point runs down the rows, and the second along the columns."""
    if problem.region.kind == "sets":
        masks = np.array([sum(1 << (element - 1) for element in point) for point in points])
        return Approximate(choice, (masks[:, None], masks[None, :]))
    coordinates = np.array(points, dtype=float).reshape(len(points), -1).T
    x = tuple(coordinates[:, :, None])
    y = tuple(coordinates[:, None, :])
    if problem.region.dimension == 1:
        return Approximate(choice, (*x, *y))
    return Approximate(choice, (x, y))


def gram(problem: Problem, choice: Choice, points: Sequence[Point]) -> Floats:
    """The matrix of the formula on the points, which may be exact or in floats."""
    shape = (len(points), len(points))
    if not points:
        return np.zeros(shape)
    try:
        with np.errstate(all="ignore"):
            values = _on_pairs(problem, choice, points).value(problem.tree)
    except ArithmeticError:
        values = np.nan
    K = np.broadcast_to(values, shape)
    return np.where(np.abs(K) <= LARGEST, K, np.nan)


def inside(problem: Problem, choice: Choice, points: Sequence[Point]) -> list[Point]:
    """Those of the points that seem to meet the conditions on points."""
    if not problem.point_conditions:
        return list(points)
    indicator = Indicator(Logic("and", problem.point_conditions))
    are_met = gram(replace(problem, tree=indicator), choice, points).diagonal() == 1
    return list(itertools.compress(points, are_met))
