"""The log marginal likelihood and its gradient, against SciPy and finite differences."""

import numpy as np
import pytest
from scipy.linalg import LinAlgWarning
from scipy.stats import multivariate_normal
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as sk

import kerncourse as kc
from tools.memory import peak_bytes

rng = np.random.default_rng(0)
X = rng.normal(size=(12, 2))
X[1] = X[0]  # a duplicate
Y = rng.normal(size=12)
FAR = X + 1e3 * (np.arange(12) > 6)[:, None]  # Gaussian factors underflow between the two groups
G, M, A = kc.Gaussian(0.8), kc.Matern(1.3, 1.5), kc.ARD([0.7, 2.0])

STATIONARY = [
    G,
    A,
    M,
    kc.Matern(0.9, 0.5),
    kc.Matern(0.9, 2.5),
    kc.RationalQuadratic(0.9, 1.7),
    kc.Constant(0.6),
    2.5 * A,
    (2.5 * A).fixed("amplitude"),
    (2.5 * A).fixed("length_scales"),
    G.fixed(),
    0 * G + M,
    G + 0.4,
    1.5 * G + 0.5 * M,
    1.5 * G * M,
    (1.2 * A) ** 3,
    kc.exp(0.7 * G),
    (G + 0.3).normalized(),
    kc.tensor(G, 2 * M),
    kc.direct_sum(G, 2 * M),
    kc.convolution(1.5 * G, list),
    (2 * G).on(np.sin),
]
OTHERS = [
    kc.Linear(),
    kc.Polynomial(3, 0.7),
    kc.Polynomial(2, 0.7).normalized(),
    kc.Periodic(0.9, 1.7),
    kc.Periodic(0.9, 1.7).fixed("period"),
    kc.outer(sum) * G,
]


def assert_matches_finite_differences(kernel, X, y):
    def value(theta):
        C = kernel.with_log_parameters(theta[:-1]).gram(X) + np.exp(theta[-1]) * np.eye(len(y))
        return multivariate_normal(cov=C).logpdf(y)

    theta = np.append(kernel.log_parameters, np.log(0.3))
    steps = 1e-5 * np.eye(len(theta))
    expected = [(value(theta + h) - value(theta - h)) / 2e-5 for h in steps]
    ours, gradient = kc.log_marginal_likelihood(kernel, 0.3, X, y, gradient=True)
    assert ours == pytest.approx(value(theta))
    assert ours == kc.log_marginal_likelihood(kernel, 0.3, X, y)
    assert gradient == pytest.approx(expected, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("kernel", STATIONARY + OTHERS, ids=repr)
def test_finite_differences(kernel):
    assert_matches_finite_differences(kernel, X, Y)


@pytest.mark.parametrize("kernel", STATIONARY, ids=repr)
def test_finite_differences_where_a_factor_underflows(kernel):
    assert_matches_finite_differences(kernel, FAR, Y)


def test_finite_differences_on_strings():
    kernel = 2 * kc.Spectrum(2).normalized() + 0.3 * kc.Subsequence(2, 0.5) + G.on(len)
    assert_matches_finite_differences(kernel, ["abab", "baba", "", "abab", "aabba"], Y[:5])


@pytest.mark.parametrize(
    "ours, theirs, order",
    [
        (G, sk.RBF(0.8), [0]),
        (2.5 * A, 2.5 * sk.RBF([0.7, 2.0]), [0, 1, 2]),
        *[(kc.Matern(0.9, nu), sk.Matern(0.9, nu=nu), [0]) for nu in (0.5, 1.5, 2.5)],
        (kc.RationalQuadratic(0.9, 1.7), sk.RationalQuadratic(0.9, 1.7), [1, 0]),
        (kc.Periodic(0.9, 1.7), sk.ExpSineSquared(0.9, 1.7), [0, 1]),
        (kc.Polynomial(3, 0.7), (0.7 + sk.DotProduct(0, "fixed")) ** 3, [0]),
        (G * M + 0.4, sk.RBF(0.8) * sk.Matern(1.3, nu=1.5) + 0.4, [0, 1, 2]),
        ((1.2 * G) ** 2, (1.2 * sk.RBF(0.8)) ** 2, [0, 1]),
    ],
    ids=repr,
)
def test_scikit_learn_agrees(ours, theirs, order):
    x = X[:, :1] if isinstance(ours, kc.Periodic) else X
    peer = GaussianProcessRegressor(theirs + sk.WhiteKernel(0.3), alpha=0, optimizer=None).fit(x, Y)
    value, gradient = peer.log_marginal_likelihood(peer.kernel_.theta, eval_gradient=True)
    result = kc.log_marginal_likelihood(ours, 0.3, x, Y, gradient=True)
    assert result[0] == pytest.approx(value)
    assert result[1] == pytest.approx(gradient[[*order, -1]])


def test_the_data_term_needs_the_inverse():
    # C = [[2, 1], [1, 2]] and y = (1, 3) give |C| = 3, yᵀC⁻¹y = 14/3 and yᵀCy = 26.
    rest = -np.log(3) / 2 - np.log(2 * np.pi)
    value = kc.log_marginal_likelihood(kc.Gaussian(1), 1, [0, 0], [1, 3])
    assert value == pytest.approx(rest - 7 / 3)
    assert value != pytest.approx(rest - 13, abs=1)


def test_memory_does_not_grow_with_the_number_of_parameters():
    n, kernel = 600, 2 * kc.ARD([5.0] * 30)
    x, y = rng.normal(size=(n, 30)), rng.normal(size=n)
    peak = peak_bytes(lambda: kc.log_marginal_likelihood(kernel, 0.1, x, y, gradient=True))
    assert peak < 5 * 8 * n**2


def test_jitter_is_reported_and_enters_the_gradient():
    with pytest.warns(LinAlgWarning, match="jitter of 2.0e-12"):
        _, gradient = kc.log_marginal_likelihood(kc.Constant(2), 0, [0, 0], [1, 1], gradient=True)
    assert gradient == pytest.approx([-0.25, 0], abs=1e-3)
    with pytest.warns(LinAlgWarning):
        _, gradient = kc.log_marginal_likelihood(2 * G, 0, [0, 0], [1, 1], gradient=True)
    assert gradient == pytest.approx([-0.25, 0, 0], abs=1e-3)


@pytest.mark.parametrize(
    "kernel, noise, y, message",
    [
        ("rbf", 1, Y, "kernel must be a kernel"),
        (G, -1, Y, "noise must be 0 or positive"),
        (G, 0, Y, "Set noise above 0"),
        (G, 1, 1e200 * Y, "overflows"),
    ],
)
def test_bad_input(kernel, noise, y, message):
    with pytest.raises((TypeError, ValueError, OverflowError), match=message):
        kc.log_marginal_likelihood(kernel, noise, X, y)
