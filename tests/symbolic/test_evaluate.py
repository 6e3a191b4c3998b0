"""The exact value of a formula, against calculations by hand."""

import pytest
import sympy as sp

from kerncourse.symbolic import exact, read, value

x, y = sp.symbols("x y", real=True)
SCOPE = {
    "n": sp.Integer(3),
    "u": sp.Matrix([2, 3, 6]),
    "A": sp.Matrix([[1, 2], [3, 5]]),
    "B": sp.Matrix([[11, 12, 13], [21, 22, 23]]),
    "m": sp.Symbol("m", integer=True, positive=True),
    "s": sp.Symbol("s", positive=True),
    "z": sp.Symbol("z", negative=True),
}
m = SCOPE["m"]


def evaluate(text):
    return value(read(text), SCOPE)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("-0.1 * 3", sp.Rational(-3, 10)),
        ("2**-2 - 1/4", 0),
        ("log(8, 2) + log(1)", 3),
        ("binomial(5, 2) + factorial(3)", 16),
        # Entries count from 1.
        ("[B[1, 1], B[1, 3], B[2, 1], B[2][3]]", sp.Matrix([11, 13, 21, 23])),
        ("B[2]", sp.Matrix([21, 22, 23])),
        ("u[1] + u[3]", 8),
        # Matrices.
        ("u.T @ u", 49),
        ("B @ u", sp.Matrix([136, 246])),
        ("[1, 2].T", sp.Matrix([[1, 2]])),
        ("[x].T @ [y]", x * y),
        ("([x].T @ [y]).T @ [1]", x * y),
        ("norm(u)", 7),
        ("dot(u, [1, 1, -1])", -1),
        ("[det(A), tr(A)]", sp.Matrix([-1, 6])),
        ("inv(2 * A)", sp.Matrix([[-5, 2], [3, -1]]) / 2),
        ("inv(n) * det(pi)", sp.pi / 3),
        ("[min(u), max(u), min(4, 1), max(4, 1, 7)]", sp.Matrix([2, 6, 1, 7])),
        # Sums and products include both ends.
        ("sum(u[i] for i in n)", 11),
        ("prod(u[i] for i in span(2, 3))", 18),
        ("sum(i * j for i in n for j in i)", 1 + 2 * 3 + 3 * 6),
        ("sum(B[i] for i in 2)", sp.Matrix([32, 34, 36])),
        ("sum(1 for i in span(m, 3))", 4 - m),
        ("sum(j for i in m for j in 2)", 3 * m),
        ("prod(i for i in m)", sp.factorial(m)),
        ("sum(2**-i for i in oo)", 1),
        # Calculus.
        ("diff(x**3, x)", 3 * x**2),
        ("diff(x**3, x, 3)", 6),
        ("diff(x**2 * y**2, x, y)", 4 * x * y),
        ("integral(abs(x), x, -1, 2)", sp.Rational(5, 2)),
        ("integral(abs(x), x, 2, -1)", sp.Rational(-5, 2)),
        ("integral(s, s, 0, 2)", 2),
        ("integral(z, z, -2, 0)", -2),
        ("limit(abs(s) / s, s, 0)", 1),
        ("limit((s**2 - 1) / (s - 1), s, 1)", 2),
        ("limit(s / (s + 1), s, oo)", 1),
        # Divisors.
        ("[gcd(12, -18), lcm(4, 6)]", sp.Matrix([6, 12])),
        ("gcd(m, m) + lcm(-m, -m)", 2 * m),
        ("gcd(m, 4) - gcd(4, m)", 0),
    ],
)
def test_values(text, expected):
    assert evaluate(text) == expected


@pytest.mark.parametrize("text", ["gcd(m, 4)", "gcd(x, x)", "lcm(m, m + 1)"])
def test_a_divisor_that_depends_on_its_symbols_stays_as_it_is(text):
    assert str(evaluate(text)).startswith(text[:4])


@pytest.mark.parametrize(
    "thing, expected",
    [
        (0.1, sp.Rational(1, 10)),
        ([5], 5),
        ((1, 2), sp.Matrix([1, 2])),
        ([[1, 2]], sp.Matrix([[1, 2]])),
    ],
)
def test_python_values_become_exact(thing, expected):
    assert exact(thing) == expected


@pytest.mark.parametrize(
    "name, takes",
    [
        *[(name, [1]) for name in ("exp", "sqrt", "abs", "norm", "det", "inv", "tr")],
        *[(name, [2]) for name in ("dot", "binomial", "gcd", "lcm")],
        ("log", [1, 2]),
        ("diff", [2, 3]),
        ("limit", [3]),
        ("integral", [4]),
    ],
)
def test_an_argument_too_few_or_too_many_is_refused(name, takes):
    for count in min(takes) - 1, max(takes) + 1:
        with pytest.raises(ValueError, match=f"gives {name} {count} arguments"):
            evaluate(f"{name}({', '.join('x' * count)})")


@pytest.mark.parametrize(
    "text, message",
    [
        ("B[0, 1]", "entry 0, 1 of a 2 × 3"),
        ("B[3, 1]", "entry 3, 1 of a 2 × 3"),
        ("B[1, 4]", "entry 1, 4 of a 2 × 3"),
        ("B[1, 1, 1]", "whole numbers"),
        ("u[1.5]", "whole numbers"),
        ("u[m]", "whole numbers"),
        ("(2 * p).T", "undeclared p"),
        ("sum(1 for i in span(0.5, 2))", "not from 1/2 to 2"),
        ("diff(x, x, 1 + 1)", "in digits"),
        ("integral(1, s, -1, 1)", "over s, which cannot run"),
        ("integral(1, s, 1, -1)", "over s, which cannot run"),
        ("integral(1, z, -1, 1)", "over z, which cannot run"),
        ("integral(1, z, 1, -1)", "over z, which cannot run"),
        ("integral(1, m, 1, 2)", "over m, which cannot run"),
        ("integral(1, 2 * x, 1, 2)", r"over 2\*x, which cannot run"),
        ("limit(abs(x) / x, x, 0)", "does not exist"),
        ("limit(abs(s - 1) / (s - 1), s, 1)", "does not exist"),
        ("True", "cannot contain"),
    ],
)
def test_what_has_no_clear_value_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        evaluate(text)


@pytest.mark.parametrize(
    "name, index", [("y_i", "i"), ("K_ab", "a"), ("T_ijk", "k"), ("T_ijkl", "l"), ("w_0_t", "t")]
)
def test_a_name_that_seems_to_change_with_the_index_is_refused(name, index):
    for text in f"sum({name} for {index} in 2)", f"integral({name}, {index}, 0, 2)":
        with pytest.raises(ValueError, match=f"{name} would not change with {index}"):
            evaluate(text)


@pytest.mark.parametrize(
    "name, index", [("y_j", "i"), ("K_jk", "i"), ("x_min", "i"), ("x_star", "t"), ("ij", "i")]
)
def test_a_name_that_only_shares_a_letter_with_the_index_is_a_constant(name, index):
    assert evaluate(f"sum({name} for {index} in 2)") == 2 * evaluate(name)
