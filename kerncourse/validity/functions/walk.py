"""The search for a counterexample: a walk through the sets of points that a domain's plan offers.

`search/plans/base.py` explains ladders and rungs.
"""

import itertools
import math
import time
from collections.abc import Iterator

import numpy as np

from ..domains import Domain, Integers, Reals
from ..search.defects import Witness, deepest, eliminate, thin
from ..search.elimination import exactly
from ..search.plans import Ladder, plan_for
from .candidate import Candidate, floats
from .noise import FEW_NUDGES, MANY_NUDGES, NoiseGauge
from .rungs import Rung, width
from .sample import Sample
from .stability import instability

GROSS = 0.01  # on plain points, a defect of this depth and absolute size needs no nudging
LARGEST_PLAIN_VALUE = 1e12  # a larger value on such points may come from dividing by a rounded 0
QUIET = 1e-4  # a rung with a smaller margin is clean enough to measure the function's width
WIDE_STEP = 20  # between integers. A function that shows its shape by then gets no wider steps
# A ladder is left, so that the others get their time, when one rung takes both more than this
# share of the time limit and so many times as long as its quickest rung.
SLOW_SHARE = 1 / 20
SLOW_FACTOR = 100
ENOUGH_WITNESSES = 5  # from which the shortest is taken
ENOUGH_POINTS = 45  # in those witnesses together, since thinning a large one is slow
MOST_ELIMINATED = 8  # points whose exact values are eliminated


class CounterexampleSearch:
    """Tries the sets of points that a domain offers. Their number is fixed, and so is the work."""

    def __init__(self, candidate: Candidate, domain: Domain, seconds: float) -> None:
        self.candidate = candidate
        self.domain = domain
        self.plan = plan_for(domain)
        self.movable = isinstance(domain, Reals)  # whether a nudged point is still in the domain
        self.gauge = NoiseGauge(candidate, self.plan, gentle=not self.movable)
        self.seconds = seconds
        self.cut_short = False  # by the time limit
        self.sizes: list[int] = []  # of the matrices tried
        self.rejections: dict[str, None] = {}  # why counterexamples were not believed, in order
        self.witness: Witness | None = None  # the shortest so far

    def run(self) -> None:
        """Try plain points, and then ladders until there is a counterexample."""
        self.witness = self._on_plain_points()
        for trusted in self._ladders():
            self._examine(trusted)
            if self.witness:
                return

    def _on_plain_points(self) -> Witness | None:
        """A gross defect at one or two plain points. No estimate of noise can overrule it."""
        points = self.plan.plain()
        singles = ([x] for x in points)
        pairs = ([x, y] for i, y in enumerate(points) for x in points[:i])
        for some in itertools.chain(singles, pairs):
            values = self.candidate.matrix(some)
            K = floats(values)
            if not (np.abs(K) < LARGEST_PLAIN_VALUE).all():
                continue
            s = np.sqrt(np.maximum(np.abs(K.diagonal()), 1))  # so that tiny values stay tiny
            C = K / np.outer(s, s)
            defect = deepest(C, GROSS)
            if defect.depth > GROSS:
                thinned, weights = thin(C, s, defect, GROSS)
                witness = Witness.among(some, values, thinned.rows, weights)
                return self._confirm(witness, Sample(self.candidate, points, self.movable))
        return None

    def _ladders(self) -> Iterator[list[Rung]]:
        """The trusted rungs of each ladder: small sets, larger ones, and grids from end to end."""
        quiet: list[Rung] = []  # of the first ladder that has any, coarsest first
        for ladder in self.plan.ladders():
            trusted = self._trusted(ladder)
            yield trusted
            if not quiet:
                quiet = [rung for rung in trusted if rung.margin < QUIET and rung.sample.points]
        if not quiet:
            return
        finest = quiet[-1].spacing
        coarsest = quiet[0].spacing
        for ladder in self.plan.closer(width(quiet)):
            yield self._trusted({h: X for h, X in ladder.items() if finest <= h <= coarsest})
        self.gauge.gentle = True  # a larger nudge would open a gap where the ends meet
        for points in self.plan.spanning():
            yield self._trusted({1: points})

    def _trusted(self, ladder: Ladder) -> list[Rung]:
        return self.gauge.trusted(self._climb(ladder))

    def _climb(self, ladder: Ladder) -> Iterator[Rung]:
        """The rungs, finest first. Each is computed only when it is asked for."""
        quickest = math.inf
        for spacing, points in ladder.items():
            start = time.thread_time()
            sample = Sample(self.candidate, points, self.movable)
            took = time.thread_time() - start
            self.sizes.append(len(sample.points))
            yield Rung.of(spacing, sample)
            # Integers have no upper limit: 2 ** (x * y) would fill the memory, and a sum up to x
            # would never end. So the steps widen only until the function shows its shape.
            if isinstance(self.domain, Integers) and (
                sample.overflows or (spacing >= WIDE_STEP and not sample.flat)
            ):
                return
            quickest = min(quickest, took)
            if took > max(SLOW_SHARE * self.seconds, SLOW_FACTOR * quickest):
                self.cut_short = True
                return

    def _examine(self, trusted: list[Rung]) -> None:
        """Keep the shortest of the first few counterexamples."""
        failing = [rung for rung in trusted if rung.fails]
        earlier = [self.witness] if self.witness else []
        found: list[Witness] = []
        for rung in sorted(failing, key=Rung.legibility):
            points = sum(len(witness.points) for witness in found)
            if len(found) == ENOUGH_WITNESSES or points > ENOUGH_POINTS:
                break
            if witness := self._witness_on(rung):
                found.append(witness)
                self.witness = min([*found, *earlier], key=Witness.length)
        if trusted and not self.witness:
            self.witness = self._by_elimination(trusted[-1].sample)

    def _witness_on(self, rung: Rung) -> Witness | None:
        """The rung's defect on few points, if it passes every test."""
        _, sample, defect, margin = rung
        if not self.gauge.steady(sample, defect, FEW_NUDGES):
            return None
        # The thinnest witness may be too delicate to pass, where a deeper one does.
        for least in (margin, defect.depth / 2):
            thinned, weights = thin(sample.C, sample.s, defect, least)
            witness = Witness.among(sample.points, sample.values, thinned.rows, weights)
            confirmed = self._confirm(witness, sample)
            if confirmed and self.gauge.steady(sample, thinned, MANY_NUDGES):
                return confirmed
        return None

    def _by_elimination(self, sample: Sample) -> Witness | None:
        """Exact values can show a defect that is too faint for floats."""
        if not sample.exact:
            return None
        first = slice(MOST_ELIMINATED)
        witness = eliminate(sample.all_points[first], exactly(sample.all_values[first, first]))
        return self._confirm(witness, sample) if witness else None

    def _confirm(self, witness: Witness, sample: Sample) -> Witness | None:
        """The witness with both halves of its matrix computed afresh, if it can be believed."""
        witness = witness._replace(values=self.candidate.matrix(witness.points))
        if not witness.holds():
            return None
        if why := instability(self.candidate, witness, sample):
            self.rejections[why] = None
            return None
        return witness
