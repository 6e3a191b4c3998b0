"""Ordinary input that could give a wrong value in silence, or an error that misleads."""

import operator
import pickle
from functools import reduce

import numpy as np
import pytest
from joblib import Parallel, delayed
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import kerncourse as kc

G, L = kc.Gaussian(1), kc.Linear()


def test_a_kernel_inside_custom_has_no_parameters():
    k = 2 * kc.Custom(G)
    assert k.parameters == {"amplitude": 2}
    assert k.gradient([0, 1], np.eye(2)).tolist() == [4]


def test_a_held_factor_is_not_merged():
    held = (3 * G).fixed("amplitude")
    for k in 2 * held, held * 2, held / 0.5, 4 * (held / 2):
        assert k.paths == {"amplitude": 2, "k__amplitude": 3, "sigma": 1}
        assert k.parameters == {"amplitude": 2, "sigma": 1} and k(0, 0) == 6


def test_division():
    assert 0.5 * G == G / 2 == (3 * G) / np.int64(6)
    for divisor, message in [
        (0, "divided by 0"),
        (-2, "negative"),
        (G, "quotient"),
        ("2", "number"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            G / divisor


@pytest.mark.parametrize(
    "k, X",
    [
        (kc.Polynomial(200), [0.01, 0.02]),
        (L, [1e-200, 1]),
        (L, [1e-160, 1]),
        (L**200, [0.01, 1]),
        (1e-300 * L, [1e-20, 0]),
        (kc.outer(abs), [1e-200, 1]),
        (kc.Counts(lambda x: {"x": x}), [1e-200, 1]),
    ],
)
def test_normalising_what_has_underflowed_is_an_error(k, X):
    for call in k.normalized().gram, k.normalized().diag, lambda X: k.normalized().gram([1], X):
        with pytest.raises(ValueError, match="underflows"):
            call(X)
    assert k.normalized()(0, 0) == 0


@pytest.mark.parametrize("join", [operator.add, lambda a, b: b + a, operator.mul])
def test_four_hundred_terms(join):
    terms, X = [kc.Gaussian(10 + i) for i in range(400)], [0, 1]
    k = reduce(join, terms)
    assert k(0, 1) == pytest.approx(reduce(join, [term(0, 1) for term in terms]))
    assert sorted(k.parameters.values()) == list(range(10, 410))
    assert pickle.loads(pickle.dumps(k)) == k and repr(k).count("Gaussian") == 400
    if join is operator.add:
        expected = [term.gradient(X, np.ones((2, 2)))[0] for term in terms]
        assert_allclose(k.gradient(X, np.ones((2, 2))), expected)
        assert_allclose(k.with_log_parameters(np.ones(400)).log_parameters, 1)
        assert len(kc.check(k).proof) == 799


def test_workers_obey_the_limit_even_if_they_were_running_before():
    before, ask = kc.get_config(), [delayed(kc.get_config)()]
    Parallel(n_jobs=2)([delayed(abs)(1)])
    kc.set_config(max_gram_bytes=800)
    try:
        assert Parallel(n_jobs=2)(ask) == [{"max_gram_bytes": 800}]
    finally:
        kc.set_config(**before)


def test_the_limit_can_change_inside_an_open_block_of_workers():
    before, ask = kc.get_config(), [delayed(kc.get_config)()] * 4
    with Parallel(n_jobs=2) as parallel:
        parallel(ask)
        kc.set_config(max_gram_bytes=800)
        try:
            assert parallel(ask) == [{"max_gram_bytes": 800}] * 4
        finally:
            kc.set_config(**before)
        assert parallel(ask) == [before] * 4
    assert Parallel(n_jobs=2)(ask) == [before] * 4


@pytest.mark.parametrize("k, X", [(G, np.eye(2)), (2 * L, np.eye(2)), (kc.Spectrum(1), ["a", "b"])])
def test_a_kernel_given_to_svc_is_told_the_cure(k, X):
    with pytest.raises((TypeError, ValueError), match=r"SVC\(kernel=k.gram\)"):
        SVC(kernel=k).fit(X, [0, 1])


def test_gamma_is_another_name_for_a_gaussians_width():
    assert (2 * G + G).replace(k2__gamma=2) == 2 * G + kc.Gaussian(0.5)
    assert G.fixed("gamma") == G.fixed("sigma")
    with pytest.raises(ValueError, match="gamma must be positive"):
        G.replace(gamma=0)
    X = np.random.default_rng(0).normal(size=(40, 2))
    y, gammas = np.hypot(*X.T) > 1.1, [1e-3, 1, 1e3]
    ours = GridSearchCV(kc.SVM(G), {"kernel__gamma": gammas}, cv=2).fit(X, y)
    peer = GridSearchCV(SVC(), {"gamma": gammas}, cv=2).fit(X, y)
    assert_array_equal(*(search.cv_results_["mean_test_score"] for search in (ours, peer)))
    assert ours.best_estimator_.kernel.gamma == pytest.approx(1)
