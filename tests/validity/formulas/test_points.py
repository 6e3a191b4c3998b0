"""The simple points lie in the domain, and reach its ends and the numbers of the formula."""

import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas.choices import choices
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.points import plan_of, simple_points
from kerncourse.validity.formulas.tree import Choice, Region

LINE = kc.Reals()
PLANE = kc.Reals(2)


def points_of(domain, where="", text="1"):
    problem = read(text, domain, where)
    return simple_points(problem, next(choices(problem)))


def numbers_of(domain, where="", text="1"):
    return [x for (x,) in points_of(domain, where, text)]


def square(x):
    return sum(c * c for c in x)


@pytest.mark.parametrize(
    ("domain", "where", "belongs"),
    [
        (kc.Reals(1, 70, 70.001), "", lambda x: 70 < x[0] < Fraction("70.001")),
        (kc.Reals(1, low=1000), "", lambda x: x[0] > 1000),
        (kc.Reals(1, high=-1000), "", lambda x: x[0] < -1000),
        (kc.Integers(500), "", lambda x: x[0] >= 500 and x[0].denominator == 1),
        (kc.Reals(5, 0, 1), "", lambda x: len(x) == 5 and 0 < min(x) <= max(x) < 1),
        (PLANE, "norm(x) = 1", lambda x: square(x) == 1),
        (kc.Reals(4), "norm(x) = 1", lambda x: square(x) == 1),
        (PLANE, "norm(x) < 0.05", lambda x: square(x) < Fraction(1, 400)),
        (PLANE, "norm(x)^2 > 40000", lambda x: square(x) > 40000),
        (kc.Reals(5, low=0), "sum_i x_i = 1", lambda x: sum(x) == 1 and min(x) > 0),
        (kc.Sets(), "size(A) = 3", lambda A: len(A) == 3),
    ],
)
def test_even_an_awkward_domain_gets_several_distinct_points(domain, where, belongs):
    points = points_of(domain, where)
    assert len(set(points)) == len(points) > 5
    assert all(map(belongs, points))


def test_the_line_begins_with_the_numbers_that_a_student_would_try():
    assert numbers_of(LINE)[:4] == [0, 1, 2, -1]


def test_closed_ends_are_among_the_points_and_so_is_the_middle():
    assert {300, 500, 400} <= set(numbers_of(LINE, "300 <= x <= 500"))


def test_a_half_line_is_entered_in_small_steps_from_its_end():
    assert {1001, 1002, 1003} <= set(numbers_of(kc.Reals(1, low=1000)))
    assert {-1001, -1002, -1003} <= set(numbers_of(kc.Reals(1, high=-1000)))


def test_no_small_integer_is_left_out():
    assert set(range(20)) <= set(numbers_of(kc.Integers(0)))


def test_the_numbers_of_the_formula_are_among_the_points():
    assert {76, 77, 78, -77} <= set(numbers_of(LINE, text="[x = 77]"))


def test_numbers_outside_the_domain_do_not_crowd_out_those_inside():
    text = " + ".join(f"[x = {n}]" for n in range(30, 49))
    assert 777 in numbers_of(kc.Reals(1, low=50), text=f"{text} + [x = 777]")


def test_a_list_gives_its_own_points_in_order():
    listed = list(range(150, 0, -1))
    assert numbers_of(listed) == listed


def test_the_domain_follows_the_parameters_of_its_conditions():
    problem = read("x y", LINE, "x^2 < r")
    for r in map(Fraction, (1, 20, 1)):
        largest = max(x * x for (x,) in simple_points(problem, Choice(values={"r": r})))
        assert r / 2 < largest < r


@pytest.mark.parametrize("dimension", [2, 3, 8])
def test_points_in_space_begin_at_the_origin_and_fill_every_dimension(dimension):
    X = np.array(points_of(kc.Reals(dimension)), dtype=float)
    assert not X[0].any()
    assert np.abs(X[:3]).sum(axis=1).tolist() == [0, 1, 1]
    assert np.linalg.matrix_rank(X) == dimension
    assert X.min() < 0
    assert [1] * dimension in X.tolist()


def test_a_region_with_few_coordinates_gets_all_its_corners():
    assert len(points_of(kc.Reals(3), "x in {0, 1}^3")) == 8


def test_points_on_a_circle_lie_on_all_sides():
    quadrants = {(x > 0, y > 0) for x, y in points_of(PLANE, "norm(x) = 1") if x and y}
    assert len(quadrants) == 4


def test_points_on_a_sphere_are_not_only_those_on_its_axes():
    assert any(all(point) for point in points_of(kc.Reals(3), "norm(x) = 1"))


def test_the_sets_begin_with_the_empty_one_and_have_every_size_up_to_fifteen():
    sets = points_of(kc.Sets())
    assert sets[0] == frozenset()
    assert {len(A) for A in sets} >= set(range(16))
    assert frozenset(range(1, 16)) in sets


@pytest.mark.parametrize(
    ("kind", "low", "high"),
    [
        ("reals", None, None),
        ("reals", 3, 4),
        ("reals", None, -5),
        ("integers", 3, 40),
        ("integers", -7, None),
        ("integers", None, None),
        ("integers", None, 5),
        ("integers", None, -(10**7)),
    ],
)
def test_the_patterns_keep_to_the_region_and_spread_over_it(kind, low, high):
    ladders = plan_of(Region(kind, 1, low, high), dimension=1).ladders()
    points = {x for ladder in ladders for rung in ladder.values() for x in rung}
    low = -math.inf if low is None else low
    high = math.inf if high is None else high
    assert low <= min(points) <= max(points) <= high
    assert max(points) - min(points) > min(high - low, 1000) / 2
    assert (min(points) < 0) is (low < 0)
    assert all(isinstance(x, int) for x in points) is (kind == "integers")


@pytest.mark.parametrize(
    "region",
    [Region("sets"), read("1", [1, 2]).region, read("1", kc.Reals("d"), "1 <= x <= 1").region],
    ids=["sets", "a list", "one point"],
)
def test_a_region_that_is_no_box_has_no_patterns(region):
    assert plan_of(region, dimension=1) is None
