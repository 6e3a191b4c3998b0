"""What `where` says of the parameters."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import conditions_text

LINE = kc.Reals()
SPACE = kc.Reals("d")


def assumed(text, where, domain=LINE):
    return conditions_text(read(text, domain, where))


@pytest.mark.parametrize(
    ("spellings", "conditions"),
    [
        (["c real", "c in R", r"c \in \mathbb{R}", "c in (-∞, +∞)", "c in (-inf, inf)"], "c real"),
        (["c > 0", "c is positive", "c in R_++", "c ∈ ℝ_{>0}", "c in R^*_+"], "c > 0"),
        (["c >= 0", "c non-negative", "c in R+", "c in R^+", "c in R^+_0", "c in [0, ∞)"], "c ≥ 0"),
        (["c negative", "c in (-∞, 0)"], "c < 0"),
        (["c != 0", "c nonzero", "c in R^*", r"c in R \ {0}", r"c \in R \setminus \{0\}"], "c ≠ 0"),
        (["c in Z", "c is a whole number", "c real integer", "c integer, c real"], "c whole"),
        (["c in N", "c natural", "c in N*", "c in Z_+", "c in {1, 2, ...}"], "c whole, c ≥ 1"),
        (
            ["c in N_0", "c in N ∪ {0}", "c in {0, 1, 2, …}", "c nonnegative integer"],
            "c whole, c ≥ 0",
        ),
        (["c in {2, 3, …}", "c in {2, …}"], "c whole, c ≥ 2"),
        (["c in {2, …, 9}", "c in {2, 3, 4, …, 9}"], "c whole, c ≥ 2, c ≤ 9"),
        (["c in {0, 1}"], "c whole, c ≥ 0, c ≤ 1"),
        (["c even"], "c whole, mod(c, 2) = 0"),
        (["c odd"], "c whole, mod(c, 2) = 1"),
        (["c in (0, 2]", "c in ]0, 2]", "c in (0; 2]", "c > 0 and c ≤ 2"], "c > 0, c ≤ 2"),
        (["c in [0, 2)", "c in [0, 2[", "c ≥ 0; c < 2", "c ≥ 0 et c < 2"], "c ≥ 0, c < 2"),
        (["0 < c <= 2", "0 < c, c ≤ 2"], "0 < c, c ≤ 2"),
        (["c in {1, 3}", "c = 1 or c = 3"], "c real, c = 1 or c = 3"),
        (["c < 0 or c > 1 and c < 2"], "c real, c < 0 or (c > 1 and c < 2)"),
        (["c > 0, c > 0", "for all c > 0", "with c > 0,"], "c > 0"),
    ],
)
def test_the_spellings_of_a_condition(spellings, conditions):
    assert {where: assumed("c*x*y", where) for where in spellings} == dict.fromkeys(
        spellings, conditions
    )


@pytest.mark.parametrize(
    ("where", "conditions"),
    [
        ("a, b > 0", "a > 0, b > 0"),
        ("a and b are positive", "a > 0, b > 0"),
        ("a, b in N", "a whole, b whole, a ≥ 1, b ≥ 1"),
        ("b < 1, 0 < a", "a real, b < 1, 0 < a"),
        ("0 < a, b > 1", "a real, 0 < a, b > 1"),
        ("0 < a, b < a", "a real, 0 < a, b < a"),
        ("b < a, b < 1", "a real, b < a, b < 1"),
        ("0 < a, 1 < 2", "a real, b real, 0 < a, 1 < 2"),
        ("0 < 1, b < 1", "a real, 0 < 1, b < 1"),
        ("0 < 1 < a, b < 1", "a real, 0 < 1, 1 < a, b < 1"),
        ("0 < a, b < 1 < 2", "a real, 0 < a, b < 1, 1 < 2"),
        ("0 < 2a < b", "a real, b real, 0 < 2*a, 2*a < b"),
        ("2 a < b < 3 a", "a real, 2*a < b, b < 3*a"),
        ("0 < a b < 1", "a real, b real, 0 < a*b, a*b < 1"),
        ("0 < 2 * a < b", "a real, b real, 0 < 2*a, 2*a < b"),
        ("a + b in (0, 1)", "a real, b real, 0 < a + b, a + b < 1"),
        ("2a even", "a real, b real, mod(2*a, 2) = 0"),
    ],
)
def test_conditions_on_two_letters(where, conditions):
    assert assumed("a + b*x*y", where) == conditions


@pytest.mark.parametrize(
    "text",
    [
        "c*x*y, c > 0",
        "c*x*y where c > 0",
        r"k(x, y) = cxy \quad \text{for } c > 0",
        r"cxy \quad \forall c > 0",
        "c > 0: k(x, y) = cxy",
        "cx if x > y, cy otherwise, c > 0",
    ],
)
def test_conditions_may_stand_beside_the_formula(text):
    assert assumed(text, "") == "c > 0"


@pytest.mark.parametrize(
    ("where", "in_space", "on_a_line"),
    [
        ("A matrix", "A a matrix", "A real"),
        (r"A \in R^{d \times d}", "A a matrix", "A real"),
        ("A symmetric matrix", "A symmetric", "A real"),
        ("A is symmetric positive semi-definite", "A positive semidefinite", "A ≥ 0"),
        (r"A \succeq 0, A matrix", "A positive semidefinite", "A ≥ 0"),
        ("A positive definite", "A positive definite", "A > 0"),
        ("A ≻ 0, A psd", "A positive definite", "A > 0"),
    ],
)
def test_a_matrix_is_of_the_narrowest_kind_that_is_said(where, in_space, on_a_line):
    assert assumed("x^T A y", where, SPACE) == in_space
    assert assumed("x^T A y", where, LINE) == on_a_line


@pytest.mark.parametrize(
    "where",
    [
        *("w ≥ 0", "w_i ≥ 0", "w_i ≥ 0 for all i", "∀i: w_i ≥ 0", "w in R_+^d", "w in R^d_+"),
        *("w in [0, ∞)^d", "w_i real nonnegative"),
    ],
)
def test_a_condition_on_a_vector_holds_for_each_entry(where):
    assert assumed("Σ_i w_i x_i y_i", where, SPACE) == "w a vector, w[i] ≥ 0 for all i"


@pytest.mark.parametrize(
    ("text", "where", "conditions"),
    [
        ("Σ_k w_k x_k y_k", "w_k > 0 for all k", "w a vector, w[k] > 0 for all k"),
        ("Σ_{d=1}^D w_d x_d y_d", "w_d > 0", "w a vector, w[i] > 0 for all i"),
        ("Σ_i w_i x_i y_i", "w_d > 0", "w a vector, w[d] > 0"),
        ("Σ_i w_i x_i y_i", "w_2 > 0", "w a vector, w[2] > 0, d ≥ 2"),
        ("Σ_i w_i x_i y_i", "Σ_i w_i = 1", "w a vector, sum_{i=1}^{d} w[i] = 1"),
        ("Σ_i w_i x_i y_i", "w in {1, 3}^d", "w a vector, (w[i] = 1 or w[i] = 3) for all i"),
        ("a_1 + a_3 x·y", "a_i > 0", "a_1 > 0, a_3 > 0"),
        ("a_1 + b_1 x·y", "a_i < b_i", "b_1 real, a_1 < b_1"),
        ("a_1 + c_0 x·y", "a_i < c_0", "c_0 real, a_1 < c_0"),
        ("σ_n + σ_1 x·y", "σ_n > 0", "sigma_1 real, sigma_n > 0"),
        ("σ_f + σ_1 x·y", "σ_f > 0", "sigma_1 real, sigma_f > 0"),
        ("m_1 + m_n x·y", "m_1, m_n in Z", "m_1 whole, m_n whole"),
        ("x_1 y_1", "", ""),
        ("x_2 y_3", "", "d ≥ 3"),
        ("x·y/D", "x in R^D, D > 1", "d > 1"),
    ],
)
def test_conditions_with_subscripts(text, where, conditions):
    assert assumed(text, where, SPACE) == conditions


def test_a_fixed_dimension_needs_no_condition():
    assert assumed("x_2 y_3", "", kc.Reals(3)) == ""


@pytest.mark.parametrize(
    ("where", "both"),
    [
        ("0 < a, b < 1", "0 < a < 1, 0 < b < 1"),
        ("-1 ≤ a, b < 1/2", "-1 ≤ a < 1/2, -1 ≤ b < 1/2"),
        ("1 > a, b ≥ 0", "1 > a ≥ 0, 1 > b ≥ 0"),
        ("0 < a, c, b < 2π", "0 < a < 2pi, 0 < b < 2pi"),
        ("0 < a_1, a_2 < 1", "0 < a_1 < 1, 0 < a_2 < 1"),
    ],
)
def test_bounds_that_two_letters_may_share_are_refused(refusal, where, both):
    assert f"as {both} or as one bound for each." in refusal("a + b*x*y", where=where)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("a", "Nothing is said of a."),
        ("a, 0 < b", "Nothing is said of a."),
        ("a, b + 1 > 0", "Nothing is said of a."),
        ("a, 2 > b", "Nothing is said of a."),
        ("i, a > 0, j", "Nothing is said of j."),
        ("for all a", "Nothing is said of a."),
        ("a + b", "'a + b' is no condition."),
        ("2 positive", "'2 positive' is no condition."),
        ("a > 1 b > 0", "put a comma or a * between 1 and b."),
        ("a in Q", "The set 'Q' is unknown."),
        ("a in [", "is unknown"),
        ("a in", "The set '' is unknown."),
        ("a in R_-", "The set 'R_-' is unknown."),
        ("a in [0, 1] ∪ [2, 3]", "is unknown"),
        ("a in [0, 1]^d ∖ {0}", "is unknown"),
        ("a in [0, 1, 2]", "An interval has two ends"),
        ("a in {1}", "A set needs two elements or more"),
        ("a in {1, 3, …}", "must count up in steps of 1"),
        ("a in {0, 0.5, …, 2}", "must count up in steps of 1"),
        ("a in {…, 2}", "must count up in steps of 1"),
        ("a in {1, …, 5, 9}", "must count up in steps of 1"),
        ("a in N^d", "The entries of a cannot be restricted to whole numbers."),
        ("a_i in N", "The entries of a cannot be restricted to whole numbers."),
        ("x_1 in N", "The entries of x cannot be restricted to whole numbers."),
    ],
)
def test_a_condition_that_cannot_be_read_is_refused(refusal, where, words):
    assert words in refusal("x·y", SPACE, where)


def test_conditions_that_no_value_meets_are_refused():
    with pytest.raises(ValueError, match="No values"):
        kc.check("c*x*y", LINE, where="c > 1, c < 0")


def test_conditions_must_be_text():
    with pytest.raises(TypeError, match="where must be text"):
        read("c*x*y", LINE, ["c > 0"])
