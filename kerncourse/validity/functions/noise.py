"""Telling a defect from rounding noise, by nudging the points and by following a ladder.

`search/plans/base.py` explains ladders and nudges. Depths and noise are shares of the values,
after these have been scaled to a diagonal of about 1.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from ..domains import Point
from ..search.defects import Defect
from ..search.plans import Plan
from .candidate import Candidate
from .rungs import Rung
from .sample import Sample, as_table

COARSE = 1e-6  # rounding errors above this may survive a nudge
COARSE_IF_TINY = 1e-9  # the same among tiny values, which may have few digits left
SWAMPED = 3e-5  # noise above this hides every defect
SAFETY = 100  # a defect must be so many times the noise that was seen on the way to it
# Noise grows gradually from rung to rung. So a defect is taken for noise only below the larger of
# a floor and a multiple of the noise so far. Towards finer spacings it grows much faster.
NOISE_FLOOR_UP = 1e-7
NOISE_GROWTH_UP = 1e3
NOISE_FLOOR_DOWN = 1e-5
NOISE_GROWTH_DOWN = 1e6
# A domain counts as narrow if neighbours are still alike on the coarsest rungs that fit into it.
COARSEST_RUNGS = 3
UNBOUNDED_SPACING = 1e9  # where this fits, the ladder has ended and not the domain
ALIKE_WITHIN = 0.1  # of a likeness of 1

REACH = 0.005  # of a nudge, as a share of the pattern
WIDE_REACH = 0.2  # where values can have lost all but a digit, which a small move would leave
REACH_PER_DEPTH = 10  # a gentle nudge is at most so many times the defect, lest it undo a true one
FEW_NUDGES = 3  # to sort the rungs
MANY_NUDGES = 24  # before a counterexample is believed
PLANS_TURN = 3  # of so many nudges of fixed points, the plan makes one, if it can move them
LABEL_STEP = 1 / 64  # multiples of it, such as 3 or 0.25, may be labels and not measurements
REACH_FOR_LABELS = 1e-3  # so they are moved no further than this, to test a slight defect


class NoiseGauge:
    """Measures how much of what a candidate's matrices show is rounding."""

    def __init__(self, candidate: Candidate, plan: Plan, gentle: bool) -> None:
        self.candidate = candidate
        self.plan = plan
        self.gentle = gentle  # whether a nudge is as slight as the defect

    def trusted(self, rungs: Iterable[Rung]) -> list[Rung]:
        """Of rungs that come finest first, those that rounding has not swamped, coarsest first.

        Far enough out, cancellation can give values that are smooth and wrong: eᵗ − 1 − t is −t
        for tiny t. Only the noise on the way there betrays them. So we walk up the ladder until
        noise stops us, and then down from there until it does again.
        """
        climbed = list(self._until_swamped(rungs, down=False))
        return list(self._until_swamped(reversed(climbed), down=True))

    def _until_swamped(self, rungs: Iterable[Rung], down: bool) -> Iterator[Rung]:
        """The rungs, each with a margin for the noise that was seen on the way to it."""
        noise = 0.0
        limit = SWAMPED
        for passed, rung in enumerate(rungs):
            _, sample, defect, _ = rung
            may_be_noise = _may_be_noise(rung, noise, passed, down)
            noise /= 2  # so that one noisy rung does not count against all later ones
            survives_nudges = noise > (COARSE_IF_TINY if down and sample.tiny else COARSE)
            if defect.depth <= sample.tolerance:
                limit = COARSE if down else SWAMPED  # from here on, noise can only be growing
            elif may_be_noise and (survives_nudges or not self.steady(sample, defect, FEW_NUDGES)):
                noise = max(noise, defect.depth)
            if noise > limit:
                return
            yield rung._replace(margin=max(sample.tolerance, SAFETY * noise))

    def steady(self, sample: Sample, defect: Defect, trials: int) -> bool:
        """Whether the defect keeps its depth when the points are nudged. Rounding errors do not."""
        if sample.exact:
            return True
        rng = np.random.default_rng(0)
        rows = defect.rows
        reach = self._reach(sample, defect)
        far = False  # until a nudge has been too slight to change the values
        for trial in range(trials):
            if sample.movable or trial % PLANS_TURN == 0:
                moved = self.plan.nudge(sample.points, rng, far, reach)
            else:
                moved = _drawn_together(sample, rng, reach)
            if moved is None:
                continue
            K = self.candidate.moved([moved[i] for i in rows], in_domain=sample.movable)
            if not sample.movable and np.isnan(K).any():
                continue  # the function is defined only at the given points
            if np.array_equal(K, sample.K[np.ix_(rows, rows)]):
                if sample.movable and defect.depth < NOISE_FLOOR_DOWN:
                    return False  # values that miss the move have too few digits for this defect
                far = True
            s = sample.lengths(K)
            depth = -np.vdot(defect.W, K / np.outer(s, s))
            if not abs(depth - defect.depth) < defect.depth / 2:  # NaN fails too
                return False
        return True

    def _reach(self, sample: Sample, defect: Defect) -> float:
        """How far to nudge, as a share of the pattern."""
        if not self.gentle:
            return REACH
        has_few_digits = not sample.movable and (sample.crowded or sample.tiny)
        return min(WIDE_REACH if has_few_digits else REACH, REACH_PER_DEPTH * defect.depth)


def _may_be_noise(rung: Rung, noise: float, passed: int, down: bool) -> bool:
    """Whether the defect, met after `passed` rungs with this much noise, may be noise as well.

    Noise creeps in, or shows on tiny values, or fills a narrow domain from the start. Any other
    unsteady defect is that of an oscillation, seen from too far away.
    """
    spacing, sample, defect, _ = rung
    floor = NOISE_FLOOR_DOWN if down else NOISE_FLOOR_UP
    growth = NOISE_GROWTH_DOWN if down else NOISE_GROWTH_UP
    creeps_in = defect.depth < max(floor, growth * noise)
    fills_domain = passed < COARSEST_RUNGS and spacing < UNBOUNDED_SPACING
    is_narrow = fills_domain and abs(sample.likeness - 1) < ALIKE_WITHIN
    return creeps_in or (down and (sample.tiny or is_narrow))


def _drawn_together(sample: Sample, rng: np.random.Generator, reach: float) -> list[Point] | None:
    """Numbers or rows moved towards one of them, by up to this share. For other points, None."""
    X = as_table(sample.points)
    if X is None:
        return None
    may_be_labels = not sample.tiny and (X % LABEL_STEP == 0).all()
    if may_be_labels and reach > REACH_FOR_LABELS:
        return None
    moved = X + rng.uniform(0, reach) * (X[rng.integers(len(X))] - X)
    return moved.tolist() if X.ndim == 1 else list(moved)
