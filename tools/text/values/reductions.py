"""Sums, products, extremes and averages over an index."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce

import numpy as np

from tools.text.algebra import Value, add, multiply, plain
from tools.text.findings import Unbound, Unchecked
from tools.text.inputs import Each, Over
from tools.text.scope import RUNNING, Scope, every_case
from tools.text.tex import tree
from tools.text.values.conditions import meets
from tools.text.values.dispatch import value, whole_number

MOST_TERMS = 20_000  # of a series
NEGLIGIBLE = 1e-18  # a term that no longer changes a float of ordinary size
UNSETTLED = 0.01  # the share of a sum that its later terms may still bring
UNSETTLED_NEAR_ZERO = 1e-4  # what they may bring to a sum of about 0, which has no such share
LONGEST_GAP = 8  # a series ends after more negligible terms than this in a row

Terms = Iterator[tuple[Scope, Value]]  # each with the indices at which it was taken


@value.register
def _big(node: tree.Big, scope: Scope) -> Value:
    cases = list(_terms(node, scope))
    terms = [term for _, term in cases]
    match node.operator:
        case "sum":
            _refuse_unsettled(terms, node)
            return reduce(add, terms, 0)
        case "prod":
            return reduce(multiply, terms, 1)
        case "tuple":
            return np.hstack(terms)
        case "rows":
            return np.vstack(terms)
        case "min":
            return min(terms)
        case "max":
            return max(terms)
    best = np.argmin(terms) if node.operator == "argmin" else np.argmax(terms)
    at_best, _ = cases[best]
    return at_best[node.loops[0].index]


def _refuse_unsettled(terms: list[Value], node: tree.Big) -> None:
    """A series that was cut off may have no sum at all."""
    ends = [loop.domain.last for loop in node.loops if isinstance(loop.domain, tree.Span)]
    if len(terms) < MOST_TERMS or tree.INFINITY not in ends:
        return
    second_half = np.abs(np.sum(terms[len(terms) // 2 :], axis=0)).max()
    total = np.abs(np.sum(terms, axis=0)).max()
    if not second_half <= UNSETTLED * total + UNSETTLED_NEAR_ZERO:  # NaN is refused too
        raise Unchecked(f"its series has not settled after {MOST_TERMS:,} terms: end it at an n")


def _terms(node: tree.Big, scope: Scope) -> Terms:
    """Run the first index that has a printed range, and for each of its values all the others."""
    ranged = [loop for loop in node.loops if loop.domain]
    if not ranged:
        yield from _over_entries(node, scope)
        return
    loop = ranged[0]
    rest = replace(node, loops=tuple(other for other in node.loops if other is not loop))
    indices, is_endless = _range(loop, scope)
    negligible = 0  # terms in a row
    for index in indices:
        for case, term in _terms(rest, scope.where({loop.index: index})):
            yield case, term
            if is_endless:
                negligible = negligible + 1 if np.all(abs(term) < NEGLIGIBLE) else 0
        if negligible > LONGEST_GAP:
            return
    if is_endless:
        scope.trace.caveats.add(
            f"The series was cut off after {MOST_TERMS:,} terms: allow for it, <!-- within 1e-3 -->"
        )


def _over_entries(node: tree.Big, scope: Scope) -> Terms:
    """Indices without a printed range run over whatever they index."""
    indices = [loop.index for loop in node.loops]

    def term_at(case: Scope) -> Value:
        """None where the conditions do not hold."""
        try:
            return value(node.body, case) if meets(node.conditions, [node.body], case) else None
        except Unbound as unbound:
            if unbound.name in indices:
                raise _no_range(unbound.name, node) from None
            raise

    running = scope.where(dict.fromkeys(indices, RUNNING))
    for case, term in every_case(term_at, running, indices):
        if term is None:
            continue
        for index in indices:
            if case.indices[index] is RUNNING:
                raise _no_range(index, node)
        yield case, term


def _no_range(index: str, node: tree.Big) -> Unchecked:
    for condition in node.conditions:
        match condition.members:
            case tree.Name(name), tree.Interval(low, high) if name == index:
                ends = [end.digits if isinstance(end, tree.Number) else "…" for end in (low, high)]
                return Unchecked(
                    "an interval is searched only at the points that you name: add "
                    f"<!-- with {index} = each(np.linspace({', '.join(ends)}, 101)) -->. "
                    "An optimisation problem that is only posed takes <!-- notation -->"
                )
    return Unchecked(
        f"nothing says what {index} runs over. Print its range, or add "
        f"<!-- with {index} = each(range(1, 5)) -->. "
        "An optimisation problem that is only posed takes <!-- notation -->"
    )


def _range(loop: tree.Loop, scope: Scope) -> tuple[Iterable[Value], bool]:
    """The values of an index, and whether they stand for infinitely many."""
    assert loop.domain
    if not isinstance(loop.domain, tree.Span):
        return value(loop.domain, scope), False
    first = whole_number(loop.domain.first, scope)
    if value(loop.domain.last, scope) < math.inf:
        return range(first, whole_number(loop.domain.last, scope) + 1), False
    each = scope.text.get(loop.index)
    if isinstance(each, Each):
        return [index for index in each.values if index >= first], False
    return range(first, first + MOST_TERMS), True


@value.register
def _mean(node: tree.Mean, scope: Scope) -> Value:
    if node.name not in scope or not isinstance(over := scope[node.name], Over):
        raise Unchecked(f"say what it averages over: <!-- with {node.name} = over(x=samples) -->")
    terms = [value(node.body, scope.where(case)) for case in over.cases]
    return plain(np.average(terms, axis=0, weights=over.weights))
