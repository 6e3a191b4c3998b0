"""The one place where a counterexample to a formula is accepted.

No search is trusted. What is trusted is what this module imports: `membership` for the choice and
the points, `stand_ins` for the kernels, and `evaluation` and `intervals` for the values.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..search.defects import Witness
from .evaluation import value
from .intervals import ZERO, Real, ends, middle, operate
from .membership import allows, contains
from .stand_ins import kernels_for
from .tree import Choice, Element, Problem

SHARP = 1000  # the defect must be so many times its own uncertainty, for the printed digits to hold


@dataclass(frozen=True)
class Counterexample:
    """For this choice the formula is certainly no kernel, as the witness shows."""

    choice: Choice
    witness: Witness


def certify(
    problem: Problem, choice: Choice, points: Sequence[Element], weights: list[int] | None
) -> Counterexample | None:
    """The counterexample, if aᵀKa < 0 for certain; or without weights, if k(x, y) ≠ k(y, x)."""
    if not allows(problem, choice) or not _has_true_kernels(problem, choice):
        return None
    if not all(contains(problem, choice, point) for point in points):
        return None
    try:
        K = enclosures(problem, choice, points)
        defect = _minus_asymmetry(K) if weights is None else _quadratic_form(K, weights)
    except ArithmeticError:
        return None
    if not _is_clearly_negative(defect):
        return None
    values = np.array([[representative(entry) for entry in row] for row in K], dtype=object)
    return Counterexample(choice, Witness(list(points), values, weights))


def enclosures(problem: Problem, choice: Choice, points: Sequence[Element]) -> list[list[Real]]:
    """The matrix K in fractions and intervals. It may raise `Undefined` or `Uncertain`."""
    return [[value(problem.tree, problem, choice, x, y) for y in points] for x in points]


def representative(a: Real) -> Fraction:
    """One number of the interval. It is 0 if possible, so that sin π is not printed as 1e-110."""
    low, high = ends(a)
    return ZERO if low <= 0 <= high else middle(a)


def _has_true_kernels(problem: Problem, choice: Choice) -> bool:
    """Whether what was chosen for k1, k2, … is known to be a kernel."""
    names = problem.unnamed_kernels()
    return all(choice.formulas[name] in kernels_for(problem, name) for name in names)


def _minus_asymmetry(K: list[list[Real]]) -> Real:
    """−|k(x, y) − k(y, x)|, which for a kernel is never negative, just as aᵀKa."""
    return operate("neg", operate("abs", operate("sub", K[0][1], K[1][0])))


def _quadratic_form(K: list[list[Real]], a: list[int]) -> Real:
    """aᵀKa."""
    total: Real = ZERO
    for i, j in itertools.product(range(len(a)), repeat=2):
        term = operate("mul", Fraction(a[i] * a[j]), K[i][j])
        total = operate("add", total, term)
    return total


def _is_clearly_negative(a: Real) -> bool:
    low, high = map(Fraction, ends(a))
    uncertainty = high - low
    return high < -SHARP * uncertainty
