"""Kernel or not? Textbook candidates, given only as a function and a domain."""

import itertools
import math
import re
from fractions import Fraction
from functools import cache
from math import cos, cosh, exp, log, pi, sin, sqrt, tanh

import numpy as np
import pytest

import kerncourse as kc

R, R2, R3 = kc.Reals(), kc.Reals(2), kc.Reals(3)
POSITIVE, UNIT, N = kc.Reals(low=0), kc.Reals(1, -1, 1), kc.Integers(1)
AB = kc.Strings("ab")
SETS = [set(c) for n in range(1, 6) for c in itertools.combinations(range(5), n)]
SEQUENCES = [list(s) for n in (1, 2, 3) for s in itertools.product([0, 1, 2], repeat=n)]
BIG, f32 = 10**30, np.float32


def radial(profile, width=1):
    return lambda x, y: profile((abs(x - y) if type(x) is float else math.dist(x, y)) / width)


def inner(profile, width=1):
    return lambda x, y: profile((x * y if np.isscalar(x) else float(x @ y)) / width**2)


@cache
def edit(s, t):
    if not s or not t:
        return len(s + t)
    return min(edit(s[1:], t) + 1, edit(s, t[1:]) + 1, edit(s[1:], t[1:]) + (s[0] != t[0]))


def warp(s, t):
    row = [0] + [math.inf] * len(t)
    for u in s:
        old, row = row, [math.inf]
        for j, v in enumerate(t):
            row.append((u - v) ** 2 + min(old[j], old[j + 1], row[j]))
    return row[-1]


def expanded(x, y):
    return exp(-(x * x - 2 * x * y + y * y))


def expanded32(x, y):
    x, y = f32(x), f32(y)
    return np.exp(-(x * x + y * y - 2 * x * y))


def fejer(r):
    return (1 - cos(r)) / r**2 if r else 0.5


def triangle(r):
    return max(0, 1 - r)


def circular(r):
    return math.acos(r) - r * sqrt(1 - r * r) if r < 1 else 0.0


def arc_cosine(x, y):
    return pi - math.acos(max(-1, min(1, x @ y / sqrt((x @ x) * (y @ y)))))


def days(x, y):
    return exp(-(min(abs(x - y), 365 - abs(x - y)) ** 2) / 3300)


VALID = {
    "min": (min, POSITIVE),
    "min/max": (lambda x, y: min(x, y) / max(x, y), POSITIVE),
    "geometric series": (lambda x, y: 1 / (1 - x * y), UNIT),
    "2^xy to 10": (lambda x, y: 2 ** (x * y), kc.Integers(0, 10)),
    "2^xy": (lambda x, y: 2 ** (x * y), kc.Integers(0)),
    "2.0^xy": (lambda x, y: 2.0 ** (x * y), kc.Integers(0)),
    "2^xy, reals": (lambda x, y: 2 ** (x * y), kc.Reals(1, 0, 10)),
    "cos(x-y)": (lambda x, y: cos(x - y), R),
    "gcd": (math.gcd, N),
    "gcd/lcm": (lambda x, y: math.gcd(x, y) / math.lcm(x, y), N),
    "Jaccard": (lambda s, t: len(s & t) / len(s | t), SETS),
    "power 1.5": (radial(lambda r: exp(-(r**1.5))), R),
    "triangle": (radial(triangle), R),
    "periodic": (lambda x, y: exp(-2 * sin(pi * (x - y)) ** 2), R),
    "cubic": (inner(lambda t: (t + 1) ** 3), R3),
    "Gaussian": (radial(lambda r: exp(-r * r)), R),
    "Gaussian, 50 points": (radial(lambda r: exp(-r * r)), np.linspace(0, 1, 50)),
    "narrow Gaussian": (radial(lambda r: exp(-r * r), 1e-6), R2),
    "Hilbert": (lambda x, y: 1 / (x + y), POSITIVE),
    "Hilbert, fractions": (lambda x, y: Fraction(1, x + y), N),
    "factorial": (lambda x, y: math.factorial(x + y), kc.Integers(0)),
    "min of big integers": (min, kc.Integers(BIG, BIG + 20)),
    "bridge": (lambda x, y: min(x, y) - x * y, kc.Reals(1, 0, 1)),
    "sinc": (radial(lambda r: sin(r) / r if r else 1), R),
    "undefined at 0": (inner(lambda t: (exp(t) - 1) / t), R),
    "circular": (radial(circular), R2),
    "delta": (lambda x, y: x == y, R),
    "zero": (lambda x, y: 0.0, R),
    "prefix": (lambda s, t: sum(s[:i] == t[:i] for i in range(min(len(s), len(t)) + 1)), AB),
    "2^intersection": (lambda s, t: 2 ** len(s & t), SETS),
    "complex for x < 0": (lambda x, y: x**0.5 * y**0.5 if x > 0 < y else 1j, R),
    "NaN for x < 0": (lambda x, y: np.log(x) * np.log(y), R),
    "arc-cosine": (arc_cosine, R2),
    "arcsine": (lambda x, y: math.asin(x * y / sqrt((1 + x * x) * (1 + y * y))), R),
    "chirp": (lambda x, y: cos(x * x - y * y), R),
    # Cancellation.
    "expanded square": (expanded, R),
    "expanded square at 1e4": (expanded, kc.Reals(1, 1e4, 1e4 + 10)),
    "expanded square at 1e8": (expanded, kc.Reals(1, 1e8, 1e8 + 10)),
    "expanded square, Unix times": (expanded, kc.Reals(low=1.7e9)),
    "expanded square, integers": (lambda x, y: expanded(x / 7, y / 7), kc.Integers(10**8)),
    "fractional Brownian": (lambda x, y: abs(x) ** 1.9 + abs(y) ** 1.9 - abs(x - y) ** 1.9, R),
    "polarisation": (lambda x, y: (x + y) ** 2 - x * x - y * y, R),
    "difference of squares": (inner(lambda t: (t + 1) ** 2 - t * t - 1), R),
    "pinned cosine": (lambda x, y: 0.3 * (1 - cos(x) - cos(y) + cos(x - y)), R),
    "posterior": (lambda x, y: exp(-((x - y) ** 2)) - exp(-((x - 1) ** 2) - (y - 1) ** 2), R),
    "offset, wide": (inner(lambda t: 0.144 * ((1e8 + t) - 1e8), 2805), kc.Reals(1, -6e4, 6e4)),
    "cosh - 1": (inner(lambda t: 3.3 * (cosh(t) - 1), 0.17273264755290427), R),
    "offset": (lambda x, y: (1e8 + x * y) - 1e8, R),
    "exp - 1 near 0": (inner(lambda t: exp(t) - 1), kc.Reals(1, 0, 1e-6)),
    "exp - 1 on a list": (inner(lambda t: exp(t) - 1), np.linspace(0, 1e-6, 20)),
    "exp - 1 on integers": (inner(lambda t: exp(t) - 1, 1e6), N),
    "exp - 1 - t on integers": (inner(lambda t: exp(t) - 1 - t, 1000), N),
    "exp - 1 - t near 0": (inner(lambda t: exp(t) - 1 - t), kc.Reals(1, 0, 1e-3)),
    "geometric sum": (inner(lambda t: (1 - t**3) / (1 - t)), UNIT),
    "geometric sum, list": (inner(lambda t: (1 - t**5) / (1 - t)), 1 - np.arange(1, 9) * 1.1e-9),
    "offset, list": (lambda x, y: 0.2 * ((1e8 + x * y) - 1e8), np.linspace(0.001, 0.1, 20)),
    "offset, small integers": (lambda x, y: 0.2 * ((1e13 + x * y / 70) - 1e13), kc.Integers(1, 9)),
    "Fejér, list": (radial(fejer), np.linspace(0, 1e-5, 20)),
    "Fejér, list with one digit left": (radial(fejer), np.array([0, 2.1, 2.3, 31, 47, 90]) * 1e-8),
    "Fejér, list with no digit left": (radial(fejer), [1e-6, 1.3e-5, 1.3004e-5, 4e-5]),
    "Fejér, integers": (lambda x, y: fejer((x - y) / 3e5), kc.Integers(1, 100)),
    # Integers that wrap around.
    "np.dot of integers": (lambda x, y: (np.dot(x, y) + 1) ** 2, kc.Integers(0)),
    "np.dot of integers, disguised": (lambda x, y: 0.5 * (np.dot(x, y) + 1) ** 9, kc.Integers(0)),
    "gcd times np.dot": (lambda x, y: 0.5 * np.dot(x, y) ** 7 * math.gcd(x, y), N),
    "powers of counts": (lambda s, t: np.dot(len(s), len(t)) ** 15, AB),
    "cast to int16": (lambda x, y: np.int16([x, 1]) @ np.int16([y, 1]), kc.Integers(150, 300)),
    # Overflow and underflow on the way to a modest value.
    "normalised exp": (lambda x, y: exp(x * y) / sqrt(exp(x * x) * exp(y * y)), R),
    "normalised exp, NumPy": (lambda x, y: np.exp(x * y) / np.sqrt(np.exp(x * x + y * y)), R),
    "factored Gaussian": (lambda x, y: exp(-x * x) * exp(-y * y) * exp(2 * x * y), R),
    "vanishing": (lambda x, y: exp(-x * x - y * y), R),
    # Single precision.
    "float32": (lambda x, y: np.exp(-(f32(x - y) ** 2)), R),
    "float32, disguised": (lambda x, y: 0.3 * float(f32(exp(-((x - y) ** 2)))), R),
    "float32, disguised, narrow": (
        lambda x, y: 335 * float(f32(exp(-((x - y) ** 2)))),
        kc.Reals(1, 6.6333, 6.6348),
    ),
    "float32, list": (lambda x, y: 0.3 * float(f32(cos(x - y))), np.linspace(0, 1, 50)),
    "float32, expanded": (expanded32, R),
    "float32, expanded at 1e4": (expanded32, kc.Reals(1, 1e4, 1e4 + 10)),
    "float32, expanded, list": (expanded32, np.linspace(0, 10, 60)),
}
INVALID = {
    "min": (min, R),
    "max": (max, POSITIVE),
    "lcm": (math.lcm, N),
    "log(1+xy)": (lambda x, y: log(1 + x * y), POSITIVE),
    "cos(x+y)": (lambda x, y: cos(x + y), R),
    "power 2.1": (radial(lambda r: exp(-(r**2.1))), R),
    "power 2.001": (radial(lambda r: exp(-(r**2.001))), R),
    "parabola": (radial(lambda r: max(0, 1 - r * r)), R),
    "triangle in 2-D": (radial(triangle), R2),
    "triangle in 5-D": (radial(triangle), kc.Reals(5)),
    "triangle in a square": (radial(triangle, 0.13), kc.Reals(2, 0, 1)),
    "edit distance": (lambda s, t: exp(-edit(s, t)), AB),
    "edit distance, DNA": (lambda s, t: exp(-edit(s, t) / 2), kc.Strings("ACGT")),
    "time warping": (lambda s, t: exp(-warp(s, t)), SEQUENCES),
    "periodic in 2-D": (radial(lambda r: exp(-2 * sin(pi * r) ** 2)), R2),
    "cosine in 2-D": (radial(cos), R2),
    "t - t²": (inner(lambda t: t - t * t), R2),
    "tanh(xy+1)": (inner(lambda t: tanh(t + 1)), R),
    "asymmetric": (lambda x, y: exp(-((x - y) ** 2)) + 0.1 * (x - y), R),
    "slightly asymmetric": (lambda x, y: exp(-((x - y) ** 2)) + 1e-7 * sin(x - y), R),
    "asymmetric in 3-D": (lambda x, y: x @ y + 0.01 * x[2] * y[1], R3),
    "asymmetric on sets": (lambda s, t: len(s & t) / len(s), SETS),
    "distance": (radial(lambda r: r), R),
    "minus distance": (radial(lambda r: -r), R3),
    "multiquadric": (radial(lambda r: sqrt(1 + r * r)), R),
    "box": (radial(lambda r: float(r < 1)), R),
    "sum": (lambda x, y: x + y, POSITIVE),
    "|xᵀy|": (inner(abs), R2),
    "relu": (inner(lambda t: max(t, 0.0)), R3),
    "root": (inner(lambda t: sqrt(1 + t)), R),
    "power 2.5": (inner(lambda t: (1 + t) ** 2.5), POSITIVE),
    "xy - 1e-6": (lambda x, y: x * y - 1e-6, R),
    "1/(1+xy)": (lambda x, y: 1 / (1 + x * y), UNIT),
    "2^-xy": (lambda x, y: 2.0 ** (-x * y), N),
    "exp(r²)": (radial(lambda r: exp(r * r)), R),
    "1/(1+r⁴)": (radial(lambda r: 1 / (1 + r**4)), R),
    "Gaussian of the 1-norm": (lambda x, y: exp(-(np.abs(x - y).sum() ** 2)), R2),
    "Laplacian of the max-norm": (lambda x, y: exp(-np.abs(x - y).max()), R3),
    "Gaussian minus a little": (radial(lambda r: exp(-r * r) - 1e-6 * exp(-4 * r * r)), R),
    "cut-off Gaussian": (radial(lambda r: exp(-r * r) * (r < 3)), R),
    "tiny max": (lambda x, y: 1e-30 * max(x, y), POSITIVE),
    "huge max": (lambda x, y: 1e200 * max(x, y), POSITIVE),
    "max, shifted": (max, kc.Reals(1, 1e6, 1e6 + 1)),
    "max, narrow": (max, kc.Reals(1, 0, 1e-20)),
    "max, far out": (max, kc.Reals(low=1e20)),
    "max of two": (lambda x, y: float(max(x, y)), [0.0, 1.0]),
    "max of big integers": (max, kc.Integers(BIG, BIG + 20)),
    "max beyond floats": (max, kc.Integers(10**400)),
    "power 3, Unix times": (radial(lambda r: exp(-(r**3))), kc.Reals(1, 1.7e9, 1.7e9 + 60)),
    "power 3, wide, integers": (lambda x, y: exp(-(abs((x - y) / 1e6) ** 3)), N),
    "days of the year": (days, kc.Reals(1, 0, 365)),
    "days of the year, integers": (days, kc.Integers(1, 365)),
    "days of the year, list": (days, np.linspace(0.1, 346.85, 20)),
    "angles": (
        lambda x, y: exp(-(min(abs(x - y), 2 * pi - abs(x - y)) ** 2)),
        kc.Reals(1, -pi, pi),
    ),
    "max in NumPy's integers": (np.maximum, N),
    "max of digits": (lambda x, y: max(int(str(x)[-1]), int(str(y)[-1])), N),
    "power 3, crowded list": (radial(lambda r: exp(-(r**3))), np.linspace(0.01, 0.3, 15)),
    "triangle in 2-D, list": (
        radial(triangle),
        list(itertools.product(0.7 * np.arange(6), repeat=2)),
    ),
    "similar labels": (lambda x, y: 0.9 if {x, y} == {1, 2} else 1.0, [1, 2, 3]),
    "a table of floats": (lambda x, y: {0.1: 1, 0.3: 2}[max(x, y)] / 3, [0.1, 0.3]),
    "2^xy - 2": (lambda x, y: 2 ** (x * y) - 2, N),
    "neighbours": (lambda x, y: abs(x - y) <= 1, kc.Integers(-5, 5)),
    "tanh in float32": (lambda x, y: np.tanh(f32(x * y)), R),
    "power 3 in float32": (lambda x, y: np.exp(-(abs(f32(x - y)) ** 3)), R),
    "union": (lambda s, t: len(s | t), SETS),
    "overlap coefficient": (lambda s, t: len(s & t) / min(len(s), len(t)), SETS),
    "substring": (lambda s, t: s in t or t in s, AB),
}
for w in (1e-6, 1, 1e6):
    VALID |= {
        f"Fejér, width {w}": (radial(fejer, w), R),
        f"exp - 1 - t, width {w}": (inner(lambda t: exp(t) - 1 - t, w), R),
        f"cosh - 1 - t²/2, width {w}": (inner(lambda t: cosh(t) - 1 - t * t / 2, w), R),
        f"-log(1-t)/t, width {w}": (inner(lambda t: -log(1 - t) / t, w), kc.Reals(1, 0, w)),
    }
for w in (1e-6, 3.7e5):
    INVALID |= {
        f"power 2.1, width {w}": (radial(lambda r: exp(-(r**2.1)), w), R),
        f"triangle in 2-D, width {w}": (radial(triangle, w), R2),
        f"log(1+t), width {w}": (inner(lambda t: log(1 + t), w), POSITIVE),
        f"periodic in 2-D, width {w}": (radial(lambda r: exp(-2 * sin(r) ** 2), w), R2),
    }


def inside(x, domain):
    if isinstance(domain, kc.Reals):
        if domain.dim == 1:
            return type(x) is float and domain.low < x < domain.high
        return len(x) == domain.dim and all(domain.low < c < domain.high for c in x.tolist())
    if isinstance(domain, kc.Integers):
        return type(x) is int and domain.low <= x <= (domain.high or x)
    return set(x) <= set(domain.alphabet) if isinstance(domain, kc.Strings) else x in domain


@pytest.mark.parametrize("name", VALID)
def test_a_kernel_is_never_refuted(name):
    assert kc.check(*VALID[name]).status == "undecided"


@pytest.mark.parametrize("name", INVALID)
def test_a_counterexample_holds_as_computed_and_as_printed(name):
    k, domain = INVALID[name]
    verdict = kc.check(k, domain)
    assert verdict.status == "refuted"
    points, a = verdict.points, verdict.weights
    assert all(inside(x, domain) for x in points)
    K = np.array([[Fraction(np.array(k(x, y)).item()) for y in points] for x in points])
    assert (verdict.matrix == K).all()
    if "asymmetric" in name:
        assert a is None and K[0, 1] != K[1, 0]
        assert len(set(re.findall(r"k\(., .\) = (\S+?)\.?(?: |$)", str(verdict)))) == 2
        return
    a = a.astype(object)
    assert a @ K @ a < 0
    if len(a) > 6:
        total = re.search(r"aᵀKa = (\S+) < 0", str(verdict))[1]
        assert float(Fraction(total) / (a @ K @ a)) == pytest.approx(1, abs=0.005)
        return
    printed = re.search(r"K = (.*)\n  a = |k\(x, x\) = (\S+)", str(verdict), re.DOTALL)
    on_paper = np.reshape([Fraction(v) for v in (printed[1] or printed[2]).split()], K.shape)
    assert float((a @ on_paper @ a) / (a @ K @ a)) == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize(
    "domain",
    [UNIT, POSITIVE, kc.Reals(2, 1e6, 1e6 + 1e-3), kc.Reals(high=-3), kc.Integers(-3, 2000), AB],
    ids=str,
)
def test_calls_stay_inside_the_domain_and_are_bounded(domain):
    seen = {}

    def noisy(x, y):  # whose false defects make the search nudge its points
        seen[id(x)], seen[id(y)] = x, y
        calls.append(1)
        return 1 + 1e-9 * rng.random()

    calls, rng = [], np.random.default_rng(0)
    assert kc.check(noisy, domain).status == "undecided"
    assert all(inside(x, domain) for x in seen.values())
    assert len(calls) < 200_000
