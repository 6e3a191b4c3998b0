"""For each statement, whether it holds on an example. `n` is the number that the paper prints.

Each docstring gives its statement in short, be that true or false.
A false statement is tried on the counterexample of the marking scheme, where that names one.
"""

import itertools
import math

import numpy as np
from scipy.stats import binom, multivariate_normal, norm
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, WhiteKernel

import kerncourse as kc
from exams.exact import fit_svm, floats, least, semidefinite

# Points on a line with overlapping classes, so that an SVM needs slack.
X = floats([-3, -2, -1, 0.5, 0, 1, 2, 3])
Y = floats([-1, -1, -1, -1, 1, 1, 1, 1])
LINEAR = np.outer(X, X)
GAUSSIAN = kc.Gaussian(1).gram(X)
DIFFERENCES = np.subtract.outer(X, X)
NOISE = 0.25  # the variance of a process's noise
CLOSE = 1e-3  # what the solvers may miss by
CHANCE = 0.5  # the accuracy of guessing between two classes
FAR_ABOVE_CHANCE = 0.75  # halfway to a perfect score

Verdict = bool | np.bool_


def _close(a: object, b: object) -> bool:
    return np.allclose(floats(a), floats(b), atol=CLOSE)


def _decision_values(K: np.ndarray, C: float) -> np.ndarray:
    beta, b = fit_svm(K, Y, C)
    return K @ beta + b


def _hinge(values: np.ndarray) -> np.ndarray:
    return np.maximum(0, 1 - Y * values)


def _predict(x: np.ndarray, y: np.ndarray, at: float) -> tuple[float, float]:
    """The mean and the variance of a new observation."""
    process = GaussianProcessRegressor(RBF(1) + WhiteKernel(NOISE), optimizer=None)
    mean, deviation = process.fit(x[:, None], y).predict([[at]], return_std=True)
    return mean[0], deviation[0] ** 2


# Chapters 1 to 5


def linear_memory(n: int) -> Verdict:
    """n times the points need n times the memory."""
    return kc.Linear().gram(np.tile(X, n)).size == n * LINEAR.size


def positive_entries(n: int) -> Verdict:
    """A symmetric matrix of positive entries is semidefinite."""
    return semidefinite([[1, n], [n, 1]])


def positive_eigenvalues(n: int) -> Verdict:
    """A Gram matrix on distinct points has only positive eigenvalues."""
    return np.linalg.matrix_rank(kc.Linear().gram(np.arange(n))) == n


def negative_value(n: int) -> Verdict:
    """A kernel can take the value −n."""
    return kc.Linear()(-1, n) == -n


def zero_row(n: int) -> Verdict:
    """If k(x, x) = 0, then k(x, y) = 0 for all y."""
    return not any(semidefinite([[0, value], [value, n]]) for value in (-1, -0.01, 0.01, 1))


def unique_map(n: int) -> Verdict:
    """A kernel has only one feature map."""
    return not _close(np.outer(-X, -X), LINEAR)


def bounded(n: int) -> Verdict:
    """If k(x, x) ≤ n everywhere, then k(x, y) ≥ −n."""
    return not semidefinite([[n, -n - CLOSE], [-n - CLOSE, n]])


def lower_degrees(n: int) -> Verdict:
    """(xy)² has the linear features too, and so tells x from −x."""
    k = kc.Polynomial(2)
    return k(n, n) - 2 * k(n, -n) + k(-n, -n) > 0


def sigmoid(n: int) -> Verdict:
    """tanh(xy − n) is a kernel."""
    return semidefinite(np.tanh(LINEAR - n))


def sphere(n: int) -> Verdict:
    """Under a Gaussian kernel, all images have the same length."""
    return _close(kc.Gaussian(1)(0, 0), kc.Gaussian(1)(n, n))


def large_gamma(n: int) -> Verdict:
    """As γ grows, all entries of a Gaussian Gram matrix tend to 1."""
    return _close(kc.Gaussian.from_gamma(1e6).gram(X), 1)


def any_labels(n: int) -> Verdict:
    """A Gaussian kernel separates every labelling of distinct points."""
    K = kc.Gaussian(1).gram(np.arange(n))
    labellings = floats(list(itertools.product([-1, 1], repeat=n))).T
    return _close(K @ np.linalg.pinv(K) @ labellings, labellings)


def matrix_product(n: int) -> Verdict:
    """The Gram matrix of a product is the matrix product."""
    return _close((kc.Linear() * kc.Gaussian(1)).gram(X), LINEAR @ GAUSSIAN)


def any_distance(n: int) -> Verdict:
    """exp(−γ d²) is a kernel for every metric d, such as the city-block distance."""
    corners = floats([[0, 0], [0, 1], [1, 1], [1, 0]])
    distances = abs(corners[:, None] - corners).sum(axis=2)
    return semidefinite((2 / 3) ** (distances**2))


def no_difference(n: int) -> Verdict:
    """The difference of two different kernels is never a kernel."""
    return not semidefinite(n * LINEAR - LINEAR)


def shifted_square(n: int) -> Verdict:
    """(k + n)² − n is a kernel."""
    return all(semidefinite((K + n) ** 2 - n) for K in (LINEAR, GAUSSIAN))


def pairs_suffice(n: int) -> Verdict:
    """A function that is semidefinite on all pairs of points is a kernel."""
    box = floats([[abs(x - y) <= 1 for y in range(3)] for x in range(3)])
    pairs = itertools.combinations(range(3), 2)
    return semidefinite(box) or not all(semidefinite(box[np.ix_(pair, pair)]) for pair in pairs)


def negative_outer(n: int) -> Verdict:
    """f(x) f(y) is a kernel even for a negative f."""
    return semidefinite(np.outer(-np.exp(X), -np.exp(X)))


def overlaps(n: int) -> Verdict:
    """The spectrum kernel counts overlapping words."""
    return kc.Spectrum(2)("A" * n, "AA") == n - 1


def distinct_features(n: int) -> Verdict:
    """Different strings of one length have different images."""
    k = kc.Spectrum(2)
    return k("ABA", "ABA") - 2 * k("ABA", "BAB") + k("BAB", "BAB") > 0


def short_string(n: int) -> Verdict:
    """A string shorter than the order has k(x, x) = 0."""
    x = "A" * (n - 1)
    return kc.Spectrum(n)(x, x) == 0


def all_graphs(n: int) -> Verdict:
    """Weisfeiler–Lehman tells apart any two graphs, such as a ring and two triangles."""

    def colours(neighbours: list[tuple[int, int]]) -> list[str]:
        now = ["A"] * len(neighbours)
        for _ in neighbours:  # no more rounds than nodes can add anything
            now = [f"{now[i]}({sorted(now[j] for j in near)})" for i, near in enumerate(neighbours)]
        return sorted(now)

    ring = [((i - 1) % 6, (i + 1) % 6) for i in range(6)]
    triangles = [((i - 2) % 6, (i + 2) % 6) for i in range(6)]
    return colours(ring) != colours(triangles)


def angles(n: int) -> Verdict:
    """cos(n(x − y)) is a kernel with the period 2π."""
    K = np.cos(n * DIFFERENCES)
    return semidefinite(K) and _close(np.cos(n * (DIFFERENCES + 2 * np.pi)), K)


# Chapters 6 to 9


def dropped_half(n: int) -> Verdict:
    """Minimising ‖w‖² + n Σ ξᵢ gives the SVM with C = n/2."""

    def objective(unknowns: np.ndarray) -> float:
        w, _, xi = np.split(unknowns, [1, 2])
        return w @ w + n * xi.sum()

    def constraints(unknowns: np.ndarray) -> np.ndarray:
        w, b, xi = np.split(unknowns, [1, 2])
        return np.concatenate([Y * (w * X + b) - 1 + xi, xi])

    w, *_ = least(objective, np.zeros(2 + len(X)), constraints)
    beta, _ = fit_svm(LINEAR, Y, n / 2)
    return _close(w, beta @ X)


def errors_support(n: int) -> Verdict:
    """Every misclassified training point is a support vector."""
    beta, b = fit_svm(LINEAR, Y, n)
    is_error = Y * (LINEAR @ beta + b) < 0
    return is_error.any() and (beta[is_error] != 0).all()


def on_the_margin(n: int) -> Verdict:
    """Every support vector has y f(x) = 1."""
    beta, b = fit_svm(LINEAR, Y, n)
    return _close((Y * (LINEAR @ beta + b))[beta != 0], 1)


def new_points_alone(n: int) -> Verdict:
    """New points with the same Gram matrix, such as X and −X, get the same decision values."""
    beta, _ = fit_svm(LINEAR, Y, n)
    return _close(np.outer(X, X) @ beta, np.outer(-X, X) @ beta)


def wide_is_linear(n: int) -> Verdict:
    """At a fixed C, a very wide Gaussian gives the linear SVM, and not a flat f."""
    wide = _decision_values(kc.Gaussian(1000).gram(X), n)
    return np.ptp(wide) > np.ptp(_decision_values(LINEAR, n)) / 2


def narrower(n: int) -> Verdict:
    """A larger C never widens the margin."""

    def squared_norm(C: float) -> float:
        beta, _ = fit_svm(GAUSSIAN, Y, C)
        return float(beta @ GAUSSIAN @ beta)

    return all(squared_norm(n * C) >= squared_norm(C) - CLOSE for C in (0.1, 1))


def same_price(n: int) -> Verdict:
    """With λ = 1/C, the objective of Pegasos is a multiple of the SVM's."""

    def ratio(w: float) -> float:
        losses = _hinge(w * X)
        return (w * w / 2 + n * losses.sum()) / (w * w / (2 * n) + losses.mean())

    return _close(ratio(0), ratio(1))


def single_step(n: int) -> Verdict:
    """A feasible step in the dual can change one coefficient alone."""
    beta, _ = fit_svm(LINEAR, Y, n)
    return any(_close((beta + step).sum(), 0) for step in np.eye(len(X)))


def certificate(n: int) -> Verdict:
    """The dual value is a lower bound on the optimum, here for the feasible α = (t, …, t)."""
    beta, b = fit_svm(LINEAR, Y, n)
    optimum = beta @ LINEAR @ beta / 2 + n * _hinge(LINEAR @ beta + b).sum()
    t = np.linspace(0, n, 1000)
    dual_values = t * len(X) - t**2 * (Y @ LINEAR @ Y) / 2
    return (dual_values <= optimum).all()


def variance_of_targets(n: int) -> Verdict:
    """Larger targets raise the posterior variance."""
    return _predict(X, n * Y, 1.5)[1] > _predict(X, Y, 1.5)[1] + CLOSE


def noise_stays(n: int) -> Verdict:
    """The variance of a new observation never falls below the noise."""
    many = np.zeros(10 * n)
    return _predict(many, many, 0)[1] >= NOISE


def trend(n: int) -> Verdict:
    """Far from the data, the posterior mean continues their trend."""
    return _predict(X, X, 10 * n)[0] > X.max()


def no_inverse(n: int) -> Verdict:
    """The log evidence depends on y through −½ yᵀCy."""
    C = GAUSSIAN + NOISE * np.eye(len(X))
    density = multivariate_normal(cov=C)
    return _close(density.logpdf(Y) - density.logpdf(0 * Y), -Y @ C @ Y / 2)


def switched_off(n: int) -> Verdict:
    """Under ARD, an input with a very long length scale hardly matters."""
    return _close(kc.ARD([1, 1000]).gram(np.column_stack([X, Y])), GAUSSIAN)


def repeated_input(n: int) -> Verdict:
    """Two noisy observations at one input make the covariance singular."""
    return np.linalg.matrix_rank(kc.Gaussian(1).gram([n, n]) + NOISE * np.eye(2)) < 2


# Chapters 10 to 17


def centred_inputs(n: int) -> Verdict:
    """Inputs with the mean 0 have images with the mean 0."""
    return kc.Polynomial(2).gram([-n, n]).mean() == 0


def positive_mmd(n: int) -> Verdict:
    """Two samples from one distribution have the MMD 0."""
    first, second = np.random.default_rng(n).normal(size=(2, 20))
    k = kc.Gaussian(1)
    return _close(k.gram(first).mean() + k.gram(second).mean(), 2 * k.gram(first, second).mean())


def blind_mmd(n: int) -> Verdict:
    """With the linear kernel, different distributions can have the MMD 0."""
    weights = floats([1, 1, -1, -1]) / 2
    return weights @ kc.Linear().gram([-1, 1, -n, n]) @ weights == 0


def subsampling(n: int) -> Verdict:
    """A Nyström model is the model that is trained on the landmarks alone."""
    x = np.arange(2.0 * n)
    y = (-1) ** x  # the landmarks, every other point, all have the target 1
    columns = kc.Gaussian(1).gram(x, x[::2])
    W = columns[::2]
    nystroem = np.linalg.solve(columns.T @ columns + W, columns.T @ y)
    return _close(nystroem, np.linalg.solve(W + np.eye(n), y[::2]))


def frequencies(n: int) -> Verdict:
    """The Gaussian of width n has random frequencies of standard deviation 1/n."""
    omega = norm(scale=1 / n).ppf(np.arange(0.5, 10_000) / 10_000)  # evenly spread quantiles
    return _close(np.cos(omega * n).mean(), kc.Gaussian(n)(0, n))


def winner(n: int) -> Verdict:
    """The best score of n models estimates that model's accuracy. Here all of them guess."""
    points = 20
    # The mean of a count is the sum of its tail probabilities.
    best_exceeds = 1 - binom(points, CHANCE).cdf(np.arange(points)) ** n
    return _close(best_exceeds.sum() / points, CHANCE)


def leakage(n: int) -> Verdict:
    """Columns of noise that were picked on all the data score far above chance."""
    y = np.resize([-1, 1], 40)
    noise = np.random.default_rng(n).normal(size=(len(y), 1000))
    by_match = np.argsort(abs(y @ noise))
    picked = noise[:, by_match[-20:]]
    K = picked @ picked.T
    left_out = K @ y - K.diagonal() * y  # each row is judged by the other rows
    return (np.sign(left_out) == y).mean() > FAR_ABOVE_CHANCE


def line_to_plane(n: int) -> Verdict:
    """A radial kernel on the line, such as the triangle, is one in the plane."""
    grid = floats(list(itertools.product(range(9), repeat=2))) / math.sqrt(2)
    distances = np.linalg.norm(grid[:, None] - grid, axis=2)
    return semidefinite(np.maximum(0, 1 - distances))


def probability(n: int) -> Verdict:
    """An SVM's decision value is a probability."""
    values = _decision_values(LINEAR, n)
    return values.min() >= 0 and values.max() <= 1


def uncorrelated(n: int) -> Verdict:
    """Uncorrelated variables are independent."""
    x = floats([-n, 0, n])
    y = x**2
    is_independent = _close(np.mean((x == 0) & (y == 0)), np.mean(x == 0) * np.mean(y == 0))
    return is_independent or not _close(np.cov(x, y)[0, 1], 0)
