"""What the kinds of problem share: fractions for `solve`, and numerical tools for `check`."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from types import SimpleNamespace
from typing import TypeVar, dataclass_transform

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from sklearn.svm import SVC

# By name: numbers, or vectors and matrices of them.
Values = dict[str, object]
Point = TypeVar("Point")

ROUNDING = 1e-10  # an eigenvalue this small beside the largest entry counts as zero
DIFFERENCE_STEP = 1e-5  # balances a central difference's truncation against its rounding
SOLVER_TOLERANCE = 1e-13  # of the objective: the minimiser is good to about its square root
HARD_MARGIN = 1000  # a C far above any coefficient that can be found by hand
SVM_TOLERANCE = 1e-9  # scikit-learn's default of 1e-3 is coarser than two methods must agree


@dataclass_transform(kw_only_default=True)
class Given(SimpleNamespace):
    """What `draw` returns. A kind lists its numbers in a subclass, as a dataclass would."""


class WrongSolution(Exception):
    """The second method contradicts the first, or a claim of the text."""


def confirm(holds: bool | np.bool_, claim: str) -> None:
    if not holds:
        raise WrongSolution(f"it is not true that {claim}")


def exact(numbers: object) -> np.ndarray:
    """An array of fractions, on which NumPy's arithmetic does not round."""
    return np.vectorize(Fraction, otypes=[object])(np.array(numbers, dtype=object))


def floats(numbers: object) -> np.ndarray:
    return np.array(numbers, dtype=float)


def gram(
    k: Callable[[Point, Point], object], X: Iterable[Point], Y: Iterable[Point] | None = None
) -> np.ndarray:
    """The matrix of the k(x, y), in fractions."""
    columns = X if Y is None else Y
    return exact([[k(x, y) for y in columns] for x in X])


def eliminate(A: ArrayLike, b: ArrayLike) -> np.ndarray:
    """The solution of A x = b for an invertible A, by Gauss-Jordan elimination in fractions."""
    rows = exact(np.column_stack([A, b]))
    n = len(rows)
    for j in range(n):
        pivot = next(i for i in range(j, n) if rows[i, j])
        rows[[j, pivot]] = rows[[pivot, j]]
        rows[j] /= rows[j, j]
        for i in range(n):
            if i != j:
                rows[i] -= rows[i, j] * rows[j]
    return rows[:, n:].reshape(np.shape(b))


def semidefinite(matrix: ArrayLike) -> bool:
    K = floats(matrix)
    smallest = np.linalg.eigvalsh(K)[0]
    return np.allclose(K, K.T) and bool(smallest >= -ROUNDING * abs(K).max())


def refuting_value(
    k: Callable[[Point, Point], float], points: Sequence[Point], weights: Sequence[float]
) -> float:
    """aᵀKa for points and weights that are claimed to refute k."""
    K = floats([[k(x, y) for y in points] for x in points])
    value = float(floats(weights) @ K @ floats(weights))
    confirm(value < 0, f"the points {points} and the weights {weights} refute the candidate")
    return value


def slope(f: Callable[[float], float], at: float) -> float:
    """The derivative, by a central difference."""
    return (f(at + DIFFERENCE_STEP) - f(at - DIFFERENCE_STEP)) / (2 * DIFFERENCE_STEP)


def least(
    objective: Callable[[np.ndarray], float],
    start: ArrayLike,
    at_least_zero: Callable[[np.ndarray], np.ndarray] | None = None,
) -> np.ndarray:
    """The minimiser, from a general solver that knows nothing of kernels.

    `at_least_zero` gives the constraints: no entry of its result may be negative.
    """
    constraints = [{"type": "ineq", "fun": at_least_zero}] if at_least_zero else []
    result = minimize(
        objective,
        floats(start),
        method="SLSQP",
        jac="3-point",
        constraints=constraints,
        tol=SOLVER_TOLERANCE,
    )
    return result.x


def fit_svm(K: np.ndarray, y: ArrayLike, C: float = HARD_MARGIN) -> tuple[np.ndarray, float]:
    """Every point's αᵢyᵢ, and the bias, as scikit-learn finds them."""
    model = SVC(kernel="precomputed", C=C, tol=SVM_TOLERANCE).fit(K, y)
    beta = np.zeros(len(K))
    beta[model.support_] = model.dual_coef_[0]
    return beta, model.intercept_[0]
