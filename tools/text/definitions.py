"""A printed `symbol = …` that the text takes as given, read as a definition."""

import numpy as np

from tools.text import vectors
from tools.text.algebra import Value
from tools.text.findings import Unchecked
from tools.text.scope import RUNNING, Scope, every_case
from tools.text.tex import tree
from tools.text.tex.tree import Node, label
from tools.text.values import SIGN, Defined, near, value

FREE_INDICES = {"i", "j"}  # Q_{ij} = … defines all of Q, but x_n = … one symbol
NO_DEFINITION = (
    "what is given must read `symbol = …`, or be named, as in <!-- given C -->. "
    "A hypothesis takes <!-- notation -->"
)


def defined_name(left: Node) -> str:
    """The symbol that `left = …` would define, or "" if there is none."""
    match left:
        case tree.CallOrProduct(head, tree.Call(_, parameters)) if all(map(label, parameters)):
            return label(head)
        case tree.Power(base, tree.Number("2")):
            return label(base)
        case tree.Subscripted(base, _, indices) if set(map(label, indices)) <= FREE_INDICES:
            return label(base)
    return label(left)


def define(left: Node, relation: str, right: Node, scope: Scope) -> dict[str, Value]:
    """The names that the left side introduces, with their meanings."""
    if relation == r"\to" and label(left):
        return {label(left): near(value(right, scope))}
    if relation == "=" and isinstance(left, tree.Tuple) and all(map(label, left.items)):
        return dict(zip(map(label, left.items), value(right, scope), strict=True))
    name = defined_name(left)
    if relation != "=" or not name:
        raise Unchecked(NO_DEFINITION)
    match left:
        case tree.CallOrProduct(as_call=tree.Call(_, parameters)):
            names = [label(parameter) for parameter in parameters]
            others = tree.labels(right) - set(names)
            scope.trace.used |= others | {f"{other}_" for other in others}
            return {name: Defined(names, right, scope)}
        case tree.Power():  # σ² = … defines σ
            return {name: value(right, scope) ** 0.5}
        case tree.Subscripted(base) if tree.is_pair(left) and tree.contains(right, tree.PlusMinus):
            both = [value(right, scope.where({SIGN: sign})) for sign in (1, -1)]
            return {label(base): np.array(both)}
        case tree.Subscripted(indices=indices) if name != label(left):
            return {name: _array([label(index) for index in indices], right, scope)}
    meaning = value(right, scope)
    if isinstance(meaning, np.ndarray) and vectors.is_shown(right, scope):
        scope.given_vectors.append(meaning)
    return {name: meaning}


def _array(indices: list[str], entry: Node, scope: Scope) -> np.ndarray:
    """The array whose entry at these indices is printed, as Q is by `Q_{ij} = …`."""
    running = scope.where(dict.fromkeys(indices, RUNNING))
    cases = every_case(lambda case: value(entry, case), running, indices)
    entries = {tuple(case.indices[i] for i in indices): found for case, found in cases}
    if any(RUNNING in place for place in entries):
        raise Unchecked("its right side does not say how many entries there are: list them")
    ordered = np.array([entries[place] for place in sorted(entries)])
    shape = max(entries)  # the last place, since places count from 1
    return ordered.reshape(*shape, *ordered.shape[1:])
