"""How deep a defect must be, for values of each precision."""

import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.functions.candidate import Candidate
from kerncourse.validity.functions.precision import resolution, tolerance
from kerncourse.validity.functions.rungs import Rung
from kerncourse.validity.functions.sample import Sample

THIRDS = np.array([[1 / 3, 1 / 7], [1 / 7, 1 / 3]])


def first_look(k, movable):
    return Rung.of(1, Sample(Candidate(k), [1.0, 2.0], movable))


@pytest.mark.parametrize(
    ("values", "last_digit"),
    [
        ([1 + 2**-52], 2**-52),
        ([-3 - 2**-30, 1.5], 2**-30),
        ([(1e8 + 0.1) - 1e8, (1e8 + 0.7) - 1e8], 2**-26),
        ([2**40 + 8, 2**39], 8),
        ([3 * 2**-40], 2**-40),  # it looks short, but may be all that is left of terms near 1
        ([1 + 2**-30, 2**-9 + 2**-40], 2**-40),
        ([1 + 2**-30, 2**-11 + 2**-40], 2**-30),  # a far smaller value has finer digits anyway
        ([1 + 2**-20], 2**-20),
    ],
)
def test_the_resolution_is_the_last_binary_digit_in_use(values, last_digit):
    assert resolution(np.array(values, dtype=float)) == last_digit


@pytest.mark.parametrize("values", [[], [0], [3, 0.25], [1 + 2**-19], [2**-19], [2**40, 2**35]])
def test_short_values_are_taken_to_be_exact(values):
    assert resolution(np.array(values, dtype=float)) == 0


@pytest.mark.parametrize("movable", [True, False])
def test_single_precision_is_recognised_by_its_digits(movable):
    single = THIRDS.astype(np.float32).astype(float)
    short = np.array([[1, 0.5], [0.5, 1]])
    assert tolerance(single, movable) > 50 * np.finfo(np.float32).eps
    assert tolerance(short, movable) == tolerance(THIRDS, movable) < tolerance(single, movable)


@pytest.mark.parametrize(("depth", "fails"), [(1.9e-5, False), (2.4e-5, True)])
def test_in_single_precision_on_the_line_a_defect_must_be_twice_the_tolerance(depth, fails):
    def k(x, y):
        return np.float32(1000 * math.pi * (1 if x == y else 1 + 2 * depth))

    assert first_look(k, movable=True).fails is fails


@pytest.mark.parametrize(("depth", "fails"), [("1.9e-12", False), ("2.1e-12", True)])
def test_exact_values_are_allowed_only_the_rounding_of_their_eigenvalues(depth, fails):
    def k(x, y):
        return 1 if x == y else 1 + 2 * Fraction(depth)

    assert first_look(k, movable=False).fails is fails


@pytest.mark.parametrize(("kind", "least"), [(float, 2e-7), (np.float32, 2e-4)])
@pytest.mark.parametrize(("share", "status"), [(0.9, "undecided"), (1.1, "refuted")])
def test_on_fixed_points_a_defect_must_be_twice_the_tolerance(kind, least, share, status):
    def k(x, y):  # the weights (½, −½) give −share · least, after scaling
        return kind(1000 * math.pi * (1 if x == y else 1 + 2 * share * least))

    assert kc.check(k, ["a", "b"]).status == status
