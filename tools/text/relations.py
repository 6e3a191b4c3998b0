"""Whether the members of a printed chain stand in the printed relations.

A chain in SymPy's symbols is decided exactly. Any other is compared link by link in floats, and
then its plain arithmetic once more, exactly.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import sympy as sp

from kerncourse import symbolic
from tools.text import exact
from tools.text.algebra import Value, plain
from tools.text.comparison import EQUALITIES, Member, Outcome, compare, shown
from tools.text.findings import Unchecked
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.tex.tree import Chain, Node
from tools.text.values import SIGN, value

Side = list[Member]  # one for each sign of ±, or else just one


class Computed(NamedTuple):
    """A further link of a chain, from a comment such as `= svm.score(X, y)`."""

    relation: str
    result: Value


def judge(
    chain: Chain, scope: Scope, within: float | None, computed: Computed | None = None
) -> Outcome:
    if chain.relations[:1] == (r"\sim",):  # x ~ 𝒩(m, K) is compared with `law`
        chain = Chain((tree.Name("law"), *chain.members[1:]), ("=", *chain.relations[1:]))
    chain = _spread_as_pair(chain, computed)
    relations = [*chain.relations, computed.relation] if computed else list(chain.relations)
    results = [computed.result] if computed else []

    is_symbolic = _has_symbols(chain, scope) or any(isinstance(x, sp.Expr) for x in results)
    is_rounded = any(map(exact.has_decimals, chain.members))
    if is_symbolic and not is_rounded and (members := exact.expressions(chain.members, scope)):
        return _exactly([*members, *map(sp.sympify, results)], relations)

    sides = [_side(node, scope) for node in chain.members]
    sides += [[Member(plain(result))] for result in results]
    tight = True
    for relation, (left, right) in zip(relations, pairwise(sides), strict=True):
        link = _link(relation, left, right, scope, within)
        if link.fault:
            return link
        tight &= link.tight
    if within is None and (fault := _fault_of_arithmetic(chain, scope)):
        return Outcome(fault)
    return Outcome(tight=tight)


def _spread_as_pair(chain: Chain, computed: Computed | None) -> Chain:
    """`0.93 ± 0.02`, where a comment computes the mean and the spread."""
    match chain.members, computed:
        case (tree.Sum((tree.Number() as mean, tree.PlusMinus(spread))),), (_, tuple()):
            return Chain((tree.Tuple((mean, spread)),))
    return chain


# In SymPy


def _has_symbols(chain: Chain, scope: Scope) -> bool:
    meanings = (scope.text.get(name, scope.notebook.get(name)) for name in tree.labels(chain))
    return any(isinstance(meaning, sp.Expr) and meaning.free_symbols for meaning in meanings)


def _exactly(members: list[sp.Expr], relations: list[str]) -> Outcome:
    for relation, (a, b) in zip(relations, pairwise(members), strict=True):
        known = relation in symbolic.RELATIONS
        fault = symbolic.fault(a, relation, b) if known else symbolic.UNDECIDED
        if fault == symbolic.UNDECIDED:
            raise Unchecked("SymPy cannot decide it: bind some.real() in place of symbol()")
        if fault:
            return Outcome(f"printed {a} {relation} {b}, which {fault}")
    return Outcome()


def _fault_of_arithmetic(chain: Chain, scope: Scope) -> str:
    """What floats let pass in a link without symbols, such as 1/3 = 0.3 or 0.1 + 0.2 > 0.3."""
    for left, relation, right in chain.links:
        link = Chain((left, right), (relation,))
        if relation not in symbolic.RELATIONS or not tree.labels(link) <= exact.VOCABULARY:
            continue
        may_be_rounded = relation == "=" and exact.has_decimals(link)
        is_identity = relation == "=" and not may_be_rounded
        for a, b in exact.paired_entries(left, right, scope):
            # An irrational number has no exact decimal, so √2 = 1.41 can only be meant as rounded.
            is_exact = is_identity or (a.is_Rational and b.is_Rational)
            if is_exact and (fault := _exactly([a, b], [relation]).fault):
                return rf"{fault}. If it is rounded, write \approx" if may_be_rounded else fault
    return ""


# In floats, with both signs of ±


def _side(node: Node, scope: Scope) -> Side:
    if tree.contains(node, tree.PlusMinus):
        return [Member(value(node, scope.where({SIGN: sign})), node) for sign in (1, -1)]
    return [Member(value(node, scope), node)]


def _link(relation: str, left: Side, right: Side, scope: Scope, within: float | None) -> Outcome:
    """`x = ±1` allows either sign. Otherwise ± claims both, as in (a ± b)² = a² ± 2ab + b²."""
    for signed, other in ((left, right), (right, left)):
        if relation in EQUALITIES and len(other) == 1 and _names_two_values(signed):
            return _either_sign(relation, other[0], signed, scope, within)
    with_upper_sign = compare(relation, left[0], right[0], scope, within)
    if with_upper_sign.fault or len(left) == len(right) == 1:
        return with_upper_sign
    with_lower_sign = compare(relation, left[-1], right[-1], scope, within)
    return with_lower_sign if with_lower_sign.fault else with_upper_sign


def _names_two_values(side: Side) -> bool:
    """As ±1 does. Under a power, a norm or a modulus, ± belongs to an identity in both signs."""
    node = side[0].node
    if node is None or len(side) == 1:
        return False
    wrappers = (tree.Power, tree.Norm, tree.Modulus)
    wrapped = [part for part in tree.walk(node) if isinstance(part, wrappers)]
    return not any(tree.contains(part, tree.PlusMinus) for part in wrapped)


def _either_sign(
    relation: str, found: Member, signed: Side, scope: Scope, within: float | None
) -> Outcome:
    """What was found, or each entry of it, must be one of the two values."""
    are_many = np.ndim(found.value) > np.ndim(signed[0].value)
    entries = found.value if are_many else [found.value]

    def agree(entry: Value, member: Member) -> bool:
        return not compare(relation, Member(plain(entry), found.node), member, scope, within).fault

    fits = np.array([[agree(entry, member) for member in signed] for entry in entries])
    each_entry_fits = fits.any(axis=1).all()
    both_occur = fits.any(axis=0).all()
    # λ₁,₂ = 1 ± ½ says that both values occur.
    claims_both = tree.is_pair(found.node) or (are_many and isinstance(signed[0].node, tree.Sum))
    if each_entry_fits and (both_occur or not claims_both):
        return Outcome(tight=True)
    printed = " and ".join(shown(member.value) for member in signed)
    return Outcome(f"printed {printed}, computed {shown(found.value)}")
