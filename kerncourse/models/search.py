"""Maximising the marginal likelihood by L-BFGS from several starts (Chapter 9).

As in loss.py, θ holds the kernel's `log_parameters`, and then the logarithm of the noise.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from sklearn.exceptions import ConvergenceWarning

from ..kernels.base import Kernel
from ..kernels.inputs import Array
from .cholesky import factorise
from .diagnostics import warn
from .loss import FAILED, Loss
from .scales import log_variance, scales, variances

# Where the search starts.
GRID_LENGTHS = (1, 0.3, 0.1, 0.03, 0.01)  # tried for a start, as shares of the inputs' spread
GRID_NOISES = (0.3, 0.03, 0.001)  # and these, as shares of the variance of y
NOISE_SHARE = 0.1  # of the variance of y: the noise when nothing is known about it
RANDOM_REACH = 2  # a random start lies within a factor e² of the data's start

# How far it may go.
REACH = np.log(1e5)  # a parameter may move this far from its typical value, either way
LEAST_NOISE = 1e-8  # as a share of the variance of y; with less, K + noise · I is nearly singular
MOST_NOISE = 1e2  # likewise; far more than any fit needs
EXTRA_REACH = 2 * REACH  # for a variance, which is a square, if the data press against its bound
ON_BOUND = 1e-6  # a logarithm this close to its bound is on it
ROUNDING = 3e-14  # noise below this share of the largest k(x, x) cannot be told from rounding

# When it stops. The last three are slopes of the loss.
MAX_STEPS = 500  # of L-BFGS; a regular fit takes a few dozen
CORRECTIONS = 30  # that L-BFGS remembers; its usual 10 are slow with a length for each input
FLAT = 1e-6  # L-BFGS stops here
NEARLY_FLAT = 1e-3  # a line search that fails below this has reached the top
FLAT_IN_ROUNDING = 0.02  # the same beyond the usual bounds, where the slope has few digits


class Optimum(NamedTuple):
    """What one start found. `start` is "given", "data" or "random"."""

    start: str
    kernel: Kernel
    noise: float
    log_marginal_likelihood: float
    converged: bool
    on_bounds: dict[str, str]  # "lower" or "upper", by parameter

    def __str__(self) -> str:
        return (
            f"log marginal likelihood {self.log_marginal_likelihood:.2f} from a {self.start} "
            f"start, with {self.kernel!r} and noise {self.noise:.3g}"
        )


class LikelihoodSearch:
    """The starts, the bounds and the climbs. `inputs` names the columns of X, for the report."""

    def __init__(self, loss: Loss, inputs: list[str]) -> None:
        self.loss = loss
        self.names = _names(loss.kernel, inputs)
        self.scales = scales(loss.kernel, loss.X, loss.y)
        self.log_about_zero, self.log_about_mean = np.log(variances(loss.y))
        self.typical = self.scales.logs + self.scales.amplitudes * self.log_about_zero
        self.low = np.append(self.typical - REACH, self.log_about_mean + np.log(LEAST_NOISE))
        self.high = np.append(self.typical + REACH, self.log_about_zero + np.log(MOST_NOISE))

    def run(self, given: bool, restarts: int, rng: np.random.RandomState) -> list[Optimum]:
        """Climb from the given kernel if there is one, from the data's scales, then at random."""
        from_data = self.data_start()
        starts = [("given", self.given_start())] if given else []
        starts.append(("data", from_data))
        while len(starts) <= restarts:
            nearby = from_data + rng.uniform(-RANDOM_REACH, RANDOM_REACH, len(from_data))
            starts.append(("random", np.clip(nearby, self.low, self.high)))
        optima = []
        for start, theta in starts:
            found = self.optimum(start, theta)
            optima.append(found)
            if self.loss.verbose:
                print(f"start {len(optima)}: {found}", flush=True)
            # With no restarts, stop here, unless the data's start is better even before its climb.
            reached = self.loss.from_likelihood(found.log_marginal_likelihood)
            if restarts == 0 and reached <= self.loss(from_data):
                break
        return optima

    def data_start(self) -> Array:
        """The most likely point on a coarse grid of length scale and noise."""
        grid = [
            np.append(self.typical + self.scales.lengths * zoom, self.log_about_mean + share)
            for zoom, share in product(np.log(GRID_LENGTHS), np.log(GRID_NOISES))
        ]
        return min(grid, key=self.loss)

    def given_start(self) -> Array:
        """The given values or, if that is more likely, the same in the units of y."""
        kernel = self.loss.kernel
        logs = kernel.log_parameters
        log_noise = np.log(self.loss.noise) if self.loss.noise else self.log_about_mean
        as_given = np.append(logs, log_noise)

        excess = log_variance(kernel, logs, self.loss.X) - self.log_about_zero
        usual_noise = self.log_about_mean + np.log(NOISE_SHARE)
        rescaled = np.append(logs - self.scales.amplitudes * excess, usual_noise)
        return min(as_given, rescaled, key=self.loss)

    def optimum(self, start: str, theta: Array) -> Optimum:
        """Climb within bounds that hold the start, and beyond them if the data ask for that."""
        # The length of a constant column has no slope, so it would stay wherever it starts.
        theta = np.append(np.where(self.scales.idle, self.typical, theta[:-1]), theta[-1])
        low = np.where(theta < self.low, theta - REACH, self.low)
        high = np.where(theta > self.high, theta + REACH, self.high)
        found, theta = self.climb(start, theta, low, high)
        if not self.loss.noise or self.loss(theta) == FAILED:
            return found

        # Rounding, too, is a lower bound on the noise.
        jitter = factorise(found.kernel, self.loss.X, found.noise + self.loss.known).jitter
        if jitter or not self.noise_exceeds_rounding(found):
            on_bounds = found.on_bounds | {"noise": "lower"}
            found = found._replace(noise=found.noise + jitter, on_bounds=on_bounds)
            theta[-1] = np.log(found.noise)
        return self.beyond_bounds(found, theta, low, high)

    def beyond_bounds(self, found: Optimum, theta: Array, low: Array, high: Array) -> Optimum:
        """Climb on if the noise is at its floor or an amplitude at its ceiling.

        Inputs of very unequal size put the true optimum there. But so does rounding, and `found`
        stands unless the noise comes to rest at a value that rounding cannot explain.
        """
        is_amplitude = np.append(self.scales.amplitudes > 0, False)
        capped = is_amplitude & (theta > high - ON_BOUND)
        if not capped.any() and found.on_bounds.get("noise") != "lower":
            return found
        low[-1] -= EXTRA_REACH
        high[capped] += EXTRA_REACH
        wider, theta = self.climb(found.start, theta, low, high)
        slope = np.abs(self.loss.with_gradient(theta)[1])
        noise_at_rest = "noise" not in wider.on_bounds and slope[-1] < FLAT_IN_ROUNDING
        if not (noise_at_rest and self.noise_exceeds_rounding(wider)):
            return found
        return wider._replace(converged=bool(wider.converged or slope.max() < FLAT_IN_ROUNDING))

    def noise_exceeds_rounding(self, found: Optimum) -> bool:
        return bool(found.noise > ROUNDING * found.kernel.diag(self.loss.X).max())

    def climb(self, start: str, theta: Array, low: Array, high: Array) -> tuple[Optimum, Array]:
        """L-BFGS: what it found, and the θ at which it ended."""
        end = minimize(
            self.loss.with_gradient,
            theta,
            jac=True,
            method="L-BFGS-B",
            bounds=Bounds(low, high),
            options={"maxiter": MAX_STEPS, "gtol": FLAT, "maxcor": CORRECTIONS},
        )
        sides = np.select([end.x < low + ON_BOUND, end.x > high - ON_BOUND], ["lower", "upper"], "")
        on_bounds = {name: str(side) for name, side in zip(self.names, sides, strict=True) if side}
        # Rounding often ends a line search at the very top, which is no failure.
        is_flat = (np.abs(end.jac[sides == ""]) < NEARLY_FLAT).all()
        converged = bool(end.success or is_flat)
        kernel, noise = self.loss.at(end.x)
        value = self.loss.to_likelihood(self.loss(end.x))
        return Optimum(start, kernel, noise, value, converged, on_bounds), end.x


def _names(kernel: Kernel, inputs: list[str]) -> list[str]:
    """What to call each entry of θ, such as amplitude or length_scales[age]."""
    names = []
    for path, value in kernel.parameters.items():
        if np.ndim(value):
            labels = inputs if len(value) == len(inputs) else range(len(value))
            names += [f"{path}[{label}]" for label in labels]
        else:
            names.append(path)
    return [*names, "noise"]


def most_likely(optima: list[Optimum]) -> Optimum:
    return max(optima, key=lambda optimum: optimum.log_marginal_likelihood)


def report(best: Optimum) -> None:
    """Warn if the winning start stopped early or on a bound."""
    if not best.converged:
        warn(
            "The search for hyperparameters stopped early, before it reached a maximum. Fit again "
            "from kernel_ and noise_, allow some noise, or hold parameters with kernel.fixed().",
            ConvergenceWarning,
        )
    if best.on_bounds:
        which = ", ".join(f"{name} ({side})" for name, side in best.on_bounds.items())
        warn(
            f"The search ended on a bound for {which}. A huge length scale or a tiny amplitude "
            "means that an input or a term is not needed, and tiny noise that y looks exact "
            "or that the inputs need scaling.",
            ConvergenceWarning,
        )
