"""What is read off a ladder: which rungs fail, which are easiest to show, and the width."""

import math

import pytest

from kerncourse.validity.functions.candidate import Candidate
from kerncourse.validity.functions.rungs import Rung, width
from kerncourse.validity.functions.sample import Sample
from kerncourse.validity.search.defects import Defect


def rung(depth, spacing=1, margin=0):
    return Rung(spacing, None, Defect([], None, depth), margin)


@pytest.mark.parametrize(("depth", "fails"), [(-1, False), (0.5, False), (0.51, True)])
def test_a_rung_fails_if_its_defect_is_more_than_twice_the_margin(depth, fails):
    assert rung(depth, margin=0.25).fails is fails


def test_visible_defects_come_first_by_their_spacing_and_faint_ones_by_their_depth():
    rungs = [rung(0.002, 1), rung(0.5, 5), rung(0.01, 0.1), rung(1e-5, 100), rung(1e-9, 1)]
    assert sorted(reversed(rungs), key=Rung.legibility) == rungs


@pytest.mark.parametrize(
    ("k", "expected"),
    [
        (lambda x, y: math.exp(-abs(x - y) / 1000), 1000),
        (lambda x, y: math.exp(-abs(x - y) / 0.01), 0.01),
        (lambda x, y: x * y, 1),  # neighbours are alike at every spacing
        (lambda x, y: x == y, 1),  # or at none
        (lambda x, y: (x == y) + x * y / (1 + x * y), 1),  # or only from some spacing on
    ],
)
def test_the_width_is_where_neighbours_stop_being_alike(k, expected):
    spacings = [10.0**e for e in range(5, -6, -1)]
    rungs = [Rung.of(h, Sample(Candidate(k), [h, 2 * h, 3 * h], movable=True)) for h in spacings]
    assert width(rungs) == expected
