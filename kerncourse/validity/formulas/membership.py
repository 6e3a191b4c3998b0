"""Whether a point belongs to the domain, and whether a choice is allowed.

A counterexample rests on both. So where the intervals cannot tell, the answer is no.
"""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from ..search.elimination import negative_direction
from .evaluation import Exact, Value, evaluator_at, inverse
from .tree import MATRIX_KINDS, Choice, Condition, Element, Kind, Matrix, Problem, Region


def between(coordinate: Fraction, region: Region) -> bool:
    """Whether a point of the region can have this coordinate."""
    if region.kind == "integers" and coordinate.denominator != 1:
        return False
    low = region.low
    high = region.high
    above = low is None or coordinate > low or (coordinate == low and region.low_closed)
    below = high is None or coordinate < high or (coordinate == high and region.high_closed)
    return above and below


def contains(problem: Problem, choice: Choice, point: Element) -> bool:
    """Whether the point certainly belongs to the domain."""
    region = problem.region
    if isinstance(point, frozenset) != (region.kind == "sets"):
        return False
    if isinstance(point, tuple):
        if len(point) != choice.dimension or not all(between(c, region) for c in point):
            return False
        if region.listed and point not in region.listed:
            return False
    return _certainly(problem.point_conditions, evaluator_at(problem, choice, point))


def allows(problem: Problem, choice: Choice) -> bool:
    """Whether the dimension, the parameters and the probabilities are certainly allowed."""
    if choice.dimension < 1 or problem.region.dimension not in (None, choice.dimension):
        return False
    if any(mass < 0 for mass in choice.probabilities) or sum(choice.probabilities) > 1:
        return False
    for name, kind in problem.parameters:
        if not _is_of_kind(choice.values[name], kind, choice.dimension):
            return False
    return _certainly(problem.conditions, evaluator_at(problem, choice))


def _certainly(conditions: Sequence[Condition], evaluator: Exact) -> bool:
    try:
        return all(map(evaluator.holds, conditions))
    except ArithmeticError:
        return False


def _is_of_kind(given: Value, kind: Kind, dimension: int) -> bool:
    shape = np.shape(given)
    if kind in MATRIX_KINDS:
        return shape == (dimension, dimension) and _is_matrix_of_kind(given, kind)
    if kind == "vector":
        return shape == (dimension,)
    return shape == () and (kind == "real" or given.denominator == 1)


def _is_matrix_of_kind(matrix: Matrix, kind: Kind) -> bool:
    """Each of the four kinds asks for all that the one before it does, and for one thing more."""
    if kind == "matrix":
        return True
    if matrix != tuple(zip(*matrix, strict=True)):
        return False
    if kind == "symmetric":
        return True
    if negative_direction(matrix) is not None:
        return False
    return kind == "psd" or _is_invertible(matrix)


def _is_invertible(matrix: Matrix) -> bool:
    try:
        inverse(matrix)
    except ArithmeticError:
        return False
    return True
