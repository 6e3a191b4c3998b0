"""Products without a sign, quotients, remainders and exponents, as people write them."""

import pytest

import kerncourse as kc


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2xy", "2*x*y"),
        ("x(1 - y)", "x*(1 - y)"),
        ("3 * 2x y", "3*(2*x*y)"),
        ("x · y × 2", "x*y*2"),
        ("xy/2σ^2", "x*y/(2*sigma^2)"),
        ("x/-2a", "x/(-2*a)"),
        ("x/(2y)", "x/(2*y)"),
        ("x∧y - xy", "min(x, y) - x*y"),
        ("1/(x ∨ y)", "1/max(x, y)"),
        ("2x ∧ y ∧ 1", "min(min(2*x, y), 1)"),
        ("xy mod 2", "mod(x*y, 2)"),
        ("x mod (2) + 1", "mod(x, 2) + 1"),
        ("x mod 2 + y mod 2", "mod(x, 2) + mod(y, 2)"),
        ("mod((x + y), 2)", "mod(x + y, 2)"),
        ("x + mod(y, 2)", "x + mod(y, 2)"),
        ("x + (y mod 2)", "x + mod(y, 2)"),
        ("(x + y)!/(x! y!)", "factorial(x + y)/(factorial(x)*factorial(y))"),
        ("⌊x⌋⌈y⌉", "floor(x)*ceil(y)"),
        ("[x + 1]{y + 1}", "(x + 1)*(y + 1)"),
    ],
)
def test_products_and_quotients(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2y^2", "x^2*y^2"),
        ("x^2y + x^2y_1", "x^2*y + x^2*y"),
        ("x^2 c", "x^2*c"),
        ("x^2c y", "x^2*c*y"),
        ("x^2c^2", "x^2*c^2"),
        ("x^nc", "x^n*c"),
        ("x^ny^n", "x^n*y^n"),
        ("a^2xy", "a^2*x*y"),
        ("e^xe^y", "exp(x)*exp(y)"),
        ("2^x 2^y", "2^x*2^y"),
        ("2^x y", "2^x*y"),
        ("2^-x*y", "2^(-x)*y"),
        ("e^x*y", "exp(x)*y"),
        ("e^x/2", "exp(x)/2"),
        ("e^(x)y", "exp(x)*y"),
        ("e^-(x-y)^2", "exp(-(x - y)^2)"),
        ("e^-{x}^2", "exp(-x^2)"),
        ("2^{x}^{y}", "2^(x^y)"),
        ("x 2^y", "x*2^y"),
        ("(x + 1)2^y", "(x + 1)*2^y"),
        ("(1 - xy)_+", "max(1 - x*y, 0)"),
        ("(1 - xy)^+ + 1", "max(1 - x*y, 0) + 1"),
        ("x^+ y^+", "max(x, 0)*max(y, 0)"),
        ("x^+y^+", "max(x, 0)*max(y, 0)"),
        ("x^+y", "x^y"),
        ("x^+-y", "x^(-y)"),
        ("2^+x*2^+y", "2^x*2^y"),
        ("(2)^+ (x*y)", "2^(x*y)"),
        ("(x*y)^+2", "(x*y)^2"),
        ("x^{+}y^+", "max(x, 0)*max(y, 0)"),
        ("(1 - xy)_+^2", "max(1 - x*y, 0)^2"),
        ("(1 - xy)^2_+", "max(1 - x*y, 0)^2"),
        ("(1 - xy)^p_+", "max(1 - x*y, 0)^p"),
        ("(1 - xy)^{p + 1}_{+}", "max(1 - x*y, 0)^(p + 1)"),
        ("σ^2_n xy + σ^{2}_1", "sigma_n^2*x*y + sigma_1^2"),
        ("2^a_1 xy", "2^a_1*x*y"),
    ],
)
def test_exponents_and_subscripts(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1/2 xy", "1/(2*x*y)", "1/2*x*y"),
        ("x/2y", "x/(2*y)", "x/2*y"),
        ("x + y mod 2", "(x + y) mod 2", "x + (y mod 2)"),
        ("1 - xy mod 2", "(1 - xy) mod 2", "1 - (xy mod 2)"),
        ("x∧y/x∨y", "(… ∧ …) ∨ …", "… ∧ (… ∨ …)"),
        ("e^xy", "e^(x y …)", "(e^(x)) y …"),
        ("2^xy", "2^(x y …)", "(2^(x)) y …"),
        ("e^2x", "e^(2 x …)", "(e^(2)) x …"),
        ("|x|^2H + |y|^2H", "abs(x)^(2 H …)", "(abs(x)^(2)) H …"),
        ("e^xe", "e^(x e …)", "(e^(x)) e …"),
        ("2^-x y", "2^(-x y …)", "(2^(-x)) y …"),
        ("e^-x/2", "e^(-x /2 …)", "(e^(-x)) /2 …"),
        ("e^-x*y", "e^(-x *y …)", "(e^(-x)) *y …"),
        ("(x + y)!!", "a double factorial, which is out of scope", "(n!)!"),
    ],
)
def test_text_with_two_readings_is_refused_with_both(refusal, text, first, second):
    assert refusal(text).startswith(f"This can be read as {first} or as {second}.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The formula is empty"),
        ("x*y +", "Something is missing after 'x*y +'."),
        ("*x", "'*' cannot stand at the start."),
        ("x*y ? 1", "'?' cannot stand after 'x*y'."),
        ("x^T ^T ?", "'?' cannot stand after 'x^T ^T'."),
        ("1 000 xy", "'000' cannot stand after '1'."),
        ("3 2^x", "'2' cannot stand after '3'."),
        ("(x ; y)", "';' cannot stand after '(x'."),
        ("(x*y", "no partner"),
        ("x*y)", "no partner"),
        ("(x*y]", "no partner"),
        ("x ± y", "± stands for two formulas"),
        ("∫ xy", "Integrals are out of scope"),
        ("x + … + y", "Write … as a sum or a product"),
        ("x/∞", "cannot contain ∞"),
        ('"xy"', "no quotes"),
        ("e^(i(x - y))", "complex numbers are out of scope"),
        ("log(-1)*x*y", "log(-1) is not a real number"),
        ("xy + 1/0", "1/0 is not a real number"),
        ("xy floor(sin(pi))", "floor(sin(pi)) cannot be computed"),
    ],
)
def test_a_refusal_names_the_place_or_the_cause(refusal, text, words):
    assert words in refusal(text)


def test_an_error_late_in_a_long_formula_shows_only_what_is_near(refusal):
    message = refusal("q + " + "x*y + " * 20 + "c ?")
    assert message.endswith("x*y + c'.")
    assert "q" not in message


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        ("max(0, 1-abs(x-y)/2,5)", "", "in 2,5 can be a decimal comma, or stand between two"),
        ("max(x*y, 2,5)", "", 'Write "2.5", or "2, 5" with a space'),
        ("c*x*y", "c < max(1, 2,5)", 'Write "2.5", or "2, 5" with a space'),
        ("0,5*x*y", "", "If 0,5 has a decimal comma, write 0.5."),
        ("c*x*y", "c > 1,5", "If 1,5 has a decimal comma, write 1.5."),
    ],
)
def test_a_comma_that_may_be_a_decimal_comma_is_refused(refusal, text, where, words):
    assert words in refusal(text, where=where)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("max(0,1-xy)", "max(0, 1 - x*y)"),
        ("max(xy, 2, 5)", "max(x*y, 2, 5)"),
        ("max(xy, 0.5,2)", "max(x*y, 0.5, 2)"),
        ("max(xy, 2,0.5)", "max(x*y, 2, 0.5)"),
        ("0{,}5xy", "0.5*x*y"),
    ],
)
def test_a_comma_with_one_meaning_is_read(reading, text, expected):
    assert reading(text) == expected


def test_a_vector_cannot_begin_a_denominator_of_several_factors(refusal):
    assert "Put the denominator in brackets: 1/dot(x, y)" in refusal("1/x^T y", kc.Reals("d"))
