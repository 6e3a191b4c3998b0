"""Vectors, matrices and feature maps: which products there are, and what does not fit."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import as_text

SPACE = kc.Reals("d")


@pytest.mark.parametrize(
    "text",
    [
        *("x^T y", "x^{T}y", "x^t y", "x^{t} y", "xᵀy", "x'y", "(x)'y", "x·y", "x.y", "x . y"),
        *("x dot y", "x^T*y", "x^T·y", r"\mathbf{x}^\top \mathbf{y}", r"x^{\mathsf{T}} y"),
        *(r"\langle x, y \rangle_{\mathbb{R}^d}", "(x^T)^T·y"),
    ],
)
def test_the_spellings_of_an_inner_product(reading, text):
    assert reading(text, SPACE) == "dot(x, y)"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2x^T y", "2*dot(x, y)"),
        ("x^T 2^a y", "2^a*dot(x, y)"),
        ("(-x)^T y", "-dot(x, y)"),
        ("x^T x y^T y", "dot(x, x)*dot(y, y)"),
        ("c * x^T y", "c*dot(x, y)"),
        ("x^T A y C^2", "dot(x, A*y)*C^2"),
        ("x·2y", "dot(x, 2*y)"),
        ("x·y c", "dot(x, y)*c"),
        ("x·y x^T y", "dot(x, y)*dot(x, y)"),
        ("x·-y", "dot(x, -y)"),
        ("(x/‖x‖)^T (y c)", "dot(x/norm(x), c*y)"),
        ("(x - y)^2", "norm(x - y)^2"),
        ("(x + y)^2", "norm(x + y)^2"),
        ("x[1]*y[2]", "x[1]*y[2]"),
        ("x1y1 + x_{12} y_d", "x[1]*y[1] + x[12]*y[d]"),
        ("x^2_1 y_{d - 1}", "x[1]^2*y[d - 1]"),
        ("(x - y)_1", "x[1] - y[1]"),
        ("(2x)[1]", "(2*x)[1]"),
        ("x[x_1 > 0]·y", "[x[1] > 0]*dot(x, y)"),
    ],
)
def test_products_and_coordinates(reading, text, expected):
    assert reading(text, SPACE) == expected


@pytest.mark.parametrize(
    ("text", "expected", "matrices"),
    [
        ("x^T A y", "dot(x, A*y)", ["A"]),
        ("x.T @ A @ y", "dot(x, A*y)", ["A"]),
        ("x @ A @ y", "dot(x, A*y)", ["A"]),
        ("x^T * A * y", "dot(x, A*y)", ["A"]),
        ("x·Ay", "dot(x, A*y)", ["A"]),
        ("x·A(x - y)", "dot(x, A*(x - y))", ["A"]),
        ("x^T A B y", "dot(x, A*(B*y))", ["A", "B"]),
        ("x^T A^T A y", "dot(x, A^T*(A*y))", ["A"]),
        ("x^T (A + B) y", "dot(x, (A + B)*y)", ["A", "B"]),
        (r"x^T \Sigma^{-1} y", "dot(x, Sigma^(-1)*y)", ["Sigma"]),
        ("(Ax)^T (Ay)", "dot(A*x, A*y)", ["A"]),
        ("<Ax, By>", "dot(A*x, B*y)", ["A", "B"]),
        ("dot(A*x, B@y)", "dot(A*x, B*y)", ["A", "B"]),
        ("Ax·y", "dot(A*x, y)", ["A"]),
        ("‖Ax - By‖", "norm(A*x - B*y)", ["A", "B"]),
        ("‖A(x - y)‖", "norm(A*(x - y))", ["A"]),
        ("x^T a y", "a*dot(x, y)", []),
        ("x^T y C", "dot(x, y)*C", []),
        ("x^T y * C", "dot(x, y)*C", []),
        ("x^T y·C", "dot(x, y)*C", []),
        ("(x*C)·y", "C*dot(x, y)", []),
        ("C x^T y", "C*dot(x, y)", []),
        ("C(1 + x^T y)", "C*(1 + dot(x, y))", []),
        ("(C c) x^T y", "C*c*dot(x, y)", []),
    ],
)
def test_a_capital_is_a_matrix_where_one_belongs(text, expected, matrices):
    problem = read(text, SPACE)
    assert as_text(problem.tree, problem) == expected
    assert [name for name, kind in problem.parameters if kind == "matrix"] == matrices


@pytest.mark.parametrize(
    ("text", "where", "parameters"),
    [
        ("(Cx)^T (Cy)", "C > 0", {"C": "real"}),
        ("x^T C y", "C real", {"C": "real"}),
        ("x^T m y", "m matrix", {"m": "matrix"}),
        ("x^T I y", "I psd", {"I": "psd"}),
        ("I x^T y", "", {"I": "real"}),
        ("w^T x w^T y", "w in R^d", {"w": "vector"}),
        ("x^T K y", "K psd", {"K": "psd"}),
        ("x^T K_1 y", "K_1 psd", {"K_1": "psd"}),
        ("<x, Σy> Π_i x_i", "Σ pd", {"Sigma": "pd"}),
        ("(xT)·y", "T > 0", {"T": "real"}),
    ],
)
def test_the_conditions_overrule_the_place_of_a_letter(text, where, parameters):
    assert dict(read(text, SPACE, where).parameters) == parameters


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^T A y", "x*A*y"),
        ("(Ax)(Ay)", "A*x*(A*y)"),
        ("x_1 y[1]", "x*y"),
        ("x[y]", "x*y"),
        ("x[y + 1]", "x*(y + 1)"),
        ("x[y > 0]", "x*[y > 0]"),
        ("x(2) a[2]", "x*2*a*2"),
        ("x^t y", "x^t*y"),
    ],
)
def test_on_a_line_everything_is_a_number(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "domain", "words"),
    [
        ("x_0", SPACE, "There is no x[0]: coordinates count from 1. "),
        ("x[1.5]", SPACE, "There is no x[1.5]"),
        (
            "x_3 y_4",
            kc.Reals(3),
            "There is no y[4]: coordinates count from 1, and this domain has 3",
        ),
        ("x2 y2", kc.Reals(), "There is no x[2]"),
        ("x[y_1]", SPACE, "The index of a coordinate cannot depend on a point"),
        ("x_i y_i", SPACE, "In x_i, i is the index of no sum"),
        ("1_A(x) 1_A(y)", kc.Reals(), "A subscript cannot take the number 1"),
        ("<x, y>_A", kc.Reals(), "A subscript cannot take the number dot(x, y)"),
        ("<x, y>_1", SPACE, "A subscript cannot take the number dot(x, y)"),
    ],
)
def test_a_coordinate_that_does_not_exist_is_refused(refusal, text, domain, words):
    assert words in refusal(text, domain)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x + y", "must give a number, so it cannot take the vector x + y. Use x^T y"),
        ("xy", "A product cannot take the vector x and the vector y"),
        ("x*y", "A product cannot take the vector x and the vector y"),
        ("x y^T", "A product cannot take the vector x and the transposed vector y"),
        ("x·A", "A product cannot take the vector x and the matrix A"),
        ("x + 1", "The sign + cannot take the vector x and the number 1"),
        ("1/x", "A quotient cannot take the number 1 and the vector x"),
        ("x^2", "A power cannot take the vector x and the number 2"),
        ("(2x)^2", "A power cannot take the vector 2*x"),
        ("(x - y)^4", "A power cannot take the vector x - y and the number 4"),
        ("x^T A^{-2} y", "A power cannot take the matrix A"),
        ("min(x, y)", "min cannot take the vector x and the vector y"),
        ("w^T x", "A transpose cannot take the number w"),
        ("<x, 1>", "An inner product cannot take the vector x and the number 1"),
        ("<x^T, y^T>", "An inner product cannot take the transposed vector x"),
        ("x^T ‖A‖ y", "A norm cannot take the matrix A"),
        ("x^T (A + I) y", "Leave out the identity matrix I"),
        ("k1(x, 1)", "k1 cannot take the vector x and the number 1"),
        ("f(x^T)", "f cannot take the transposed vector x"),
    ],
)
def test_shapes_that_do_not_fit_are_named(refusal, text, words):
    assert words in refusal(text, SPACE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\langle \Phi(x), \Phi(y) \rangle_{\mathcal{H}}", "dot(Phi(x), Phi(y))"),
        (r"\phi^T(x)\phi(y)", "dot(phi(x), phi(y))"),
        ("2ϕ(x)⊤ϕ(x′)", "2*dot(phi(x), phi(x'))"),
        ("ψ(x)Tψ(y)", "dot(psi(x), psi(y))"),
        ("(φ(x) - φ(y))·φ(y)", "dot(phi(x), phi(y)) - dot(phi(y), phi(y))"),
        ("φ(x)·(φ(x) + φ(y))", "dot(phi(x), phi(x)) + dot(phi(x), phi(y))"),
        ("‖φ(x)‖", "sqrt(dot(phi(x), phi(x)))"),
        ("‖φ(x)‖_H^2", "dot(phi(x), phi(x))"),
        ("|φ(x)|^3", "sqrt(dot(phi(x), phi(x)))^3"),
        (r"K_3(\phi(x), \phi(y))", "k3(phi(x), phi(y))"),
    ],
)
def test_feature_maps(reading, text, expected):
    assert reading(text, SPACE) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("φ(x)φ(y)", "Use phi(x)^T phi(y) or k1(phi(x), phi(y)). If its values are numbers"),
        ("2φ(x)", "A product cannot take the number 2 and the feature vector phi(x). Use phi(x)^T"),
        ("-φ(x)", "A minus sign cannot take the feature vector"),
        ("φ(x)/2", "A quotient cannot take the feature vector"),
        ("[φ(x) = φ(y)]", "A relation cannot take the feature vector"),
        ("φ(2x)^T φ(2y)", "phi is not a known function"),
        ("φ(x)^T ψ(y)", "one feature map on both sides"),
        ("φ(x)^T φ(y) - k1(φ(x), φ(y))", "phi cannot stand both in an inner product"),
    ],
)
def test_a_feature_map_stands_only_in_an_inner_product_or_a_kernel(refusal, text, words):
    assert words in refusal(text)
