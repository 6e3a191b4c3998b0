"""Exact elimination finds a direction with aᵀKa < 0 if there is one, and only then."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

from kerncourse.validity.search.elimination import exactly, negative_direction

HAIR = Fraction(1, 10**50)


def fractions(rows):
    return exactly(np.array(rows, dtype=object))


def test_floats_become_the_fractions_that_they_are():
    values = fractions([[0.1, 10**400], [Fraction(1, 3), -0.75]])
    assert values.tolist() == [
        [Fraction(3602879701896397, 2**55), 10**400],
        [Fraction(1, 3), Fraction(-3, 4)],
    ]


def test_elimination_agrees_with_the_eigenvalues_of_all_small_matrices():
    for a, b, c, d, e, f in itertools.product([0, 1, 2], [0, 1], [-1, 0, 1], repeat=2):
        K = np.array([[a, b, c], [b, d, f], [c, f, e]])
        direction = negative_direction(fractions(K))
        assert (direction is not None) == (np.linalg.eigvalsh(K)[0] < -1e-9)
        assert direction is None or direction @ K @ direction < 0


@pytest.mark.parametrize("rank", range(6))
def test_a_singular_gram_matrix_passes_and_fails_with_a_hair_less(rank):
    features = np.random.default_rng(rank).integers(-5, 6, (6, rank))
    K = fractions(features @ features.T)
    assert negative_direction(K) is None
    K -= HAIR * np.eye(6, dtype=object)
    a = np.array(negative_direction(K))
    assert a @ K @ a < 0


@pytest.mark.parametrize("beside", [-1000, -1, -HAIR, HAIR, 1, 1000], ids=float)
@pytest.mark.parametrize("other", [-2, -1, 0, Fraction(1, 2), 1, 10**40], ids=float)
def test_a_zero_on_the_diagonal_allows_only_zeros_in_its_row(beside, other):
    K = fractions([[0, beside], [beside, other]])
    a = np.array(negative_direction(K))
    assert a @ K @ a < 0


def test_the_matrix_is_left_as_it_was():
    K = fractions([[2, 1], [1, 2]]).tolist()
    assert negative_direction(K) is None
    assert K == [[2, 1], [1, 2]]
