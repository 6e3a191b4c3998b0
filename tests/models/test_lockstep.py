"""Machines that step together, against the same machines solved one by one."""

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.models import _lockstep, smo

pytestmark = pytest.mark.filterwarnings("error")
MACHINES = 3 * _lockstep.FEW


def problems(kernel, C):
    """A Gram matrix, and the rows, labels and bounds of machines with 4 to 8 of its points."""
    rng = np.random.default_rng(0)
    K = kernel.gram(rng.normal(size=(30, 3)))
    rows = np.array([rng.permutation(30)[:8] for _ in range(MACHINES)])
    sizes = rng.integers(4, 9, size=(MACHINES, 1))
    y = np.where(np.arange(8) < sizes, [1.0, -1.0] * 4, 0)
    return K, rows, y, C * rng.uniform(0.5, 1, size=y.shape)


def alone(K, rows, y, C, tol):
    own = y != 0
    A, B = np.sort([0 * C, C * y], axis=0)[:, own]
    return smo.maximise(K[np.ix_(rows[own], rows[own])], y[own], A, B, 0 * A, tol)


@pytest.mark.parametrize("C", [0.05, 1, 1000], ids=["at the walls", "mixed", "slow"])
@pytest.mark.parametrize("kernel", [kc.Gaussian(2), kc.Polynomial(2, 1)], ids=repr)
def test_each_machine_reaches_its_own_optimum(kernel, C):
    K, rows, y, bounds = problems(kernel, C)
    beta, found = _lockstep.solve(K, rows, y, bounds, tol=1e-9)
    assert not beta[y == 0].any()
    assert (found.violation < 1e-9).all() and (found.gap < 1e-7 * C).all()
    for m in range(MACHINES):
        expected = alone(K, rows[m], y[m], bounds[m], tol=1e-9)
        assert beta[m, y[m] != 0] == pytest.approx(expected.beta, abs=1e-6 * C)
        assert found.b[m] == pytest.approx(expected.b, abs=1e-6)


def test_machines_that_meet_only_walls_take_the_steps_of_chapter_7():
    # A step that ends on a wall leaves no tie for rounding to break.
    K, rows, y, bounds = problems(kc.Polynomial(2, 1), C=1e-3)
    beta, found = _lockstep.solve(K, rows, y, bounds, tol=0.5)
    for m in range(MACHINES):
        expected = alone(K, rows[m], y[m], bounds[m], tol=0.5)
        assert beta[m, y[m] != 0] == pytest.approx(expected.beta)
        assert found.steps[m] == expected.steps


@pytest.mark.parametrize(
    ("x", "C", "expected"),
    [
        ([1, 5, 2, 3], 9, [0, 0, 2, -2]),
        ([1, 3, 0, 9], 9, [0.5, -0.5, 0, 0]),
        ([1, 1, 1, 1], 9, [9, -9, 9, -9]),
    ],
    ids=["nearest pair", "one step", "no curvature"],
)
def test_copies_of_a_machine_on_a_line(x, C, expected):
    rows = np.tile(range(4), (MACHINES, 1))
    y = np.tile([1.0, -1.0, 1.0, -1.0], (MACHINES, 1))
    beta, _ = _lockstep.solve(np.outer(x, x).astype(float), rows, y, C * np.abs(y), tol=1e-9)
    assert beta == pytest.approx(np.tile(expected, (MACHINES, 1)), abs=1e-6)


@pytest.mark.parametrize("machines", [1, MACHINES])
@pytest.mark.parametrize(("tol", "steps"), [(2, 1), (2.01, 0)])
def test_a_violation_of_exactly_tol_is_still_stepped_along(machines, tol, steps):
    rows = np.tile([0, 1], (machines, 1))
    y = np.tile([1.0, -1.0], (machines, 1))
    _, found = _lockstep.solve(np.eye(2), rows, y, 9 * np.abs(y), tol)
    assert found.steps.tolist() == [steps] * machines


def test_the_worst_machine_is_found_for_each_field_by_itself():
    solutions = _lockstep.Solutions.blank(3)
    solutions.put(0, smo.Solution(None, b=-7, gap=1, violation=0.5, steps=2))
    solutions.put(2, smo.Solution(None, b=3, gap=4, violation=0.1, steps=9))
    assert solutions.worst(None) == smo.Solution(None, b=7, gap=4, violation=0.5, steps=9)
