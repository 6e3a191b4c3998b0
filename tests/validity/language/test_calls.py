"""The language's own functions, with and without brackets."""

import pytest

import kerncourse as kc

SPACE = kc.Reals("d")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\sin^2(x - y)", "sin(x - y)^2"),
        (r"\sin^{-2} x", "sin(x)^(-2)"),
        ("exp[x]exp{y}", "exp(x)*exp(y)"),
        ("relu(xy)", "max(0, x*y)"),
        ("norm(x, 1)", "abs(x)"),
        (r"\log_b x", "log(x)/log(b)"),
        (r"\log_{10}2x", "log(2*x)/log(10)"),
        (r"\log^2_3(x)", "(log(x)/log(3))^2"),
        ("log 2(x + y)", "log(2*(x + y))"),
        ("log(x)(y)", "log(x)*y"),
        (r"\sqrt[3]{xy}", "(x*y)^(1/3)"),
        (r"\sqrt[n + 1]{xy}", "(x*y)^(1/(n + 1))"),
        (r"\sqrt[3] x", "x^(1/3)"),
        ("sqrt[2] + xy", "sqrt(2) + x*y"),
        ("sqrt[x]y", "sqrt(x)*y"),
        ("√2*xy", "sqrt(2)*(x*y)"),
        ("sqrt2*xy", "sqrt(2)*(x*y)"),
        ("√x/2", "sqrt(x)/2"),
    ],
)
def test_bases_degrees_and_powers(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cos 2πx", "cos(2*pi*x)"),
        ("cos 2 π (x - y)", "cos(2*pi*(x - y))"),
        ("cos xy", "cos(x*y)"),
        ("sin x sin y + 1", "sin(x)*sin(y) + 1"),
        ("sin x * y", "sin(x)*y"),
        ("sin x f(y)", "sin(x)*f(y)"),
        ("sin x k1(x, y)", "sin(x)*k1(x, y)"),
        ("sin kx", "sin(k*x)"),
        ("sin 2kx", "sin(2*k*x)"),
        ("exp -|x - y|", "exp(-abs(x - y))"),
    ],
)
def test_an_argument_without_brackets_ends_at_the_next_function_or_sign(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("exp x^T y", "exp(dot(x, y))"),
        ("√x^T y", "sqrt(dot(x, y))"),
        ("angle(x, y)", "arccos(dot(x, y)/(norm(x)*norm(y)))"),
        ("cos ∠(x, y)", "dot(x, y)/(norm(x)*norm(y))"),
        ("cos(arccos(x^T y/2))", "cos(arccos(dot(x, y)/2))"),
    ],
)
def test_functions_of_vectors(reading, text, expected):
    assert reading(text, SPACE) == expected


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("sin x y", "sin(x*y)", "sin(x)*y"),
        ("sin 2x y", "sin(2*x*y)", "sin(2)*x*y"),
        ("sin x y^2", "sin(x*y^2)", "sin(x)*y^2"),
        ("√2xy", "sqrt(2*x*y)", "sqrt(2)*x*y"),
        ("sin x/2", "sin(x/…)", "sin(x)/…"),
        ("exp -c·xy", "exp(-c·…)", "exp(-c)·…"),
        ("sin2(x)", "sin(2 …)", "sin(…)^2"),
        ("log2x", "log(2 …)", "log(…)^2"),
        ("sin^{-1}(x)", "the inverse function", "1/sin(x)"),
    ],
)
def test_a_call_with_two_readings_is_refused_with_both(refusal, text, first, second):
    assert refusal(text).startswith(f"This can be read as {first} or as {second}.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exp(x, y)", "exp needs one argument, but has 2."),
        ("gcd(x)", "gcd needs 2 arguments, but has 1."),
        ("binomial(x, y, 2)", "binomial needs 2 arguments, but has 3."),
        ("min(x)", "min needs 2 arguments, but has 1."),
        ("norm(x, 1, 2)", "norm needs one argument, but has 3."),
        ("⟨x⟩", "dot needs 2 arguments, but has 1."),
        ("δ(x, y, 1)", "delta needs 2 arguments, but has 3."),
        ("size(x)", "size and # take a set, so they need the domain kc.Sets()."),
        ("(x, y)", "No function takes (x, y). An inner product is <x, y>."),
    ],
)
def test_wrong_arguments_are_named(refusal, text, message):
    assert refusal(text) == message
