"""What the text of Chapter 10 is checked against."""

from itertools import combinations, product

import numpy as np
from sklearn.decomposition import PCA

import kerncourse as kc
from tools.text import each, over, varying

ROUNDING = 1e-9  # scores that differ by less are tied

# Centring in feature space


def on_the_parabola(some, numbers, middle):
    """The figure's seven images, centred by subtracting their mean."""
    n = len(numbers)
    images = np.vander(numbers, 3, increasing=True)[:, 1:]
    moved = images - images.mean(axis=0)
    ones = np.ones((n, 1))
    points = dict(x_=numbers, n=n, hat_mu=np.array(middle), moved=moved)
    matrices = dict(K=images @ images.T, tilde_K=moved @ moved.T, J=ones @ np.linalg.pinv(ones))
    return points | matrices | dict(I=np.eye(n), ones=np.ones(n), a=some.real(n))


def two_strings():
    """The package's counts of AB and BA in Example 10.1, centred by subtracting their mean."""
    k = kc.Spectrum(2)
    strings = ["ABAB", "BABA"]
    two = np.array([[k.counts(string)[word] for word in ("AB", "BA")] for string in strings])
    return dict(two=two, moved=two - two.mean(axis=0), G=k.gram(strings))


# Kernel PCA


def quadratic_features(x):
    """The features of (xᵀy)² in the plane."""
    return np.array([x[0] ** 2, np.sqrt(2) * x[0] * x[1], x[1] ** 2])


def second_axis(some, centre):
    """Six points with explicit features: w from scikit-learn's PCA, and u from the Gram matrix."""
    n = 6
    k = kc.Polynomial(2)
    points = some.real(n, 2)
    images = np.array([quadratic_features(x) for x in points])
    moved = images - images.mean(axis=0)
    pca = PCA(2).fit(images)
    w = pca.components_[1]

    K = k.gram(points)
    values, vectors = np.linalg.eigh(centre(K))
    u = vectors[:, -2] * np.sign(vectors[:, -2] @ images @ w)  # u and −u both do: follow w

    def z(x):
        return pca.transform([quadratic_features(x)])[0, 1]

    def bf_k(x):
        return k.gram(points, [x])[:, 0]

    problem = dict(x_=points, n=n, x_star=some.real(2), ones=np.ones(n), H=centre(np.eye(n)))
    features = dict(phi=quadratic_features, hat_mu=images.mean(axis=0), tilde_Phi=moved)
    axis = dict(S=np.cov(images.T, bias=True), w=w, z=z, along_w=pca.transform(images)[:, 1])
    kernel = dict(K=K, tilde_K=centre(K), bf_k=bf_k, lam=values[-2], u=u)
    return problem | features | axis | kernel | dict(alpha=np.linalg.pinv(moved.T) @ w)


def component_of_abab(kernel_pca):
    """Where the chapter's code puts the first string of Example 10.1."""
    _, components = kernel_pca(kc.Spectrum(2), ["ABAB", "BABA"], 1)
    return components(["ABAB"])[0, 0]


# The mean of a distribution


def powers_of_a_number(some):
    """A number, and NumPy's first two powers as its features."""
    return dict(x=some.real(), phi=lambda x: np.vander([x], 3, increasing=True)[0, 1:])


def two_small_samples(some):
    """Four numbers and three: their means by explicit features, and their MMD by the kernel."""
    k = kc.Polynomial(2, c=1)
    P = some.real(4)
    Q = some.real(3)

    def phi(x):
        return np.array([1, np.sqrt(2) * x, x**2])

    def MMD(P, Q):
        return np.sqrt(k.gram(P).mean() + k.gram(Q).mean() - 2 * k.gram(P, Q).mean())

    mu_P = np.mean([phi(x) for x in P], axis=0)
    mu_Q = np.mean([phi(x) for x in Q], axis=0)
    samples = dict(P=P, Q=Q, x_=P, n=len(P), m=len(Q), E_xsimP=over(x=P))
    return samples | dict(k=k, phi=phi, mu_P=mu_P, mu_Q=mu_Q, MMD=MMD)


def witness(some, k, P, Q, mu_P, mu_Q, MMD):
    """The witness of length 1: w from the features, and f from the kernel."""

    def f(x):
        return (k.gram(P, [x]).mean() - k.gram(Q, [x]).mean()) / MMD(P, Q)

    return dict(w=(mu_P - mu_Q) / MMD(P, Q), f=f, x=some.real())


def pooled_samples(k, P, Q, mu_P, mu_Q, weights):
    """The chapter's weights for the two samples, and the distance of their explicit means."""
    distance = np.linalg.norm(mu_P - mu_Q)
    return dict(a=weights(len(P), len(Q)), K=k.gram([*P, *Q]), hat_MMD=distance)


# A two-sample test


def twenty_splits(some, permutation_test):
    """Splits of points from one source, and the p-value that each would get as the real one."""
    B = 19
    _, tried = permutation_test(kc.Gaussian(0.7).gram(some.real(60)), 25, some.rng, B)
    ranks = np.array([np.mean(tried >= score) for score in tried])
    highest = ranks[np.argsort(-tried)[:5]]
    return dict(B=B, tried=tried, ranks=ranks, highest=highest, Pr=over(p=ranks), epsilon=0.25)


def least_p_value(permutation_test, B):
    """The chapter's test on two samples that lie completely apart."""
    return permutation_test(kc.Linear().gram(np.arange(40)), 20, np.random.default_rng(0), B)[0]


# Self-test and exercises


def line_with_this_eigenvalue(n, lam, kernel_pca):
    """The chapter's code on n numbers whose centred Gram matrix has the eigenvalue λ."""
    points = np.resize([1.0, -1.0], n) * np.sqrt(lam / n)
    _, components = kernel_pca(kc.Linear(), points, 1)
    return dict(first_component=components(points))


def three_by_hand(x_1, x_2, x_3, k, centre):
    """The leading eigenvector for the printed points, and their one feature, centred."""
    points = np.array([x_1, x_2, x_3])
    K = np.array([[k(a, b) for a in points] for b in points], float)
    values, vectors = np.linalg.eigh(centre(K))
    u = vectors[:, -1] * np.sign(vectors[0, -1])
    return dict(K=K, tilde_K=centre(K), lam=values[-1], u=u, v=points**2 - np.mean(points**2))


def second_of_four(some, oddness_solution):
    """One of four points under the linear kernel, with the solution's value for it."""
    points = some.real(4, 2)
    found = oddness_solution(kc.Linear(), points)[1]
    return dict(x_=points, i=2, phi=lambda x: x, hat_mu=points.mean(axis=0), by_the_solution=found)


def every_pair_of_samples(mmd2):
    """A source with two equally likely values, and averages over all samples that it can give."""
    k = kc.Gaussian(0.8)
    n = 3
    support = [0.0, 1.1]
    draws = list(product(support, repeat=2 * n))
    expected = np.mean([mmd2(k, draw[:n], draw[n:]) for draw in draws])
    grams = np.mean([k.gram(draw) for draw in draws], axis=0)
    E = over(x=np.repeat(support, 2), y=np.tile(support, 2))
    return dict(k=k, n=n, x=0.4, E=E, expected=expected, grams=grams)


def two_clouds(some):
    """Two uniform distributions on a few points, and their means under the linear kernel."""
    P = some.real(3, 2)
    Q = some.real(4, 2)
    return dict(P=P, Q=Q, mu_P=P.mean(axis=0), mu_Q=Q.mean(axis=0))


def moments_of_two_samples(some, k, mmd2):
    """Two samples on the line, their moments, and the chapter's MMD under the printed kernel."""
    x, y = some.real(2)
    P = some.real(3)
    Q = some.real(4)

    def MMD(P, Q):
        return np.sqrt(mmd2(kc.Custom(k), list(P), list(Q)))

    moments = dict(m_P=P.mean(), m_Q=Q.mean(), s_P=np.mean(P**2), s_Q=np.mean(Q**2))
    return moments | dict(x=x, y=y, P=P, Q=Q, MMD=MMD)


def both_moments(power, two, q, ends):
    """The mean of this power under each of the two printed distributions."""
    return [np.mean([x**power for x in two]), q * sum(x**power for x in ends)]


def all_splits(X, Y, mmd2):
    """The scores of all splits, the real one first, and the least p-value for n points each."""

    def listed(pool):
        halves = combinations(sorted(pool), len(pool) // 2)
        return np.array([mmd2(kc.Linear(), one, list(pool - set(one))) for one in halves])

    def p_value(scores):
        return np.mean(scores > scores[0] - ROUNDING)

    def least(n):
        return p_value(listed(set(range(2 * n))))

    return dict(scores=listed(X | Y), p=p_value(listed(X | Y)), least=least)


def extreme_p_values(least):
    """The least and the greatest p-value, for samples of two and of three."""
    return dict(n=each([2, 3]), p=varying(lambda n: np.array([least(n), 1])))


def first_size_that_rejects(least, level):
    """The smallest samples whose least p-value reaches the level."""
    return next(n for n in range(1, 6) if least(n) <= level)
