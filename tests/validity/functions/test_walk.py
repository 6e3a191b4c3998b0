"""Where the search finds a defect, which witness it keeps, and when it stops."""

import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc

POSITIVE = kc.Reals(low=0)


def cubic(width):
    """Like a Gaussian, but no kernel."""
    return lambda x, y: math.exp(-(abs((x - y) / width) ** 3))


@pytest.mark.parametrize(
    "k, domain, points, weights",
    [
        (kc.Sigmoid(1, 0), None, [1, 2], [1, -1]),
        (max, POSITIVE, [1, 2], [1, -1]),
        (lambda x, y: math.log(1 + x * y), POSITIVE, [1, 2], [3, -2]),
        (math.lcm, kc.Integers(1), [1, 2], [1, -1]),
        (min, kc.Reals(), [-1], [1]),
        (lambda x, y: max(0, 1 - (x - y) ** 2), kc.Reals(), [0, 0.5, -0.5], [3, -2, -2]),
        (lambda s, t: s in t or t in s, kc.Strings("ab"), ["", "a", "b"], [1, -1, -1]),
    ],
)
def test_counterexamples_are_small(k, domain, points, weights):
    verdict = kc.check(k, domain)
    assert (verdict.points, verdict.weights.tolist()) == (points, weights)


def test_a_function_of_sets_is_searched():
    assert kc.check(lambda A, B: len(A | B), kc.Sets()).points == [frozenset(), frozenset({1})]


@pytest.mark.parametrize("power", [3, 5, 7])
@pytest.mark.parametrize("dim", [1, 3])
def test_no_estimate_of_noise_hides_a_defect_of_size_one(power, dim):
    verdict = kc.check(lambda x, y: (np.dot(x, y) - 1) ** power, kc.Reals(dim))
    assert verdict.status == "refuted" and len(verdict.points) == 1


@pytest.mark.parametrize("point", [0, 1, 2, -1, 0.5])
@pytest.mark.parametrize(("value", "status"), [(-0.01, "undecided"), (-0.011, "refuted")])
def test_a_defect_that_a_nudge_removes_is_believed_only_if_it_is_gross(point, value, status):
    def k(x, y):
        return value if x == y == point else float(x == y)

    assert kc.check(k, kc.Reals(1, point - 1e-9, point + 1e-9)).status == status


@pytest.mark.parametrize(("cosine", "points"), [(1.019, None), (1.021, [1, 2])])
def test_a_gross_defect_of_a_pair_is_relative_to_its_values(cosine, points):
    def k(x, y):
        if {x, y} <= {1, 2}:
            return 900 * x * y * (1 if x == y else cosine)
        return math.nan

    assert kc.check(k, kc.Reals(1, 0.9, 2.1)).points == points


def test_a_huge_value_at_a_plain_point_may_be_a_division_by_a_rounded_zero():
    def k(x, y):  # sin π is not quite 0
        return -1 / math.sin(math.pi) if x == y == 1 else math.nan

    assert kc.check(k, kc.Reals(1, 0.9, 1.1)).status == "undecided"


def test_one_point_from_a_ladder_is_better_than_a_plain_pair():
    verdict = kc.check(lambda x, y: -1.0 if x > 10 < y else max(x, y), POSITIVE)
    assert len(verdict.points) == 1


@pytest.mark.parametrize("place", [0, -3, 7, 2], ids=["origin", "low", "high", "middle"])
def test_a_narrow_defect_is_found_at_the_origin_the_ends_and_the_middle(place):
    verdict = kc.check(lambda x, y: -1.0 * (abs(x - place) < 1e-3), kc.Reals(1, -3, 7))
    assert verdict.points == pytest.approx([place], abs=1e-3)


@pytest.mark.parametrize("ends", [(-1e-20, 1e-20), (-2e-20, -1e-20), (-2e20, -1e20)])
def test_an_interval_is_searched_at_its_own_width(ends):
    assert kc.check(min, kc.Reals(1, *ends)).status == "refuted"


@pytest.mark.parametrize("width", [1e-11, 1e11])
def test_a_defect_is_found_at_any_width(width):
    assert kc.check(cubic(width), kc.Reals()).status == "refuted"


@pytest.mark.parametrize("width", [1e-4, 1e4])
def test_a_defect_that_needs_dozens_of_points_is_found_at_the_functions_own_width(width):
    def k(x, y):  # its spectrum is negative in a narrow band, which only a long grid resolves
        r = abs(x - y) / width
        return math.exp(-r) - 0.06 * math.cos(r) * math.exp(-((r / 300) ** 2))

    assert len(kc.check(k, kc.Reals()).points) > 12


@pytest.mark.parametrize("width", [4e-3, 4000])
def test_a_defect_is_shown_at_a_spacing_where_it_is_not_faint(width):
    assert np.linalg.eigvalsh(kc.check(cubic(width), kc.Reals()).matrix)[0] < -1e-5


def test_where_the_spacing_1_shows_it_that_is_preferred_to_a_deeper_defect():
    assert kc.check(cubic(4), kc.Reals()).points == [0, 1, -1]


@pytest.mark.parametrize("least_distance", [0.993, 0.992, 0.9915])
def test_a_defect_must_survive_every_nudge(least_distance):
    def k(x, y):  # a nudge shortens the distance 1 by up to ten times the depth, 0.001
        return math.pi * (1 + 0.002 * (abs(x - y) > least_distance))

    assert kc.check(k, [0.3, 1.3]).status == "undecided"


def test_the_matrix_of_a_verdict_is_of_floats_unless_they_would_round_it():
    assert kc.check(max, [1, 2]).matrix.dtype == float
    assert kc.check(max, [1, 2**53 + 1]).matrix[1, 1] == 2**53 + 1
    assert kc.check(max, [Fraction(1, 3), 1]).matrix[0, 0] == Fraction(1, 3)


def test_a_long_list_is_searched_to_its_end():
    assert kc.check(lambda x, y: -1 if x == y == 999 else 0, range(1000)).points == [999]


@pytest.mark.parametrize("n", [3, 8])
def test_exact_values_on_up_to_eight_points_show_a_defect_that_floats_cannot(n):
    # n unit vectors that sum to zero, pushed a hair further apart.
    def k(x, y, hair=Fraction(1, 10**40)):
        return 1 if x == y else -Fraction(1, n - 1) - hair

    verdict = kc.check(k, range(n))
    assert (verdict.points, verdict.weights.tolist()) == (list(range(n)), [1] * n)
    assert kc.check(lambda x, y: k(x, y, 0), range(n)).status == "undecided"


def test_a_defect_spread_over_many_points_is_found_without_bystanders():
    def k(x, y):  # of the 28 points from 10 on, any 27 fit together
        return 1.0 if x == y else -(min(x, y) >= 10) / 26.5

    verdict = kc.check(k, range(38))
    assert (verdict.points, verdict.weights.tolist()) == (list(range(10, 38)), [1] * 28)


def test_exact_values_show_a_slight_asymmetry():
    assert kc.check(lambda x, y: 10**30 + x, [0, 1]).points == [0, 1]


def test_a_value_that_is_not_given_again_refutes_nothing():
    values = iter([-1])
    assert kc.check(lambda x, y: next(values, 1), ["a"]).status == "undecided"


@pytest.mark.parametrize("power", [2, 4])
def test_a_sum_up_to_x_is_bounded_by_a_count(power):
    def k(x, y):
        if x > 1000:
            pytest.fail("the integers grow without end")
        return sum(1 / m**power for m in range(1, min(x, y) + 1))

    verdict = kc.check(k, kc.Integers(1), seconds=math.inf)
    assert verdict.status == "undecided" and "cut short" not in str(verdict)


def test_integers_stop_growing_when_the_values_pass_the_floats():
    def k(x, y):  # all cosines are 1, so that the function never shows a shape
        if x > 10**5:
            pytest.fail("the integers grow without end")
        return 2 ** (x + y)

    assert kc.check(k, kc.Integers(0)).status == "undecided"


def test_the_answer_is_the_same_every_time_and_leaves_the_global_generator_alone():
    def k(x, y):
        x -= y  # writes into its argument
        return math.cos(math.hypot(*x))

    np.random.seed(0)
    first, second = kc.check(k, kc.Reals(2)), kc.check(k, kc.Reals(2))
    assert np.random.random() == np.random.RandomState(0).random()
    assert str(first) == str(second) and first.status == "refuted"
    assert np.allclose(first.matrix, [[k(x + 0, y) for y in first.points] for x in first.points])
