"""The symbols that a passage has bound so far, once for each draw of its random inputs."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from types import FunctionType

from kerncourse import Kernel
from tools.text.algebra import NUMBERS, Value, plain
from tools.text.checks import Functions
from tools.text.programs import COMMENT_FILE, execute
from tools.text.scope import Result, Scope, Symbols, Trace
from tools.text.tex.tree import labels
from tools.text.values import Defined

DRAWS = 8  # a slip that shows for half of all inputs escapes once in 256 times


@dataclass
class Recipe:
    """How a `let` made some functions, so that they can follow a symbol that is given anew."""

    code: str
    settings: set[str]  # the numbers and functions that it reads
    functions: set[str]  # those that it made, and that nothing has rebound since
    draws: list[dict[str, Value]]  # the bindings as they were then


class Bindings:
    def __init__(self, checks: Functions) -> None:
        self.checks = checks
        self.notebook: Symbols = {}
        self.draws: list[dict[str, Value]] = [{} for _ in range(DRAWS)]
        self.random = {"some"}  # the names that differ between draws
        self.recipes: list[Recipe] = []
        self.used: set[str] = set()  # the names that a check has read
        self.given_vectors: list[Value] = []
        self.latest = Trace()  # of the last evaluation

    def start_trace(self) -> None:
        self.latest = Trace()

    def scope(self, draw: int = 0) -> Scope:
        return Scope(
            self.notebook,
            self.draws[draw],
            draw,
            self.checks,
            self.latest,
            given_vectors=self.given_vectors,
        )

    def on_each_draw(self, run: Callable[[Scope], Result]) -> list[Result]:
        """A result for each draw, or only one if `run` reads nothing random."""
        self.start_trace()
        try:
            first = run(self.scope())
            others = range(1, DRAWS) if self.latest.used & self.random else ()
            return [first, *(run(self.scope(draw)) for draw in others)]
        finally:
            self.used |= self.latest.used

    def bind(self, run: Callable[[Scope], dict[str, Value]]) -> set[str]:
        """Bind the symbols that `run` returns, on each draw, and give their names."""
        names = self._store(run)
        self._drop_from_recipes(names)
        return names

    def let(self, code: str) -> set[str]:
        """Run a `let`, and note its recipe."""
        before = self.draws
        names = self.bind(lambda scope: execute(code, scope))
        functions = {name for name in names if _is_formula(self.draws[0][name])}
        known = {**self.notebook, **self.draws[0]}
        # A name that is still unbound, such as a lambda's free symbol, may be given later.
        settings = {
            name for name in self.latest.used if name not in known or _is_setting(known[name])
        }
        self.recipes.append(Recipe(code, settings, functions, before))
        return names

    def follow(self, given: set[str]) -> None:
        """Make again each function that depends on a number just given. Other values stay."""
        changed = {name for name in given if isinstance(self.draws[0][name], NUMBERS)}
        self.draws = [_rehomed(symbols, given) for symbols in self.draws]
        for thing in self.draws[0].values():
            if isinstance(thing, Defined):
                free_symbols = labels(thing.body) - set(thing.parameters)
                self.used |= given & free_symbols
        for recipe in self.recipes:
            if recipe.functions and (moved := recipe.settings & changed):
                changed |= self._remake(recipe, moved)

    def take_over(self, other: "Bindings") -> None:
        """Add the bindings of another passage, for `as in`."""
        self.draws = [mine | theirs for mine, theirs in zip(self.draws, other.draws, strict=True)]
        self.random |= other.random
        self.given_vectors += other.given_vectors
        self._drop_from_recipes(set(other.draws[0]))
        self.recipes += map(copy, other.recipes)

    def _drop_from_recipes(self, rebound: set[str]) -> None:
        """A function that has been bound anew no longer follows the `let` that first made it."""
        for recipe in self.recipes:
            recipe.functions = recipe.functions - rebound

    def _remake(self, recipe: Recipe, changed: set[str]) -> set[str]:
        """Run a `let` again as it was, but for the `changed` symbols. Keep only its functions."""
        recipe.draws = [
            then | {name: now[name] for name in changed}
            for then, now in zip(recipe.draws, self.draws, strict=True)
        ]

        def functions(scope: Scope) -> dict[str, Value]:
            pinned = {name: scope.text[name] for name in changed}
            made = execute(recipe.code, replace(scope, text=recipe.draws[scope.draw]), pinned)
            return {name: made[name] for name in recipe.functions}

        return self._store(functions)

    def _store(self, run: Callable[[Scope], dict[str, Value]]) -> set[str]:
        results = self.on_each_draw(run)
        names = set(results[0])
        if len(results) == DRAWS:
            self.random |= names
        else:
            self.random -= names
            results *= DRAWS
        self.draws = [old | new for old, new in zip(self.draws, results, strict=True)]
        return names


def _is_setting(thing: Value) -> bool:
    """A number or a formula. If a vector's letter is given as a number, it is merely reused."""
    return isinstance(plain(thing), NUMBERS) or _is_formula(thing)


def _is_formula(thing: Value) -> bool:
    """A kernel or a lambda. What a call returns, such as a fitted model's function, is a result."""
    if not isinstance(thing, FunctionType):
        return isinstance(thing, Kernel)
    held = inspect.getclosurevars(thing).nonlocals.values()
    if thing.__code__.co_filename == COMMENT_FILE:
        return not held
    return not any(hasattr(variable, "fit") for variable in held)


def _rehomed(symbols: dict[str, Value], given: set[str]) -> dict[str, Value]:
    """The text's own functions see the new values too, when a comment's Python calls them."""
    new = {name: symbols[name] for name in given}
    return {
        name: replace(thing, home=thing.home.binding(new)) if isinstance(thing, Defined) else thing
        for name, thing in symbols.items()
    }
