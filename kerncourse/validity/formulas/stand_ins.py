"""What to put for an unnamed kernel such as k1, or an unnamed function such as f.

A counterexample may rest on any of the kernels here, so each of them must be one. Each list has
its simplest entries first, since the first counterexample is the one shown.
"""

from fractions import Fraction
from typing import Literal

from .tree import (
    SET_OPERATIONS,
    AnyFunction,
    AnyKernel,
    Coordinate,
    Indicator,
    Node,
    Operation,
    Point,
    Problem,
    Relation,
    X,
    Y,
    number,
    operation,
)

ZERO = number(0)
HALF = number(Fraction(1, 2))
ONE = number(1)
TWO = number(2)
DAMPING = number(100)  # keeps the linear kernel below 1, so that a series in it converges

Inputs = Literal["sets", "vectors", "both"]  # a number counts as a vector with one entry


def kernels_for(problem: Problem, name: str) -> list[Node]:
    """Kernels in X and Y that can take whatever the problem gives to the kernel of this name."""
    inputs = _inputs(problem, name)
    if inputs == "both":
        return [ONE, ZERO, TWO, HALF]
    waves: list[Node] = []
    if inputs == "sets":
        linear = operation("size", operation("intersection", X, Y))
        squared_distance = operation("size", operation("symmetric_difference", X, Y))
    else:
        linear = operation("dot", X, Y)
        squared_distance = operation("pow", operation("norm", operation("sub", X, Y)), TWO)
        cosine = operation("cos", operation("sub", Coordinate(X, ONE), Coordinate(Y, ONE)))
        waves = [operation("add", TWO, cosine), cosine]
    affine = operation("add", ONE, linear)
    gaussian = operation("exp", operation("neg", squared_distance))
    damped = operation("div", linear, DAMPING)
    delta = Indicator(Relation("=", squared_distance, ZERO))
    return [ONE, ZERO, linear, TWO, affine, gaussian, damped, *waves, HALF, delta]


def functions_for(problem: Problem, name: str) -> list[Node]:
    """Functions of X that have a value at whatever the problem gives to the one of this name."""
    minus_one = number(-1)
    inputs = _inputs(problem, name)
    if inputs == "both":
        return [ONE, minus_one, ZERO]
    t: Node = operation("size", X) if inputs == "sets" else Coordinate(X, ONE)
    square = operation("pow", t, TWO)
    logarithm = operation("log", operation("add", square, HALF))
    return [t, ONE, minus_one, square, operation("neg", t), logarithm, ZERO]


def _inputs(problem: Problem, name: str) -> Inputs:
    """What the unnamed kernel or function is applied to. Only a constant can take both."""
    are_sets = [
        _is_set(part.left if isinstance(part, AnyKernel) else part.argument, problem)
        for part in problem.parts()
        if isinstance(part, AnyKernel | AnyFunction) and part.name == name
    ]
    if all(are_sets):
        return "sets"
    return "both" if any(are_sets) else "vectors"


def _is_set(node: Node, problem: Problem) -> bool:
    if isinstance(node, Point):
        return problem.region.kind == "sets"
    return isinstance(node, Operation) and node.name in SET_OPERATIONS
