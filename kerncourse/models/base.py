"""What the models share: a kernel as a parameter, reading X, and predicting in blocks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from ..kernels.base import Kernel, require_kernel
from ..kernels.inputs import Array, Data, Points
from ..kernels.points import as_points, as_vectors, column_labels, require_same_order
from ..kernels.stationary import Gaussian
from ..migrations import restore, stamp
from .diagnostics import refuse_distances

Seed = int | np.random.RandomState | None


@dataclass(frozen=True, repr=False)
class Precomputed(Kernel):
    """A training point is its row number, a new point its row of values. Only a fit needs K."""

    matrix: Array = field(default_factory=lambda: np.empty((0, 0)), repr=False, compare=False)
    typeset = "K_{{{x}{y}}}"

    def _gram(self, X: Points, Y: Points) -> Array:
        return X[:, Y] if X.ndim == 2 else self.matrix[np.ix_(X, Y)]


@dataclass(eq=False, repr=False)
class KernelModel(BaseEstimator):
    """An estimator with a `kernel`, whose paths are parameters such as `kernel__sigma`."""

    kernel: Kernel | str | None = None  # None is a Gaussian sized from the data
    kernel_: Kernel = field(init=False)
    _takes_matrix: ClassVar[bool] = False  # whether the kernel may be "precomputed"

    @property
    def _precomputed(self) -> bool:
        return self._takes_matrix and isinstance(self.kernel, str) and self.kernel == "precomputed"

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._precomputed  # cross-validation then cuts columns too
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return stamp(super().__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(restore(self, state))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = super().get_params(deep)
        if deep and isinstance(self.kernel, Kernel):
            params |= {f"kernel__{path}": value for path, value in self.kernel.paths.items()}
        return params

    def set_params(self, **params: Any) -> Self:
        # Kernels are immutable and scikit-learn would discard the changed one, so it is built here.
        if paths := [name for name in params if name.startswith("kernel__")]:
            kernel = params.get("kernel", self.kernel)
            if kernel is None or isinstance(kernel, str):
                raise ValueError(
                    f"{paths[0]} cannot be set while kernel={kernel!r}: give the model a kernel, "
                    "such as kernel=kc.Gaussian(1.0)."
                )
            changes = {name.removeprefix("kernel__"): params.pop(name) for name in paths}
            params["kernel"] = require_kernel(kernel, "kernel").replace(**changes)
        return super().set_params(**params)

    @contextmanager
    def _fitting(self) -> Iterator[None]:
        """Forget the last fit, but bring it back if the new one fails or is interrupted."""
        before = dict(vars(self))
        self.__dict__ = {name: value for name, value in before.items() if not name.endswith("_")}
        try:
            yield
        except BaseException:
            self.__dict__ = before
            raise
        if self._precomputed:
            self.kernel_ = Precomputed()

    def _read_training(self, X: Data, sample_weight: Data | None = None) -> tuple[Points, Array]:
        """Set `kernel_`, and return a copy of the training points, and their weights."""
        if self._precomputed:
            K = self._read_matrix(X, columns=None)
            refuse_distances(K)
            self.kernel_ = Precomputed(K)
            points: Points = np.arange(len(K))
        else:
            given = Gaussian(1.0) if self.kernel is None else require_kernel(self.kernel, "kernel")
            self.kernel_ = given
            points = self._read(given, X, reset=True).copy()
        weights = _read_weights(sample_weight, len(points))
        if self.kernel is None:
            self.kernel_ = self._default_kernel(points[weights > 0], weights[weights > 0])
        return points, weights

    def _read_new(self, X: Data) -> Points:
        """The points at which a fitted model is to be evaluated."""
        check_is_fitted(self, "kernel_")
        if isinstance(self.kernel_, Precomputed):
            return self._read_matrix(X, self.n_features_in_)
        return self._read(self.kernel_, X, reset=False)

    def _read_matrix(self, X: Data, columns: int | None) -> Array:
        """A precomputed matrix: square in a fit, and later with so many columns."""
        try:
            K = as_vectors(X, "X")
        except TypeError as error:
            raise TypeError(f'kernel="precomputed" needs a matrix of numbers. {error}') from None
        expected = columns or len(K)
        if K.shape[1] != expected:
            raise ValueError(
                f"X has {K.shape[1]} features, but {type(self).__name__} is expecting "
                f'{expected} features as input. With kernel="precomputed", pass the '
                "square k.gram(train) to fit, and k.gram(new, train) to predict. "
                "Reshape your data to one row if it is one point."
            )
        self._match_columns(X, K, reset=columns is None)
        return K

    def _read(self, kernel: Kernel, X: Data, reset: bool) -> Points:
        """X as the kernel's points. `reset` is scikit-learn's word for being in a fit."""
        is_table = column_labels(X) is not None
        given = X if is_table else as_points(X, "X")
        if not is_table and given.ndim == 1 and all(isinstance(x, Real) for x in given):
            if not kernel.needs_vectors:
                kernel.read(given)  # a string kernel has a better message for numbers
            raise ValueError(
                "X is a flat list of numbers, but a model needs one row for each point. "
                "Reshape your data with np.reshape(X, (-1, 1)) if there is one feature, "
                "or with np.reshape(X, (1, -1)) if it is one point."
            )
        points = as_vectors(given, "X") if kernel.needs_vectors else kernel.read(given)
        if is_table or points.ndim == 2:
            self._match_columns(X, points, reset)
        return kernel.read(points) if kernel.needs_vectors else points

    def _match_columns(self, X: Data, points: Points, reset: bool) -> None:
        """In a fit, note the columns. Later, insist on the same ones in the same order."""
        labels = column_labels(X)
        validate_data(self, points if labels is None else X, reset=reset, skip_check_array=True)
        # scikit-learn compares only labels that are strings.
        if not reset:
            require_same_order(labels, getattr(self, "_labels_", None), "X", "the training data")
        elif labels is not None:
            self._labels_ = labels

    def _default_kernel(self, X: Points, weights: Array) -> Kernel:
        """A Gaussian with 2σ² the summed variance of the inputs, so it suits any unit."""
        sigma = float(np.hypot.reduce(spreads(X, weights)) / np.sqrt(2))
        return Gaussian(sigma or 1.0)  # if all points are equal, any width will do

    def _expansion(self, X: Data) -> Array:
        """Σ βᵢ k(xᵢ, x) over the support vectors, with a column for each row of `dual_coef_`."""
        return self._kernel_sum(self._read_new(X), self.support_vectors_, self.dual_coef_.T)

    def _kernel_sum(self, X: Points, centres: Points, weights: Array) -> Array:
        """Σⱼ weightsⱼ k(x, centreⱼ) for each x."""
        if not len(centres):
            return np.zeros((len(X), *weights.shape[1:]))
        with np.errstate(over="ignore", invalid="ignore"):
            return self.kernel_._finite(self.kernel_._weighted_sum(X, centres, weights))


def _read_weights(sample_weight: Data | None, n: int) -> Array:
    if sample_weight is None:
        return np.ones(n)
    weights = as_vectors(sample_weight, "sample_weight")
    if weights.shape != (n, 1):
        raise ValueError(f"sample_weight must hold {n} numbers, one for each point.")
    if weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight must be 0 or positive, with some weight above zero.")
    return weights[:, 0]


def spreads(X: Array, weights: Array | None = None) -> Array:
    """The standard deviation of each column: exactly 0 for a constant one."""
    unit = np.ptp(X, axis=0)  # dividing by it first keeps the squares within range
    Z = (X - X[0]) / np.where(unit > 0, unit, 1)  # a constant column becomes exactly 0
    mean = np.average(Z, axis=0, weights=weights)
    return unit * np.sqrt(np.average((Z - mean) ** 2, axis=0, weights=weights))
