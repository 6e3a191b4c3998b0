"""Symbols, their entries, and calls of them."""

from collections.abc import Collection, Mapping
from itertools import count, takewhile

import numpy as np

from tools.text.algebra import Identity, Value, is_column, is_square, plain, scalar_if_single
from tools.text.findings import Unbound, Unchecked
from tools.text.scope import BOLD, FreeIndex, Scope
from tools.text.tex import tree
from tools.text.tex.tree import SLOT, Name, Node, Number, Subscripted, label
from tools.text.values.dispatch import Defined, value, values

IDENTITY = ("I", "bf_I", "bb_I")


@value.register
def _name(node: Name, scope: Scope) -> Value:
    if node.name in IDENTITY and node.name not in scope:
        return Identity()
    return scope[node.name]


@value.register
def _word(node: tree.Word, scope: Scope) -> Value:
    return scope[node.text] if scope.in_text(node.text) else node.text


def is_own_symbol(node: Node, scope: Scope) -> bool:
    """`k_2` is a symbol if something has that name, but in a sum over k, `l_k` is an entry."""
    name = label(node)
    is_entry = isinstance(node, Subscripted) and node.text in scope.indices
    return name in scope.indices or (name in scope and not is_entry)


@value.register
def _subscripted(node: Subscripted, scope: Scope) -> Value:
    if is_own_symbol(node, scope):
        return scope[label(node)]
    if node.base == Name("delta") and len(node.indices) == 2:  # Kronecker's
        first, second = (value(index, scope) for index in node.indices)
        return int(first == second)
    whole = family(node.base, scope)
    if isinstance(whole, Identity):  # Iₙ
        return np.eye(value(node.indices[0], scope))
    if callable(whole):
        return _apply(whole, list(values(node.indices, scope)), scope)
    if not hasattr(whole, "__len__"):
        raise Unbound(label(node)) if label(node) else Unchecked("a number takes no subscript")
    if tree.is_pair(node) and is_column(whole):
        return whole[:2]
    for index in _indices(node, whole):
        whole = _entry(whole, index, label(node), scope)
    return plain(whole)


def _indices(node: Subscripted, whole: Value) -> tuple[Node, ...]:
    """K₁₂ has two indices, and the twelfth point x₁₂ has one."""
    match node.indices:
        case (Number(digits),) if np.ndim(whole) == 2 and len(digits) == 2:
            if is_square(whole) or not label(node.base).islower():
                return tuple(map(Number, digits))
    return node.indices


def family(base: Node, scope: Scope) -> Value:
    """What a subscript on `base` picks from."""
    name = label(base)
    if f"{name}_" in scope.text:  # x_ holds the points xᵢ, so that x can be another point
        return scope[f"{name}_"]
    has_no_entries = not scope.in_text(name) or isinstance(scope.text.get(name), int | float)
    if name and has_no_entries and scope.in_text(BOLD + name):  # x₁ is an entry of a bold x
        return scope[BOLD + name]
    if f"{name}_1" in scope.text and name not in scope.text:  # x₁, x₂, … were given one by one
        members = takewhile(scope.text.__contains__, (f"{name}_{i}" for i in count(1)))
        return plain([scope[member] for member in members])
    light_family = f"{name.removeprefix(BOLD)}_"
    if light_family in scope.text and name not in scope:  # x_ holds the bold xᵢ too
        return scope[light_family]
    return value(base, scope)


def _entry(whole: Value, index: Node, name: str, scope: Scope) -> Value:
    if isinstance(whole, Mapping):
        return whole[_index(index, list(whole), scope)]
    if not hasattr(whole, "__len__"):
        raise Unchecked(f"{name} has more indices than there are: bind it as a symbol of its own")
    place = _index(index, range(1, len(whole) + 1), scope)
    if not isinstance(place, int):
        raise Unbound(name)
    if not 1 <= place <= len(whole):
        raise Unchecked(f"{name} asks for entry {place}, but they count from 1 to {len(whole)}")
    return whole.iloc[place - 1] if hasattr(whole, "iloc") else whole[place - 1]


def _index(node: Node, among: Collection[Value], scope: Scope) -> Value:
    """A letter that means no index so far runs over all the entries."""
    if not isinstance(node, Name):
        return value(node, scope)
    index = scope.indices.get(node.name)
    if type(index) is int:
        return index
    try:
        index = scope[node.name]
    except Unbound:
        index = None
    if not isinstance(index, int | str | tuple):
        raise FreeIndex(node.name, among)
    return index


@value.register
def _call_or_product(node: tree.CallOrProduct, scope: Scope) -> Value:
    match node:
        case tree.CallOrProduct(Name("ones"), tree.Call(_, (tree.Chain() as condition,))):
            return value(condition, scope)  # the indicator 𝟙[x > 0]
    if _is_indexed_function(node.head, scope):
        return value(node.as_call, scope)
    head = value(node.head, scope)
    if isinstance(node.head, tree.Word) and isinstance(head, str) and not head.isupper():
        raise Unbound(head)  # a function's name, since only a string of capitals is indexed
    if callable(head) or isinstance(head, str):
        return value(node.as_call, scope)
    name = label(node.head)
    if name and not scope.in_text(name) and scope.in_notebook(name):
        scope.trace.caveats.add(f"{name}(…) was read as a product with the notebook's {name}")
    return value(node.as_product, scope)


def _is_indexed_function(head: Node, scope: Scope) -> bool:
    """In `k_q(x, y)`, a function `k_` of three arguments gets q first."""
    if not isinstance(head, Subscripted) or is_own_symbol(head, scope):
        return False
    return callable(family(head.base, scope))


@value.register
def _call(node: tree.Call, scope: Scope) -> Value:
    if SLOT in node.arguments and SLOT.name not in scope.indices:
        return lambda x: value(node, scope.where({SLOT.name: x}))
    head = node.function
    arguments = list(values(node.arguments, scope))
    if isinstance(head, Subscripted) and _is_indexed_function(head, scope):
        return _apply(family(head.base, scope), [*values(head.indices, scope), *arguments], scope)
    function = value(head, scope)
    if isinstance(function, str):  # the subsequence x[I]
        return "".join(function[i - 1] for i in np.ravel(arguments))
    return _apply(function, arguments, scope)


def _apply(function: Value, arguments: list[Value], scope: Scope) -> Value:
    if isinstance(function, Defined):
        return function(*arguments, scope=scope)
    return scalar_if_single(function(*arguments))
