"""Numbers, arithmetic, vectors and matrices."""

from collections.abc import Iterable
from functools import reduce
from typing import Literal

import numpy as np

from tools.text import algebra
from tools.text.algebra import Value, add, described, is_column, is_numeric, multiply, plain
from tools.text.findings import Unbound, Unchecked
from tools.text.scope import Scope
from tools.text.tex import tree
from tools.text.tex.tree import Name, label
from tools.text.values.dispatch import value, values

SIGN = "±"  # the index that says which sign ± has


@value.register
def _number(node: tree.Number, scope: Scope) -> float:
    number = float(node.digits) if "." in node.digits else int(node.digits)
    return number / 100 if node.percent else number


@value.register
def _group(node: tree.Group, scope: Scope) -> Value:
    return value(node.inner, scope)


@value.register
def _unfinished(node: tree.Unfinished, scope: Scope) -> Value:
    if not tree.contains(node, Name):
        raise Unchecked(
            r"its dots leave the terms open: write \sum_{m=0}^\infty with the m-th term"
        )
    scope.trace.caveats.add(r"The terms behind the dots were left out: write the series with \sum")
    return value(node.inner, scope)


@value.register
def _sum(node: tree.Sum, scope: Scope) -> Value:
    return reduce(add, values(node.terms, scope))


@value.register
def _negative(node: tree.Negative, scope: Scope) -> Value:
    return multiply(-1, value(node.inner, scope))


@value.register
def _plus_minus(node: tree.PlusMinus, scope: Scope) -> Value:
    if SIGN not in scope.indices:
        raise Unchecked(r"\pm gives two values where one is needed: write each by itself")
    return multiply(scope.indices[SIGN], value(node.inner, scope))


@value.register
def _product(node: tree.Product, scope: Scope) -> Value:
    factors = list(values(node.factors, scope))
    if node.dotted and all(is_column(factor) and len(factor) > 1 for factor in factors):
        return multiply(algebra.transpose(factors[0]), factors[1])
    # (1, 2) is a row where it stands before a matrix or a column.
    if isinstance(node.factors[0], tree.Tuple) and is_column(factors[0]) and np.ndim(factors[1]):
        factors[0] = algebra.transpose(factors[0])
    return reduce(multiply, factors)


@value.register
def _quotient(node: tree.Quotient, scope: Scope) -> Value:
    top = value(node.top, scope)
    bottom = value(node.bottom, scope)
    if algebra.is_square(bottom):
        raise Unchecked("it divides by a matrix: write A^{-1}")
    if type(top) in algebra.NUMBERS and type(bottom) in algebra.NUMBERS:
        return top / bottom
    return multiply(top, 1 / bottom)


@value.register
def _power(node: tree.Power, scope: Scope) -> Value:
    base = value(node.base, scope)
    match node.exponent:
        case Name("T" | "t" as letter) if _transposes(letter, base, scope):
            return value(tree.Transposed(node.base), scope)
        case tree.Negative(Name("T")) if _transposes("T", base, scope):
            return algebra.power(algebra.transpose(base), -1)
        case tree.Negative(tree.Number("1")) if callable(base):
            raise Unchecked("f^{-1} has two readings: write 1/f, or give the inverse a letter")
    return algebra.power(base, value(node.exponent, scope))


def _transposes(letter: str, base: Value, scope: Scope) -> bool:
    """Whether the exponent T, or a German t, is the transpose and no power."""
    if not algebra.is_square(base):
        return np.ndim(base) > 0 or (letter == "T" and letter not in scope)
    if letter not in scope or not isinstance(scope[letter], int | float):
        return True
    if letter == "T":
        raise Unchecked(r"^T has two readings, since T is a number here: write ^\top, or ^{(T)}")
    return False


@value.register
def _transposed(node: tree.Transposed, scope: Scope) -> Value:
    inner = value(node.inner, scope)
    # (1, 2)ᵀ is how a column is printed within a line, and that is what (1, 2) is already.
    return inner if isinstance(node.inner, tree.Tuple) else algebra.transpose(inner)


@value.register
def _tuple(node: tree.Tuple, scope: Scope) -> Value:
    items = list(values(node.items, scope))
    joined = plain(items)
    return joined if isinstance(joined, np.ndarray) else tuple(items)


@value.register
def _set(node: tree.Set, scope: Scope) -> frozenset[Value]:
    return frozenset(tuple(x) if is_column(x) else x for x in values(node.items, scope))


@value.register
def _matrix(node: tree.Matrix, scope: Scope) -> np.ndarray:
    rows = [list(values(row.items, scope)) for row in node.rows]
    has_blocks = any(np.ndim(entry) for row in rows for entry in row)
    matrix = _from_blocks(rows) if has_blocks else np.array(rows)
    return matrix[:, 0] if matrix.shape[1] == 1 else matrix


def _from_blocks(rows: list[list[Value]]) -> np.ndarray:
    """A 0 or an I among the blocks takes its size from its row and its column."""
    rows = [[entry[:, None] if is_column(entry) else entry for entry in row] for row in rows]
    heights = [_extent(row, axis=0) for row in rows]
    widths = [_extent(column, axis=1) for column in zip(*rows, strict=True)]
    if len(heights) == len(widths):  # the blocks on the diagonal are square
        sizes = list(zip(heights, widths, strict=True))
        heights = [h or w for h, w in sizes]
        widths = [w or h for h, w in sizes]
    blocks = []
    for row, height in zip(rows, heights, strict=True):
        shapes = [(height or 1, width or 1) for width in widths]
        blocks.append(list(map(_block, row, shapes)))
    return np.block(blocks)


def _extent(line: Iterable[Value], axis: int) -> int:
    """The height of a row of blocks, or the width of a column. 0 if none of them has a size."""
    return max((entry.shape[axis] for entry in line if np.ndim(entry)), default=0)


def _block(entry: Value, shape: tuple[int, int]) -> np.ndarray:
    if isinstance(entry, algebra.Identity):
        return entry.scale * np.eye(*shape)
    block = np.zeros(shape) if not np.ndim(entry) and entry == 0 else np.atleast_2d(entry)
    if block.shape != shape:
        raise Unchecked(f"{described(entry)} stands where a {shape[0]} × {shape[1]} block belongs")
    return block


@value.register
def _modulus(node: tree.Modulus, scope: Scope) -> Value:
    """|a| is a modulus, a determinant, or the number of letters or elements."""
    inner = value(node.inner, scope)
    if not is_numeric(inner):
        return len(inner)
    if not is_column(inner):
        return plain(np.linalg.det(inner) if np.ndim(inner) else abs(inner))
    name = label(node.inner)
    is_set = name.removeprefix("cal_")[:1].isupper()  # a plain or calligraphic capital, as in |S|
    if not is_set:
        raise Unchecked(
            r"|x| of a vector has two readings: write \lVert x \rVert, or \#(x) with count = len"
        )
    return len(inner)


@value.register
def _norm(node: tree.Norm, scope: Scope) -> float:
    inner = value(node.inner, scope)
    if own := _own_inner_product(node.space, inner, scope):
        return plain(own(inner, inner)) ** 0.5
    entries = np.atleast_1d(np.squeeze(inner))  # a row has the norms of a vector
    order = _order(node.space, scope)
    if entries.ndim > 1 and order is None:
        scope.trace.caveats.add(r"That is with the Frobenius norm: write \lVert A \rVert_F or _2")
    return float(np.linalg.norm(entries, None if order == "fro" else order))


def _order(space: str, scope: Scope) -> float | Literal["fro"] | None:
    """NumPy's `ord` for the subscript of a norm."""
    named: dict[str, float | Literal["fro"] | None] = {"": None, "oo": np.inf, "F": "fro"}
    if space in named:
        return named[space]
    if space.isdigit():
        return int(space)
    if space in ("p", "q") and space in scope:
        return scope[space]
    raise Unbound(f"inner_{space}")


@value.register
def _inner_product(node: tree.InnerProduct, scope: Scope) -> Value:
    left = value(node.left, scope)
    right = value(node.right, scope)
    if own := _own_inner_product(node.space, left, scope):
        return plain(own(left, right))
    if node.space not in ("", "2", "F") and not (is_column(left) and node.space == "cal_H"):
        raise Unbound(f"inner_{node.space}")
    if np.size(left) != np.size(right):
        raise Unchecked(f"it takes the inner product of {described(left)} and {described(right)}")
    return plain(np.vdot(left, right))


def _own_inner_product(space: str, operand: Value, scope: Scope) -> Value:
    """The text may bind `inner_H` for ⟨f, g⟩_H, and `inner` for functions."""
    name = f"inner_{space}" if space else "inner"
    if name in scope.text and (space or callable(operand)):
        return scope[name]
    if callable(operand):
        raise Unbound(name)
    return None
