"""Each limit in docs/formulas.md: what is at it is read, and what is just beyond it is refused."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read

LINE = kc.Reals()
SPACE = kc.Reals("d")

LIMITS = {
    "characters": (1000, lambda n: ("xy".ljust(n), LINE), "A formula may have 1000 characters"),
    "characters of where": (1000, lambda n: ("1", LINE, "x > 0".ljust(n)), "where may have 1000"),
    "brackets": (100, lambda n: ("(" * n + "x" + ")" * n, LINE), "nested 100 deep"),
    "calls": (100, lambda n: ("sin(" * n + "x" + ")" * n, LINE), "nested 100 deep"),
    "brackets side by side": (
        100,
        lambda n: ("(1)" * 3 + "(" * n + "x" + ")" * n, LINE),
        "100 deep",
    ),
    "operations": (100, lambda n: ("x" + "+y" * n, LINE), "nested 100 deep"),
    "nested sums": (3, lambda n: ("sum_i " * n + "x_i", SPACE), "may be nested 3 deep"),
    "upper limit": (100, lambda n: (f"sum_{{i=1}}^{{{n}}} xy", LINE), "may be 100 at most"),
    "lower limit": (100, lambda n: (f"sum_{{i=-{n}}}^0 xy", LINE), "may be 100 at most"),
    "exponent": (1000, lambda n: (f"(xy)^{n}", LINE), "exponent may be 1000 at most"),
    "negative exponent": (1000, lambda n: (f"x^-{n}", LINE), "exponent may be 1000 at most"),
    "exponent in where": (1000, lambda n: ("1", LINE, f"c^{n} > 0"), "exponent may be 1000"),
    "exponent on a point": (1000, lambda n: ("1", LINE, f"x^{n} > 0"), "exponent may be 1000"),
    "dimension": (30, lambda n: ("x·y", kc.Reals(n)), "30 dimensions at most"),
    "dimension of a list": (30, lambda n: ("x·y", [[1] * n]), "30 dimensions at most"),
    "coordinate": (30, lambda n: (f"x_{n}", SPACE), "30 dimensions at most"),
    "large number": (300, lambda n: (f"1e{n}*x", LINE), "300 digits at most"),
    "small number": (300, lambda n: (f"1e-{n}*x", LINE), "300 digits at most"),
    "digits": (300, lambda n: ("9" * n + "*x", LINE), "300 digits at most"),
    "numerator": (300, lambda n: (f"-10^{n}*x", LINE), "300 digits at most"),
    "denominator": (300, lambda n: (f"0.1^{n}*x", LINE), "300 digits at most"),
    # 300 log 10 = 690.8
    "large irrational": (690, lambda n: (f"exp({n})*x", LINE), "300 digits at most"),
    "small irrational": (690, lambda n: (f"exp(-{n})*x", LINE), "300 digits at most"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_what_is_at_a_limit_is_read(name):
    limit, arguments, _ = LIMITS[name]
    assert read(*arguments(limit)).tree


@pytest.mark.parametrize("name", LIMITS)
def test_what_is_just_beyond_a_limit_is_refused(refusal, name):
    limit, arguments, words = LIMITS[name]
    assert words in refusal(*arguments(limit + 1))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(" * 400 + "x" + ")" * 400, "nested 100 deep"),
        ("x^" * 490 + "x", "nested 100 deep"),
        ("(x*y)**9**9", "exponent may be 1000"),
        ("x^(1e200*c*1e200)", "exponent may be 1000"),
        ("1e999999999*x", "300 digits"),
        ("1e99999999999999999999*x", "300 digits"),
    ],
)
def test_what_is_far_beyond_a_limit_gets_the_same_refusal(refusal, text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    "form",
    [
        "(x^10)^#",
        "(2*x^10*y)^#",
        "(1/x^10)^#",
        "(-x^10)^#",
        "|x^10|^#",
        "sqrt(x^10)^#",
        "(x^#)^10",
        "(x*y^10)^#",
    ],
)
def test_powers_that_can_merge_count_together(refusal, form):
    read(form.replace("#", "100"), LINE)
    assert "also when powers merge" in refusal(form.replace("#", "101"))


@pytest.mark.parametrize(
    "form", ["(1 + x^10)^#", "sin(x^10)^#", "f(x^10)^#", "k1(x^10, y)^#", "(2^10*x)^#", "x^#*y^#"]
)
def test_powers_that_cannot_merge_count_singly(refusal, form):
    read(form.replace("#", "1000"), LINE)
    assert "exponent may be 1000" in refusal(form.replace("#", "1001"))


@pytest.mark.parametrize(
    ("form", "domain"),
    [
        ("x^(#c)", LINE),
        ("2^(#xy)", LINE),
        ("2^(#/(x - y))", LINE),
        ("2^(# x·y)", SPACE),
        ("2^(# x_2 y_2)", kc.Reals(2)),
        ("sum_i 2^(# i x_i)", SPACE),
        ("exp(# log(x))", LINE),
        ("|A|^#", kc.Sets()),
    ],
)
def test_an_exponent_with_letters_is_judged_at_ordinary_values(refusal, form, domain):
    read(form.replace("#", "100"), domain)
    assert "exponent may be 1000" in refusal(form.replace("#", "100000"), domain)


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("exp(-100000 (x - y)^2)", LINE),
        ("(x^1000)^c", LINE),
        ("(x^1000)^k1", LINE),
        ("(|A|^1000)^|B|", kc.Sets()),
        ("floor(pi/4)*x + sqrt(0*pi)*y", LINE),
        ("2^(x^T A y)", SPACE),
        ("2^|A ∩ B|", kc.Sets()),
        ("0*pi*x + sin(pi)*y", LINE),
    ],
)
def test_a_size_that_is_harmless_or_unknown_is_no_reason_to_refuse(reading, text, domain):
    assert reading(text, domain)


def test_bars_may_pair_in_32_ways(reading, refusal):
    term = "(|2|x| + y|)"  # which could also be |2| x |+y|
    assert "can be read as" in refusal(term * 5)
    assert "too many bars" in refusal(term * 6)


def test_bars_that_pair_in_no_way_are_given_up(refusal):
    assert "too many bars" in refusal("|x" * 101)
