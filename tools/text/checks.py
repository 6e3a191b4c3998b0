"""A notebook's file of checks, `checks/<stem>.py`, whose functions its comments name."""

import functools
import importlib.util
import inspect
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from tools.text.algebra import Value
from tools.text.findings import Unchecked

Functions = Mapping[str, Callable[..., Value]]


def file_of(notebook: Path) -> Path:
    return notebook.parent / "checks" / f"{notebook.stem}.py"


def load(path: Path) -> Functions:
    """The functions that the file, if there is one, defines or imports from a file beside it."""
    if not path.exists():
        return {}
    spec = importlib.util.spec_from_file_location(f"checks of {path.stem}", path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module  # a dataclass looks its module up there
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise Unchecked(
            f"checks/{path.name} does not load ({error}). `ruff check` finds most such faults."
        ) from None
    return {name: thing for name, thing in vars(module).items() if _written_in(path.parent, thing)}


def _written_in(folder: Path, thing: object) -> bool:
    """Whether it is a function, perhaps a decorated one, from a file in this folder."""
    function = inspect.unwrap(thing) if callable(thing) else None
    if not inspect.isfunction(function):
        return False
    return Path(function.__code__.co_filename).parent.resolve() == folder.resolve()


def with_fixtures(
    function: Callable[..., Value], known: Mapping[str, Value], used: set[str]
) -> Callable[..., Value]:
    """`function`, with each required parameter that a call leaves out filled by name from `known`.

    The names so filled are added to `used`.
    """
    signature = inspect.signature(function)
    required = [
        name
        for name, parameter in signature.parameters.items()
        if parameter.default is parameter.empty
        and parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
    ]

    @functools.wraps(function)
    def filled(*arguments: Value, **keywords: Value) -> Value:
        passed = signature.bind_partial(*arguments, **keywords).arguments
        for name in required:
            if name in passed:
                continue
            if name not in known:
                raise Unchecked(
                    f"{function.__name__}() asks for {name}, which neither the text nor a cell "
                    f"above has bound. If a later cell makes it, add <!-- after {name} -->"
                )
            used.add(name)
            keywords[name] = known[name]
        return function(*arguments, **keywords)

    return filled
