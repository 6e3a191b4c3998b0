"""The SVM against LIBSVM, hand values and the optimality conditions."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

import kerncourse as kc
from kerncourse.models import smo

pytestmark = pytest.mark.filterwarnings("error")
GAUSSIAN = kc.Gaussian(1.5)


def noisy(size, classes=2):
    shares = np.arange(1, classes + 1) / np.arange(1, classes + 1).sum()
    return make_classification(
        size, 5, n_informative=4, n_redundant=0, n_classes=classes, weights=list(shares),
        flip_y=0.1, random_state=size,
    )  # fmt: skip


def objectives(model, X, y):
    """The primal and the dual objective of a two-class machine, from their definitions."""
    beta = model.dual_coef_[0]
    norm = beta @ GAUSSIAN.gram(X[model.support_]) @ beta
    hinge = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X))
    return norm / 2 + model.C * hinge.sum(), np.abs(beta).sum() - norm / 2


@pytest.mark.parametrize(
    ("size", "classes", "C", "weight"),
    [
        (60, 2, 1, None),
        (60, 2, 0.01, "balanced"),
        (257, 2, 10, {0: 3}),
        (900, 2, 100, None),
        (120, 3, 1, {0: 0.5, 2: 4}),
        (500, 5, 3, "balanced"),
    ],
)
def test_agrees_with_libsvm(size, classes, C, weight):
    X, y = noisy(size, classes)
    ours = kc.SVM(GAUSSIAN, C, 1e-8, weight).fit(X, y)
    peer = SVC(C=C, gamma=GAUSSIAN.gamma, tol=1e-8, class_weight=weight, break_ties=True).fit(X, y)
    for name in "support_", "n_support_", "support_vectors_":
        np.testing.assert_array_equal(getattr(ours, name), getattr(peer, name))
    # LIBSVM keeps the Gram matrix in single precision.
    np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=1e-4 * C)
    np.testing.assert_allclose(ours.intercept_, peer.intercept_, atol=1e-5)
    new = X + 0.3
    np.testing.assert_allclose(ours.decision_function(new), peer.decision_function(new), atol=1e-4)
    np.testing.assert_array_equal(ours.predict(new), peer.predict(new))


def test_agrees_with_libsvm_on_strings():
    rng = np.random.default_rng(0)
    words = ["".join(rng.choice(list("acgt"), 30)) for _ in range(45)]
    y, k = rng.choice(["exon", "intron", "neither"], 45), kc.Spectrum(3).normalized()
    ours = kc.SVM(k, tol=1e-8).fit(words, y)
    peer = SVC(kernel="precomputed", tol=1e-8).fit(k.gram(words), y)
    new = [word[::-1] for word in words]
    np.testing.assert_array_equal(ours.support_, peer.support_)
    np.testing.assert_allclose(
        ours.decision_function(new), peer.decision_function(k.gram(new, words)), atol=1e-5
    )


@pytest.mark.parametrize("tol", [0.5, 0.05, 2e-3])
@pytest.mark.parametrize("size", [80, 400])
def test_the_gap_is_primal_minus_dual_and_tol_is_met(size, tol):
    X, y = noisy(size)
    model = kc.SVM(GAUSSIAN, 5, tol).fit(X, y)
    primal, dual = objectives(model, X, y)
    _, best = objectives(SVC(C=5, gamma=GAUSSIAN.gamma, tol=1e-8).fit(X, y), X, y)
    assert model.duality_gap_ == pytest.approx(primal - dual)
    assert dual - 1e-8 <= best <= primal + 1e-8

    alpha = np.zeros(size)
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    margin = (2 * y - 1) * model.decision_function(X)
    assert alpha.max() == 5 and abs(model.dual_coef_.sum()) < 1e-10
    assert margin[alpha < 5].min() > 1 - tol and margin[alpha > 0].max() < 1 + tol


def test_the_gaps_of_several_machines_add():
    X, y = noisy(90, 3)
    model = kc.SVM(GAUSSIAN, tol=1e-9).fit(X, y)
    rough = kc.SVM(GAUSSIAN, tol=0.3).fit(X, y)
    pairs = [kc.SVM(GAUSSIAN, tol=0.3).fit(X[y != c], -y[y != c]) for c in (2, 1, 0)]
    assert model.duality_gap_ < 1e-6 < rough.duality_gap_
    assert rough.duality_gap_ == pytest.approx(sum(pair.duality_gap_ for pair in pairs))
    assert rough.n_iter_.tolist() == [pair.n_iter_[0] for pair in pairs]


@pytest.mark.parametrize("size", [80, 400])
def test_a_direct_solve_finds_the_last_digits(size):
    X, y = noisy(size)
    model = kc.SVM(GAUSSIAN, 5).fit(X, y)
    primal, dual = objectives(model, X, y)
    assert primal - dual == pytest.approx(0, abs=1e-8) and model.duality_gap_ < 1e-8


@pytest.mark.parametrize("size", [200, 900])
def test_a_large_C_takes_fewer_steps_than_in_libsvm(size):
    X, y = noisy(size)
    ours, peer = kc.SVM(GAUSSIAN, 100).fit(X, y), SVC(C=100, gamma=GAUSSIAN.gamma).fit(X, y)
    assert ours.n_iter_[0] < 0.7 * peer.n_iter_[0]


def test_xor():
    X = [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    model = kc.SVM(kc.Polynomial(2, 1), tol=1e-10).fit(X, [1, 1, -1, -1])
    np.testing.assert_allclose(model.dual_coef_, [[-1 / 8, -1 / 8, 1 / 8, 1 / 8]])
    assert model.decision_function([[2, 3]]) == pytest.approx([6])


def test_two_points_take_one_step():
    model = kc.SVM(kc.Linear(), C=10).fit([[1], [3]], [-1, 1])
    assert model.dual_coef_.tolist() == [[-0.5, 0.5]]
    assert (model.intercept_[0], model.n_iter_[0], model.duality_gap_) == (-2, 1, 0)


def test_no_curvature():
    model = kc.SVM(kc.Linear()).fit([[0], [0]], [-1, 1])
    assert model.dual_coef_.tolist() == [[-1, 1]] and model.intercept_.tolist() == [0]


def test_without_a_free_support_vector_b_is_the_middle_of_its_range():
    # w = 0.2, so both points violate the margin for every b from −1.2 to 0.4.
    model = kc.SVM(kc.Linear(), C=0.1).fit([[1], [3]], [-1, 1])
    assert model.intercept_ == pytest.approx([-0.4])


@pytest.mark.parametrize("factor", [1e-20, 1e20])
def test_the_unit_of_the_kernel_does_not_matter(factor):
    X, y = noisy(60)
    plain = kc.SVM(GAUSSIAN, tol=1e-8).fit(X, y)
    scaled = kc.SVM(factor * GAUSSIAN, 1 / factor, 1e-8).fit(X, y)
    np.testing.assert_allclose(scaled.decision_function(X), plain.decision_function(X), atol=1e-6)


def test_an_indefinite_matrix_stops_and_warns():
    with pytest.warns(UserWarning, match="indefinite"):
        model = kc.SVM("precomputed").fit([[1, 2], [2, 1.5]], [-1, 1])
    assert model.dual_coef_.tolist() == [[-1, 1]]


def test_bad_scaling_is_refused(monkeypatch):
    monkeypatch.setattr(smo, "STEPS", 0)
    X = np.arange(0, 600, 100)[:, None]
    with pytest.raises(ValueError, match=r"1.56e\+16.*Scale the inputs"):
        kc.SVM(kc.Polynomial(3, 1)).fit(X, [-1, 1] * 3)


def test_running_out_of_steps_far_from_the_optimum_is_an_error(monkeypatch):
    monkeypatch.setattr(smo, "STEPS", 100)
    monkeypatch.setattr(smo, "STEPS_EACH", 1)
    with pytest.raises(ValueError, match="after 500 steps.*far from the optimum.*lower C"):
        kc.SVM(GAUSSIAN, 100).fit(*noisy(400))


def test_running_out_of_steps_near_the_optimum_is_a_warning(monkeypatch):
    X, y = noisy(400)
    best = kc.SVM(GAUSSIAN, 1, tol=1e-12).fit(X, y)
    monkeypatch.setattr(smo, "STEPS", 0)
    monkeypatch.setattr(smo, "STEPS_EACH", 1)
    with pytest.warns(ConvergenceWarning, match="after 400 steps.*near the optimum") as caught:
        model = kc.SVM(GAUSSIAN, 1, tol=1e-12).fit(X, y)
    assert caught[0].filename == __file__
    primal, dual = objectives(model, X, y)
    assert model.n_iter_ == [400] and model.duality_gap_ == pytest.approx(primal - dual)
    assert model.decision_function(X) == pytest.approx(best.decision_function(X), abs=0.1)


def test_overflow_is_an_error():
    with pytest.raises(ValueError, match="overflows with C"):
        kc.SVM(kc.Linear(), C=1e300).fit([[1e150], [1e150]], [0, 1])


def test_class_weight_may_name_a_class_that_the_fold_lacks():
    model = kc.SVM(kc.Linear(), class_weight={"1": 2, "2": 3, "3": 9}).fit([[0], [0]], ["1", "2"])
    assert model.dual_coef_.tolist() == [[-2, 2]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"C": 0}, "C must be positive"),
        ({"C": np.inf}, "C must be finite"),
        ({"tol": -1}, "tol must be positive"),
        ({"tol": 2}, "tol must be below 2"),
        ({"class_weight": "equal"}, "class_weight must be None"),
        ({"class_weight": {"1": 2}}, r"use the labels \[0, 1\]"),
        ({"class_weight": {1: 0}}, r"class_weight\[1\] must be positive"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(ValueError, match=message):
        kc.SVM(**settings).fit([[0], [1]], [0, 1])


def test_too_many_points_are_refused_before_any_kernel_value():
    calls = []
    k = kc.Custom(lambda x, y: calls.append(1) or 1.0)
    with pytest.raises(MemoryError, match="40,000 × 40,000.*Nystroem"):
        kc.SVM(k).fit(np.zeros((40_002, 1)), [0, 1] + [2, 3] * 20_000)
    assert not calls


def test_rounding_may_move_f_by_one_percent_of_the_margin():
    # A constant c in K changes nothing, but each of the two terms of f is then off by εc.
    def fit(error):
        c = np.round(error / (np.sqrt(2) * np.finfo(float).eps))
        return kc.SVM("precomputed").fit(c + np.eye(2), [0, 1])

    assert fit(0.0099).dual_coef_.tolist() == [[-1, 1]]
    with pytest.raises(ValueError, match="Rounding errors ruin"):
        fit(0.0101)
