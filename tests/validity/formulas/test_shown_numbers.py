"""A verdict holds floats where they are faithful, and fractions where they are not."""

from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.verdict import shown_matrix, shown_point
from kerncourse.validity.search.defects import Witness


def shown(domain, *coordinates, where=""):
    return shown_point(tuple(map(Fraction, coordinates)), read("1", domain, where))


@pytest.mark.parametrize(
    ("domain", "coordinate", "expected"),
    [
        (kc.Integers(0), "7", 7),
        (kc.Reals(), "7", 7.0),
        (kc.Reals(), "-0.1", -0.1),
        (kc.Reals(), "1e299", 1e299),
        (kc.Reals(), "1/3", Fraction(1, 3)),
        (kc.Reals(), "1.00000000000000000001", Fraction("1.00000000000000000001")),
        (kc.Reals(), "-1e400", Fraction("-1e400")),
    ],
)
def test_a_number_is_a_float_only_if_that_prints_as_the_same(domain, coordinate, expected):
    point = shown(domain, coordinate)
    assert point == expected
    assert type(point) is type(expected)


@pytest.mark.parametrize(
    ("coordinates", "where", "dtype"),
    [
        ((1, "0.5"), "", float),
        ((1, "1/3"), "", object),
        ((1, 2**53 - 1), "x in Z^2", int),
        ((1, -(2**53)), "x in Z^2", object),
    ],
)
def test_a_vector_is_a_plain_array_unless_that_would_change_it(coordinates, where, dtype):
    point = shown(kc.Reals(2), *coordinates, where=where)
    assert point.dtype == dtype
    assert point.tolist() == list(map(Fraction, coordinates))


@pytest.mark.parametrize("weights", [[1, -1], None], ids=["indefinite", "asymmetric"])
@pytest.mark.parametrize(
    ("size", "excess", "dtype"),
    [
        ("1", "1/3", float),
        ("1", "1e-13", float),
        ("1", "1e-15", object),  # floats make it 1.11e-15
        ("1", "3e-16", object),  # and this 2.22e-16
        ("1", "1e-40", object),
        ("1e299", "1e299", float),
        ("1", "1e400", object),
        ("1e-400", "1e-400", object),
    ],
)
def test_the_matrix_stays_in_fractions_if_floats_would_change_the_defect(
    size, excess, dtype, weights
):
    K = np.full((2, 2), Fraction(size))
    K[0, 1] += Fraction(excess)
    matrix = shown_matrix(Witness([0, 1], K, weights))
    assert matrix.dtype == dtype
    assert (matrix == K.astype(dtype)).all()


@pytest.mark.parametrize(("excess", "dtype"), [("1", float), ("1e-40", object)])
def test_for_an_asymmetry_the_diagonal_does_not_matter(excess, dtype):
    K = np.array([[Fraction(5), 1 + Fraction(excess)], [Fraction(1), Fraction(7)]])
    assert shown_matrix(Witness([0, 1], K, None)).dtype == dtype
