"""What every kernel can do."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, ClassVar, NoReturn, Self

import numpy as np

from ..config import blocks, check_size
from ._fast import tiles
from .inputs import Array, Data, KernelOverflow, Point, Points
from .points import all_finite, as_points, column_labels, each, require_same_order
from .printing import Printable, python

DIFFERENCE_STEP = 1e-5  # about ∛ε, at which a central difference loses the fewest digits


class Kernel(Printable):
    """A comparison k(x, y) of two objects.

    A new kernel is a frozen dataclass, declared with `repr=False`, that defines `_pair` or the
    quicker `_gram`. See docs/package.md. Its hyperparameters are handled in parameters.py, and its
    printing in printing.py.
    """

    takes: ClassVar[str] = ""  # the kind of its points; "" is any
    reason: ClassVar[str] = ""  # why it is valid, if its children are; never inherited
    rule: ClassVar[tuple[str, str] | None] = None  # its name, and its formula in children A and B
    bounded: ClassVar[bool] = False  # if so, its matrices need not be searched for overflow

    def __call__(self, x: Point, y: Point) -> float:
        """k(x, y) for one pair."""
        try:
            X = self.read([x], "x")
        except (TypeError, ValueError) as error:
            with suppress(TypeError, ValueError):
                error.args = (
                    f"k(x, y) compares one pair, but x is a list of {len(self.read(x))} points. "
                    "Use k.gram(X, Y) for a matrix, and SVC(kernel=k.gram) in scikit-learn.",
                )
            raise
        return self._evaluate(X, self.read([y], "y")).item()

    def gram(self, X: Data, Y: Data | None = None) -> Array:
        """The matrix of all k(xᵢ, yⱼ). Without Y it is the Gram matrix of X."""
        points = self.read(X, "X")
        if Y is None or Y is X:
            return self._evaluate(points, points)
        require_same_order(column_labels(Y), column_labels(X), "Y", "X")
        return self._evaluate(points, self.read(Y, "Y"))

    def diag(self, X: Data) -> Array:
        """The values k(xᵢ, xᵢ), without the rest of the matrix."""
        with np.errstate(over="ignore", invalid="ignore"):
            return self._finite(self._diag(self.read(X, "X")))

    # What a subclass defines.

    def _pair(self, x: Point, y: Point) -> float:
        """The definition. Where `_gram` takes a quicker way, the tests compare the two."""
        raise NotImplementedError(f"{type(self).__name__} must define _pair or _gram.")

    def _gram(self, X: Points, Y: Points) -> Array:
        """A new float64 matrix for points that `read` returned. `Y is X` for a Gram matrix."""
        K = np.empty((len(X), len(Y)))
        right = each(Y)
        for i, x in enumerate(each(X)):
            K[i] = [self._pair(x, y) for y in right]
        return K

    def _diag(self, X: Points) -> Array:
        singles = (X[i : i + 1] for i in range(len(X)))
        return np.array([self._gram(x, x)[0, 0] for x in singles])

    def _weighted_sum(self, X: Points, centres: Points, weights: Array) -> Array:
        """Σⱼ weightsⱼ k(x, centreⱼ) for each x, in blocks so that memory stays bounded."""
        sums = np.empty((len(X), *weights.shape[1:]))
        for rows in blocks(len(X), len(centres)):
            sums[rows] = self.gram(X[rows], centres) @ weights
        return sums

    # The construction rules (Chapter 3).
    #
    # Why the imports stand inside the methods: k₁ + k₂ makes a Sum, and a Sum is itself a Kernel.
    # So Kernel must be complete before Sum can be defined, and cannot import it at the top of this
    # file. By the time a method runs, both exist. The other way out would be one file for all.

    def __add__(self, other: "Kernel | float") -> "Kernel":
        from .operators import add

        return add(self, other)

    def __radd__(self, other: float) -> "Kernel":
        from .operators import add

        return add(other, self)

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        from .operators import multiply

        return multiply(self, other)

    __rmul__ = __mul__
    __array_ufunc__ = None  # makes NumPy hand np.float64(2) * k to __rmul__

    def __truediv__(self, divisor: float) -> "Kernel":
        from .operators import divide

        return divide(self, divisor)

    def __pow__(self, exponent: int) -> "Kernel":
        from .algebra import Power

        return Power(self, exponent)

    def __sub__(self, other: object) -> NoReturn:
        raise TypeError(no_rule("A difference of kernels", "its diagonal can be negative"))

    __rsub__ = __sub__

    def __neg__(self) -> "Kernel":
        return -1 * self

    def on(self, phi: Callable[[Point], Point]) -> "Kernel":
        """k(φ(x), φ(y)), for a function φ of one point."""
        from .maps import Mapped

        return Mapped(self, phi)

    def normalized(self) -> "Kernel":
        """k(x, y) / √(k(x, x) k(y, y)), and 0 where a point has no features."""
        from .algebra import Normalized

        return Normalized(self)

    # Derivatives in the hyperparameters, for fitting a Gaussian process (Chapter 9).

    _tiled: ClassVar[bool] = False  # whether its gradient needs several matrices at once

    def gradient(self, X: Data, W: Array) -> Array:
        """Σᵢⱼ Wᵢⱼ ∂Kᵢⱼ/∂θ for each θ in `log_parameters`, where K = gram(X).

        Summing against W at once means that only one derivative matrix exists at a time.
        """
        points = self.read(X, "X")
        n = len(points)
        if np.shape(W) != (n, n):
            raise ValueError(f"W must be {n} × {n}, not {np.shape(W)}.")
        if not self._size:
            return np.empty(0)
        with np.errstate(over="ignore", invalid="ignore"):
            if self._tiled and n > tiles.LARGE:
                return self._finite(tiles.gradient(self._gradient, points, W, np.arange(n)))
            return self._finite(self._gradient(points, W))

    def _derivative(self, X: Points, name: str) -> Array:
        """The matrix ∂K/∂log θ for the tunable argument θ of this name."""
        raise NotImplementedError

    def _gradient(self, X: Points, W: Array) -> Array:
        has_derivatives = type(self)._derivative is not Kernel._derivative
        if has_derivatives and not self.children:
            return np.array([np.vdot(W, self._derivative(X, name)) for name in self._free()])
        return self._central_differences(X, W)

    def _central_differences(self, X: Points, W: Array) -> Array:
        logs = self.log_parameters
        slopes = []
        for step in DIFFERENCE_STEP * np.eye(len(logs)):
            above = np.vdot(W, self.with_log_parameters(logs + step).gram(X))
            below = np.vdot(W, self.with_log_parameters(logs - step).gram(X))
            slopes.append((above - below) / (2 * DIFFERENCE_STEP))
        return np.array(slopes)

    def _seen(self, X: Points, y: Array) -> list[tuple[Data, Array]]:
        """The points that each child sees, and the targets that go with them."""
        return [(X, y) for _ in self.children]

    # Checks on the input and the result.

    def read(self, X: Data, name: str = "X") -> Points:
        """X as an array of points that this kernel can compare, or an error that says why not."""
        return as_points(X, name)

    @property
    def needs_vectors(self) -> bool:
        """Whether the points must be rows of numbers."""
        return self.takes == "vectors"

    def _evaluate(self, X: Points, Y: Points) -> Array:
        check_size(len(X), len(Y))
        with np.errstate(over="ignore", invalid="ignore"):
            K = np.asarray(self._gram(X, Y), float)
            if not K.flags.writeable:
                K = K.copy()  # the rules write into it
            return K if self.bounded else self._finite(K)

    def _finite(self, values: Array) -> Array:
        if not all_finite(values):
            raise KernelOverflow(
                f"{self!r} overflows on these points: scale the inputs or change the parameters."
            )
        return values

    def __sklearn_clone__(self) -> Self:
        return self  # it is immutable


def passes_points_on(k: Kernel) -> bool:
    """Whether its children see its own points, and not parts or images of them."""
    return type(k)._seen is Kernel._seen


def require_kernel(k: object, name: str) -> Kernel:
    if not isinstance(k, Kernel):
        raise TypeError(
            f"{name} must be a kernel such as kc.Gaussian(1.0), not {python(k)}. "
            "Wrap a function of two points in kc.Custom."
        )
    return k


def no_rule(what: str, why: str) -> str:
    """The message for a construction that the rules do not allow."""
    return (
        f"{what} is not a kernel in general: {why}. If you think that yours is one, write it as "
        "kc.Custom(function) and test it with kc.check."
    )


Operand = Annotated[Kernel, require_kernel]  # an argument that is checked to be a kernel
