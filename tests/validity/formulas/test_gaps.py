"""Places where a formula has no value, and what a verdict says of them."""

import pytest

import kerncourse as kc
from kerncourse.validity.formulas.gaps import find_gap
from kerncourse.validity.formulas.language import read

LINE = kc.Reals()


def gap_of(text):
    return find_gap(read(text, LINE), text)


@pytest.mark.parametrize(
    ("text", "x", "y"),
    [
        ("1/(x y)", 0, 0),
        ("sqrt(x y + x)/(x - 2)", 2, 2),
        ("1/(x + y - 200)", 100, 100),
        ("sqrt(x y)", 1, -1),
        ("1/(x - y - 1)", 0, -1),
    ],
)
def test_the_simplest_gap_is_found_and_the_diagonal_comes_first(text, x, y):
    gap = gap_of(text)
    assert (gap.x, gap.y) == ((x,), (y,))
    assert gap.is_at_origin is (x == y == 0)


@pytest.mark.parametrize("text", ["x y", "sign(sin(pi x))", "exp(10^5 x y)"])
def test_a_value_that_is_merely_hard_to_compute_is_no_gap(text):
    assert gap_of(text) is None


def test_a_gap_may_open_only_for_some_choice():
    assert gap_of("sqrt(c + x^2)").choice.values == {"c": -1}


@pytest.mark.parametrize("text", ["sin(x - y)/(x - y)", "log(-1 - x^2)"])
def test_a_formula_with_no_value_on_the_diagonal_is_refused(text):
    with pytest.raises(ValueError, match="no real value at x = y on ℝ"):
        kc.check(text, LINE)


@pytest.mark.parametrize("text", ["1/(x - y + [c = 77])", "1/(x - y + [k1(x, y) = 77])"])
def test_it_is_not_refused_if_another_choice_may_give_it_values(text):
    assert gap_of(text).is_at_origin


@pytest.mark.parametrize(
    ("text", "domain", "place", "condition"),
    [
        ("1/(x y)", LINE, "x = 0, y = 0", "x ≠ 0"),
        ("x^T y / (||x|| ||y||)", kc.Reals("d"), "d = 1, x = 0, y = 0", "norm(x) > 0"),
        ("1/(|A| |B|)", kc.Sets(), "A = {}, B = {}", "size(A) > 0"),
        ("1/((x - 1)(y - 1))", [0, 1, 2], "x = 1, y = 1", ""),
    ],
)
def test_the_gap_is_named_and_the_rest_is_proved_if_it_is_the_origin(
    text, domain, place, condition
):
    verdict = kc.check(text, domain)
    assert (verdict.status, verdict.condition) == ("undecided", condition)
    assert f"It has no value here, so leave this out with where: {place}" in str(verdict)
    assert bool(verdict.proof) is bool(condition)


def test_a_gap_that_a_condition_on_a_parameter_closes_is_reported_with_it():
    verdict = kc.check("sqrt(c + x^2) sqrt(c + y^2)", [0, 1, 2])
    assert (verdict.status, verdict.condition) == ("undecided", "c ≥ 0")
    assert "c = -1, x = 0, y = 0" in str(verdict)


def test_a_gap_does_not_keep_a_formula_from_being_refuted_elsewhere():
    assert kc.check("exp(-|1e6 (x - y)|^3) / (x y)", LINE, seconds=2).status == "refuted"
