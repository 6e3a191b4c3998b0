"""The small faults that can be planted in the mathematical modules."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

LAYERS = "kernels", "models", "symbolic", "validity"

# The modules in which a fault could make a verdict false, and not only make it "undecided".
TRUSTED = re.compile(
    r"validity\.(classes|domains|verdict|search\.elimination"
    r"|functions\.(refute|sample|noise|stability|precision|arithmetic)"
    r"|formulas\.(language|tree|certificate|membership|stand_ins|evaluation|intervals)"
    r"|formulas\.proof\.(?!tactics|guide|search))"
)

# Matches the end of the dotted name of a function or module that only prints.
PRINTING = re.compile(
    r"\.(printing|typeset|notation|display|writing|reasons|sentences"
    r"|formula|text|_html|_repr_\w+|__repr__|__str__)$"
)

# The operator that a mutant puts in the place of each.
OPERATORS: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.Pow: ast.Mult,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
EXTREMES = {
    "min": "max",
    "max": "min",
    "minimum": "maximum",
    "maximum": "minimum",
    "argmin": "argmax",
    "argmax": "argmin",
}


@dataclass(frozen=True)
class Mutant:
    id: str  # module, function and a count within it, so that edits elsewhere do not change it
    path: Path  # relative to the repository
    old: ast.expr | ast.stmt
    new: ast.AST

    def __str__(self) -> str:
        change = f"{ast.unparse(self.old)} → {ast.unparse(self.new)}"
        return f"{self.id} line {self.old.lineno}: {change}"

    @property
    def layer(self) -> str:
        return self.path.parts[1]

    @property
    def is_trusted(self) -> bool:
        return bool(TRUSTED.match(self.id))

    def plant(self, root: Path) -> None:
        """Rewrite the module under `root`. The syntax tree counts columns in bytes."""
        old = self.old
        assert old.end_lineno is not None
        lines = (root / self.path).read_bytes().splitlines(keepends=True)
        before = b"".join(lines[: old.lineno - 1]) + lines[old.lineno - 1][: old.col_offset]
        after = lines[old.end_lineno - 1][old.end_col_offset :] + b"".join(lines[old.end_lineno :])
        fault = ast.unparse(self.new)
        if isinstance(old, ast.expr):
            fault = f"({fault})"
        (root / self.path).write_bytes(before + fault.encode() + after)


def all_mutants(root: Path) -> Iterator[Mutant]:
    seen: Counter[str] = Counter()
    package = root / "kerncourse"
    for path in sorted(path for layer in LAYERS for path in (package / layer).rglob("*.py")):
        module = ".".join(path.relative_to(package).with_suffix("").parts)
        for scope, node in computing_nodes(ast.parse(path.read_bytes()), module):
            for new in with_one_fault(node):
                seen[scope] += 1
                yield Mutant(f"{scope}:{seen[scope]}", path.relative_to(root), node, new)


def computing_nodes(node: ast.AST, scope: str) -> Iterator[tuple[str, ast.expr | ast.stmt]]:
    """All that is neither a message, a pattern nor printing, with the function that it is in."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        scope = f"{scope}.{node.name}"
    if is_message(node) or isinstance(node, ast.pattern) or PRINTING.search(scope):
        return
    if isinstance(node, ast.expr | ast.stmt):
        yield scope, node
    for child in ast.iter_child_nodes(node):
        yield from computing_nodes(child, scope)


def is_message(node: ast.AST) -> bool:
    """Whether this builds an error, a warning, or a string from pieces."""
    match node:
        case ast.Raise() | ast.JoinedStr() | ast.Call(func=ast.Attribute(attr="warn")):
            return True
        case ast.BinOp(left=left, right=right):
            return is_message(left) or is_message(right)
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def with_one_fault(node: ast.AST) -> Iterator[ast.AST]:
    """The node with one fault of its own, in every way."""

    def changed(**fields: object) -> ast.AST:
        new = copy.copy(node)
        vars(new).update(fields)
        return new

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in OPERATORS:
            yield changed(op=OPERATORS[type(op)]())
        case ast.Compare(ops=ops):
            for i, comparison in enumerate(ops):
                if type(comparison) in OPERATORS:
                    yield changed(ops=[*ops[:i], OPERATORS[type(comparison)](), *ops[i + 1 :]])
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield operand
        case ast.Constant(value=bool()):
            pass
        case ast.Constant(value=float(value)) if value:
            yield changed(value=2 * value)
        case ast.Constant(value=int(value) | float(value)):
            yield changed(value=value + 1)
        case ast.Call(func=ast.Name(id=name)) if name in EXTREMES:
            yield changed(func=ast.Name(EXTREMES[name]))
        case ast.Attribute(attr=name) if name in EXTREMES:
            yield changed(attr=EXTREMES[name])
