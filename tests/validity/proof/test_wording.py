"""A proof shows what an examiner wants to see."""

import pickle
import re
from pathlib import Path

import pytest

import kerncourse as kc
from kerncourse.validity.formulas import proof
from kerncourse.validity.formulas.language import read
from kerncourse.validity.formulas.proof import prove
from kerncourse.validity.formulas.proof.reasons import equation
from kerncourse.validity.formulas.proof.terms import Min
from tests.validity.proof.letters import x, y
from tests.validity.proof.spaces import LINE, words
from tools.conventions import anchor, references
from tools.extension.references import CITATION


def text_of(written):
    return "\n".join(line.text for line in written.lines + written.notes)


@pytest.mark.parametrize(
    ("case", "shown"),
    [
        # A formula that is a rule itself gets the rule's own argument.
        ("k1(x, y) k2(x, y)", "K_ij = Σ_m λ_m v_mi v_mj"),
        ("exp(k1(x, y))", "Each partial sum is a kernel"),
        ("k1(x, y) + k2(x, y)", "aᵀ K a + aᵀ L a ≥ 0"),
        ("f(x) k1(x, y) f(y)", "bᵀ K b ≥ 0"),
        ("min(x, y) | ℝ | x > 0", "∫_0^∞ [v < x] [v < y] dv"),
        ("x^T A y | ℝᵈ | A psd", "Rᵀ R = A"),
        # The key step is shown.
        ("gcd(x, y) | ℕ", "Π_p min(p^(m_p(x)), p^(m_p(y)))"),
        ("1/(1 - x y) | ℝ | -1 < x < 1", "x² < 1 (as −1 < x < 1)"),
        ("1/(1 - x^T y) | ℝᵈ | norm(x) < 1", "‖x‖² < 1 by assumption"),
        ("1/max(x, y) | ℝ | x > 0", "1/x falls, with the derivative −1/x². Then both are 1/y."),
        ("log(1 + 1/(x + y)) | ℝ | x > 0", "is minus the derivative of log(1 + 1/u) ≥ 0"),
        ("2 exp(-abs(x - y)) - exp(-2 abs(x - y))", "12/((ω² + 1) (ω² + 4)) ≥ 0"),
        ("P(A ∩ B) - P(A) P(B) | sets", "([i ∈ A] − P(A)) ([i ∈ B] − P(B))"),
        ("P(A ∩ B) - P(A) P(B) | sets", "use E_i [i ∈ A] = P(A)"),
        ("exp(-size(A ∪ B)) | sets", "|A ∪ B| = |A| + |B| − |A ∩ B|"),
        # Integrals are written out.
        ("1/(x + y) | ℝ | x > 0", "∫_0^∞ exp(−t x) · exp(−t y) dt"),
        ("(1 + (x - y)^2)^-3", "(1/Γ(3)) ∫_0^∞ exp(−t (x − y)²) · t² exp(−t) dt"),
        # A side condition comes with the assumptions that it needs, and no others.
        ("(a + 1) x y | ℝ | a > 0, x > 0", "a + 1 ≥ 0 (as a > 0) "),
        ("x y/sigma^2 | ℝ | sigma != 0", "1/σ² ≥ 0"),
        ("1 - abs(x - y) | ℝ | 0 <= x <= 1", "No distance exceeds 1."),
        ("k1(x, y)/sqrt(k1(x, x) k1(y, y))", "assumes that the given kernels are positive"),
        # Features are mathematics.
        ("(x y + 1)^3", "φ(x) = (1, √3 x, √3 x², x³)"),
        ("(dot(x, y) + 1)^2 | ℝ²⁰", "(⟨x, y⟩ + 1)² is a kernel"),
        (r"\sum_i min(x_i, y_i) | ℝᵈ | x > 0", "min(x_i, y_i) is a kernel for each i"),
        # The proof keeps to the user's letters, and out of their way.
        ("k(u, v) = min(u, v) | ℝ | u > 0", "∫_0^∞ [q < u] [q < v] dq"),
        ("k(x_1, x_2) = f(x_1) f(x_2)", "Σ_ij a_i a_j h(x_i) h(x_j)"),
        ("exp(k(x, y))", "exp(u) = Σ_(n≥0) u^n/n!, with step 1 for u"),
        ("1/(t + x + y) | ℝ | t > 0, x > 0", "for each w > 0"),
    ],
)
def test_the_proof_shows(pose, case, shown):
    assert shown in text_of(prove(pose(case)))


def test_a_rule_that_is_only_used_is_only_cited(pose):
    assert "spectral theorem" not in text_of(prove(pose("x y exp(x y) cos(x - y)")))


def test_nothing_is_continued_on_the_whole_line(pose):
    assert "as a constant" not in text_of(prove(pose("max(0, 1 - abs(x - y))")))


def test_a_function_is_not_said_to_fall_unless_it_does():
    smaller_square = Min(x**2, y**2)
    zero = Min(x, y) ** 3 - Min(x**3, y**3)
    why = words(equation(smaller_square + zero, smaller_square, LINE))
    assert (
        why
        == "For the equation, let x ≤ y, since both sides are symmetric. Then both are min(x², y²)."
    )


def test_typeset_lines(pose):
    first, second = prove(pose("1/(1 - x^T y) | ℝᵈ | norm(x) < 1")).lines
    assert first.markdown.startswith(r"$\langle x, y \rangle$ is a kernel")
    assert second.markdown.startswith(r"$\frac{1}{1 - \langle x, y \rangle}$ is a kernel")
    assert CITATION.findall(second.markdown) == ["Corollary 3.1", "Lemma 1.1"]
    assert pickle.loads(pickle.dumps(second)) == second


def test_a_long_equation_can_break_between_its_factors():
    problem = read("exp(-norm(x - y)^2/(2 sigma^2))", kc.Reals("d"), "sigma > 0")
    formulas = re.findall(r"\$(.*?)\$", prove(problem).lines[-1].markdown)
    assert [formula.count(r"\exp") for formula in formulas] == [1, 1, 1, 1, 0, 1]


def test_every_cited_box_is_in_the_book():
    chapters = Path(__file__).parents[3] / "chapters"
    book = "".join(path.read_text("utf-8") for path in chapters.glob("*.ipynb"))
    boxes = {anchor(*box) for box in re.findall(r"> \*\*(\w+) (\d+\.\d+[a-z]?)", book)}
    source = "".join(path.read_text("utf-8") for path in Path(proof.__file__).parent.rglob("*.py"))
    cited = {reference.target for reference in references(source)}
    assert len(cited) > 15
    assert {target for target in cited if not target.startswith("chapter")} <= boxes
