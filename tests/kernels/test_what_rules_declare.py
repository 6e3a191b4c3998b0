"""What a kernel says about itself, for the Gaussian process to read, is true of its values."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import kerncourse as kc

G = kc.Gaussian(1)
P = kc.Polynomial(2, 1)
X = np.random.default_rng(0).normal(size=(4, 2))  # as vectors, as pairs, or as two parts each


def scaled_inside(k, name):
    return replace(k, **{name: 3 * k.children[name]})


@pytest.mark.parametrize(
    "k",
    [2 * G, G * P, G**0, G**1, G**3, G.on(np.sin), kc.tensor(G, P), kc.convolution(G, list)],
    ids=repr,
)
def test_a_factor_before_a_child_scales_the_rule_by_its_homogeneity(k):
    assert k.children
    for name in k.children:
        assert_allclose(scaled_inside(k, name).gram(X), 3**k.homogeneity * k.gram(X))


@pytest.mark.parametrize("k", [G + P, kc.direct_sum(G, P), kc.exp(G), P.normalized()], ids=repr)
def test_a_rule_that_no_child_scales_has_no_homogeneity(k):
    assert k.homogeneity == 0


@pytest.mark.parametrize("k", [G + P, kc.direct_sum(G, P)], ids=repr)
def test_an_additive_rule_is_the_sum_of_its_children_on_the_points_that_they_see(k):
    (first, _), (second, _) = k._seen(X, np.zeros(4))
    assert k.additive
    assert_allclose(k.gram(X), G.gram(first) + P.gram(second))


def test_each_part_of_a_convolution_has_the_target_of_its_point():
    k = kc.convolution(G, list)
    [(parts, targets)] = k._seen(k.read([[1, 2], [], [3]]), np.array([10, 20, 30]))
    assert parts.ravel().tolist() == [1, 2, 3]
    assert targets.tolist() == [10, 10, 30]
