"""What the formulas in the list of common mistakes are checked against."""

import numpy as np
from sklearn.kernel_approximation import RBFSampler
from sklearn.metrics.pairwise import polynomial_kernel
from sklearn.svm import LinearSVC

import kerncourse as kc


def weighted_points(some):
    """Three points in the plane with weights, and their linear Gram matrix."""
    X = some.real(3, 2)
    return dict(X=X, x_=X, a=some.real(3), K=kc.Linear().gram(X))


def default_poly(x, x_prime, p):
    """scikit-learn's polynomial kernel with the two settings that the list names."""
    return polynomial_kernel([x], [x_prime], p, gamma=1, coef0=1)


def price_that_matches_pegasos(lam, ell):
    """Of some prices C, that at which scikit-learn's SVM is nearest to Pegasos with this λ."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ell, 2))
    y = np.sign(X[:, 0] + rng.normal(size=ell))
    pegasos = kc.Pegasos(kc.Linear(), lam=lam, steps=20_000, random_state=0).fit(X, y)

    def distance(C):
        svm = LinearSVC(C=C, loss="hinge", fit_intercept=False, random_state=0).fit(X, y)
        return np.linalg.norm(svm.decision_function(X) - pegasos.decision_function(X))

    return min([0.0125, 0.025, 0.05, 0.1, 0.2, 2], key=distance)


def three_observations(some):
    """Their covariance, and twice what the targets take from the package's log evidence."""
    X = some.real(3, 1)
    y = some.real(3)
    k = kc.Gaussian(2)
    noise = 1
    at_zero = kc.log_marginal_likelihood(k, noise, X, 0 * y)
    data_term = 2 * (at_zero - kc.log_marginal_likelihood(k, noise, X, y))
    return dict(y=y, C=k.gram(X) + noise * np.eye(3), data_term=data_term)


def spread_of_frequencies(sigma):
    """The standard deviation of scikit-learn's random frequencies for this width."""
    sampler = RBFSampler(gamma=kc.Gaussian(sigma).gamma, n_components=10**5, random_state=0)
    return sampler.fit([[0]]).random_weights_.std()
