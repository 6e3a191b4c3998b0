"""The marginal likelihood as a function for L-BFGS to minimise (Chapter 9).

Its argument θ holds the kernel's `log_parameters`, and then the logarithm of the noise.
"""

import time
from dataclasses import dataclass

import numpy as np

from ..config import ENTRY_BYTES, GIB, get_config
from ..kernels.base import Kernel
from ..kernels.inputs import Array, Points
from .cholesky import Indefinite, factorise
from .likelihood import log_density, log_density_gradient
from .scales import variances

FAILED = 1e10  # the loss where the kernel overflows: finite, so that the line search steps back
MATRICES = 3  # of n × n, held at once; a composed kernel needs one more for its parts
PROGRESS_SECONDS = 5  # between two lines of `verbose`


@dataclass
class Loss:
    """Minus the log likelihood for each point, with y in units of its own size.

    So the same tolerances serve every unit of y and every number of points.
    """

    kernel: Kernel
    noise: float  # if it is 0 it stays 0, whatever θ says
    X: Points
    y: Array
    known: Array | float = 0.0  # the variance that each target is known to have, beside the noise
    verbose: bool = False

    def __post_init__(self) -> None:
        self.log_unit = np.log(variances(self.y).about_zero) / 2
        self.trials = 0
        self.last_printed = time.monotonic()

    def __call__(self, theta: Array) -> float:
        return self.with_gradient(theta, gradient=False)[0]

    def with_gradient(self, theta: Array, gradient: bool = True) -> tuple[float, Array]:
        """The loss and its gradient in θ, which is 0 if it is not wanted or does not exist."""
        kernel, noise = self.at(theta)
        slope = np.zeros(len(theta))
        try:
            factor = factorise(kernel, self.X, noise + self.known)
            alpha = factor.solve(self.y)
            value = log_density(factor, alpha, self.y)
            if gradient:
                slope = log_density_gradient(
                    factor, alpha, self.y, kernel, noise, self.X, self.known
                )
        except (Indefinite, OverflowError):
            return FAILED, slope
        if self.verbose and gradient:
            self._show_progress(value)
        return self.from_likelihood(value), -slope / len(self.y)

    def at(self, theta: Array) -> tuple[Kernel, float]:
        """The kernel and the noise that θ stands for."""
        noise = float(np.exp(theta[-1])) if self.noise else 0.0
        return self.kernel.with_log_parameters(theta[:-1]), noise

    def from_likelihood(self, log_likelihood: float) -> float:
        return -log_likelihood / len(self.y) - self.log_unit

    def to_likelihood(self, loss: float) -> float:
        return float(-len(self.y) * (loss + self.log_unit))

    def _show_progress(self, log_likelihood: float) -> None:
        self.trials += 1
        now = time.monotonic()
        if now >= self.last_printed + PROGRESS_SECONDS:
            print(
                f"  trial {self.trials}: log marginal likelihood {log_likelihood:.2f}", flush=True
            )
            self.last_printed = now


def require_room(kernel: Kernel, n: int) -> None:
    """Refuse a search whose matrices together exceed the limit."""
    is_composed = kernel._depth > 2 or len(kernel.children) > 1  # beyond a factor and one kernel
    matrices = MATRICES + 1 if is_composed else MATRICES
    needed = matrices * ENTRY_BYTES * n**2
    limit = get_config()["max_gram_bytes"]
    if needed > limit:
        raise MemoryError(
            f"Fitting hyperparameters to {n:,} points holds up to {matrices} matrices, "
            f"{needed / GIB:.3g} GiB, above the limit of {limit / GIB:.3g} GiB. Fit them to "
            "fewer points and pass them with optimize=False, use kc.Nystroem with a linear model, "
            "or raise the limit with kc.set_config(max_gram_bytes=...)."
        )
