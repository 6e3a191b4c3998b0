"""What every plan offers.

The scale on which a candidate changes is unknown. So one pattern of points, such as a small grid,
is tried at many spacings. These sets form a *ladder*, and each of them is a *rung*. To *nudge* a
set is to move it slightly: a true defect stays, whereas a rounding error changes.
"""

import math
import sys
from collections.abc import Iterator, Sequence

import numpy as np

from ...domains import Point

Ladder = dict[float, list[Point]]  # the set of points at each spacing, finest first

EXPONENTS = range(sys.float_info.min_10_exp, sys.float_info.max_10_exp)
ROUND_NUMBERS = [float(f"{m}e{e}") for e in EXPONENTS for m in (1, 2, 5)]  # …, 0.5, 1, 2, 5, 10, …
FINEST_SPACING = 1e-12  # the usual ends of a ladder
COARSEST_SPACING = 5e12

# The numbers of points in a set. The work grows with their square.
FEWEST_POINTS = 3  # a rung with fewer inside the domain is left out
TINY_SET = 4  # where a counterexample is quickly found and easily read
SMALL_SET = 12  # which can be tried at every spacing
LARGE_SET = 64  # which is tried at a few
SPANNING_SIDES = (4, 8, 20, 50)  # points from end to end

PLAIN = (0, 1, 2, -1, 3, 0.5, -2, -0.5, 0.25, 0.75)  # the numbers that a student would try first
EXAMPLES_PER_LADDER = 40  # each costs a call of the kernel before it is proved
COST_OF_MINUS = 1.5  # puts −1 between 1 and 2 in the order of simplicity


class Plan:
    """The sets of points for one domain."""

    def ladders(self) -> Iterator[Ladder]:
        """The sets of points to try first. In each set the simplest points come first."""
        raise NotImplementedError

    def plain(self) -> list[Point]:
        """A few points with small numbers, such as a student would try by hand."""
        return []

    def examples(self) -> list[Point]:
        """Some ordinary points: from each ladder, the set whose spacing is nearest to 1."""
        points: list[Point] = []
        for ladder in self.ladders():
            if ladder:
                spacing = min(ladder, key=remoteness)
                points += ladder[spacing][:EXAMPLES_PER_LADDER]
        return points

    def closer(self, spacing: float) -> Iterator[Ladder]:
        """Larger sets, for a candidate that changes over about this spacing."""
        return iter(())

    def spanning(self) -> Iterator[list[Point]]:
        """Even grids from end to end, for a candidate that wraps around its domain."""
        return iter(())

    def nudge(
        self, points: list[Point], rng: np.random.Generator, far: bool, reach: float
    ) -> list[Point] | None:
        """The same pattern moved by up to the share `reach`, or None if it cannot be moved.

        `far` asks for a move that a function in single precision notices too.
        """
        return None


def round_numbers(least: float, most: float) -> list[float]:
    """The spacings between these two, both included."""
    return [h for h in ROUND_NUMBERS if least <= h <= most]


def remoteness(spacing: float) -> float:
    """How far a spacing is from 1, as a factor: 0.1 and 10 are equally far."""
    return abs(math.log(spacing))


def simplicity(point: Sequence[float]) -> tuple[float, ...]:
    """A key for sorting: small before large, and positive before negative."""
    size = sum(abs(c) * (COST_OF_MINUS if c < 0 else 1) for c in point)
    return size, *point[::-1]
