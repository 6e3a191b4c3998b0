"""Count how often `check` refutes a true kernel whose code cancels or overflows."""

import argparse
import math
from collections import Counter
from collections.abc import Callable
from math import cos, cosh, exp, log, sin, sinh, sqrt

import numpy as np

import kerncourse as kc
from kerncourse.validity.domains import Domain

Points = np.ndarray | list[list[int]] | list[tuple[np.integer, ...]]
Case = tuple[str, Callable[..., float], Domain | Points]  # a description, a kernel, its domain

# Power series in t = xy with no negative coefficient, on |t| < 1, written so that they cancel.
SERIES: dict[str, Callable[[float, int], float]] = {
    "geometric sum": lambda t, n: (1 - t**n) / (1 - t),
    "its derivative": lambda t, n: (1 - n * t ** (n - 1) + (n - 1) * t**n) / (1 - t) ** 2,
    "geometric tail": lambda t, n: 1 / (1 - t) - sum(t**i for i in range(n)),
    "exponential tail": lambda t, n: exp(t) - sum(t**i / math.factorial(i) for i in range(n)),
    "binomial": lambda t, n: ((1 + t) ** n - 1 - n * t) / t**2,
    "Catalan": lambda t, n: (1 - sqrt(1 - t)) / t,
    "sinh": lambda t, n: (sinh(t) - t) / t**3,
    "tan": lambda t, n: math.tan(t) - t,
    "logarithm": lambda t, n: (-log(1 - t) - t) / t**2,
    "secant": lambda t, n: 1 / cos(t) - 1,
}
# Kernels on the whole line, of r = x − y, with the limit at 0 written out.
PROFILES: dict[str, Callable[[float, int], float]] = {
    "Fejér": lambda r, n: (1 - cos(n * r)) / r**2 if r else n * n / 2,
    "ball": lambda r, n: 3 * (sin(r) - r * cos(r)) / r**3 if r else 1,
    "band": lambda r, n: (sin((n + 1) * r) - sin(n * r)) / r if r else 1,
    "mean of Gaussians": lambda r, n: (1 - exp(-r * r)) / r**2 if r else 1,
    "mean of Cauchy": lambda r, n: log(1 + r * r) / r**2 if r else 1,
    "Laplace": lambda r, n: cosh(r) - sinh(abs(r)),
}


def cancelling(rng: np.random.Generator) -> Case:
    """A series or a profile at a random scale, often on points so close that it loses digits."""
    name = str(rng.choice([*SERIES, *PROFILES]))
    n = int(rng.integers(2, 7))
    width = 10 ** rng.uniform(-3, 5)
    factor = 10 ** rng.uniform(-3, 3)

    def k(x: float, y: float) -> float:
        if name in SERIES:
            return factor * SERIES[name](x / width * (y / width), n)
        return factor * PROFILES[name]((x - y) / width, n)

    part = width * 10 ** rng.uniform(-6, 0)
    domains: dict[str, Domain | Points] = {
        "interval": kc.Reals(1, -width, width) if name in SERIES else kc.Reals(),
        "short interval": kc.Reals(1, 0, part),
        "list": np.sort(rng.uniform(0, part, 20)),
    }
    if width > 10:  # so that it has a few integers in it
        domains["integers"] = kc.Integers(1, int(width) - 1)
    where = str(rng.choice(list(domains)))
    return f"cancelling, {where}: {name}, n = {n}, width {width:.3g}", k, domains[where]


def overflowing(rng: np.random.Generator) -> Case:
    """A kernel on integers of a fixed width, which its powers and products may exceed."""
    kind = str(rng.choice(["int8", "uint8", "int16", "uint16", "int32", "uint32", "int64"]))
    n = int(rng.integers(1, 8))
    top = min(np.iinfo(kind).max, int(10 ** rng.uniform(1, 9)))
    forms: dict[str, Callable[..., float]] = {
        "polynomial": lambda x, y: (np.dot(x, y) + 1) ** n,
        "sum of powers": lambda x, y: np.sum(np.power(x, n) * np.power(y, n)) / 3,
        "Gaussian": lambda x, y: exp(-np.sum(np.subtract(x, y) ** 2) / top**2),
        "product of minima": lambda x, y: int(np.prod(np.minimum(x, y) ** n)),
        "ANOVA": lambda x, y: float(np.prod(1 + np.multiply(x, y))),
    }
    X = rng.integers(0, top, (15, int(rng.integers(1, 5)))).astype(kind)
    domains: dict[str, Domain | Points] = {
        "table": X,
        "tuples": [tuple(row) for row in X],
        "lists": X.tolist(),
        "ℕ": kc.Integers(0),
    }
    name = str(rng.choice(list(forms)))
    where = str(rng.choice(list(domains)))
    return f"overflowing: {name}, n = {n}, {where} of {kind}", forms[name], domains[where]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=150)
    arguments = parser.parse_args()
    rng = np.random.default_rng(arguments.seed)
    drawn: Counter[str] = Counter()
    refuted: Counter[str] = Counter()
    for i in range(arguments.count):
        name, k, domain = cancelling(rng) if i % 3 else overflowing(rng)  # two to one
        group = name.partition(":")[0]
        drawn[group] += 1
        verdict = kc.check(k, domain)
        if verdict.status == "refuted":
            refuted[group] += 1
            print(f"refuted: {name}, on {verdict.domain} at {verdict.points}", flush=True)
    for group in sorted(drawn):
        print(f"{group}: {refuted[group]} of {drawn[group]} refuted")


if __name__ == "__main__":
    main()
