"""The value of a formula, in SymPy. `typeset` reads the same tree."""

import ast
import operator
from collections.abc import Callable, Iterator

import sympy as sp

from .functions import ARGUMENTS, BUILT_IN, ON_MATRICES, Value
from .read import bounds, names

Scope = dict[str, Value | Callable[..., Value]]  # what the names mean

OPERATORS: dict[type, Callable[..., Value]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def value(node: ast.expr, scope: Scope) -> Value:
    """Evaluate exactly. A name that is not in `scope` is a real symbol."""
    match node:
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            return sp.Rational(str(number))
        case ast.Name(name):
            return scope[name] if name in scope else BUILT_IN.get(name, sp.Symbol(name, real=True))
        case ast.UnaryOp(ast.USub(), operand):
            return -value(operand, scope)
        case ast.BinOp(left, ast.MatMult(), right):
            return exact(_matrix(left, scope) * _matrix(right, scope))
        case ast.BinOp(left, op, right) if type(op) in OPERATORS:
            a = value(left, scope)
            b = value(right, scope)
            try:
                return exact(OPERATORS[type(op)](a, b))
            except TypeError:
                raise ValueError(
                    f"The parts of {ast.unparse(node)!r} in a step do not fit together."
                ) from None
        case ast.Attribute(matrix, "T"):
            return sp.Matrix([_matrix(matrix, scope)]).T
        case ast.List(items):
            rows = [item.elts if isinstance(item, ast.List) else [item] for item in items]
            return sp.Matrix([[value(entry, scope) for entry in row] for row in rows])
        case ast.Subscript(base, index):
            indices = index.elts if isinstance(index, ast.Tuple) else [index]
            return _entry(node, value(base, scope), [value(i, scope) for i in indices])
        case ast.Call(ast.Name("sum" | "prod" as name), [ast.GeneratorExp(term, loops)], []):
            terms = list(_terms(term, loops, scope, name))
            if name == "prod":
                return sp.prod(terms, sp.S.One)
            return sum(terms[1:], terms[0]) if terms else sp.S.Zero
        case ast.Call(ast.Name(name), arguments, []) if callable(scope.get(name)):
            return exact(scope[name](*(value(a, scope) for a in arguments)))
        case ast.Call(ast.Name(name), arguments, []) if callable(BUILT_IN.get(name)):
            return exact(_call(name, arguments, scope))
    raise ValueError(f"A step cannot contain {ast.unparse(node)!r}: see help(derive).")


def exact(thing: Value | float | list | tuple) -> Value:
    """A number as a SymPy number, a list as a column, and a 1 × 1 matrix as its entry."""
    if isinstance(thing, int | float):
        return sp.Rational(str(thing))
    if isinstance(thing, list | tuple):
        thing = sp.Matrix(thing)
    return thing[0] if isinstance(thing, sp.MatrixBase) and thing.shape == (1, 1) else thing


def _call(name: str, arguments: list[ast.expr], scope: Scope) -> Value:
    if name in ARGUMENTS and len(arguments) not in ARGUMENTS[name]:
        wanted = " or ".join(map(str, ARGUMENTS[name]))
        raise ValueError(f"A step gives {name} {len(arguments)} arguments, but it takes {wanted}.")
    values = [(_matrix if name in ON_MATRICES else value)(a, scope) for a in arguments]
    has_order = name == "diff" and len(values) == 3
    if has_order and values[2].is_number != isinstance(arguments[2], ast.Constant):
        raise ValueError("In a step, write the order of a derivative in digits: diff(f, x, 2).")
    if name == "integral":
        _refuse_hidden(ast.unparse(arguments[1]), arguments[0], "integral")
    return BUILT_IN[name](*values)


def _matrix(node: ast.expr, scope: Scope) -> Value:
    """A value that is used as a vector or matrix. For numbers, AB = BA would pass."""
    found = value(node, scope)
    product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.MatMult)
    if not (product or isinstance(found, sp.MatrixBase) or isinstance(node, ast.List)):
        for name in names(node):
            if name not in scope and name not in BUILT_IN:
                raise ValueError(
                    f"A step uses {ast.unparse(node)} as a vector or matrix, but the undeclared "
                    f'{name} is a real number. Declare it: {name}=symbolic("{name}", 2, 2).'
                )
    return found


def _refuse_hidden(index: str, term: ast.expr, kind: str) -> None:
    """The name y_i looks as if it changed with i, but it is one number."""
    for name in names(term):
        for part in name.split("_")[1:]:
            is_list_of_indices = len(part) == 2 or set(part) <= set("ijkl")  # K_ij, not x_star
            if name != index and (part == index or (is_list_of_indices and index in set(part))):
                raise ValueError(
                    f"In a step's {kind} over {index}, the name {name} would not change with "
                    f"{index}. Declare it, and write {index} as an index or an argument."
                )


def _terms(
    term: ast.expr, loops: list[ast.comprehension], scope: Scope, name: str
) -> Iterator[Value]:
    if not loops:
        yield value(term, scope)
        return
    index, *ends = bounds(loops[0])
    first, last = (value(end, scope) for end in ends)
    _refuse_hidden(index, term, name)
    if any(end.is_finite and end.is_integer is False for end in (first, last)):
        raise ValueError(f"A sum runs between whole numbers, not from {first} to {last}.")
    if first.is_Integer and last.is_Integer:
        for i in range(first, last + 1):
            yield from _terms(term, loops[1:], scope | {index: sp.Integer(i)}, name)
    else:
        running = sp.Dummy(index, integer=True, nonnegative=first.is_nonnegative)
        for inner in _terms(term, loops[1:], scope | {index: running}, name):
            yield (sp.Sum if name == "sum" else sp.Product)(inner, (running, first, last)).doit()


def _entry(node: ast.expr, matrix: Value, indices: list[Value]) -> Value:
    """Indices count from 1. One index into a matrix gives that row, as a column."""
    if not isinstance(matrix, sp.MatrixBase):
        raise ValueError(f"A step has {ast.unparse(node)}, but it is not declared with entries.")
    sizes = zip(indices, matrix.shape, strict=False)
    if len(indices) > 2 or not all(i.is_Integer and 1 <= i <= size for i, size in sizes):
        raise ValueError(
            f"Indices in a step are whole numbers that count from 1, but {ast.unparse(node)} asks "
            f"for entry {', '.join(map(str, indices))} of a {matrix.rows} × {matrix.cols} matrix."
        )
    if len(indices) == 1:
        return exact(matrix.row(indices[0] - 1).T)
    return matrix[indices[0] - 1, indices[1] - 1]
