"""What the text of Chapter 1 is checked against."""

import itertools
import math
from functools import cache, partial

import numpy as np
from scipy.optimize import bisect, brentq
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

import kerncourse as kc
from chapters.checks.shared_basics import coefficients, decision_of, or_zero
from tools.text import each, varying

NEW_POINT = np.array([0.7, -0.4])
TERABYTE = 1e12


# Which comparisons are kernels?


def two_arrows(some):
    """Two vectors in the plane, with their angle found from their directions."""

    def angle(x, y):
        return math.atan2(*x) - math.atan2(*y)

    return {"x": some.real(2), "y": some.real(2), "angle": angle}


def linear_gram(some):
    """The linear kernel on three weighted points in the plane, and two lone points."""
    k = kc.Linear()
    points = some.real(3, 2)
    x, y = some.real(2, 2)
    return {"k": k, "n": 3, "x_": points, "a": some.real(3), "K": k.gram(points), "x": x, "y": y}


def two_unit_points(some):
    """The Gram matrix of two points with k(x, x) = 1 and any similarity c."""
    c = some.real()
    return {"a": some.real(2), "c": c, "K": np.array([[1, c], [c, 1]])}


def largest_similarity():
    """The c at which that matrix's lowest eigenvalue turns negative."""

    def lowest_eigenvalue(c):
        return np.linalg.eigvalsh([[1, c], [c, 1]])[0]

    return brentq(lowest_eigenvalue, 0, 3)


def eigenpairs(K):
    """The eigenvalues of K, and its eigenvectors as rows."""
    eigenvalues, eigenvectors = np.linalg.eigh(K)
    return {"lam": eigenvalues, "u": eigenvectors.T}


def inside_the_box(box):
    """One point, and all points of a grid at which its box is not zero."""
    x = 2
    return {"x": x, "y": each(y for y in np.arange(0, 4, 0.25) if box(x, y))}


def chain_of_three(flat_top):
    """The Gram matrix of the live figure's impostor on three evenly spaced points of a line."""
    step = 0.6
    return {"step": step, "K": flat_top.gram(np.outer([0, 1, 2], [step, 0]))}


# Feature maps


def quadratic_pair(some):
    """Two points in the plane, and the kernel (xᵀy)²."""
    return {"k": kc.Polynomial(2), "x": some.real(2), "y": some.real(2)}


def three_weighted_points(some, k):
    """The Gram matrix of three points in the plane, with random weights and with zeros."""
    points = some.real(3, 2)
    return {"x_": points, "K": k.gram(points), "a": or_zero(some.real(3))}


def middle_term(phi, x, y):
    """What the second feature adds to ⟨φ(x), φ(y)⟩."""
    return phi(x)[1] * phi(y)[1]


# Every kernel has a feature map


def words_diagonalised(K_words):
    """The Gram matrix of the three words, with its eigenvalues and eigenvectors."""
    eigenvalues, U = np.linalg.eigh(K_words)
    return {"K": K_words, "U": U, "Lambda": np.diag(eigenvalues)}


def weighted_sum(k, centres, weights):
    """The function Σ aᵢ k(xᵢ, ·)."""

    def f(t):
        return k.gram([t], centres)[0] @ weights

    return f


def inner_product_from_values(k):
    """The inner product of k's function space, from values on a fine grid.

    It never sees how a function was written as a sum, so it is independent of the proof's formula.
    """
    grid = np.linspace(-7, 7, 29)
    inverse = np.linalg.inv(k.gram(grid))

    @cache
    def values(f):
        return np.array([f(t) for t in grid])

    def inner(f, g):
        return values(f) @ inverse @ values(g)

    return inner


def sums_of_bells(some, bell):
    """Two weighted sums f and g of bells, as in the proof of Theorem 1.3, and two lone points."""
    centres_f, a = some.real(2, 3)
    centres_g, beta = some.real(2, 2)

    def phi(x):
        return partial(bell, x)

    return {
        "k": bell,
        "x": some.real(),
        "y": some.real(),
        "x_": centres_f,
        "y_": centres_g,
        "a": a,
        "beta": beta,
        "K": bell.gram(centres_f),
        "f": weighted_sum(bell, centres_f, a),
        "g": weighted_sum(bell, centres_g, beta),
        "phi": phi,
        "inner": inner_product_from_values(bell),
    }


def also_the_zero_function(k, x_, a):
    """The function f for its own weights, and for weights that are all zero."""

    def f(a):
        return weighted_sum(k, x_, a)

    return {"a": or_zero(a), "f": varying(f)}


def mercer_integrands():
    """The kernel xy, and two functions g. The first makes the double integral zero."""

    def perpendicular_to_x(x):
        return 2 - 3 * x

    return {"k": np.multiply, "g": each([perpendicular_to_x, math.cos])}


def mercer_expansion(some):
    """The kernel (1 + cos(x − y))/2 on [0, 2π], whose eigenfunctions are those of Fourier."""

    def k(x, y):
        return (1 + math.cos(x - y)) / 2

    def eigenfunction(m, t):
        waves = [math.sqrt(1 / 2), math.cos(t), math.sin(t), math.cos(2 * t)]
        return waves[m - 1] / math.sqrt(math.pi)

    return {
        "k": k,
        "x": some.real(),
        "y": some.real(),
        "m": each(range(1, 5)),
        "lam": math.pi * np.array([1, 1 / 2, 1 / 2, 0]),
        "u_": eigenfunction,
    }


# The kernel trick


def rings_and_a_new_point(rings):
    """The rings under the quadratic kernel, and a point that is not among them."""
    k = kc.Polynomial(2)

    def similarities(x):
        return k.gram(rings, [x])[:, 0]

    return {
        "k": k,
        "x_": rings,
        "n": len(rings),
        "K": k.gram(rings),
        "x_star": NEW_POINT,
        "bf_k": similarities,
    }


def class_means(mean_plus, mean_minus, labels):
    """The mean image and the size of each class."""
    return {
        "mu_plus": mean_plus,
        "mu_minus": mean_minus,
        "n_plus": np.sum(labels == 1),
        "n_minus": np.sum(labels == -1),
    }


def lead_of_nearer_mean(phi, x_star, mu_plus, mu_minus):
    """Half the difference of the new point's squared distances to the two means."""
    image = phi(x_star)
    return (math.dist(image, mu_minus) ** 2 - math.dist(image, mu_plus) ** 2) / 2


def by_all_products(x, y, p):
    """The inner product of the lists of all products of p coordinates."""
    choices = itertools.product(range(len(x)), repeat=p)
    return sum(x[list(chosen)].prod() * y[list(chosen)].prod() for chosen in choices)


def first_degree_with(features, d):
    """The lowest degree with more than this many monomials in d inputs."""
    return next(p for p in itertools.count(1) if math.comb(d + p - 1, p) > features)


def first_degree_with_terabytes(d):
    """The lowest degree at which one picture's features fill more than a terabyte."""
    return first_degree_with(TERABYTE / np.dtype(float).itemsize, d)


# A first look at the support vector machine


def machine_on_the_rings(svm, kernel, rings, labels):
    """The fitted machine in the symbols of equation (1.7). `values` holds each f(xᵢ)."""
    alpha = coefficients(svm, len(rings))
    return {
        "k": kernel,
        "x_": rings,
        "y": labels,
        "n": len(rings),
        "x": NEW_POINT,
        "C": svm.C,
        "alpha": alpha,
        "b": svm.intercept_[0],
        "f": decision_of(svm),
        "values": svm.decision_function(rings),
        "free": (alpha > 0) & (alpha < svm.C),
    }


def value_where_the_class_changes(svm):
    """The value of f where the predicted class changes, on the way out from the centre."""

    def predicted(radius):
        return svm.predict([[radius, 0]])[0]

    return svm.decision_function([[bisect(predicted, 0, 2), 0]])[0]


def unbounded_values(label, values, y, alpha, C):
    """The values of f at those points of one class that pay no price."""
    return values[(y == label) & (alpha < C)]


# Self-test and exercises


def five_apart():
    """Two vectors with the inner products of Question 1.4."""
    return {"k": kc.Linear(), "x": np.array([3, 0, 0, 0]), "y": np.array([-1, 2, 2, 1])}


def weights_of_length_zero(k, x_1, x_2, x_3):
    """The Gram matrix of Exercise 1.1, and its lowest eigenvector, scaled to begin with 1."""
    K = k.gram([x_1, x_2, x_3])
    a = np.linalg.eigh(K).eigenvectors[:, 0]
    return {"K": K, "a": a / a[0]}


def row_of_ones(some):
    """A whole number x up to N, and its features."""
    N = 7
    x = some.integer(1, N)
    return {"N": N, "x": x, "row": [int(place <= x) for place in range(1, N + 1)]}


def step_functions(some):
    """Two positive numbers and their step functions."""
    x, y = some.positive(2)

    def step(end, t):
        return float(t <= end)

    return {"x": x, "y": y, "h_x": partial(step, x), "h_y": partial(step, y)}


def machine_at_the_origin(some, rings, labels):
    """A machine with the quadratic kernel, under which the origin z has no length."""
    k = kc.Polynomial(2)
    svm = SVC(kernel=k.gram).fit(rings, labels)
    return {
        "k": k,
        "z": np.zeros(2),
        "x": some.real(2),
        "f": decision_of(svm),
        "b": svm.intercept_[0],
    }


def two_epochs(rings, labels, Phi, quadratic, perceptron_solution):
    """The solution's α on twelve points, and scikit-learn's w on their features."""
    points = rings[:12]
    y = labels[:12]
    K = quadratic.gram(points)
    theirs = Perceptron(fit_intercept=False, shuffle=False, max_iter=2, tol=None)
    theirs.fit(Phi[:12], y)
    alpha = perceptron_solution(K, y, 2)
    return {"x_": points, "y": y, "K": K, "alpha": alpha, "w": theirs.coef_[0]}


def mistaken_points(x_, w, phi):
    """Each point with the label that w does not give it, and the origin, which gets neither."""
    wrong_labels = [-np.sign(w @ phi(x)) for x in x_]
    return {"x_": [*x_, np.zeros(2)], "y": [*wrong_labels, 1]}
