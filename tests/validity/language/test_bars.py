"""Bars and angle brackets, which do not say whether they open or close."""

import pytest

import kerncourse as kc

SPACE = kc.Reals("d")
MANHATTAN = "sum_{i=1}^{d} abs(x[i] - y[i])"
P_NORM = "(sum_{i=1}^{d} abs(x[i])^p)^(1/p)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|x||y|", "abs(x)*abs(y)"),
        ("|x| |y|", "abs(x)*abs(y)"),
        ("||x|-|y||", "abs(abs(x) - abs(y))"),
        ("|x - |y||", "abs(x - abs(y))"),
        ("|x| - 2|y| + |-x|", "abs(x) - 2*abs(y) + abs(-x)"),
        ("|2|x|^2 + y|", "abs(2*abs(x)^2 + y)"),
        ("|x(|y| + 1)|", "abs(x*(abs(y) + 1))"),
        ("|2|x|/y|", "abs(2*abs(x)/y)"),
        ("|x!|", "abs(factorial(x))"),
        ("||x - y||", "norm(x - y)"),
        ("||x||||y||", "norm(x)*norm(y)"),
        ("||x|| ||y||", "norm(x)*norm(y)"),
        ("||x||| |y||", "abs(abs(x))*abs(abs(y))"),
        ("| |x - y| |", "abs(abs(x - y))"),
        ("|x - y|_3", "abs(x - y)"),
        (r"\left| x \right| y \lvert x \rvert", "abs(x)*y*abs(x)"),
        (r"\left| x \bigl| y \bigr| x \right|", "abs(x*abs(y)*x)"),
    ],
)
def test_bars_on_a_line(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("|x - y|", "norm(x - y)"),
        ("x^T y / (||x|| ||y||)", "dot(x, y)/(norm(x)*norm(y))"),
        ("||x||||y||", "norm(x)*norm(y)"),
        ("||x|| ||y|| ||x||", "norm(x)*norm(y)*norm(x)"),
        ("|||x|| - ||y|||", "abs(norm(x) - norm(y))"),
        ("|‖x‖|", "abs(norm(x))"),
        ("|c| ||x - y||_1", f"abs(c)*({MANHATTAN})"),
        (r"\|x - y\|_1", MANHATTAN),
        (r"\left\| x - y \right\|_{\ell_1}", MANHATTAN),
        (r"\lVert x - y \rVert_{L^1}", MANHATTAN),
        (r"\|x - y\|^2_1", f"({MANHATTAN})^2"),
        (r"\|x - y\|^{\frac{1}{2}}_{1}", f"({MANHATTAN})^(1/2)"),
        ("‖x‖₂²", "norm(x)^2"),
        (r"\|x\|_p", P_NORM),
        (r"\|x\|^p_p", f"({P_NORM})^p"),
        (r"\|x\|_\infty", "max_{i=1}^{d} abs(x[i])"),
        (r"\|x\|^p_\infty", "(max_{i=1}^{d} abs(x[i]))^p"),
        (r"\|x\|_A", "sqrt(dot(x, A*x))"),
        (r"\|x\|_{A^{-1}} C", "sqrt(dot(x, A^(-1)*x))*C"),
        (r"\|x\|^{p_1}", "norm(x)^p_1"),
        ("‖x‖^p1", "norm(x)^p_1"),
        ("‖x‖ c_1", "norm(x)*c_1"),
        (r"\sum_i \|x\|_i", "sum_{i=1}^{d} (sum_{j=1}^{d} abs(x[j])^i)^(1/i)"),
    ],
)
def test_norms(reading, text, expected):
    assert reading(text, SPACE) == expected


def test_on_a_line_the_matrix_of_a_norm_is_a_weight(reading):
    assert reading("‖x‖_A", where="A psd") == "sqrt(dot(x, A*x))"


def test_a_subscript_after_the_power_of_a_norm_needs_a_condition_or_brackets(reading, refusal):
    assert "as ‖…‖_1^p or as ‖…‖^(p_1)." in refusal("‖x‖^p_1", SPACE)
    assert "as ‖…‖_1^p or" in refusal("|x|^p_1", SPACE)
    assert reading("‖x‖^p_1", SPACE, "p_1 > 0") == "norm(x)^p_1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("|x|y|x|", "as abs(x)*y*abs(x) or as abs(x*abs(y)*x)."),
        ("|x|y|x|y|x|", "as abs(x)*y*abs(x)*y*abs(x) or as abs(x)*y*abs(x*abs(y)*x). Write abs"),
        ("|x|e^x|y|", "as e^(x | …) or as (e^(x)) | …."),
        ("|x - y", "A bracket or a bar has no partner."),
        ("(|x) + y|", "A bracket or a bar has no partner."),
        ("‖x|", "A bracket or a bar has no partner."),
        ("|x| |y| erf(x)", "erf is unknown"),
        ("||x - y||2", "The first has a power, the second the 2-norm"),
        ("|x|/2|y|", "as abs(x)/(2*abs(y)) or as abs(x)/2*abs(y)."),
        ("‖x‖_0", "sum_i [x_i != 0]"),
    ],
)
def test_bars_without_just_one_reading_are_refused(refusal, text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<x, y> + 1", "dot(x, y) + 1"),
        ("<x, 2>", "dot(x, 2)"),
        ("<(x), (y)>", "dot(x, y)"),
        ("[x<(a), y>0]", "[x < a and y > 0]"),
        ("1 + <1, y> c", "1 + dot(1, y)*c"),
        ("2<x, y>", "2*dot(x, y)"),
        ("2 <x, y> + 1", "2*dot(x, y) + 1"),
        ("2<x, y>c", "2*dot(x, y)*c"),
        ("<x, x><y, y>", "dot(x, x)*dot(y, y)"),
        ("<x, y>2", "dot(x, y)^2"),
        ("|<x, y>|", "abs(dot(x, y))"),
        ("[<x, y> > 0]", "[dot(x, y) > 0]"),
        ("[x<1, y>0]", "[x < 1 and y > 0]"),
        ("[x<1, y>a]", "[x < 1 and y > a]"),
        ("[x<a, 1>y]", "[x < a and 1 > y]"),
        ("[x<a, y>0]", "[x < a and y > 0]"),
        ("[x < a, y > b]", "[x < a and y > b]"),
        ("[|x| < 1, y > 0]", "[abs(x) < 1 and y > 0]"),
        ("[(x) < 1, y > 0]", "[x < 1 and y > 0]"),
        (r"\left< x, 1 \right>", "dot(x, 1)"),
    ],
)
def test_angle_brackets_are_told_from_relations(reading, text, expected):
    assert reading(text) == expected
