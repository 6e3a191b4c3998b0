"""A kind of problem, and its numbers: drawn, solved, and checked by a second method."""

import pkgutil
from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib import import_module
from numbers import Rational
from random import Random
from types import ModuleType
from typing import Self

import numpy as np

import exams.kinds
from exams.exact import Given, Values, WrongSolution, floats
from exams.text import Block, blocks, variants

# What can be computed without a calculator.
LARGEST_NUMERATOR = 150
LARGEST_DENOMINATOR = 16
AGREEMENT = 5e-4  # two different such numbers are at least 1/240 apart
MOST_DRAWS = 20_000  # the choosiest kind accepts about one draw in a hundred


@dataclass(frozen=True)
class Kind:
    """A file in `exams/kinds`. docs/exams.md says how to write one."""

    name: str
    chapter: int | None  # None if each question names its own
    points: float
    proofs: int  # how many of its `@prove` questions a problem has
    text: str
    draw: Callable[[Random], Given]
    solve: Callable[[Given], Values | None]
    check: Callable[[Given], Values]

    @classmethod
    def from_module(cls, module: ModuleType) -> Self:
        has_stock = any(block.role == "prove" for block in blocks(module.TEXT))
        return cls(
            name=module.__name__.rpartition(".")[2],
            chapter=module.CHAPTER,
            points=module.POINTS,
            proofs=getattr(module, "PROOFS", 1 if has_stock else 0),
            text=module.TEXT,
            draw=module.draw,
            solve=module.solve,
            check=module.check,
        )

    def stock(self, chapters: Collection[int]) -> list[Block]:
        """The `@prove` questions that can be asked of a class that has read these chapters."""
        return [
            block
            for block in blocks(self.text)
            if block.role == "prove" and (block.chapter is None or block.chapter in chapters)
        ]


@cache
def kinds() -> dict[str, Kind]:
    names = sorted(module.name for module in pkgutil.iter_modules(exams.kinds.__path__))
    return {name: Kind.from_module(import_module(f"exams.kinds.{name}")) for name in names}


def checked_values(kind: Kind, rng: Random, like: Values | None = None) -> Values:
    """All that the text may print: what was drawn, and the answers on which two methods agree.

    With `like`, the result has the same variants as those values.
    """
    for _ in range(MOST_DRAWS):
        given = kind.draw(rng)
        if like is not None and variants(vars(given)) != variants(like):
            continue
        answers = kind.solve(given)
        if answers is None or not all(map(_is_small_fraction, answers.values())):
            continue
        try:
            _compare(given, answers, kind.check(given))
        except WrongSolution as error:
            raise WrongSolution(f"{kind.name}, for {vars(given)}: {error}") from None
        return vars(given) | answers
    raise ValueError(f"{kind.name} found no small whole numbers or fractions in {MOST_DRAWS} draws")


def _is_small_fraction(value: object) -> bool:
    return all(
        isinstance(number, Rational)
        and abs(Fraction(number).numerator) <= LARGEST_NUMERATOR
        and Fraction(number).denominator <= LARGEST_DENOMINATOR
        for number in np.array(value, dtype=object).flat
    )


def _compare(given: Given, answers: Values, second: Values) -> None:
    if twice := sorted(vars(given).keys() & answers.keys()):
        raise WrongSolution(f"{twice} are both given and solved")
    if alone := sorted(answers.keys() ^ second.keys()):
        raise WrongSolution(f"only one of solve and check gives {alone}")
    for name, answer in answers.items():
        solved = floats(answer)
        checked = floats(second[name])
        if solved.shape != checked.shape or not np.allclose(
            solved, checked, rtol=0, atol=AGREEMENT
        ):
            raise WrongSolution(
                f"solve gives {name} = {solved.tolist()}, and check {checked.tolist()}"
            )
