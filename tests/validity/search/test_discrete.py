"""The sets that are tried among integers, strings, sets and lists, as docs/checker.md has them."""

import itertools

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.domains import Listed
from kerncourse.validity.search.plans import plan_for, subsets


def sets_of(domain):
    return [points for ladder in plan_for(domain).ladders() for points in ladder.values()]


def words(letters, longest):
    lengths = range(longest + 1)
    return ["".join(word) for n in lengths for word in itertools.product(letters, repeat=n)]


@pytest.mark.parametrize(
    "domain",
    [
        kc.Integers(-3, 2000),
        kc.Integers(5),
        kc.Integers(7, 7),
        kc.Integers(np.int8(1), np.int8(99)),
    ],
    ids=str,
)
def test_each_run_has_up_to_64_distinct_integers_of_the_domain(domain):
    plan = plan_for(domain)
    for points in [plan.plain(), *sets_of(domain), *plan.spanning()]:
        assert len(set(points)) == len(points) <= 64
        assert all(type(x) is int and domain.low <= x <= (domain.high or x) for x in points)


def test_plain_integers_are_the_smallest():
    assert sorted(plan_for(kc.Integers(-100)).plain()) == [-2, -1, 0, 1, 2, 3]


def test_runs_of_64_lie_around_zero_and_at_both_ends():
    runs = [points for points in sets_of(kc.Integers(-1000, 2000)) if len(points) == 64]
    around_zero, from_low, from_high = (run for run in runs if np.ptp(run) == 63)
    assert around_zero[:4] == [0, 1, -1, 2] and min(around_zero) < -20
    assert from_low == list(range(-1000, -936))
    assert from_high == list(range(2000, 1936, -1))


def test_a_long_run_with_wider_steps_has_both_parities():
    (wider,) = (run for run in sets_of(kc.Integers(0)) if len(run) == 64 and max(run) > 63)
    assert {x % 2 for x in wider} == {0, 1}


@pytest.mark.parametrize("size", [1, 2, 3, 64])
def test_a_domain_of_up_to_64_integers_is_tried_whole(size):
    domain = kc.Integers(10, 9 + size)
    assert list(range(10, 10 + size)) in sets_of(domain)
    assert list(plan_for(domain).spanning()) == []


def test_each_ladder_of_integers_begins_with_neighbours():
    for ladder in plan_for(kc.Integers(1)).ladders():
        assert next(iter(ladder)) == 1
        assert all(set(np.diff(points)) == {h} for h, points in ladder.items())


def test_steps_widen_for_as_long_as_three_points_fit():
    def widest(domain):
        return max(h for ladder in plan_for(domain).ladders() for h in ladder)

    assert widest(kc.Integers(0, 200)) == 100
    assert widest(kc.Integers(0, 199)) == 50
    assert widest(kc.Integers(0)) == 5e12


@pytest.mark.parametrize("size", [65, 365, 10_000])
def test_spanning_grids_stay_even_when_the_ends_are_joined(size):
    grids = list(plan_for(kc.Integers(7, 6 + size)).spanning())
    assert len(grids[0]) <= 8 and len(grids[-1]) >= 50
    for grid in grids:
        assert grid[0] == 7
        assert np.ptp(np.diff([*grid, 7 + size])) <= 1


@pytest.mark.parametrize("domain", [kc.Integers(7, 10_007), kc.Integers(7)], ids=str)
def test_more_than_10_000_integers_are_not_spanned(domain):
    assert list(plan_for(domain).spanning()) == []


def shifts(domain, points):
    """All that many nudges do to the points, which keep their distances. None if they stay."""
    rng = np.random.default_rng(0)
    plan = plan_for(domain)
    nudged = [plan.nudge(points, rng, False, 0.005) for _ in range(1500)]
    if None in nudged:
        return None
    moves = np.array(nudged) - points
    assert not np.ptp(moves, axis=1).any()
    return sorted(set(moves[:, 0]))


@pytest.mark.parametrize("points", [[1, 2, 3], [999, 1000, 1001], [-999, -1000], [50, 100, 150]])
def test_small_integers_are_not_nudged_since_their_divisors_may_matter(points):
    assert shifts(kc.Integers(-(10**9)), points) is None


@pytest.mark.parametrize("points", [[1000, 1001], [-1001, -1000], [0, 10**6, 2 * 10**6]])
def test_large_integers_are_shifted_by_up_to_100_either_way(points):
    assert shifts(kc.Integers(-(10**9)), points) == list(range(-100, 101))


@pytest.mark.parametrize("points", [range(0, 12_000, 1000), range(900, -11_000, -1000)])
def test_a_wide_run_through_small_integers_is_shifted_by_a_little_of_its_step(points):
    moves = shifts(kc.Integers(-(10**9)), list(points))
    assert 2 <= -moves[0] == moves[-1] <= 5


def test_a_nudge_keeps_integers_within_their_ends():
    assert shifts(kc.Integers(1000, 1012), [1001, 1010]) == [-1, 0, 1, 2]


def test_words_over_two_letters_come_in_whole_lengths_up_to_six():
    *shortest, _ = sets_of(kc.Strings("ab"))
    for longest in (2, 4, 6):
        assert words("ab", longest) in shortest
    assert max(map(len, shortest)) == 127


def test_a_larger_alphabet_is_tried_with_two_four_and_all_of_its_letters():
    *shortest, _ = sets_of(kc.Strings("abcdefg"))
    assert words("ab", 6) in shortest and words("abcd", 3) in shortest
    assert words("abcdefg", 2)[:40] in shortest


def test_words_over_one_letter_stay_short():
    *shortest, _ = sets_of(kc.Strings("a"))
    assert max(shortest, key=len) == words("a", 19)


def test_random_words_have_every_length_up_to_15_and_are_always_the_same():
    random_words = sets_of(kc.Strings("ACGT"))[-1]
    assert list(map(len, random_words)) == np.repeat(range(1, 16), 2).tolist()
    assert set("".join(random_words)) == set("ACGT")
    assert random_words == sets_of(kc.Strings("ACGT"))[-1]


def test_subsets_with_small_elements_come_first():
    assert subsets(3) == [set(), {1}, {2}, {1, 2}, {3}, {1, 3}, {2, 3}, {1, 2, 3}]


def test_sets_are_all_subsets_of_up_to_six_elements_and_a_chain_of_30():
    *families, chain = sets_of(kc.Sets())
    choices = (itertools.combinations(range(1, 7), size) for size in range(7))
    assert set(families[-1]) == set(map(frozenset, itertools.chain(*choices)))
    assert [sorted(A) for A in chain] == [list(range(1, end)) for end in range(1, 31)]


@pytest.mark.parametrize("n", [1, 5, 200])
def test_a_list_of_up_to_200_is_tried_in_ever_longer_beginnings(n):
    beginnings = sets_of(Listed(list(range(n))))
    sizes = list(map(len, beginnings))
    assert beginnings == [list(range(size)) for size in sizes]
    assert sizes == sorted(set(sizes)) and sizes[0] <= 4 and sizes[-1] == n


@pytest.mark.parametrize("n", [201, 1000])
def test_a_longer_list_is_also_tried_at_its_end_and_at_random(n):
    *_, beginning, end, chosen = sets_of(Listed(list(range(n))))
    assert beginning == list(range(200))
    assert end == list(range(n - 40, n))
    assert chosen == sorted(set(chosen)) and len(chosen) == 200
    assert np.mean(chosen) == pytest.approx(n / 2, rel=0.15)


@pytest.mark.parametrize("domain", [kc.Strings("ab"), kc.Sets(), Listed([1.5, 2.5])], ids=str)
def test_points_with_no_scale_have_no_further_sets_and_no_nudges(domain):
    plan = plan_for(domain)
    assert list(plan.closer(1)) == list(plan.spanning()) == []
    assert plan.nudge(plan.examples(), np.random.default_rng(0), True, 0.1) is None
