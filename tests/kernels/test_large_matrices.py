"""A large matrix is worked on in tiles: the values are the same, and the memory is small."""

import operator
from functools import reduce

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import kerncourse as kc
from kerncourse import config
from kerncourse.kernels._fast import tiles
from tools.memory import peak_bytes

G, P, R = kc.Gaussian(2), kc.Periodic(1, 3), kc.RationalQuadratic(1, 2)
KERNELS = [
    2 * G + 3 * P * G + R + 1,
    kc.exp(G * (G + kc.Polynomial(2, 1).normalized())) ** 2,
    2 * kc.Matern([1, 2], 0.5),
    kc.tensor(2 * G + P, G) + G.on(np.sin),
]


def data(n):
    rng = np.random.default_rng(0)
    return rng.normal(size=(n, 2)), rng.normal(size=(n, n))


@pytest.mark.parametrize("k", [*KERNELS, kc.convolution(2 * G, lambda x: x[x > -0.5])], ids=repr)
def test_tiles_change_no_value(k, monkeypatch):
    X, W = data(410)
    K, gradient = k.gram(X), k.gradient(X, W)
    monkeypatch.setattr(tiles, "LARGE", 400)
    assert_allclose(tiled := k.gram(X), K, 1e-12)
    if k in KERNELS:
        assert_array_equal(tiled, tiled.T)
    assert_allclose(k.gradient(X, W), gradient, 1e-9)


@pytest.mark.parametrize("k, most", list(zip(KERNELS, [1.5, 1.5, 1.5, 3.2], strict=True)), ids=repr)
def test_few_matrices_are_held_at_once(k, most):
    X, W = data(1300)
    assert peak_bytes(lambda: k.gram(X)) < most * W.nbytes
    assert peak_bytes(lambda: k.gradient(X, W)) < 2.2 * W.nbytes


@pytest.mark.parametrize("join", [lambda k, term: k + term, lambda k, term: term + k])
def test_a_long_sum_holds_two_matrices_however_it_is_bracketed(join):
    X, W = data(300)
    k = reduce(join, [kc.Linear()] * 8)
    assert peak_bytes(lambda: k.gram(X)) < 2.5 * W.nbytes


def test_a_large_sum_shows_that_a_users_function_is_not_symmetric():
    x = np.arange(tiles.LARGE + 1.0)
    k = kc.Custom(operator.sub) + 1
    assert_array_equal(k.gram(x), np.subtract.outer(x, x) + 1)


def test_a_convolution_is_the_same_when_blocks_cut_through_its_points(monkeypatch):
    k, X = kc.convolution(G, list), [[], [1, 2, 3], [], [4], [5, 6, 7, 8, 9]]
    expected = [[sum(G(u, v) for u in x for v in y) for y in X] for x in X]
    monkeypatch.setattr(config, "BLOCK_BYTES", 8 * 4 * 9 * 2)
    assert_allclose(k.gram(X), expected)
