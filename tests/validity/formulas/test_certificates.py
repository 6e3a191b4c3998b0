"""Only a true counterexample is certified, whatever a search proposes."""

from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.certificate import certify
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.tree import Choice, X, Y, number, operation

LINE = kc.Reals()


def certified(text, points, weights, where="", **chosen):
    points = [(Fraction(x),) for x in points]
    return certify(read(text, LINE, where), Choice(**chosen), points, weights)


@pytest.mark.parametrize(
    ("text", "points", "weights", "is_accepted"),
    [
        ("max(x, y)", [1, 2], [1, -1], True),  # 1 − 4 + 2
        ("max(x, y)", [1, 2], [1, 1], False),
        ("max(x, y)", [1, 2], [3, -1], True),  # 9 − 12 + 2
        ("max(x, y)", [1, 2], [4, -1], False),  # 16 − 16 + 2
        ("xy", [1, 2], [2, -1], False),  # exactly 0
        ("xy - 1e-300", [1, 2], [2, -1], True),
        ("cos(pi x - pi y)", [0, 1], [1, 1], False),  # 0, in an interval around it
        ("-x/x", [0], [1], False),  # no value
        ("-sign(sin(pi x))^2 - 1", [1], [1], False),  # no certain value
    ],
)
def test_the_quadratic_form_must_be_negative(text, points, weights, is_accepted):
    assert bool(certified(text, points, weights)) is is_accepted


@pytest.mark.parametrize(
    ("text", "is_accepted"),
    [("x", True), ("y", True), ("sin(x - y)", True), ("xy", False), ("cos(x - y)", False)],
)
def test_without_weights_the_two_values_must_differ(text, is_accepted):
    assert bool(certified(text, [1, 2], None)) is is_accepted


@pytest.mark.parametrize(
    ("defect", "is_accepted"), [("1e-90", True), ("1e-96", False), ("1e-300", False)]
)
def test_a_defect_must_stand_well_clear_of_the_width_of_the_intervals(defect, is_accepted):
    """sin π is known to about 1e-97."""
    assert bool(certified(f"sin(pi x) - {defect}", [1], [1])) is is_accepted


def test_every_point_must_belong_to_the_domain():
    assert certified("-1", [1, 2], [1, 1], where="x > 0")
    assert not certified("-1", [1, 0], [1, 1], where="x > 0")


def test_the_choice_must_be_allowed():
    assert certified("c", [0], [1], where="c >= -1", values={"c": Fraction(-1)})
    assert not certified("c", [0], [1], where="c > -1", values={"c": Fraction(-1)})


def test_what_stands_for_an_unnamed_kernel_must_be_a_kernel():
    assert certified("-k1(x, y)", [1], [1], formulas={"k1": operation("dot", X, Y)})
    assert not certified("k1(x, y)", [1], [1], formulas={"k1": number(-1)})


@pytest.mark.parametrize(
    ("text", "matrix"),
    [
        ("x - y/3 - 1", [["-1/3", "-2/3"], ["2/3", "1/3"]]),
        ("sin(pi x) - [x < y]", [["0", "-1"], ["0", "0"]]),
        ("exp(-10^6 x) - [x < y]", [["0", "-1"], ["0", "0"]]),
        ("-exp(-10^6 x) - [x < y]", [["0", "-1"], ["0", "0"]]),
    ],
)
def test_the_witness_has_the_values_and_a_plain_zero_for_what_may_be_zero(text, matrix):
    values = certified(text, [1, 2], None).witness.values
    for value, expected in zip(values.flat, map(Fraction, sum(matrix, [])), strict=True):
        assert abs(value - expected) <= abs(expected) / 10**90
