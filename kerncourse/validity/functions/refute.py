"""Refuting a candidate (Chapter 3): points and weights with aᵀKa < 0, or an asymmetric pair.

This file turns what the search found into a verdict. The search itself is in `walk`.
"""

from collections.abc import Callable

import numpy as np

from ..domains import Domain, Point, Reals
from ..verdict import Verdict
from .candidate import Candidate, floats
from .clock import OutOfTime, time_limit
from .silence import silence
from .walk import CounterexampleSearch


def refute(
    function: Callable[[Point, Point], object],
    domain: Domain,
    name: str,
    seconds: float,
) -> Verdict:
    """A counterexample on the domain, or an undecided verdict that says what was tried."""
    if isinstance(domain, Reals) and isinstance(domain.dim, str):
        raise ValueError(
            f"Only a typed formula can be searched in every dimension. For {name}, give dim as a "
            "number, such as kc.Reals(2)."
        )
    candidate = Candidate(function)
    search = CounterexampleSearch(candidate, domain, seconds)
    try:
        with silence(), np.errstate(all="ignore"), time_limit(seconds):
            search.run()
    except OutOfTime:
        search.cut_short = True
    if candidate.defined and candidate.bad_call:
        raise candidate.bad_call
    if search.witness:
        points, K, _ = search.witness
        if (floats(K) == K).all():  # large integers and fractions stay exact
            K = floats(K)
        weights = search.witness.weights_as_array()
        return Verdict("refuted", name, str(domain), points=points, weights=weights, matrix=K)
    if not (candidate.defined or search.cut_short):
        why = candidate.failure or "the domain is too narrow to search"
        raise ValueError(f"{name}(x, x) gave no finite real number on {domain}: {why}.")
    return Verdict("undecided", name, str(domain), notes=tuple(_what_was_tried(search)))


def _what_was_tried(search: CounterexampleSearch) -> list[tuple[str, str]]:
    """The notes of an undecided verdict."""
    sizes = [n for n in search.sizes if n]
    notes = []
    if sizes:
        sets = f"{len(sizes)} sets" if len(sizes) > 1 else "one set"
        points = f"up to {max(sizes)} points" if max(sizes) > 1 else "one point"
        notes.append(
            f"Symmetry and the lowest eigenvalue were tested on {sets} of {points}, "
            "and nothing failed by more than rounding can explain. That proves nothing: "
            "other points may fail. For a proof, build the function with the construction rules."
        )
    notes += [f"An apparent counterexample was not believed: {why}." for why in search.rejections]
    if search.cut_short:
        notes.append(
            f"The function is slow, so the search was cut short to keep within {search.seconds:g} "
            "seconds. Pass a smaller domain, or allow more with check(..., seconds=600)."
        )
    failure = search.candidate.failure
    left_out = [("Points without a finite real value were left out:", failure)] if failure else []
    return [(note, "") for note in notes] + left_out
