"""The user's domain in exact numbers, and the bounds of `where` that narrow it."""

import math
from collections.abc import Iterable, Set
from dataclasses import replace
from fractions import Fraction
from numbers import Rational, Real

import numpy as np

from ...domains import Domain, Integers, Listed, Reals, Sets, Strings
from ..membership import between, contains
from ..tree import (
    AnyFunction,
    AnyKernel,
    Choice,
    Condition,
    Constant,
    Coordinate,
    Every,
    Index,
    Number,
    Operation,
    Parameter,
    Problem,
    Region,
    Relation,
    Vector,
    X,
    walk,
)
from .limits import MOST_DIMENSIONS, constant_value, is_constant

DOMAINS = 'kc.Reals(), kc.Reals("d"), kc.Integers(1), kc.Sets(), or a list of numbers or vectors'
STRINGS = "Typed formulas on strings are out of scope: pass a Python function with kc.Strings."
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def exact(value: object) -> Fraction:
    """A float stands for the decimal that it prints as."""
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return Fraction(bool(value))
    if not isinstance(value, Real):
        raise TypeError(
            STRINGS if isinstance(value, str) else f"A formula needs a domain: {DOMAINS}."
        )
    if not math.isfinite(value):
        raise ValueError("A formula needs finite points, but the list has inf or nan.")
    return Fraction(str(value))


def region_of(domain: object) -> Region:
    if isinstance(domain, Reals):
        low, high = (
            None if abs(end) == math.inf else exact(end) for end in (domain.low, domain.high)
        )
        region = Region("reals", None if isinstance(domain.dim, str) else domain.dim, low, high)
    elif isinstance(domain, Integers):
        high = None if domain.high is None else exact(domain.high)
        region = Region("integers", 1, exact(domain.low), high, True, high is not None)
    elif isinstance(domain, Sets):
        region = Region("sets")
    elif isinstance(domain, Listed):
        region = region_of(domain.points)
    elif isinstance(domain, Iterable) and not isinstance(domain, str):
        rows = np.atleast_1d(np.asarray(domain)) if hasattr(domain, "__array__") else domain
        points = [_vector(point) for point in rows]
        region = _listed(sorted(points) if isinstance(domain, Set) else points)
    else:
        raise TypeError(
            STRINGS if isinstance(domain, Strings) else f"A formula needs a domain: {DOMAINS}."
        )
    if (region.dimension or 1) > MOST_DIMENSIONS:
        raise ValueError(
            f"A formula may have {MOST_DIMENSIONS} dimensions at most, not {region.dimension}. "
            'kc.Reals("d") stands for every dimension.'
        )
    return region


def dimension_name(domain: Domain | object) -> str:
    """The letter that stands for the dimension in this domain, if there is one."""
    return domain.dim if isinstance(domain, Reals) and isinstance(domain.dim, str) else ""


def _vector(point: object) -> Vector:
    if isinstance(point, np.ndarray):
        return tuple(map(exact, point.flat))
    return tuple(map(exact, point if isinstance(point, list | tuple) else [point]))


def _listed(points: list[Vector]) -> Region:
    if len({len(point) for point in points}) != 1 or not points[0]:
        raise ValueError("A formula needs at least one point, and points of one dimension.")
    entries = [entry for point in points for entry in point]
    is_whole = all(entry.denominator == 1 for entry in entries)
    listed = tuple(dict.fromkeys(points))
    ends = min(entries), max(entries)
    return Region("integers" if is_whole else "reals", len(points[0]), *ends, True, True, listed)


def narrowed(problem: Problem) -> Problem:
    """The same problem, with as many conditions on the points as possible moved into its region."""
    region = problem.region
    if region.listed:
        return _with_fewer_points(problem)
    remaining = []
    for condition in problem.point_conditions:
        if bound := _bound(condition):
            region = _bounded(region, *bound)
        else:
            remaining.append(condition)
    if region.kind == "integers":
        region = _with_whole_ends(region)
    if region.low is not None and region.high is not None and region.low >= region.high:
        if not between(region.low, region):
            raise ValueError("No point of the domain meets the conditions.")
        if region.dimension:
            region = _listed([(region.low,) * region.dimension])
    return replace(problem, region=region, point_conditions=tuple(remaining))


def _with_fewer_points(problem: Problem) -> Problem:
    """The listed points that meet the conditions, unless that depends on a choice."""
    parts = [part for condition in problem.point_conditions for part in walk(condition)]
    if any(isinstance(part, Parameter | AnyKernel | AnyFunction) for part in parts):
        return problem
    choice = Choice(problem.region.dimension or 1)
    points = [point for point in problem.region.listed if contains(problem, choice, point)]
    if not points:
        raise ValueError("No point of the domain meets the conditions.")
    return replace(problem, region=_listed(points), point_conditions=())


def _bound(condition: Condition) -> tuple[str, Fraction] | None:
    """The relation and the number, if the condition compares every coordinate with a fraction."""
    subject: object = X
    if isinstance(condition, Every):
        subject = Coordinate(X, Index(condition.index))
        condition = condition.condition
    if not isinstance(condition, Relation) or condition.name not in MIRRORED:
        return None
    name = str(condition.name)
    left = condition.left
    right = condition.right
    if right == subject:
        name, left, right = MIRRORED[name], right, left
    if (
        left != subject
        or not isinstance(right, Number | Constant | Operation)
        or not is_constant(right)
    ):
        return None
    value = constant_value(right)
    return (name, value) if isinstance(value, Fraction) else None


def _bounded(region: Region, relation: str, end: Fraction) -> Region:
    closed = relation.endswith("=")
    if relation.startswith(">"):
        if region.low is None or end > region.low:
            return replace(region, low=end, low_closed=closed)
        return replace(region, low_closed=region.low_closed and (closed or end < region.low))
    if region.high is None or end < region.high:
        return replace(region, high=end, high_closed=closed)
    return replace(region, high_closed=region.high_closed and (closed or end > region.high))


def _with_whole_ends(region: Region) -> Region:
    if (low := region.low) is not None:
        first = math.ceil(low) if region.low_closed else math.floor(low) + 1
        region = replace(region, low=Fraction(first), low_closed=True)
    if (high := region.high) is not None:
        last = math.floor(high) if region.high_closed else math.ceil(high) - 1
        region = replace(region, high=Fraction(last), high_closed=True)
    return region
