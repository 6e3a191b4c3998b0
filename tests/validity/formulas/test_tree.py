"""Walking a syntax tree, and exchanging its parts."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import as_text
from kerncourse.validity.formulas.tree import X, Y, feature_map, has_point, substitute, walk

LINE = kc.Reals()


def test_a_walk_meets_each_part_before_its_own_parts_from_left_to_right():
    problem = read("f(x) + [y < 2]", LINE)
    parts = [as_text(part, problem) for part in walk(problem.tree)]
    assert parts == ["f(x) + [y < 2]", "f(x)", "x", "[y < 2]", "y < 2", "y", "2"]


def test_a_substitution_reaches_every_depth_and_exchanges_each_part_once():
    problem = read("k1(x, 2y) if x < y else 0", LINE)
    swapped = substitute(problem.tree, {X: Y, Y: X}.get)
    assert as_text(swapped, problem) == "k1(y, 2*x) if y < x else 0"


@pytest.mark.parametrize(("text", "expected"), [("exp(c + [y > 0])", True), ("exp(c + 1)", False)])
def test_a_point_is_noticed_at_any_depth(text, expected):
    assert has_point(read(text, LINE).tree) is expected


def test_unnamed_kernels_and_functions_are_those_of_the_formula_and_of_its_conditions():
    problem = read("k2(x, y) g(x) g(y)", LINE, "k1(x, x) = 1, k3(0, 0) = 1")
    assert problem.unnamed_kernels() == ["k1", "k2", "k3"]
    assert problem.unnamed_functions() == ["g"]


def test_an_inner_product_of_features_is_an_unnamed_kernel_that_knows_its_map():
    problem = read("phi(x)^T phi(y) + k1(x, y)", LINE)
    assert [feature_map(name) for name in problem.unnamed_kernels()] == ["phi", ""]
