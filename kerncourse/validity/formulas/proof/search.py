"""The search for a proof, depth first. The tactics propose steps, and the rules decide."""

import itertools
from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from .guide import Guide
from .signs import defined
from .steps import Claim, Proof, Step
from .tactics import TACTICS
from .tactics.proposals import Proposal
from .tactics.rewritings import REWRITINGS, rewritten
from .translation import UntranslatableError

# The search is bounded by counts and not by the clock, so that a verdict is the same everywhere.
MOST_CLAIMS = 250  # that it tries to prove
DEEPEST = 14  # steps of a proof, of which each builds on the last
# How SymPy says that it cannot compare two numbers, or cannot treat some form.
GIVING_UP = (
    TypeError,
    ValueError,
    ArithmeticError,
    NotImplementedError,
    RecursionError,
    sp.BasePolynomialError,
    UntranslatableError,
)


class ProofSearch:
    """Each claim is tried once, and its proof is kept for all steps that need it."""

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.proofs: dict[Claim, Proof | None] = {}  # None also while it is open: so no circles

    def prove(self, claim: Claim, depth: int = 0) -> Proof | None:
        """`depth` counts the steps that wait for this claim."""
        if claim not in self.proofs and len(self.proofs) < MOST_CLAIMS and depth < DEEPEST:
            self.proofs[claim] = None
            self.proofs[claim] = self._attempt(claim, depth)
        return self.proofs.get(claim)

    def _attempt(self, claim: Claim, depth: int) -> Proof | None:
        """The proof by the first proposal that leads to one."""
        tried = set()
        for proposal in self._proposals(claim):
            space = proposal.space or claim.space
            premises = tuple(Claim(sp.S(e), space, proposal.rule.needs) for e in proposal.on)
            step = Step(claim, proposal.rule, premises, tuple(proposal.data))
            if step in tried:
                continue
            tried.add(step)
            with suppress(*GIVING_UP):
                if proof := self._follow(step, depth):
                    return proof
        return None

    def _proposals(self, claim: Claim) -> Iterator[Proposal]:
        """Those of each tactic on each way to write the formula, the plainest first."""
        seen = set()
        for rewritings, group in itertools.product(REWRITINGS, TACTICS[claim.kind]):
            for rewriting, tactic in itertools.product(rewritings, group):
                with suppress(*GIVING_UP):
                    form = rewritten(claim.formula, claim.space, rewriting)
                    if (form, tactic) not in seen and defined(form, claim.space):
                        seen.add((form, tactic))
                        yield from tactic(form, claim.space, self.guide)

    def _follow(self, step: Step, depth: int) -> Proof | None:
        """Check the step with its premises taken on trust, cheap tests first. Then prove those."""
        claim = step.claim
        guide = self.guide
        if any(p in self.proofs and self.proofs[p] is None for p in step.premises):
            return None  # one has failed, or waits for this very step
        if not all(map(guide.is_plausible, step.premises)) or step.conclusion is None:
            return None
        if not guide.agree(claim.formula, step.conclusion.formula, claim.space):
            return None
        if not (all(defined(p.formula, p.space) for p in step.premises) and step.follows()):
            return None
        parts = []
        for premise in step.premises:
            if not (part := self.prove(premise, depth + 1)):
                return None
            parts.append(part)
        return Proof(step, tuple(parts))
