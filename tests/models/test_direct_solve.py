"""Moving all free coefficients at once, against a walk that solves afresh at every wall."""

import numpy as np
import pytest

from kerncourse.models._direct_solve import settle


def settled(K, p, beta, A, B, S=None):
    """Whether D has risen, and the new β. The gradient must have kept up with it."""
    K, p, beta, A, B = (np.array(values, dtype=float) for values in (K, p, beta, A, B))
    g = p - K @ beta
    gained = settle(K, g, beta, A, B, np.arange(len(p)) if S is None else np.array(S, dtype=int))
    assert g == pytest.approx(p - K @ beta, rel=1e-9, abs=1e-9)
    return gained, beta


def plain_walk(K, p, beta, A, B):
    """Head for the top that Lagrange's equations give, and drop whoever meets a wall."""
    beta = beta.copy()
    free = list(range(len(p)))
    while len(free) > 1:
        system = np.pad(K[np.ix_(free, free)], (0, 1), constant_values=1)
        system[-1, -1] = 0
        step = np.linalg.solve(system, np.append((p - K @ beta)[free], 0))[:-1]
        shares = (np.where(step > 0, B[free], A[free]) - beta[free]) / step
        beta[free] += min(shares.min(), 1) * step
        if shares.min() >= 1:
            break
        del free[shares.argmin()]
    return beta


@pytest.mark.parametrize(
    ("upper", "expected"),
    [
        ([9, 9, 9], [3, 0, -3]),  # with K = I the top is p minus its mean
        ([3, 9, 9], [3, 0, -3]),
        ([2, 9, 9], [2, 0.5, -2.5]),  # the other two share what the first cannot take
        ([1, 0.5, 9], [1, 0.5, -1.5]),
    ],
)
def test_three_coefficients_by_hand(upper, expected):
    gained, beta = settled(np.eye(3), [4, 1, -2], [0, 0, 0], [-9, -9, -9], upper)
    assert gained and beta == pytest.approx(expected, abs=1e-9)


def test_the_other_coefficients_stay():
    gained, beta = settled(np.eye(3), [4, 1, -2], [1, 1, 1], [-9] * 3, [9] * 3, S=[0, 2])
    assert gained and beta == pytest.approx([4, 1, -2])


@pytest.mark.parametrize("width", [0.05, 0.5, 100], ids=["most walls", "some walls", "no wall"])
@pytest.mark.parametrize("seed", range(4))
def test_one_factorisation_gives_the_plain_walk(seed, width):
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(12, 15))
    K = features @ features.T
    p = 5 * rng.normal(size=12)
    start = rng.normal(size=12) / 10
    A = start - width * rng.uniform(size=12)
    B = start + width * rng.uniform(size=12)
    gained, beta = settled(K, p, start, A, B)
    assert gained and beta == pytest.approx(plain_walk(K, p, start, A, B), abs=1e-8)
    assert (beta.clip(A, B) == beta).all()


@pytest.mark.parametrize("unit", [1e-20, 1, 1e20])
def test_without_curvature_the_coefficients_run_to_their_walls(unit):
    box = np.ones(3) / unit
    gained, beta = settled(unit * np.ones((3, 3)), [1, 0.5, -1], [0, 0, 0], -box, box)
    assert gained and unit * beta == pytest.approx([1, 0, -1], abs=1e-9)


def test_a_point_without_features_does_not_stop_the_solve():
    gained, beta = settled(np.diag([0, 2]), [1, -1], [0, 0], [-9, -9], [9, 9])
    assert gained and beta == pytest.approx([1, -1])


@pytest.mark.parametrize("level", [-1e12, 1e12])
def test_a_constant_in_the_gradient_costs_no_digits(level):
    K = np.diag([1, 2, 2])
    gained, beta = settled(K, level + np.array([1, 0, -3]), [0, 0, 0], [-9] * 3, [9] * 3)
    assert gained and beta == pytest.approx([1.25, 0.125, -1.375], abs=1e-9)


@pytest.mark.parametrize("level", [-1e12, 1e12])
def test_a_small_gain_is_seen_beside_large_coefficients_and_a_large_gradient(level):
    start = 1e3 * np.sqrt([2, 3, 5, 7, 11])
    p = level + start + np.array([1, -2, 0, 3, -2]) / 300
    gained, _ = settled(np.eye(5), p, start, start - 1, start + 1)
    assert gained


@pytest.mark.parametrize(
    ("K", "p", "S"),
    [
        (np.eye(2), [1, -1], []),
        (np.eye(2), [1, -1], [0]),
        (np.eye(2), [3, 3], [0, 1]),
        ([[1, 2], [2, 1]], [1, -1], [0, 1]),
    ],
    ids=["none is free", "one is free", "at the top", "indefinite"],
)
def test_where_nothing_can_be_gained_nothing_moves(K, p, S):
    gained, beta = settled(K, p, [0, 0], [-1, -1], [1, 1], S)
    assert not gained and beta.tolist() == [0, 0]
