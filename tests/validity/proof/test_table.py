"""On a few listed points, the whole Gram matrix decides."""

import itertools
import re
from fractions import Fraction

import pytest
import sympy as sp

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.proof import prove
from kerncourse.validity.formulas.proof.table import whole_matrix
from tests.validity.proof.spaces import words


def with_matrix(rows):
    """A problem on the points 0, 1, … that has this Gram matrix."""
    size = range(len(rows))
    entries = [f"({rows[i][j]}) [x = {i}] [y = {j}]" for i, j in itertools.product(size, size)]
    return read(" + ".join(entries), list(size))


def test_the_proof_shows_the_matrix_and_the_weights():
    points = [(1, 0), (0, 1), (1, 1)]
    (line,) = prove(read("dot(x,y)/(dot(x,x)+dot(y,y)-dot(x,y))", points)).lines
    assert line.rule == "whole_matrix"
    assert "(1, 0, 1/2), (0, 1, 1/2), (1/2, 1/2, 1)" in line.text
    assert "weights 1, 1, 1/2." in line.text


def test_the_weights_are_the_quotients_of_the_leading_minors():
    hilbert = sp.Matrix(4, 4, lambda i, j: sp.Rational(1, i + j + 2))
    minors = [hilbert[:size, :size].det() for size in range(5)]
    text = words(whole_matrix(read("1/(x + y)", [1, 2, 3, 4])))
    weights = re.search(r"weights (.*?)\. ", text)[1].split(", ")
    assert list(map(Fraction, weights)) == [b / a for a, b in itertools.pairwise(minors)]


@pytest.mark.parametrize(
    ("rows", "is_semidefinite"),
    [
        ([[0]], True),
        ([["1/1000"]], True),
        ([["-1/1000"]], False),
        ([[4, -6], [-6, 9]], True),
        ([[4, -6], [-6, 8]], False),
        ([[0, 0], [0, 1]], True),
        ([[0, 0], [0, -1]], False),
        ([[0, 1], [1, 9]], False),
        ([[2, 1], [0, 2]], False),
        # The pivot 0 appears only after the first square has been completed.
        ([[1, 1, 1], [1, 1, 1], [1, 1, 2]], True),
        ([[1, 1, 1], [1, 1, 2], [1, 2, 9]], False),
        # Each pair of points passes.
        ([[2, -1, -1], [-1, 2, -1], [-1, -1, 2]], True),
        ([[3, -2, -2], [-2, 3, -2], [-2, -2, 3]], False),
    ],
)
def test_exactly_the_semidefinite_matrices_pass(rows, is_semidefinite):
    assert (whole_matrix(with_matrix(rows)) is not None) == is_semidefinite


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("x y", kc.Reals()),
        ("x y + c^2", [1, 2]),
        ("k1(x, y)", [1, 2]),
        ("f(x) f(y)", [1, 2]),
        ("x/x", [0, 1]),
        ("sqrt(x y)", [1, 2]),
        ("1 - sqrt(2)", [1]),
    ],
)
def test_it_takes_one_matrix_of_fractions(text, domain):
    assert whole_matrix(read(text, domain)) is None


def test_at_most_25_points_are_tested():
    assert whole_matrix(read("x y", list(range(25)))) is not None
    assert whole_matrix(read("x y", list(range(26)))) is None


def test_at_most_six_rows_are_printed():
    assert "(0, 5, 10, 15, 20, 25). It is" in words(whole_matrix(read("x y", list(range(6)))))
    assert "domain is symmetric" in words(whole_matrix(read("x y", list(range(7)))))
