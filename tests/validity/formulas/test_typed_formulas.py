"""Verdicts on typed formulas, from the text to what is printed."""

import math
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.formulas import decide
from kerncourse.validity.formulas.work import OutOfWork

LINE = kc.Reals()
SPACE = kc.Reals("d")
SETS = kc.Sets()


@pytest.mark.parametrize(
    ("text", "domain", "where"),
    [
        ("x^T y + 1", SPACE, ""),
        (r"\exp(-\|x - y\|^2 / 2\sigma^2)", SPACE, "sigma > 0"),
        ("x^T y / (||x|| ||y||)", SPACE, "x != 0"),
        ("(x^T y + c)^p", SPACE, "c >= 0, p in N"),
        ("a k_1", SPACE, "a > 0"),
        ("a + b k1(x, y) + c k1(x, y)^2", SPACE, "a, b, c >= 0"),
        ("Σ min(xᵢ, yᵢ)", kc.Reals("d", low=0), ""),
        ("Π (1 + xᵢyᵢ)", SPACE, ""),
        ("xᵀAy", SPACE, "A psd"),
        ("[x = y]", LINE, ""),
        ("[xy > 0]", LINE, ""),
        (r"2^{|A \cap B|}", SETS, ""),
        ("P(A ∩ B) − P(A)P(B)", SETS, ""),
        ("1/(1 − xᵀy)", SPACE, "norm(x) < 1"),
        ("min(x, y)", LINE, "x >= 0"),
        ("exp(-abs(sqrt(x)-sqrt(y)))", kc.Reals(1, 0, 2), ""),
        ("pi-abs(pi*x-pi*y)", kc.Reals(1, 0, 1), ""),
        ("dot(x,y)/(dot(x,x)+dot(y,y)-dot(x,y))", [(1, 0), (0, 1), (1, 1)], ""),
        ("x*y", np.arange(3), ""),
    ],
)
def test_a_kernel_is_proved(text, domain, where):
    verdict = kc.check(text, domain, where=where)
    assert verdict.status == "proved" and verdict.proof


@pytest.mark.parametrize(
    ("text", "domain", "where", "function", "choice"),
    [
        ("[x ≠ y]", LINE, "", lambda x, y: x != y, ""),
        ("|A △ B|", SETS, "", lambda A, B: len(A ^ B), ""),
        ("Σ cos(xᵢ) yᵢ", SPACE, "", lambda x, y: math.cos(x) * y, "d = 1"),
        ("arctan(x*y)", LINE, "", lambda x, y: math.atan(x * y), ""),
        ("exp(-|x - y|^p)", LINE, "p > 2", lambda x, y: math.exp(-(abs(x - y) ** 3)), "p = 3"),
        ("sqrt(1 + x^T y)", SPACE, "norm(x) = 1", lambda x, y: math.sqrt(1 + x @ y), "d = 2"),
        ("k1 - k2", LINE, "", lambda x, y: -1, "k1(x, y) = 0, k2(x, y) = 1"),
        (
            "max(0, 1 - ||x - y||)",
            SPACE,
            "",
            lambda x, y: max(0, 1 - np.linalg.norm(x - y)),
            "d = 2",
        ),
        (
            "max(0, min(1, x-y), min(x*y, max(2, x)))",
            kc.Reals(1, 0, 1),
            "",
            lambda x, y: max(0, min(1, x - y), min(x * y, max(2, x))),
            "",
        ),
        (
            "1/max(1+abs(x-70)+abs(y-70), 9*0**(abs(x-70)+abs(y-70)))",
            kc.Integers(0),
            "",
            lambda x, y: 1 / 9 if x == y == 70 else 1 / (1 + abs(x - 70) + abs(y - 70)),
            "",
        ),
    ],
)
def test_a_counterexample_holds_for_the_function_itself(text, domain, where, function, choice):
    verdict = kc.check(text, domain, where=where)
    assert (verdict.status, verdict.choice) == ("refuted", choice)
    K = np.array([[function(x, y) for y in verdict.points] for x in verdict.points], dtype=float)
    assert verdict.matrix == pytest.approx(K)
    a = verdict.weights
    assert K[0, 1] != K[1, 0] if a is None else a @ K @ a < 0


@pytest.mark.parametrize(
    ("text", "domain"),
    [
        ("min(9, max(1, x), max(y, min(0, x)))", kc.Reals(1, 1, 9)),
        ("(exp(x*y/2**110) - 1 - x*y/2**110)*exp(170) - x**2*y**2", LINE),
        ("(x*y + 1e9)**2 - 1e18", LINE),
    ],
)
def test_a_kernel_in_disguise_is_not_refuted(text, domain):
    assert kc.check(text, domain).status != "refuted"


def test_a_faint_defect_is_printed_legibly():
    assert "= -1e-30 < 0" in str(kc.check("(x*y+1e9)**2-1e18-2e9*x*y-1e-30", LINE))


def test_a_defect_that_floats_would_lose_stays_in_fractions():
    verdict = kc.check("1 + 1e-40 [x != y]", LINE)
    assert verdict.weights @ verdict.matrix @ verdict.weights == Fraction(-2, 10**40)


@pytest.mark.parametrize(
    ("text", "choice", "condition"),
    [
        ("c + xᵀy", "d = 1, c = -1", "c ≥ 0"),
        ("xᵀAy", "d = 1, A = ((-1))", "A positive semidefinite"),
        ("exp(-a ||x - y||^2)", "d = 1, a = -1", "a ≥ 0"),
    ],
)
def test_for_which_values_both_halves_are_said(text, choice, condition):
    verdict = kc.check(text, SPACE)
    assert (verdict.status, verdict.choice, verdict.condition) == ("refuted", choice, condition)
    assert f"Choose {choice}." in str(verdict)
    assert f"But it is a kernel for {condition}:\n1. " in str(verdict)


def test_the_condition_says_only_what_is_new():
    assert kc.check("a x y + c", LINE, where="0 <= a").condition == "c ≥ 0"


def test_a_parameter_in_a_denominator_is_taken_not_to_be_zero():
    assert str(kc.check("xy / s^2", LINE)).startswith(
        "Proved: x*y/s^2 is a kernel on ℝ, for s ≠ 0."
    )
    assert kc.check("xy / s^2 if s != 0 else -1", LINE).choice == "s = 0"


def test_conditions_that_no_value_meets_are_refused():
    with pytest.raises(
        ValueError, match="No values were found that meet the conditions c > 1, c < 0"
    ):
        kc.check("c x y", LINE, where="c > 1, c < 0")


@pytest.mark.parametrize(
    ("text", "where", "claim"),
    [
        ("x y", "", "Proved: x*y is a kernel on ℝ."),
        ("-x y", "", "Refuted: -x*y is not a kernel on ℝ."),
        ("c x y", "c < 1", "Refuted: c*x*y need not be a kernel on ℝ, for c < 1."),
        ("x y", "x^2 < 0", "Undecided: x*y may or may not be a kernel on ℝ with x^2 < 0."),
    ],
)
def test_the_first_line_claims_what_was_shown(text, where, claim):
    assert str(kc.check(text, LINE, where=where)).splitlines()[0] == claim


@pytest.mark.parametrize(
    ("text", "domain", "where"),
    [
        ("x^T ((1 + norm(x)^2) A)^{-1} y", kc.Reals(2), "A pd"),
        ("x y - 1", LINE, "k1(x, x) = 1"),
        ("x^T y - 1", SPACE, "f(1) > 0, f function"),
    ],
)
def test_a_point_under_an_inverse_or_a_name_only_in_where_gets_a_verdict(text, domain, where):
    assert kc.check(text, domain, where=where).status == "refuted"


def test_a_plain_counterexample_is_found_however_few_seconds_are_allowed():
    assert kc.check("1 - 2 [c = 100]", LINE, seconds=1e-9).status == "refuted"


def test_only_a_search_that_was_cut_short_says_so():
    assert "cut short" in str(kc.check("x y", LINE, seconds=1e-9))
    assert "cut short" not in str(kc.check("x y", LINE, where="x^2 < 0"))


def test_no_stage_may_take_the_whole_of_the_ten_seconds(monkeypatch):
    allowances = []

    def out_of_work(seconds, task):
        allowances.append(seconds)
        raise OutOfWork

    monkeypatch.setattr(decide, "within", out_of_work)
    assert kc.check("x y", LINE).status == "undecided"
    assert 0 < min(allowances) <= max(allowances) < 10


def test_a_fault_in_the_prover_is_reported_and_is_no_verdict(monkeypatch):
    monkeypatch.setattr(decide, "prove", lambda problem: {}["missing"])
    verdict = kc.check("xy", LINE)
    assert verdict.status == "undecided" and "KeyError" in str(verdict)


def test_formulas_need_neither_scipy_nor_a_thread():
    script = """
import sys, threading
sys.modules.update(scipy=None, sklearn=None, joblib=None)
threading.Thread = None
import kerncourse as kc
print(kc.check("exp(-norm(x - y)^2)", kc.Reals("d")).status, kc.check("x + y", [1, 2]).status)
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["proved", "refuted"]
