# ruff: noqa: E501
"""Each kind of claim passes as it is written, and fails with a slip in it."""

import pytest

from tests.text.reading import faults, let

POINTS = "x_ = some.real(4, 2); k = kc.Gaussian(0.7); K = k.gram(x_); a = some.real(4); n = 4"
CURVE = "A, S = some.psd(2), some.psd(2); t = 0.3; C = varying(lambda t: A + t * S)"
SVM = (
    "x = np.array([[0.0], [1], [1.5], [3]]); y = np.array([-1, 1, -1, 1]); C = 2; "
    "m = kc.SVM(kc.Linear(), C, tol=1e-9).fit(x, y); b = m.intercept_[0]; "
    "w = m.dual_coef_[0] @ m.support_vectors_[:, 0]; x = x[:, 0]; "
    "xi = np.maximum(0, 1 - y * (w * x + b)); dual = abs(m.dual_coef_).sum() - w**2 / 2"
)
PRIMAL = (
    r"Minimise $\frac12 w^2 + C \sum_i \xi_i$<!-- minimise w, b, xi --><!-- = dual --> under "
    r"$y_i (w x_i + b) \ge 1 - \xi_i$<!-- constraint --> and $\xi_i \ge 0$<!-- constraint -->."
)
CLAIMS = [
    (let("s = 2 / 3", "It scores 0.67<!-- = s -->."), "0.67", "0.66"),
    (let("s = 2 / 3", "It scores 67%<!-- = s -->."), "67", "68"),
    (let("s = -2 / 3", "It is −0.67<!-- = s -->."), "−", ""),
    (let("n = 1203", "On 1,203<!-- = n --> points."), "1,203", "1,202"),
    (let("n = 24", "On twenty-four<!-- = n --> points."), "four", "five"),
    (let("s = 1.13e-7", "It is 1.1 × 10⁻⁷<!-- = s -->."), "⁷", "⁶"),
    (let("s = 1.13e-7", r"It is $1.1 \times 10^{-7}$<!-- = s -->."), "1.1 ", "1.2 "),
    (let("s = 1e-12", "It is $10^{-12}$<!-- = s -->."), "12}", "13}"),
    (let("s = symbol() ** 0 / 10**400", "It is $10^{-400}$<!-- = s -->."), "400}", "401}"),
    (let("f, t = np.exp, 1", "$f(t)(3 - 1) = 2e$"), "3 - 1", "3 + 1"),
    (let("a = some.real()", "$f(x) = ax$<!-- given -->: $2a$<!-- = f(2) -->"), "2a$", "3a$"),
    ("So $e^{-1} = 0.368$<!-- = np.exp(-1) -->.", "^{-1}", ""),
    (let("n = 17", "In under 20<!-- > n --> steps."), "20", "10"),
    (let("n = 17", "It takes 17<!-- = n --><!-- < 2 * n --> steps."), "17<", "18<"),
    (let("n = 17", "About 20<!-- < 2 * n --><!-- > n --> steps."), "20", "40"),
    (let("b = 0.0", "So $b = 0$."), "0.0", "0.3"),
    (let("best = 5", "At $q = 5$<!-- = best -->."), "q = 5", "q = 4"),
    (r"So $2 \cdot 1 + 1 \cdot 2 = 4$.", "+ 1", "+ 2"),
    (r"So $\tfrac 12 \cdot \tfrac 54 = \frac5{8}$.", "54", "53"),
    (r"So $1/3 = 1 - 2/3$.", "1/3 ", "33333333/100000000 "),
    (r"So $4\,(1 - 2e^{-1/2} + e^{-2}) \approx -0.31$.", "-0.31", "0.31"),
    (let("k_2 = kc.Spectrum(2)", r"$k_2(\mathrm{ABAB}, \mathrm{BABA}) = 4$"), "= 4", "= 5"),
    (let("a, b = symbol(), symbol()", "$(a + b)^2 = a^2 + 2ab + b^2$"), "2ab", "3ab"),
    (let(POINTS, r"$a^\top K a = \sum_{i,j} a_i a_j\, k(x_i, x_j) \ge 0$"), r"\ge", r"\le"),
    (let(POINTS, r"$K_{ij} = \exp(-\|x_i - x_j\|^2 / 2\sigma^2)$<!-- with sigma = 0.7 -->"), "|^2", "|"),
    (let(POINTS, r"$K\,(K^{-1} a) = a$"), "^{-1}", ""),
    (let(POINTS, r"$\sum_{i \ne j} K_{ij} = 2 \sum_{i < j} K_{ij}$"), "= 2", "= 1"),
    (let(POINTS, r"$a_1 + \dots + a_n = \sum_{i=1}^n a_i$"), "a_1", "a_2"),
    (let(POINTS, r"$a = (a_1, \dots, a_n)$"), "a_n", "a_3"),
    (let(POINTS, r"$a_1 \cdots a_n = \prod_i a_i, \quad m = 0, 1, \dots$"), "a_n", "a_3"),
    (let(POINTS, r"$\max_{a_i < 9} a_i \ge a_j$<!-- tight -->"), "a_j$", "a_j - 1$"),
    (let(POINTS, "If $a_i > 0$<!-- if --> then $a_i = |a_i|$<!-- then -->."), ">", "<"),
    (let(POINTS, r"$Q_{ij} = a_i a_j$<!-- given -->, so $Q = a a^\top$."), "a_j", "a_j^2"),
    (let(POINTS, r"$f(x) = 2x$<!-- given -->, so $f(a_i) - a_i = a_i$."), "2x", "3x"),
    (let(POINTS, r"Wrong: $K_{ij} = K_{ii}$<!-- false -->."), "K_{ii}", "K_{ji}"),
    (let(CURVE, r"$(C^{-1})' = -C^{-1} C'\, C^{-1}$"), "= -", "= "),
    (let(CURVE, r"$\frac{\partial \log |C|}{\partial t} = \operatorname{tr}(C^{-1} S)$"), "^{-1}", ""),
    (let("x = some.positive()", r"$\int_0^\infty e^{-tx}\, dt = 1/x$"), "1/x", "x"),
    (let("x = some.real()", r"$e^x = \sum_{m \ge 0} x^m / m!$"), r"\ge 0", r"\ge 1"),
    (let("E = over(s=[-1, 1])", r"$\mathbb E[(1 + s)^2] = 2$"), "^2", "^3"),
    (let("y = some.signs(4)", r"$y_i = \pm 1$"), r"\pm 1", "1"),
    (let("k = kc.Linear(); x = 2", r"$k(x, \cdot) = 2f$<!-- with f = abs -->"), "2f", "f"),
    (let("m = each(range(1, 4))", r"$\binom{m + 1}{m} = m + 1$"), "= m +", "= m -"),
    (r"As $l \to \infty$<!-- given -->, $e^{-1/l} \to 1$.", r"\to 1", r"\to 0"),
    ("With 5<!-- given C --> points, $C^2 = 25$.", "With 5", "With 6"),
    ("> $$ \\begin{aligned} a &= 1 \\\\ &\\quad + 2, \\\\ 2a &= 6. \\end{aligned} $$\n>\n> <!-- with a = 3 -->", "= 6", "= 5"),
    (let(SVM, PRIMAL), r"\frac12", ""),
    (let(SVM, PRIMAL), r"\ge 1 -", r"\ge 0 -"),
    (let(SVM, PRIMAL), r"\xi_i \ge 0", r"\xi_i \ge -1"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "right", "wrong"), CLAIMS)
def test_a_claim_holds_and_its_slip_fails(text, right, wrong):
    assert faults(text) == ""
    assert faults(wrong.join(text.rsplit(right, 1)))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("It scores 0.67.", "nothing checks this"),
        ("It needs 12 steps.", "nothing checks this"),
        ("It is $n^2/2$.", "nothing checks this"),
        ("$$\nK = 1\n$$", "K has no meaning"),
        ("$$\nK\n$$", "nothing checks this"),
        ("It is 0.5<!-- = 1 / 2 -->.", "a copy of the number"),
        ("It is 0.5<!-- unchecked: -->.", "give the reason"),
        ("It is 0.5 kg<!-- = np.cos(1) -->.", "must directly follow"),
        ("It is 0.5<!-- np.cos(1) -->.", "no known word"),
        ("Take $q = 2$<!-- given -->.", "no check depends"),
        ("Take $q = 2$<!-- given -->, or $q = 3$<!-- given -->: $q > 1$.", "no check depends"),
        ("If $1 > 2$<!-- if --> then $1 = 3$<!-- then -->.", "never met"),
        ("<!-- let a = 1 --> So $a = 1$.", "opens a line"),
        (r"So $e \approx \pi$.", "say how near"),
        (let("x = float('nan')", "So $x = 1$."), "computed nan"),
        (let("x = float('inf')", "So $x = 1$."), "computed inf"),
        (let("x = np.ones(2)", "So $x = (1, 1, 1)$."), "printed"),
    ],
)
def test_what_is_not_checked_fails(text, fault):
    assert fault in faults(text)


def test_names_and_marked_claims_need_no_check():
    assert not faults(
        "# 3. Rules\n\n> **Exercise 3.1 (A).** ★☆☆ · 2 points · on paper\n>\n> See Theorems 1.2 and "
        "3.1, [equation (1.3)](01-a.ipynb#equation-1-3), Chapter 6 and Haussler (1999, §2.1). "
        r"In 2-D, $K$ costs $O(n^2)$ for $x \in \mathbb R^d$, as `f(2)` shows."
        "\n\n1. The line $f = 0$<!-- unchecked: names a set -->."
    )


def test_a_failure_names_the_sentence_and_both_values():
    message = faults(">>> s = 0.812", "## Scores\n\nOne. It scores 0.83<!-- = s --> here. Two.")
    assert message.splitlines() == [
        "FALSE in Scores: “It scores 0.83 here.”",
        "    0.83: printed 0.83, computed 0.812",
    ]


def test_text_sees_the_cells_above_it_unless_it_waits():
    cells = [">>> s = 1", "First 1<!-- = s -->, then 2<!-- after --><!-- = s -->.", ">>> s = 2"]
    assert not faults("At last 9<!-- after t --><!-- = t -->.\n\n## A", *cells, "B", ">>> t = 9")
    assert faults(cells[0], cells[1].replace("<!-- after -->", ""), cells[2])


def test_bindings_end_with_their_section_and_leave_the_notebook_alone():
    first = [">>> a = 1", "## One\n\n" + let("a = 2", "$a = 2$"), ">>> assert a == 1"]
    assert not faults(*first, "## Two\n\n$a = 1$", "## Three\n\n<!-- as in One -->\n\n$a = 2$")
