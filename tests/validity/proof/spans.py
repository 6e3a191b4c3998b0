"""Ranges as a mathematician writes them."""

import sympy as sp

from kerncourse.validity.formulas.proof.ranges import Range


def span(text):
    """The range that is written as "(0, 1]"."""
    low, high = map(sp.sympify, text[1:-1].split(","))
    return Range(low, high, text[0] == "[", text[-1] == "]")
