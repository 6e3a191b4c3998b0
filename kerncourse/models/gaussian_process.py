"""Gaussian process regression (Chapters 8 and 9)."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import solve_triangular
from sklearn.base import RegressorMixin, clone
from sklearn.utils.validation import check_is_fitted, check_random_state

from ..config import blocks, check_size
from ..kernels import ARD, Kernel
from ..kernels.base import passes_points_on
from ..kernels.inputs import Array, Data, Points, non_negative, whole
from ..kernels.points import as_vectors
from .base import KernelModel, Seed
from .cholesky import Indefinite, check_solution, factorise, read_targets
from .diagnostics import SCALE, hides_an_input, refuse_lost_inputs, warn
from .likelihood import log_density
from .loss import Loss, require_room
from .scales import lengths, variances, with_amplitudes
from .search import NOISE_SHARE, LikelihoodSearch, Optimum, most_likely, report

NEGATIVE = 1e-5  # a variance below minus this share of the prior's is more than rounding
ONLY_NOISE = 0.9  # a fit with this share of the variance of y as its noise has found nothing
UNSEEN = 1e-7  # an input with a smaller share of xᵀx leaves the search no slope to follow
RESOLVED_TERMS = 100  # a Cholesky factor loses about as many digits as a sum of so many terms


def posterior(L: Array, alpha: Array, k: Array, prior: Array) -> tuple[Array, Array, Array]:
    """The mean and variance of f at each new x, and V = L⁻¹k.

    Here LLᵀ = C and α = C⁻¹y. Each column of `k` is one k(x), and `prior` holds the k(x, x).
    """
    V = solve_triangular(L, k, lower=True, check_finite=False)
    mean = k.T @ alpha  # k(x)ᵀC⁻¹y
    variance = prior - (V**2).sum(axis=0)  # k(x, x) − k(x)ᵀC⁻¹k(x)
    return mean, variance, V


@dataclass(eq=False, repr=False)
class GaussianProcess(RegressorMixin, KernelModel):
    """y = f(x) + ε, where f has the covariance `kernel` and ε the variance `noise`.

    So y has the covariance C = K + noise · I. `center_y` makes the mean of y the prior mean.
    `kernel=None` is an amplitude times `ARD`, and `noise=None` a tenth of the variance of y,
    or 0 if `fit` gets `known_noise` and nothing is optimised.
    With `optimize`, the kernel's free parameters and the noise, unless it is 0, maximise the
    marginal likelihood, from the given kernel and `restarts` more starts: at scales read off the
    data, then at random (`random_state=None` is the seed 0). `verbose` prints what each finds.

    After `fit` there are `kernel_`, `noise_`, `log_marginal_likelihood_`, `optima_` (what each
    start found), `length_scales_` and `jitter_` (added to the noise against rounding, normally 0).
    """

    noise: float | None = None
    optimize: bool = True
    restarts: int = 2
    center_y: bool = True
    random_state: Seed = None
    verbose: bool = False

    def fit(self, X: Data, y: Data, known_noise: Data | None = None) -> Self:
        """Condition on the data. `known_noise` adds a fixed variance to each point's `noise`."""
        with self._fitting():
            X, _ = self._read_training(X)
            y = read_targets(y, len(X))
            known = _read_known_noise(known_noise, len(X))
            mean = float(y[0] + np.mean(y - y[0])) if self.center_y else 0.0  # exact for constant y
            y -= mean
            variance = variances(y)
            kernel = variance.about_zero * self.kernel_ if self.kernel is None else self.kernel_
            if self.noise is not None:
                noise = non_negative(self.noise, "noise")
            elif known_noise is not None and not self.optimize:
                noise = 0.0
            else:
                noise = NOISE_SHARE * variance.about_mean

            optima = self._search(kernel, noise, X, y, known) if self.optimize else []
            if optima:
                best = most_likely(optima)
                kernel = best.kernel
                noise = best.noise
            factor = factorise(kernel, X, noise + known)
            alpha = factor.solve(y)
            check_solution(factor, alpha, y, noise + known, "noise")
            if optima:
                report(best)

            self.kernel_ = kernel
            self.noise_ = noise
            self.prior_mean_ = mean
            self.optima_ = optima
            self.log_marginal_likelihood_ = log_density(factor, alpha, y)
            self.X_fit_ = X
            self.dual_coef_ = alpha
            self.L_ = factor.L
            self.jitter_ = factor.jitter
        return self

    def predict(
        self, X: Data, return_std: bool = False, return_cov: bool = False, noisy: bool = False
    ) -> Array | tuple[Array, Array]:
        """The posterior mean, and on request its standard deviations or covariance matrix.

        These describe f(x). With `noisy=True` they describe f(x) + ε, without known noise.
        """
        if return_std and return_cov:
            raise ValueError("Ask for return_std or return_cov, not both.")
        X = self._read_new(X)
        if not (return_std or return_cov):
            return self._kernel_sum(X, self.X_fit_, self.dual_coef_) + self.prior_mean_
        prior = self.kernel_.diag(X)
        covariance = self.kernel_.gram(X) if return_cov else None
        mean = np.empty(len(X))
        variance = np.empty(len(X))
        blocks_of_V = []
        for rows in blocks(len(X), len(self.X_fit_)):
            k = self.kernel_.gram(X[rows], self.X_fit_).T
            mean[rows], variance[rows], V = posterior(self.L_, self.dual_coef_, k, prior[rows])
            if return_cov:
                blocks_of_V.append(V)
        mean += self.prior_mean_
        variance = _without_rounding(variance, prior, self.kernel_)
        if noisy:
            variance += self.noise_
        if covariance is None:
            return mean, np.sqrt(variance)
        V = np.hstack(blocks_of_V)
        covariance -= V.T @ V  # k(x, x′) − k(x)ᵀC⁻¹k(x′)
        np.fill_diagonal(covariance, variance)
        return mean, covariance

    def sample(self, X: Data, n_samples: int = 1, random_state: Seed = None) -> Array:
        """Draws of f at X, one in each column: from the prior before `fit`, then the posterior.

        The seed is `random_state` or else the model's. If both are None, every call draws afresh.
        """
        n_samples = whole(n_samples, "n_samples")
        rng = check_random_state(self.random_state if random_state is None else random_state)
        if hasattr(self, "kernel_"):
            kernel = self.kernel_
            mean, covariance = self.predict(X, return_cov=True)
        else:
            prior = clone(self)
            X, _ = prior._read_training(X)
            kernel = prior.kernel_
            mean = np.zeros(len(X))
            covariance = kernel.gram(X)
        check_size(len(mean), n_samples, "table of draws", "Lower n_samples")
        # Unlike a Cholesky factor, the symmetric square root exists for a singular matrix too.
        values, vectors = np.linalg.eigh(covariance)
        root = vectors * np.sqrt(_without_rounding(values, kernel.diag(X), kernel))
        normals = rng.standard_normal((n_samples, len(mean))).T
        return mean[:, None] + root @ (vectors.T @ normals)

    @property
    def length_scales_(self) -> dict[str, float]:
        """The fitted length scale of each input, by name, from the one `ARD` or such a `Matern`."""
        check_is_fitted(self, "kernel_")
        found = _per_input(self.kernel_)
        if len(found) != 1:
            raise AttributeError(
                "length_scales_ needs exactly one ARD, or Matern with a length for each input, on "
                f"the columns of X, but {self.kernel_!r} has {len(found)}. Read kernel_.parameters."
            )
        return dict(zip(self._inputs(), found[0], strict=True))

    def _default_kernel(self, X: Array, weights: Array) -> Kernel:
        return ARD(lengths(X))

    def _inputs(self) -> list[str]:
        """The names of the columns. Strings and graphs have none."""
        numbered = [f"x{i}" for i in range(getattr(self, "n_features_in_", 0))]
        return list(getattr(self, "feature_names_in_", numbered))

    def _search(
        self, given: Kernel, noise: float, X: Points, y: Array, known: Array | float
    ) -> list[Optimum]:
        """What the search for hyperparameters finds from each of its starts."""
        require_room(given, len(X))
        refuse_lost_inputs(given, X, RESOLVED_TERMS)
        restarts = whole(self.restarts, "restarts", least=0)
        rng = check_random_state(0 if self.random_state is None else self.random_state)
        variance = variances(y)
        kernel = with_amplitudes(given, X, variance.about_zero)
        if len(kernel.parameters) > len(given.parameters):
            warn(
                f"The variance of {given!r} is far from that of y, so the amplitudes in "
                f"{kernel!r} are fitted too. Write that kernel to avoid this warning."
            )
        search = LikelihoodSearch(Loss(kernel, noise, X, y, known, self.verbose), self._inputs())
        optima = search.run(self.kernel is not None, restarts, rng)
        only_noise = most_likely(optima).noise > ONLY_NOISE * variance.about_mean
        if only_noise and hides_an_input(given, X, UNSEEN):
            raise ValueError(
                "The search finds only noise in y, but the inputs differ so much in size that it "
                f"cannot see the smaller ones. {SCALE}."
            )
        return optima


def _read_known_noise(values: Data | None, n: int) -> Array | float:
    if values is None:
        return 0.0
    if np.isscalar(values):
        return non_negative(values, "known_noise")
    known = as_vectors(values, "known_noise")
    if known.shape != (n, 1):
        raise ValueError(f"known_noise has {known.size} values: give one for each of {n} points.")
    if known.min() < 0:
        raise ValueError(
            f"known_noise is negative in row {known.argmin()}: give variances, which are squares."
        )
    return known[:, 0]


def _without_rounding(variances: Array, prior: Array, kernel: Kernel) -> Array:
    """Set variances that rounding has made negative to 0, and refuse truly negative ones."""
    if variances.min() < -NEGATIVE * np.abs(prior).max():
        raise Indefinite(kernel)
    return np.maximum(variances, 0)


def _per_input(k: Kernel) -> list[tuple[float, ...]]:
    """The lists of a length for each input, in the parts of k that see the inputs themselves."""
    own = [getattr(k, name) for name, scale in k.natural_scales.items() if scale == "length"]
    found = [value for value in own if np.ndim(value)]
    if passes_points_on(k):
        for part in k.children.values():
            found += _per_input(part)
    return found
