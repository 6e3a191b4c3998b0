"""Whether a formula is printed as a vector or a matrix, and so equals no single number.

Its value cannot tell: an array may also hold many cases of one number, such as x on a grid.
"""

from collections.abc import Iterator

import numpy as np

from tools.text.scope import BOLD, Scope
from tools.text.tex import tree
from tools.text.tex.tree import Node, label

ARITHMETIC = (
    tree.Sum, tree.Product, tree.Quotient, tree.Power, tree.Negative, tree.Group, tree.Transposed,
)  # fmt: skip


def is_shown(node: Node, scope: Scope) -> bool:
    """Whether it is arithmetic on listed entries or on bold letters."""
    return any(
        isinstance(part, tree.Tuple | tree.Matrix)
        or (isinstance(part, tree.Name) and (part.name == "ones" or part.name.startswith(BOLD)))
        for part in _operands(node, scope)
    )


def is_named(node: Node, scope: Scope) -> bool:
    """Whether it is arithmetic on a matrix, or on a symbol that the text gave as a vector."""
    for part in _operands(node, scope):
        meaning = scope.peek(label(part))
        is_capital = isinstance(part, tree.Name) and part.name[0].isupper()
        if is_capital and getattr(meaning, "ndim", 0) == 2:
            return True
        if any(meaning is vector for vector in scope.given_vectors):
            return True
    return False


def _operands(node: Node, scope: Scope) -> Iterator[Node]:
    """What is added and multiplied. The arguments of a function are not."""
    if isinstance(node, ARITHMETIC):
        for child in tree.children(node):
            yield from _operands(child, scope)
    elif isinstance(node, tree.CallOrProduct) and _is_factor(node.head, scope):
        yield from _operands(node.as_product, scope)
    else:
        yield node


def _is_factor(head: Node, scope: Scope) -> bool:
    """Whether the a of `a(b + c)` multiplies, and is no function."""
    if isinstance(head, tree.Name) and not head.name.startswith(BOLD):
        return isinstance(scope.peek(head.name), np.ndarray | int | float)
    return isinstance(head, tree.Name | tree.Group)
