"""Seeded values for all that a problem leaves open, and seeded points of its domain.

A formula may jump or change its form at a *corner*: an end of the domain, 0, or a number of the
text with either sign. The corners cut the line into pieces. *Special* numbers are the corners and
one number from each piece. *Typical* numbers are of moderate size and have no property of note.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import NamedTuple

from .. import tree
from ..intervals import ONE, ZERO, middle
from ..language.limits import MOST_DIMENSIONS, constant_value, is_constant
from ..membership import allows, contains
from ..tree import Choice, Element, Kind, Matrix, Node, Problem, Vector, X, Y, number, operation

SEED = 0
TRIALS = 100  # random draws, of which the conditions may reject most
GRID = 41  # steps across an interval; a prime, so that no half or third is among them
SHARES = tuple(Fraction(step, GRID) for step in range(1, GRID))
SPAN = 4  # of the typical numbers: exp(x y) is still of moderate size
WHOLE_SPAN = 16  # of the typical whole numbers and set elements: many have common divisors
MOST_ELEMENTS = 100  # of a set whose size is a special number
USUAL_DIMENSIONS = (3, 2, 1, 4)  # 3 first, since a slip between coordinates hides in fewer


class _Pool(NamedTuple):
    """The numbers from which parameters are drawn."""

    for_reals: list[Fraction]
    for_integers: list[Fraction]


def choices(problem: Problem) -> Iterator[Choice]:
    """Allowed choices: first the typical ones, and then the special ones."""
    return itertools.chain(typical_choices(problem), special_choices(problem))


def typical_choices(problem: Problem) -> Iterator[Choice]:
    """One for each dimension. Its parameters are typical, unless the conditions forbid that."""
    rng = Random(SEED)
    # A real parameter lies among the typical points. A whole one is above 1, as p in a power.
    typical = _Pool(_grid(ZERO, Fraction(SPAN, 2)), [Fraction(n) for n in range(2, SPAN + 1)])
    special = _special_numbers(corners(problem), rng)
    pools = typical, _Pool(special, special)
    formulas = _formulas(problem, rng)
    probabilities = _probabilities(rng)
    for dimension in _dimensions(problem):
        choice = Choice(dimension, {}, formulas, probabilities)
        to_draw = list(problem.parameters)
        for pool, _ in itertools.product(pools, range(TRIALS)):
            drawn = {name: _drawn(kind, pool, dimension, rng) for name, kind in to_draw}
            choice = replace(choice, values={**choice.values, **drawn})
            if allows(problem, choice):
                yield choice
                break
            to_draw = _to_blame(problem, choice)
            if not to_draw:  # the dimension is at fault
                break


def _to_blame(problem: Problem, choice: Choice) -> list[tuple[str, Kind]]:
    """The parameters that stand in a condition which the choice does not meet."""
    unmet = [c for c in problem.conditions if not allows(replace(problem, conditions=(c,)), choice)]
    parts = {part for condition in unmet for part in tree.walk(condition)}
    return [(name, kind) for name, kind in problem.parameters if tree.Parameter(name) in parts]


def special_choices(problem: Problem) -> Iterator[Choice]:
    """The first typical choice with one parameter at a special number, or with all of them."""
    typical = next(typical_choices(problem), None)
    if typical is None:
        return
    each_alone = [(parameter,) for parameter in problem.parameters]
    groups = [*each_alone, problem.parameters]
    seen = [typical]
    for c in _special_numbers(corners(problem), Random(SEED)):
        for group in groups:
            changed = {name: _filled(kind, c, typical.dimension) for name, kind in group}
            choice = replace(typical, values={**typical.values, **changed})
            if choice not in seen and allows(problem, choice):
                seen.append(choice)
                yield choice


def points(problem: Problem, choice: Choice, count: int) -> list[Element]:
    """At most so many typical points of the domain."""
    return _first_in_domain(problem, choice, _typical_candidates(problem, choice), count)


def special_points(problem: Problem, choice: Choice, count: int) -> list[Element]:
    """At most so many points of the domain that are made of special numbers, the corners first."""
    return _first_in_domain(problem, choice, _special_candidates(problem, choice), count)


@lru_cache(maxsize=1)  # a proof asks again and again, about the same problem
def corners(problem: Problem) -> tuple[Fraction, ...]:
    """The domain's ends, 0, the numbers of the text such as 3 or 1/2, and their negatives."""
    ends = [end for end in (problem.region.low, problem.region.high) if end is not None]
    typed = []
    for part in problem.parts():
        if isinstance(part, tree.Number | tree.Constant | tree.Operation) and is_constant(part):
            with suppress(ArithmeticError):
                c = constant_value(part)
                # No point lies at π, but a fraction near it cuts the line almost as well.
                typed.append(c if isinstance(c, Fraction) else middle(c).limit_denominator(GRID))
    return tuple(dict.fromkeys([*ends, ZERO, *typed, *(-c for c in typed)]))


def _special_numbers(cuts: tuple[Fraction, ...], rng: Random) -> list[Fraction]:
    """The cuts, and a number from each piece of the line."""
    ends = [min(cuts) - SPAN, *sorted(set(cuts)), max(cuts) + SPAN]
    inside = [low + (high - low) * rng.choice(SHARES) for low, high in itertools.pairwise(ends)]
    return [*cuts, *inside]


def _grid(low: Fraction, high: Fraction) -> list[Fraction]:
    """Evenly spaced numbers strictly between the two."""
    return [low + (high - low) * share for share in SHARES]


def _whole(c: Fraction) -> Fraction:
    """Rounded away from 0. So a number beyond all the corners stays beyond them."""
    return Fraction(math.ceil(c) if c >= 0 else math.floor(c))


def _dimensions(problem: Problem) -> list[int]:
    """That of the domain. If it is open: the usual ones, and those that the text may mean."""
    if problem.region.dimension is not None:
        return [problem.region.dimension]
    if tree.Dimension() not in problem.parts():
        return list(USUAL_DIMENSIONS)
    named = [int(c) for c in corners(problem) if c in range(1, MOST_DIMENSIONS + 1)]
    beyond = [d + 1 for d in named]  # for a condition d > 5
    return list(dict.fromkeys([*USUAL_DIMENSIONS, *named, *beyond]))


def _drawn(kind: Kind, pool: _Pool, dimension: int, rng: Random) -> Fraction | Vector | Matrix:
    """A random value of this kind. Numbers and the entries of a vector come from the pool."""
    size = range(dimension)
    if kind == "integer":
        return _whole(rng.choice(pool.for_integers))
    if kind == "real":
        return rng.choice(pool.for_reals)
    if kind == "vector":
        return tuple(rng.choice(pool.for_reals) for _ in size)
    entries = _grid(-ONE, ONE)
    B = [[rng.choice(entries) for _ in size] for _ in size]
    if kind == "matrix":
        return tuple(map(tuple, B))
    if kind == "symmetric":
        return tuple(tuple(B[i][j] + B[j][i] for j in size) for i in size)
    return tuple(tuple(sum((row[i] * row[j] for row in B), ZERO) for j in size) for i in size)


def _filled(kind: Kind, c: Fraction, dimension: int) -> Fraction | Vector | Matrix:
    """The value of this kind all of whose entries are c."""
    row = (c,) * dimension
    if kind in tree.MATRIX_KINDS:
        return (row,) * dimension
    if kind == "vector":
        return row
    return _whole(c) if kind == "integer" else c


def _probabilities(rng: Random) -> Vector:
    """Unequal masses for the typical elements of sets. A share is left for all other elements."""
    others, *weights = rng.sample(SHARES, 1 + WHOLE_SPAN)
    return tuple(weight / sum(weights, others) for weight in weights)


def _formulas(problem: Problem, rng: Random) -> dict[str, Node]:
    """A kernel with a positive diagonal, or a function, of its own for each unnamed one."""
    unnamed = {
        part.name: part
        for part in problem.parts()
        if isinstance(part, tree.AnyKernel | tree.AnyFunction)
    }
    constants = rng.sample(SHARES, len(SHARES))
    formulas = {}
    for (name, part), c in zip(unnamed.items(), itertools.cycle(constants)):
        of_sets = problem.region.kind == "sets" and _is_set(next(tree.children(part)))
        make = _some_kernel if isinstance(part, tree.AnyKernel) else _some_function
        formulas[name] = make(number(c), of_sets)
    return formulas


def _is_set(node: tree.Tree) -> bool:
    if isinstance(node, tree.Operation):
        return node.name in tree.SET_OPERATIONS
    return isinstance(node, tree.Point)


def _some_kernel(c: Node, of_sets: bool) -> Node:
    """c + P(A ∩ B), or c/(1 + ‖x − y‖²) + c² ⟨x, y⟩, which is not stationary."""
    if of_sets:
        return operation("add", c, operation("probability", operation("intersection", X, Y)))
    difference = operation("sub", X, Y)
    denominator = operation("add", number(1), operation("dot", difference, difference))
    linear = operation("mul", c, operation("dot", X, Y))
    return operation("add", operation("div", c, denominator), operation("mul", c, linear))


def _some_function(c: Node, of_sets: bool) -> Node:
    """u (u + c) − c, for u = P(A) or x₁. It has both signs, and is neither even nor odd."""
    u = operation("probability", X) if of_sets else tree.Coordinate(X, number(1))
    return operation("sub", operation("mul", u, operation("add", u, c)), c)


def _first_in_domain(
    problem: Problem, choice: Choice, candidates: Iterable[Element], count: int
) -> list[Element]:
    found: list[Element] = []
    for point in candidates:
        if point not in found and contains(problem, choice, point):
            found.append(point)
        if len(found) == count:
            break
    return found


def _typical_candidates(problem: Problem, choice: Choice) -> Iterator[Element]:
    rng = Random(SEED)
    region = problem.region
    if region.listed:
        yield from region.listed
        return
    if region.kind == "sets":
        elements = range(1, WHOLE_SPAN + 1)
        for _ in range(TRIALS):
            yield frozenset(rng.sample(elements, WHOLE_SPAN // 2))  # two such sets overlap in part
            yield frozenset(rng.sample(elements, rng.choice(elements)))
        return
    typical = _typical_coordinates(region)
    for _ in range(TRIALS):
        point = tuple(rng.choice(typical) for _ in range(choice.dimension))
        yield point
        if problem.point_conditions:  # they may leave little of the typical points
            special = _special_coordinates(problem, choice, rng)
            yield tuple(rng.choice(special) for _ in point)
            yield from _with_length(point, abs(rng.choice(special)))


def _special_candidates(problem: Problem, choice: Choice) -> Iterator[Element]:
    rng = Random(SEED)
    region = problem.region
    special = _special_coordinates(problem, choice, rng)
    if region.kind == "sets":
        yield from (frozenset(range(1, int(c) + 1)) for c in special if c <= MOST_ELEMENTS)
        return
    direction = tuple(rng.choices(_typical_coordinates(region), k=choice.dimension))
    for c in special:
        yield (c,) * choice.dimension
        if problem.point_conditions:
            yield from _with_length(direction, c)
    yield from region.listed


def _typical_coordinates(region: tree.Region) -> list[Fraction]:
    """Numbers from a stretch of the region that is as nearly centred on 0 as it can be."""
    span = WHOLE_SPAN if region.kind == "integers" else SPAN
    low = Fraction(-span, 2)
    if region.high is not None:
        low = min(low, region.high - span)
    if region.low is not None:
        low = max(low, region.low)
    high = low + span if region.high is None else min(low + span, region.high)
    if region.kind == "integers":
        return [Fraction(n) for n in range(int(low), int(high) + 1)]
    return _grid(low, high)


def _special_coordinates(problem: Problem, choice: Choice, rng: Random) -> list[Fraction]:
    """The values of the parameters are corners too, as in x ≤ c."""
    chosen = [c for c in choice.values.values() if isinstance(c, Fraction)]
    special = _special_numbers((*corners(problem), *chosen), rng)
    return special if problem.region.kind == "reals" else list(map(_whole, special))


def _with_length(point: Vector, length: Fraction) -> Iterator[Vector]:
    """Points for conditions such as Σ xᵢ = 1 and ‖x‖ = 1, which chance seldom meets.

    They have this length in the 1-norm and in the Euclidean norm, and the signs of the given point.
    """
    total = sum(map(abs, point))
    if not total:
        return
    first, *rest = (c / total for c in point)
    yield tuple(length * c for c in (first, *rest))
    # The inverse of the stereographic projection gives a unit vector of fractions.
    square = sum((c * c for c in rest), ZERO)
    height = 1 - square if first >= 0 else square - 1
    yield tuple(length * c / (1 + square) for c in (height, *(2 * c for c in rest)))
