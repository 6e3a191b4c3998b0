"""What the symbols of a formula mean: the text's own bindings first, then the notebook's."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

import numpy as np

from tools.text.algebra import BUILT_IN, Value, plain
from tools.text.checks import Functions
from tools.text.findings import Unbound
from tools.text.inputs import Each, Varying

Result = TypeVar("Result")
Symbols = Mapping[str, Value]

RUNNING = object()  # the value of a summation index whose range is not known yet
NEVER_THE_NOTEBOOKS = {"i", "j", *BUILT_IN}  # a notebook's loops leave such names behind
BOLD = "bf_"  # opens the name of a bold letter


class FreeIndex(Exception):
    """Evaluation met an index without a value. Whoever catches this tries each of `values`."""

    def __init__(self, name: str, values: Iterable[Value]) -> None:
        self.name = name
        self.values = values


@dataclass
class Trace:
    """What an evaluation has met on its way."""

    used: set[str] = field(default_factory=set)
    # Why a mismatch may be the checker's and not the author's, as when a series was cut off.
    caveats: set[str] = field(default_factory=set)


@dataclass
class Scope:
    notebook: Symbols  # its variables
    text: Symbols  # what `let`, `with` and `given` have bound
    draw: int = 0  # which draw of the random inputs this is
    checks: Functions = field(default_factory=dict)
    trace: Trace = field(default_factory=Trace)
    indices: Symbols = field(default_factory=dict)  # of sums, and the parameters of functions
    given_vectors: list[np.ndarray] = field(default_factory=list)  # all that the text printed

    def where(self, indices: Symbols) -> "Scope":
        """With further indices. This runs for each term of a sum, where `replace` is too slow."""
        return Scope(
            self.notebook,
            self.text,
            self.draw,
            self.checks,
            self.trace,
            {**self.indices, **indices},
            self.given_vectors,
        )

    def binding(self, symbols: Symbols) -> "Scope":
        """With further symbols of the text."""
        return replace(self, text={**self.text, **symbols})

    def in_text(self, name: str) -> bool:
        return name in self.indices or name in self.text

    def in_notebook(self, name: str) -> bool:
        return name in self.notebook and name not in NEVER_THE_NOTEBOOKS

    def __contains__(self, name: str) -> bool:
        name = self.bound_as(name)
        return self.in_text(name) or name in BUILT_IN or self.in_notebook(name)

    def peek(self, name: str) -> Value:
        """What is bound to exactly this name, or None. The trace does not count it as used."""
        sources = (self.indices, self.text, self.notebook)
        return next((names[name] for names in sources if name in names), None)

    def bound_as(self, name: str) -> str:
        """A bold x without a meaning of its own is x, if that is a vector or a matrix."""
        if not name.startswith(BOLD) or self.in_text(name) or name in self.notebook:
            return name
        light = name.removeprefix(BOLD)
        return light if isinstance(self.peek(light), np.ndarray | list | tuple) else name

    def raw(self, name: str) -> Value:
        """The meaning as it was bound: an `Each` or a SymPy number stays what it is."""
        name = self.bound_as(name)
        if self.indices.get(name, RUNNING) is not RUNNING:
            return self.indices[name]
        # An index that has no value yet hides any other meaning of its letter, except a range.
        is_hidden = name in self.indices and not isinstance(self.text.get(name), Each)
        if name not in self or is_hidden:
            raise Unbound(name)
        self.trace.used.add(name)
        return next(names[name] for names in (self.text, BUILT_IN, self.notebook) if name in names)

    def __getitem__(self, name: str) -> Value:
        """The value to compute with."""
        meaning = self.raw(name)
        if isinstance(meaning, Each):
            raise FreeIndex(name, meaning.values)
        if isinstance(meaning, Varying):
            meaning = meaning.function(*(self[other] for other in meaning.names))
        return plain(meaning)


def every_case(
    run: Callable[[Scope], Result], scope: Scope, names: Container[str] | None = None
) -> Iterator[tuple[Scope, Result]]:
    """The result of `run` for each value of its free indices, or of those among `names`."""
    try:
        result = run(scope)
    except FreeIndex as free:
        if names is not None and free.name not in names:
            raise
        for value in free.values:
            yield from every_case(run, scope.where({free.name: value}), names)
    else:
        yield scope, result
