"""Every sample is allowed, the corners are among them, and the typical ones are not special."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.proof import samples

PLENTY = 100


def sampled(problem):
    """Typical and special points, for the first choice."""
    choice = next(samples.choices(problem))
    return samples.points(problem, choice, 8), samples.special_points(problem, choice, PLENTY)


def values_of(name, problem):
    return [choice.values[name] for choice in samples.choices(problem)]


def square(x):
    return sum(c * c for c in x)


def test_the_corners_are_the_ends_zero_and_the_numbers_of_the_text(pose):
    corners = samples.corners(pose("x^3 + c/(1/7) | ℝ | 5 < x <= 9, c > 2.5"))
    typed = {3, Fraction(1, 7), 1, 7, Fraction(5, 2)}
    assert corners[:3] == (5, 9, 0)
    assert set(corners[3:]) == typed | {-c for c in typed}


@pytest.mark.parametrize(
    ("place", "is_allowed"),
    [
        ("ℝ", lambda x: True),
        ("ℝ | 0 < x < 0.001", lambda x: 0 < x[0] < 0.001),
        ("ℝ | x > 1000", lambda x: x[0] > 1000),
        ("ℝ | x < -1000", lambda x: x[0] < -1000),
        ("ℝ | abs(x) > 100", lambda x: abs(x[0]) > 100),
        ("ℕ | x > 1000", lambda x: x[0] > 1000 and x[0].denominator == 1),
        ("ℤ | x < -50", lambda x: -100 <= x[0] < -50 and x[0].denominator == 1),
        ("ℝ²⁰ | norm(x) < 1/100", lambda x: square(x) < Fraction(1, 100) ** 2),
        ("ℝ²⁰ | norm(x) = 3", lambda x: square(x) == 9),
        ("ℝᵈ | norm(x) = 1, x > 0", lambda x: square(x) == 1 and min(x) > 0),
        ("ℝᵈ | norm(x) = 1, x_1 < 0", lambda x: square(x) == 1 and x[0] < 0),
        (r"ℝᵈ | \sum_i x_i = 1, x >= 0", lambda x: sum(x) == 1 and min(x) >= 0),
        ("ℝ² | x_1 > 50", lambda x: x[0] > 50),
        ("sets | size(A) > 2", lambda A: len(A) > 2),
    ],
)
def test_typical_points_are_found_and_all_points_lie_in_the_domain(pose, place, is_allowed):
    typical, special = sampled(pose(f"1 | {place}"))
    assert len(set(typical)) == len(typical) >= 3
    assert all(map(is_allowed, typical + special))


@pytest.mark.parametrize(
    ("place", "low", "high"),
    [("ℝ", -3, 3), ("ℝ | x > -1000", -3, 3), ("ℝ | x > 50", 50, 55), ("ℝ | x < -50", -55, -50)],
)
def test_typical_points_spread_near_zero_or_near_the_end(pose, place, low, high):
    problem = pose(f"1 | {place}")
    coordinates = [c for (c,) in samples.points(problem, next(samples.choices(problem)), 30)]
    assert len(coordinates) == 30
    assert low < min(coordinates) < (low + high) / 2 < max(coordinates) < high
    assert all(c.denominator > 10 for c in coordinates)


def test_typical_whole_numbers_have_both_signs_and_a_short_range_is_exhausted(pose):
    typical, _ = sampled(pose("1 | ℤ"))
    assert min(typical) < (0,) < max(typical)
    typical, _ = sampled(pose("1 | ℤ | 3 <= x <= 6"))
    assert sorted(typical) == [(3,), (4,), (5,), (6,)]


def test_typical_sets_overlap_in_part(pose):
    typical, _ = sampled(pose("1 | sets"))
    assert any(A & B and A - B and B - A for A, B in itertools.combinations(typical, 2))


def test_special_points_lie_at_each_corner_and_in_each_piece(pose):
    _, special = sampled(pose("x - 70 + 0.001 | ℝ | x <= 500"))
    coordinates = [c for (c,) in special]
    cuts = [-70, Fraction(-1, 1000), 0, Fraction(1, 1000), 70, 500]
    assert set(cuts) <= set(coordinates)
    for low, high in itertools.pairwise([-math.inf, *cuts]):
        assert any(low < c < high for c in coordinates)


def test_special_points_reach_the_boundary_that_a_condition_gives(pose):
    _, special = sampled(pose("1 | ℝᵈ | norm(x) <= 3"))
    assert {0, 9} <= set(map(square, special))
    problem = pose("c | ℝ | x <= c")
    assert (values_of("c", problem)[0],) in sampled(problem)[1]


def test_special_sets_have_the_sizes_of_the_text(pose):
    _, special = sampled(pose("37 + 10^9 | sets"))
    assert {0, 37} <= set(map(len, special))


def test_listed_points_are_all_taken():
    listed = [(1, 2), (3, 3), (0, 5)]
    for points in sampled(read("x^T y", listed)):
        assert sorted(points) == sorted(listed)


@pytest.mark.parametrize(
    ("where", "is_allowed"),
    [
        ("c < 0", lambda c: c < 0),
        ("0 < c < 1/1000", lambda c: 0 < c < 0.001),
        ("c > 1000", lambda c: c > 1000),
        ("c > exp(5)", lambda c: c > math.exp(5)),
        ("c = 2.5", lambda c: c == 2.5),
        ("c in Z, c > 1000", lambda c: c > 1000 and c.denominator == 1),
        ("c in Z, c < -1000", lambda c: c < -1000 and c.denominator == 1),
    ],
)
def test_choices_are_found_and_meet_the_conditions(pose, where, is_allowed):
    found = values_of("c", pose(f"c x y | ℝ | {where}"))
    assert len(found) == len(set(found)) > 0
    assert all(map(is_allowed, found))


def test_many_narrow_conditions_are_met_together(pose):
    where = "a > 1000, b < -1000, 0 < c < 0.001, p + q = 1, n in Z, n < -5"
    chosen = next(samples.choices(pose(f"a b c n p q x y | ℝ | {where}"))).values
    a, b, c, n, p, q = (chosen[name] for name in "abcnpq")
    assert a > 1000 and b < -1000 and 0 < c < 0.001 and p + q == 1 and n < -5


def test_nothing_is_chosen_if_nothing_is_allowed(pose):
    assert values_of("c", pose("c | ℝ | c^2 < 0")) == []


def test_typical_parameters_are_positive_and_not_special(pose):
    for choice in samples.typical_choices(pose("c p + w^T x | ℝᵈ | p in Z, w in R^d")):
        assert choice.values["p"] in range(2, 6)
        assert all(
            0 < c < 3 and c.denominator > 10 for c in (choice.values["c"], *choice.values["w"])
        )


def test_each_parameter_visits_its_bounds_alone_and_with_the_others(pose):
    problem = pose("a + b | ℝ | 0 <= a <= 3, 0 <= b <= 3")
    pairs = list(zip(values_of("a", problem), values_of("b", problem), strict=True))
    a, b = pairs[0]
    assert {(0, b), (3, b), (a, 0), (a, 3), (0, 0), (3, 3)} <= set(pairs)


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("x^T y | ℝ²⁰", {20}),
        ("7 x_1 y_1 | ℝᵈ", {1, 2, 3, 4}),
        ("[d = 7] | ℝᵈ", {1, 2, 3, 4, 7, 8}),
        ("1 | ℝᵈ | d > 4", {5}),
        ("1 | ℝᵈ | d = 30", {30}),
        ("1000 d | ℝᵈ", {1, 2, 3, 4}),
    ],
)
def test_the_dimensions_are_the_small_ones_and_those_of_the_text(pose, case, expected):
    assert {choice.dimension for choice in samples.choices(pose(case))} == expected


@pytest.mark.parametrize(
    ("kind", "is_symmetric", "is_definite"),
    [("matrix", False, False), ("symmetric", True, False), ("psd", True, True), ("pd", True, True)],
)
def test_a_typical_matrix_has_no_property_beyond_its_kind(pose, kind, is_symmetric, is_definite):
    problem = pose(f"x^T A y | ℝᵈ | A {kind}, d = 6")
    A = np.array(next(samples.choices(problem)).values["A"], dtype=float)
    eigenvalues = np.linalg.eigvalsh(A + A.T)
    assert (A == A.T).all() == is_symmetric
    assert (eigenvalues.min() > 0) == is_definite
    assert eigenvalues.max() > 0
    assert A.min() < 0 < A.max()


def test_special_vectors_and_matrices_include_zero(pose):
    problem = pose("w^T A x | ℝ² | A psd, w in R^2")
    assert (0, 0) in values_of("w", problem)
    assert ((0, 0), (0, 0)) in values_of("A", problem)


def test_probabilities_are_unequal_and_leave_some_mass(pose):
    masses = next(samples.choices(pose("P(A) | sets"))).probabilities
    assert len(set(masses)) == len(masses) > 3
    assert min(masses) > 0
    assert 1 / 2 < sum(masses) < 1


def test_the_probability_lies_on_the_elements_of_the_typical_sets(pose):
    problem = pose("P(A) | sets")
    choice = next(samples.choices(problem))
    used = frozenset().union(*samples.points(problem, choice, PLENTY))
    assert used == {element for element, _ in enumerate(choice.probabilities, 1)}


def gram(problem):
    choice = next(samples.choices(problem))
    points = samples.special_points(problem, choice, 3) + samples.points(problem, choice, 6)
    rows = [[value(problem.tree, problem, choice, x, y) for y in points] for x in points]
    return np.array(rows, dtype=float)


@pytest.mark.parametrize(
    "case",
    [
        "k1(x, y)",
        "k1(x, y) | ℝᵈ",
        "k1(A, B) | sets",
        "k1(A ∪ A, B ∪ B) | sets",
        "k1(size(A), size(B)) | sets",
    ],
)
def test_an_unnamed_kernel_becomes_a_kernel_with_a_positive_diagonal_that_varies(pose, case):
    K = gram(pose(case))
    assert (K == K.T).all()
    assert np.linalg.eigvalsh(K).min() > -1e-9
    assert 0 < K.diagonal().min() < K.diagonal().max()
    assert np.linalg.matrix_rank(K) > 4


@pytest.mark.parametrize("case", ["f(x)", "f(x) | ℝᵈ", "f(A) | sets"])
def test_an_unnamed_function_has_both_signs(pose, case):
    f = gram(pose(case))
    assert f.min() < 0 < f.max()


@pytest.mark.parametrize(
    "difference", ["k1(x, y) - k2(x, y)", "f(x) - g(x)", "f(x) - f(-x)", "f(x) + f(-x)"]
)
def test_unnamed_ones_obey_no_accidental_identity(pose, difference):
    assert gram(pose(difference)).any()


def test_a_function_that_only_a_condition_names_is_chosen_too(pose):
    typical, _ = sampled(pose("x y | ℝ | f(x) > 0, f function"))
    assert typical
