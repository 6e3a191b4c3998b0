"""Places where a formula has no value. A formula with such a gap is no kernel on its domain."""

import itertools
from typing import NamedTuple

from .choices import choices
from .evaluation import value
from .intervals import Uncertain, Undefined
from .points import simple_points
from .printing import domain_text
from .tree import Choice, Element, Problem, Relation, X, number, operation

GAP_CHOICES = 5  # for which a formula is tested for having a value
GAP_POINTS = 8  # of which all pairs are tested. The diagonal is tested at every simple point


class Gap(NamedTuple):
    """For this choice, k(x, y) certainly has no value."""

    choice: Choice
    x: Element
    y: Element

    @property
    def is_at_origin(self) -> bool:
        """Whether both points are 0, or the empty set."""
        return not any(self.x) and not any(self.y)


def find_gap(problem: Problem, name: str) -> Gap | None:
    """The simplest gap. A formula that seems to have no value on the whole diagonal is refused."""
    gap = None
    has_diagonal = False
    for choice in itertools.islice(choices(problem), GAP_CHOICES):
        points = simple_points(problem, choice)
        diagonal = [(x, x) for x in points]
        for x, y in [*diagonal, *itertools.permutations(points[:GAP_POINTS], 2)]:
            if _is_undefined(problem, choice, x, y):
                gap = gap or Gap(choice, x, y)
            elif x == y:
                has_diagonal = True
            if gap and has_diagonal:
                return gap
    # With a parameter or an unnamed kernel, some choice that was not tried may give it values.
    if gap and not gap.choice.values and not gap.choice.formulas:
        raise ValueError(
            f"{name} has no real value at x = y on {domain_text(problem)}, for any point tried. "
            'To give it one there, add for example "… if x != y else 1".'
        )
    return gap


def off_the_origin(problem: Problem) -> Relation:
    """The condition that leaves out the origin, or the empty set."""
    if problem.region.kind == "sets":
        return Relation(">", operation("size", X), number(0))
    if problem.region.dimension == 1:
        return Relation("!=", X, number(0))
    return Relation(">", operation("norm", X), number(0))


def _is_undefined(problem: Problem, choice: Choice, x: Element, y: Element) -> bool:
    try:
        value(problem.tree, problem, choice, x, y)
    except Undefined:
        return True
    except Uncertain:
        return False
    return False
