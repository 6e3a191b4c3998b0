"""The sets of points to try among integers, strings, finite sets and the points of a list."""

import itertools
from collections.abc import Iterator

import numpy as np

from ...domains import Integers, Listed, Point, Sets, Strings
from .base import (
    COARSEST_SPACING,
    FEWEST_POINTS,
    LARGE_SET,
    PLAIN,
    SMALL_SET,
    SPANNING_SIDES,
    TINY_SET,
    Ladder,
    Plan,
    round_numbers,
    simplicity,
)

# Integers. For each number of points, their spacings: a large set gets few, since it is slow.
RUNS: dict[int, list[float]] = {
    TINY_SET: [1],
    SMALL_SET: round_numbers(1, COARSEST_SPACING),
    LARGE_SET: [1, 3],
}
WIDEST_SPANNED = 10**4  # a function may take time or memory in proportion to its arguments
LARGE_INTEGER = 1000  # from here on, an integer is taken for a measurement, which may be moved
LONGEST_SHIFT = 100  # enough to change the last digits
SHIFTS_PER_GAP = 200  # smaller integers move by so small a part of their spacing, if at all

# Strings. So many of the shortest words over the first so many letters, where None is all letters.
# Over two letters, 7, 31 and 127 are all words up to length 2, 4 and 6; over four, 85 are up to 3.
SHORTEST_WORDS = [(7, 2), (31, 2), (40, None), (127, 2), (85, 4)]
LONGEST_WORD = 19  # reached only over an alphabet of one letter
RANDOM_WORDS = 30  # two of each length

# Sets.
UNIVERSES = (2, 4, 6)  # all subsets of so many elements: 4, 16 and 64 points
CHAIN_LENGTH = 30  # of {1} ⊂ {1, 2} ⊂ …, for defects that need large sets

# Lists. The first so many points are tried, and of a longer list also its end and a random choice.
MOST_LISTED = 200
END = 40
BEGINNINGS = (TINY_SET, SMALL_SET, END, MOST_LISTED)


class OnIntegers(Integers, Plan):
    """Runs with equal steps. A domain of one or two integers has only the step 1."""

    def plain(self) -> list[int]:
        return self._inside([int(c) for c in PLAIN if c % 1 == 0])

    def ladders(self) -> Iterator[Ladder]:
        """Evenly spaced runs around 0 and from each end."""
        ends = [self.low] if self.high is None else [self.low, self.high]
        for anchor in dict.fromkeys(self._inside([0, *ends])):
            for count, spacings in RUNS.items():
                steps = sorted(range(-count, count + 1), key=lambda i: simplicity([i]))
                runs = {h: self._inside([anchor + int(h) * i for i in steps]) for h in spacings}
                wanted = (h for h in runs if h == 1 or len(runs[h]) >= FEWEST_POINTS)
                yield {h: runs[h][:count] for h in wanted}

    def spanning(self) -> Iterator[list[int]]:
        if self.high is None:
            return
        width = self.high - self.low + 1
        if LARGE_SET < width <= WIDEST_SPANNED:  # a narrower domain has been tried whole
            for count in SPANNING_SIDES:
                yield [self.low + width * i // count for i in range(count)]

    def nudge(
        self, points: list[int], rng: np.random.Generator, far: bool, reach: float
    ) -> list[int] | None:
        """Shift large integers, whose squares lose digits as floats.

        Small ones stay, since a function may depend on their parity or their divisors.
        """
        if min(map(abs, points)) >= LARGE_INTEGER:
            most = LONGEST_SHIFT
        else:
            gap = abs(points[-1] - points[0]) // len(points)
            most = min(LONGEST_SHIFT, gap // SHIFTS_PER_GAP)
        if most == 0:
            return None
        lowest = max(-most, self.low - min(points))
        highest = most if self.high is None else min(most, self.high - max(points))
        shift = int(rng.integers(lowest, highest + 1))
        return [x + shift for x in points]

    def _inside(self, points: list[int]) -> list[int]:
        return [x for x in points if self.low <= x and (self.high is None or x <= self.high)]


class WithoutScale(Plan):
    """For points that have no spacing, so that each ladder is a single set."""

    def sets(self) -> Iterator[list[Point]]:
        raise NotImplementedError

    def ladders(self) -> Iterator[Ladder]:
        return ({1: points} for points in self.sets())


class OnStrings(Strings, WithoutScale):
    """The shortest words, and some longer ones at random."""

    def sets(self) -> Iterator[list[Point]]:
        choices = [(self.alphabet[:letters], count) for count, letters in SHORTEST_WORDS]
        for letters, count in dict.fromkeys(choices):
            lengths = range(LONGEST_WORD + 1)
            words = ("".join(w) for n in lengths for w in itertools.product(letters, repeat=n))
            yield list(itertools.islice(words, count))
        rng = np.random.default_rng(0)
        alphabet = list(self.alphabet)
        yield ["".join(rng.choice(alphabet, 1 + n // 2)) for n in range(RANDOM_WORDS)]


class OnSets(Sets, WithoutScale):
    """All subsets of a few elements, and a chain of larger sets."""

    def sets(self) -> Iterator[list[Point]]:
        for elements in UNIVERSES:
            yield subsets(elements)
        yield [frozenset(range(1, size + 1)) for size in range(CHAIN_LENGTH)]


def subsets(elements: int) -> list[frozenset[int]]:
    """All subsets of {1, …, elements}, those with small elements first."""
    universe = range(1, elements + 1)
    return [frozenset(i for i in universe if bits >> (i - 1) & 1) for bits in range(2**elements)]


class OnList(Listed, WithoutScale):
    """Ever longer beginnings of the list."""

    def plain(self) -> list[Point]:
        return self.points[: len(PLAIN)]

    def sets(self) -> Iterator[list[Point]]:
        n = len(self.points)
        for count in sorted({min(n, size) for size in BEGINNINGS}):
            yield self.points[:count]
        if n > MOST_LISTED:
            yield self.points[-END:]
            chosen = np.random.default_rng(0).choice(n, MOST_LISTED, replace=False)
            yield [self.points[i] for i in np.sort(chosen)]
