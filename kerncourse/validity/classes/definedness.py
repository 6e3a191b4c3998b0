"""Whether a kernel is defined at all: its parts must agree on what a point is."""

from itertools import combinations

import numpy as np

from ...kernels.base import Kernel, passes_points_on
from ...kernels.inputs import KernelOverflow, Point
from ...kernels.points import LONG_EXCERPT, as_points, excerpt


def require_common_points(k: Kernel) -> None:
    """Refuse a kernel whose parts share no kind of point."""
    _kinds_of_point(k)


def require_defined(k: Kernel, points: list[Point]) -> None:
    """Refuse a kernel that fails at one of these points.

    Each point is compared with itself and with the first, which shows if the two do not match.
    """
    X = as_points(points, "domain")
    for i in range(len(X)):
        try:
            with np.errstate(all="ignore"):
                k.gram(X[[i]], X[[0, i]])
        except KernelOverflow:  # a limit of the floats, not of the kernel
            continue
        except (ValueError, TypeError, ArithmeticError, LookupError) as error:
            point = excerpt(X[i], LONG_EXCERPT)
            raise ValueError(
                f"{k!r} is not defined at {point}, a point of the domain: {error}"
            ) from error


def fixed_dimension(k: Kernel) -> int | None:
    """The number of coordinates, if the kernel itself has a length scale for each."""
    for name, value in k.arguments.items():
        if k.natural_scales.get(name) == "length" and np.ndim(value) == 1:
            return len(value)
    return None


def _kinds_of_point(k: Kernel) -> dict[str, Kernel]:
    """What the parts of a kernel take, each kind with a part that takes it. They must agree."""
    dimension = fixed_dimension(k)
    own_kind = f"{k.takes} of shape ({dimension},)" if dimension else k.takes
    kinds = {own_kind: k}
    for child in k.children.values():
        of_child = _kinds_of_point(child)
        if passes_points_on(k):
            kinds |= of_child
    for a, b in combinations(sorted(kinds), 2):
        is_special_case = b.startswith(a)  # as "vectors of shape (2,)" is of "vectors"
        can_be_pair = "pairs" in (a, b) and "strings" not in (a, b)  # a vector or a graph can
        if not (is_special_case or can_be_pair):
            raise ValueError(
                f"{k!r} is not defined on any point: {kinds[a]!r} takes {a}, but {kinds[b]!r} "
                f"takes {b}. Give each its own component with kc.direct_sum, kc.tensor or .on()."
            )
    return kinds
