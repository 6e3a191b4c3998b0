"""A formula is set in TeX term for term, with the brackets that its meaning needs."""

import pytest

from kerncourse.symbolic import Typesetter, read


@pytest.mark.parametrize(
    ("source", "tex"),
    [
        ("y + x + x", "y + x + x"),
        ("a - (b - c)", "a - (b - c)"),
        ("(a + b)*c", "(a + b) c"),
        ("-(a + b)*c*d", "-(a + b) c d"),
        ("a*(-b)", "a (-b)"),
        ("a - -b*c", "a - (-b c)"),
        ("(-a)**2 - a**2", "(-a)^{2} - a^{2}"),
        ("(a**b)**c", "(a^{b})^{c}"),
        ("-a*b/2", r"-\frac{a b}{2}"),
        ("(-a + b)/2", r"\frac{-a + b}{2}"),
        ("(a/b)**2", r"\left(\frac{a}{b}\right)^{2}"),
        ("sin(u)**2", r"\sin^{2}(u)"),
        ("norm(u) * abs(1/2)", r"\lVert u \rVert \left\lvert \frac{1}{2} \right\rvert"),
        ("2*3", r"2 \cdot 3"),
        ("2*(1/2)", r"2 \cdot \frac{1}{2}"),
        ("(A @ B).T @ inv(K + S)", r"(A B)^\top (K + S)^{-1}"),
        ("x[i][k]**2 + K[i, j + 1]", "x_{i k}^{2} + K_{i,j + 1}"),
        ("lam*sigma_y + k1(x, x_star)", r"\lambda \sigma_{y} + k_1(x, x_{*})"),
        ("sum(a[i] + 1 for i in n)", r"\sum_{i=1}^{n} (a_{i} + 1)"),
        ("sum(a[i] for i in n)*b", r"\left(\sum_{i=1}^{n} a_{i}\right) b"),
        ("sum(a[i] for i in n)**2", r"\left(\sum_{i=1}^{n} a_{i}\right)^{2}"),
        ("diff(f, x, 2)", r"\frac{\partial^{2} f}{\partial x^{2}}"),
        ("diff(f, x, y)", r"\frac{\partial^{2} f}{\partial y\,\partial x}"),
        ("integral(a + t, t, 0, oo)", r"\int_{0}^{\infty} (a + t) \, dt"),
        ("log(x, 2)", r"\log_{2}(x)"),
        ("factorial(n + 1)", "(n + 1)!"),
        ("diff(a + b, x)", r"\frac{\partial}{\partial x} (a + b)"),
    ],
)
def test_typeset_as_written(source, tex):
    assert Typesetter({})(read(source)) == tex
