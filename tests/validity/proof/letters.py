"""The letters of the tests that hand a rule or a profile its terms directly."""

import sympy as sp

from kerncourse.validity.formulas.proof.rules.integrals import WEIGHTS
from kerncourse.validity.formulas.proof.space import MAPPED, U
from kerncourse.validity.formulas.proof.terms import Entry, Member, Name

# Points: numbers, second coordinates, i-th coordinates, sets, and numbers after a map.
x, y = sp.symbols("x y", real=True)
x2, y2 = sp.symbols("x2 y2", real=True)
xi, yi = sp.symbols("x_i y_i", cls=Entry, real=True)
in_x, in_y = sp.symbols("x y", cls=Member, real=True)
r, s = MAPPED

# Parameters.
c = sp.Symbol("c", real=True)
a, b = sp.symbols("a b", positive=True)
n = sp.Symbol("n", integer=True, positive=True)
m = sp.Symbol("m", integer=True, nonnegative=True)
t = WEIGHTS[0]  # the variable of an integral
A = Name("A")  # a matrix
k1 = Name("k1")  # an unnamed kernel
phi = Name("<phi>")  # the kernel of an unnamed feature map

half = sp.S.Half
tiny = sp.Rational(1, 10**30)


def term(text):
    """The text in SymPy's syntax, where a and b are positive, and c is any number."""
    return sp.sympify(text, {"u": U, "x": x, "y": y, "a": a, "b": b, "c": c, "n": n})
