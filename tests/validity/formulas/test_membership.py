"""Which points belong to a domain, and which choices a problem allows."""

from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.membership import allows, contains
from kerncourse.validity.formulas.tree import Choice, Problem, Region, X
from tests.validity.formulas.values import exact

LINE = kc.Reals()
PLANE = kc.Reals(2)
SPACE = kc.Reals("d")


@pytest.mark.parametrize(
    ("domain", "where", "inside", "outside"),
    [
        (kc.Reals(1, 0, 1), "", [0.001, 0.999], [-1, 0, 1, 2]),
        (LINE, "0 <= x <= 1", [0, 0.5, 1], [-0.001, 1.001]),
        (LINE, "0 < x <= 1", [1], [0]),
        (LINE, "0 <= x < 1", [0], [1]),
        (LINE, "x >= 0", [0, 10**9], [-1]),
        (LINE, "x < 0", [-(10**9)], [0]),
        (LINE, "x^2 > 1", [-2, 2], [-1, 0, 1]),
        (LINE, "1/x > 0", [1], [-1, 0]),
        (LINE, "sin(pi x) >= 0", [0, 0.5], [1, 1.5]),  # at 1, the intervals cannot tell
        (kc.Integers(1, 3), "", [1, 2, 3], [0, 1.5, 4]),
        ([1, 3], "", [1, 3], [0, 2]),
        (LINE, "", [1], [(1, 1), {1}]),
        (kc.Reals(2, low=0), "", [(1, 2)], [(0, 1), (1, 0), 1, (1, 1, 1)]),
        (PLANE, "norm(x) = 5", [(3, 4), (0, -5)], [(3, 3)]),
        (kc.Sets(), "", [set(), {1, 7}], [1]),
        (kc.Sets(), "size(A) > 1", [{1, 7}], [set(), {7}]),
    ],
    ids=str,
)
def test_a_domain_contains_its_points_and_no_others(domain, where, inside, outside):
    problem = read("1", domain, where)
    choice = Choice(problem.region.dimension)
    for point in inside + outside:
        element = exact(point if isinstance(point, tuple | set) else (point,))
        assert contains(problem, choice, element) is (point in inside), point


def test_the_domain_may_depend_on_a_parameter():
    problem = read("x y", LINE, "x < r")
    point = exact((1,))
    assert contains(problem, Choice(values={"r": Fraction(2)}), point)
    assert not contains(problem, Choice(values={"r": Fraction(1)}), point)


@pytest.mark.parametrize(
    ("domain", "where", "allowed"),
    [(LINE, "", [1]), (PLANE, "", [2]), (SPACE, "", [1, 2, 3]), (SPACE, "d != 2", [1, 3])],
    ids=str,
)
def test_the_dimension_is_that_of_the_domain(domain, where, allowed):
    problem = read("x^T y", domain, where)
    assert [d for d in range(-1, 4) if allows(problem, Choice(d))] == allowed


@pytest.mark.parametrize(
    ("where", "allowed", "refused"),
    [
        ("", [-0.5, 0, 3], [(1,)]),
        ("c > -1", [-0.5], [-1]),
        ("c >= -1", [-1], [-1.5]),
        ("c in Z", [-1, 0, 2], [0.5]),
        ("c in N", [1, 2], [0, 1.5]),
        ("log(c) < 1", [1, 2], [-1, 0, 3]),
    ],
)
def test_a_number_must_meet_its_conditions(where, allowed, refused):
    problem = read("c x y", LINE, where)
    for c in allowed + refused:
        assert allows(problem, Choice(values={"c": exact(c)})) is (c in allowed), c


@pytest.mark.parametrize(
    ("given", "kinds"),
    [
        (((2, 1), (1, 1)), ["matrix", "symmetric", "psd", "pd"]),
        (((1, 1), (1, 1)), ["matrix", "symmetric", "psd"]),
        (((0, 0), (0, 0)), ["matrix", "symmetric", "psd"]),
        (((1, 2), (2, 1)), ["matrix", "symmetric"]),
        (((0, 1), (1, 0)), ["matrix", "symmetric"]),
        (((1, 1), (0, 1)), ["matrix"]),
        ((1, 2), ["vector"]),
        (1, ["real", "integer"]),
        (((1,),), []),
        ((1, 2, 3), []),
    ],
    ids=str,
)
def test_a_value_in_the_plane_is_of_these_kinds_alone(given, kinds):
    choice = Choice(2, {"A": exact(given)})
    for kind in ("real", "integer", "vector", "matrix", "symmetric", "psd", "pd"):
        problem = Problem(X, Region("reals", 2), parameters=(("A", kind),))
        assert allows(problem, choice) is (kind in kinds), kind


@pytest.mark.parametrize(
    ("masses", "is_allowed"),
    [((0, 1), True), ((0.25, 0.25), True), ((0.5, 0.75), False), ((-0.25, 0.5), False)],
    ids=str,
)
def test_probabilities_are_not_negative_and_add_up_to_one_at_most(masses, is_allowed):
    problem = read("P(A ∩ B)", kc.Sets())
    assert allows(problem, Choice(probabilities=exact(masses))) is is_allowed
