"""Where the search starts, how far it goes and what it reports, on losses whose shape is known."""

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.models.loss import Loss
from kerncourse.models.search import LikelihoodSearch

# The inputs have the spread 1, and the targets the mean square 5 and the variance 4.
X = np.array([[0.0], [2.0]])
Y = np.array([-1.0, 3.0])
KERNEL = 1.0 * kc.Gaussian(1)
TYPICAL = np.log([5, 1, 1])  # amplitude, sigma and noise


class Bowl(Loss):
    """A paraboloid in θ, with its bottom at these values."""

    def __init__(self, bottom, kernel=KERNEL, noise=0.1, X=X, known=0):
        super().__init__(kernel, noise, X, Y, known)
        self.bottom = np.log(bottom)

    def with_gradient(self, theta, gradient=True):
        offset = theta - self.bottom
        return offset @ offset / 2, offset


class Plateau(Loss):
    """A constant loss that claims a slope, as rounding makes it do. Every line search fails."""

    def __init__(self, slope):
        super().__init__(KERNEL, 0.1, X, Y)
        self.slope = np.array(slope, dtype=float)

    def with_gradient(self, theta, gradient=True):
        return 0.0, self.slope


def search(loss):
    return LikelihoodSearch(loss, ["x"])


def values(optimum):
    return [*np.exp(optimum.kernel.log_parameters), optimum.noise]


def close_to(expected):
    return pytest.approx(expected, rel=1e-4, abs=0)


@pytest.mark.parametrize(
    ("bottom", "end", "on_bounds"),
    [
        ([2, 3, 0.5], [2, 3, 0.5], {}),
        ([2, 0.99e5, 0.5], [2, 0.99e5, 0.5], {}),
        ([2, 1e7, 0.5], [2, 1e5, 0.5], {"sigma": "upper"}),
        ([2, 1e-7, 0.5], [2, 1e-5, 0.5], {"sigma": "lower"}),
        ([1e-9, 3, 0.5], [5e-5, 3, 0.5], {"amplitude": "lower"}),
        ([2, 3, 1e4], [2, 3, 500], {"noise": "upper"}),
        # An amplitude may rise further and the noise fall further, unless rounding is the cause.
        ([1e9, 3, 0.5], [1e9, 3, 0.5], {}),
        ([1e20, 3, 400], [5e15, 3, 400], {"amplitude": "upper"}),
        ([1e15, 3, 0.5], [5e5, 3, 0.5], {"amplitude": "upper"}),
        ([2, 3, 1e-12], [2, 3, 1e-12], {}),
        ([2, 1e7, 1e-12], [2, 1e5, 1e-12], {"sigma": "upper"}),
        ([2, 1e-7, 1e-12], [2, 1e-5, 1e-12], {"sigma": "lower"}),
        ([2, 3, 1e-15], [2, 3, 4e-8], {"noise": "lower"}),
        ([1e-4, 3, 3.99e-18], [1e-4, 3, 4e-8], {"noise": "lower"}),
        ([1e-4, 3, 1e-30], [1e-4, 3, 4e-8], {"noise": "lower"}),
    ],
)
def test_where_a_climb_ends(bottom, end, on_bounds):
    found = search(Bowl(bottom)).optimum("data", TYPICAL)
    assert values(found) == close_to(end)
    assert found.on_bounds == on_bounds and found.converged


@pytest.mark.parametrize(
    ("start", "bottom", "end"),
    [(1e-8, 1e-10, 1e-10), (1e-8, 1e-20, 1e-13), (1e8, 1e10, 1e10), (1e8, 1e20, 1e13)],
)
def test_a_start_outside_the_bounds_gets_the_same_reach_beyond_itself(start, bottom, end):
    found = search(Bowl([2, bottom, 0.5])).optimum("given", np.log([5, start, 1]))
    assert values(found) == close_to([2, end, 0.5])


def test_a_noise_of_zero_stays_zero():
    found = search(Bowl([2, 3, 0.5], noise=0)).optimum("data", TYPICAL)
    assert values(found) == close_to([2, 3, 0]) and not found.on_bounds


def test_noise_that_the_longest_point_hides_is_reported_as_on_its_bound():
    points = np.array([[1.0], [1e9]])
    loss = Bowl([0.5], kernel=kc.Linear(), X=points)
    found = search(loss).optimum("data", np.zeros(1))
    assert values(found) == close_to([0.5]) and found.on_bounds == {"noise": "lower"}


@pytest.mark.parametrize(("known", "jitter"), [(0, 1e-12 * 1e18), (1e6, 0)])
def test_jitter_that_the_optimum_needs_becomes_part_of_its_noise(known, jitter):
    loss = Bowl([0.5], kernel=kc.Constant(1e18).fixed(), known=known)
    found = search(loss).optimum("data", np.zeros(1))
    assert found.noise == pytest.approx(0.5 + jitter, abs=0.01)
    assert found.on_bounds == {"noise": "lower"}


@pytest.mark.parametrize(
    ("start", "slope", "converged"),
    [
        ([5, 1, 1], [0, 1e-4, -1e-4], True),
        ([5, 1, 1], [0, 1e-4, -0.1], False),
        ([5, 1e5 - 1e-3, 1], [1e-4, -0.1, 0], True),  # a slope against a bound is no failure
        ([5e5 - 1e-3, 1, 1], [5e-3, 0, 5e-3], True),  # beyond the bounds the slope has few digits
        ([5e5 - 1e-3, 1, 1], [0, 0.1, 0], False),
        ([5e5 - 1e-3, 1, 1], [0, 0, -0.1], False),
    ],
)
def test_a_failed_line_search_has_converged_only_where_the_loss_is_flat(start, slope, converged):
    assert search(Plateau(slope)).optimum("data", np.log(start)).converged is converged


def test_a_bound_is_named_by_its_column_or_else_by_its_place():
    points = np.array([[0.0, 0], [2, 2]])
    loss = Bowl([1, 1e9, 0.5], kernel=kc.ARD([1, 1]), X=points)
    for inputs, name in (["age", "height"], "height"), ([], "1"):
        found = LikelihoodSearch(loss, inputs).optimum("data", np.zeros(3))
        assert found.on_bounds == {f"length_scales[{name}]": "upper"}


@pytest.mark.parametrize("sigma", [1, 0.2, 0.05, 0.01])
@pytest.mark.parametrize("noise", [2, 0.1, 0.004])
def test_the_start_from_the_data_is_near_any_usual_length_and_noise(sigma, noise):
    start = np.exp(search(Bowl([5, sigma, noise])).data_start())
    assert start[0] == pytest.approx(5)
    assert 1 / 2 < start[1] / sigma < 2
    assert 1 / 6 < start[2] / noise < 6


@pytest.mark.parametrize(
    ("bottom", "start"),
    [([1e3, 1, 1e2], [700, 3, 50]), ([1, 1, 1], [5, 3, 0.4])],
    ids=["as given", "in the units of y"],
)
def test_the_given_start_takes_the_units_of_y_if_that_is_more_likely(bottom, start):
    loss = Bowl(bottom, kernel=700 * kc.Gaussian(3), noise=50)
    assert np.exp(search(loss).given_start()) == close_to(start)


@pytest.mark.parametrize(
    ("given", "restarts", "starts"),
    [
        (True, 0, ["given"]),
        (True, 1, ["given", "data"]),
        (True, 2, ["given", "data", "random"]),
        (False, 0, ["data"]),
        (False, 2, ["data", "random", "random"]),
    ],
)
def test_the_order_of_the_starts(given, restarts, starts):
    optima = search(Bowl([2, 3, 0.5])).run(given, restarts, np.random.RandomState(0))
    assert [optimum.start for optimum in optima] == starts


def test_random_starts_lie_on_all_sides_of_the_start_from_the_data():
    climber = search(Plateau([0, 0, 0]))  # on which each climb ends where it starts
    first, *others = climber.run(False, 40, np.random.RandomState(0))
    offsets = np.log([values(optimum) for optimum in others]) - np.log(values(first))
    assert (offsets.min(axis=0) < -1).all() and (offsets.max(axis=0) > 1).all()
    assert np.abs(offsets).max() <= 2
