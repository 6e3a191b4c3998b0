"""What the text of Chapter 11 is checked against."""

import numpy as np
from scipy.integrate import quad
from scipy.optimize import brentq
from scipy.stats import cauchy, norm
from sklearn.linear_model import Ridge
from sklearn.preprocessing import PolynomialFeatures

import kerncourse as kc
from chapters.checks.shared_processes import (
    cholesky_operations,  # noqa: F401
    share_within,  # noqa: F401
)
from tools.text import over

# Plain tools


def normal_nodes(count):
    """Nodes and weights that average a smooth function of a standard normal number (Gauss)."""
    nodes, masses = np.polynomial.hermite_e.hermegauss(count)
    return nodes, masses / masses.sum()


def posterior_variance(k, noise, points, x):
    """The package's exact process at x. The variance does not depend on the targets."""
    points = np.reshape(points, (len(points), -1))
    process = kc.GaussianProcess(k, noise=noise, optimize=False).fit(points, np.arange(len(points)))
    return process.predict(np.reshape(x, (1, -1)), return_std=True)[1][0] ** 2


def feature_map(nystroem, k, landmarks):
    """The chapter's Nyström features, as a function of a single point."""
    features = nystroem(k, landmarks)
    return lambda x: features([x])[0]


# What n² and n³ cost


def small_gram_matrix(X):
    """A Gram matrix as NumPy stores it."""
    return dict(n=6, K=kc.Linear().gram(X[:6]))


def leading_eigenvectors(k, X, y):
    """Fifteen features for forty close points, and scikit-learn's ridge regression on them."""
    m = 15
    rho = 0.3
    K = k.gram(X[:40] / 6)
    values, U = np.linalg.eigh(K)
    Z = U[:, -m:] * np.sqrt(values[-m:])
    w = Ridge(rho, fit_intercept=False).fit(Z, y[:40]).coef_
    return dict(K=K, Z=Z, y=y[:40], rho=rho, I=np.eye(m), w=w)


# The Nyström method


def squared_lengths_at_landmarks(k, spots):
    """Of the shadows of the figure's first three landmarks."""
    return (kc.Nystroem(k, 3).fit_transform(spots[:3, None]) ** 2).sum(axis=1)


def explicit_shadows(some):
    """Three landmarks with explicit features, and projections found by least squares."""
    k = kc.Polynomial(2)
    landmarks = some.real(3, 3)
    x, x_prime = some.real(2, 3)

    def phi(x):
        return np.outer(x, x).ravel()

    span = np.transpose([phi(point) for point in landmarks])

    def heights(x):
        return np.linalg.lstsq(span, phi(x))[0]

    def p(x):
        return span @ heights(x)

    def r(x):
        return phi(x) - p(x)

    def hat_k(x, other):
        return p(x) @ p(other)

    def bf_k_c(x):
        return k.gram(landmarks, [x])[:, 0]

    kernel = dict(k=k, c=landmarks, W=k.gram(landmarks), bf_k_c=bf_k_c, x=x, x_prime=x_prime)
    shadows = dict(phi=phi, p=p, r=r, hat_k=hat_k, beta=heights(x), beta_prime=heights(x_prime))
    return kernel | shadows


def features_by_the_code(nystroem, k, c):
    """The chapter's features for those landmarks, whose own features form the root of W."""
    return dict(z=feature_map(nystroem, k, c), inverse_root=np.linalg.inv(nystroem(k, c)(c)))


def eigenvalues_of_both(W, inverse_root):
    """An eigenvalue of W, and the one that its inverse root has for the same eigenvector."""
    eigenvalues, U = np.linalg.eigh(W)
    u = U[:, -1]
    return dict(lam=eigenvalues[-1], of_the_root=u @ inverse_root @ u)


def one_landmark(nystroem, q):
    """The chapter's single feature for the landmark ABAB."""
    k = kc.Spectrum(q)
    features = nystroem(k, ["ABAB"])
    return dict(k=k, W=k("ABAB", "ABAB"), z=lambda string: features([string]).item())


# Random Fourier features


def normal_frequencies(some):
    """A Gaussian kernel in the plane, and a quadrature over its frequencies."""
    nodes, masses = normal_nodes(24)
    sigma = some.between(1.3, 2)
    x, x_prime = some.between(-1, 1, 2, 2)
    omegas = np.stack(np.meshgrid(nodes, nodes), axis=-1).reshape(-1, 2) / sigma
    chances = np.outer(masses, masses).ravel()
    moments = chances @ omegas, np.cov(omegas.T, aweights=chances, bias=True)

    kernel = dict(k=kc.Gaussian(sigma), sigma=sigma, x=x, x_prime=x_prime, I=np.eye(2))
    spectrum = dict(omegas=omegas, chances=chances, moments=moments)
    return kernel | spectrum | dict(E=over(omega=omegas, weights=chances))


def random_quadratic_form(some, k):
    """Weights for four points, and their Gram matrix."""
    return dict(a=some.real(4), K=k.gram(some.real(4, 2)))


def three_waves(fourier, sigma):
    """The chapter's features for three frequencies, reordered into pairs of cosine and sine."""
    M = 3
    d = 2
    features = fourier(sigma, d, 2 * M, np.random.default_rng(0))
    frequencies = np.random.default_rng(0).normal(scale=1 / sigma, size=(d, M)).T
    return dict(M=M, omega_=frequencies, z=lambda x: features(x).reshape(2, M).T.ravel())


def along_the_difference(k, sigma, x, x_prime, omegas, chances):
    """The spread s of the phase by quadrature, g from the package's kernel, and SciPy's density."""
    nodes, masses = normal_nodes(24)
    s = np.sqrt(chances @ (omegas @ (x - x_prime)) ** 2)

    def g(s):
        return k([0], [s * sigma])

    return dict(s=s, g=g, h=norm.pdf, t=0.7, E=over(t=nodes, weights=masses))


def width_from_frequencies(deviation):
    """The width of the Gaussian that normal frequencies with this standard deviation give."""
    nodes, masses = normal_nodes(24)
    distance = 0.3
    value = masses @ np.cos(deviation * nodes * distance)
    return brentq(lambda width: kc.Gaussian(width)(0, distance) - value, 0.05, 20)


def harmless_width():
    """The width at which the wrong frequencies give the right kernel."""
    return brentq(lambda sigma: width_from_frequencies(sigma) - sigma, 0.3, 3)


# Training on all points, and intervals at scale


def five_rows(nystroem, k, X, y):
    """The features of five points for three landmarks, one by one and as a matrix."""
    points = X[:5]
    landmarks = X[:3] + 0.2
    Z = nystroem(k, landmarks)(points)
    return dict(x_=points, y=y[:5], z=feature_map(nystroem, k, landmarks), Z=Z)


def two_variances(some, nystroem):
    """Both parts by exact processes: one on the features, one that has seen the landmarks."""
    k = kc.Gaussian(1.2)
    landmarks = np.array([-1, 0.3, 1.5])
    sigma_y = 0.4
    z = feature_map(nystroem, k, landmarks)
    Z = nystroem(k, landmarks)(some.real(6))

    def hat_v(x):
        return posterior_variance(kc.Linear(), sigma_y**2, Z, z(x))

    def v(x):
        return hat_v(x) + posterior_variance(k, 1e-12, landmarks, x)

    problem = dict(k=k, x=some.between(2, 3), sigma_y=sigma_y, I=np.eye(3))
    return problem | dict(z=z, Z=Z, hat_v=hat_v, v=v)


def dimensions_of_full_rank(some):
    """The dimensions in which six random points are linearly independent."""
    n = 6
    enough = [d for d in range(1, 9) if np.linalg.matrix_rank(some.real(n, d)) == n]
    return dict(n=n, d=np.array(enough))


# Exercises


def six_landmarks(some, nystroem):
    """The quadratic kernel in the plane, and its approximation from six random landmarks."""
    k = kc.Polynomial(2, c=1)
    x, x_prime = some.real(2, 2)
    z = feature_map(nystroem, k, np.random.default_rng(0).normal(size=(6, 2)))
    return dict(k=k, x=x, x_prime=x_prime, hat_k=lambda x, other: z(x) @ z(other))


def monomials(x):
    """scikit-learn's monomials of x, up to degree two."""
    return PolynomialFeatures(2).fit_transform([x])[0]


def on_the_circle(k):
    """A point of the unit circle, and the rank of the Gram matrix of twenty such points."""
    angles = np.arange(20)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return dict(x=circle[1], rank=np.linalg.matrix_rank(k.gram(circle), 1e-8))


def two_waves(some):
    """By quadrature: the mean and the variance of one wave, and the variance of a mean of two."""
    nodes, masses = normal_nodes(30)
    k = kc.Gaussian(0.8)
    x = some.between(0.4, 1)
    x_prime = some.between(-0.2, 0)
    frequencies = nodes / k.sigma
    wave = np.cos(frequencies * (x - x_prime))
    kappa = masses @ wave
    of_one = masses @ (wave - kappa) ** 2
    of_two = masses @ (np.add.outer(wave, wave) / 2 - kappa) ** 2 @ masses

    problem = dict(k=k, x=x, x_prime=x_prime, kappa=kappa, M=2)
    variances = dict(variance_of_one=of_one, variance_of_two=of_two)
    return problem | variances | dict(E=over(omega=frequencies, weights=masses))


def frequencies_needed(goal):
    """For points far apart, whose phase is uniform: a wave's variance over the goal's square."""
    phases = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    return np.var(np.cos(phases)) / goal**2


def enough_frequencies(goal):
    """The least number of frequencies that meets the goal, and twice as many."""
    return dict(M=np.array([1, 2]) * frequencies_needed(goal))


def lost_at_a_point(some, nystroem):
    """Three landmarks, and the variance that an exact process keeps after seeing them."""
    k = kc.Gaussian(1.5)
    landmarks = some.real(3, 2)
    x = some.real(2)
    z = feature_map(nystroem, k, landmarks)
    lost = posterior_variance(k, 1e-10, landmarks, x)
    return dict(k=k, x=x, z=z, hat_k=lambda x, other: z(x) @ z(other), lost=lost)


def all_at_one_landmark(some, nystroem, sparse_process):
    """Five measurements at the only landmark: v̂ by the chapter's code, v by the exact process."""
    k = kc.Gaussian(0.8)
    c = 0.3
    x = some.between(0.7, 1.5)
    n = 5
    sigma_y = 0.6
    _, (alone,), (lost,) = sparse_process(k, [c], [c] * n, np.ones(n), sigma_y**2, [x])
    features = nystroem(k, [c])

    def v(x):
        return posterior_variance(k, sigma_y**2, [c] * n, x)

    problem = dict(k=k, c=c, x=x, n=n, sigma_y=sigma_y)
    variances = dict(hat_v=lambda x: alone, v=v, lost=lost)
    return problem | variances | dict(z=lambda x: features([x]).item(), Z=features([c] * n))


def cauchy_frequencies(some):
    """The package's Laplace kernel, and SciPy's Cauchy density."""
    length = some.positive()
    points = dict(x=some.between(0.5, 1), x_prime=some.between(-1, -0.2), omega=some.real())
    return points | dict(l=length, k=kc.Matern(length, 0.5), h=cauchy(scale=1 / length).pdf)


def cauchy_length():
    """The length of the Laplace kernel that standard Cauchy frequencies give, by integration."""
    half, _ = quad(cauchy.pdf, 0, np.inf, weight="cos", wvar=1)
    return brentq(lambda length: kc.Matern(length, 0.5)(0, 1) - 2 * half, 0.1, 10)
