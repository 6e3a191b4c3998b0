"""Guards on the code cells, so that they survive what a student does to the notebook."""

import ast
import builtins
import re
import symtable
from collections.abc import Iterator

from nbformat import NotebookNode

from tools.editions.answers import is_withheld
from tools.notebooks import code_cells, opening, tags

LONGEST_QUOTE = 70  # characters of code in a message
DISPLAYS = {"show", "slider", "table", "display"}
FOLDING_TAGS = {"hide-input", "reveal"}
SETTING = re.compile(r"`(\w+)(?:`| *=)")  # `sigma`, or `sigma = 3`
OF_THE_REPOSITORY = re.compile(
    r"^ *(from|import) (tools|chapters|checks|exams|benchmarks|tests)\b|\.ipynb[\"']", re.MULTILINE
)


def checks_are_self_contained(notebook: NotebookNode) -> Iterator[str]:
    """A student may rebind any variable, so a check reads only imports and its own locals."""
    for cell in code_cells(notebook):
        if "check" not in tags(cell):
            continue
        statements = ast.parse(cell.source).body
        first = ast.parse(code_cells(notebook)[0].source).body
        imports = [s for s in first + statements if isinstance(s, ast.Import | ast.ImportFrom)]
        tests = [s for s in statements if s not in imports]
        if len(tests) != 1 or not isinstance(tests[0], ast.FunctionDef):
            yield f"a check cell holds one function: move the rest inside it: {opening(cell)}"
            continue
        check = tests[0]
        check.decorator_list = []  # @check_answer names the student's function, as it must
        imported = {name for statement in imports for name in _binds(statement)}
        if outside := _reads(check) - imported:
            yield (
                f"{check.name} reads {', '.join(sorted(outside))} from the notebook: define "
                "them inside the check, which may use only the imports of the first code cell"
            )


def asserts_are_calm(notebook: NotebookNode) -> Iterator[str]:
    """Outside check cells, a changed setting gives a note and the cell's figure, not an error."""
    for cell in code_cells(notebook):
        if "check" in tags(cell):
            continue
        tree = ast.parse(cell.source)
        guarded = {
            node for block in ast.walk(tree) if _is_as_in_text(block) for node in ast.walk(block)
        }
        for node in ast.walk(tree):
            called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
            asserts = isinstance(node, ast.Assert) or "testing.assert" in called
            if asserts and node not in guarded:
                yield f"put this inside `with as_in_text():`: {ast.unparse(node)[:LONGEST_QUOTE]}"
            if called in DISPLAYS and node in guarded:
                yield f"move {called}(…) out of `with as_in_text():`: {opening(cell)}"


def names_reach_the_student(notebook: NotebookNode) -> Iterator[str]:
    """No cell needs a name from code that a student's notebook may skip, or does not have."""
    sure: set[str] = set()
    unsure: dict[str, str] = {}  # each name, with the place that binds it
    for cell in code_cells(notebook):
        for statement in ast.parse(cell.source).body:
            if is_withheld(cell):
                unsure |= dict.fromkeys(_binds(statement), "a cell that the student edition drops")
            elif _is_as_in_text(statement):
                unsure |= dict.fromkeys(_binds(statement), "`with as_in_text():`, which may stop")
            else:
                sure |= _binds(statement)
                for name in sorted((_reads(statement) - sure) & unsure.keys()):
                    yield f"define {name} outside {unsure[name]}: it is used in {opening(cell)}"


def runs_alone(notebook: NotebookNode) -> Iterator[str]:
    """A downloaded notebook has the package, and nothing else of the repository."""
    for cell in code_cells(notebook):
        if needed := OF_THE_REPOSITORY.search(cell.source):
            yield f"{needed[0].strip()!r} fails in a downloaded notebook: {opening(cell)}"


def settings_are_unfolded(notebook: NotebookNode) -> Iterator[str]:
    """A variable that the `try-this` cell asks the reader to change is set where they see it."""
    folded: set[str] = set()
    shown: set[str] = set()
    for cell in code_cells(notebook):
        if is_withheld(cell):
            continue
        variables = shown if FOLDING_TAGS.isdisjoint(tags(cell)) else folded
        for statement in ast.parse(cell.source).body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                variables |= _binds(statement)
    for cell in notebook.cells:
        if "try-this" in tags(cell):
            for name in sorted(set(SETTING.findall(cell.source)) & (folded - shown)):
                yield f"the reader is to try another {name}: set it in a cell that is not folded"


def _is_as_in_text(node: ast.AST) -> bool:
    """Whether it is a block `with as_in_text():`."""
    return isinstance(node, ast.With) and any(
        ast.unparse(item.context_expr) == "as_in_text()" for item in node.items
    )


def _scope(statement: ast.stmt) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(statement), "cell", "exec")


def _binds(statement: ast.stmt) -> set[str]:
    symbols = _scope(statement).get_symbols()
    return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}


def _reads(statement: ast.stmt) -> set[str]:
    """The notebook's names that a statement reads, at any depth."""
    names: set[str] = set()
    scopes = [_scope(statement)]
    while scopes:
        scope = scopes.pop()
        names |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
        scopes += scope.get_children()
    return names - _binds(statement) - set(dir(builtins))
