"""The order of deciding: simple counterexamples, then a proof, then a thorough search.

If the formula is not proved, the verdict goes on to say under which condition it would be.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from ..verdict import point_text
from .certificate import Counterexample
from .choices import choices
from .gaps import Gap, find_gap, off_the_origin
from .language import read
from .narrowing import narrower_problems, with_implied_conditions
from .printing import as_text, choice_text, conditions_text, domain_text
from .proof import progress, prove
from .refutation import quick_refutation, thorough_refutation
from .tree import Choice, Problem
from .verdict import FormulaVerdict, shown_matrix, shown_point
from .work import OutOfWork, within

SECONDS = 10.0
# The share of the seconds that each stage may use. Their sum is above 1, as few use all of theirs.
QUICK = 0.2
PROOF = 0.6
THOROUGH = 0.3
CONDITIONS = 0.3
LEAST_QUICK = 0.5  # seconds. However few are allowed, a plain counterexample is found
MOST_CONDITIONAL_PROOFS = 3  # that are attempted

Result = TypeVar("Result")


def check_formula(
    text: str, domain: object, seconds: float = SECONDS, *, where: str = ""
) -> FormulaVerdict:
    """Prove that the formula is a kernel on the domain, or refute it, or say what is left open."""
    problem = with_implied_conditions(read(text, domain, where))
    _require_allowed_values(problem)
    name = " ".join(text.split())
    open_verdict = FormulaVerdict("undecided", name, domain_text(problem), problem=problem)
    with np.errstate(all="ignore"):
        return Decision(problem, open_verdict, seconds).verdict()


def _require_allowed_values(problem: Problem) -> None:
    if next(choices(problem), None) is None:
        raise ValueError(
            f"No values were found that meet the conditions {conditions_text(problem)}. "
            "If there are some, put one parameter in terms of the others."
        )


@dataclass
class Decision:
    """The stages for one problem. Each fills in more of the `undecided` verdict."""

    problem: Problem
    undecided: FormulaVerdict
    seconds: float
    cut_short: bool = False
    fault: str = ""  # of the prover

    def verdict(self) -> FormulaVerdict:
        problem = self.problem
        if counterexample := self._stage(QUICK, lambda: quick_refutation(problem), LEAST_QUICK):
            return self._refuted(counterexample)
        if proof := self._stage(PROOF, lambda: self._attempt(prove, problem)):
            return replace(self.undecided, status="proved", proof=proof.lines, remarks=proof.notes)
        gap = self._stage(QUICK, lambda: find_gap(problem, self.undecided.name))
        if gap and gap.is_at_origin:
            conditional = self._without_origin(gap)
            if conditional is not None:
                return conditional
        if counterexample := self._stage(THOROUGH, lambda: thorough_refutation(problem)):
            return self._refuted(counterexample)
        if gap:
            return self._with_condition(self._with_gap(gap), failing=[gap.choice])
        return self._left_open()

    def _stage(self, share: float, task: Callable[[], Result], least: float = 0) -> Result | None:
        """The task's result, unless it needs more than its share of the seconds, or `least`."""
        try:
            return within(max(share * self.seconds, least), task)
        except OutOfWork:
            self.cut_short = True
            return None

    def _attempt(self, prover: Callable[[Problem], Result], problem: Problem) -> Result | None:
        """SymPy fails in many ways. That costs the proof, and the search for a witness goes on."""
        try:
            return prover(problem)
        except Exception as error:
            self.fault = f"{type(error).__name__}: {error}"
            return None

    def _refuted(self, counterexample: Counterexample) -> FormulaVerdict:
        witness = counterexample.witness
        verdict = replace(
            self.undecided,
            status="refuted",
            points=[shown_point(point, self.problem) for point in witness.points],
            weights=witness.weights_as_array(),
            matrix=shown_matrix(witness),
            choice=choice_text(counterexample.choice, self.problem),
            chosen=counterexample.choice,
        )
        return self._with_condition(verdict, failing=[counterexample.choice])

    def _with_condition(self, verdict: FormulaVerdict, failing: list[Choice]) -> FormulaVerdict:
        """The verdict with a proof under a simple condition on the parameters, if there is one."""

        def search() -> FormulaVerdict | None:
            candidates = narrower_problems(self.problem, failing)
            for narrower in itertools.islice(candidates, MOST_CONDITIONAL_PROOFS):
                if proof := self._attempt(prove, narrower):
                    condition = _added_conditions(self.problem, narrower)
                    return replace(
                        verdict, condition=condition, proof=proof.lines, remarks=proof.notes
                    )
            return None

        conditional = self._stage(CONDITIONS, search)
        return verdict if conditional is None else conditional

    def _with_gap(self, gap: Gap) -> FormulaVerdict:
        note = ("It has no value here, so leave this out with where:", _place(self.problem, gap))
        return replace(self.undecided, notes=(note,))

    def _without_origin(self, gap: Gap) -> FormulaVerdict | None:
        """For a gap at the origin, the verdict with a proof for the other points."""
        condition = off_the_origin(self.problem)
        conditions = (*self.problem.point_conditions, condition)
        narrower = replace(self.problem, point_conditions=conditions)
        proof = self._stage(PROOF, lambda: self._attempt(prove, narrower))
        if proof is None:
            return None
        words = as_text(condition, narrower)
        return replace(self._with_gap(gap), condition=words, proof=proof.lines, remarks=proof.notes)

    def _left_open(self) -> FormulaVerdict:
        """Why nothing was found; and a proof under a condition, or else of some parts."""
        notes = [("No rule gave a proof, and no points a counterexample.", "")]
        if self.cut_short:
            notes.append(("The search was cut short. To allow more, pass", "seconds=60"))
        if self.fault:
            notes.append(("The prover failed with this error, which is a bug:", self.fault))
        verdict = self._with_condition(replace(self.undecided, notes=tuple(notes)), failing=[])
        if verdict.condition:
            return verdict
        if parts := self._stage(QUICK, lambda: self._attempt(progress, self.problem)):
            return replace(verdict, proof=parts.lines, remarks=parts.notes)
        return verdict


def _added_conditions(problem: Problem, narrower: Problem) -> str:
    """What the narrower problem asks for, besides what the verdict's first line has said."""
    kinds = tuple(pair for pair in narrower.parameters if pair not in problem.parameters)
    conditions = tuple(c for c in narrower.conditions if c not in problem.conditions)
    return conditions_text(replace(narrower, parameters=kinds, conditions=conditions))


def _place(problem: Problem, gap: Gap) -> str:
    """As in "d = 1, x = 0, y = 0"."""
    parts = [choice_text(gap.choice, problem)]
    for name, point in zip(problem.point_names, (gap.x, gap.y), strict=True):
        parts.append(f"{name} = {point_text(shown_point(point, problem))}")
    return ", ".join(filter(None, parts))
