"""Many classes: the vote, the grouping of the machines, and the memory that they take."""

import numpy as np
import pytest
from sklearn.svm import SVC

import kerncourse as kc
from kerncourse.models import _lockstep, one_vs_one
from kerncourse.models._working_set import WORKING_SET
from tools.memory import peak_bytes

pytestmark = pytest.mark.filterwarnings("error")


def clouds(counts):
    rng = np.random.default_rng(0)
    y = rng.permutation(np.repeat(range(len(counts)), counts))
    return rng.normal(size=(len(counts), 4))[y] + rng.normal(size=(len(y), 4)), y


@pytest.mark.parametrize(
    ("f_01", "f_02", "f_12", "scores"),
    [
        (1, 1, 1, [2 + 2 / 9, 1, 0 - 2 / 9]),
        (1, -2, 4, [1 - 1 / 6, 1 + 1 / 4, 1 - 2 / 9]),  # a cycle, which confidence decides
        (0, 0, 0, [2, 1, 0]),  # as in LIBSVM's wrapper, a tie goes to the earlier class
        (1e-9, 1e-9, 1e9, [2, 1 + 1 / 3, 0 - 1 / 3]),  # no confidence undoes a vote
    ],
)
def test_three_classes_vote(f_01, f_02, f_12, scores):
    intercepts = np.array([f_01, f_02, f_12])
    found = one_vs_one.vote(np.ones((1, 3)), np.zeros((2, 3)), intercepts, np.ones(3, dtype=int))
    assert found[0] == pytest.approx(scores, abs=1e-8)


@pytest.mark.parametrize(("shared", "batch"), [(4096, 2**15), (4096, 400), (200, 2**15), (9, 400)])
def test_many_classes_agree_with_libsvm_however_they_are_grouped(monkeypatch, shared, batch):
    monkeypatch.setattr(one_vs_one, "SHARED", shared)
    monkeypatch.setattr(one_vs_one, "BATCH", batch)
    X, y = clouds([1, 20, *range(12, 20), *range(12, 16)])
    ours = kc.SVM(kc.Gaussian.from_gamma(0.4), 3, 1e-8).fit(X, y)
    peer = SVC(gamma=0.4, C=3, tol=1e-8, break_ties=True).fit(X, y)
    np.testing.assert_array_equal(ours.support_, peer.support_)
    np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=1e-3)
    np.testing.assert_allclose(ours.decision_function(X), peer.decision_function(X), atol=1e-4)


def test_machines_that_step_together_take_the_plain_steps(monkeypatch):
    X, y = clouds(range(8, 18))
    together = kc.SVM(tol=0.1).fit(X, y)
    monkeypatch.setattr(_lockstep, "FEW", 45)
    alone = kc.SVM(tol=0.1).fit(X, y)
    # A step to the top leaves gᵢ = gⱼ. Rounding breaks that tie, so a few machines part ways.
    assert np.mean(together.n_iter_ == alone.n_iter_) > 0.7
    assert np.isclose(together.dual_coef_, alone.dual_coef_).mean() > 0.8


@pytest.mark.parametrize("counts", [[9, 9, 9], [2, 15, 3, 3], [4] * 6, [3, 4, 2, 4, 3, 4]])
def test_the_gram_matrix_of_the_two_largest_classes_is_all_the_room_needed(limit_entries, counts):
    X, y = clouds(counts)
    whole = kc.SVM(tol=1e-8).fit(X, y).decision_function(X)
    limit_entries(18**2)
    assert kc.SVM(tol=1e-8).fit(X, y).decision_function(X) == pytest.approx(whole, abs=1e-6)


def test_small_machines_of_unequal_size_agree_with_libsvm():
    X, y = clouds([1, 5, 2, 4])
    ours = kc.SVM(kc.Linear(), tol=1e-8).fit(X, y)
    peer = SVC(kernel="linear", tol=1e-8).fit(X, y)
    np.testing.assert_allclose(ours.dual_coef_, peer.dual_coef_, atol=1e-5)


def plan(counts):
    """For each Gram matrix, its classes and the sizes of the machines in each of its batches."""
    counts = np.array(counts)
    a, b = np.triu_indices(len(counts), 1)
    matrices = list(one_vs_one._batches(counts, a, b))
    trained = np.concatenate([batch for _, batches in matrices for batch in batches])
    assert sorted(trained) == list(range(len(a)))
    sizes = counts[a] + counts[b]
    return [
        (np.flatnonzero(members).tolist(), [sizes[batch].tolist() for batch in batches])
        for members, batches in matrices
    ]


@pytest.mark.parametrize(
    ("points", "matrices"),
    [
        (70, [[0, 1, 2, 3, 4, 5, 6]]),
        (69, [[0, 1, 2], [0, 1, 2, 3, 4, 5], [0, 1, 2, 6], [3, 4, 5], [3, 4, 5, 6]]),
    ],
)
def test_classes_share_gram_matrices_that_are_as_large_as_the_limit_allows(
    limit_entries, points, matrices
):
    limit_entries(points**2)
    assert sorted(classes for classes, _ in plan([10] * 7)) == matrices


def test_machines_step_together_while_each_fits_a_working_set():
    half = WORKING_SET // 2
    [(_, batches)] = plan([1, half, half, half + 1])
    assert batches == [
        [WORKING_SET + 1],
        [WORKING_SET + 1],
        [WORKING_SET, half + 2, half + 1, half + 1],
    ]


def test_a_batch_holds_a_bounded_number_of_coefficients():
    [(_, batches)] = plan([50] * 80)
    assert len(batches) > 1 and max(map(sum, batches)) <= one_vs_one.BATCH


def test_the_support_vectors_of_every_machine_are_examined_for_an_indefinite_kernel():
    # Only the last of 302 points breaks the rules. It lies beside class 1.
    x = np.r_[20, np.linspace(0, 1, 150), np.linspace(10, 9, 150), 4]
    K = np.outer(x, x)
    K[-1, -1] -= 0.5
    with pytest.warns(UserWarning, match="indefinite"):
        kc.SVM("precomputed").fit(K, [0] + [1] * 150 + [2] * 151)


def test_the_largest_pair_of_classes_is_refused_before_a_smaller_one_is_trained(limit_entries):
    limit_entries(15**2)
    k = kc.Custom(lambda x, y: pytest.fail("the kernel was called"))
    with pytest.raises(MemoryError, match="20 × 20"):
        kc.SVM(k).fit(np.zeros((21, 1)), [0] + [1, 2] * 10)


def test_too_many_machines_are_refused(limit_entries):
    limit_entries(400)
    with pytest.raises(MemoryError, match="45 × .* table of machines.*y has 10 classes"):
        kc.SVM().fit(*clouds([2] * 10))


def test_rounding_that_ruins_one_machine_of_three_is_refused():
    X = [[0], [1], [1e9], [1e9 + 1]]
    with pytest.raises(ValueError, match=r"Rounding.*reaches 1e\+18"):
        kc.SVM(kc.Linear()).fit(X, ["near", "near", "far", "further"])


def test_a_far_class_is_not_held_against_the_machines_of_the_others():
    X = [[1e9], [0], [0.1], [1], [1.1]]
    model = kc.SVM(kc.Linear(), C=10).fit(X, [0, 1, 1, 2, 2])
    assert model.predict(X).tolist() == [0, 1, 1, 2, 2]


def test_predicting_among_many_classes_works_in_blocks(limit_entries):
    X, y = clouds([2] * 20)
    model = kc.SVM().fit(X, y)
    many = np.tile(X, (20, 1))
    limit_entries(2**15)
    assert peak_bytes(lambda: model.predict(many)) < 3 * 8 * 2**15


def test_one_prediction_among_200_classes_needs_little_memory():
    X, y = clouds([3] * 200)
    model = kc.SVM().fit(X, y)
    assert peak_bytes(lambda: model.predict(X[:1])) < 2 * 2**20
