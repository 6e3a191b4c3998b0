"""The conditions on parameters that are taken for granted, and those that are proposed."""

from fractions import Fraction

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.narrowing import narrower_problems, with_implied_conditions
from kerncourse.validity.formulas.printing import conditions_text
from kerncourse.validity.formulas.tree import Choice

LINE = kc.Reals()
PLANE = kc.Reals(2)


def proposed(text, domain=LINE, where="", failing=()):
    narrower = next(narrower_problems(read(text, domain, where), list(failing)), None)
    return narrower and conditions_text(narrower)


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("c", "c ≥ 0"),
        ("-c", "c ≤ 0"),
        ("[c > 0] - 1", "c > 0"),
        ("c - 1", "c ≥ 1"),
        ("1 - c^2", "c ≥ -1, c ≤ 1"),
        ("[c > 0][c <= 2] - 1", "c > 0, c ≤ 2"),
        ("c - c^2", "c ≥ 0, c ≤ 1"),
        ("[c > 0][c <= 1] - 1", "c > 0, c ≤ 1"),
        ("[c > 0][c < 1] - 1", "c > 0, c < 1"),
        ("[c > 0][floor(c) = c] - 1", "c whole, c ≥ 1"),
        ("-1 - c^2", None),
    ],
)
def test_a_constant_is_a_kernel_just_where_it_is_not_negative(text, conditions):
    assert proposed(text) == conditions


@pytest.mark.parametrize(
    ("text", "where", "conditions"),
    [
        ("x^T A y", "", "A positive semidefinite"),
        ("x^T A y - [sum_i (A x)_i^2 = 0][norm(x) > 0]", "", "A positive definite"),
        ("sum_i w_i x_i y_i", "w in R^2", "w a vector, w[i] ≥ 0 for all i"),
        ("-sum_i w_i x_i y_i", "w in R^2", "w a vector, w[i] ≤ 0 for all i"),
        ("[w > 0] - 1", "w in R^2", "w a vector, w[i] > 0 for all i"),
    ],
)
def test_a_matrix_gets_a_kind_and_a_vector_gets_a_sign(text, where, conditions):
    assert proposed(text, PLANE, where) == conditions


@pytest.mark.parametrize(
    ("text", "conditions"),
    [
        ("c^2 x y + p", "c real, p ≥ 0"),
        ("c x y - p", "c ≥ 0, p ≤ 0"),
        ("c^2 x y + p^2 + q^2 + r^2 s", "c ≥ 0, p ≥ 0, q ≥ 0, r ≥ 0, s ≥ 0"),
        ("c^2 x y + p^2 + q^2 + r^2 - s", "c ≤ 0, p ≤ 0, q ≤ 0, r ≤ 0, s ≤ 0"),
        ("c^2 x y + p^2 + q^2 + s", "c real, p real, q real, s ≥ 0"),
    ],
)
def test_up_to_four_parameters_are_restricted_one_by_one_and_more_all_alike(text, conditions):
    assert proposed(text) == conditions


def test_the_mildest_of_several_conditions_is_proposed():
    assert proposed("c^2") == "c ≥ 0"
    assert proposed("[c != 0] - 1") == "c > 0"
    assert proposed("4 - c^2") == "c ≥ -1, c ≤ 1"
    assert proposed("[c >= 0][c <= 2] - 1") == "c > 0, c ≤ 2"


def test_no_condition_is_proposed_that_a_known_failure_meets():
    assert proposed("c^2", failing=[Choice(values={"c": Fraction(0)})]) == "c > 0"


def test_no_condition_is_proposed_that_no_value_meets():
    assert proposed("c", where="c < -5") is None


def test_the_search_ends_long_before_all_combinations_are_tried():
    problem = read("c^2 x y + p^2", [1])  # a kernel under each of over a hundred combinations
    assert len(list(narrower_problems(problem, []))) < 20


@pytest.mark.parametrize(
    ("text", "where", "conditions"),
    [
        ("x y / c", "", "c ≠ 0"),
        ("x y / (-2 c^2 s x)", "", "c ≠ 0, s ≠ 0"),
        ("x y / (c - 1)", "", "c real, c - 1 ≠ 0"),
        ("x y / c^0.5", "", "c ≠ 0"),
        ("x y / c^0", "", "c real"),
        ("sqrt(c) x y", "", "c ≥ 0"),
        ("exp(x y + log(c))", "", "c > 0"),
        ("x y / c", "c > 0", "c > 0"),
        ("x y / (1 + c^2)", "", "c real"),
        ("x y / (c + x)", "", "c real"),
        ("sqrt(c + x y) + log(c + x y)", "", "c real"),
        ("x y / c if c != 0 else 1", "", "c real"),
        ("sqrt(c) x y", "c < 0", "c < 0"),  # to exclude every value would prove anything
    ],
)
def test_values_for_which_the_formula_means_nothing_are_left_out(text, where, conditions):
    assert conditions_text(with_implied_conditions(read(text, LINE, where))) == conditions
