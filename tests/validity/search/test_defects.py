"""The defect of a matrix, and the short witness that is made of it."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from kerncourse.validity.search.defects import Witness, deepest, eliminate, thin
from kerncourse.validity.search.elimination import exactly

TOLERANCE = 1e-9
HAIR = Fraction(1, 10**30)


def spoilt(n, *groups):
    """The identity, but each group (rows, cosine) has that cosine between any two of its rows."""
    C = np.eye(n)
    for rows, cosine in groups:
        C[np.ix_(rows, rows)] = cosine + (1 - cosine) * np.eye(len(rows))
    return C


def witness_of(K, least=TOLERANCE):
    K = np.array(K, dtype=float)
    s = np.sqrt(np.abs(K.diagonal()))
    C = K / np.outer(s, s)
    thinned, weights = thin(C, s, deepest(C, TOLERANCE), least)
    return Witness.among(range(len(K)), K, thinned.rows, weights)


def depth_of(witness):
    """−aᵀKa, as a share of what it could be if every cosine were 1."""
    a = np.array(witness.weights, dtype=float)
    return -(a @ witness.values @ a) / (np.abs(a) @ np.sqrt(witness.values.diagonal())) ** 2


@pytest.mark.parametrize(
    ("K", "weights", "holds"),
    [
        ([[1, 2], [2, 1]], None, False),
        ([[5, 2], [3, 3]], None, True),
        ([[2, 2], [3, 2]], None, True),
        ([[1, 2], [2, 1]], [1, -1], True),
        ([[1, 1], [1, 1]], [1, -1], False),
        ([[1, 1], [1, 1 + HAIR]], [1, -1], False),
        ([[1, 1], [1, 1 - HAIR]], [1, -1], True),
        ([[1, math.nan], [2, 1]], None, False),
    ],
)
def test_a_witness_holds_only_if_it_shows_a_defect(K, weights, holds):
    assert Witness([0, 1], np.array(K, dtype=object), weights).holds() is holds


@pytest.mark.parametrize(
    ("weights", "points", "reduced"),
    [
        ([1, -2, 3], "abd", [1, -2, 3]),
        ([-4, 6, 2], "abd", [2, -3, -1]),
        ([0, -3, -6], "bd", [1, 2]),
        ([5, 0, 0], "a", [1]),
        (None, "abd", None),
    ],
)
def test_weights_lose_their_zeros_and_common_factor_and_begin_positive(weights, points, reduced):
    table = np.array([[x + y for y in "abcd"] for x in "abcd"])
    witness = Witness.among("abcd", table, [0, 1, 3], weights)
    assert (witness.points, witness.weights) == (list(points), reduced)
    assert witness.values.tolist() == [[x + y for y in points] for x in points]


@pytest.mark.parametrize("large", [7, 10**9 - 1, 10**9, 4 * 10**9, -4 * 10**9, 10**40])
def test_products_of_weights_do_not_wrap_around(large):
    a = Witness([0, 1], None, [1, large]).weights_as_array()
    assert np.outer(a, a).tolist() == [[1, large], [large, large**2]]


def test_small_weights_are_an_ordinary_array_of_integers():
    assert Witness([0, 1], None, [1, -5000]).weights_as_array().dtype.kind == "i"
    assert Witness([0, 1], None, None).weights_as_array() is None


def test_fewer_points_make_a_shorter_witness_and_then_fewer_digits():
    weights = [[1], [9, -1], [1, -10], [500, 1], [1, 1, 1]]
    lengths = [Witness(list(range(len(a))), None, a).length() for a in weights]
    assert lengths == sorted(set(lengths))
    assert Witness([0, 1], None, None).length() < Witness([0, 1], None, [1, -10]).length()


@pytest.mark.parametrize(
    ("C", "depth", "is_asymmetry"),
    [
        ([[-1]], 1, False),
        ([[1, 2], [2, 1]], 1 / 2, False),  # −(1 − 4 + 1) / 4
        ([[1, -2], [-2, 1]], 1 / 2, False),
        (spoilt(3, ([0, 1, 2], -1)), 1 / 3, False),  # −(3 − 6) / 9
        ([[1, 0.5], [0.5, 1]], -1 / 4, False),
        ([[1, 0.3], [0.1, 1]], 0.1, True),  # each entry is so far from their mean
        ([[1, 0.1], [0.3, 1]], 0.1, True),
    ],
)
def test_the_depth_is_the_least_error_that_could_explain_the_defect(C, depth, is_asymmetry):
    C = np.array(C, dtype=float)
    defect = deepest(C, TOLERANCE)
    assert (defect.depth, defect.is_asymmetry) == (pytest.approx(depth), is_asymmetry)
    assert np.abs(defect.W).sum() == pytest.approx(1)
    assert np.vdot(defect.W, C[np.ix_(defect.rows, defect.rows)]) == pytest.approx(-depth)


def test_no_points_have_no_defect():
    assert deepest(np.empty((0, 0)), TOLERANCE).depth == 0


@pytest.mark.parametrize(("tolerance", "counts"), [(0.124, True), (0.125, False)])
def test_an_asymmetry_must_exceed_the_tolerance(tolerance, counts):
    assert deepest(np.array([[1, 0.25], [0, 1]]), tolerance).is_asymmetry is counts


@pytest.mark.parametrize(("skew", "counts"), [(0.1, True), (1e-5, False)])
def test_an_asymmetry_comes_before_a_negative_eigenvalue_unless_it_is_slight(skew, counts):
    assert deepest(np.array([[1, 2 + skew], [2, 1]]), TOLERANCE).is_asymmetry is counts


@pytest.mark.parametrize(("early", "pair"), [(0.02, [0, 1]), (-0.02, [0, 1]), (1e-4, [1, 2])])
def test_an_asymmetry_is_shown_on_the_first_pair_where_it_is_clear(early, pair):
    witness = witness_of([[1, early, 0], [0, 1, 0.1], [0, 0, 1]])
    assert (witness.points, witness.weights) == (pair, None)


def spoilt_at_random(seed, n):
    """A Gram matrix less one small term, with rows of unequal lengths; and its depth."""
    rng = np.random.default_rng(seed)
    features = rng.normal(size=(n, max(2, n - 2)))
    signs = np.ones(features.shape[1])
    signs[0] = -(10 ** rng.uniform(-4, -1))
    K = (features * signs) @ features.T
    s = np.sqrt(np.abs(K.diagonal()))
    return K, deepest(K / np.outer(s, s), TOLERANCE).depth


@pytest.mark.parametrize("seed", range(15))
def test_a_thinned_witness_is_deeper_than_was_asked_and_has_no_point_to_spare(seed):
    K, depth = spoilt_at_random(seed, 12)
    witness = witness_of(K, least=depth / 2)
    assert witness.holds() and depth_of(witness) > depth / 2
    s = np.sqrt(witness.values.diagonal())
    C = witness.values / np.outer(s, s)
    for rows in itertools.combinations(range(len(C)), len(C) - 1):
        assert deepest(C[np.ix_(rows, rows)], TOLERANCE).depth <= depth / 2


@pytest.mark.parametrize("lengths", list(itertools.combinations([1, 1.4, 1.9, 2.4, 2.9], 3)))
@pytest.mark.parametrize("signs", [(1, 1, 1), (1, -1, 1), (1, 1, -1), (-1, 1, 1)])
def test_of_all_weights_up_to_three_that_are_deep_enough_the_least_are_taken(lengths, signs):
    vectors = np.multiply(lengths, signs)
    K = spoilt(3, (range(3), -0.6)) * np.outer(vectors, vectors)  # the depth is 0.2 / 3
    small = itertools.product([-3, -2, -1, 1, 2, 3], repeat=3)
    deep = [a for a in small if depth_of(Witness(range(3), K, a)) > 0.04]
    weights = witness_of(K, least=0.04).weights
    assert np.abs(weights).sum() == np.abs(deep).sum(axis=1).min()


@pytest.mark.parametrize("size", [1e-280, 1e280])
def test_the_size_of_the_values_does_not_matter(size):
    K, _ = spoilt_at_random(0, 6)
    assert witness_of(size * K).weights == witness_of(K).weights


def test_the_last_digit_of_a_value_does_not_decide_the_weights():
    def weights(error):  # the best ones are (2, 2, 2, 1 + error), and the first try halves them
        lengths = np.array([1, 1, 1, 2 - error])
        return witness_of(spoilt(4, (range(4), -0.45)) * np.outer(lengths, lengths)).weights

    assert weights(-1e-12) == weights(1e-12) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("groups", "points"),
    [
        ([([0, 1, 2], -0.9), ([7, 8], 1.1)], [7, 8]),  # a pair before a deeper triple
        ([([0, 1, 2, 3], -0.9), ([5, 6, 7], -0.6)], [0, 1, 2]),  # a triple of the four
        ([([0, 1, 2, 3], -0.49), ([5, 6, 7], -0.52)], [5, 6, 7]),  # no triple of the four fails
        ([([0, 5], 3), ([2, 3], 1.1)], [2, 3]),  # of two pairs, the one that ends earlier
        ([([0, 1], 1.000001), ([2, 3], 1.1)], [2, 3]),  # but not if three digits cannot show it
        ([([0, 1], 1.01), ([2, 3], 100)], [0, 1]),  # if they can, a deeper one is no better
        ([([0, 1], 1.000001), ([2, 3], 1.000004)], [0, 1]),  # nor one that is as faint
        ([([1, 3, 5, 8, 9], -0.3)], [1, 3, 5, 8, 9]),  # any four of them fit together
        ([([1, 2, 3, 5, 8, 9], -0.4)], [1, 2, 3, 5]),  # any four of them fail
    ],
)
def test_the_witness_has_few_and_early_points(groups, points):
    assert witness_of(spoilt(10, *groups)).points == points


@pytest.mark.parametrize(
    ("C", "least"),
    [
        ([[-0.5, 0], [0, -1]], 0.5),  # the depth of the first point alone
        ([[1, 2], [2, 0.5]], 0.625),  # that of the weights (1, −1)
    ],
)
def test_a_depth_that_only_equals_the_least_is_not_enough(C, least):
    C = np.array(C)
    thinned, _ = thin(C, np.ones(2), deepest(C, TOLERANCE), least)
    assert thinned.depth > least


def test_one_point_comes_before_a_deeper_pair():
    C = spoilt(100, ([0, 1], 50))
    C[99, 99] = -1
    assert witness_of(C).points == [99]


def test_bystanders_are_dropped_from_a_defect_that_needs_many_points():
    C = spoilt(38, (range(5, 33), -1 / 26.5))  # any 27 of these 28 fit together
    assert witness_of(C).points == list(range(5, 33))


@pytest.mark.parametrize("strong", [range(8), range(52, 60)], ids=["first", "last"])
def test_the_points_that_add_least_to_a_defect_are_dropped(strong):
    C = spoilt(60, (range(60), -0.02), (strong, -0.22))  # six strong points fail, or 52 weak ones
    assert witness_of(C).points == list(strong[:6])


def test_a_defect_is_thinned_among_many_points_that_all_take_part():
    witness = witness_of(spoilt(60, (range(60), -0.11)))  # n points fail if 0.11 (n − 1) > 1
    assert witness.weights == [1] * 11


@pytest.mark.parametrize(
    ("K", "weights"),
    [
        ([[1, 2], [2, 1]], [1, -1]),
        ([[1, -2], [-2, 1]], [1, 1]),
        ([[1, 30], [30, 100]], [2, -1]),  # 4 − 120 + 100 < 0, although the lengths are 1 and 10
        ([[1, 2.02], [2.02, 4]], [2, -1]),
        ([[4, 2.02], [2.02, 1]], [1, -2]),
        ([[1, -3.03], [-3.03, 9]], [3, 1]),
        ([[4, 6.001], [6.001, 9]], [3, -2]),
        ([[49, 35.0001], [35.0001, 25]], [5, -7]),
        ([[1, 17.00001], [17.00001, 289]], [17, -1]),
    ],
)
def test_the_weights_are_the_least_that_keep_the_defect_clear(K, weights):
    assert witness_of(K).weights == weights


def test_weights_of_one_are_preferred_where_they_suffice():
    # Any three of these lengths and cosines fit together. All four give aᵀKa = −2.552 for a = 1.
    lengths = np.array([1, 1.6, 1.6, 1.6])
    K = spoilt(4, (range(4), -0.45)) * np.outer(lengths, lengths)
    assert witness_of(K).weights == [1, 1, 1, 1]


def eliminated(K):
    return eliminate(range(len(K)), exactly(np.array(K, dtype=object)))


def pushed_apart(n, hair):
    """n unit vectors that sum to zero, with their cosines lowered by a hair."""
    return [[1 if i == j else -Fraction(1, n - 1) - hair for j in range(n)] for i in range(n)]


@pytest.mark.parametrize("n", [2, 3, 4, 6])
def test_exact_values_show_a_defect_that_floats_cannot(n):
    assert eliminated(pushed_apart(n, 0)) is None
    witness = eliminated(pushed_apart(n, HAIR))
    assert (witness.points, witness.weights) == (list(range(n)), [1] * n)


@pytest.mark.parametrize(
    ("K", "points"),
    [
        ([[1, 0, 0], [0, 1, HAIR], [0, 0, -1]], [1, 2]),  # an asymmetry
        ([[1, 2, 0], [2, 1, 0], [0, 0, -HAIR]], [2]),
        ([[1, -1, -1], [-1, 1, -1 - HAIR], [-1, -1 - HAIR, 1]], [1, 2]),
        ([[2, -1, -1, 0], [-1, 2, -2, 1], [-1, -2, 2, 0], [0, 1, 0, 1]], [0, 1, 2]),
        ([[0, 1], [1, 10**40]], [0, 1]),
        ([[4, -3, -3], [-3, 4, -3], [-3, -3, 4]], [0, 1, 2]),
        ([[1 + HAIR, 1], [1, 1 - HAIR]], [0, 1]),  # det K = −hair², and (1, −1) gives exactly 0
    ],
)
def test_an_exact_witness_is_a_point_else_a_pair_else_a_beginning(K, points):
    witness = eliminated(K)
    assert witness.points == points
    assert witness.holds()
