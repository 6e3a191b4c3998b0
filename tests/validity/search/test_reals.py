"""The sets that are tried in a box of real numbers, as docs/checker.md describes them."""

import itertools
import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.search.plans import plan_for

BOXES = [
    kc.Reals(),
    kc.Reals(1, -1, 1),
    kc.Reals(high=0),
    kc.Reals(low=1e6),
    kc.Reals(1, 0, 1e-20),
    kc.Reals(1, Fraction(1, 3), np.float32(2)),
    kc.Reals(2, -5, 1e9),
    kc.Reals(3, low=0),
]


@cache
def ladders(box):
    return list(plan_for(box).ladders())


def table(points):
    return np.reshape(points, (len(points), -1))


def steps(points):
    """Between the distinct values of the first coordinate."""
    return np.diff(np.unique(table(points)[:, 0]))


@pytest.mark.parametrize("box", BOXES, ids=str)
def test_each_set_has_distinct_points_of_the_box(box):
    plan = plan_for(box)
    rungs = [points for ladder in [*ladders(box), *plan.closer(0.1)] for points in ladder.values()]
    for points in filter(None, [plan.plain(), *rungs, *plan.spanning()]):
        X = table(points)
        assert {type(x) for x in points} == {float if box.dim == 1 else np.ndarray}
        assert X.shape[1] == box.dim and X.dtype == float
        assert float(box.low) < X.min() and X.max() < float(box.high)
        assert len(set(map(tuple, X))) == len(X)


def test_plain_points_are_short_numbers_of_both_signs():
    plain = plan_for(kc.Reals()).plain()
    assert plain[:4] == [0, 1, 2, -1]
    assert all(abs(x) <= 3 and x % 0.25 == 0 for x in plain)
    for low, high in [(0, 1), (-1, 0), (-math.inf, -1)]:
        assert plan_for(kc.Reals(1, low, high)).plain()
    assert len(plan_for(kc.Reals(1, 0, 1)).plain()) >= 3


def test_plain_vectors_are_a_small_square_that_begins_at_the_simplest_corner():
    square = [[a, b, 0] for b in (0, 1, 2) for a in (0, 1, 2)]
    assert table(plan_for(kc.Reals(3)).plain()).tolist() == square


@pytest.mark.parametrize("dim", [1, 2, 5])
def test_one_pattern_is_even_and_one_is_not_and_both_take_each_sign(dim):
    even, uneven = (table(ladder[1]) for ladder in ladders(kc.Reals(dim)))
    assert len(even) == 12 >= len(uneven)
    assert set(steps(even)) == {1} and not even[0, :2].any()
    assert np.ptp(steps(uneven)) > 1 and (uneven % 1).any()
    for X in (even[:, :2], uneven):
        assert 0 < (X < 0).sum() < (X > 0).sum()


@pytest.mark.parametrize("dim", [2, 3])
def test_the_even_pattern_has_a_square_around_its_anchor_and_moves_along_each_axis(dim):
    even = table(ladders(kc.Reals(dim))[0][1])
    assert set(itertools.product([-1, 0, 1], repeat=2)) <= set(map(tuple, even[:, :2]))
    assert (np.ptp(even, axis=0) > 0).all()


def test_the_simplest_points_come_first():
    assert ladders(kc.Reals())[0][1][:5] == [0, 1, -1, 2, -2]
    assert ladders(kc.Reals(low=0))[0][0.1][:4] == [0.1, 0.2, 0.3, 0.4]
    first_vectors = ladders(kc.Reals(2))[0][1][:5]
    assert table(first_vectors).tolist() == [[0, 0], [1, 0], [0, 1], [0, -1], [-1, 0]]


def test_each_pattern_is_tried_at_every_round_spacing():
    spacings = [m * 10.0**e for e in range(-12, 13) for m in (1, 2, 5)]
    for ladder in ladders(kc.Reals()):
        assert list(ladder) == pytest.approx(spacings, rel=1e-12, abs=0)
        for h, points in ladder.items():
            assert np.divide(points, h) == pytest.approx(ladder[1])


@pytest.mark.parametrize(
    ("low", "high", "anchors"),
    [
        (-3, 7, [0, -3, 7, 2]),
        (1, 4, [1, 4, 2.5]),
        (-4, 0, [0, -4, -2]),
        (-2, math.inf, [0, -2]),
        (0, 1e30, [0, 1e30, 5e29]),
        (1e20, math.inf, [1e20]),
    ],
)
def test_patterns_shrink_to_the_origin_the_ends_and_the_middle(low, high, anchors):
    finest_sets = [ladder[min(ladder)] for ladder in ladders(kc.Reals(1, low, high))]
    for points, anchor in zip(finest_sets, np.repeat(anchors, 2), strict=True):
        assert len(points) >= 10
        assert points == pytest.approx([anchor] * len(points), rel=1e-10, abs=1e-10)


@pytest.mark.parametrize(
    ("low", "high"),
    [(0, 1e-20), (-2e-20, -1e-20), (-2e20, -1e20), (3, 4), (1e-10, 1.0001e-10), (1e6, 1e6 + 1e-7)],
)
def test_a_box_of_any_width_is_divided_coarsely_and_finely(low, high):
    ladder = ladders(kc.Reals(1, low, high))[0]
    width = high - low
    assert width / 10 <= max(ladder) < width / 3  # three points must fit
    last_digit = 1e-13 * abs(low)
    assert min(ladder) <= max(2e-6 * width, min(last_digit, width / 10) * 2.5)


def test_three_points_make_a_set():
    assert ladders(kc.Reals(1, 0, 3.5))[0][1] == [1, 2, 3]
    assert 1 not in ladders(kc.Reals(1, 0, 3))[0]


def test_coordinates_keep_the_fifteen_digits_that_a_float_can_print():
    start = 1_234_567.123_456_78
    assert ladders(kc.Reals(low=start))[0][1][0] == 1_234_568.123_456_78
    assert ladders(kc.Reals(low=1 / 3))[0][1][0] == 1.333_333_333_333_33


def test_the_examples_are_points_of_ordinary_size():
    sizes = np.abs(plan_for(kc.Reals()).examples())
    assert {0, 1, 2, 3} <= set(sizes) and sizes.max() <= 100


@pytest.mark.parametrize(("dim", "finest"), [(1, 1 / 32), (2, 1 / 4), (3, 1 / 4)])
@pytest.mark.parametrize("width", [1e-3, 50])
def test_large_sets_are_tried_from_a_fraction_of_the_width_to_twice_the_width(dim, finest, width):
    for ladder in plan_for(kc.Reals(dim)).closer(width):
        spacings = np.array(list(ladder))
        assert spacings[[0, -1]] == pytest.approx([finest * width, 2 * width], rel=0.05)
        assert (spacings[1:] / spacings[:-1] < 2.1).all()
        assert all(h == float(f"{h:.2g}") for h in ladder)


@pytest.mark.parametrize(("dim", "sides"), [(1, [64]), (2, [9]), (3, [9, 5]), (4, [9, 5])])
@pytest.mark.parametrize("low", [0, -math.inf])
def test_the_large_grids_are_whole_at_an_end_and_around_the_origin(dim, sides, low):
    large = [table(ladder[1]) for ladder in plan_for(kc.Reals(dim, low)).closer(1)]
    assert len(large) == len(sides) + (dim > 1)
    for X, side, axes in zip(large, sides, (min(dim, 2), 3), strict=False):
        first = 1 if low == 0 else 1 - side // 2
        grid = itertools.product(range(first, first + side), repeat=axes)
        assert sorted(map(tuple, X[:, :axes])) == list(grid)


def test_the_large_grids_begin_at_an_upper_end_too():
    (ladder,) = plan_for(kc.Reals(high=-3)).closer(1)
    assert ladder[1] == list(range(-4, -68, -1))


def test_scattered_points_vary_every_coordinate_within_a_few_spacings():
    *_, scattered = plan_for(kc.Reals(6, low=0)).closer(1)
    X = table(scattered[1])
    assert 50 < len(X) <= 64
    assert (np.ptp(X, axis=0) >= 2).all() and X.max() <= 4
    assert set(steps(X)) == {0.5}


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_spanning_grids_stay_even_when_the_ends_are_joined(dim):
    grids = [table(points) for points in plan_for(kc.Reals(dim, -2, 10)).spanning()]
    assert len(grids[0]) <= 16 and 50 <= len(grids[-1]) <= 64
    for X in grids:
        line = np.unique(X[:, 0])
        assert len(X) == len(line) ** min(dim, 2)
        assert np.diff([*line, line[0] + 12]) == pytest.approx(12 / len(line))


def test_a_box_without_an_end_is_not_spanned():
    assert list(plan_for(kc.Reals(low=0)).spanning()) == []


def nudges(box, points, far=False, reach=0.01):
    """How far each of many nudges moves each point."""
    rng = np.random.default_rng(0)
    plan = plan_for(box)
    return np.array([plan.nudge(points, rng, far, reach) for _ in range(100)]) - points


def test_a_nudge_shifts_by_a_share_of_the_least_gap_and_shrinks_by_that_share():
    moves = nudges(kc.Reals(), [5.0, 5.001, 105.0, 4.0])
    shifts = moves[:, 0] / 0.001
    assert -0.01 <= shifts.min() < -0.008 and 0.008 < shifts.max() <= 0.01
    shrinkings = (moves[:, 0] - moves[:, 2]) / 100
    assert 0 < shrinkings.min() < 0.002 and 0.008 < shrinkings.max() <= 0.01
    assert moves[:, 3] - moves[:, 0] == pytest.approx(shrinkings)


def test_a_nudge_moves_every_coordinate_of_points_on_an_axis():
    moves = nudges(kc.Reals(2), [np.array([0.0, 0.0]), np.array([0.0, 5.0])])
    assert np.abs(moves[:, 0]).max(axis=0) == pytest.approx([0.05, 0.05], rel=0.1)


def test_a_single_point_is_nudged_by_a_share_of_its_size():
    moves = nudges(kc.Reals(2), [np.array([0.0, 5.0])])
    assert np.abs(moves[:, 0]).max(axis=0) == pytest.approx([0.05, 0.05], rel=0.1)


@pytest.mark.parametrize("far", [False, True])
def test_only_a_far_nudge_moves_close_points_in_single_precision(far):
    points = [1024.0, 1024.000001, 0.0]
    moved = (1024 + nudges(kc.Reals(), points, far)[:, 0]).astype(np.float32)
    assert (np.mean(moved != 1024) > 0.8) == far
    assert moved == pytest.approx(1024, rel=1e-5)


def test_a_nudge_keeps_points_inside_the_box():
    points = [1e-9, 0.5, 1 - 1e-9]
    moved = points + nudges(kc.Reals(1, 0, 1), points)
    assert moved.min() > 0 and moved.max() < 1
    assert (moved[:, 1] != 0.5).all()
