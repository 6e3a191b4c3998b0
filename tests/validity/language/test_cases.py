"""Indicators and definitions by cases."""

import pytest

import kerncourse as kc

SPACE = kc.Reals("d")


@pytest.mark.parametrize(
    "text",
    [
        *("[x = y]", "(x == y)", "1[x = y]", "1_{x = y}", r"\mathbb{1}_{\{x=y\}}", "𝟙(x = y)"),
        *("I(x = y)", "χ{x = y}", "δ(x, y)", r"\delta_{x,y}", r"\delta_{xy}", "δ_xy"),
        r"\llbracket x = y \rrbracket",
    ],
)
def test_the_spellings_of_an_indicator(reading, text):
    assert reading(text) == "[x = y]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"[x \le y] + [x \geq y] + [x \not= y]", "[x ≤ y] + [x ≥ y] + [x ≠ y]"),
        ("[0 < x ≤ y]", "[0 < x and x ≤ y]"),
        ("[x > 0 ∧ y > 0]", "[x > 0 and y > 0]"),
        ("[x > 0 ∨ y > 0 ∧ x = y]", "[x > 0 or (y > 0 and x = y)]"),
        ("[x ∧ y > 0]", "[min(x, y) > 0]"),
        ("[0 < x ∧ y]", "[0 < min(x, y)]"),
        ("[x in [0, 1]]", "[0 ≤ x and x ≤ 1]"),
        ("1[x ∈ (a, b)]", "[a < x and x < b]"),
        ("1_{[0, 1]}(x) y", "[0 ≤ x and x ≤ 1]*y"),
        ("y 1_{(0, a)}(x)", "y*[0 < x and x < a]"),
        ("xy 1[x > 0]", "x*y*[x > 0]"),
        ("(xy)1[x > 0]", "x*y*[x > 0]"),
        ("1(x + y)", "1*(x + y)"),
        ("1((x + y))", "1*(x + y)"),
        ("1(x if x > y else y)", "1*(x if x > y else y)"),
        ("[x + y even]", "[mod(x + y, 2) = 0]"),
        ("[xy is odd]", "[mod(x*y, 2) = 1]"),
        ("[x mod 2 = y mod 2]", "[mod(x, 2) = mod(y, 2)]"),
        ("[x < y mod 2]", "[x < mod(y, 2)]"),
        (r"\delta_{xx'}", "[x = x']"),
        ("δ xy", "delta*x*y"),
        ("δ max(x, y)", "delta*max(x, y)"),
    ],
)
def test_conditions_inside_a_formula(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[x = y]", "[x = y]"),
        ("[x ≠ y]", "[x ≠ y]"),
        ("[x = 0]", "[norm(x) = 0]"),
        ("[0 ≠ y]", "[norm(y) > 0]"),
        ("[x ≤ y]", "[x[i] ≤ y[i] for all i]"),
        ("[0 < x]", "[0 < x[i] for all i]"),
        ("[x_j = y_j for all j]", "[x[j] = y[j] for all j]"),
        ("[c > 0 for all j]", "[c > 0]"),
        ("Σ_i [x < x_i]", "sum_{i=1}^{d} [x[j] < x[i] for all j]"),
    ],
)
def test_relations_between_vectors(reading, text, expected):
    assert reading(text, SPACE) == expected


@pytest.mark.parametrize(
    "text",
    [
        "1 if x = y, 0 otherwise",
        "1 when x = y; 0 else",
        "1 if x = y, else 0",
        "1 if x = y, 0 if x ≠ y",
        r"\begin{cases} 1 & x = y \\ 0 & \text{otherwise} \end{cases}",
        r"\begin {cases} 1, & if x = y \\ 0, & otherwise \end{cases}",
        r"\begin{dcases} 1 & \text{for } x = y, \\[2pt] 0 & x \ne y. \\ \end{dcases}",
    ],
)
def test_the_spellings_of_cases(reading, text):
    assert reading(text) == "1 if x = y else 0"


@pytest.mark.parametrize(
    ("first", "last"), [("<", "≥"), ("≥", "<"), (">", "≤"), ("≤", ">"), ("≠", "=")]
)
def test_the_last_case_may_have_the_opposite_condition(reading, first, last):
    assert reading(f"x if x {first} y, y if x {last} y") == f"x if x {first} y else y"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 if x = y", 'The last of the cases needs "else"'),
        ("1 if x < y, 0 if x > y", 'The last of the cases needs "else"'),
        ("1 if x < y, 0 if x ≥ 0", 'The last of the cases needs "else"'),
        ("1 if x < y, 0 if x ≥ y or x > 0", 'The last of the cases needs "else"'),
        ("1 if x else 0", "A condition needs a relation"),
        ("x if x_1 > 0 else 0", "A case cannot take the vector x and the number 0"),
        ("x = y", "a relation outside brackets"),
        ("[x_1 < 1 > y_1]", "cannot have both < and >"),
        ("[x_1 ≤ 1 ≥ y_1]", "cannot have both < and >"),
        (r"[x_1 \equiv y_1 \mod 2]", "as (x[1] - (y_1)) mod 2 = 0 or as x[1] = (y_1 mod 2)."),
        ("[x_1 in R]", "'R' cannot stand after '[x_1 in'"),
        ("[x_1 in [0, 1, 2]]", "An interval has two ends"),
        ("[x = 1]", "An equation cannot take the vector x and the number 1"),
        ("[x^T < y]", "A relation cannot take the transposed vector x and the vector y"),
    ],
)
def test_cases_that_cannot_be_read_are_refused(refusal, text, words):
    assert words in refusal(text, SPACE)
