"""Whether two values stand in one relation, as nearly as they are printed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tools.text import tolerance, vectors
from tools.text.algebra import Value, described, is_numeric, is_square, plain, sized
from tools.text.findings import Unbound, Unchecked
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.tex.tree import Node
from tools.text.values.conditions import TESTS

# For rounding, and for the error of a numerical derivative or integral.
RELATIVE = 1e-6
ABSOLUTE = 1e-9
PROBES = (0.13, 0.41, 0.77)  # where two functions are compared, unless the text binds `probes`
EQUALITIES = ("=", r"\approx", r"\to")
# Each order of numbers, with the order of matrices that it may be meant as.
ORDERS = {">=": r"\succeq", ">": r"\succ", "<=": r"\preceq", "<": r"\prec"}
SHOWN = {"<=": "≤", ">=": "≥", "!=": "≠", r"\approx": "≈", r"\to": "→", r"\in": "∈"}


@dataclass
class Outcome:
    fault: str = ""
    tight: bool = False  # every inequality in it was an equality


class Member(NamedTuple):
    """One side of a relation: its value, and how it is printed."""

    value: Value
    node: Node | None = None  # None for what a comment computes

    @property
    def digits(self) -> tolerance.Digits | None:
        return tolerance.digits_of(self.node) if self.node else None

    @property
    def is_literal(self) -> bool:
        """Whether it is printed in numbers alone, without a symbol or a function."""
        return self.node is not None and not tree.labels(self.node)


def compare(
    relation: str, left: Member, right: Member, scope: Scope, within: float | None
) -> Outcome:
    for one, other in ((left, right), (right, left)):
        _refuse_incomparable(one, other)
        if relation in EQUALITIES and _is_vector_as_number(one, other, scope):
            return Outcome(
                f"as printed this says that {described(one.value)} is {described(other.value)}"
            )
    slack = _slack(relation, left, right) if within is None else within
    a = left.value
    b = right.value
    if callable(a) or callable(b):
        a = _at_probes(a, scope)
        b = _at_probes(b, scope)
    a, b = sized(a, b), sized(b, a)
    if not _related(relation, a, b, slack):
        return Outcome(_report(relation, Member(a, left.node), Member(b, right.node)))
    return Outcome(tight=relation not in ("<=", ">=") or _touches(a, b, slack))


def _refuse_incomparable(one: Member, other: Member) -> None:
    # Upright letters beside a number are meant as a symbol, not as a string.
    if isinstance(one.node, tree.Word) and is_numeric(other.value) and not is_numeric(one.value):
        raise Unbound(one.node.text)
    # An array may hold many cases of a number. With none, any number would pass.
    is_empty = isinstance(one.value, np.ndarray) and one.value.size == 0
    if is_empty and one.node is None and isinstance(other.value, int | float):
        raise Unchecked("its comment computes an empty array, so nothing is compared")


def _is_vector_as_number(one: Member, other: Member, scope: Scope) -> bool:
    """What is printed as a vector equals no number but 0, which is also the zero vector."""
    has_entries = isinstance(one.value, np.ndarray) and one.value.size > 1
    is_number = isinstance(other.value, int | float) and other.value != 0
    if not (one.node and has_entries and is_number):
        return False
    is_named = other.is_literal and vectors.is_named(one.node, scope)
    return is_named or vectors.is_shown(one.node, scope)


def _at_probes(side: Value, scope: Scope) -> Value:
    """A function's values at a few points. Anything else counts as a constant function."""
    probes = scope.text.get("probes", PROBES)
    return plain([side(x) if callable(side) else side for x in probes])


def _slack(relation: str, left: Member, right: Member) -> float:
    """How far apart two members may be, or 0 if nothing calls for a tolerance of their own.

    With 0, the caller allows the usual `RELATIVE` and `ABSOLUTE`.
    """
    members = (left, right)
    # A decimal such as 0.37 may be off by the rounding of its last digit.
    if by_digits := tolerance.allowed(relation, [m.digits for m in members if m.digits]):
        return by_digits
    # A printed number or a power may be as small as 10⁻²⁰, where `ABSOLUTE` would let anything
    # pass. So these get a relative tolerance alone, whatever their size.
    for member in members:
        if member.is_literal and isinstance(member.value, float):
            return RELATIVE * abs(member.value)
    if all(map(_is_exponential, members)):
        return RELATIVE * min(abs(member.value) for member in members)
    return 0


def _is_exponential(member: Member) -> bool:
    match member.node:
        case tree.Power(tree.Name("e") | tree.Number()) | tree.Call(tree.Name("exp")):
            return isinstance(member.value, float)
    return False


def _related(relation: str, a: Value, b: Value, slack: float) -> bool:
    if relation == r"\sim":
        raise Unchecked(r"\sim must be its first relation")
    if relation not in (*EQUALITIES, *ORDERS, "!="):
        return bool(TESTS[relation](a, b))
    if isinstance(a, tuple) and isinstance(b, tuple) and len(a) == len(b) and relation != "!=":
        return all(_related(relation, plain(x), plain(y), slack) for x, y in zip(a, b, strict=True))
    a = _as_array(a)
    b = _as_array(b)
    if is_numeric(a) != is_numeric(b):
        raise Unchecked(f"it compares {described(a)} with {described(b)}")
    if not is_numeric(a) or np.asarray(a).dtype.kind in "US":  # sets, strings, arrays of strings
        return bool(np.all(TESTS["=" if relation in EQUALITIES else relation](a, b)))
    by_entries = _numbers_related(relation, np.squeeze(a) * 1.0, np.squeeze(b) * 1.0, slack)
    if relation in ORDERS and (is_square(a) or is_square(b)):
        order = ORDERS[relation]
        if TESTS[order](a, b) != by_entries and np.allclose(a - b, np.transpose(a - b)):
            raise Unchecked(f"it has two readings: write {order}, or compare the entries K_{{ij}}")
    return by_entries


def _as_array(thing: Value) -> Value:
    """A tuple, or a column of a table, is a vector."""
    if isinstance(thing, tuple):
        return np.hstack(thing)
    return np.asarray(thing) if hasattr(thing, "iloc") else thing


def _numbers_related(relation: str, left: ArrayLike, right: ArrayLike, slack: float) -> bool:
    a = np.asarray(left)
    b = np.asarray(right)
    if a.shape != b.shape and a.ndim and b.ndim:
        return False
    if relation in ("<", ">"):
        return bool(np.all(TESTS[relation](a, b)))
    are_whole = np.all(a == np.round(a)) and np.all(b == np.round(b))
    if not slack and not are_whole:
        sizes = np.abs(np.append(a, b))
        slack = RELATIVE * sizes[np.isfinite(sizes)].max(initial=0) + ABSOLUTE
    close = (a == b) | (np.abs(a - b) <= slack)  # the first test is for infinities
    if relation == "!=":
        return not close.all() and not np.isnan(a - b).any()
    if relation in ORDERS:
        return bool(np.all(close | TESTS[relation](a, b)))
    return bool(close.all())


def _touches(a: Value, b: Value, slack: float) -> bool:
    """Whether a bound is reached, in some entry."""
    return any(_numbers_related("=", x, y, slack) for x, y in np.broadcast(a, b))


def shown(thing: Value) -> str:
    """A value on one short line, for a message."""
    with np.printoptions(precision=6, threshold=12, edgeitems=2, suppress=True):
        return f"{thing:.7g}" if isinstance(thing, float) else " ".join(str(thing).split())


def _report(relation: str, left: Member, right: Member) -> str:
    a = shown(left.value)
    b = shown(right.value)
    if relation == "=" and left.digits and right.digits:
        return rf"as printed this says {a} = {b}. If one is the other rounded, write \approx"
    if relation == "=" and (left.digits or right.node is None):
        return f"printed {a}, computed {b}"
    if relation == "=" and right.digits:
        return f"printed {b}, computed {a}"
    return f"as printed this says {a} {SHOWN.get(relation, relation)} {b}"
