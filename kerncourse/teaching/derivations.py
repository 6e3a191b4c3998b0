"""Derivations in which the reader sees exactly the steps that SymPy checked."""

import ast
import re
from collections.abc import Hashable, Mapping
from html import escape
from typing import Any, NamedTuple

import sympy as sp
from IPython.display import display

from ..symbolic import RELATIONS, Typesetter, exact, fault, read, value
from ..symbolic.evaluate import Scope
from ..symbolic.read import names


class DerivationError(AssertionError):
    """A step is false, or could not be decided."""


class Step(NamedTuple):
    """One line of a derivation."""

    relation: str  # to the line before
    text: str
    tree: ast.expr
    reason: str


def symbolic(name: str, *shape: int, symmetric: bool = False, **assumptions: bool) -> Any:
    """A real symbol, or a column or matrix of them. Assume more with `positive=True` and so on."""

    def symbol(*index: int) -> sp.Symbol:
        places = sorted(index) if symmetric else index
        label = name + "".join(f"_{i + 1}" for i in places)
        return sp.Symbol(label, real=True, **assumptions)

    if not shape:
        return symbol()
    if len(shape) == 1:
        return sp.Matrix([symbol(i) for i in range(shape[0])])
    return sp.Matrix(*shape, lambda i, j: symbol(i, j))


def derive(
    start: str,
    /,
    *steps: tuple[str, str],
    note: str = "",
    tex: Mapping[str, str] | None = None,
    **definitions: object,
) -> None:
    """Check and display a chain `start = step = step …`, each step with its reason.

    A step is an expression in Python's syntax; one that opens with `>=`, `<=`, `>` or `<` is an
    inequality between numbers, or between the entries of columns. It may use

    - `+ - * / ** @`, `A.T`, exact numbers, `pi`, `oo`, and lists for columns and matrices;
    - `x[i]` and `K[i, j]`, counted from 1; one index into a matrix gives that row as a column;
    - `sum(a[i] for i in n)` from 1 to n, `sum(... for m in span(0, oo))`, and `prod` likewise;
    - `dot norm abs det inv tr min max exp log sqrt sin cos tanh sinh cosh`;
    - `factorial binomial gcd lcm`;
    - `diff(f, x)`, `diff(f, x, 2)`, `limit(f, x, to)` and `integral(f, x, a, b)`.

    `definitions` gives names a meaning: a number, a `symbolic`, a SymPy expression or a function.
    Any other name is a real number, so vectors and matrices must be declared. Greek names, `lam`,
    `ell`, `k1`, `sigma_y` and `x_star` are set as expected, and `tex` says how to set others.
    Reasons and the `note` may hold `$maths$`.

    Raises `DerivationError` if a step is false or SymPy cannot decide it.
    """
    if not steps or not all(isinstance(s, tuple) and len(s) == 2 and s[1] for s in steps):
        raise ValueError("Give at least one step, and write each as (expression, reason).")
    scope = {name: exact(meaning) for name, meaning in definitions.items()}
    first = read(start)
    chain = [_read_step(*step) for step in steps]
    _refuse_aliases([first, *(step.tree for step in chain)], scope)

    before = value(first, scope)
    for number, step in enumerate(chain, 1):
        after = value(step.tree, scope)
        if wrong := fault(before, step.relation, after):
            raise DerivationError(
                f"Step {number} ({step.reason}) {wrong}:\n{step.relation} {step.text}"
            )
        before = after

    typeset = Typesetter(tex or {})
    rows = [(f"{{}} {RELATIONS[s.relation]} {typeset(s.tree)}", s.reason) for s in chain]
    lines = [f"  {step.relation} {step.text}   [{step.reason}]" for step in chain]
    plain = "\n".join([start, *lines, note]).strip()
    display({"text/html": _html(typeset(first), rows, note), "text/plain": plain}, raw=True)


def _read_step(typed: str, reason: str) -> Step:
    typed = typed.strip()
    relation = next((sign for sign in RELATIONS if typed.startswith(sign)), "=")
    text = typed.removeprefix(relation).strip()
    return Step(relation, text, read(text), reason)


def _refuse_aliases(trees: list[ast.expr], scope: Scope) -> None:
    """Two names for one `symbolic` look like two things, and would be checked as one."""
    first_names: dict[Hashable, str] = {}
    for name in dict.fromkeys(name for tree in trees for name in names(tree)):
        identity = _identity(value(ast.Name(name), scope))
        if identity is not None and first_names.setdefault(identity, name) != name:
            raise ValueError(
                f"The steps use {first_names[identity]} and {name}, which are one and the same "
                "`symbolic`. Give each a name of its own."
            )


def _identity(meaning: object) -> Hashable | None:
    """A key that two results of `symbolic` share if they have their symbols in common.

    It is None for anything else, such as a row or a transpose, which was taken on purpose.
    """
    if isinstance(meaning, sp.Symbol):
        return meaning
    if isinstance(meaning, sp.MatrixBase) and _is_whole_symbolic(meaning):
        return ("matrix that starts with", meaning[0])
    return None


def _is_whole_symbolic(matrix: sp.MatrixBase) -> bool:
    """Whether `symbolic` makes a matrix with these entries, whatever is assumed of them."""
    if not matrix or not matrix[0].is_Symbol:
        return False
    shape = matrix.shape if matrix.cols > 1 else (matrix.rows,)
    name = matrix[0].name.removesuffix("_1" * len(shape))
    remade = (symbolic(name, *shape, symmetric=symmetric) for symmetric in (False, True))
    return str(matrix) in map(str, remade)


def _html(first: str, rows: list[tuple[str, str]], note: str) -> str:
    """Rows that wrap on a narrow page: the steps below the start, a reason below its step."""

    def maths(tex: str) -> str:
        return rf'<span class="math">\(\displaystyle {escape(tex)}\)</span>'

    def remark(text: str) -> str:
        words = re.sub(r"\$(.+?)\$", r'<span class="math">\\(\1\\)</span>', escape(text))
        return f'<div style="margin-left:auto;font-size:.85em;opacity:.8">{words}</div>'

    wrap = "display:flex;flex-wrap:wrap;align-items:baseline"
    steps = "".join(
        f'<div style="{wrap};column-gap:2em;margin:.45em 0">{maths(tex)}{remark(reason)}</div>'
        for tex, reason in rows
    )
    return (
        f'<div class="kc-derivation" style="overflow-x:auto;padding:.3em 1em">'
        f'<div style="{wrap}">{maths(first)}<div style="flex:1 1 min-content">{steps}</div></div>'
        f"{remark(note) if note else ''}</div>"
    )
