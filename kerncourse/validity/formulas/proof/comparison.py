"""The last safeguard: what a proof concludes is compared with the tree that was typed."""

import itertools
import warnings
from collections.abc import Iterator

from sympy import Expr

from ..evaluation import value
from ..intervals import Uncertain, Undefined, overlap
from ..tree import Choice, Element, Problem
from . import samples
from .setting import Setting
from .trees import as_tree

# A text may hold hundreds of numbers. Beyond so many special points or choices, they are left out.
MOST_SPECIAL = 20
TYPICAL_POINTS = 4
FEW_POINTS = 2  # of each sort at a special choice; the first special ones are the domain's ends


class MismatchWarning(RuntimeWarning):
    """A verified proof ends in another function than the typed one: a fault of the prover."""


def matches(conclusion: Expr, setting: Setting) -> bool:
    """Whether the two agree at seeded points, corners included, to a hundred digits."""
    problem = setting.problem
    concluded = as_tree(conclusion, setting)
    has_compared = False
    for choice, x, y in _places(problem):
        try:
            typed = value(problem.tree, problem, choice, x, y)
            agree = overlap(typed, value(concluded, problem, choice, x, y))
        except Uncertain:
            continue
        except Undefined:
            agree = False
        if not agree:
            message = "A proof was discarded: it ends in another function. Please report this."
            warnings.warn(message, MismatchWarning, stacklevel=1)
            return False
        has_compared = True
    return has_compared


def _places(problem: Problem) -> Iterator[tuple[Choice, Element, Element]]:
    for choice in samples.typical_choices(problem):
        special = samples.special_points(problem, choice, MOST_SPECIAL)
        typical = samples.points(problem, choice, TYPICAL_POINTS)
        yield from ((choice, x, y) for x, y in _pairs(special + typical))
    for choice in itertools.islice(samples.special_choices(problem), MOST_SPECIAL):
        special = samples.special_points(problem, choice, FEW_POINTS)
        typical = samples.points(problem, choice, FEW_POINTS)
        yield from ((choice, x, y) for x, y in _pairs(special + typical))


def _pairs(ring: list[Element]) -> list[tuple[Element, Element]]:
    """Each point with itself, and with its two neighbours when the points stand in a ring."""
    pairs = []
    for x, y in itertools.pairwise(ring + ring[:1]):
        pairs += [(x, x), (x, y), (y, x)]
    return list(dict.fromkeys(pairs))
