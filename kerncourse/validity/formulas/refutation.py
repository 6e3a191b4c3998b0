"""The search for a counterexample to a formula. Floats propose one, and `certify` decides.

It looks in three ways: in floats among the simple points, in floats among the patterns that a
Python function would get, and by exact elimination on a few simple points.
"""

import itertools
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from ..domains import Point
from ..search.defects import Floats, Witness, deepest, eliminate, thin
from ..search.plans import Ladder, subsets
from ..search.plans.base import remoteness
from . import floats
from .certificate import Counterexample, certify, enclosures, representative
from .choices import choices
from .evaluation import value
from .intervals import Real, bits, ends, overlap
from .points import LARGE_UNIVERSE, plan_of, simple_points
from .tree import Choice, Element, Problem

# How many choices are tried.
QUICK_CHOICES = 150  # on the simple points
FURTHER_CHOICES = 14  # after a counterexample of many points, in the hope of a shorter one
THOROUGH_CHOICES = 12  # on the patterns
EXACT_CHOICES = 4  # by elimination

# In floats.
SHORT = 2  # points. A counterexample of no more ends the search
SHORT_DIGITS = 1  # of its weights. With more, further points may give smaller ones
BEGINNINGS = (4, 9, 16)  # of the simple points, where a counterexample is easier to read
TOLERANCE = 1e-11  # of the scaled values. A fainter defect is likely to be rounding
LEAST_DEPTH = 2 * TOLERANCE  # so that a defect can lose some depth when it is thinned
TYPICAL_POINTS = 4  # the first so many give the size of a typical value
NEGLIGIBLE = 1e-12  # a diagonal entry below this share of a typical value counts as 0

# On the patterns. A certificate costs far more than a matrix of floats.
TRIED_IN_GROUP = 2  # failing matrices of one pattern, for which a certificate is sought
MOST_FALSE_ALARMS = 12  # refused certificates, after which a choice is given up
WIDTHS = (1, 0.2, 5)  # over which a formula is taken to change, in units of its own width
UNLIKE = 0.6  # neighbours whose scaled value is below this lie about one width apart

# By elimination.
FEW_EXACT = 4  # points, before a proof is tried
MANY_EXACT = 14  # and after it
MOST_BITS = 3000  # of an entry. With longer ones, elimination would take minutes
SLACK = 10**6  # times its uncertainty, by which a diagonal entry is raised


def quick_refutation(problem: Problem) -> Counterexample | None:
    """A counterexample on simple points, for one of many choices."""
    some = itertools.islice(choices(problem), QUICK_CHOICES)
    attempts = (
        _on_simple_points(problem, choice, eliminating=rank < EXACT_CHOICES)
        for rank, choice in enumerate(some)
    )
    first = next(filter(None, attempts), None)
    if first is None:
        return None
    found = [first]
    for _ in range(FURTHER_CHOICES):
        if len(found[-1].witness.points) <= SHORT:
            break
        if counterexample := next(attempts, None):
            found.append(counterexample)
    return _shortest(found)


def thorough_refutation(problem: Problem) -> Counterexample | None:
    """A counterexample on patterns of all sizes, or one too faint for floats to show."""
    picked = _varied(list(itertools.islice(choices(problem), QUICK_CHOICES)))
    for choice in picked:
        if counterexample := _among_patterns(problem, choice):
            return counterexample
    for choice in picked[:EXACT_CHOICES]:
        points = simple_points(problem, choice)
        for some in (points[:MANY_EXACT], points[-MANY_EXACT:]):
            if counterexample := _by_elimination(problem, choice, some):
                return counterexample
    return None


def _varied(ordered: list[Choice]) -> list[Choice]:
    """The first choice in each dimension, and then others from all over the list's first half."""
    firsts = {choice.dimension: choice for choice in reversed(ordered)}
    leading = [firsts[dimension] for dimension in sorted(firsts)]
    others = [choice for choice in ordered if choice not in leading]
    earlier_half = len(others) // 2
    stride = max(1, earlier_half // THOROUGH_CHOICES)
    return [*leading, *others[::stride]][:THOROUGH_CHOICES]


def _shortest(found: list[Counterexample]) -> Counterexample | None:
    return min(found, key=lambda counterexample: counterexample.witness.length(), default=None)


class Gram:
    """The formula in floats, on those of the points where it has values, and its worst defect.

    As in `search.defects`, Cᵢⱼ = Kᵢⱼ / (sᵢ sⱼ) is the matrix K scaled to a diagonal of about 1.
    """

    def __init__(self, points: Sequence[Point], K: Floats) -> None:
        rows = _rows_with_values(K)
        self.points = [points[i] for i in rows]
        self.K = K[np.ix_(rows, rows)]
        self.s = _scales(self.K)
        self.C = self.K / np.outer(self.s, self.s)
        self.defect = deepest(self.C, TOLERANCE)

    @classmethod
    def of(cls, problem: Problem, choice: Choice, points: Sequence[Point]) -> "Gram":
        return cls(points, floats.gram(problem, choice, points))

    @property
    def fails(self) -> bool:
        return self.defect.depth > LEAST_DEPTH

    @property
    def is_spread_out(self) -> bool:
        """Whether most points are far from their nearest neighbour, as the formula sees it."""
        if len(self.points) <= 1:
            return False
        likeness = np.abs(self.C)
        np.fill_diagonal(likeness, 0)
        return bool(np.median(likeness.max(axis=1)) < UNLIKE)

    def beginning(self, size: int) -> "Gram":
        return Gram(self.points[:size], self.K[:size, :size])

    def witness(self) -> Witness:
        thinned, weights = thin(self.C, self.s, self.defect, TOLERANCE)
        return Witness.among(self.points, self.K, thinned.rows, weights)


def _rows_with_values(K: Floats) -> list[int]:
    """Each point in turn is kept, if the formula has values for it and the points kept before."""
    missing = np.isnan(K) | np.isnan(K.T)
    if not missing.any():
        return list(range(len(K)))
    rows: list[int] = []
    for i in range(len(K)):
        if not missing[i, [*rows, i]].any():
            rows.append(i)
    return rows


def _scales(K: Floats) -> Floats:
    """√|Kᵢᵢ|. Where that is about 0, a typical size takes its place."""
    leading = np.abs(K[:TYPICAL_POINTS, :TYPICAL_POINTS])
    typical = np.median(leading[leading > 0]) if leading.any() else 1.0
    typical = max(typical, 1 / floats.LARGEST)  # so that the scaled values stay finite
    diagonal = np.abs(K.diagonal())
    return np.sqrt(np.where(diagonal > NEGLIGIBLE * typical, diagonal, typical))


def _on_simple_points(problem: Problem, choice: Choice, eliminating: bool) -> Counterexample | None:
    points = simple_points(problem, choice)
    counterexample = _in_floats(problem, choice, points)
    if counterexample is None and eliminating:
        return _by_elimination(problem, choice, points[:FEW_EXACT])
    return counterexample


def _in_floats(problem: Problem, choice: Choice, points: list[Element]) -> Counterexample | None:
    """The shortest counterexample among ever more of the points."""
    whole = Gram.of(problem, choice, points)
    if not whole.fails:
        return None
    found = []
    beginnings = (whole.beginning(size) for size in BEGINNINGS if size < len(whole.points))
    for gram in itertools.chain(beginnings, [whole]):
        if not gram.fails:
            continue
        witness = gram.witness()
        if counterexample := certify(problem, choice, witness.points, witness.weights):
            found.append(counterexample)
            if witness.length() <= (SHORT, SHORT_DIGITS):
                break
    return _shortest(found)


def _among_patterns(problem: Problem, choice: Choice) -> Counterexample | None:
    false_alarms = 0
    for group in _pattern_groups(problem, choice):
        failing = [gram for gram in group if gram.fails]
        for gram in failing[:TRIED_IN_GROUP]:
            witness = gram.witness()
            points = [_exact_point(point) for point in witness.points]
            if counterexample := certify(problem, choice, points, witness.weights):
                return counterexample
            false_alarms += 1
        if false_alarms > MOST_FALSE_ALARMS:
            break
    return None


def _pattern_groups(problem: Problem, choice: Choice) -> Iterator[list[Gram]]:
    """The matrices of each pattern at its many spacings, those nearest to 1 first."""

    def gram_on(points: list[Point]) -> Gram:
        if problem.region.kind == "integers" and choice.dimension > 1:  # the plan is for reals
            points = list(np.unique(np.round(points), axis=0))
        return Gram.of(problem, choice, floats.inside(problem, choice, points))

    def by_spacing(ladder: Ladder) -> dict[float, Gram]:
        return {spacing: gram_on(ladder[spacing]) for spacing in sorted(ladder, key=remoteness)}

    if problem.region.kind == "sets":
        yield [gram_on(subsets(LARGE_UNIVERSE))]
    plan = plan_of(problem.region, choice.dimension)
    if plan is None:
        return
    width = None  # over which the formula changes: the finest spacing that spreads points out
    for ladder in plan.ladders():
        grams = by_spacing(ladder)
        yield list(grams.values())
        spreading = (spacing for spacing, gram in grams.items() if gram.is_spread_out)
        width = width or min(spreading, default=None)
    for factor in WIDTHS:
        for ladder in plan.closer(factor * (width or 1)):
            yield list(by_spacing(ladder).values())
    yield [gram_on(points) for points in plan.spanning()]


def _exact_point(point: Point) -> Element:
    """A point of a pattern, with the short decimals that its floats stand for."""
    if isinstance(point, frozenset):
        return point
    return tuple(Fraction(str(coordinate)) for coordinate in np.ravel(point).tolist())


def _by_elimination(
    problem: Problem, choice: Choice, points: list[Element]
) -> Counterexample | None:
    """This finds a defect that cancellation or its faintness hides from floats."""
    points = [point for point in points if _has_value(problem, choice, point)]
    try:
        values = _in_fractions(enclosures(problem, choice, points))
    except ArithmeticError:
        return None
    if any(bits(entry) > MOST_BITS for entry in values.flat):
        return None
    witness = eliminate(points, values)
    return certify(problem, choice, witness.points, witness.weights) if witness else None


def _in_fractions(K: list[list[Real]]) -> np.ndarray:
    """A matrix of fractions near K, in which the intervals' widths cannot pass for a defect.

    It is symmetric wherever K may be, and its diagonal is raised by far more than those widths.
    """
    n = len(K)
    values = np.empty((n, n), dtype=object)
    for i, j in np.ndindex(n, n):
        mirrors = j < i and overlap(K[i][j], K[j][i])
        values[i, j] = values[j, i] if mirrors else representative(K[i][j])
    for i in range(n):
        widths = (Fraction(high) - Fraction(low) for low, high in map(ends, K[i]))
        values[i, i] += n * SLACK * max(widths)
    return values


def _has_value(problem: Problem, choice: Choice, point: Element) -> bool:
    """Whether k(x, x) can be computed."""
    try:
        value(problem.tree, problem, choice, point, point)
    except ArithmeticError:
        return False
    return True
