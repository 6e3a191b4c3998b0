"""A true kernel is not refuted because its integers wrap around."""

from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

import kerncourse as kc

ROWS = np.array([[60000, 1], [50000, 3], [2, 70000]])
Pair = namedtuple("Pair", "u v")
CONTAINERS = {
    "table": (lambda X: X, lambda x: x),
    "frame": (pd.DataFrame, lambda x: x),
    "arrays": (list, lambda x: x),
    "series": (lambda X: [pd.Series(x) for x in X], lambda x: x.to_numpy()),
    "tuples": (lambda X: [tuple(x) for x in X], np.array),
    "named tuples": (lambda X: [Pair(*x) for x in X], lambda x: np.array([x.u, x.v])),
    "lists": (lambda X: X.tolist(), np.array),
    "nested": (lambda X: [("a", {"row": x}) for x in X], lambda x: x[1]["row"]),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("kind", ["int8", "uint8", "int16", "uint16", "int32", "int64", "uint64"])
def test_overflow_refutes_nothing_in_any_width_or_container(kind, container):
    pack, row = CONTAINERS[container]
    X = np.random.default_rng(0).integers(0, min(np.iinfo(kind).max, 10**9), (6, 2)).astype(kind)
    assert kc.check(lambda x, y: float((row(x) @ row(y) + 1) ** 2), pack(X)).status == "undecided"


def test_the_verdict_says_that_integers_overflow():
    verdict = kc.check(lambda x, y: (np.dot(x, y) + 1) ** 2, ROWS.tolist())
    assert "not believed: fixed-width integers overflow" in str(verdict)
    assert kc.check(lambda x, y: (x @ y + 1) ** 2, ROWS).status == "undecided"


def test_boolean_rows_are_counted():
    rows = np.array([[1, 1], [1, 0], [0, 1]], dtype=bool)  # NumPy's product is "any", no kernel
    assert kc.check(np.dot, rows).status == "undecided"


def test_overflow_is_seen_in_a_function_that_refuses_floats():
    assert kc.check(lambda x, y: 0.5 * ((x >> 0) @ y + 1) ** 2, ROWS).status == "undecided"


def test_integer_rows_still_refute():
    assert kc.check(lambda x, y: abs(x - y).sum(), ROWS).status == "refuted"


@pytest.mark.parametrize(("value", "status"), [(-63, "refuted"), (-64, "undecided")])
def test_a_value_that_nearly_fills_its_type_is_not_believed(value, status):
    assert kc.check(lambda x, y: np.int8(value), ["a"]).status == status
