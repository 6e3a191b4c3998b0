"""Particular values for what a problem leaves open: the dimension, parameters and kernels.

Everything here comes simplest first, since the first counterexample is the one shown. What is
tried decides only whether a counterexample is found, never whether it is believed.
"""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from .membership import allows
from .stand_ins import functions_for, kernels_for
from .tree import (
    MATRIX_KINDS,
    AnyFunction,
    AnyKernel,
    Choice,
    Condition,
    Kind,
    Matrix,
    Number,
    Operation,
    Parameter,
    Problem,
    Tree,
    Vector,
    walk,
)


def fractions(text: str) -> list[Fraction]:
    return [Fraction(word) for word in text.split()]


NUMBERS = fractions("1 -1 2 0 0.5 -2 3 -0.5 1.5 4 0.1 2.5 10 -0.1 5 0.9 -10 0.01 100")
BESIDE = fractions("0 1 -1 0.5 -0.5 0.1 -0.1")  # how far from a number of the text to look
PROBABILITIES = [
    tuple(fractions(masses))
    for masses in ("0.5 0.5", "0.25 0.25 0.25 0.25", "1", "0.1 0.2 0.3 0.4", "0.01 0.09 0.9")
]
DIMENSIONS = (1, 2, 3, 5, 8)
LARGEST_NAMED = 100  # dimension that is tried because a condition names it
HEAD_START = 4  # choices that a dimension gets before the next one joins in
IN_ORDER = 40  # choices in order of simplicity, in each dimension, before others are mixed in
AT_RANDOM = 300  # draws after those, which also serve conditions that tie parameters together

Positions = tuple[int, ...]  # one position in each of several lists of options


def choices(problem: Problem) -> Iterator[Choice]:
    """Allowed choices, the simplest first, and the dimensions in turn. There are finitely many."""
    streams = []
    for rank, dimension in enumerate(_dimensions(problem)):
        # A higher dimension joins in later, so that a counterexample is found in the lowest.
        waiting = [None] * (HEAD_START * rank)
        streams.append(itertools.chain(waiting, _in_dimension(problem, dimension)))
    for turn in itertools.zip_longest(*streams):
        yield from filter(None, turn)


def numbers_near(trees: Sequence[Tree]) -> list[Fraction]:
    """The numbers that were typed, and some beside them. There a formula may change its ways."""
    parts = (part for tree in trees for part in walk(tree))
    typed = list(dict.fromkeys(part.value for part in parts if isinstance(part, Number)))
    signed = [*typed, *(-value for value in typed)]
    beside = [value + step for step in BESIDE for value in signed]
    midpoints = [(a + b) / 2 for a, b in itertools.pairwise(sorted(typed))]
    doubles = [2 * value for value in typed]
    halves = [value / 2 for value in typed]
    return list(dict.fromkeys([*beside, *midpoints, *doubles, *halves]))


def _dimensions(problem: Problem) -> list[int]:
    """The lowest allowed ones, among the usual dimensions and those near a condition's numbers."""
    if problem.region.dimension:
        return [problem.region.dimension]
    bare = replace(problem, parameters=(), conditions=_conditions_on(problem, set()))
    near = numbers_near(bare.conditions)
    named = [int(n) for n in near if n.denominator == 1 and n <= LARGEST_NAMED]
    allowed = [d for d in sorted({*DIMENSIONS, *named}) if allows(bare, Choice(d))]
    return allowed[: len(DIMENSIONS)]


def _conditions_on(problem: Problem, names: set[str]) -> tuple[Condition, ...]:
    """The conditions that speak of no other parameter, and of no unnamed kernel or function."""

    def letters(condition: Condition) -> set[str]:
        parts = walk(condition)
        return {p.name for p in parts if isinstance(p, Parameter | AnyKernel | AnyFunction)}

    return tuple(condition for condition in problem.conditions if letters(condition) <= names)


def _in_dimension(problem: Problem, dimension: int) -> Iterator[Choice]:
    values = {name: _values(problem, name, kind, dimension) for name, kind in problem.parameters}
    formulas = {name: kernels_for(problem, name) for name in problem.unnamed_kernels()}
    formulas |= {name: functions_for(problem, name) for name in problem.unnamed_functions()}
    probabilities = PROBABILITIES if _has_probability(problem) else [()]
    sizes = [len(options) for options in (*values.values(), *formulas.values(), probabilities)]
    for positions in _positions(sizes):
        position = iter(positions)
        choice = Choice(
            dimension,
            {name: options[next(position)] for name, options in values.items()},
            {name: options[next(position)] for name, options in formulas.items()},
            probabilities[next(position)],
        )
        if allows(problem, choice):
            yield choice


def _has_probability(problem: Problem) -> bool:
    return any(isinstance(p, Operation) and p.name == "probability" for p in problem.parts())


def _positions(sizes: list[int]) -> Iterator[Positions]:
    """For lists of these sizes: early positions, and then by turns one list varied, and all."""
    if not all(sizes):
        return
    by_total = (each for total in range(IN_ORDER) for each in _adding_up_to(total, sizes))
    early = itertools.islice(by_total, IN_ORDER)
    rng = random.Random(0)
    drawn = (tuple(rng.randrange(size) for size in sizes) for _ in range(AT_RANDOM))
    later = itertools.chain.from_iterable(itertools.zip_longest(_varying_one(sizes), drawn))
    seen = set()
    for positions in filter(None, itertools.chain(early, later)):
        if positions not in seen:
            seen.add(positions)
            yield positions


def _adding_up_to(total: int, sizes: list[int]) -> Iterator[Positions]:
    """All positions that have this sum."""
    largest_total = sum(size - 1 for size in sizes)
    if not 0 <= total <= largest_total:
        return
    if not sizes:
        yield ()
        return
    for first in range(sizes[0]):
        for rest in _adding_up_to(total - first, sizes[1:]):
            yield first, *rest


def _varying_one(sizes: list[int]) -> Iterator[Positions]:
    """Every position of each list, while the other lists stay at their first."""
    for position in range(max(sizes)):
        for varied, size in enumerate(sizes):
            if position < size:
                yield tuple(position if i == varied else 0 for i in range(len(sizes)))


def _values(
    problem: Problem, name: str, kind: Kind, dimension: int
) -> list[Fraction | Vector | Matrix]:
    """Values of the parameter's kind that meet the conditions on it alone."""
    alone = replace(problem, parameters=((name, kind),), conditions=_conditions_on(problem, {name}))
    near_the_text = numbers_near([*problem.conditions, problem.tree])[: len(NUMBERS)]
    numbers = [*NUMBERS, *near_the_text, *numbers_near(alone.conditions)]
    options: Sequence[Fraction | Vector | Matrix] = numbers
    if kind == "vector":
        options = _vectors(dimension, numbers)
    elif kind in MATRIX_KINDS:
        options = _matrices(dimension)
    return [v for v in dict.fromkeys(options) if allows(alone, Choice(dimension, {name: v}))]


def _vectors(dimension: int, numbers: list[Fraction]) -> list[Vector]:
    """Vectors whose entries all equal one of the numbers, and after two of those some others."""
    first, second, *others = ((entry,) * dimension for entry in numbers)
    zeros = (Fraction(0),) * (dimension - 1)
    first_axis = (Fraction(1), *zeros)
    last_axis_reversed = (*zeros, Fraction(-1))
    alternating = tuple(Fraction((-1) ** i) for i in range(dimension))
    rising = tuple(Fraction(i + 1) for i in range(dimension))
    averaging = (Fraction(1, dimension),) * dimension
    return [first, second, first_axis, last_axis_reversed, alternating, rising, averaging, *others]


def _matrices(dimension: int) -> list[Matrix]:
    identity = np.eye(dimension)
    ones = np.ones((dimension, dimension))
    indices = np.arange(dimension)
    neighbours = np.eye(dimension, k=1)
    matrices = [
        identity,
        -identity,
        ones,  # semidefinite, but singular
        ones + identity,
        2 * ones - identity,  # positive entries, yet not semidefinite
        np.triu(ones),  # not symmetric
        np.diag((-1.0) ** indices),
        np.zeros_like(ones),
        np.diag(indices + 2),
        identity / 4,
        2 * identity - neighbours - neighbours.T,  # negative entries, yet definite
        10 * identity,
    ]
    return [tuple(tuple(map(Fraction, row)) for row in matrix.tolist()) for matrix in matrices]
