"""On a domain of a few listed points, the whole Gram matrix can be tested in fractions."""

from fractions import Fraction

import sympy as sp

from ..evaluation import value
from ..tree import Choice, Problem
from .sentences import Sentence, joined, say
from .terms import Column

MOST_POINTS = 25  # the fractions of the elimination grow with each further point
MOST_SHOWN = 6  # rows of the matrix: more would not be read

Matrix = list[list[Fraction]]


def whole_matrix(problem: Problem) -> Sentence | None:
    """The proof by Definition 1.2, if nothing is left open and all values are fractions."""
    K = _gram(problem)
    if K is None or not _is_symmetric(K):
        return None
    pivots = _pivots(K)
    if pivots is None:
        return None
    rows = [say("${row}$", row=Column(*map(sp.Rational, row))) for row in K]
    listing = " has the rows {rows}. It" if len(K) <= MOST_SHOWN else ""
    return say(
        f"The Gram matrix $K$ of all points of the domain{listing} is symmetric, and completing "
        "the squares one after the other writes $aᵀ K a$ as a sum of squares with the weights "
        "{pivots}. None is negative, so $aᵀ K a ≥ 0$ (Definition 1.2).",
        rows=joined(", ", rows),
        pivots=joined(", ", [say("${c}$", c=sp.Rational(c)) for c in pivots]),
    )


def _gram(problem: Problem) -> Matrix | None:
    """The matrix of all listed points, if it is one matrix of fractions."""
    points = problem.region.listed
    is_open = problem.parameters or problem.unnamed_kernels() or problem.unnamed_functions()
    if is_open or not 0 < len(points) <= MOST_POINTS:
        return None
    choice = Choice(dimension=len(points[0]))
    try:
        values = [[value(problem.tree, problem, choice, x, y) for y in points] for x in points]
    except ArithmeticError:
        return None
    fractions = [[entry for entry in row if isinstance(entry, Fraction)] for row in values]
    return fractions if fractions == values else None


def _is_symmetric(K: Matrix) -> bool:
    return [list(column) for column in zip(*K, strict=True)] == K


def _pivots(K: Matrix) -> list[Fraction] | None:
    """The diagonal D of K = L D Lᵀ, if the symmetric matrix K is positive semidefinite."""
    pivots = []
    while K:
        (pivot, *top), *rows = K
        if pivot < 0 or (pivot == 0 and any(top)):
            return None
        pivots.append(pivot)
        K = []  # what is left when the square of the first weight has been completed
        for first, *rest in rows:
            multiple = first / pivot if pivot else 0
            K.append([entry - multiple * above for entry, above in zip(rest, top, strict=True)])
    return pivots
