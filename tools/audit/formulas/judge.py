"""Whether a verdict is true of the numbers that a candidate really has."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from operator import itemgetter
from random import Random

import kerncourse as kc
from kerncourse.validity.formulas.verdict import FormulaVerdict
from tools.audit.formulas import choices
from tools.audit.formulas.domains import PARAMETERS, is_semidefinite, is_symmetric
from tools.audit.formulas.grammar import Candidate
from tools.audit.formulas.terms import Term
from tools.audit.formulas.values import TooLarge, Undefined, Value, difference, dot, mp, value

MATRICES = 6  # against which a proof is held, each with its own parameters and dimension
MATRICES_AT_EACH_END = 3  # more, for the least and the greatest value of each parameter
DRAWS = 40  # of parameters, among which those values are sought
POINTS = 8  # in each matrix
ENTRY_TOLERANCE = 1e-9  # relative; a verdict's matrix may be rounded to floats
ENTRY_FLOOR = mp.eps**0.25  # as a share of the largest entry: the size at which one counts as 0


class FalseVerdict(Exception):
    pass


@dataclass(frozen=True)
class Finding:
    outcome: str  # a verdict's status, "refused", "crashed" or "false"
    detail: str = ""
    audited: bool = False  # whether numbers were held against a proof or a witness


def examine(candidate: Candidate, seconds: float, random: Random) -> Finding:
    try:
        domain = candidate.domain.for_the_checker()
        verdict = kc.check(candidate.text, domain, where=candidate.where, seconds=seconds)
        repr(verdict)
        verdict._repr_markdown_()
    except Exception as error:
        if is_refusal(error):
            return Finding("refused", str(error))
        return Finding("crashed", traceback.format_exc())
    assert isinstance(verdict, FormulaVerdict)
    if "The prover failed" in repr(verdict):  # the user is spared the traceback, but it is a crash
        return Finding("crashed", repr(verdict))
    try:
        return Finding(verdict.status, audited=audit(candidate, verdict, random))
    except FalseVerdict as fault:
        return Finding("false", f"{fault}\n{verdict}")


def is_refusal(error: Exception) -> bool:
    """A ValueError that the package raised itself. One from a library is an internal error."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    is_raised = (last.line or "").startswith("raise ")
    return isinstance(error, ValueError) and is_raised and "site-packages" not in last.filename


def audit(candidate: Candidate, verdict: FormulaVerdict, random: Random) -> bool:
    """Raise if the verdict is false. Say whether any numbers could be held against it."""
    audited = False
    if verdict.status == "proved" or verdict.condition:
        assumed = [choices.as_term(condition) for condition in verdict.problem.conditions]
        audited = audit_proof(candidate, verdict.condition, random, assumed)
    if verdict.status == "refuted":
        try:
            audit_witness(candidate, verdict)
        except TooLarge:
            return False
        audited = True
    return audited


def gram(k: Callable[[Value, Value], Value], points: list[Value]) -> list[list[Value]]:
    return [[k(x, y) for y in points] for x in points]


def matrix_of(
    candidate: Candidate, choice: dict[str, Value], points: list[Value]
) -> list[list[Value]]:
    try:
        return gram(lambda x, y: value(candidate.term, choice | {"x": x, "y": y}), points)
    except Undefined as reason:
        raise FalseVerdict(f"It has {reason} on {described(points, choice)}.") from None


def described(points: list[Value], choice: dict[str, Value]) -> str:
    numbers = {name: mp.nstr(entry) for name, entry in choice.items() if not callable(entry)}
    return f"{mp.nstr(points, 12)} with {numbers}"


def audit_proof(
    candidate: Candidate, condition: str, random: Random, assumed: Sequence[Term] = ()
) -> bool:
    """Look for a matrix that no kernel could have. Say whether any matrix was computed.

    What the verdict has `assumed`, such as σ ≠ 0, excuses a missing value, and nothing else.
    """
    drawn = [choices.random_choice(candidate, random) for _ in range(DRAWS)]
    allowed = [choice for choice in drawn if choices.meets(condition, choice)]
    if not allowed:
        return False
    # A side condition is most likely to fail where a parameter is at an end of its range.
    numbers = [name for name in candidate.conditions if name != "M"]  # M is a matrix
    extreme = [end(allowed, key=itemgetter(name)) for name in numbers for end in (min, max)]
    computed = 0
    for choice in allowed[:MATRICES] + extreme * MATRICES_AT_EACH_END:
        points = candidate.domain.points(POINTS, choice["d"], random)
        points = [x for x in points if choices.meets(condition, choice | {"x": x})]
        try:
            K = matrix_of(candidate, choice, points)
        except TooLarge:
            continue
        except FalseVerdict:
            if all(value(assumption, choice) for assumption in assumed):
                raise
            continue
        if not (is_symmetric(K) and is_semidefinite(K)):
            raise FalseVerdict(f"Its matrix is not semidefinite on {described(points, choice)}.")
        computed += bool(points)
    return computed > 0


def audit_witness(candidate: Candidate, verdict: FormulaVerdict) -> None:
    """A counterexample must be allowed, have the matrix that it shows, and refute the formula."""
    assert verdict.points is not None and verdict.matrix is not None and verdict.chosen
    domain = candidate.domain
    points = [choices.exactly(point) for point in verdict.points]
    has_vectors = domain.dimension != 1
    if has_vectors:
        points = [point if isinstance(point, tuple) else (point,) for point in points]
    on_the_line = not has_vectors and domain.kind != "sets"
    choice = choices.chosen_values(verdict.chosen, on_the_line)

    if not all(domain.contains(point) for point in points):
        raise FalseVerdict("A point lies outside the domain.")
    for name, condition in candidate.conditions.items():
        if not PARAMETERS[name][condition](choice[name]):
            raise FalseVerdict(f"The value of {name} is not allowed.")
    for name in {"k1", "k2"} & choice.keys():
        if not is_semidefinite(gram(choice[name], points)):
            raise FalseVerdict(f"What stands for {name} is no kernel.")

    K = matrix_of(candidate, choice, points)
    largest = max(abs(entry) for row in K for entry in row)
    for i, j in product(range(len(points)), repeat=2):
        error = abs(choices.exactly(verdict.matrix[i, j]) - K[i][j])
        if error > ENTRY_TOLERANCE * (abs(K[i][j]) + ENTRY_FLOOR * largest):
            raise FalseVerdict(f"Entry ({i}, {j}) is really {mp.nstr(K[i][j], 15)}.")
    if verdict.weights is None:
        if difference(K[0][1], K[1][0]) == 0:
            raise FalseVerdict("The two points show no asymmetry.")
        return
    weights = [int(weight) for weight in verdict.weights]
    if dot(weights, [dot(row, weights) for row in K]) >= 0:
        raise FalseVerdict("aᵀKa is not negative.")
