"""What the dots in `a_1 + … + a_n` stand for."""

from dataclasses import fields, replace
from itertools import pairwise
from typing import Any

from tools.text.findings import Unchecked
from tools.text.tex.tree import RUN_INDEX, Dots, Name, Node, Number, Power, Run, Span

CURE = r"write it with an index, as in \sum_{i=1}^n a_i"


def without_dots(items: list[Node]) -> tuple[Node, ...]:
    """Dots between two items become a run from one to the other. Dots at an end are dropped."""
    items = list(items)
    while Dots() in items[1:-1]:
        i = items.index(Dots(), 1)
        term, spans = _compared(items[i - 1], items[i + 1])
        if len(spans) != 1:
            raise Unchecked(f"the terms beside the dots must differ in one index: {CURE}")
        items[i - 1 : i + 2] = [Run(term, spans.pop(), _step(items[:i], term))]
    return tuple(item for item in items if item != Dots())


def _step(leading: list[Node], term: Node) -> int:
    """By how much the index grows in the terms before the dots: by 2 in 1 + 3 + … + 9."""
    steps = set()
    for before, after in reversed(list(pairwise(leading))):
        pattern, spans = _compared(before, after)
        match list(spans):
            case [Span(Number(first), Number(last))] if pattern == term:
                steps.add(float(last) - float(first))
            case _:
                break
    step = steps.pop() if steps else 1.0
    if steps or not step or not step.is_integer():
        raise Unchecked(f"the terms before the dots do not grow in equal whole steps: {CURE}")
    return int(step)


def _compared(first: Node, last: Node) -> tuple[Node, set[Span]]:
    """What two terms share, with `RUN_INDEX` where they differ; and how they differ there."""
    spans: set[Span] = set()

    def shared(a: Any, b: Any) -> Any:
        """Of two nodes, or of whatever two nodes hold in the same field."""
        if a == b:
            return a
        if isinstance(a, str):  # a subscript's spelling
            return RUN_INDEX.name
        if isinstance(a, tuple) and len(a) == len(b):
            return tuple(map(shared, a, b))
        if isinstance(a, tuple) or (isinstance(b, Power) and b.base == a):
            raise Unchecked(f"the terms beside the dots must be written alike: {CURE}")
        if isinstance(a, Number | Name) or type(a) is not type(b):
            spans.add(Span(a, b))
            return RUN_INDEX
        parts = {f.name: shared(getattr(a, f.name), getattr(b, f.name)) for f in fields(a)}
        return replace(a, **parts)

    return shared(first, last), spans
