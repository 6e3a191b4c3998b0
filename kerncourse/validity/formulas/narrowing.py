"""For which values? Simple conditions under which a formula may be a kernel after all."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from .choices import choices
from .membership import allows
from .refutation import QUICK_CHOICES, quick_refutation
from .tree import (
    MATRIX_KINDS,
    Choice,
    Comparison,
    Condition,
    Constant,
    Coordinate,
    Dimension,
    Every,
    Index,
    Kind,
    Node,
    Number,
    Operation,
    Parameter,
    Problem,
    Relation,
    Tree,
    children,
    number,
    walk,
)

MOST_SEARCHES = 12  # for a counterexample under a condition
MOST_COMBINED = 4  # parameters that get different conditions. More of them all get the same


@dataclass(frozen=True)
class Restriction:
    """What is asked of one parameter. The more values it gives away, the higher is its `cost`."""

    cost: int
    above: int | None = None
    at_least: int | None = None
    below: int | None = None
    at_most: int | None = None
    kind: Kind | None = None

    def relations(self, subject: Node) -> list[Relation]:
        bounds: dict[Comparison, int | None] = {
            ">": self.above,
            ">=": self.at_least,
            "<": self.below,
            "<=": self.at_most,
        }
        return [Relation(sign, subject, number(b)) for sign, b in bounds.items() if b is not None]


NONE = Restriction(cost=0)
NONNEGATIVE = Restriction(cost=2, at_least=0)
NONPOSITIVE = Restriction(cost=3, at_most=0)
POSITIVE = Restriction(cost=3, above=0)
ON_MATRICES = [NONE, Restriction(cost=2, kind="psd"), Restriction(cost=3, kind="pd")]
ON_VECTORS = [NONE, NONNEGATIVE, NONPOSITIVE, POSITIVE]  # these hold for each entry
ON_NUMBERS = [
    *ON_VECTORS,
    Restriction(cost=4, at_least=1),
    Restriction(cost=4, at_least=-1, at_most=1),  # a correlation
    Restriction(cost=5, above=0, at_most=2),  # the exponent of a distance
    Restriction(cost=5, at_least=0, at_most=1),  # the weight in a mixture
    Restriction(cost=6, above=0, at_most=1),
    Restriction(cost=6, above=0, below=1),
    Restriction(cost=7, at_least=1, kind="integer"),  # a degree
]


def narrower_problems(problem: Problem, failing: list[Choice]) -> Iterator[Problem]:
    """The problem under conditions that no counterexample meets, the mildest first."""
    failing = list(failing)
    searches = 0
    for restrictions in _combinations(problem):
        narrower = _restricted(problem, restrictions)
        if narrower == problem or any(allows(narrower, choice) for choice in failing):
            continue
        if not _is_worthwhile(narrower):
            continue
        if counterexample := quick_refutation(narrower):
            failing.append(counterexample.choice)
        else:
            yield narrower
        searches += 1
        if searches == MOST_SEARCHES:
            return


def _restrictions(kind: Kind) -> Sequence[Restriction]:
    if kind in MATRIX_KINDS:
        return ON_MATRICES
    return ON_VECTORS if kind == "vector" else ON_NUMBERS


def _combinations(problem: Problem) -> list[tuple[Restriction, ...]]:
    """One restriction for each parameter, the cheapest combinations first."""
    options = [_restrictions(kind) for _, kind in problem.parameters]
    if len(options) > MOST_COMBINED:
        return list(zip(*options, strict=False))  # the mildest for all, then the next for all
    return sorted(itertools.product(*options), key=lambda row: sum(r.cost for r in row))


def _restricted(problem: Problem, restrictions: tuple[Restriction, ...]) -> Problem:
    parameters = []
    conditions = list(problem.conditions)
    for (name, kind), restriction in zip(problem.parameters, restrictions, strict=True):
        parameters.append((name, restriction.kind or kind))
        if kind == "vector":
            entry = Coordinate(Parameter(name), Index("i"))
            conditions += [Every("i", relation) for relation in restriction.relations(entry)]
        else:
            conditions += restriction.relations(Parameter(name))
    unique = tuple(dict.fromkeys(conditions))
    return replace(problem, parameters=tuple(parameters), conditions=unique)


def _is_worthwhile(problem: Problem) -> bool:
    """Whether some values are left. A proof for none would be true, and would mislead."""
    return next(choices(problem), None) is not None


def with_implied_conditions(problem: Problem) -> Problem:
    """The problem without those values of its parameters for which the formula means nothing.

    Whoever divides by 2σ² takes σ ≠ 0 for granted. The verdict states each such condition.
    """
    for condition in dict.fromkeys(_implied(problem.tree)):
        narrower = replace(problem, conditions=(*problem.conditions, condition))
        some = itertools.islice(choices(problem), QUICK_CHOICES)
        is_new = not all(allows(narrower, choice) for choice in some)
        if is_new and _is_worthwhile(narrower):
            problem = narrower
    return problem


def _implied(tree: Tree) -> Iterator[Condition]:
    """Conditions on the parameters alone, without which the tree has a value at no point."""
    if not isinstance(tree, Operation):  # a branch of cases or an empty sum may never be evaluated
        return
    for child in children(tree):
        yield from _implied(child)
    match tree:
        case Operation("div", (_, denominator)):
            for factor in filter(_is_fixed, _factors(denominator)):
                yield Relation("!=", factor, number(0))
        case Operation("sqrt", (radicand,)) if _is_fixed(radicand):
            yield Relation(">=", radicand, number(0))
        case Operation("log", (argument,)) if _is_fixed(argument):
            yield Relation(">", argument, number(0))


def _factors(node: Node) -> Iterator[Node]:
    """Parts that make the whole 0 when they are 0."""
    match node:
        case Operation("mul" | "neg", arguments):
            for argument in arguments:
                yield from _factors(argument)
        case Operation("pow", (base, Number(exponent))) if exponent > 0:
            yield from _factors(base)
        case _:
            yield node


def _is_fixed(node: Node) -> bool:
    """Whether this depends on parameters, and on nothing that varies with the points."""
    parts = list(walk(node))
    is_plain = all(
        isinstance(p, Parameter | Number | Constant | Dimension | Operation) for p in parts
    )
    return is_plain and any(isinstance(part, Parameter) for part in parts)
