"""`derive` shows a chain of steps only if each of them is proved."""

import pytest

from kerncourse.teaching import DerivationError, derive, symbolic

LET = {
    "n": 2,
    "u": symbolic("u", 2),
    "v": symbolic("v", 2),
    "A": symbolic("A", 2, 2),
    "S": symbolic("S", 2, 2, symmetric=True),
    "s": symbolic("s", positive=True),
    "double": lambda x: 2 * x,
}


@pytest.mark.parametrize(
    ("start", "step"),
    [
        ("0.1 + 0.2", "3/10"),
        ("sqrt(s**2)", "s"),
        ("sqrt(x**2)", "abs(x)"),
        ("cos(x - y)", "cos(x)*cos(y) + sin(x)*sin(y)"),
        ("u.T @ A @ v", "sum(u[i] * A[i, j] * v[j] for i in n for j in n)"),
        ("A[2]", "[A[2, 1], A[2][2]]"),
        ("S", "S.T"),
        ("inv(A) @ A", "[[1, 0], [0, 1]]"),
        ("tr(u @ v.T)", "dot(u, v)"),
        ("det(A)", "A[1, 1]*A[2, 2] - A[1, 2]*A[2, 1]"),
        ("prod(exp(u[i]) for i in n)", "exp(u[1] + u[2])"),
        ("sum(x**m / factorial(m) for m in span(0, oo))", "exp(x)"),
        ("diff(log(s), s)", "1/s"),
        ("limit(sin(x)/x, x, 0)", "1"),
        ("double(u) - u - u", "0"),
        ("norm(u)**2", ">= 0"),
        ("2*x*y", "<= x**2 + y**2"),
        ("x**2 + s", "> 0"),
        ("-exp(x)", "< 0"),
        ("[s, 2]", ">= 0"),
        ("diff(x**3, x, 2)", "6*x"),
        ("diff(x**3 * y, x, y)", "3*x**2"),
        ("sum(u[i] for i in span(2, 1))", "0"),
        ("prod(u[i] for i in 0)", "1"),
        ("sum(sigma_y * x_min * u[i] for i in n)", "sigma_y * x_min * (u[1] + u[2])"),
        ("(c * u.T @ v).T", "c * dot(u, v)"),
        ("integral(exp(-s*t), t, 0, oo)", "1/s"),
        ("integral(abs(t), t, -1, 1)", "1"),
        ("min(x, y)", "(x + y - abs(x - y))/2"),
        ("min(x, y) + max(x, y)", "x + y"),
        ("cosh(x)**2 - sinh(x)**2", "1"),
        ("gcd(12, 18) * lcm(12, 18)", "12 * 18"),
        ("gcd(x, y)", "gcd(y, x)"),
    ],
)
def test_true_steps_pass(shown, start, step):
    derive(start, (step, "a reason"), **LET)
    assert step in shown[0]["text/plain"]


@pytest.mark.parametrize(
    ("start", "step"),
    [
        ("(x + y)**2", "x**2 + y**2"),
        ("sqrt(x**2)", "x"),
        ("x", "x + 1e-12"),
        ("A", "A.T"),
        ("A @ S", "S @ A"),
        ("u", "u.T"),
        ("u", "0"),
        ("sum(u[i] * v[i] for i in n)", "sum(u[i] * v[j] for i in n for j in n)"),
        ("x * y", ">= 0"),
        ("s", "<= 0"),
        ("s", "> s"),
        ("s", "< 0"),
        ("diff(x**3, x, 2)", "3*x**2"),
        ("min(x, y)", "max(x, y)"),
    ],
)
def test_false_steps_raise_and_show_nothing(shown, start, step):
    with pytest.raises(DerivationError, match=r"Step 2 \(slip\) is false"):
        derive(start, (start, "same"), (step, "slip"), **LET)
    assert shown == []


@pytest.mark.parametrize(
    ("start", "step"),
    [
        ("exp(x)", ">= 1 + x"),  # true, but beyond SymPy
        ("abs(s - 100)", "100 - s"),  # false, though true at every small s
        ("x", "x + 1e-60"),
        ("0/0", "1"),
        ("x**2", "> 0"),
        ("gcd(x, y)", "1"),
        ("lcm(x, y)", "x*y"),
        ("[[1, 2], [2, 1]]", ">= 0"),
        ("0*S", "<= [[1, 2], [2, 1]]"),
        ("oo", "1/0"),
    ],
)
def test_a_step_that_is_not_proved_raises(start, step):
    with pytest.raises(DerivationError):
        derive(start, (step, "a hope"), **LET)


@pytest.mark.parametrize(
    "step", ["u[0]", "x % 2", "unknown(x)", "sum(u[i] for i in n if i)", "x.real", "'x'"]
)
def test_unsupported_syntax_is_refused(step):
    with pytest.raises(ValueError, match="step|sum runs"):
        derive("x", (step, "a reason"), **LET)


@pytest.mark.parametrize(
    ("start", "step", "message"),
    [
        ("P @ Q", "Q @ P", "undeclared P"),
        ("(2*P + 1).T", "2*P + 1", "undeclared P"),
        ("A @ Q", "Q @ A", "undeclared Q"),
        ("dot(p, q)**2", "norm(p)**2 * norm(q)**2", "undeclared p"),
        ("tr(P*Q)", "tr(P)*tr(Q)", "undeclared P"),
        ("sum(y_i * u[i] for i in n)", "y_i * sum(u[i] for i in n)", "y_i would not change"),
        ("sum(K_ij for j in n)", "n * K_ij", "K_ij would not change"),
        ("integral(w_t, t, 0, 1)", "w_t", "w_t would not change"),
        ("integral(abs(s), s, -1, 1)", "0", "cannot run from -1"),
        ("diff(x**3, x, n)", "6*x", "in digits"),
        ("sqrt(4, 3)", "2", "takes 1"),
        ("u[3/2]", "u[1]", "whole numbers"),
        ("A[1, 2, 2]", "A[1, 2]", "whole numbers"),
        ("u[3]", "0", "entry 3 of a 2 × 1"),
        ("p[1]", "p", "not declared"),
        ("sum(1 for i in 2.5)", "2.5", "whole numbers"),
        ("A + 1", "A", "do not fit"),
        ("2x", "x + x", "Cannot read"),
    ],
)
def test_a_step_that_would_mislead_is_refused(start, step, message):
    with pytest.raises(ValueError, match=message):
        derive(start, (step, "a reason"), **LET)


@pytest.mark.parametrize(
    "twins",
    [
        {"a": symbolic("x"), "b": symbolic("x")},
        {"a": symbolic("b")},
        {"a": symbolic("x", 2), "b": symbolic("x", 2)},
        {"a": symbolic("x", 2, 2), "b": symbolic("x", 2, 2, symmetric=True)},
    ],
)
def test_two_names_for_one_symbolic_are_refused(twins):
    with pytest.raises(ValueError, match="one and the same"):
        derive("a", ("b", "a reason"), **twins)


def test_a_part_of_a_symbolic_may_have_a_name(shown):
    derive("B[1, 2] + c", ("A[2, 1] + A[1, 1]", "by name"), **LET, B=LET["A"].T, c=LET["A"][0])
    assert shown


def test_a_step_needs_a_reason():
    with pytest.raises(ValueError, match="reason"):
        derive("x", "x")


def test_reasons_stay_text_around_their_maths(shown):
    derive("x", ("x", "<b>since</b> $a < b$"))
    assert (
        r'&lt;b&gt;since&lt;/b&gt; <span class="math">\(a &lt; b\)</span>' in shown[0]["text/html"]
    )
