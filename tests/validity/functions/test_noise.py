"""A true defect stays when its points move; noise changes, and grows along a ladder."""

import math

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.domains import Listed
from kerncourse.validity.functions.candidate import Candidate
from kerncourse.validity.functions.noise import FEW_NUDGES, MANY_NUDGES, NoiseGauge
from kerncourse.validity.functions.rungs import Rung
from kerncourse.validity.functions.sample import Sample
from kerncourse.validity.search.plans import plan_for

PAIR = [0.3, 1.3]


def with_depth(depth, size=1.0):
    """A function whose pairs have a defect of `depth(x, y)`, and whose values notice any move."""

    def k(x, y):
        length = math.sqrt(size * (2 + math.sin(x)) * size * (2 + math.sin(y)))
        return length * (1 if x == y else 1 + 2 * depth(x, y))

    return k


def is_steady(k, points, domain=None, trials=MANY_NUDGES):
    """On the real line, unless another domain is given."""
    candidate = Candidate(k)
    gauge = NoiseGauge(candidate, plan_for(domain or kc.Reals()), gentle=domain is not None)
    rung = Rung.of(1, Sample(candidate, points, movable=domain is None))
    assert rung.fails
    return gauge.steady(rung.sample, rung.defect, trials)


@pytest.mark.parametrize("domain", [None, Listed(PAIR)], ids=["line", "list"])
@pytest.mark.parametrize(
    ("factor", "steady"), [(-1, False), (0.45, False), (0.55, True), (1.45, True), (1.55, False)]
)
def test_a_defect_is_steady_if_a_nudge_changes_it_by_less_than_half(domain, factor, steady):
    k = with_depth(lambda x, y: 0.01 * (1 if {x, y} == set(PAIR) else factor))
    assert is_steady(k, PAIR, domain) is steady


def test_a_function_may_fail_beside_the_points_of_a_list_but_not_on_the_line():
    k = with_depth(lambda x, y: 0.01 if {x, y} == set(PAIR) else math.nan)
    assert is_steady(k, PAIR, Listed(PAIR))
    assert not is_steady(k, PAIR)


def test_exact_values_need_no_nudge():
    assert is_steady(lambda x, y: -1 if x == 0.3 else 1, [0.3])


@pytest.mark.parametrize(("depth", "steady"), [(1e-6, False), (1e-3, True)])
def test_values_that_miss_every_move_are_believed_only_with_a_clear_defect(depth, steady):
    def k(x, y):
        return math.pi * (1 if x == y else 1 + 2 * depth)

    assert is_steady(k, PAIR) is steady
    assert is_steady(k, PAIR, Listed(PAIR))


def test_noise_in_single_precision_is_moved_although_the_points_are_close():
    points = [1024.0, 1024.001]

    def k(x, y):
        at_the_points = np.float32(x + y) == np.float32(sum(points))
        return math.pi * (1 + 0.01 * (x != y and at_the_points))

    assert not is_steady(k, points)


@pytest.mark.parametrize(
    ("has_defect", "steady"),
    [
        (lambda x, y: True, True),
        (lambda x, y: x + y == 10_001 or x % 1 != 0, False),  # only a shift removes it
        (lambda x, y: abs(x - y) == 1, False),  # only a shorter distance does
    ],
)
def test_even_a_few_nudges_both_shift_large_integers_and_draw_them_together(has_defect, steady):
    k = with_depth(lambda x, y: 1e-5 * has_defect(x, y))
    assert is_steady(k, [5000, 5001], kc.Integers(0), FEW_NUDGES) is steady


@pytest.mark.parametrize("points", [PAIR, [np.array([0.3, 0]), np.array([1.3, 0])]], ids=repr)
def test_nudged_points_are_of_the_same_type_as_those_of_the_list(points):
    kinds = set()

    def k(x, y):
        kinds.add(type(x))
        return math.pi * (1 + np.sum(np.abs(x - y)))

    assert is_steady(k, points, Listed(points))
    assert kinds == {type(points[0])}


def test_a_defect_that_one_nudge_in_five_removes_is_not_steady():
    k = with_depth(lambda x, y: 0.01 * (abs(x - y) > 0.996))  # the distance shrinks by up to 0.005
    assert not is_steady(k, PAIR)


@pytest.mark.parametrize(
    ("points", "depth", "size", "are_moved"),
    [
        ([1, 2], 0.01, 1, False),
        ([0.25, 0.375], 0.01, 1, False),
        ([1, 1 + 1 / 64], 0.01, 1, False),
        ([1, 2.1], 0.01, 1, True),
        ([1, 2], 1e-5, 1, True),  # a slight defect needs only a slight move
        ([1, 2], 0.01, 1e-20, True),  # tiny values are no table of similarities
    ],
)
def test_round_numbers_may_be_labels_and_are_not_moved_far(points, depth, size, are_moved):
    only_here = with_depth(lambda x, y: depth * ({x, y} == set(points)), size)
    assert is_steady(only_here, points, Listed(points)) is not are_moved


@pytest.mark.parametrize(
    ("on_list", "depth", "size", "reach"),
    [
        (False, 1e-6, 1, 0.005),
        (True, 1e-6, 1, 1e-5),  # a move of more could undo a true defect that is so slight
        (True, 0.5, 1, 0.005),
        (True, 0.05, 1, 0.2),  # the points are much alike, so the values may have few digits
        (True, 0.5, 1e-20, 0.2),  # and so may tiny values
    ],
)
def test_points_are_drawn_together_as_far_as_the_defect_calls_for(on_list, depth, size, reach):
    distances = []

    def depth_at(x, y):
        distances.append(abs(x - y))
        return depth

    points = [0.3, 1.3, 2.3]
    assert is_steady(with_depth(depth_at, size), points, Listed(points) if on_list else None)
    assert max(distances) <= 2 + 1e-12
    assert reach / 2 < 1 - min(distances) <= reach * 1.01


CLEAN = (0, 0)


def noise(depth):
    return depth, 0


def true(depth):
    return depth, depth


def walk(*depths, size=1.0, bystanders=3, finest=1):
    """The trusted rungs by their place. Each has one depth at its points and one beside them.

    A rung is a pair of points, and bystanders that are unrelated to any other point.
    """

    def k(x, y):
        place = min(x, y) // 100
        if x != y and max(x, y) % 100 > 2:
            return 0.0
        here, beside = depths[int(place)]
        is_here = {x, y} == {100 * place + c for c in PAIR}
        return with_depth(lambda x, y: here if is_here else beside, size)(x, y)

    candidate = Candidate(k)
    offsets = [*PAIR, *range(10, 10 + bystanders)]
    rungs = [
        Rung.of(finest * 2**place, Sample(candidate, [100 * place + c for c in offsets], True))
        for place in range(len(depths))
    ]
    trusted = NoiseGauge(candidate, plan_for(kc.Reals()), gentle=False).trusted(rungs)
    return {int(rung.sample.points[0] // 100): rung for rung in trusted}


def failing(*depths, **options):
    return sorted(place for place, rung in walk(*depths, **options).items() if rung.fails)


def test_a_clean_ladder_is_trusted_whole_and_coarsest_first():
    assert list(walk(CLEAN, CLEAN, CLEAN)) == [2, 1, 0]


@pytest.mark.parametrize(("depth", "fails"), [(1.9e-11, False), (2.1e-11, True), (0.1, True)])
def test_on_the_line_a_defect_must_be_twice_the_tolerance(depth, fails):
    assert failing(CLEAN, true(depth), CLEAN) == ([1] if fails else [])


def test_true_defects_may_grow_along_the_ladder():
    assert failing(true(1e-9), true(1e-7), true(1e-5), true(1e-3)) == [0, 1, 2, 3]


def test_noise_that_grows_upwards_hides_the_smooth_and_wrong_values_beyond():
    ladder = CLEAN, noise(1e-9), noise(1e-7), noise(1e-5), noise(1e-3), true(0.1)
    assert max(walk(*ladder)) == 3
    assert failing(*ladder) == []


def test_noise_may_grow_much_faster_downwards():
    ladder = true(0.1), noise(1e-3), noise(1e-8), CLEAN
    assert list(walk(*ladder)) == [3, 2]


def test_below_a_clean_rung_less_noise_ends_the_walk():
    assert list(walk(true(0.1), noise(5e-6), CLEAN)) == [2]
    assert 2 in walk(CLEAN, CLEAN, noise(5e-6))


def test_coarse_noise_may_survive_a_nudge_and_is_noise_all_the_same():
    assert list(walk(CLEAN, noise(1e-8), noise(4e-6), true(1e-3))) == [2, 1, 0]
    assert failing(CLEAN, noise(1e-8), noise(1e-6), true(1e-4)) == [3]


def test_among_tiny_values_finer_noise_may_survive_a_nudge():
    ladder = true(0.1), noise(1e-8), CLEAN
    assert failing(*ladder) == [0]
    assert failing(true(1e-3), noise(1e-8), CLEAN) == [0]
    assert failing(*ladder, size=1e-20) == []


@pytest.mark.parametrize(
    ("depth", "distance", "fails"), [(3e-8, 1, False), (3e-7, 1, True), (3e-8, 4, True)]
)
def test_a_defect_must_stand_far_above_the_noise_nearby(depth, distance, fails):
    between = [CLEAN] * (distance - 1)
    assert failing(true(depth), *between, noise(1e-9)) == ([0] if fails else [])


def test_among_tiny_values_the_way_up_goes_on_to_the_larger_ones():
    assert 3 in walk(noise(1e-8), true(1e-6), true(1e-4), CLEAN, size=1e-20)


def test_a_sudden_unsteady_defect_is_an_oscillation_and_does_not_end_the_walk():
    assert list(walk(CLEAN, noise(0.01), CLEAN)) == [2, 1, 0]


def test_among_tiny_values_it_is_noise():
    assert list(walk(CLEAN, noise(0.01), CLEAN, size=1e-20)) == [2]


@pytest.mark.parametrize(
    ("clean_above", "finest", "is_noise"),
    [(0, 1, True), (2, 1, True), (3, 1, False), (0, 1e11, False)],
)
def test_it_is_noise_too_where_all_points_of_the_domain_are_alike(clean_above, finest, is_noise):
    ladder = CLEAN, noise(0.01), *[CLEAN] * clean_above
    assert (0 not in walk(*ladder, bystanders=0, finest=finest)) is is_noise
