"""Beside its result, a kernel needs memory in proportion to its input, whatever its shape."""

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.kernels.automaton import SuffixAutomaton
from tools.memory import peak_bytes

MIB = 2**20
G = kc.Gaussian(1)


def text(letters, alphabet_size, seed=0):
    codes = np.random.default_rng(seed).integers(alphabet_size, size=letters)
    return "".join(chr(0x4E00 + code) for code in codes)


@pytest.mark.parametrize("rows, columns", [(700, 700), (100, 4900), (4900, 100)])
def test_a_gaussian_matrix_needs_no_second_one(rows, columns):
    X = np.random.default_rng(0).normal(size=(rows, 5))
    Y = np.random.default_rng(1).normal(size=(columns, 5))
    assert peak_bytes(lambda: G.gram(X, Y)) < 1.7 * 8 * rows * columns


def test_a_prediction_never_holds_the_matrix():
    X = np.random.default_rng(0).normal(size=(200, 2))
    centres = np.tile(X, (12, 1))
    peak = peak_bytes(lambda: G._weighted_sum(X, centres, np.ones(len(centres))))
    assert peak < 8 * len(X) * len(centres) / 3


def test_an_automaton_needs_no_table_of_all_states_and_letters():
    string = text(3000, 2000)  # such a table would take over 30 MiB
    assert peak_bytes(lambda: SuffixAutomaton([string])) < 3 * MIB


def test_short_strings_are_not_padded_to_the_length_of_a_long_one():
    X = [text(n % 7 + 2, 2, seed=n) for n in range(300)] + [text(20_000, 2)]
    k = kc.Subsequence(2, 0.5)
    k.diag(X[-1:])  # loads what long strings need
    assert peak_bytes(lambda: k.diag(X)) < 4 * MIB


@pytest.mark.parametrize("q, alphabet_size", [(2, 3000), (3, 100), (8, 4), (20, 2)])
def test_subsequences_are_not_listed_where_they_far_outnumber_the_letters(q, alphabet_size):
    X = [text(120, alphabet_size, seed) for seed in range(2)]
    k = kc.Subsequence(q, 0.9)
    assert peak_bytes(lambda: k.gram(X)) < MIB / 2
    assert peak_bytes(lambda: k.diag(X)) < MIB / 2
