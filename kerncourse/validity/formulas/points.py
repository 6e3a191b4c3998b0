"""The points at which a formula is tried: simple ones first, then the shared search's patterns."""

import itertools
import math
import random
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ..domains import Integers, Reals
from ..search.plans import Plan, plan_for, subsets
from .choices import fractions, numbers_near
from .membership import between, contains
from .tree import Choice, Element, Matrix, Node, Parameter, Problem, Region, Vector, walk

SIMPLE = fractions("0 1 2 -1 3 0.5 -2 4 -0.5 6 1.5 5 0.25 0.75 -3 0.1 0.9 10 -0.9 -10 0.01 100")
MOST_SIMPLE = 22  # coordinates from that list, or at those distances from the domain's ends
MOST_TYPED = 14  # further coordinates near the numbers of the formula
MOST_POINTS = 48  # their matrix is diagonalised for each of many choices
MOST_LISTED = 200  # of a list, which gets no patterns afterwards
# In space, the corner of a grid comes first: its points, its length, and the axes that it spans.
GRID_POINTS = 30
GRID_SIDE = 6
GRID_AXES = 3
SCALINGS = fractions("0.5 0.2 0.1 0.01 10")  # to get into a ball, or out of it
FAR = 10**6  # stands in for the lower end of integers that have none
# Sets: the subsets of a small universe, then ever longer runs {1, …, n}, then more subsets.
SMALL_UNIVERSE = 5
LONGEST_RUN = 19
LARGE_UNIVERSE = 7


def simple_points(problem: Problem, choice: Choice) -> list[Element]:
    """Points that certainly belong to the domain, those that are easiest to read first."""
    # Only what the domain depends on is passed on, so that most choices share their points.
    parts = (part for condition in problem.point_conditions for part in walk(condition))
    names = sorted({part.name for part in parts if isinstance(part, Parameter)})
    values = tuple((name, choice.values[name]) for name in names)
    formulas = tuple(choice.formulas.items()) if problem.point_conditions else ()
    bare = replace(problem, parameters=(), conditions=())
    return _simple_points(bare, choice.dimension, values, formulas, choice.probabilities)


@lru_cache(maxsize=64)
def _simple_points(
    problem: Problem,
    dimension: int,
    values: tuple[tuple[str, Fraction | Vector | Matrix], ...],
    formulas: tuple[tuple[str, Node], ...],
    probabilities: Vector,
) -> list[Element]:
    choice = Choice(dimension, dict(values), dict(formulas), probabilities)
    candidates = dict.fromkeys(_candidates(problem, dimension))
    inside = (point for point in candidates if contains(problem, choice, point))
    return list(itertools.islice(inside, MOST_LISTED if problem.region.listed else MOST_POINTS))


def _candidates(problem: Problem, dimension: int) -> Iterable[Element]:
    if problem.region.listed:
        return problem.region.listed
    if problem.region.kind == "sets":
        sizes = range(SMALL_UNIVERSE + 1, LONGEST_RUN + 1)
        runs = [frozenset(range(1, size + 1)) for size in sizes]
        return [*subsets(SMALL_UNIVERSE), *runs, *subsets(LARGE_UNIVERSE)]
    points = _spread(_coordinates(problem), dimension)
    if not problem.point_conditions:
        return points
    # For conditions that a grid seldom meets, such as ‖x‖ = 1, Σ xᵢ = 1 or ‖x‖ < 0.1.
    on_sphere = map(_on_sphere, points)
    on_simplex = (_scaled(point, 1 / sum(point, Fraction())) for point in points if sum(point))
    scaled = (_scaled(point, factor) for factor in SCALINGS for point in points)
    return [*points, *on_sphere, *on_simplex, *scaled]


def _coordinates(problem: Problem) -> list[Fraction]:
    """Simple numbers of the region, its ends and numbers near them; then some near the text's."""
    region = problem.region
    ends = [end for end in (region.low, region.high) if end is not None]
    shares = []
    if region.low is not None and region.high is not None:
        shares = [region.low + (region.high - region.low) * share for share in SIMPLE]
    beside = [end + step for step in SIMPLE for end in ends]
    whole = [Fraction(n) for n in range(MOST_SIMPLE)]
    candidates = dict.fromkeys([*SIMPLE, *ends, *shares, *beside, *whole])
    simple = [c for c in candidates if between(c, region)][:MOST_SIMPLE]
    near = numbers_near([*problem.point_conditions, problem.tree])
    typed = [c for c in near if between(c, region) and c not in simple][:MOST_TYPED]
    return simple + typed


def _spread(coordinates: list[Fraction], dimension: int) -> list[Vector]:
    """Points with these coordinates: a small grid, then by turns on the diagonal and at random."""
    axes = min(dimension, GRID_AXES)
    side = range(min(len(coordinates), GRID_SIDE))
    corner = sorted(itertools.product(side, repeat=axes), key=sum)[:GRID_POINTS]
    # Each point is first written as positions in the list of coordinates.
    positions = [(*reversed(cell), *[0] * (dimension - axes)) for cell in corner]
    rng = random.Random(0)
    for i in range(1, len(coordinates)):
        positions.append((i,) * dimension)
        positions.append(tuple(rng.randint(0, i) for _ in range(dimension)))
    return [tuple(coordinates[i] for i in point) for point in positions]


def _scaled(point: Vector, factor: Fraction) -> Vector:
    return tuple(factor * c for c in point)


def _on_sphere(point: Vector) -> Vector:
    """A point of length exactly 1, by stereographic projection of the leading coordinates."""
    leading = point[:-1]
    square = sum((c * c for c in leading), Fraction())
    return (*_scaled(leading, 2 / (1 + square)), (1 - square) / (1 + square))


def plan_of(region: Region, dimension: int) -> Plan | None:
    """The patterns that a Python function would get on this region. Lists and sets have none."""
    if region.listed or region.kind == "sets":
        return None
    if region.kind == "integers" and dimension == 1:
        high = None if region.high is None else int(region.high)
        low = min(0, high or 0) - FAR if region.low is None else int(region.low)
        return plan_for(Integers(low, high))
    low_end = -math.inf if region.low is None else float(region.low)
    high_end = math.inf if region.high is None else float(region.high)
    return plan_for(Reals(dimension, low_end, high_end)) if low_end < high_end else None
