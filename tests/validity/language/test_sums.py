"""Sums, products, minima and maxima: their index, their limits, and how far they reach."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import conditions_text

SPACE = kc.Reals("d")


def short(printed):
    """With Σi for a sum from 1 to d, so that the tables are easier to read."""
    for word, sign in {"sum": "Σ", "prod": "Π", "max": "max ", "min": "min "}.items():
        for index in "ijl":
            printed = printed.replace(f"{word}_{{{index}=1}}^{{d}}", sign + index)
    return printed


@pytest.mark.parametrize(
    "text",
    [
        *(r"\sum_{i=1}^d x_i y_i", r"\sum^d_{i=1} x_iy_i", r"\sum\limits_{i=1}^{n} x_i y_i"),
        *(r"\sum_{1 \le i \le d} x_i y_i", "sum_(i=1)^d x[i]*y[i]", r"\sum^d x_i y_i", "Σ_i xi yi"),
        *("∑ᵢ xᵢyᵢ", "Σ x_i y_i", "sum(x_i y_i)", "sum(x[i] y[i])", "sum(x*y)", "Σ x y"),
        "sum_{i=1}^n x[i] y[i]",
    ],
)
def test_the_spellings_of_a_sum_over_the_coordinates(reading, text):
    assert reading(text, SPACE) == "sum_{i=1}^{d} x[i]*y[i]"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Π_i (1 + x_i y_i)", "Πi (1 + x[i]*y[i])"),
        ("max_i |x_i - y_i|", "max i abs(x[i] - y[i])"),
        ("Σ_{i,j} x_i y_j", "Σi (Σj x[i]*y[j])"),
        ("Σ Σ x_i y_j", "Σi (Σj x[i]*y[j])"),
        ("Σ_{d=1}^D (D - d) x_d y_d", "Σi (d - i)*x[i]*y[i]"),
        ("Σ_i Σ_{d=1}^D x_d", "Σi (Σj x[j])"),
        ("Σ x_j y_j", "Σj x[j]*y[j]"),
        ("Σ_{k=2}^{d-1} x_k y_{k+1}", "sum_{k=2}^{d - 1} x[k]*y[k + 1]"),
        ("Σ_{2≤i≤3} x_i y_i", "sum_{i=2}^{3} x[i]*y[i]"),
        ("Σ_{i=1}^n x_i y_i / n", "Σi x[i]*y[i]/d"),
        ("Σ_{i=0}^n (x·y)^i", "sum_{i=0}^{n} dot(x, y)^i"),
        ("Σ_{i=0}^n (x·y)^i + Σ_i x_i", "sum_{i=0}^{n} dot(x, y)^i + Σi x[i]"),
        ("Σ_i Σ_{j=i}^d x_i y_j", "Σi (sum_{j=i}^{d} x[i]*y[j])"),
        ("Σ_i w[i] x_i + w_1", "Σi w[i]*x[i] + w[1]"),
        ("Σ_i c(i) x_i", "Σi c*i*x[i]"),
        ("Σ_i σ_f c_1 x_i", "Σi sigma_f*c_1*x[i]"),
        ("sum(x*y) + Σ_i x_i", "Σi x[i]*y[i] + Σi x[i]"),
        ("Σ_i sum(x) y_i", "Σi (Σj x[j])*y[i]"),
        ("Σ_j x_j + sum(x[1]*y)", "Σj x[j] + Σi x[1]*y[i]"),
        ("sum(<x, y> ‖y‖ x)", "Σi dot(x, y)*norm(y)*x[i]"),
        ("sum((x - y)_+ (x)2)", "Σi max(x[i] - y[i], 0)*x[i]^2"),
        ("sum(||x| - |y||)", "Σi abs(abs(x[i]) - abs(y[i]))"),
    ],
)
def test_indices_and_limits(reading, text, expected):
    assert short(reading(text, SPACE)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # It takes the product that follows it.
        ("Π_i x_i y_i + 1", "Πi (x[i]*y[i]) + 1"),
        ("Π_i x_i c/2", "Πi (x[i]*c/2)"),
        ("Π_i x_i + c exp(c)", "Πi x[i] + c*exp(c)"),
        ("Π_i (x_i)_+ + c exp(c)", "Πi max(x[i], 0) + c*exp(c)"),
        ("prod(x_i) c", "(Πi x[i])*c"),
        ("prod (x_i) c", "Πi (x[i]*c)"),
        # Calls at its end stay outside, unless they use the index.
        ("Π_i x_i exp(c)", "(Πi x[i])*exp(c)"),
        ("Π_i x_i * exp(c) c", "(Πi x[i])*(exp(c)*c)"),
        ("Π_i x_i / f(x)", "(Πi x[i])/f(x)"),
        ("Π_i -x_i * -c exp(c)", "(Πi (-x[i]*(-c)))*exp(c)"),
        ("Π_i x_i exp(c) + Σ_j x_j y_j", "(Πi x[i])*exp(c) + Σj x[j]*y[j]"),
        ("Π_i x_i exp(y_i)", "Πi (x[i]*exp(y[i]))"),
        ("Π_i x_i exp(i)", "Πi (x[i]*exp(i))"),
        ("Π_i x_i exp(c) y_i", "Πi (x[i]*exp(c)*y[i])"),
        ("Π_i x_i exp(c) i", "Πi (x[i]*exp(c)*i)"),
        ("Π_i c exp(c)", "Πi (c*exp(c))"),
        ("Π_i x_i^exp(c)", "Πi x[i]^exp(c)"),
        ("Π_i (x_i exp(c) + 1)", "Πi (x[i]*exp(c) + 1)"),
        ("Π_i Π_j x_i exp(y_j)", "Πi (Πj (x[i]*exp(y[j])))"),
        ("Π_{i,j} x_i exp(y_j)", "Πi (Πj (x[i]*exp(y[j])))"),
        # So do further sums, also if they have the same letter for their own index.
        ("Π_i x_i Π_j y_j", "(Πi x[i])*(Πj y[j])"),
        ("Π_i x_i Π_i y_i", "(Πi x[i])*(Πi y[i])"),
        ("Π x_i Π y_i", "(Πi x[i])*(Πi y[i])"),
        ("Π x_i Π (1 + c) y_i", "(Πi x[i])*(Πi ((1 + c)*y[i]))"),
        ("Π x_i prod(y_i)", "(Πi x[i])*(Πi y[i])"),
        ("Π_i x_i Π_{1≤i≤d} y_i", "(Πi x[i])*(Πi y[i])"),
        ("Π_i x_i Π_{j,i} y_i", "(Πi x[i])*(Πj (Πi y[i]))"),
        ("max_i x_i · max_i y_i", "(max i x[i])*(max i y[i])"),
        ("Σ x_i y_i / √(Σ x_i² Σ y_i²)", "(Σi x[i]*y[i])/sqrt((Σi x[i]^2)*(Σi y[i]^2))"),
        ("Π_i x_i Π_j y_j y_i", "Πi (x[i]*(Πj (y[j]*y[i])))"),
        ("Π x_i Π y_j y_i", "Πi (x[i]*(Πj (y[j]*y[i])))"),
        ("Π_i x_i Π_{j=i}^d y_j", "Πi (x[i]*(prod_{j=i}^{d} y[j]))"),
        ("Π_i x_i Π_{1≤j≤i} y_j", "Πi (x[i]*(prod_{j=1}^{i} y[j]))"),
        ("Π_i x_i sum(y_i) y_i", "Πi (x[i]*(Σi y[i])*y[i])"),
        ("Π_i x_i exp(Σ_i y_i) y_i", "Πi (x[i]*exp(Σi y[i])*y[i])"),
    ],
)
def test_how_far_a_product_reaches(reading, text, expected):
    assert short(reading(text, SPACE)) == expected


def test_many_sums_side_by_side_are_read(reading):
    assert short(reading("Σ x_i " * 30, SPACE)) == "*".join(["(Σi x[i])"] * 30)


@pytest.mark.parametrize(
    ("text", "domain", "expected"),
    [
        ("Σ_{i=1}^n x_i y_i", kc.Reals(), "sum_{i=1}^{1} x*y"),
        ("Σ_{i=1}^3 (xy)^i", kc.Reals(), "sum_{i=1}^{3} (x*y)^i"),
        ("sum(xy)", kc.Reals(), "sum_{i=1}^{1} x*y"),
        ("Σ_{i=1}^n x_i y_i/n", kc.Reals(3), "sum_{i=1}^{3} x[i]*y[i]/3"),
        ("Σ_{i=1}^3 x_i y_i", kc.Reals(3), "sum_{i=1}^{3} x[i]*y[i]"),
        ("Σ x_i y_i", kc.Reals("p"), "sum_{i=1}^{p} x[i]*y[i]"),
        ("Σ_{n=1}^2 |A ∩ B|^n", kc.Sets(), "sum_{n=1}^{2} size(A ∩ B)^n"),
    ],
)
def test_sums_on_other_domains(reading, text, domain, expected):
    assert reading(text, domain) == expected


def test_a_sum_from_0_has_its_first_coefficient_apart(reading):
    expected = "a_0*dot(x, y)^0 + sum_{n=1}^{3} a[n]*dot(x, y)^n"
    assert reading(r"\sum_{n=0}^3 a_n (x^T y)^n", SPACE) == expected


@pytest.mark.parametrize(
    ("text", "where", "conditions"),
    [
        ("Σ_{i=1}^N a_i k1^i", "", "N whole, a a vector, N ≥ 1, N ≤ d"),
        ("Σ_{i=1}^N a[i] k1^i", "N > 2", "a a vector, N > 2, N ≤ d"),
        ("Σ_{i=1}^3 a_i k1^i", "", "a a vector, 3 ≤ d"),
        ("Σ_{i=1}^d a_i k1^i", "", "a a vector"),
        ("Σ_{i=0}^d a_i k1^i", "a_i ≥ 0", "a a vector, a_0 ≥ 0, a[i] ≥ 0 for all i"),
        ("Σ_{i=1}^n a_i x_i y_i", "", "a a vector"),
        ("Σ_{i=1}^N x_1 k1^i", "", "N real"),
    ],
)
def test_coefficients_are_held_in_a_vector_that_is_long_enough(text, where, conditions):
    assert conditions_text(read(text, SPACE, where)) == conditions


@pytest.mark.parametrize(
    ("text", "domain", "words"),
    [
        (
            "Σ_{i=1}^3 a_i (xy)^i",
            kc.Reals(),
            'Coefficients with an index need the domain kc.Reals("d")',
        ),
        ("Σ_{i=1}^3 x_i y_i", kc.Reals(), "There is no x[3]"),
        ("Σ_{i=1}^3 x[i] y[i]", kc.Reals(2), "There is no x[3]"),
        (
            "Σ_{i=1}^n x_i y_i, n > 2",
            SPACE,
            "The coordinates end at the dimension: pass kc.Reals('n')",
        ),
        ("Σ_{i=0}^d x_i y_i", SPACE, "Coordinates count from 1"),
        ("Π_{i=0}^d a_i", SPACE, "Coordinates count from 1"),
        ("Σ_{i=1}^x y", kc.Reals(), "limits of a sum or product cannot depend on a point"),
        ("Σ_{i=x}^3 y", kc.Reals(), "limits of a sum or product cannot depend on a point"),
        ("Σ_{n=0}^∞ (xy)^n", kc.Reals(), "For an infinite series, type its sum"),
        ("Σ_{x=1}^3 y", kc.Reals(), "cannot stand after 'sum_{x=1'"),
        ("Σ_{} y", kc.Reals(), "'}' cannot stand after 'sum_{'"),
        ("Σ_{i<j} x_i y_j", SPACE, "'<' cannot stand after 'sum_{i'"),
        ("Σ_[i] x_i", SPACE, "'[' cannot stand after 'sum_'"),
        ("Σ_i x_i + y_i", SPACE, "Put brackets around all that a sum covers"),
        ("Σi xi yi", SPACE, "as sum_i … or as sum(i*…)."),
        ("Π x Π y", SPACE, "A product needs an index or brackets"),
        ("Σ_i x", SPACE, "sum cannot take the vector x"),
        ("a + Σ_i a_i x_i", SPACE, "a stands both for a number and, with an index, for a vector"),
        ("Σ_{i,j} A_{ij} x_i y_j", SPACE, "In A_ij, a subscript can hold just one index"),
        ("Σ_i a_{2i} x_i", SPACE, "another entry of a vector as in a_{2*i}"),
        ("sum(dot(x, y))", SPACE, "sum needs a vector, or an index"),
        ("sum(x*(x@y))", SPACE, "write dot(x, y) for x @ y"),
        ("sum(|x|/||y||)", SPACE, "write norm(…) for ||…||"),
    ],
)
def test_a_sum_that_cannot_be_read_is_refused(refusal, text, domain, words):
    assert words in refusal(text, domain)
