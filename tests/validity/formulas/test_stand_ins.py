"""What stands for an unnamed kernel is a kernel, and what stands for a function has values."""

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas.floats import gram
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.stand_ins import functions_for, kernels_for
from kerncourse.validity.formulas.tree import Choice
from kerncourse.validity.search.plans import subsets

RNG = np.random.default_rng(0)
NUMBERS = [0, *RNG.normal(size=29)]
VECTORS = [np.zeros(3), *RNG.normal(size=(29, 3))]
DOMAINS = [(kc.Reals(), NUMBERS), (kc.Reals(3), VECTORS), (kc.Sets(), subsets(4))]


def matrices(text, domain, points):
    """The formula's matrix for each stand-in of its one unnamed kernel or function."""
    problem = read(text, domain)
    (name,) = problem.unnamed_kernels() or problem.unnamed_functions()
    stand_ins = kernels_for if problem.unnamed_kernels() else functions_for
    return [
        gram(problem, Choice(problem.region.dimension, formulas={name: formula}), points)
        for formula in stand_ins(problem, name)
    ]


@pytest.mark.parametrize(("domain", "points"), DOMAINS, ids=["line", "space", "sets"])
class TestOnEachDomain:
    def test_each_kernel_is_symmetric_and_semidefinite(self, domain, points):
        for K in matrices("k1(x, y)", domain, points):
            assert pytest.approx(K.T) == K
            assert np.linalg.eigvalsh(K).min() > -1e-10

    def test_among_the_kernels_are_those_that_a_student_would_try(self, domain, points):
        found = matrices("k1(x, y)", domain, points)
        linear = matrices(
            "|A ∩ B| + 0 k1" if domain == kc.Sets() else "x^T y + 0 k1", domain, points
        )
        n = len(points)
        for expected in (0, 0.5, 1, 2, np.eye(n), linear[0], 1 + linear[0]):
            assert any(np.allclose(K, expected) for K in found)

    def test_the_functions_have_values_everywhere_and_of_each_sign(self, domain, points):
        found = [K.diagonal() for K in matrices("f(x)", domain, points)]
        assert not np.isnan(found).any()
        for constant in (1, -1, 0):
            assert any((values == constant).all() for values in found)
        assert any(values.min() < 0 < values.max() for values in found)


@pytest.mark.parametrize(
    ("text", "varies"),
    [
        ("k1(A ∩ B, A ∪ B)", True),
        ("k1(size(A), size(B))", True),
        ("k1(A, B) + k1(size(A), size(B))", False),
        ("f(A) + f(size(B))", False),
    ],
)
def test_only_a_constant_can_take_both_sets_and_numbers(text, varies):
    found = matrices(text, kc.Sets(), subsets(3))
    assert not np.isnan(found).any()
    assert any(np.ptp(K) > 0 for K in found) is varies


def test_each_unnamed_kernel_gets_stand_ins_for_its_own_inputs():
    both = read("k1(A, B) + k2(size(A), size(B))", kc.Sets())
    assert kernels_for(both, "k1") == kernels_for(read("k1", kc.Sets()), "k1")
    assert kernels_for(both, "k2") == kernels_for(read("k2", kc.Reals()), "k2")
