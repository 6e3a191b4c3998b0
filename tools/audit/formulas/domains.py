"""Random domains and parameters, with random members and a test of membership for each."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Literal

import kerncourse as kc
from tools.audit.formulas.values import ROUNDING, Value, dot, mp, real

# Of real intervals. What is listed more often is drawn more often.
ENDS = [(-math.inf, math.inf)] * 4 + [(0, math.inf)] * 3 + [(0, 1), (-1, 1)] * 2
ENDS += [(0, 2), (1, 9), (-2, 3), (1, math.inf), (-math.inf, 0), (-0.75, 0.75), (0.5, 1.5)]
INTEGER_ENDS = [(0, math.inf), (1, math.inf), (1, math.inf), (1, 12), (-3, 3), (0, 1), (2, 200)]
ELEMENTS = range(1, 7)  # of the sets that are drawn

# Conditions on a point, whose coordinates are u.
NARROWINGS: dict[str, Callable[[tuple[Value, ...]], bool]] = {
    "": lambda u: True,
    "x != 0": any,
    "norm(x) < 1": lambda u: dot(u, u) < 1,
    "norm(x) <= 1": lambda u: dot(u, u) <= 1,
    "0 <= x <= 1": lambda u: all(0 <= a <= 1 for a in u),
    "x >= 0": lambda u: all(a >= 0 for a in u),
}

# For each letter, the conditions that may be put on it.
PARAMETERS: dict[str, dict[str, Callable[[Value], bool]]] = {
    "c": {"c >= 0": lambda c: c >= 0, "c > 1": lambda c: c > 1, "": lambda c: True},
    "a": {"a > 0": lambda a: a > 0, "0 <= a <= 1": lambda a: 0 <= a <= 1, "a < 0": lambda a: a < 0},
    "sigma": {"sigma > 0": lambda s: s > 0, "sigma != 0": lambda s: s != 0},
    "m": {"m in N": lambda m: m >= 1 and m == int(m), "m >= 1": lambda m: m >= 1},
    "p": {
        "0 < p <= 2": lambda p: 0 < p <= 2,
        "0 < p < 1": lambda p: 0 < p < 1,
        "0 <= p <= 3": lambda p: 0 <= p <= 3,
    },
    "M": {
        "M psd": lambda M: is_symmetric(M) and is_semidefinite(M),
        "M symmetric": lambda M: is_symmetric(M),
        "": lambda M: True,
    },
}
# On, beside and far from the bounds 0, 1 and 2 that the rules know.
PARAMETER_VALUES = [
    Fraction(n, 16) for n in (-48, -16, -1, 0, 1, 8, 15, 16, 17, 24, 32, 40, 48, 80)
]

KIND_WEIGHTS = {"line": 9, "vectors": 7, "integers": 2, "listed": 1, "sets": 2}
DIMENSIONS: list[int | str] = ["d", "d", "d", 2, 3]  # mostly every dimension at once
SHARE_NARROWED = 0.3  # of real domains, those that get a condition in place of ends
# Points are drawn from one of these grids, each a centre and a step that floats hold exactly.
GRIDS = [(0, 1 / 4), (0, 1 / 16), (0.75, 1 / 256), (2, 1 / 2), (0, 8)]
STEPS_ON_LINE = 12  # from the centre, either way
STEPS_IN_SPACE = 3
INTEGERS_PER_STEP = 8  # a coarser grid reaches further into the integers
LARGEST_SET = 4
TRIES_PER_POINT = 20  # most of a grid may lie outside the domain
MARGIN = mp.sqrt(ROUNDING)  # for a matrix's entries, in which many roundings add up


@dataclass(frozen=True)
class Domain:
    kind: Literal["reals", "integers", "listed", "sets"]
    dimension: int | str = 1
    low: float = -math.inf
    high: float = math.inf
    narrowing: str = ""
    listed: tuple[float, ...] = ()

    def for_the_checker(self) -> kc.Reals | kc.Integers | kc.Sets | list[float]:
        match self.kind:
            case "reals":
                return kc.Reals(self.dimension, self.low, self.high)
            case "integers":
                return kc.Integers(int(self.low), None if self.high == math.inf else int(self.high))
            case "listed":
                return list(self.listed)
        return kc.Sets()

    def contains(self, point: Value) -> bool:
        if self.kind == "sets":
            return isinstance(point, frozenset) and bool(point or not self.narrowing)
        if self.kind == "listed":
            return point in self.listed
        if self.kind == "integers":
            return point == int(point) and self.low <= point <= self.high
        coordinates = point if isinstance(point, tuple) else (point,)
        inside = all(self.low < a < self.high for a in coordinates)
        fits = self.dimension in ("d", len(coordinates))
        return inside and fits and NARROWINGS[self.narrowing](coordinates)

    def points(self, count: int, dimension: int, random: Random) -> list[Value]:
        """At most so many members: on a grid that has the corners, close together, or far apart."""
        centre, step = random.choice(GRIDS)
        found: list[Value] = []
        for _ in range(TRIES_PER_POINT * count):
            point = self._candidate(centre, step, dimension, random)
            if len(found) < count and point not in found and self.contains(point):
                found.append(point)
        return found

    def _candidate(self, centre: float, step: float, dimension: int, random: Random) -> Value:
        if self.kind == "sets":
            return frozenset(random.sample(ELEMENTS, random.randint(0, LARGEST_SET)))
        if self.kind == "listed":
            return real(random.choice(self.listed))
        if self.kind == "integers":
            reach = STEPS_ON_LINE + int(INTEGERS_PER_STEP * step)
            return real(int(self.low) + random.randint(0, reach))
        reach = STEPS_ON_LINE if dimension == 1 else STEPS_IN_SPACE
        vector = tuple(
            real(centre + step * random.randint(-reach, reach)) for _ in range(dimension)
        )
        return vector[0] if self.dimension == 1 else vector


def random_domain(random: Random) -> Domain:
    kind = random.choices(list(KIND_WEIGHTS), list(KIND_WEIGHTS.values()))[0]
    if kind == "sets":
        return Domain("sets", narrowing=random.choice(["", "", "size(x) > 0"]))
    if kind == "listed":
        return Domain("listed", listed=tuple(n / 2 for n in random.sample(range(-3, 9), 3)))
    if kind == "integers":
        return Domain("integers", 1, *random.choice(INTEGER_ENDS))
    dimension = 1 if kind == "line" else random.choice(DIMENSIONS)
    if random.random() < SHARE_NARROWED:
        return Domain("reals", dimension, narrowing=random.choice(list(NARROWINGS)))
    return Domain("reals", dimension, *random.choice(ENDS))


def random_parameter(name: str, condition: str, dimension: int, random: Random) -> Value:
    while True:
        if name == "M":
            candidate = random_matrix(dimension, random)
        else:
            candidate = real(random.choice(PARAMETER_VALUES))
        if PARAMETERS[name][condition](candidate):
            return candidate


def random_matrix(size: int, random: Random) -> Value:
    """Any matrix, a symmetric one, or a semidefinite one."""
    B = mp.matrix([[random.randint(-2, 2) for _ in range(size)] for _ in range(size)])
    return tuple(map(tuple, random.choice([B, B + B.T, B * B.T]).tolist()))


def is_symmetric(matrix: Value) -> bool:
    pairs = [(row[j], matrix[j][i]) for i, row in enumerate(matrix) for j in range(i)]
    return all(abs(a - b) <= MARGIN * (1 + abs(a)) for a, b in pairs)


def is_semidefinite(matrix: Value) -> bool:
    """By elimination, after the diagonal has been raised by far more than rounding could lose."""
    rows = [list(row) for row in matrix]
    for i, row in enumerate(rows):
        row[i] += MARGIN * (1 + abs(row[i]))
    for i, pivot_row in enumerate(rows):
        if pivot_row[i] <= 0:
            return False
        for row in rows[i + 1 :]:
            factor = row[i] / pivot_row[i]
            row[i:] = [a - factor * b for a, b in zip(row[i:], pivot_row[i:], strict=True)]
    return True
