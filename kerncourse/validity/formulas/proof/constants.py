"""The sign of a number, for certain. SymPy's own answer may rest on rounded values."""

from fractions import Fraction
from functools import cmp_to_key, lru_cache, reduce

import sympy as sp
from sympy import Expr

from .. import intervals
from ..intervals import Real, Uncertain, operate
from .terms import Exact, Indicator

REMEMBERED = 20_000  # results that each cache of the prover keeps: those of a few hard formulas
INFINITE = (-sp.oo, sp.oo)
# The name under which `intervals` carries out each of SymPy's operations.
OPERATIONS = {
    sp.Add: "add",
    sp.Mul: "mul",
    sp.Pow: "pow",
    sp.Abs: "abs",
    sp.asin: "arcsin",
    sp.acos: "arccos",
    sp.atan: "arctan",
    **{f: f.__name__ for f in (sp.exp, sp.log, sp.sin, sp.cos, sp.sinh, sp.cosh, sp.tanh)},
}


@lru_cache(REMEMBERED)
def enclose(c: Expr) -> Real:
    """The number as a fraction, or an interval that holds it. ArithmeticError if there is none."""
    if c.is_Rational:
        return Fraction(c.p, c.q)
    if c in (sp.pi, sp.E):
        return intervals.PI if c is sp.pi else intervals.E
    if isinstance(c, Indicator):
        return Fraction(sign(c.args[0]) in c.signs)
    name = c.operation if isinstance(c, Exact) else OPERATIONS.get(c.func)
    if name is None:
        raise Uncertain
    arguments = [enclose(argument) for argument in c.args]
    if c.is_Add or c.is_Mul:
        return reduce(lambda a, b: operate(name, a, b), arguments)
    return operate(name, *arguments)


@lru_cache(REMEMBERED)
def sign(c: Expr) -> int:
    """−1, 0 or 1. ArithmeticError if the number is too close to 0 to tell."""
    if c in INFINITE:
        return 1 if c is sp.oo else -1
    value = enclose(c)
    try:
        return intervals.sign(value)
    except Uncertain:
        if sp.expand(c) == 0:
            return 0
        raise


def compare(a: Expr, b: Expr) -> int:
    """The sign of a − b."""
    if a == b:
        return 0
    if a in INFINITE or b in INFINITE:
        return sign(a) if a in INFINITE else -sign(b)
    return sign(sp.S(a - b))


by_size = cmp_to_key(compare)  # a key for `min`, `max` and `sorted`
