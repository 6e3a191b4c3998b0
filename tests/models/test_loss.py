"""The function that the search minimises, and the room that it needs."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import kerncourse as kc
from kerncourse.models import loss
from kerncourse.models.loss import Loss, require_room
from tools.memory import peak_bytes

X = np.array([[0.0], [1], [3]])
Y = np.array([1.0, -1, 5])  # its mean square is 9
G = kc.Gaussian(1)
THETA = np.log([2, 1.5, 0.3])  # amplitude, sigma and noise


@pytest.mark.parametrize(
    ("options", "diagonal"),
    [
        ({"noise": 0.1}, [0.3, 0.3, 0.3]),
        ({"noise": 0}, [0, 0, 0]),
        ({"noise": 0.1, "known": np.array([0, 1, 2])}, [0.3, 1.3, 2.3]),
    ],
)
def test_the_loss_is_minus_the_mean_log_density_of_y_in_its_own_unit(options, diagonal):
    at = Loss(1.0 * G, X=X, y=Y, **options)
    C = 2 * kc.Gaussian(1.5).gram(X) + np.diag(diagonal)
    value, gradient = at.with_gradient(THETA)
    assert value == at(THETA) == pytest.approx(-multivariate_normal(cov=C / 9).logpdf(Y / 3) / 3)

    log_likelihood = multivariate_normal(cov=C).logpdf(Y)
    assert at.to_likelihood(value) == pytest.approx(log_likelihood)
    assert at.from_likelihood(log_likelihood) == pytest.approx(value)

    slopes = [(at(THETA + h) - at(THETA - h)) / 2e-5 for h in 1e-5 * np.eye(3)]
    assert gradient == pytest.approx(slopes, rel=1e-5)


@pytest.mark.parametrize(
    "kernel", [kc.exp(1.0 * G), 1.0 * G * kc.Sigmoid(-1, -1)], ids=["overflow", "indefinite"]
)
def test_a_failure_is_a_high_plateau_from_which_the_search_steps_back(kernel):
    theta = np.append(kernel.replace(**{next(iter(kernel.parameters)): 1e4}).log_parameters, 0)
    value, gradient = Loss(kernel, 0.1, X, Y).with_gradient(theta)
    assert 1e6 < value < np.inf and not gradient.any()


@pytest.mark.parametrize(("verbose", "shown"), [(True, ["trial 5", "trial 10"]), (False, [])])
def test_progress_is_shown_every_five_seconds(monkeypatch, capsys, verbose, shown):
    clock = SimpleNamespace(monotonic=lambda: 100)
    monkeypatch.setattr(loss, "time", clock)
    at = Loss(1.0 * G, 0.1, X, Y, verbose=verbose)
    for second in range(101, 113):
        clock.monotonic = lambda now=second: now
        at(THETA)  # a look without a gradient is no trial
        at.with_gradient(THETA)
    assert [line.split(":")[0].strip() for line in capsys.readouterr().out.splitlines()] == shown


@pytest.mark.parametrize(
    ("kernel", "matrices"), [(G, 3), (2 * G, 3), (G + G, 4), (kc.exp(2 * G), 4), (2 * G + 1, 4)]
)
def test_a_search_needs_room_for_all_its_matrices(limit_entries, kernel, matrices):
    limit_entries(matrices * 50**2)
    require_room(kernel, 50)
    with pytest.raises(MemoryError, match=f"51 points holds up to {matrices} matrices"):
        require_room(kernel, 51)


def test_a_process_without_room_to_search_can_still_be_conditioned(limit_entries):
    limit_entries(len(X) ** 2)
    with pytest.raises(MemoryError, match="optimize=False"):
        kc.GaussianProcess().fit(X, Y)
    assert kc.GaussianProcess(optimize=False).fit(X, Y).L_.shape == (3, 3)


@pytest.mark.parametrize(
    ("kernel", "matrices"),
    [
        (1.0 * (G * (G + kc.Linear())).normalized() + 1.0 * G, 4),
        (1.0 * kc.convolution(G, lambda x: [x, x / 2]), 4),
        (kc.convolution(G, lambda x: [x, x / 2]), 3),
    ],
)
def test_a_search_holds_no_more_matrices_than_it_asks_room_for(kernel, matrices):
    n = 800
    x = np.random.default_rng(0).normal(size=(n, 1))
    at = Loss(kernel, 0.1, x, np.sin(x[:, 0]))
    theta = np.append(kernel.log_parameters, -2)
    results = []
    assert peak_bytes(lambda: results.append(at.with_gradient(theta))) < matrices * 8 * n**2
    assert results[0][0] < loss.FAILED
