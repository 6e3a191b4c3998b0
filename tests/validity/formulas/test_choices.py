"""The dimensions, parameters, kernels and functions for which a counterexample is sought."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas.choices import choices, numbers_near
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.tree import Choice

LINE = kc.Reals()
SPACE = kc.Reals("d")
SETS = kc.Sets()


def tried(text, domain=LINE, where=""):
    return list(choices(read(text, domain, where)))


def values_of(name, text, domain=LINE, where=""):
    return [np.array(choice.values[name], dtype=float) for choice in tried(text, domain, where)]


@pytest.mark.parametrize(
    ("where", "dimensions"),
    [
        ("", [1, 2, 3, 5, 8]),
        ("d <= 4", [1, 2, 3, 4]),
        ("d = 17", [17]),
        ("d = 100", [100]),
        ("d = 101", []),
        ("d > 20, d < 22", [21]),
        ("d = 3.5", []),
    ],
)
def test_the_dimensions_are_the_usual_ones_and_those_that_are_named(where, dimensions):
    assert [choice.dimension for choice in tried("x^T y", SPACE, where)] == dimensions


def test_a_formula_with_nothing_open_has_one_choice():
    assert tried("x^T y", kc.Reals(4)) == [Choice(4)]
    assert tried("|A ∩ B|", SETS, "size(A) > 0") == [Choice(1)]


def test_the_line_has_several_turns_before_the_plane_and_each_dimension_comes_early():
    dimensions = [choice.dimension for choice in tried("c + x^T y", SPACE)]
    assert dimensions[:4] == [1, 1, 1, 1]
    assert list(dict.fromkeys(dimensions[:50])) == [1, 2, 3, 5, 8]


def test_the_simplest_combinations_come_first_and_none_comes_twice():
    pairs = [tuple(choice.values.values()) for choice in tried("a x y + b")]
    assert pairs[:3] == [(1, 1), (1, -1), (-1, 1)]
    assert set(itertools.product([1, -1, 2, 0], repeat=2)) <= set(pairs[:30])
    assert len(set(pairs)) == len(pairs)


def test_each_of_many_parameters_gets_all_its_values_while_the_others_are_one():
    alone = {choice.values["a"] for choice in tried("a x y")}
    rows = [list(choice.values.values()) for choice in tried("a x y + b + c + h + m")]
    for varied in range(5):
        assert {row[varied] for row in rows if row.count(1) >= 4} == alone


@pytest.mark.parametrize(
    ("where", "holds"),
    [
        ("a > 1000", lambda a, b: a > 1000),
        ("a < -1000", lambda a, b: a < -1000),
        ("0.123 < a < 0.124", lambda a, b: 0.123 < a < 0.124),
        ("a in N, a > 77", lambda a, b: a > 77 and a.denominator == 1),
        ("a + b = 7", lambda a, b: a + b == 7),
        ("a > 5 b, b > 1", lambda a, b: a > 5 * b > 5),
    ],
)
def test_awkward_conditions_are_met(where, holds):
    found = tried("a x y + b", LINE, where)
    assert found
    assert all(holds(**choice.values) for choice in found)


@pytest.mark.parametrize("where", ["a > 1, a < 0", "a > b, b > a", "a in N, a < 1"])
def test_conditions_that_contradict_each_other_leave_no_choice(where):
    assert tried("a x y + b", LINE, where) == []


def test_a_condition_may_tie_a_parameter_to_a_kernel_that_the_formula_lacks():
    problem = read("c x^T y", SPACE, "k1(1, 1) = 2, c > k1(0, 0)")
    assert set(next(choices(problem)).formulas) == {"k1"}


def test_near_a_typed_number_are_its_negative_its_neighbours_its_half_and_its_double():
    near = numbers_near([read("min(x, 70) + max(y, 20)", LINE).tree])
    assert near[:4] == [70, 20, -70, -20]
    assert {69, 71, -71, Fraction("70.1"), 35, 140, 45} <= set(near)


def test_the_vectors_point_in_all_kinds_of_directions():
    vectors = [w.tolist() for w in values_of("w", "w^T x", kc.Reals(3), "w in R^3")]
    assert vectors[0] == [1, 1, 1]
    for w in ([0, 0, 0], [-1, -1, -1], [1, 0, 0], [0, 0, -1], [1, -1, 1], [1, 2, 3]):
        assert w in vectors


def test_some_vector_is_a_probability_distribution_with_no_zero():
    assert tried("w^T x", kc.Reals(7), "w in R^7, w > 0, sum_i w_i = 1")


def lowest(A):
    return np.linalg.eigvalsh(A + A.T).min().round(9) / 2


def highest(A):
    return -lowest(-A)


def is_diagonal(A):
    return (np.diag(A.diagonal()) == A).all()


MATRICES = {
    "zero": lambda A: not A.any(),
    "negative definite": lambda A: highest(A) < 0,
    "singular": lambda A: lowest(A) == 0 < highest(A),
    "small": lambda A: 0 < lowest(A) <= highest(A) < 1,
    "large": lambda A: lowest(A) > 5,
    "asymmetric": lambda A: (A != A.T).any(),
    "positive entries, definite": lambda A: (A > 0).all() and lowest(A) > 0,
    "positive entries, indefinite": lambda A: (A > 0).all() and lowest(A) < 0,
    "negative entries, definite": lambda A: (A < 0).any() and (A == A.T).all() and lowest(A) > 0,
    "diagonal, indefinite": lambda A: is_diagonal(A) and lowest(A) == -highest(A) < 0,
    "diagonal, uneven": lambda A: is_diagonal(A) and 0 < lowest(A) < highest(A),
}


@pytest.mark.parametrize("sort", MATRICES)
@pytest.mark.parametrize("dimension", [2, 3])
def test_there_is_a_matrix_of_each_sort(sort, dimension):
    assert any(map(MATRICES[sort], values_of("A", "x^T A y", kc.Reals(dimension))))


def test_a_definite_matrix_is_sought_only_among_definite_ones():
    assert min(map(lowest, values_of("A", "x^T A y", SPACE, "A pd"))) > 0


@pytest.mark.parametrize(("text", "where"), [("P(A ∩ B)", ""), ("|A ∩ B|", "P(A) > 0")])
def test_a_probability_is_chosen_wherever_one_is_spoken_of(text, where):
    masses = [choice.probabilities for choice in tried(text, SETS, where)]
    assert len(masses) > 1
    assert all(sum(each) == 1 for each in masses)
