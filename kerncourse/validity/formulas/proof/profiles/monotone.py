"""Completely monotone functions: those whose derivatives alternate in sign for u > 0."""

from functools import lru_cache

import sympy as sp
from sympy import Expr

from ..constants import REMEMBERED
from ..identities import tidy
from ..ranges import POSITIVE
from ..sentences import Sentence, Why, joined, say
from ..signs import continuous, defined, nonnegative, positive
from ..space import Space, U

MOST_DERIVATIVES = 3  # taken one after the other. Those of a function may never get simpler

Reasons = tuple[Sentence, ...]


def completely_monotone(g: Expr, space: Space) -> Sentence | None:
    """The reasons why g is completely monotone, from its simplest parts up."""
    reasons = _reasons(g, space.line(POSITIVE), MOST_DERIVATIVES)
    return None if reasons is None else joined(" ", list(dict.fromkeys(reasons)))


@lru_cache(REMEMBERED)
def _reasons(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """The same on the half-line u > 0, by taking at most so many `derivatives`."""
    g = tidy(g, line)
    if not g.has(U):
        return () if defined(g, line) and nonnegative(g, line) else None
    if derivatives < 0 or not continuous(g, line):
        return None
    for test in (_power, _combination, _composition, _secant, _by_derivative):
        if (reasons := test(g, line, derivatives)) is not None:
            return reasons
    return None


def _derivative(g: Expr) -> Expr:
    """g′, factored in √u, in which most profiles are simplest."""
    root = sp.Dummy(positive=True)
    return sp.factor(g.diff(U).xreplace({U: root**2})).xreplace({root: sp.sqrt(U)})


def _power(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """(a + bu)⁻ᵖ, where the base is positive and rises, and p ≥ 0."""
    if not g.is_Pow or g.exp.has(U):
        return None
    slope = g.base.diff(U)
    if slope.has(U):
        return None
    if not (nonnegative(-g.exp, line) and positive(g.base, line) and positive(slope, line)):
        return None
    return (say("The power ${g}$ is completely monotone: each derivative turns its sign.", g=g),)


def _combination(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """A sum or a product of completely monotone functions."""
    if not (g.is_Add or g.is_Mul):
        return None
    constant, rest = g.as_independent(U, as_Add=g.is_Add)
    reasons: list[Sentence] = []
    for part in (constant, *g.func.make_args(rest)):
        if (found := _reasons(part, line, derivatives)) is None:
            return None
        reasons += found
    product = "product" if rest.is_Mul else "positive multiple"
    what = "sum" if g.is_Add else product
    return (*reasons, say(f"So is the {what} ${{g}}$.", g=g))


def _composition(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """exp(−h) or h⁻ᵖ, where h′ is completely monotone."""
    if g.func is sp.exp:
        inner = -g.args[0]
    elif g.is_Pow and not g.exp.has(U) and positive(-g.exp, line) and positive(g.base, line):
        inner = g.base
    else:
        return None
    slope = _derivative(inner)
    if (reasons := _reasons(slope, line, derivatives - 1)) is None:
        return None
    conclusion = say(
        "By the chain rule, ${g}$ is completely monotone, since the derivative ${slope}$ of "
        "${inner}$ is.",
        g=g,
        slope=slope,
        inner=inner,
    )
    return (*reasons, conclusion)


def _secant(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """A negative power of cosh(a √u)."""
    if not (g.is_Pow and g.base.func is sp.cosh and not g.exp.has(U) and positive(-g.exp, line)):
        return None
    if (g.base.args[0] / sp.sqrt(U)).has(U):
        return None
    reason = say(
        "By Euler's product $cosh(v) = Π_(n≥0) (1 + 4 v²/((2 n + 1) π)²)$, the function ${g}$ is a "
        "product of negative powers of terms $1 + c u$ with $c ≥ 0$, and each is "
        "completely monotone.",
        g=g,
    )
    return (reason,)


def _by_derivative(g: Expr, line: Space, derivatives: int) -> Reasons | None:
    """A function that is not negative, where −g′ is completely monotone."""
    if not nonnegative(g, line):
        return None
    fall = _derivative(-g)
    if (reasons := _reasons(fall, line, derivatives - 1)) is None:
        return None
    conclusion = say(
        "As ${fall}$ is minus the derivative of {why}, the latter is completely monotone too.",
        fall=fall,
        why=Why(g, line),
    )
    return (*reasons, conclusion)
