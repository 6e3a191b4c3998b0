"""No proof is given without the verifier and the comparison; and what is said beside a proof."""

from dataclasses import replace

import pytest

from kerncourse.validity.formulas.proof import MismatchWarning, progress, prove, prover
from kerncourse.validity.formulas.proof.rules import construction
from kerncourse.validity.formulas.proof.search import ProofSearch
from kerncourse.validity.formulas.proof.setting import settings
from kerncourse.validity.formulas.proof.steps import Proof, Step


class Blind:
    """A guide that finds everything plausible, so that only the rules stand in the way."""

    def __init__(self, setting):
        pass

    def is_plausible(self, *_):
        return True

    is_kernel = agree = is_plausible

    def is_negative(self, *_):
        return False


@pytest.mark.parametrize(
    "case",
    [
        "x y + c",
        "(1 + x y)^p | ℝ | x > 0, p in Z",
        "x^T A y | ℝᵈ | A symmetric",
        "x^T A y | ℝᵈ | A matrix",
        "x^T A A y | ℝᵈ | A matrix",
        r"\sum_i a_i x_i y_i | ℝᵈ | a in R^d, a_1 > 0",
        r"\sum_i min(x_i, y_i) | ℝᵈ | x_1 > 0",
        r"\sum_i \sum_j x_i y_j^2 | ℝᵈ",
        "1/(1 - x^T y) | ℝᵈ | norm(x) <= 1",
        "1/(1 - x^T y) | ℝᵈ | 0 < x < 0.1",
        "exp(-abs(x - y)^p) | ℝ | 0 < p <= 2.000001",
        "exp(-(x - y)^2/sigma^2)",
        "[x != y]",
        "[x y >= 0]",
        "size(A △ B) | sets",
        "size(A ∩ B)/size(A ∪ B) | sets",
        "k1(f(x), g(y))",
        "x y k1(0, 1)",
        "x y/(f(x) f(y))",
        "x/x",
        "exp(log(x)) y",
        "sqrt(x)^2 y",
        "gcd(x, y) | ℕ₀",
        "min(x, y) | ℝ | x > 0 or x < -1",
        "sin(x - y)/(x - y) if x != y else 0",
        "max(0, min(1, x - y), min(x y, max(2, x))) | ℝ | 0 < x < 1",
        "1/max(1 + abs(x - 70) + abs(y - 70), 9*0^(abs(x - 70) + abs(y - 70))) | ℕ₀",
    ],
)
def test_never_proved_even_without_floats_to_warn_the_search(pose, monkeypatch, case):
    monkeypatch.setattr(prover, "Guide", Blind)
    monkeypatch.setattr("kerncourse.validity.formulas.proof.search.MOST_CLAIMS", 8)
    monkeypatch.setattr(prover, "matches", lambda *_: True)
    assert prove(pose(case)) is None


@pytest.mark.parametrize(
    "typed",
    ["x y + 10^-40", "x y - [x = 70] [y = 70]", "x y + [x = 0]", "x y x/x", "x y + c | ℝ | c >= 0"],
)
def test_a_proof_of_another_function_is_discarded(pose, monkeypatch, typed):
    """As if SymPy had rewritten the formula to x y."""
    problem = pose(typed)
    setting = next(settings(problem))
    (x,), (y,) = setting.space.x, setting.space.y
    wrong = replace(setting, formula=x * y, doubtful=None)
    monkeypatch.setattr(prover, "settings", lambda _: [wrong])
    with pytest.warns(MismatchWarning):
        assert prove(problem) is None


def test_the_search_is_not_trusted(pose, monkeypatch):
    def from_itself(search, claim):
        unproved = Proof(Step(claim, construction.linear))
        return Proof(Step(claim, construction.add, (claim,)), (unproved,))

    monkeypatch.setattr(ProofSearch, "prove", from_itself)
    assert prove(pose("exp(x y)")) is None
    assert progress(pose("exp(x y) - 1")).lines == ()


@pytest.mark.parametrize(
    ("case", "notes"),
    [
        ("(x y + 1)^2", ["One feature map is φ(x) = (1, √2 x, x²)."]),
        ("4 x y", ["One feature map is φ(x) = (2 x)."]),
        ("(x y + 1)^6", []),  # seven features are too many to print
        ("exp(x y)", []),
        ("cos(x - y)", []),  # the proof is the feature map
        ("a^2 x y", []),
        ("4 x_1 y_1 | ℝᵈ", []),
    ],
)
def test_a_short_feature_map_is_noted(pose, case, notes):
    assert [note.text for note in prove(pose(case)).notes] == notes


def test_a_wrong_feature_map_is_not_noted(pose, monkeypatch):
    monkeypatch.setattr(prover, "feature_map", lambda formula, space, most: space.x)
    assert prove(pose("4 x y")).notes == ()


@pytest.mark.parametrize(
    ("case", "rules", "left"),
    [
        ("x y + exp(x y) - 10^-9", ["linear", "exponential"], "term is left: −1/1000000000"),
        ("x y - 1", ["linear"], "term is left: −1"),
        ("exp(x y) cos(x y)", ["linear", "exponential"], "factor is left: cos(x y)"),
    ],
)
def test_progress_says_what_is_proved_and_what_is_left(pose, case, rules, left):
    found = progress(pose(case))
    assert [line.rule for line in found.lines] == rules
    assert [note.text for note in found.notes] == [f"The steps above prove a part. This {left}"]


@pytest.mark.parametrize("case", ["cos(x y)", "x + y", "x y + 1"])
def test_progress_is_silent_unless_some_parts_are_proved_and_some_are_left(pose, case):
    found = progress(pose(case))
    assert (found.lines, found.notes) == ((), ())


def test_progress_names_the_part_that_may_have_no_value(pose):
    (note,) = progress(pose("1 + x/x")).notes
    assert note.text.endswith("has a value everywhere: x/x")
    assert note.markdown.endswith(r"has a value everywhere: $\frac{x}{x}$")
