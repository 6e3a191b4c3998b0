"""The functions and constants that every formula may use."""

import math
from collections.abc import Callable
from typing import TypeAlias

import sympy as sp

Value: TypeAlias = sp.Expr | sp.MatrixBase  # a number, or a column or matrix of them


class gcd(sp.Function):
    """Of whole numbers. SymPy's own takes symbols for polynomials, and says that gcd(x, y) = 1."""

    is_integer = True
    is_nonnegative = True
    of_integers = staticmethod(math.gcd)

    @classmethod
    def eval(cls, a: sp.Expr, b: sp.Expr) -> sp.Expr | None:
        if a.is_Integer and b.is_Integer:
            return sp.Integer(cls.of_integers(a, b))
        if a == b and a.is_integer:
            return abs(a)
        return cls(b, a) if sp.default_sort_key(b) < sp.default_sort_key(a) else None

    def _eval_is_positive(self) -> bool | None:
        return all(a.is_nonzero for a in self.args) or None


class lcm(gcd):
    of_integers = staticmethod(math.lcm)


def integral(f: Value, x: sp.Expr, a: sp.Expr, b: sp.Expr) -> Value:
    """∫ f dx from a to b. SymPy is told when x is positive there, which decides many integrals."""
    above = a.is_extended_nonnegative and b.is_extended_nonnegative
    below = a.is_extended_nonpositive and b.is_extended_nonpositive
    wrong_sign = (x.is_nonnegative and not above) or (x.is_nonpositive and not below)
    if not x.is_Symbol or x.is_integer or wrong_sign:
        raise ValueError(f"A step integrates over {x}, which cannot run from {a} to {b}.")
    inner = sp.Dummy(x.name, positive=True) if above else x
    return sp.integrate(f.subs(x, inner), (inner, a, b))


def limit(f: Value, x: sp.Expr, to: sp.Expr) -> Value:
    """The limit from both sides, except that a positive x comes to 0 only from above."""
    return sp.limit(f, x, to, dir="+" if x.is_positive and to == 0 else "+-")


def _entries(*things: Value) -> list[sp.Expr]:
    """The entries of one column or matrix, or else the numbers themselves."""
    return list(sp.Matrix([things[0]]) if len(things) == 1 else things)


SINGLE = ("exp", "log", "sqrt", "sin", "cos", "tanh", "sinh", "cosh", "factorial")
ON_MATRICES = {
    "dot": lambda u, v: sp.Matrix([u]).dot(sp.Matrix([v])),
    "norm": lambda u: sp.sqrt(sum(entry**2 for entry in sp.Matrix([u]))),
    "det": lambda A: sp.Matrix([A]).det(method="berkowitz"),
    "inv": lambda A: sp.Matrix([A]).adjugate() / sp.Matrix([A]).det(method="berkowitz"),
    "tr": lambda A: sp.Matrix([A]).trace(),
}
BUILT_IN: dict[str, sp.Expr | Callable[..., Value]] = {
    **{name: getattr(sp, name) for name in (*SINGLE, "binomial", "diff", "pi", "oo")},
    **ON_MATRICES,
    "abs": sp.Abs,
    "min": lambda *things: sp.Min(*_entries(*things)),
    "max": lambda *things: sp.Max(*_entries(*things)),
    "gcd": gcd,
    "lcm": lcm,
    "integral": integral,
    "limit": limit,
}
# How many arguments each takes. One more would be evaluated, but not shown.
ARGUMENTS = {
    **dict.fromkeys((*SINGLE, "abs", "norm", "det", "inv", "tr"), (1,)),
    **dict.fromkeys(("dot", "binomial", "gcd", "lcm"), (2,)),
    "log": (1, 2),
    "diff": (2, 3),
    "limit": (3,),
    "integral": (4,),
}
