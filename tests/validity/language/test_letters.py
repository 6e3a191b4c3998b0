"""Which letters are the two points, which are parameters, and which any kernel or function."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import as_text, conditions_text

LINE = kc.Reals()
SPACE = kc.Reals("d")
SETS = kc.Sets()


@pytest.mark.parametrize(
    ("text", "domain", "points"),
    [
        # A head names them.
        ("k(u, v) = u - v", LINE, "u v"),
        ("k(y, x) := x - y", LINE, "y x"),
        ("K_σ(s, t; σ) = σ s t", LINE, "s t"),
        ("k(s, t | σ) = σ s t", LINE, "s t"),
        ("k^{RBF}(s, z) = s z", LINE, "s z"),
        ("k_{p,q}(s, z) = s z", LINE, "s z"),
        ("RBF(s, z) = s z", LINE, "s z"),
        ("(s, z) ↦ s z", LINE, "s z"),
        ("k : (s, z) ↦ s z", LINE, "s z"),
        ("b) K(x, z) = x z", LINE, "x z"),
        ("(iv) K(x, z) = x z", LINE, "x z"),
        ("k(x_i, x_j) = x^T_i x_j", SPACE, "x_i x_j"),
        ("k(x^{(i)}, x^{(j)}) = x^{(i)T} x^{(j)}", SPACE, "x_i x_j"),
        ("k(x_1, x_2) = x_1 x_2", LINE, "x_1 x_2"),
        # Without one, they are the usual letters.
        ("k = xy", LINE, "x y"),
        ("x x'", LINE, "x x'"),
        ("x'y", SPACE, "x y"),
        ("y + u v", LINE, "x y"),
        ("xy + s t", LINE, "x y"),
        ("x + a b", LINE, "x y"),
        ("x + t, t > 0", LINE, "x y"),
        ("|A ∩ B|", SETS, "A B"),
        ("|A|", SETS, "A B"),
        ("A B", LINE, "x y"),
        # Or the only other ones that make sense.
        ("min(s, t)", LINE, "s t"),
        ("uv", LINE, "u v"),
        ("x^T z", SPACE, "x z"),
        ("||x_m - x_n||^2", SPACE, "x_n x_m"),
        ("|S ∩ T|", SETS, "S T"),
    ],
)
def test_the_two_points(text, domain, points):
    assert " ".join(read(text, domain).point_names) == points


@pytest.mark.parametrize(
    ("text", "where", "head"),
    [
        ("xz", "", "k(x, z)"),
        ("x_1 z_1", "", "k(x, z)"),
        ("a + b", "", "k(a, b)"),
        ("st", "s > 0", "k(s, t)"),
    ],
)
def test_letters_that_may_be_points_or_parameters_need_a_head(refusal, text, where, head):
    message = refusal(text, where=where)
    assert f"a function {head} of two points" in message
    assert "does not depend on the second point, y." in message
    assert f'Begin it with "{head} =" or with "k(x, y) =".' in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("k(x, x) = x", "The left side must name two different points"),
        ("k(x) = x", "The left side must name two different points"),
        ("k(x, 2) = x", "The left side must name two different points"),
        ("k(x + 1, y) = x", "The left side must name two different points"),
        ("k(x, y) =", "The formula is empty"),
        ("min(x, y) = x", "a relation outside brackets"),
        ("a b(x, y) = x", "a relation outside brackets"),
        ("2^(x) = y", "a relation outside brackets"),
        ("c = xy", "a relation outside brackets"),
        ("xy'", "The two points are x and y, so what is y'?"),
        (r"\bar x \bar y", "The two points are x and y, so what is x\u0304?"),
        ("k(x, y) = 2k(x, y)", "k stands on both sides"),
        ("k_1(x, y) = 2k1(x, y)", "k_1 stands on both sides"),
    ],
)
def test_a_head_or_a_point_that_makes_no_sense_is_refused(refusal, text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("text", "where", "expected"),
    [
        ("k1 + k_2 K3", "", "k1(x, y) + k2(x, y)*k3(x, y)"),
        ("k1(y, 2x)", "", "k1(y, 2*x)"),
        ("k1(1, 2)", "", "k1(1, 2)"),
        ("K(x, y) = K(x, y) κ(x, y)", "", "K(x, y)*kappa(x, y)"),
        ("k1^2(x, y) + k2^3", "", "k1(x, y)^2 + k2(x, y)^3"),
        ("k1(1 + k2)", "", "k1(x, y)*(1 + k2(x, y))"),
        ("k1(2k2)", "", "k1(x, y)*(2*k2(x, y))"),
        ("k^2 xy", "", "k^2*x*y"),
        ("exp(k)", "k kernel", "exp(k(x, y))"),
        ("exp(h)", "h is a positive definite kernel", "exp(h(x, y))"),
        ("k1 - K2 - k", "k1, K2, k positive definite", "k1(x, y) - k2(x, y) - k(x, y)"),
        ("x K y", "K psd", "x*K*y"),
        ("k1 xy", "k1 real", "k_1*x*y"),
        ("f(x) g_1[y] f^2(x - 1)", "", "f(x)*g1(y)*f(x - 1)^2"),
        ("h(x)h(y)", "h function", "h(x)*h(y)"),
        ("φ(x)φ(y)", "phi real function", "phi(x)*phi(y)"),
        ("g xy", "g > 0", "g*x*y"),
        ("g(x)y", "g real", "g*x*y"),
        ("φ xy", "", "phi*x*y"),
        ("gamma(1 + xy)", "gamma > 0", "gamma*(1 + x*y)"),
        ("gamma(x - y)^2", "", "gamma*(x - y)^2"),
        ("H(1 + xy)", "H > 0", "H*(1 + x*y)"),
        ("c(1 + k1)", "", "c*(1 + k1(x, y))"),
        ("c(k1(x, y) + 1)", "", "c*(k1(x, y) + 1)"),
        ("c(exp(xy))", "", "c*exp(x*y)"),
        ("P(1 + xy) E", "", "P*(1 + x*y)*E"),
        ("k(f, g) = f g", "", "f*g"),
        ("k(k, l) = k l", "", "k*l"),
    ],
)
def test_kernels_functions_and_parameters(reading, text, where, expected):
    assert reading(text, where=where) == expected


@pytest.mark.parametrize(
    ("text", "where", "parameters"),
    [("e pi xy", "", []), ("e xy", "e real", ["e"]), ("i xy", "i > 0", ["i"]), ("d xy", "", ["d"])],
)
def test_e_and_pi_are_constants_and_other_letters_parameters(text, where, parameters):
    assert [name for name, _ in read(text, LINE, where).parameters] == parameters


@pytest.mark.parametrize(
    ("text", "where", "words"),
    [
        (
            "h(x)h(y)",
            "",
            'h is not a known function. For any function write f or g, or say where="h',
        ),
        ("h(x)h(y)", "h > 0", "h is not a known function"),
        ("Γ(x + y)", "", "write Γ(n) as (n - 1)!"),
        ("gamma(x + y)", "", "The gamma function is not known"),
        ("1/gamma(x + y + 1)", "", "The gamma function is not known"),
        ("δ(x - y)", "", "delta is not a known function"),
        ("f(x)f(y)", "f(x) > 0", "No condition can be put on a function"),
        ("f(2x)f(2y)", "f > 0", "No condition can be put on a function"),
        ("f(x)f(y)", "f positive function", "No condition can be put on a function"),
        ("f xy", "", "f is a function and needs an argument in brackets"),
        ("f(x, y)", "", "f needs one argument, but has 2"),
        ("k1(z)", "", "k1 needs 2 arguments, but has 1"),
        ("k1(x - y)", "", "k1 needs 2 arguments, but has 1"),
        ("p(K1(x, y))", "", "as a function p of the kernel or as p times the kernel"),
        ("E[xy]", "", "Random variables are out of scope"),
        ("E_w xy", "", "Random variables are out of scope"),
        ("p xy", "p polynomial", "p is a polynomial and needs an argument in brackets"),
        ("p(xy)", "p polynomial even", 'Say "p polynomial"'),
        ("p(xy)", "p positive polynomial", 'Say "p polynomial"'),
    ],
)
def test_what_looks_like_a_call_is_never_read_as_a_product(refusal, text, where, words):
    assert words in refusal(text, where=where)


@pytest.mark.parametrize(
    ("text", "where", "expected"),
    [
        ("p(xy)", "p is a polynomial", "sum_{i=0}^{m_p} c_p(i)*(x*y)^i"),
        ("p(xy)", "p polynomial with positive coefficients", "sum_{i=0}^{m_p} abs(c_p(i))*(x*y)^i"),
        ("p(sum_i x_i y_i)", "p polynomial", "sum_{j=0}^{m_p} c_p(j)*(sum_{i=1}^{1} x*y)^j"),
    ],
)
def test_a_polynomial_has_any_degree_and_coefficients(text, where, expected):
    problem = read(text, LINE, where)
    assert as_text(problem.tree, problem) == expected
    assert conditions_text(problem) == "m_p whole, m_p ≥ 0"


@pytest.mark.parametrize(
    ("text", "where", "status"),
    [
        ("p(k1(x, y))", "p polynomial with nonnegative coefficients", "proved"),
        ("p(k1(x, y))", "p is a polynomial", "refuted"),
        ("exp(-‖φ(x) - φ(y)‖^2)", "", "proved"),
        ("exp(-‖φ(x) + φ(y)‖^2)", "", "refuted"),
        ("(1 + φ(x)^T φ(y))^2", "", "proved"),
        ("φ(x)^T φ(y) - ψ(x)^T ψ(y)", "", "refuted"),
        ("log(1 + k1)", "k1 positive definite", "refuted"),
    ],
)
def test_an_unnamed_thing_stands_for_all_of_its_kind(text, where, status):
    assert kc.check(text, LINE, where=where).status == status
