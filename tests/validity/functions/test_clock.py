"""The time limit, and the warnings of a function that runs in one of several threads."""

import math
import threading
import time
import warnings

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.validity.functions import clock


@pytest.mark.parametrize(
    ("elapsed", "computed", "stops"),
    [
        (9.9, 9.9, False),
        (10, 10, True),
        (10, 5, True),
        (10, 4.9, False),  # a busy processor: it runs on until it has had half of its time
        (100, 4.9, False),
        (100, 2.01, False),
        (100, 2, True),  # with a fiftieth of the processor or less, the function is asleep
        (10, 0, True),
    ],
)
def test_ten_seconds_are_up_unless_the_search_was_starved(elapsed, computed, stops):
    assert clock.is_up(10, elapsed, computed) is stops


def test_an_endless_call_is_stopped_and_reported():
    def k(x, y):
        while True:
            try:  # noqa: SIM105
                math.sqrt(-1)
            except Exception:
                pass

    threads = threading.active_count()
    verdict = kc.check(k, kc.Reals(), seconds=0.05)
    assert verdict.status == "undecided" and "within 0.05 seconds" in str(verdict)
    assert threading.active_count() == threads


def test_by_default_25_seconds_are_allowed_from_the_start_of_the_search(monkeypatch):
    readings = []

    def at_once(seconds, elapsed, computed):
        readings.append((elapsed, computed))
        return True

    def endless(x, y):
        while True:
            pass

    monkeypatch.setattr(clock, "is_up", at_once)
    before = np.array([time.monotonic(), time.process_time()])
    assert "within 25 seconds" in str(kc.check(endless, [1]))
    assert (readings[0] <= [time.monotonic(), time.process_time()] - before).all()


@pytest.fixture
def timed(monkeypatch):
    """Makes a function take `cost(x)` seconds a call, on a clock that is ours."""
    now = 0.0
    monkeypatch.setattr("kerncourse.validity.functions.walk.time.thread_time", lambda: now)

    def with_cost(k, cost):
        def slow(x, y):
            nonlocal now
            now += cost(x)
            return k(x, y)

        return slow

    return with_cost


def test_a_function_that_slows_down_is_still_refuted_where_it_is_quick(timed):
    def slow_far_out(x):
        if x > 1e4:
            pytest.fail("the ladder was not left")
        return x

    assert kc.check(timed(max, slow_far_out), kc.Reals(low=0), seconds=1e4).status == "refuted"


@pytest.mark.parametrize(
    ("near", "far", "is_cut_short"),
    [
        (1e-6, 50, True),  # one set takes half of the limit, and far longer than the first did
        (1e-6, 0.5, False),  # far longer, but a small part of the limit
        (25, 50, False),  # slow throughout: leaving one ladder for another would not help
    ],
)
def test_a_ladder_is_left_when_one_set_is_much_slower_than_the_rest(timed, near, far, is_cut_short):
    # The values are constant, so that the steps widen. A set of 12 points takes 156 calls.
    k = timed(lambda x, y: 1, lambda x: (far if x > 1000 else near) * 1e4 / 156)
    assert ("cut short" in str(kc.check(k, kc.Integers(0), seconds=1e6))) is is_cut_short


def test_overlapping_checks_leave_the_warning_filters_alone():
    first_in, second_in = threading.Event(), threading.Event()
    before = list(warnings.filters)

    def first(x, y):
        first_in.set()
        second_in.wait()
        return -1

    def second(x, y):
        second_in.set()
        thread.join()
        warnings.warn("of the function under test", stacklevel=1)
        return -1

    thread = threading.Thread(target=kc.check, args=(first, [1]))
    thread.start()
    first_in.wait()
    assert kc.check(second, [1]).status == "refuted"
    assert warnings.filters == before


def test_only_the_warnings_of_the_function_are_ignored():
    def k(x, y):
        warnings.warn("of the function", stacklevel=1)
        bystander = threading.Thread(target=warnings.warn, args=("of another thread",))
        bystander.start()
        bystander.join()
        return 1

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        kc.check(k, ["a"])
        warnings.warn("afterwards", stacklevel=1)
    assert {str(warning.message) for warning in caught} == {"of another thread", "afterwards"}
