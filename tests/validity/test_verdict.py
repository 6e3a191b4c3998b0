"""How a verdict is written: with the digits to redo its sum, and with a user's text as text."""

import math
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.verdict import point_text

POSITIVE = kc.Reals(low=0)


def refuted(K, weights, points=None):
    points = points or list(range(len(K)))
    a = None if weights is None else np.array(weights)
    return kc.Verdict("refuted", "k", points=points, weights=a, matrix=np.array(K, dtype=object))


def crowd(n, name=lambda i: i):
    """n points of which any n − 1 fit together."""
    K = np.full((n, n), -1 / (n - 1.5))
    np.fill_diagonal(K, 1)
    return refuted(K, [1] * n, [name(i) for i in range(n)])


def printed_matrix(verdict):
    rows = re.search(r"K = (.*)\n  a = ", str(verdict), re.DOTALL)[1]
    return [row.split() for row in rows.splitlines()]


@pytest.mark.parametrize(
    ("status", "domain", "text"),
    [
        ("proved", "", "Proved: k is a kernel."),
        ("undecided", "", "Undecided: k may or may not be a kernel."),
        ("undecided", "ℝ", "Undecided: k may or may not be a kernel on ℝ."),
    ],
)
def test_the_first_line_states_the_claim(status, domain, text):
    assert str(kc.Verdict(status, "k", domain)) == text


def test_a_pair_is_worked_out_in_full():
    verdict = kc.check(max, POSITIVE)
    assert str(verdict).splitlines()[:5] == [
        "Refuted: max is not a kernel on (0, ∞).",
        "Take the 2 points 1, 2. Their matrix K and the weights a are",
        "  K = 1  2",
        "      2  2",
        "  a = (1, -1)",
    ]
    assert "aᵀKa = 1 · 1 - 2 · 2 + 1 · 2 = -1 < 0" in str(verdict)
    markdown = verdict._repr_markdown_()
    assert r"K = \begin{pmatrix} 1 & 2 \\ 2 & 2 \end{pmatrix}" in markdown
    assert r"a = (1, -1)^\top" in markdown
    assert str(pickle.loads(pickle.dumps(verdict))) == str(verdict)


@pytest.mark.parametrize(
    ("K", "weights", "line"),
    [
        ([[1, -4], [-4, 5]], [3, 2], "9 · 1 + 12 · (-4) + 4 · 5 = -19"),
        ([[-1, 2], [2, -7]], [5, -3], "25 · (-1) - 30 · 2 + 9 · (-7) = -148"),
        ([[1, 2], [3, 1]], [1, -1], "-3"),  # K is not symmetric, so there are no three terms
        ([[1, 2, 2], [2, 1, 2], [2, 2, 1]], [2, -1, -1], "-6"),
        ([[1, 1.11], [1.11, 1]], [123, -125], "15129 · 1 - 30750 · 1.11 + 15625 · 1 = -3378.5"),
        ([[1, 2.01], [2.01, 1]], [123, -127], "15129 · 1 - 31242 · 2.01 + 16129 · 1 = -31538.4"),
    ],
)
def test_the_sum_is_written_out_for_a_symmetric_pair(K, weights, line):
    assert f"So aᵀKa = {line} < 0, which" in str(refuted(K, weights))


@pytest.mark.parametrize(
    ("entry", "printed"),
    [
        ("1.23456", "1.23"),
        ("1.0456", "1.046"),  # 1.05 would make the sum 10% too large
        ("1.0012345", "1.0012"),
        ("1.000000012345", "1.000000012"),
        ("1.0477", "1.05"),  # 4.8% too large
        ("22/21", "1.05"),  # exactly 5%
        ("1.0476", "1.048"),  # 5.04%
    ],
)
def test_the_matrix_has_the_fewest_digits_that_give_the_sum_within_five_percent(entry, printed):
    K = [[1, Fraction(entry)], [Fraction(entry), 1]]
    assert printed_matrix(refuted(K, [1, -1])) == [["1", printed], [printed, "1"]]


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        (1 / 3, "0.333"),
        (0.5, "0.5"),
        (1234.5, "1230"),
        (999_999_999, "999999999"),
        (987_654_321.5, "988000000"),
        (10**9, "1e+9"),
        (1_234_567_890, "1.23e+9"),
        (10**400, "1e+400"),
        (Fraction(1, 10_000), "0.0001"),
        (1e-4, "0.0001"),
        (9.87e-5, "9.87e-5"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_number_has_three_digits_unless_it_is_a_short_integer(value, printed):
    assert f"Then aᵀKa = k(x, x) = -{printed} < 0." in str(refuted([[-value]], [1]))


def test_a_long_integer_is_given_in_full_if_the_sum_needs_it():
    n = 10**12
    K = [[n + 1, n + 2], [n + 2, n + 1]]
    assert printed_matrix(refuted(K, [1, -1]))[0] == ["1000000000001", "1000000000002"]


def test_the_columns_of_a_matrix_line_up():
    assert "  K =    1  -200\n      -200    10\n" in str(refuted([[1, -200], [-200, 10]], [1, 1]))


def test_powers_of_ten_are_typeset():
    verdict = kc.check(lambda x, y: -2.5e-20, [0])
    assert "aᵀKa = k(x, x) = -2.5e-20 < 0" in str(verdict)
    assert r"= -2.5 \cdot 10^{-20} < 0$" in verdict._repr_markdown_()


@pytest.mark.parametrize(
    ("K", "values"),
    [
        ([[1, 4], [2, 8]], "k(x, y) = 4 but k(y, x) = 2."),
        ([[1e9 / 7, 0.12345], [0.54321, 1e9 / 3]], "k(x, y) = 0.123 but k(y, x) = 0.543."),
        ([[1, 0.3000012345], [0.3, 1]], "k(x, y) = 0.3000012 but k(y, x) = 0.3."),
        ([[1, 0.3], [0.3000012345, 1]], "k(x, y) = 0.3 but k(y, x) = 0.3000012."),
    ],
)
def test_an_asymmetry_names_both_values_with_the_digits_that_tell_them_apart(K, values):
    assert f"not symmetric: at the points 0 and 1, {values}" in str(refuted(K, None))


def test_up_to_six_points_come_with_their_matrix():
    assert len(printed_matrix(crowd(6))) == 6
    assert "Take these 7 points" in str(crowd(7))
    assert "Their matrix K is in verdict.matrix" in str(crowd(7))


def test_a_table_is_read_down_its_columns():
    assert str(refuted(-np.eye(7), [1, -2, 3, -4, 5, -6, 70])).splitlines()[2:6] == [
        "  point   a  |  point   a  |  point   a  |  point   a",
        "  0       1  |  2       3  |  4       5  |  6      70",
        "  1      -2  |  3      -4  |  5      -6",
        "Then aᵀKa = -4991 < 0, which no kernel allows. Their matrix K is in verdict.matrix.",
    ]


@pytest.mark.parametrize(
    ("width", "columns"), [(5, 4), (10, 4), (11, 3), (28, 2), (29, 1), (65, 1), (90, 1)]
)
def test_a_table_has_as_many_columns_as_fit_a_narrow_page(width, columns):
    text = str(crowd(28, lambda i: 10 ** (width - 1) + i))
    head, *rows = text.splitlines()[2:-1]
    assert head.count("point") == columns and len(rows) == math.ceil(28 / columns)
    assert sorted(int(x) % 100 for x in re.findall(r"(\d{5,}) +1\b", text)) == list(range(28))
    assert "= -0.528 < 0" in text  # 28 − 28 · 27 / 26.5


@pytest.mark.parametrize(
    ("point", "text"),
    [
        (2.0, "2"),
        (np.float64(0.1), "0.1"),
        (Fraction(1, 3), "1/3"),
        ("2.0", "'2.0'"),
        (np.array([1.0, 0.5]), "(1, 0.5)"),
        (np.array([[1, 2]]), "array([[1, 2]])"),
        (frozenset({10, 9, 2}), "{2, 9, 10}"),
        (set(), "{}"),
    ],
)
def test_a_point_is_written_as_by_hand(point, text):
    assert point_text(point) == text


def test_names_points_and_errors_stay_text():
    def k(x, y):
        return 1 + (x != y)

    k.__name__ = "<b>`$x$`\n# title"
    markdown = kc.check(k, ["*a*", {"$", "_"}])._repr_markdown_()
    assert "`` <b>`$x$` # title ``" in markdown and "`'*a*'`, `{'$', '_'}`" in markdown
    markdown = kc.check(lambda x, y: float(x) * float(y), ["1", "<i>"])._repr_markdown_()
    assert "left out: `ValueError: could not convert string to float: '<i>'`" in markdown


def test_the_points_of_a_table_stay_text():
    assert "> ``````text\n" in crowd(8, lambda i: f"```{i}")._repr_markdown_()


@pytest.mark.parametrize(
    ("n", "tried"),
    [
        (1, "one set of one point"),
        (2, "one set of up to 2 points"),
        (5, "2 sets of up to 5 points"),
    ],
)
def test_undecided_says_what_was_tried(n, tried):
    text = str(kc.check(min, range(1, n + 1)))
    assert f"were tested on {tried}, and" in text
    assert "proves nothing" in text and "left out" not in text and "cut short" not in text
