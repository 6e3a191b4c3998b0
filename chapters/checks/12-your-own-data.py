"""What the text of Chapter 12 is checked against."""

from itertools import product

import numpy as np
from scipy.stats import binom, binomtest, norm
from sklearn.base import clone
from sklearn.metrics import balanced_accuracy_score
from sklearn.preprocessing import StandardScaler

from tools.text import Some


def scaled_inputs(prepare, X):
    """The columns as the machine sees them."""
    return {"scaled": clone(prepare).fit_transform(X)}


def scaled_distances(concrete, inputs):
    """The mean squared distance between scaled rows, by brute force on a sample."""
    scaled = StandardScaler().fit_transform(concrete.X[::25])
    squares = np.sum((scaled[:, None] - scaled) ** 2, axis=2)
    return {"d": len(inputs), "square": squares.mean()}


def constant_prediction(some: Some):
    """The score of always predicting one of c unequal classes."""
    c = some.integer(2, 6)
    truth = np.arange(23) % c
    return {"c": c, "score": balanced_accuracy_score(truth, np.zeros_like(truth))}


def threshold_in_use(winners, X):
    """The one whole number between the decision values of the two predicted classes."""
    svm = winners["kernel"][0]
    values = svm.decision_function(X)
    weak = svm.predict(X) == "weak"
    (threshold,) = range(int(np.ceil(values[~weak].max())), int(values[weak].min()) + 1)
    return threshold


def largest_change_of_auc(effect, rival_Cs):
    """How much the class weights change the AUC, at the C where they matter most."""
    return max(abs(effect[C, None][2] - effect[C, "balanced"][2]) for C in rival_Cs)


def coin_tosses(some: Some):
    """The chance of a split as uneven as w of m, counted over all outcomes of m tosses."""
    m = some.integer(5, 10)
    w = some.integer(m // 2 + 1, m)
    heads = np.sum(list(product([0, 1], repeat=m)), axis=1)
    return {"m": m, "w": w, "p": np.mean(np.maximum(heads, m - heads) >= w)}


def heads_of_a_fair_coin(some: Some):
    """SciPy's mean and variance of the heads in m tosses, and the standard score of w heads."""
    m = some.integer(50, 90)
    w = some.integer(m // 2 + 1, m)
    heads = binom(m, 0.5)
    score = (w - heads.mean()) / heads.std()
    return {"m": m, "w": w, "mean": heads.mean(), "variance": heads.var(), "standard_score": score}


def significant_score():
    """The standard score that a normal variable exceeds, in either direction, in 5% of cases."""
    return norm.isf(0.05 / 2)


def two_classifiers(right_a, right_b):
    """The disagreements of the example's classifiers, and SciPy's test on them."""
    w = np.sum(right_a & ~right_b)
    m = np.sum(right_a != right_b)
    return {"m": m, "w": w, "p": binomtest(w, m).pvalue}


def p_without_shared_errors(right_a, right_b):
    """The p-value for the same accuracies, if no row is wrong for both classifiers."""
    errors_a = np.sum(~right_a)
    errors_b = np.sum(~right_b)
    return binomtest(errors_b, errors_a + errors_b).pvalue


def inspected_parts(p, P, n, N):
    """The parts of Question 12.4, one by one: 1 is good and 0 is faulty."""
    truth = np.repeat([1, 0], [P, N])
    guess = np.repeat([1, 0, 0, 1], [p, P - p, n, N - n])
    return {"truth": truth, "guess": guess}


def screened_people(n, m, hits, alarms):
    """The people of Exercise 12.1, and what models A and B say of each."""
    ill = np.repeat([1, 0], [m, n - m])
    b = np.repeat([1, 0, 1, 0], [hits, m - hits, alarms, n - m - alarms])
    return {"ill": ill, "a": np.zeros_like(ill), "b": b}


def guessing_model(n, least):
    """For each number of right guesses, the outcomes that have it, counted toss by toss."""
    ways = np.ones(1)
    for _ in range(int(n)):
        ways = np.convolve(ways, [1, 1])
    return {"ways": ways, "p": ways[int(least) :].sum() / ways.sum()}


def labelled_matrix(some: Some):
    """Any Gram matrix, with labels."""
    n = 6
    return {"n": n, "y": some.signs(n), "I": np.eye(n), "K": some.psd(n)}


def five_rows(a, b, c, u, v):
    """The rows of Exercise 12.5, and which positive row is ahead of which negative one."""
    return {
        "t": [1, 1, 1, 0, 0],
        "f": [a, b, c, u, v],
        "wins": np.greater.outer([a, b, c], [u, v]),
    }
