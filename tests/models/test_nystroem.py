"""Features from landmarks, against exact Gram matrices and scikit-learn."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from sklearn import kernel_approximation
from sklearn.datasets import make_circles
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import kerncourse as kc
from tools.memory import peak_bytes

pytestmark = pytest.mark.filterwarnings("error:The kernel is indefinite")
X = np.random.default_rng(0).normal(size=(60, 4))


def from_matrix(W):
    """A Nystroem fitted to the points 0, 1, … of the kernel whose Gram matrix is W."""
    points = [[i] for i in range(len(W))]
    return kc.Nystroem(kc.Custom(lambda x, y: W[x[0]][y[0]])).fit(points), points


@parametrize_with_checks([kc.Nystroem(), kc.Nystroem(kc.Gaussian(2.0), n_components=5)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_one_landmark_by_hand():
    # k(x, 2) = (2x + 1)² and k(2, 2) = 25.
    model = kc.Nystroem(kc.Polynomial(2, c=1.0)).fit([[2.0]])
    np.testing.assert_allclose(model.transform([[0.0], [1.0], [2.0]]), [[0.2], [1.8], [5.0]])


def test_features_are_those_of_scikit_learn():
    ours = kc.Nystroem(kc.Gaussian.from_gamma(0.3), 20, random_state=1).fit(X[:40])
    theirs = kernel_approximation.Nystroem(gamma=0.3, n_components=20, random_state=1).fit(X[:40])
    np.testing.assert_array_equal(ours.component_indices_, theirs.component_indices_)
    np.testing.assert_array_equal(ours.components_, theirs.components_)
    np.testing.assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-10)
    assert ours.rank_ == 20


def test_with_every_point_a_landmark_it_is_exact():
    Z = kc.Nystroem(kc.Gaussian.from_gamma(0.5), 1000).fit_transform(X)
    assert Z.shape == (60, 60)
    np.testing.assert_allclose(Z @ Z.T, rbf_kernel(X, gamma=0.5), atol=1e-10)


@pytest.mark.parametrize("unit", [1e-30, 1.0, 1e30])
def test_a_singular_matrix_is_exact_in_any_unit(unit):
    model = kc.Nystroem(kc.Linear(), 30, random_state=0).fit(unit * X)
    Z = model.transform(unit * X) / unit
    assert model.rank_ == 4
    np.testing.assert_allclose(Z @ Z.T, X @ X.T, atol=1e-10)


def test_a_wide_gaussian_keeps_its_small_directions():
    line = np.linspace(0, 1, 200)[:, None]
    Z = kc.Nystroem(kc.Gaussian(1.0), 50, random_state=0).fit_transform(line)
    np.testing.assert_allclose(Z @ Z.T, rbf_kernel(line, gamma=0.5), rtol=0, atol=1e-10)


def test_strings_with_duplicates():
    model = kc.Nystroem(kc.Spectrum(2)).fit(["ABAB", "BABA", "ABAB", ""])
    Z = pickle.loads(pickle.dumps(model)).transform(["ABAB", "BABA", "ABCC"])
    assert model.rank_ == 2
    # No landmark contains BC or CC, so ABCC keeps only its AB.
    np.testing.assert_allclose(Z @ Z.T, [[5, 4, 2], [4, 5, 1], [2, 1, 1]])


def test_landmarks_without_features_give_zeros():
    model = kc.Nystroem(kc.Spectrum(3)).fit(["a", "b"])
    assert model.rank_ == 0
    np.testing.assert_array_equal(model.transform(["abc"]), [[0, 0]])


@pytest.mark.parametrize("unit", [1e-12, 1.0, 1e12])
def test_an_indefinite_kernel_is_reported_and_its_positive_part_kept(unit):
    with pytest.warns(UserWarning, match=r"indefinite.*eigenvalue -1\b|eigenvalue -1e") as caught:
        model, points = from_matrix(unit * np.array([[1, -2], [-2, 1]]))
    Z = model.transform(points)
    assert caught[0].filename == __file__
    np.testing.assert_allclose(Z @ Z.T, 1.5 * unit * np.array([[1, -1], [-1, 1]]))


@pytest.mark.parametrize("unit", [1e-12, 1.0, 1e12])
def test_asymmetry_is_refused_unless_it_is_rounding(unit):
    with pytest.raises(ValueError, match="not symmetric.*kc.check"):
        from_matrix(unit * np.array([[1, 0.5], [0.5001, 1]]))
    with warnings.catch_warnings(action="error"):
        model, _ = from_matrix(unit * np.array([[1, 1 + 1e-13], [1 + 2e-13, 1]]))
    assert model.rank_ == 1


def test_blocks_change_nothing_and_bound_the_memory():
    many = np.random.default_rng(1).normal(size=(100_000, 4))
    model = kc.Nystroem(kc.Gaussian(2.0) + kc.Linear(), 150, random_state=0).fit(many)
    result = []
    peak = peak_bytes(lambda: result.append(model.transform(many)))
    assert peak < 1.5 * result[0].nbytes
    np.testing.assert_allclose(result[0][::997], model.transform(many[::997]), atol=1e-8)


def test_the_size_limit_names_the_cure(limit_entries):
    limit_entries(10 * 20)
    model = kc.Nystroem(n_components=10).fit(X)
    assert model.transform(X[:20]).shape == (20, 10)
    with pytest.raises(MemoryError, match="21 × 10 matrix of features.*Lower n_components"):
        model.transform(X[:21])
    limit_entries(2**27)
    with pytest.raises(MemoryError, match="needs 2 GiB.*limit of 1 GiB.*Lower n_components"):
        kc.Nystroem(n_components=2**14).fit(np.zeros((2**14, 1)))


def test_a_failed_fit_leaves_the_model_as_it_was():
    model = kc.Nystroem(kc.Linear(), 5, random_state=0).fit(X)
    before = model.transform(X)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(np.full((5, 1), 1e154))
    np.testing.assert_array_equal(model.transform(X), before)


def test_a_grid_search_reaches_the_kernel():
    points, labels = make_circles(120, factor=0.4, noise=0.1, random_state=0)
    model = make_pipeline(kc.Nystroem(kc.Gaussian(1.0), 15, random_state=0), RidgeClassifier())
    search = GridSearchCV(model, {"nystroem__kernel__sigma": [0.001, 0.7, 1000]}, cv=3)
    assert search.fit(points, labels).best_params_ == {"nystroem__kernel__sigma": 0.7}
    assert search.best_score_ > 0.95


def test_a_data_frame_comes_back_as_one():
    frame = pd.DataFrame(X, columns=list("abcd"), index=range(100, 160))
    Z = kc.Nystroem(n_components=2).set_output(transform="pandas").fit_transform(frame)
    assert list(Z.columns) == ["nystroem0", "nystroem1"]
    assert list(Z.index) == list(frame.index)


def test_the_matrix_may_be_asymmetric_or_indefinite_in_its_ninth_digit():
    assert from_matrix([[100, 0.9e-6], [0, 100]])[0].rank_ == 2
    with pytest.raises(ValueError, match="not symmetric"):
        from_matrix([[100, 1.1e-6], [0, 100]])
    assert from_matrix(np.diag([100, -0.9e-6]))[0].rank_ == 1
    with pytest.warns(UserWarning, match="eigenvalue -1.1e-06"):
        from_matrix(np.diag([100, -1.1e-6]))


@pytest.mark.parametrize("unit", [1e-30, 1e-9])
def test_the_rank_is_numpys(unit):
    W = unit * np.diag([1, 0.5, 1e-8, 1e-14, 3e-15, 5e-16, 1e-17, 0])
    assert from_matrix(W)[0].rank_ == np.linalg.matrix_rank(W) == 5


def test_a_small_input_is_refused_only_if_the_features_have_lost_it():
    points = np.array([[1e6, 0], [0, 0.04]])
    assert kc.Nystroem(kc.Linear()).fit(points).rank_ == 2
    with pytest.raises(ValueError, match="Rounding.*similar units"):
        kc.Nystroem(kc.Linear()).fit(X[:, :2] * [1e6, 0.04])
