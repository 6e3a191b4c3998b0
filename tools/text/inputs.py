"""What a comment may use besides the notebook's variables: seeded inputs, and kinds of symbol."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
import sympy as sp
from numpy.typing import ArrayLike

import kerncourse
from tools.text.algebra import Value

Drawn: TypeAlias = Any  # a number, or an array if a shape is passed


class Some:
    """`some.real(3)` and so on. A claim that depends on one is checked on several draws."""

    def __init__(self, *seed: int) -> None:
        self.rng = np.random.default_rng(seed)

    def real(self, *shape: int) -> Drawn:
        return self.rng.normal(size=shape or None)

    def between(self, low: float, high: float, *shape: int) -> Drawn:
        return self.rng.uniform(low, high, shape or None)

    def positive(self, *shape: int) -> Drawn:
        """Neither so small nor so large that a width makes a kernel's values vanish."""
        return self.between(0.3, 2.5, *shape)

    def integer(self, low: int, high: int, *shape: int) -> Drawn:
        """From `low` to `high`, both included."""
        drawn = self.rng.integers(low, high + 1, shape or None)
        return drawn if shape else int(drawn)

    def signs(self, n: int) -> np.ndarray:
        """Labels ±1, as nearly balanced as can be."""
        return self.rng.permutation(np.resize([1, -1], n))

    def psd(self, n: int) -> np.ndarray:
        """A strictly positive definite matrix."""
        root = self.real(n, n + 2)  # the spare columns keep it far from singular
        return root @ root.T / n

    def word(self, alphabet: str, length: int) -> str:
        return "".join(self.rng.choice(list(alphabet), length))


class Each:
    """`m = each(range(5))`: a claim must hold for each value, and Σₘ runs over them."""

    def __init__(self, values: Iterable[Value]) -> None:
        self.values = list(values)


class Varying:
    """`C = varying(lambda t: …)`: a quantity that follows other symbols, so has a derivative."""

    def __init__(self, function: Callable[..., Value]) -> None:
        self.function = function
        self.names = list(inspect.signature(function).parameters)


class Over:
    """`E = over(w=samples)`: what 𝔼 or Pr averages over, evenly unless `weights` are given."""

    def __init__(self, weights: ArrayLike | None = None, **samples: Iterable[Value]) -> None:
        self.weights = None if weights is None else np.asarray(weights, float)
        rows = zip(*samples.values(), strict=True)
        self.cases = [dict(zip(samples, row, strict=True)) for row in rows]


def symbol(**assumptions: bool) -> sp.Dummy:
    """`a = symbol(positive=True)`: a claim in such numbers is decided exactly, by SymPy."""
    return sp.Dummy(real=True, **assumptions)


each = Each
varying = Varying
over = Over
MODULES = {"np": np, "kc": kerncourse}  # unless the notebook has something of that name
NAMES = {"each": each, "varying": varying, "over": over, "symbol": symbol}
