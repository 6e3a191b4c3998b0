"""The domains: what they accept, and how they are written."""

import math
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.domains import Listed


@pytest.mark.parametrize(
    ("domain", "text"),
    [
        (kc.Reals(), "ℝ"),
        (kc.Reals(2.0), "ℝ^2"),
        (kc.Reals("d", low=0), "(0, ∞)^d"),
        (kc.Reals(np.int8(3), high=-0.5), "(-∞, -0.5)^3"),
        (kc.Reals(1, Fraction(1, 4), 1), "(0.25, 1)"),
        (kc.Integers(-3), "the integers from -3"),
        (kc.Integers(2, 2), "the integers from 2 to 2"),
        (kc.Strings("abba"), "the strings over 'ab'"),
        (kc.Strings({"G", "A"}), "the strings over 'AG'"),
        (kc.Sets(), "the finite sets"),
        (Listed([1]), "the 1 given point"),
        (Listed([1, 2]), "the 2 given points"),
    ],
)
def test_a_domain_is_written_as_in_the_book(domain, text):
    assert str(domain) == text


@pytest.mark.parametrize("dim", ["", "dd", "2", "δ", True, None, [2]])
def test_a_dimension_is_a_number_or_one_latin_letter(dim):
    with pytest.raises(TypeError, match="dim .the first argument. must be a number, or a letter"):
        kc.Reals(dim)


@pytest.mark.parametrize("dim", [0, -1, 0.5, 1.5, math.inf, math.nan])
def test_a_dimension_is_whole_and_positive(dim):
    with pytest.raises(ValueError, match="must be a whole number, at least 1"):
        kc.Reals(dim)


@pytest.mark.parametrize(
    ("kind", "low", "high", "error", "words"),
    [
        (kc.Reals, 2, 2, ValueError, "low must be below high"),
        (kc.Reals, 2, 1, ValueError, "low must be below high"),
        (kc.Reals, math.nan, 1, ValueError, "low must be below high"),
        (kc.Reals, 0, 10**400, ValueError, "must fit a float"),
        (kc.Reals, "0", 1, TypeError, "must be numbers"),
        (kc.Reals, 0, None, TypeError, "must be numbers"),
        (kc.Integers, 2, 1, ValueError, "low must not exceed high"),
        (kc.Integers, 0.5, None, TypeError, "must be integers"),
        (kc.Integers, 0, math.inf, TypeError, "must be integers"),
    ],
)
def test_bad_ends_are_named(kind, low, high, error, words):
    with pytest.raises(error, match=words):
        kind(low=low, high=high)


@pytest.mark.parametrize("alphabet", ["", [], ["ab"], ["a", ""], [1, 2], 2, None])
def test_an_alphabet_holds_single_characters(alphabet):
    with pytest.raises(ValueError, match="alphabet must hold characters"):
        kc.Strings(alphabet)


def test_the_ends_may_be_any_kind_of_number():
    assert kc.check(max, kc.Reals(1, Fraction(1, 3), np.float32(3))).status == "refuted"
    assert kc.check(math.gcd, kc.Integers(np.int8(120), np.int8(127))).status == "undecided"
