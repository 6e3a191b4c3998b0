"""The limit on work is a count of calls, and the clock is only its backstop."""

import contextlib
import itertools
import math
import sys

import pytest
import sympy

from kerncourse.validity.formulas.work import CALLS_PER_SECOND, OutOfWork, within


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: 500)


def call(times):
    for _ in range(times):
        (lambda: None)()
    return "done"


@pytest.mark.parametrize("seconds", [0.01, 0.03])
def test_a_task_gets_its_seconds_worth_of_calls(seconds, stopped_clock):
    worth = seconds * CALLS_PER_SECOND
    assert within(seconds, lambda: call(int(0.9 * worth))) == "done"
    with pytest.raises(OutOfWork):
        within(seconds, lambda: call(int(1.1 * worth)))


@pytest.mark.parametrize(("taken", "is_stopped"), [(30, False), (50, True)])
def test_slow_calls_are_stopped_after_four_times_the_seconds(taken, is_stopped, monkeypatch):
    readings = itertools.chain([500], itertools.repeat(500 + taken))
    monkeypatch.setattr("time.process_time", lambda: next(readings))
    with pytest.raises(OutOfWork) if is_stopped else contextlib.nullcontext():
        within(10, lambda: call(5000))


def test_a_handler_of_exceptions_in_the_task_cannot_keep_it_going(stopped_clock):
    def stubborn():
        with contextlib.suppress(Exception):
            call(10**5)

    with pytest.raises(OutOfWork):
        within(0.001, stubborn)


def test_the_limit_is_not_lost_in_a_generator_that_is_being_closed(stopped_clock):
    def abandon_generators():
        for _ in range(10):
            generators = [(i for i in range(2)) for _ in range(1000)]
            list(map(next, generators))
            generators.clear()
            call(1)

    for seconds in (0.001, 0.002, 0.003):
        with pytest.raises(OutOfWork):
            within(seconds, abandon_generators)


def test_a_polynomial_of_huge_degree_is_stopped_although_its_loop_makes_no_call():
    t = sympy.Symbol("t")
    with pytest.raises(OutOfWork):
        within(0.05, lambda: sympy.Poly(sympy.exp(10**7 * t) + sympy.exp(t)))


def test_a_debugger_is_put_back_afterwards_and_left_alone_without_a_limit(stopped_clock):
    tracer = sys.gettrace()
    with pytest.raises(OutOfWork):
        within(0.001, lambda: call(10**5))
    assert sys.gettrace() is tracer
    assert within(math.inf, sys.gettrace) is tracer
