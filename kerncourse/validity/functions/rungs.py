"""What the sets of a ladder have shown. `search/plans/base.py` explains ladders and rungs."""

import math
from typing import NamedTuple

from ..search.defects import VISIBLE, Defect, deepest
from ..search.plans.base import remoteness
from .sample import Sample

UNLIKE = 0.6  # neighbours with a lower likeness lie about one width apart


class Rung(NamedTuple):
    """One set of a ladder. `margin` is the depth that rounding can explain there."""

    spacing: float
    sample: Sample
    defect: Defect
    margin: float

    @classmethod
    def of(cls, spacing: float, sample: Sample) -> "Rung":
        """With the margin of the sample alone, before any noise is known."""
        return cls(spacing, sample, deepest(sample.C, sample.tolerance), sample.tolerance)

    @property
    def fails(self) -> bool:
        """Whether rounding can explain less than half of the defect."""
        return self.margin < self.defect.depth / 2

    def legibility(self) -> tuple[int, float]:
        """A key for sorting: defects that few digits can show, and among them spacings near 1."""
        digits = -round(math.log10(min(self.defect.depth, VISIBLE)))
        return digits, remoteness(self.spacing)


def width(rungs: list[Rung]) -> float:
    """The spacing at which neighbours stop being alike or, if there is none, that nearest to 1."""
    spacings = [rung.spacing for rung in rungs]
    unlike = [rung.spacing for rung in rungs if rung.sample.likeness < UNLIKE]
    if unlike and min(spacings) not in unlike:
        return min(unlike)
    return min(spacings, key=remoteness)
