"""Seeded values for all that a problem leaves open, and seeded points of its domain."""

import itertools
import random
from collections.abc import Iterator
from fractions import Fraction

from .. import tree
from ..membership import allows, between, contains
from ..tree import Choice, Element, Kind, Matrix, Node, Problem, Vector, X, Y, number, operation

TRIALS = 400  # random draws, of which the conditions may reject most
TYPICAL = [Fraction(n, 20) for n in (14, 26, 7, 46, 3, 34, 18, 58)]
WHOLE = [Fraction(n) for n in (2, 3, 1, 4, 6, 5, 12, 9, 10, 0, 8, 15)]
PROBABILITIES = tuple(Fraction(n, 31) for n in (2, 7, 3, 11, 5))
SET_ELEMENTS = range(1, 9)
USUAL_DIMENSIONS = (3, 2, 1, 4)  # 3 first, since a slip between coordinates hides in fewer
LARGEST_DIMENSION = 30  # that is tried because the text names it
OPENING_TRIALS = 5  # these take turns between typical values and edges alone
SHARES = [Fraction(n, 41) for n in range(1, 41, 3)]  # of a range; a prime avoids special values
SHORT_RANGE = 8  # a shorter one is sampled from end to end, and a longer one near 0 or an end


def typed_numbers(problem: Problem) -> list[Fraction]:
    """The numbers in the text, 0 and the domain's ends: where a formula may have a corner."""
    trees = (problem.tree, *problem.conditions, *problem.point_conditions)
    typed = [part.value for t in trees for part in tree.walk(t) if isinstance(part, tree.Number)]
    ends = [end for end in (problem.region.low, problem.region.high) if end is not None]
    return list(dict.fromkeys([*ends, Fraction(0), *typed, *(-c for c in typed)]))


def _near(numbers: list[Fraction]) -> list[Fraction]:
    """The numbers, with others between and beside them."""
    ordered = sorted(numbers)
    middles = [(2 * a + 3 * b) / 5 for a, b in itertools.pairwise(ordered)]
    return [*numbers, *middles, ordered[0] - 1, ordered[-1] + 1]


def choices(problem: Problem) -> Iterator[Choice]:
    """Allowed choices: first typical ones, and then some on the edges of the conditions."""
    rng = random.Random(0)
    edges = _near(typed_numbers(problem))
    formulas = _formulas(problem)
    named = [int(c) for c in edges if max(USUAL_DIMENSIONS) < c <= LARGEST_DIMENSION]
    dimensions = (*USUAL_DIMENSIONS, *named)
    pools = [TYPICAL, TYPICAL + edges, edges, [-c for c in TYPICAL] + TYPICAL]
    for trial in range(TRIALS):
        dimension = problem.region.dimension or dimensions[trial % len(dimensions)]
        in_turn = [TYPICAL, edges] if trial < OPENING_TRIALS else pools
        pool = in_turn[trial % len(in_turn)]
        values = {name: _value(kind, pool, dimension, rng) for name, kind in problem.parameters}
        choice = Choice(dimension, values, formulas, PROBABILITIES)
        if allows(problem, choice):
            yield choice


def _value(
    kind: Kind, pool: list[Fraction], dimension: int, rng: random.Random
) -> Fraction | Vector | Matrix:
    if kind == "integer":
        return rng.choice(WHOLE[:4] if pool is TYPICAL else [c for c in pool + WHOLE if c % 1 == 0])
    if kind == "real":
        return rng.choice(pool)
    size = range(dimension)
    if kind == "vector":
        return tuple(rng.choice(pool) for _ in size)
    B = [[Fraction(rng.randint(-3, 3), 4) for _ in size] for _ in size]
    if kind == "matrix":
        return tuple(map(tuple, B))
    if kind == "symmetric":
        return tuple(tuple(B[i][j] + B[j][i] for j in size) for i in size)
    return tuple(
        tuple(sum((row[i] * row[j] for row in B), Fraction(i == j, 4)) for j in size) for i in size
    )


def _formulas(problem: Problem) -> dict[str, Node]:
    """A kernel with a positive diagonal, or a function, of its own for each unnamed one."""
    formulas: dict[str, Node] = {}
    for part in tree.walk(problem.tree):
        if isinstance(part, tree.AnyKernel | tree.AnyFunction) and part.name not in formulas:
            argument = next(tree.children(part))
            of_sets = problem.region.kind == "sets" and _is_set(argument)
            shift = number(TYPICAL[len(formulas) % len(TYPICAL)])
            make = _some_kernel if isinstance(part, tree.AnyKernel) else _some_function
            formulas[part.name] = make(shift, of_sets)
    return formulas


def _is_set(node: tree.Tree) -> bool:
    on_sets = ("intersection", "union", "difference", "symmetric_difference")
    return isinstance(node, tree.Point) or getattr(node, "name", "") in on_sets


def _some_kernel(shift: Node, of_sets: bool) -> Node:
    if of_sets:
        return operation("add", shift, operation("probability", operation("intersection", X, Y)))
    distance = operation("pow", operation("norm", operation("sub", X, Y)), number(2))
    bell = operation("div", shift, operation("add", number(1), distance))
    return operation("add", bell, operation("div", operation("dot", X, Y), number(4)))


def _some_function(shift: Node, of_sets: bool) -> Node:
    u = operation("probability", X) if of_sets else tree.Coordinate(X, number(1))
    return operation("sub", operation("mul", u, operation("add", u, shift)), shift)


def points(problem: Problem, choice: Choice, count: int, corners: bool = False) -> list[Element]:
    """At most so many points of the domain. With `corners`, the typed numbers come first."""
    found: list[Element] = []
    for point in itertools.islice(_candidates(problem, choice, corners), TRIALS):
        if point not in found and contains(problem, choice, point):
            found.append(point)
        if len(found) == count:
            break
    return found


def _candidates(problem: Problem, choice: Choice, corners: bool) -> Iterator[Element]:
    rng = random.Random(0)
    region = problem.region
    d = choice.dimension
    if region.listed:
        yield from region.listed
        return
    if region.kind == "sets":
        yield from [frozenset()] * corners
        while True:
            share = rng.random()
            yield frozenset(e for e in SET_ELEMENTS if rng.random() < share)
    typed = typed_numbers(problem)
    usual = [c for c in _coordinates(region) if between(c, region)]
    edges = [c for c in _near(typed) if between(c, region)]
    if corners:
        yield from ((c,) * d for c in typed if between(c, region))
    while usual or edges:
        point = tuple(rng.choice(usual or edges) for _ in range(d))
        yield point
        if problem.point_conditions:
            yield tuple(rng.choice(edges + usual) for _ in range(d))
            yield from _on_spheres(point, [*typed, Fraction(1)], rng)


def _coordinates(region: tree.Region) -> list[Fraction]:
    low = region.low
    high = region.high
    if region.kind == "integers":
        return [*WHOLE, *(c + (low or 0) for c in WHOLE), *((high or 0) - c for c in WHOLE)]
    if low is not None and high is not None and high - low < SHORT_RANGE:
        return [low + share * (high - low) for share in SHARES]
    if low is not None and low >= -1:
        return [low + 3 * share for share in SHARES]
    if high is not None and high <= 1:
        return [high - 3 * share for share in SHARES]
    return [4 * share - 2 for share in SHARES]


def _on_spheres(point: Vector, radii: list[Fraction], rng: random.Random) -> Iterator[Vector]:
    """Points for conditions such as ‖x‖ < 1, ‖x‖ = 1 and Σ xᵢ = 1, which chance seldom meets."""
    radius = abs(rng.choice(radii))
    if length := sum(map(abs, point)):
        yield tuple(radius * c / length for c in point)
        yield tuple(c / (length + 1) / 2 for c in point)
    # The inverse of the stereographic projection keeps fractions.
    square = sum((c * c for c in point[1:]), Fraction(0))
    yield tuple(radius * c / (square + 1) for c in (1 - square, *(2 * c for c in point[1:])))
