"""The measures behind a refusal, held against exact arithmetic and known matrices."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import kerncourse as kc
from kerncourse.models import diagnostics

rng = np.random.default_rng(0)
X = rng.normal(size=(40, 3))


def exact(array):
    return np.vectorize(Fraction)(array)


@pytest.mark.parametrize("origin", [0, 1e3, 1e8])
def test_the_estimate_of_rounding_has_the_size_of_the_true_error(origin):
    points, beta = 7 * X + origin, 50 * np.cos(np.arange(len(X)))
    K = kc.Linear().gram(points)
    true_error = np.abs((exact(K) - exact(points) @ exact(points).T) @ exact(beta)).max()
    assert 0.1 < float(true_error) / diagnostics.rounding_error(K.diagonal(), beta) < 2


@pytest.mark.filterwarnings("ignore")
def test_ridge_is_accurate_up_to_the_point_where_it_refuses():
    y = X[:, 0] + 0.3 * np.cos(np.arange(len(X)))
    accepted = []
    for size in np.logspace(3, 9, 25):
        points = X * [1, size, 1]
        stacked = np.vstack([X - X.mean(axis=0), np.diag([1, 1 / size, 1])])
        w = np.linalg.lstsq(stacked, np.append(y - y.mean(), np.zeros(3)))[0]
        try:
            found = kc.KernelRidge(kc.Linear()).fit(points, y).predict(points)
        except ValueError:
            continue
        assert found == pytest.approx(stacked[:-3] @ w + y.mean(), abs=0.03 * y.std())
        accepted.append(size)
    assert 5e5 < max(accepted) < 1e8


@pytest.mark.parametrize(
    "K",
    [np.zeros((3, 3)), np.ones((3, 3)), -cdist(X, X), X @ X.T, np.outer([1, 2, 3], [1, 2, 3])],
    ids=["zero", "constant", "negative distances", "linear", "rank one"],
)
def test_similarities_are_not_taken_for_distances(K):
    assert diagnostics.refuse_distances(K) is None


def test_negative_distances_give_the_svm_of_their_kernel():
    y = X[:, 0] * X[:, 1] > 0
    D = cdist(X, X)
    with pytest.warns(UserWarning, match="indefinite"):
        found = kc.SVM("precomputed", tol=1e-9).fit(-D, y).decision_function(-D)
    K = D[0] + D[0][:, None] - D
    expected = kc.SVM("precomputed", tol=1e-9).fit(K, y).decision_function(K)
    assert found == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("kernel", "points", "hidden"),
    [
        (kc.Linear(), X * [1, 1e3, 1], False),
        (kc.Linear(), X * [1, 1e5, 1], True),
        (kc.Linear(), X * [1, 7e3, 1], False),  # 1 is 2 · 10⁻⁸ of xᵀx
        (kc.Linear(), X * [1, 1.4e4, 1], True),
        (kc.Linear(), np.vstack([X * [1, 1e5, 1], [0, 0, 0]]), True),
        (kc.Linear(), np.c_[1e5 * X[:, 0], np.arange(40) % 2], True),
        (kc.Linear(), np.c_[1e5 * X[:, 0], np.full(40, 7)], False),
        (kc.Linear(), np.c_[1e5 * X[:, 0], 1e5 * X[:, 0] + X[:, 1] / 2], False),  # last digits
        (kc.Linear(), X * [1e5, 2e-3, 1e5], True),
        (kc.Linear(), X * [1e5, 5e-4, 1e5], False),  # too little for any model to use
        (1e-20 * kc.Linear(), X * [1, 1e5, 1], False),
        (kc.Linear(), X * 1e9, False),
        (kc.Linear(), X + 1e5, True),
        (kc.Linear(), np.c_[1e5 * X[:, 0], 1e5 * X[:, 0] + 5 * X[:, 1]], True),
        (kc.Linear(), np.c_[1e5 * X[:, 0], 2e5 * X[:, 0]], False),
        (kc.Linear(), np.full((5, 2), 1e9), False),
        (kc.Linear(), X * [1e-9, 1e3, 1e3], False),
        (kc.Gaussian(1) + kc.Linear(), X * [1, 1e5, 1], True),
        (1e12 * kc.Gaussian(1) + 5, X * [1, 1e5, 1], False),
        (1e12 * kc.Spectrum(1), ["a", "ab"], False),
    ],
)
def test_which_inputs_a_kernel_hides(kernel, points, hidden):
    assert diagnostics.hides_an_input(kernel, kernel.read(points), share=1e-8) is hidden


def test_a_refusal_keeps_the_last_good_fit():
    model = kc.SVM(kc.Linear()).fit(X, X[:, 0] > 0)
    before = model.decision_function(X)
    with pytest.raises(ValueError, match="Rounding"):
        model.fit([[1.7e9], [1.7e9]], [0, 1])
    assert model.decision_function(X).tolist() == before.tolist()


@pytest.mark.parametrize(
    ("K", "expected"),
    [
        ([[0, 0], [0, 0]], False),
        ([[0, 0], [0, 4]], False),
        ([[1e-20, 1], [1, 1e20]], False),
        ([[1e-20, 1.001], [1.001, 1e20]], True),
        ([[0, 1e-9], [1e-9, 0]], True),
        ([[0, 1e-20], [1e-20, 1e-20]], True),
        ([[-1e-9]], True),
        ([[0, 1e-3], [1e-3, 1e6]], False),
        ([[0, 1, 0], [1, 1e6, 0], [0, 0, 1e-6]], False),
    ],
)
def test_indefinite_is_judged_at_any_scale(K, expected):
    assert diagnostics.is_indefinite(np.array(K, dtype=float)) is expected


def test_a_singular_matrix_in_float32_is_not_indefinite():
    points = np.random.default_rng(0).normal(size=(256, 3)).astype(np.float32)
    K = (points @ points.T).astype(float)
    assert np.linalg.eigvalsh(K)[0] < -1e-7 and not diagnostics.is_indefinite(K)


@pytest.mark.parametrize(("excess", "expected"), [(0.9e-6, False), (1.1e-6, True)])
def test_each_entry_may_be_off_in_its_sixth_digit(excess, expected):
    # The eigenvalue along the vector of ones is −n · excess.
    K = np.eye(50) - 1 / 50
    K = K / K[0, 0] - excess
    assert diagnostics.is_indefinite(K) is expected


def test_mirror_images_may_differ_in_their_sixth_digit():
    assert not diagnostics.is_indefinite(np.array([[4, 0], [3.6e-6, 4]]))
    with pytest.raises(ValueError, match="not symmetric"):
        diagnostics.is_indefinite(np.array([[4, 0], [4.4e-6, 4]]))


def test_the_points_with_the_largest_weights_are_examined_first():
    weights = np.append(np.zeros(2000), [1, -3])
    assert diagnostics.heaviest(weights)[:2].tolist() == [2001, 2000]


@pytest.mark.parametrize("n", [1, 2, 256, 257, 10_000])
def test_a_sample_has_up_to_256_points_and_spans_them_all(n):
    sample = diagnostics.scattered(n)
    assert len(sample) == len(set(sample)) == min(n, 256)
    assert (sample[0], sample[-1]) == (0, n - 1)
    assert len(diagnostics.heaviest(np.ones(n))) == min(n, 256)


def test_rounding_is_estimated_for_the_longest_point_of_each_machine():
    diagonals = np.array([[1, 4, 100], [1, 1, 1]])
    betas = np.array([[3, -2, 0], [0, 0, 2]])
    errors = diagnostics.rounding_error(diagonals, betas)
    assert errors / np.finfo(float).eps == pytest.approx([10 * 5, 1 * 2])


def test_a_lost_input_is_refused_with_the_largest_value_of_the_kernel():
    points = np.array([[0, 0], [1e9, 1], [-2e9, 1]])
    with pytest.raises(ValueError, match=r"reaches 4e\+18.*similar units"):
        diagnostics.refuse_lost_inputs(kc.Linear(), points, terms=10)


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_distances_are_recognised_through_rounding_errors(unit):
    D = np.array([[1e-9, 0, 1], [0, 0, 1], [1, 1, 0]])  # the first two points are equal
    with pytest.raises(ValueError, match="look like distances"):
        diagnostics.refuse_distances(unit * D)
    assert diagnostics.refuse_distances(unit * (1 + 1e-9 * D)) is None
