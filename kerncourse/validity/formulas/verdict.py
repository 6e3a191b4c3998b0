"""The verdict on a typed formula."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..display import Html, Line, Plain
from ..domains import Point
from ..search.defects import Witness
from ..search.elimination import exactly
from ..verdict import Verdict
from .printing import as_tex, as_text, conditions_text, domain_text
from .tree import Choice, Element, Problem

FLOAT_RANGE = 1e300  # a larger number stays a fraction
EXACT_IN_FLOATS = 2**53  # a float holds every whole number below this
LOST_BY_FLOATS = Fraction(1, 100)  # of the defect at most, for `matrix` to be given in floats


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class FormulaVerdict(Verdict):
    """A `Verdict` on a typed formula, whose `name` is the text and whose `problem` is its reading.

    `choice` names the dimension, parameters, kernels and functions for which it was refuted, and
    `chosen` holds them. If it is not proved, `proof` may still prove it under a `condition`, or
    prove some of its parts.
    """

    problem: Problem
    choice: str = ""
    chosen: Choice | None = None
    condition: str = ""
    remarks: tuple[Line, ...] = ()  # on the proof, such as its feature map

    def _repr_html_(self) -> str | None:
        """Proofs have long formulas, which need a box that can scroll."""
        return self.written(Html()) if self.proof else None

    def _claim(self, style: Plain) -> str:
        problem = self.problem
        formula = style.either(as_text(problem.tree, problem), f"${as_tex(problem.tree, problem)}$")
        verb = {"proved": "is", "refuted": "is not", "undecided": "may or may not be"}[self.status]
        if self.choice:
            verb = "need not be"
        assumed = conditions_text(problem)
        given = f", for {style.quote(assumed)}" if assumed else ""
        return f"{formula} {verb} a kernel on {style.quote(domain_text(problem))}{given}."

    def _reasons(self, style: Plain) -> list[str]:
        paragraphs = [f"Choose {style.quote(self.choice)}."] if self.choice else []
        if self.status == "refuted":
            paragraphs += self._counterexample(style)
        proof = self._steps(style) + [style.line(remark) for remark in self.remarks]
        if self.condition:
            promise = f"But it is a kernel for {style.quote(self.condition)}:"
            return [*paragraphs, *self._notes(style), promise, *proof]
        return [*paragraphs, *proof, *self._notes(style)]


def shown_point(point: Element, problem: Problem) -> Point:
    """The point as a Python function would get it."""
    if isinstance(point, frozenset):
        return point
    is_whole = problem.region.kind == "integers"
    coordinates = [int(c) if is_whole else _float_if_exact(c) for c in point]
    if len(coordinates) == 1:
        return coordinates[0]
    has_fractions = any(isinstance(c, Fraction) for c in coordinates)
    is_plain = not has_fractions and max(map(abs, point)) < EXACT_IN_FLOATS
    return np.array(coordinates, dtype=None if is_plain else object)


def _float_if_exact(exact: Fraction) -> float | Fraction:
    """A float only if it prints as this very number."""
    if abs(exact) < FLOAT_RANGE and Fraction(str(float(exact))) == exact:
        return float(exact)
    return exact


def shown_matrix(witness: Witness) -> np.ndarray:
    """K in floats, unless they would lose the defect. Then it stays in fractions."""
    K = witness.values
    if np.abs(K).max() > FLOAT_RANGE:
        return K
    rounded = K.astype(float)
    kept = _defect(exactly(rounded), witness.weights) / _defect(K, witness.weights)
    return rounded if abs(kept - 1) < LOST_BY_FLOATS else K


def _defect(K: np.ndarray, weights: list[int] | None) -> Fraction:
    """aᵀKa; or without weights, k(x, y) − k(y, x)."""
    if weights is None:
        return Fraction(K[0, 1] - K[1, 0])
    a = np.array(weights, dtype=object)
    return Fraction(a @ K @ a)
