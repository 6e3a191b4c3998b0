"""Large matrices and sums come out the same on several threads, and the threads leave no trace."""

from concurrent.futures import ThreadPoolExecutor
from threading import get_ident
from time import sleep

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_info, threadpool_limits

import kerncourse as kc
from kerncourse.kernels._fast import threads

rng = np.random.default_rng(0)
X = rng.normal(size=(750, 5))
Y = rng.normal(size=(810, 5))
LENGTHS = np.linspace(1, 3, 5)
K = kc.ARD(LENGTHS)


def plain(A, B):
    return np.exp(-cdist(A / LENGTHS, B / LENGTHS, "sqeuclidean") / 2)


@pytest.fixture(autouse=True)
def two_threads():
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        yield
        assert threadpool_info() == before


def test_matrices():
    gram = K.gram(X)
    assert_allclose(gram, plain(X, X), rtol=1e-11)
    assert_array_equal(gram, gram.T)
    assert_allclose(K.gram(X, Y), plain(X, Y), rtol=1e-11)


def test_the_gradient():
    W = rng.normal(size=(len(X), len(X)))
    weighted = W * plain(X, X)
    expected = [np.vdot(weighted, np.subtract.outer(z, z) ** 2) for z in (X / LENGTHS).T]
    assert_allclose(K.gradient(X, W), expected, rtol=1e-9)


def test_predictions_at_new_points_and_at_the_training_points():
    model = kc.KernelRidge(K, fit_intercept=False).fit(X, X[:, 0])
    for points in Y, model.X_fit_:
        assert_allclose(model.predict(points), plain(points, X) @ model.dual_coef_, atol=1e-10)


def test_callers_in_threads_of_their_own():
    with ThreadPoolExecutor(3) as pool:
        for gram in pool.map(K.gram, [X] * 3):
            assert_allclose(gram, plain(X, X), rtol=1e-11)


def test_a_limit_of_one_thread_is_obeyed():
    def workers():
        return set(threads.spread(lambda _: get_ident(), range(4), threads.WORTH_THREADS))

    assert get_ident() not in workers()
    with threadpool_limits(1, "blas"):
        assert workers() == {get_ident()}


def workers_of(pieces, entries):
    def work(piece):
        sleep(0.005)  # so that every idle thread takes a piece
        return get_ident()

    return set(threads.spread(work, range(pieces), entries))


@pytest.mark.parametrize("blas_threads, most", [(2, 2), (8, 4)])
def test_there_are_as_many_threads_as_blas_has_up_to_four(blas_threads, most):
    with threadpool_limits(blas_threads, "blas"):
        assert len(workers_of(pieces=12, entries=10**7)) <= most


def test_only_a_large_matrix_of_several_pieces_leaves_the_callers_thread():
    assert workers_of(pieces=2, entries=100) == workers_of(pieces=1, entries=10**7) == {get_ident()}
    assert get_ident() not in workers_of(pieces=2, entries=10**7)


def test_the_threads_do_not_start_more_of_their_own_in_blas():
    def blas_threads(piece):
        return {info["num_threads"] for info in threadpool_info() if info["user_api"] == "blas"}

    assert threads.spread(blas_threads, range(2), 10**7) == [{1}, {1}]


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(OverflowError, match="scale the inputs"):
        kc.RationalQuadratic(1, 1).gram(1e200 * X)
