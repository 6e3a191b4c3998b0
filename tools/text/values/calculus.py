"""Integrals, limits and derivatives, all numerical."""

import math
from collections.abc import Callable

import numpy as np
from scipy.integrate import quad

from tools.text.algebra import Value, is_column, multiply, plain
from tools.text.findings import FalseClaim, Unbound, Unchecked
from tools.text.inputs import Varying
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.tex.tree import Name, Node, label
from tools.text.values.dispatch import Defined, value
from tools.text.values.symbols import is_own_symbol

Curve = Callable[[float], Value]

NEAR = 1e-8  # how near a symbol is put to the limit that it is given; its inverse stands for ∞
SETTLED = 1e-7  # two estimates of a limit agree, a little better than claims must
SIDES_AGREE = 10 * SETTLED  # each of the two one-sided limits has an error of its own
SHRINKING = 10.0  # each step towards a limit is so many times smaller than the last
POWERS = range(2, 16)  # of it: from a distance of 10⁻² to one of 10⁻¹⁵, where floats end
MOST_INTERVALS = 200  # into which an integral is cut
STEP = 1e-3  # of a difference quotient, as a share of the argument; its error is of order STEP⁴
SMALLEST_SCALE = 0.1  # or the step would vanish at zero


@value.register
def _integral(node: tree.Integral, scope: Scope) -> Value:
    integrand = Defined([node.variable], node.body, scope)
    ends = value(node.low, scope), value(node.high, scope)
    may_be_complex = "i" in scope.text  # the text binds it as the imaginary unit
    area, error = quad(integrand, *ends, limit=MOST_INTERVALS, complex_func=may_be_complex)
    if abs(error) > SETTLED * max(1, abs(area)):
        scope.trace.caveats.add("The integral is inexact: allow for it, <!-- within 1e-3 -->")
    return plain(area)


def near(limit: float, distance: float = NEAR) -> float:
    """A number that stands for one that tends to the limit."""
    return math.copysign(1 / distance, limit) if math.isinf(limit) else limit + distance


@value.register
def _limit(node: tree.Limit, scope: Scope) -> Value:
    curve = Defined([node.variable], node.body, scope)
    target = value(node.target, scope)
    found = _approached(curve, target, node.side or 1)
    if found is None:
        raise Unchecked(r"its limit does not settle: write l \to \infty with <!-- given -->")
    if not node.side and math.isfinite(target):
        from_below = _approached(curve, target, -1)
        if from_below is not None and not np.allclose(found, from_below, atol=SIDES_AGREE):
            raise FalseClaim(rf"the limit differs from the two sides: write \to {target}^+")
    return found


def _approached(curve: Curve, target: float, side: int) -> Value:
    """The limit from one side, or None. Very small steps come last, since they lose digits."""
    before = None
    estimate = None
    for power in POWERS:
        try:
            now = curve(near(target, side * SHRINKING**-power))
        except ArithmeticError:
            return None
        if before is not None:
            better = now + (now - before) / (SHRINKING - 1)  # Richardson's extrapolation
            if estimate is not None and np.allclose(better, estimate, SETTLED, SETTLED):
                return better if np.any(np.abs(better) > SETTLED) else 0 * better
            estimate = better
        before = now
    return None


def _slope(curve: Curve, at: float) -> Value:
    h = STEP * max(abs(at), SMALLEST_SCALE)
    inner = curve(at + h) - curve(at - h)
    outer = curve(at + 2 * h) - curve(at - 2 * h)
    return plain((8 * inner - outer) / (12 * h))  # the five-point stencil


@value.register
def _derivative(node: tree.Derivative, scope: Scope) -> Value:
    of = node.of
    variable = node.variable
    if label(of) in scope and isinstance(function := scope.raw(label(of)), Defined):
        of = tree.Call(of, tuple(map(Name, function.parameters)))  # ∂f/∂x, for ∂f(x)/∂x
    match variable:
        case tree.Call(Name("log"), (inner,)):  # ∂f/∂(log θ) = θ ∂f/∂θ
            return multiply(value(inner, scope), value(tree.Derivative(of, inner), scope))
        case tree.Subscripted(base, _, indices) if not is_own_symbol(variable, scope):
            value(variable, scope)  # which makes its free indices run
            place = tuple(value(index, scope) - 1 for index in indices)
            return _partial(of, base, place, scope)
    at = value(variable, scope)
    if is_column(at):
        return np.array([_partial(of, variable, (i,), scope) for i in range(len(at))])
    return _slope(Defined([label(variable)], of, scope), at)


def _partial(of: Node, vector: Node, place: tuple[int, ...], scope: Scope) -> Value:
    """The derivative of `of` by one entry of a vector or matrix. `place` counts from 0."""
    whole = np.array(value(vector, scope), float)
    name = scope.bound_as(label(vector))

    def with_entry(entry: float) -> Value:
        changed = whole.copy()
        changed[place] = entry
        return value(of, scope.where({name: changed}))

    return _slope(with_entry, whole[place])


@value.register
def _prime(node: tree.Prime, scope: Scope) -> Value:
    """A symbol of its own, or the derivative of a function, or of a varying quantity in `t`."""
    if is_own_symbol(node, scope):
        return scope[label(node)]
    if callable(function := value(node.base, scope)):
        return lambda x: _slope(function, x)
    if label(node.base) and not isinstance(scope.raw(label(node.base)), Varying):
        raise Unbound(label(node))
    return value(tree.Derivative(node.base, Name("t")), scope)
