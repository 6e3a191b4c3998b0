"""Run the Python in a comment."""

import ast
import difflib
import textwrap
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from tools.text import inputs
from tools.text.algebra import Value
from tools.text.checks import with_fixtures
from tools.text.findings import FalseClaim, Unchecked
from tools.text.scope import BOLD, Scope, Symbols

COMMENT_FILE = "<comment>"
LONGEST_QUOTE = 120  # characters of code, or of an error, in a message


def execute(code: str, scope: Scope, pinned: Symbols | None = None) -> dict[str, Value]:
    """Run a `let` or `with`, and return what it binds. The notebook keeps its own variables.

    The `pinned` symbols keep their values, whatever the code assigns to them.
    """
    bound: dict[str, Value] = {}
    with _explained(code):
        program = ast.parse(code)
        known = _namespace(code, program, scope)
        for statement in program.body:
            new = _bound_by(statement, known, scope)
            bound |= new
            known |= {**new, **(pinned or {})}
    return bound


def compute(code: str, scope: Scope) -> Value:
    """The value of the Python after `=`, `<` or `>`."""
    with _explained(code):
        expression = ast.parse(f"({code})", mode="eval").body
        if not any(isinstance(node, ast.Name | ast.Call) for node in ast.walk(expression)):
            raise Unchecked(
                "a copy of the number is no check: compute it, or mark it as <!-- quoted -->"
            )
        return _evaluate(expression, _namespace(code, expression, scope), scope)


def no_such_check(name: str, scope: Scope) -> Unchecked:
    near = difflib.get_close_matches(name, scope.checks, n=1)
    cure = f"Did you mean {near[0]}?" if near else f"Define it there: def {name}(): …"
    if name in scope:
        cure = f"To compare with the variable, write <!-- = {name} -->"
    return Unchecked(f"the notebook's file in checks/ has no function {name}. {cure}")


@contextmanager
def _explained(code: str) -> Iterator[None]:
    """Turn whatever the code raises into a finding."""
    try:
        yield
    except (Unchecked, FalseClaim):
        raise
    except AssertionError as error:
        raise FalseClaim(f"an assertion in `{code}` fails. {error}".strip()) from None
    except SyntaxError as error:
        raise Unchecked(f"`{code}` is no Python ({error.msg}): write it as in a cell") from None
    except NameError as error:
        raise Unchecked(
            f"the comment uses {error.name}, which neither the text nor a cell above has bound. "
            f"If a later cell makes it, add <!-- after {error.name} -->"
        ) from None
    except Exception as error:
        raise Unchecked(
            f"`{_short(code)}` does not run ({_short(error)}): try it in a cell"
        ) from None


def _short(quoted: object) -> str:
    return textwrap.shorten(str(quoted), LONGEST_QUOTE, placeholder=" …")


def _bound_by(statement: ast.stmt, known: dict[str, Value], scope: Scope) -> dict[str, Value]:
    """What a statement assigns, or what it returns if it is the name or a call of a check."""
    match statement:
        case ast.Expr(ast.Name(name) | ast.Call(ast.Name(name)) as call) if name in scope.checks:
            symbols = _evaluate(call, known, scope)
            if not isinstance(symbols, dict):
                raise Unchecked(f'{name} must return the symbols that it binds, as in {{"n": 2}}')
            return symbols
        case ast.Expr(ast.Name(name)):
            raise no_such_check(name, scope)
    symbols = {}
    exec(compile(ast.Module([statement], []), COMMENT_FILE, "exec"), known, symbols)
    return symbols


def _evaluate(node: ast.expr, known: dict[str, Value], scope: Scope) -> Value:
    """The bare name of a check stands for a call of it."""
    result = eval(compile(ast.Expression(node), COMMENT_FILE, "eval"), known)
    return result() if isinstance(node, ast.Name) and node.id in scope.checks else result


def _namespace(code: str, program: ast.AST, scope: Scope) -> dict[str, Value]:
    """All that a comment's code can see. What it reads is noted in the scope's trace."""
    names = (node for node in ast.walk(program) if isinstance(node, ast.Name))
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    # The seed depends on the code alone, so rewording the text changes no draw.
    some = inputs.Some(scope.draw, zlib.crc32(code.encode()))
    known = {**inputs.MODULES, **scope.notebook, **inputs.NAMES, **scope.text, "some": some}
    for name in read - scope.text.keys():
        if BOLD + name in scope.text and not callable(known.get(name)):  # x, for a bold x
            known[name] = scope.text[BOLD + name]
            scope.trace.used.add(BOLD + name)
    for name in read & scope.checks.keys():
        if name in known:
            raise Unchecked(f"{name} is both a variable and a function in checks/: rename one")
        known[name] = with_fixtures(scope.checks[name], known, scope.trace.used)
    scope.trace.used |= read
    return known
