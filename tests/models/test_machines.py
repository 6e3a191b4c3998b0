"""The machines against scikit-learn, with weights, and on precomputed matrices."""

import pickle

import numpy as np
import pytest
from sklearn import kernel_ridge, svm
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.utils.estimator_checks import parametrize_with_checks

import kerncourse as kc

rng = np.random.default_rng(0)
X, NEW, W = rng.normal(size=(60, 3)), rng.normal(size=(9, 3)), rng.integers(4, size=60)
TARGET = np.sin(2 * X[:, 0]) + X[:, 1] + 0.3 * rng.normal(size=60)
Y = np.digitize(TARGET, [-0.5, 0.5])
WORDS = ["".join(rng.choice(list("abc"), 12)) for _ in range(60)]
GRAPHS = [(list(word), [(i, i + 1) for i in range(11)]) for word in WORDS]
k = kc.Gaussian.from_gamma(0.4)
MACHINES = [kc.SVM, kc.SVR, kc.OneClassSVM, kc.KernelLogistic, kc.KernelRidge]
every_machine = pytest.mark.parametrize("kind", MACHINES)


def values(model, points):
    return getattr(model, "decision_function", model.predict)(points)


@parametrize_with_checks([kc.SVR(), kc.OneClassSVM(), kc.KernelLogistic()])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("weights", [None, W + 0.5], ids=["plain", "weighted"])
@pytest.mark.parametrize(
    ("ours", "peer", "y"),
    [
        (kc.SVM(k, 3, 1e-8), svm.SVC(gamma=0.4, C=3, tol=1e-8), Y),
        (kc.SVR(k, 5, 0.2, 1e-8), svm.SVR(gamma=0.4, C=5, epsilon=0.2, tol=1e-8), TARGET),
        (kc.SVR(k, 1, 0, 1e-8), svm.SVR(gamma=0.4, epsilon=0, tol=1e-8), TARGET),
        (kc.SVR(k, epsilon=9), svm.SVR(gamma=0.4, epsilon=9), TARGET),
        (kc.OneClassSVM(k, 0.3, 1e-8), svm.OneClassSVM(gamma=0.4, nu=0.3, tol=1e-8), None),
        (kc.KernelRidge(kc.Linear(), 2), Ridge(2), TARGET),
        (kc.KernelRidge(k, 2, False), kernel_ridge.KernelRidge(2, kernel="rbf", gamma=0.4), TARGET),
        (kc.KernelLogistic(kc.Linear(), 3), LogisticRegression(C=3, tol=1e-10), Y),
        (kc.KernelLogistic(kc.Linear(), 3), LogisticRegression(C=3, tol=1e-10), Y > 0),
    ],
)
def test_agrees_with_scikit_learn(ours, peer, y, weights):
    ours.fit(X, y, weights), peer.fit(X, y, weights)
    assert values(ours, NEW) == pytest.approx(values(peer, NEW), abs=1e-4)
    for name in "support_", "dual_coef_", "intercept_", "offset_":
        if hasattr(peer, name):
            assert getattr(ours, name) == pytest.approx(getattr(peer, name), abs=1e-3)
    if hasattr(peer, "predict_proba"):
        assert ours.predict_proba(NEW) == pytest.approx(peer.predict_proba(NEW), abs=1e-5)


@every_machine
@pytest.mark.parametrize(
    ("kernel", "points"), [(k, X), (kc.Spectrum(2), WORDS), (kc.WeisfeilerLehman(1), GRAPHS)]
)
def test_a_precomputed_matrix_gives_what_its_kernel_gives(kind, kernel, points):
    K = kernel.gram(points)
    before = K.copy()
    direct = pickle.loads(pickle.dumps(kind(kernel).fit(points[:50], Y[:50], W[:50])))
    saved = pickle.dumps(kind("precomputed").fit(K[:50, :50], Y[:50], W[:50]))
    assert values(pickle.loads(saved), K[50:, :50]) == pytest.approx(values(direct, points[50:]))
    assert len(saved) < K[:50, :50].nbytes / 2 and np.array_equal(K, before)


@pytest.mark.parametrize("kind", [kc.SVM, kc.SVR, kc.KernelLogistic, kc.KernelRidge])
def test_cross_validation_cuts_rows_and_columns(kind):
    found = cross_val_predict(kind("precomputed"), k.gram(X), Y, cv=3)
    assert found == pytest.approx(cross_val_predict(kind(k), X, Y, cv=3))


def test_tuning_C_on_a_precomputed_matrix_finds_each_points_features_once():
    calls = []
    kernel = kc.Counts(lambda word: calls.append(word) or kc.Spectrum(2).counts(word))
    grid = {"C": [0.01, 0.1, 1]}
    quick = GridSearchCV(kc.SVM("precomputed"), grid, cv=3).fit(kernel.gram(WORDS), Y)
    assert calls == WORDS
    slow = GridSearchCV(kc.SVM(kernel), grid, cv=3).fit(WORDS, Y)
    assert len(calls) > 9 * len(WORDS)
    assert quick.cv_results_["mean_test_score"] == pytest.approx(
        slow.cv_results_["mean_test_score"]
    )


def test_many_classes_share_one_gram_matrix():
    calls = []
    kc.SVM(kc.Counts(lambda word: calls.append(word) or {word[0]: 1})).fit(WORDS, np.arange(60) % 6)
    assert sorted(calls) == sorted(WORDS)


def test_a_grid_over_gamma():
    grid = [1e-4, 0.3, 100]
    ours = GridSearchCV(kc.SVM(kc.Gaussian(1)), {"kernel__gamma": grid}, cv=3).fit(X, Y)
    peer = GridSearchCV(svm.SVC(break_ties=True), {"gamma": grid}, cv=3).fit(X, Y)
    assert ours.best_params_ == {"kernel__gamma": 0.3}
    assert ours.best_score_ == pytest.approx(peer.best_score_)


@every_machine
def test_a_weight_counts_as_repeating_the_point(kind):
    repeated = kind().fit(X.repeat(W, axis=0), Y.repeat(W))
    assert values(kind().fit(X, Y, W), NEW) == pytest.approx(values(repeated, NEW), abs=0.01)


@pytest.mark.parametrize("kind", [kc.SVM, kc.KernelLogistic])
def test_a_class_without_weight_is_left_out(kind):
    model = kind(k).fit(X, Y, Y != 1)
    assert model.classes_.tolist() == [0, 2] and 1 not in Y[model.support_]
    with pytest.raises(ValueError, match="leaves only one class"):
        model.fit(X, Y, Y == 1)


@every_machine
@pytest.mark.parametrize("weights", [W[1:], -W, 0 * W, W * np.nan, np.c_[W, W], ["a"] * 60])
def test_bad_weights(kind, weights):
    with pytest.raises((ValueError, TypeError), match="^sample_weight"):
        kind().fit(X, Y, weights)


@every_machine
def test_bad_precomputed_matrices(kind):
    model, K = kind("precomputed"), k.gram(X)
    with pytest.raises(ValueError, match="square k.gram"):
        model.fit(X, Y)
    with pytest.raises(TypeError, match="needs a matrix of numbers"):
        model.fit(WORDS, Y)
    with pytest.raises(ValueError, match="not symmetric"):
        model.fit(np.tril(K), Y)
    with pytest.raises(ValueError, match=r"k.gram\(new, train\)"):
        model.fit(K, Y).predict(k.gram(X, NEW))
    with pytest.raises(ValueError, match="while kernel='precomputed'"):
        model.set_params(kernel__sigma=1)


@pytest.mark.filterwarnings("ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize("kind", [np.float16, np.float32])
def test_ridge_with_a_custom_kernel_on_narrow_floats(kind):
    points = X[:40].astype(kind)
    y = points.astype(float) @ [1, 2, 3]
    model = kc.KernelRidge(kc.Custom(np.dot), lam=1e-8).fit(points, y)
    assert model.predict(points) == pytest.approx(y, abs=1e-5)
