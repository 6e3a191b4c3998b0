"""Each way of searching finds the defects that only it can see, and finds short witnesses."""

from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.printing import choice_text
from kerncourse.validity.formulas.refutation import quick_refutation, thorough_refutation

LINE = kc.Reals()
PLANE = kc.Reals(2)
SETS = kc.Sets()


def quick(text, domain=LINE, where=""):
    return quick_refutation(read(text, domain, where))


@pytest.mark.parametrize(
    ("text", "domain", "points"),
    [
        ("x + y", LINE, 1),
        ("[x != y]", LINE, 2),
        ("cos(x - y) + sin(x - y)", LINE, 2),
        ("|A ∪ B|", SETS, 2),
        ("exp(-|x - y|^3)", LINE, 3),  # its matrices of two points are all semidefinite
        ("1 - [x = 10][y = 10] - [x = 100][y = 100]", LINE, 2),
        ("x y - [x = 77]", LINE, 2),
    ],
)
def test_a_plain_defect_is_shown_on_few_points_with_small_weights(text, domain, points):
    witness = quick(text, domain).witness
    assert witness.holds()
    assert len(witness.points) == points
    assert all(abs(weight) < 10 for weight in witness.weights or [])


@pytest.mark.parametrize(
    "factor", ["1e-100", "1e100", "x y", "1e-30 x y", "1e30 x y", "exp(10x + 10y)", "1e20^(x + y)"]
)
def test_a_factor_f_x_f_y_hides_no_defect_however_large_or_small(factor):
    assert quick(f"{factor} * exp(-|x - y|^3)")


@pytest.mark.parametrize("size", ["1e-200", "1e200"])
def test_values_beyond_the_range_of_floats_hide_no_plain_defect(size):
    assert quick(f"{size} * (x + y)")


@pytest.mark.parametrize(
    "text",
    [
        "exp(-|x - y|^3) / (x y)",
        "exp(-|x - y|^3) / [x + y != 3]",
        "exp(-|x - y|^3) / [x - y != 1]",
        "exp(-|x - y|^3) / [y - x != 1]",
        "(1 + 1e-40 [x != y]) / (x y)",
    ],
)
def test_points_without_a_value_are_passed_over(text):
    assert quick(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 + 1e-40 [x != y]",
        "1 + 1e-40 x",
        "cos(x - y) - 1e-80",
        "cos(x - y) + 1e-40 sin(x - y)",
        "(x y + 1e9)^2 - 1e18 - 2e9 x y - 1e-30",
        "1 + 1e-40 c x y",
    ],
)
def test_a_defect_too_faint_for_floats_is_found_by_elimination(text):
    assert quick(text).witness.holds()


@pytest.mark.parametrize("frequency", range(1, 9))
def test_the_widths_of_the_intervals_do_not_mislead_elimination(frequency):
    """On the first three points the matrix is singular, and rounding could make it indefinite."""
    assert quick(f"cos({frequency} (x - y)) - 1e-60 [x = -1][y = -1]")


@pytest.mark.parametrize("size", ["1e-20", "1", "1e20"])
def test_rounding_on_the_diagonal_does_not_draw_the_search_from_a_true_defect(size):
    factor = "x (x - 2)(x - 3) y (y - 2)(y - 3)"
    rounding = "(0.3 - 0.2 - 0.1) [x = 3][y = 3]"  # 0, but negative in floats
    assert quick(f"{size} * ({factor} exp(-|x - y|^3) + {rounding})")


def test_a_later_choice_is_preferred_if_its_witness_is_shorter():
    counterexample = quick("exp(-|x - y|^3) - [c = 3] * 2")
    assert counterexample.choice.values == {"c": 3}
    assert len(counterexample.witness.points) == 1


def test_a_witness_of_two_points_is_short_enough_to_keep_the_simplest_choice():
    assert quick("[x != y] - [c = 3]").choice.values == {"c": 1}


def test_the_one_failing_value_is_found_far_down_the_list():
    assert quick("1 - 2 [c = 100]").choice.values == {"c": 100}


@pytest.mark.parametrize(
    ("text", "domain", "where"),
    [
        pytest.param("exp(-|1e6 (x - y)|^2.01)", LINE, "", id="narrow"),
        pytest.param("max(0, 1 - 1e4 norm(x - y))", PLANE, "norm(x) < 0.1", id="a fine grid"),
        pytest.param("max(0, 1 - 1e-4 norm(x - y))", PLANE, "", id="a coarse grid"),
        pytest.param("max(0, 1 - norm(x - y)/9)", PLANE, "x in Z^2", id="a grid of integers"),
        pytest.param("[x = y] + 2 [80 |x - y| = 73]", kc.Reals(1, 0, 7.3), "", id="end to end"),
        pytest.param("[A = B] + 2 [|A| = 4][|B| = 4][|A ∪ B| = 7]", SETS, "", id="seven elements"),
        pytest.param("(1 + x y)^6 - 1e-40 (x y)^7", LINE, "x^2 < 200", id="faint, on 8 points"),
        pytest.param("1 + 1e-40 [x != y][x > 70][y > 70]", LINE, "", id="faint, and far out"),
        pytest.param("exp(-|1e7 (x - y)|^p)", LINE, "p > 0", id="narrow, for a later p"),
    ],
)
def test_the_thorough_search_finds_what_simple_points_do_not_show(text, domain, where):
    assert thorough_refutation(read(text, domain, where)).witness.holds()


def test_the_thorough_search_gives_every_dimension_a_turn():
    problem = read("(1 + c^2) [d < 8] - 1", kc.Reals("d"), "d > 4")
    assert choice_text(thorough_refutation(problem).choice, problem) == "d = 8, c = 1"


def test_the_points_of_a_pattern_are_short_decimals():
    witness = thorough_refutation(read("exp(-|1e3 (x - y)|^3)", LINE)).witness
    assert all((x / Fraction("1e-6")).denominator == 1 for (x,) in witness.points)


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("(x y + 1e9)^2 - 1e18", ""),  # floats see a defect in the cancellation
        ("2^(2^(x + y))", ""),  # too large for floats, and then for fractions
        ("-1", "x^2 < 0"),
        ("-1/(x - y)^2", ""),
    ],
)
def test_no_counterexample_is_found_where_there_is_none(text, where):
    problem = read(text, LINE, where)
    assert quick_refutation(problem) is None
    assert thorough_refutation(problem) is None
