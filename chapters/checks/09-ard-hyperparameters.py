"""What the text of Chapter 9 is checked against."""

# Parameters are filled by name, and the text calls the length scale l.
# ruff: noqa: E741

import numpy as np
from scipy.linalg import cholesky
from scipy.optimize import minimize_scalar
from scipy.stats import multivariate_normal, norm

import kerncourse as kc
from chapters.checks.shared_processes import (
    share_within,  # noqa: F401
    slope_of,
)
from tools.text import each, varying

# Plain tools


def log_density(C, y):
    """SciPy's log-density of y under 𝒩(0, C)."""
    return multivariate_normal(cov=C).logpdf(y)


def hyperparameter_count(d):
    """The numbers that the package tunes for d inputs: those of the kernel, and the noise."""
    return len((1.0 * kc.ARD([1] * d)).log_parameters) + 1


# One length scale for each input


def three_observations(some):
    """The package's ARD kernel on three points in the plane, with random hyperparameters."""
    points = some.real(3, 2)
    lengths = some.positive(2)
    lam, sigma_y = some.positive(2)
    K = (1 / lam * kc.ARD(lengths)).gram(points)
    C = K + sigma_y**2 * np.eye(3)
    settings = dict(d=2, lam=lam, l=lengths, sigma_y=sigma_y)
    return settings | dict(x_=points, K=K, I=np.eye(3), C=C, C_theta=C)


def variance_of_a_difference(ard_covariance, twice, difference, lam, sigma_y):
    """Of two measurements at one point, from the chapter's covariance matrix."""
    return difference @ ard_covariance(twice, [1], lam, sigma_y**2) @ difference


def same_point_twice(twice):
    """Two different observations whose points are equal."""
    return dict(x_=twice, i=1, j=2)


# The marginal likelihood


def random_bet(some, y):
    """Three targets, a covariance matrix and SciPy's density. The line's targets are kept."""
    C = some.psd(3)
    targets = some.real(3)
    matrices = dict(C=C, C_theta=C, L=cholesky(C, lower=True), law=(np.zeros(3), C))
    evidence = dict(theta=None, cal_L=lambda theta: log_density(C, targets))
    return matrices | evidence | dict(N=3, y=targets, y_line=y)


def three_bets(observed):
    """The three length scales of the figure, of which the middle one wins."""

    def cal_L(length):
        return kc.log_marginal_likelihood(kc.ARD([length]), 0.01, [0, 1], observed)

    return dict(theta=each([0.2, 1.5, 10]), cal_L=cal_L, theta_star=1.5)


def two_by_hand(y):
    """The matrix of Example 8.2, and the package's evidence for the printed targets."""
    k = kc.Gaussian.from_gamma(np.log(2))
    noise = 1 / 2
    C = k.gram([0, 1]) + noise * np.eye(2)
    return dict(C=C, C_theta=C, by_the_package=kc.log_marginal_likelihood(k, noise, [0, 1], y))


def best_length(X, y_line, lam, true_noise):
    """Where the package's evidence for the twenty points peaks, by a search."""

    def loss(length):
        return -kc.log_marginal_likelihood(1 / lam * kc.ARD([length]), true_noise**2, X, y_line)

    return minimize_scalar(loss, bounds=(0.3, 2)).x


def one_normal_variable(some):
    """A value, a standard deviation, and the part of SciPy's log-density that holds the value."""
    y, sigma = some.positive(2)
    return dict(y=y, sigma=sigma, data_term=norm.logpdf(y, 0, sigma) - norm.logpdf(0, 0, sigma))


# The gradient


def moving_matrix(some):
    """A covariance matrix that follows a number t, and SciPy's log-density along the way."""
    start = some.psd(3) + np.eye(3)
    direction = some.psd(3)
    y = some.real(3)
    t = 0.3

    def matrix(t):
        return start + t * direction

    def height(t):
        return log_density(matrix(t), y)

    moving = dict(C=varying(matrix), cal_L=varying(height), c=varying(lambda t: 2 + t**2))
    return moving | dict(t=t, y=y, I=np.eye(3), measured_slope=slope_of(height, t))


def moving_length(some):
    """The package's Gram matrix of two points at the distance r, as it follows its length scale."""
    r, length = some.positive(2)
    return dict(r=r, l=length, i=1, j=2, K=varying(lambda l: kc.ARD([l]).gram([0, r])))


def log_hyperparameters(some):
    """A length and a noise, and the vector that the chapter's code would take for them."""
    length, sigma_y = some.positive(2)
    vector = np.append(kc.ARD([length]).log_parameters, 2 * np.log(sigma_y))
    return dict(l=length, sigma_y=sigma_y, theta=vector)


# Real data


def two_sided_quantile(share):
    """The number of standard deviations within which this share of a normal distribution lies."""
    return norm.interval(share)[1]


def evidence_lost(composed, rough):
    """How much lower the log evidence is with the Matérn trend, to the nearest whole number."""
    return round(composed.log_marginal_likelihood_ - rough.log_marginal_likelihood_)


# Exercises


def entries_by_hand(p, q, r, l, lam, sigma_y):
    """The package's covariance matrix of the printed points, for any length scales."""

    def covariance(lengths):
        return (1 / lam * kc.ARD(lengths)).gram([p, q, r]) + sigma_y**2 * np.eye(3)

    return dict(covariance=covariance, C=covariance(l))


def scaled_matrix(some):
    """A matrix B times a scale s. The best scale is found by a search on SciPy's density."""
    B = some.psd(4)
    y = some.real(4)
    s = some.positive()

    def height(s):
        return log_density(s * B, y) - log_density(B, 0 * y)

    s_star = np.exp(minimize_scalar(lambda t: -height(np.exp(t)), tol=1e-12).x)
    fit = log_density(s_star * B, y) - log_density(s_star * B, 0 * y)
    problem = dict(B=B, y=y, s=s, C=s * B, N=4, I=np.eye(4))
    return problem | dict(height=height, s_star=s_star, fit_at_the_top=fit)


def points_far_apart(y, l):
    """Four points that lie hundreds of length scales apart, and the package's gradient there."""
    points = 300 * np.arange(4)
    y = y[:4]
    lam = 2
    sigma_y = 0.3
    k = 1 / lam * kc.ARD([l])

    def height(l):
        return kc.log_marginal_likelihood(1 / lam * kc.ARD([l]), sigma_y**2, points, y)

    _, (_, by_length, _) = kc.log_marginal_likelihood(k, sigma_y**2, points, y, gradient=True)
    settings = dict(lam=lam, sigma_y=sigma_y, I=np.eye(4), packaged_slope=by_length)
    return settings | dict(C=k.gram(points) + sigma_y**2 * np.eye(4), cal_L=varying(height))


def rough_kernel(some):
    """The package's roughest Matérn kernel on three points, as it follows its length scale."""
    x = some.real(3)
    y = some.real(3)
    noise = 0.1

    def gram(l):
        return kc.Matern(l, nu=0.5).gram(x)

    def height(l):
        return kc.log_marginal_likelihood(kc.Matern(l, nu=0.5), noise, x, y)

    moving = dict(
        K=varying(gram), cal_L=varying(height), u=varying(lambda l: -np.log(gram(l)[0, 1]))
    )
    return moving | dict(x=x, y=y, l=some.positive(), noise=noise)


def three_in_order(some):
    """Three points, and the covariance matrix of their targets."""
    k = 2 * kc.Gaussian(1)
    points = some.real(3)
    sigma_y = 0.3
    return dict(k=k, x_=points, sigma_y=sigma_y, C=k.gram(points) + sigma_y**2 * np.eye(3))


def chain_of_predictions(some, k, x_, sigma_y, C, one_step_scores_solution):
    """The density p: SciPy's for all targets at once, the solution's for one given the earlier."""

    def p(target, *earlier):
        if np.ndim(target):
            return np.exp(log_density(C, target))
        seen = np.array([*earlier, target])
        return np.exp(one_step_scores_solution(k, sigma_y**2, x_[: len(seen)], seen)[-1])

    return dict(y=some.real(3), p=p)
