import warnings

import pytest

import kerncourse as kc
from kerncourse.validity.domains import Sets
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.proof import MismatchWarning
from kerncourse.validity.formulas.proof.setting import settings

DOMAINS = {
    "ℝ": kc.Reals(),
    "ℝ²": kc.Reals(2),
    "ℝ²⁰": kc.Reals(20),
    "ℝᵈ": kc.Reals("d"),
    "ℕ": kc.Integers(1),
    "ℕ₀": kc.Integers(0),
    "ℤ": kc.Integers(-100, 100),
    "sets": Sets(),
}


@pytest.fixture(autouse=True)
def a_mismatch_fails():
    with warnings.catch_warnings():
        warnings.simplefilter("error", MismatchWarning)
        yield


@pytest.fixture
def pose():
    """The problem for "formula | domain | conditions". The domain is ℝ unless one is named."""

    def problem(case):
        text, domain, where = [*case.split(" | "), "", ""][:3]
        return read(text, DOMAINS[domain or "ℝ"], where)

    return problem


@pytest.fixture
def state(pose):
    """The first setting of such a problem: its formula as a term, and its space."""
    return lambda case: next(settings(pose(case)))
