"""Conditions, as under a Σ or after "if". Unlike a claim, one has no tolerance but for rounding."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from tools.text.algebra import Value, is_numeric, is_square, sized
from tools.text.findings import Unbound, Unchecked
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.values.dispatch import value

ROUNDING = 1e-9  # what floats may lose in a formula of a few dozen operations


@dataclass
class Range:
    """The value of an interval, of ℝᵈ or of ℕ."""

    low: float
    high: float
    printed: tree.Interval
    dimension: int | None

    def __contains__(self, x: Value) -> bool:
        opening, closing = tuple(self.printed.brackets)
        above = np.greater_equal if opening == "[" else np.greater
        below = np.less_equal if closing == "]" else np.less
        if self.printed.whole_numbers and np.any(np.round(x) != x):
            return False
        fits = self.dimension is None or np.size(x) == self.dimension
        return fits and bool(np.all(above(x, self.low) & below(x, self.high)))

    def __str__(self) -> str:
        opening, closing = tuple(self.printed.brackets)
        exponent = f"^{self.dimension}" if self.dimension else ""
        return f"{opening}{self.low:.6g}, {self.high:.6g}{closing}{exponent}"


@value.register
def _interval(node: tree.Interval, scope: Scope) -> Range:
    try:
        dimension = value(node.dimension, scope) if node.dimension else None
    except Unbound:  # ℝᵈ, for whichever d
        dimension = None
    return Range(value(node.low, scope), value(node.high, scope), node, dimension)


def _equal(a: Value, b: Value) -> bool:
    return np.allclose(a, b, ROUNDING, ROUNDING) if is_numeric(a) else a == b


def _lowest_eigenvalue(a: Value, b: Value) -> float:
    """Of a − b, as a share of its largest entry. Only a symmetric matrix has this order."""
    gap = np.subtract(sized(a, b), sized(b, a))
    if not is_square(gap):
        raise Unchecked(r"\succeq and \succ compare square matrices: for entries write \ge or >")
    if not np.allclose(gap, gap.T):
        return -np.inf
    return np.linalg.eigvalsh(gap)[0] / (np.abs(gap).max() or 1)


TESTS: dict[str, Callable[[Value, Value], Value]] = {
    "=": _equal,
    "!=": lambda a, b: not _equal(a, b),
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    r"\in": lambda a, b: a in b,
    r"\notin": lambda a, b: a not in b,
    r"\subseteq": lambda a, b: set(a) <= set(b),
    r"\succeq": lambda a, b: _lowest_eigenvalue(a, b) >= -ROUNDING,
    r"\succ": lambda a, b: _lowest_eigenvalue(a, b) > ROUNDING,
    r"\preceq": lambda a, b: _lowest_eigenvalue(b, a) >= -ROUNDING,
    r"\prec": lambda a, b: _lowest_eigenvalue(b, a) > ROUNDING,
}


def holds(chain: tree.Chain, scope: Scope) -> bool:
    if not chain.relations or set(chain.relations) - set(TESTS):
        raise Unchecked(r"a condition needs one of =, \ne, <, \le, >, \ge and \in")
    members = [value(member, scope) for member in chain.members]
    links = zip(chain.relations, pairwise(members), strict=True)
    return all(np.all(TESTS[relation](a, b)) for relation, (a, b) in links)


def meets(conditions: Iterable[tree.Chain], body: Iterable[tree.Node], scope: Scope) -> bool:
    """Whether all conditions hold. In `i ≠ j`, only the body can tell what i and j run over."""
    try:
        return all(holds(condition, scope) for condition in conditions)
    except Unbound:
        for node in body:
            value(node, scope)  # raises `FreeIndex` for such an index
        raise


@value.register
def _indicator(node: tree.Chain, scope: Scope) -> int:
    return int(holds(node, scope))


@value.register
def _cases(node: tree.Cases, scope: Scope) -> Value:
    for row in node.rows:
        if len(row.items) != 2:
            raise Unchecked(r"write each case as: result & condition \\")
        result, condition = row.items
        if value(condition, scope):
            return value(result, scope)
    raise Unchecked(r"none of its cases applies: add a row that ends in & \text{otherwise}")
