"""The limits on a formula. They refuse quickly what the prover's algebra could not finish."""

import itertools
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction

from ..evaluation import Exact
from ..intervals import Real, Uncertain, Undefined, absolute, ends
from ..printing import as_text
from ..tree import (
    AnyFunction,
    AnyKernel,
    Choice,
    Constant,
    Coordinate,
    Number,
    Operation,
    Point,
    Problem,
    Reduction,
    Tree,
    children,
    walk,
)
from .tokens import BRACKETS, Tokens

LONGEST = 1000  # characters
DEEPEST = 100  # brackets within brackets, and operations on the results of operations
LARGEST_EXPONENT = 1000
MOST_DIGITS = 300
LARGEST = 10**MOST_DIGITS  # of numerators and denominators; floats end at about 10³⁰⁸
MOST_DIMENSIONS = 30
MOST_TERMS = 100  # of a sum whose limits are numbers
MOST_NESTED_SUMS = 3
ORDINARY = Fraction(113, 100)  # the value of every letter, where an exponent's size is estimated
ORDINARY_POINTS = (ORDINARY / 3, ORDINARY)  # they differ, so that 1/(x − y) has a value

TOO_DEEP = (
    f"A formula may be nested {DEEPEST} deep, and this one is deeper. "
    "Each further term of a sum or product counts as a level."
)
TOO_LONG = f"A number in a formula may have {MOST_DIGITS} digits at most."


def require_few_brackets(tokens: Tokens) -> None:
    steps = ((token.text in BRACKETS) - (token.text in BRACKETS.values()) for token in tokens)
    if any(depth > DEEPEST for depth in itertools.accumulate(steps)):
        raise ValueError(TOO_DEEP)


def require_within_limits(problem: Problem) -> None:
    for tree in (problem.tree, *problem.conditions, *problem.point_conditions):
        _require_shallow(tree, depth=0, sums=0)
        _require_modest(tree, problem)


def _require_shallow(tree: Tree, depth: int, sums: int) -> None:
    if depth > DEEPEST:
        raise ValueError(TOO_DEEP)
    sums += isinstance(tree, Reduction)
    if sums > MOST_NESTED_SUMS:
        raise ValueError(f"Sums and products may be nested {MOST_NESTED_SUMS} deep.")
    for child in children(tree):
        _require_shallow(child, depth + 1, sums)


def is_constant(tree: Tree) -> bool:
    return all(isinstance(part, Number | Constant | Operation) for part in walk(tree))


def constant_value(tree: Number | Constant | Operation) -> Real:
    value: Real = Exact(Choice(), ()).value(tree)
    return value


def _require_modest(tree: Tree, problem: Problem) -> float:
    """Check the parts first. Returns the highest power to which a letter is raised in all."""
    degree = max((_require_modest(child, problem) for child in children(tree)), default=1.0)
    if isinstance(tree, Number | Operation) and is_constant(tree):
        _require_real(tree, problem)
    match tree:
        case Operation("pow", (_, exponent)):
            size = _ordinary_size(exponent, problem)
            degree = max(size, degree * size if is_constant(exponent) else degree)
        case Operation("exp", (exponent,)) if _has_logarithm(exponent):  # a power in disguise
            degree = max(degree, _ordinary_size(exponent, problem))
        case Operation(_) | AnyKernel() | AnyFunction() if not _keeps_powers(tree):
            degree = 1.0
        case Reduction(_, _, first, last, _):
            if max(_ordinary_size(first, problem), _ordinary_size(last, problem)) > MOST_TERMS:
                raise ValueError(f"The limits of a sum or product may be {MOST_TERMS} at most.")
        case Coordinate(_, Number(position)) if position > MOST_DIMENSIONS:
            raise ValueError(f"A formula may have {MOST_DIMENSIONS} dimensions at most.")
    if degree > LARGEST_EXPONENT:
        raise ValueError(
            f"An exponent may be {LARGEST_EXPONENT} at most, also when powers merge: "
            f"{as_text(tree, problem)}."
        )
    return 1.0 if is_constant(tree) else degree


def _keeps_powers(tree: Tree) -> bool:
    """Whether a power of this could merge with the powers inside it."""
    return isinstance(tree, Operation) and tree.name in ("mul", "div", "neg", "abs", "sqrt")


def _has_logarithm(tree: Tree) -> bool:
    return any(isinstance(part, Operation) and part.name == "log" for part in walk(tree))


def _require_real(tree: Number | Operation, problem: Problem) -> None:
    try:
        value = constant_value(tree)
    except Undefined:
        raise ValueError(f"{as_text(tree, problem)} is not a real number.") from None
    except Uncertain as reason:
        raise ValueError(f"{as_text(tree, problem)} cannot be computed: {reason}.") from None
    if isinstance(value, Fraction):
        is_long = max(abs(value.numerator), value.denominator) > LARGEST
    else:
        size = ends(absolute(value))[1]
        is_long = size > LARGEST or 0 < size < Fraction(1, LARGEST)
    if is_long:
        raise ValueError(TOO_LONG)


def _ordinary_size(tree: Tree, problem: Problem) -> float:
    """About how large a number is, at ordinary points. It is 1 where that cannot be said."""
    if problem.region.kind == "sets" and any(isinstance(part, Point) for part in walk(tree)):
        return 1.0
    dimension = problem.region.dimension or 1
    numbers = {name: ORDINARY for name, kind in problem.parameters if kind in ("real", "integer")}
    on_a_line = problem.region.dimension == 1
    points = tuple(entry if on_a_line else (entry,) * dimension for entry in ORDINARY_POINTS)
    evaluator = Exact(Choice(dimension, numbers), points, defaultdict(lambda: 1))
    with suppress(ArithmeticError, KeyError):  # KeyError: a matrix, or an unnamed kernel
        size = ends(absolute(evaluator.value(tree)))[1]  # type: ignore[arg-type]
        return float(min(size, LARGEST))
    return 1.0
