"""From a problem to its written proof: translate, search, verify, compare, write."""

from contextlib import suppress

import sympy as sp

from ..printing import as_tex, as_text
from ..tree import Node, Problem
from .comparison import matches
from .guide import Guide
from .ranges import Range
from .rules.construction import feature_list, features
from .search import GIVING_UP, ProofSearch
from .sentences import Sentence, say
from .setting import Setting, settings
from .space import Space, U, V
from .steps import Claim, Proof, Step, proves
from .table import whole_matrix
from .tactics.features import FEW_FEATURES, feature_map
from .writing import Line, Writer, WrittenProof


def prove(problem: Problem) -> WrittenProof | None:
    """A proof that the formula has a value everywhere and is a kernel, for every allowed choice."""
    with suppress(*GIVING_UP):
        for setting in settings(problem):
            if proof := _verified(setting):
                writer = Writer(setting)
                notes = tuple(map(writer.line, _notes(proof, setting)))
                return WrittenProof(writer.proof(proof), notes)
    if sentence := whole_matrix(problem):
        # The sentence holds only numbers, so the writer needs no formula and no real space.
        plain = Setting(problem, sp.S.Zero, Space((U,), (V,), Range()), {}, None)
        return WrittenProof((Writer(plain).line(sentence, rule="whole_matrix"),))
    return None


def _verified(setting: Setting) -> Proof | None:
    """A proof that the verifier accepts, and whose conclusion is what was typed."""
    claim = Claim(setting.formula, setting.space)
    guide = Guide(setting)
    if setting.doubtful or not guide.is_plausible(claim):
        return None
    proof = ProofSearch(guide).prove(claim)
    if proof is None or proof.step.conclusion is None or not proves(proof, claim):
        return None
    return proof if matches(proof.step.conclusion.formula, setting) else None


def _notes(proof: Proof, setting: Setting) -> list[Sentence]:
    """What the proof assumes, and a short feature map if the proof took another way."""
    notes = []
    if setting.space.positive_diagonal:
        notes.append(say("This assumes that the given kernels are positive on the diagonal."))
    if proof.parts and not setting.space.has_entries and not setting.problem.parameters:
        with suppress(*GIVING_UP):
            phi = feature_map(setting.formula, setting.space, FEW_FEATURES)
            step = Step(proof.step.claim, features, data=phi)
            if phi and step.follows():
                notes.append(say("One feature map is {phi}.", phi=feature_list(phi)))
    return notes


def progress(problem: Problem) -> WrittenProof:
    """For a formula without a proof: the terms or factors that have one, and what is left."""
    with suppress(*GIVING_UP):
        for setting in settings(problem):
            if setting.doubtful:
                return WrittenProof((), (_without_value(setting.doubtful, problem),))
            return _proved_parts(setting)
    return WrittenProof(())


def _without_value(part: Node, problem: Problem) -> Line:
    words = "It could not be shown that this part has a value everywhere: "
    return Line(words + as_text(part, problem), f"{words}${as_tex(part, problem)}$")


def _proved_parts(setting: Setting) -> WrittenProof:
    """The proofs of some terms of a sum, or of some factors of a product."""
    formula = setting.formula
    guide = Guide(setting)
    search = ProofSearch(guide)
    proofs = {}
    for part in formula.args if formula.is_Add or formula.is_Mul else ():
        claim = Claim(part, setting.space)
        proof = search.prove(claim) if guide.is_plausible(claim) else None
        if proof and proves(proof, claim):
            proofs[part] = proof
    if not 0 < len(proofs) < len(formula.args):
        return WrittenProof(())
    writer = Writer(setting)
    noun = "term" if formula.is_Add else "factor"
    note = say(
        f"The steps above prove a part. This {noun} is left: ${{left}}$",
        left=formula.func(*(part for part in formula.args if part not in proofs)),
    )
    return WrittenProof(writer.proof(*proofs.values()), (writer.line(note),))
