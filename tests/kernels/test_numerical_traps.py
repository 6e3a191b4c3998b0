"""Values stay right where the plain formula would cancel, overflow or underflow."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist

import kerncourse as kc

ONE_WIDTH = math.exp(-0.5)


@pytest.mark.parametrize("inputs", [1, 3, 4, 20])
@pytest.mark.parametrize("others", [[], [365 * 86400], [365 * 86400, 5e7, 9e7]])
def test_unix_times_a_second_apart(inputs, others):
    X = np.full((2 + len(others), inputs), 1.7e9)
    X[:, 0] += [0, 1, *others]
    for K in kc.Gaussian(1).gram(X), kc.Gaussian(1).gram(X, X.copy()):
        assert K[0, 1] == pytest.approx(ONE_WIDTH, rel=1e-15)
        assert_array_equal(K.diagonal(), 1)


def test_float32_is_computed_in_float64():
    K = kc.Gaussian(1).gram(np.array([1e4, 1e4 + 1], dtype=np.float32))
    assert_allclose(K, [[1, ONE_WIDTH], [ONE_WIDTH, 1]], rtol=1e-15)


@pytest.mark.parametrize("clusters", [2, 150])
def test_tight_clusters_far_apart_across_many_tiles(clusters):
    rng = np.random.default_rng(0)
    X = 1e7 * rng.normal(size=(clusters, 5))[np.arange(600) % clusters] + rng.normal(size=(600, 5))
    expected, k = np.exp(-cdist(X, X, "sqeuclidean") / (2 * 1.7**2)), kc.Gaussian(1.7)
    assert_allclose(k.gram(X), expected, rtol=1e-12)
    assert_allclose(k.gram(X[:300], X[100:]), expected[:300, 100:], rtol=1e-12)


def test_gram_matrix_is_exactly_symmetric_and_duplicates_give_one():
    X = np.tile(np.random.default_rng(0).normal(size=(300, 8)), (2, 1))
    K = kc.Matern(3, 0.5).gram(X)
    assert_array_equal(K, K.T)
    assert_array_equal(K.diagonal(300), 1)
    assert_allclose(K, np.exp(-cdist(X, X) / 3), rtol=1e-12)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_units(unit):
    assert kc.Gaussian(unit)(np.zeros(5), unit * np.eye(5)[0]) == pytest.approx(ONE_WIDTH)


@pytest.mark.parametrize("k", [kc.Gaussian(1), kc.Matern(1, 2.5), kc.ARD(np.ones(5))])
def test_points_too_far_apart_to_square(k):
    X = np.outer([0, 1e200, 2e200, 3e200], np.ones(5))
    assert_array_equal(k.gram(X[:2]), np.eye(2))
    assert_array_equal(k.gram(X), np.eye(4))
    assert_array_equal(k.gradient(X, np.ones((4, 4))), 0)


def test_ard_gradient_on_inputs_that_span_many_length_scales():
    X = np.array([[1.7e9, 0], [1.7e9 + 2, 1], [1.7e9 + 3e9, 0]])
    gradient = kc.ARD([2, 0.5]).gradient(X, np.ones((3, 3)))
    assert_allclose(gradient, 2 * math.exp(-2.5) * np.array([1, 4]), rtol=1e-12)


def test_periodic_far_from_the_origin():
    assert kc.Periodic(1, 4)(4e14, 4e14 + 1) == pytest.approx(math.exp(-1), rel=1e-14)


@pytest.mark.parametrize("size", [1e100, 1e-100])
def test_normalising_huge_and_tiny_values(size):
    k, X = kc.Linear().normalized(), size * np.array([[3, 4], [5, 0]])
    assert_allclose(k.gram(X), [[1, 0.6], [0.6, 1]])
    assert_allclose(k.gram(X, X[:1]), [[1], [0.6]])


def test_an_item_without_features_gets_a_zero_row():
    k, X = kc.Spectrum(2).normalized(), ["", "a", "ab"]
    assert_array_equal(k.gram(X), np.diag([0, 0, 1]))
    assert_array_equal(k.diag(X), [0, 0, 1])


def test_integers_do_not_wrap_around():
    assert kc.Polynomial(2)([10**9], [10**9]) == pytest.approx(1e36)
    assert kc.Custom(lambda x, y: 2 ** (x * y)).gram(np.array([10]))[0, 0] == 2.0**100


@pytest.mark.parametrize(
    "k",
    [
        kc.Polynomial(200),
        kc.exp(kc.Linear()),
        kc.exp(kc.Linear()).normalized(),
        kc.Linear() ** 200,
        1e308 * kc.Linear(),
        kc.Custom(lambda x, y: math.exp(x * y)),
        kc.Custom(lambda x, y: int(x) ** 999),
        kc.outer(np.exp),
    ],
    ids=repr,
)
def test_overflow_is_an_error(k):
    for call in k.gram, k.diag:
        with pytest.raises(ValueError, match="overflows"):
            call([1.0, 1000.0])


@pytest.mark.parametrize("k", [kc.Gaussian(1e-300), kc.RationalQuadratic(1, 1e-3)], ids=repr)
def test_a_distance_that_overflows_is_an_error_where_it_matters(k):
    with pytest.raises(ValueError, match="overflows"):
        k.gram([0, 1e200])


def test_large_finite_entries_are_no_overflow():
    assert_array_equal(kc.Constant(1e308).gram([1, 2]), 1e308)


def test_a_convolution_of_points_without_parts():
    k = kc.convolution(kc.Gaussian(1), list)
    assert_array_equal(k.gram([[], []]), np.zeros((2, 2)))
    assert_array_equal(k.gram([[1.0]], [[]]), [[0]])
    assert_array_equal(k.gradient([[]], np.ones((1, 1))), [0])


def test_the_ard_gradient_is_accurate_for_close_pairs_far_from_the_mean():
    # Only the two pairs at distance 1 count, each twice, with ∂k/∂log l = exp(−1/2).
    X = np.array([[-1e9], [-1e9 + 1], [0], [1e9 - 1], [1e9]])
    assert kc.ARD([1]).gradient(X, np.ones((5, 5))) == pytest.approx([4 * math.exp(-0.5)])


def test_an_overflow_on_either_side_of_a_matrix_is_an_error():
    ordinary, huge = np.zeros(4), np.full(4, 1e200)
    for X, Y in (ordinary, huge), (huge, ordinary):
        with pytest.raises(ValueError, match="length scale overflows"):
            kc.Gaussian(1e-300).gram(X, Y)


@pytest.mark.parametrize("size_of_x", [1, 2e153, 4e153, 1e154, 1e200])
@pytest.mark.parametrize("size_of_y", [1, 2e153, 4e153, 1e154, 1e200])
def test_points_around_the_size_at_which_squares_overflow(size_of_x, size_of_y):
    X = np.outer([-size_of_x, 0, 0, size_of_x], np.ones(5))
    Y = np.outer([-size_of_y, 0, size_of_y], np.ones(5))
    assert_allclose(kc.Gaussian(1).gram(X, Y), np.exp(-cdist(X, Y, "sqeuclidean") / 2))


def test_close_pairs_far_out_beside_a_point_at_the_centre():
    X = np.outer([-1e5, 0, 1e5], np.ones(5))
    Y = np.vstack([X[0] + 0.3, X[1] + 2, X[2] - 0.1, X[2] + 0.7])
    expected = np.exp(-cdist(X, Y, "sqeuclidean") / 2)
    assert_allclose(kc.Gaussian(1).gram(X, Y), expected, rtol=1e-12)


def test_a_square_matrix_of_two_samples_is_not_made_symmetric():
    X, Y = np.random.default_rng(0).normal(size=(2, 250, 5))
    assert_allclose(kc.Gaussian(1).gram(X, Y), np.exp(-cdist(X, Y, "sqeuclidean") / 2))


def test_a_tiny_gradient_is_not_drowned_by_the_diagonal():
    X = np.array([[0.1], [20.1], [61.7], [170.3]])  # only the first pair counts, at distance 20
    assert_allclose(kc.ARD([1]).gradient(X, np.ones((4, 4))), [2 * 400 * math.exp(-200)])


def test_the_gradient_of_the_roughest_matern_for_a_close_pair_far_from_the_mean():
    X = np.array([[0], [1e-9], [90]])  # ∂k/∂log l = r exp(−r), and the first pair counts twice
    assert_allclose(kc.Matern([1], 0.5).gradient(X, np.ones((3, 3))), [2e-9], rtol=1e-6)


@pytest.mark.parametrize("p, slope", [(0, 0), (1, 4), (2, 0)])
def test_the_gradient_of_a_power_where_its_base_is_zero(p, slope):
    k = kc.Polynomial(1, 4) ** p  # (xy + 4)ᵖ, at xy = −4
    assert k.gradient([2, -2], np.array([[0, 1], [0, 0]])).tolist() == [slope]


def test_the_smallest_normal_float_can_still_be_normalised():
    assert kc.Constant(np.finfo(float).tiny).normalized().gram([0, 1]).tolist() == [[1, 1], [1, 1]]
    assert kc.Subsequence(1, 2.0**-511)("a", "a") == np.finfo(float).tiny
