"""A formula, its domain and a choice, as a verdict writes them."""

from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import as_tex, as_text, domain_text, number_text

LINE = kc.Reals()
PLANE = kc.Reals(2)


@pytest.mark.parametrize(
    "text",
    [
        "x - (y - c)",
        "x/(y*c)",
        "x/y*c",
        "(-x)^2 + (-y^2)",
        "(x^y)^c + x^(y^c)",
        "-(x + y)",
        "(x if x < y else y) + 1",
        "[(x < 0 or y < 0) and c > 0]",
        "(sum_{i=1}^{3} x^i)*y",
        "sum_{i=1}^{3} x^i*y^i",
        "prod_{i=1}^{3} (x^i*exp(c))",
        "max_{i=1}^{3} (x^i/exp(c))",
    ],
)
def test_brackets_stand_just_where_the_meaning_needs_them(text):
    problem = read(text, LINE)
    assert as_text(problem.tree, problem) == text


@pytest.mark.parametrize(
    ("text", "domain", "tex"),
    [
        ("x y/(2 sigma_1^2)", LINE, r"\frac{x\, y}{2\, \sigma_{1}^{2}}"),
        ("(x/y)^2", LINE, r"\left(\frac{x}{y}\right)^{2}"),
        ("x * 2", LINE, r"x \cdot 2"),
        ("1e-9^x", LINE, r"\left(1 \cdot 10^{-9}\right)^{x}"),
        ("x^T A^{-1} y", PLANE, r"\left\langle x, A^{-1}\, y \right\rangle"),
        ("prod_i x_i", PLANE, r"\prod_{i=1}^{2} x_{i}"),
        ("|A ∩ B|", kc.Sets(), r"\left\lvert A \cap B \right\rvert"),
    ],
)
def test_tex_keeps_the_meaning(text, domain, tex):
    problem = read(text, domain)
    assert as_tex(problem.tree, problem) == tex


@pytest.mark.parametrize("text", ["0", "-0.125", "1/3", "1000000", "1e7", "2.5e-30", "0.000001"])
def test_a_number_is_written_exactly(text):
    assert number_text(Fraction(text)) == text


@pytest.mark.parametrize(
    ("domain", "where", "text"),
    [
        (kc.Reals("n"), "norm(x) < 1", "ℝ^n with norm(x) < 1"),
        (PLANE, "0 <= x < 1", "[0, 1)^2"),
        (LINE, "x <= 0", "(-∞, 0]"),
        (kc.Integers(1, 9), "", "the integers from 1 to 9"),
        (PLANE, "x in Z^2", "the vectors in ℝ^2 of integers"),
        ([5], "", "the 1 given point"),
    ],
)
def test_the_domain_is_named_with_its_ends_and_conditions(domain, where, text):
    assert domain_text(read("1", domain, where)) == text
