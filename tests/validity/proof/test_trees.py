"""Terms that only a proof makes get a tree too. Those of typed formulas: test_translation.py."""

from fractions import Fraction

import pytest
import sympy as sp

from kerncourse.validity.formulas.evaluation import value
from kerncourse.validity.formulas.proof import terms
from kerncourse.validity.formulas.proof.space import MAPPED, Local
from kerncourse.validity.formulas.proof.translation import UntranslatableError
from kerncourse.validity.formulas.proof.trees import as_tree, truth_table
from kerncourse.validity.formulas.tree import Choice


def at(e, setting, x, y, **chosen):
    """The value of a term's tree, at two tuples of numbers or two sets."""
    x, y = (tuple(map(Fraction, p)) if isinstance(p, tuple) else frozenset(p) for p in (x, y))
    choice = Choice(len(x) if isinstance(x, tuple) else 1, **chosen)
    return value(as_tree(e, setting), setting.problem, choice, x, y)


def test_a_claim_for_each_coordinate_is_taken_at_the_first(state):
    setting = state("x^T y | ℝᵈ")
    x, y = setting.space.variables
    assert at(x * y + terms.POSITION, setting, (2, 3), (5, 7)) == 11
    assert at(x * y + terms.Total(x * y), setting, (2, 3), (5, 7)) == 41
    assert at(terms.DIMENSION, setting, (2, 3), (5, 7)) == 2


def test_a_claim_for_each_term_of_a_series_is_taken_at_the_index_two(state):
    setting = state(r"\sum_{n=0}^m (x y)^n | ℝ | m in N")
    body = setting.formula.args[0]
    m = {"m": Fraction(3)}
    assert at(body, setting, (2,), (5,), values=m) == 100
    assert at(setting.formula, setting, (2,), (5,), values=m) == 1111


def test_mapped_points_and_the_variable_of_an_integral(state):
    setting = state("x y")
    r, s = MAPPED
    assert at(r - s, setting, (2,), (5,)) == -3
    assert at(Local("t", positive=True), setting, (2,), (5,)) > 0


def test_a_root_of_a_square_stays_a_fraction(state):
    setting = state("sqrt(x y)")
    assert at(setting.formula, setting, (2,), (8,)) == 4


def test_a_loose_member_is_zero_for_some_sets_and_one_for_others(state):
    setting = state("size(A ∩ B) | sets")
    a, _ = setting.space.variables
    assert {at(a, setting, range(size), set()) for size in range(4)} == {0, 1}


def test_a_sum_over_the_elements_weighs_each_part_of_the_two_sets(state):
    setting = state("size(A ∩ B) | sets")
    a, b = setting.space.variables
    body = 2 * a + 3 * b + 5 * a * b
    assert truth_table(body + 1, (a, b)) == (11, 3, 4, 1)
    A, B = {1, 2, 4}, {1, 3}
    assert at(terms.Size(body), setting, A, B) == 10 + 2 + 3 + 2
    tenths = tuple(Fraction(n, 10) for n in (1, 2, 3))
    expected = 1 + Fraction(10 * 1 + 2 * 2 + 3 * 3, 10)
    assert at(terms.Probability(body + 1), setting, A, B, probabilities=tenths) == expected


def test_a_term_without_a_tree_is_refused(state):
    sets = state("size(A ∩ B) | sets")
    a, _ = sets.space.variables
    with pytest.raises(UntranslatableError):
        as_tree(terms.Size(1 - a), sets)  # the complement has no size
    vectors = state("x^T y | ℝᵈ")
    x, _ = vectors.space.variables
    f = terms.Name("f")
    for e in (sp.erf(x), *(terms.AnyFunction(f, terms.Vector(u)) for u in (x**2, x + 2))):
        with pytest.raises(UntranslatableError):
            as_tree(e, vectors)
