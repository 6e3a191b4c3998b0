# ruff: noqa: E501
"""What lecturers type is read as they mean it: it passes if true, and is refuted if false."""

import re

import pytest

from tests.text.reading import faults, is_false, let, read

V = "x, y, alpha = np.array([1, 2]), np.array([3, -1]), np.array([0.5, 2]); K = np.array([[2, 1], [1, 3]]); A = np.array([[1, 2], [0, 1]]); n = 2"
EIGEN = "lam = np.linalg.eigvalsh([[1, 0.5], [0.5, 1]])"
GERMAN = "Für die Punkte und das Modell gilt: "

TRUE_AND_FALSE = [
    # Vectors and matrices
    (r"$x = (0, 0)^\top$<!-- given -->, $y = (1, 2)^\top$<!-- given -->: $\lVert x-y\rVert_1 = 3$", "= 3", "= 2"),
    (r"$x = (1, 2)^T$<!-- given -->: $x^T x = 5$, $\|x\|_\infty = 2$", "= 2$", "= 3$"),
    (r"$x = \begin{pmatrix} 1 & 2 \end{pmatrix}$<!-- given -->: $\|x\|_1 = 3$", "= 3", "= 2"),
    (let(V, r"$\bm x^\top \bm y = 1$"), "= 1", "= 2"),
    (let(V, r"$\boldsymbol\alpha^{\mathsf T} \mathbf{x} = 4.5$"), "4.5", "4.6"),
    (let(V, r"$\vec x \cdot \vec y = 1$"), "= 1", "= 5"),
    (let(V, r"$x^T y = y^{\mathrm{T}} x = x^t y = 1$"), "= 1", "= 0"),
    (let(V, r"$\mathbf{Kx} = (4, 7)^\intercal$"), "7", "6"),
    (let(V, r"$A^T x = (1, 4)^T$"), "A^T", "A"),
    (let(V, r"$A^{-T} A^T = I$"), "-T", "-1"),
    (let(V, r"$(1, 2) K \begin{pmatrix} 1 \\ 0 \end{pmatrix} = 4$"), "= 4", "= 7"),
    (let(V, r"$\det(K + 2I) = 19$"), "19", "11"),
    (let(V, r"$K + I_2 = \begin{bmatrix} 3 & 1 \\ 1 & 4 \end{bmatrix}$"), "4", "3"),
    (let(V, r"$\det \begin{pmatrix} K & 0 \\ A & I \end{pmatrix} = 5$"), "& 0", "& K"),
    (let(V, r"$\begin{vmatrix} 2 & 1 \\ 1 & 3 \end{vmatrix} = |K| = 5$"), "= 5", "= 6"),
    (let(V, r"$\left( \begin{array}{cc} 2 & 1 \\ 1 & 3 \end{array} \right) = K$"), "& 3", "& 2"),
    (let(V, r"$\operatorname{Spur}(K) = \mathrm{tr}\,K = \text{Tr}(K) = 5$"), "= 5", "= 4"),
    (let(V, r"$K \succeq 0$"), "K", "K - 2I"),
    (let(V, r"$\sqrt K \sqrt K = K$"), "= K", "= A"),
    (let(V, r"$\left\| x - y \right\|^2 = ||x - y||_2^2 = 13$"), "13", "14"),
    (let(V, r"$\left< x, y \right> = \big\langle x \mid y \big\rangle = 1$"), "= 1", "= 2"),
    (let(V, r"$x - x = \mathbf 0$"), "x - x", "x - y"),
    (r"$\bm x = (3, 4)$<!-- given -->: $x_1^2 + x_2^2 = 25$", "25", "24"),
    (r"$\bm x = (3, 4)$<!-- given --> sums to 7<!-- = x.sum() -->.", "7", "8"),
    (r"$x_1 = 2$<!-- given -->, $x_2 = 5$<!-- given -->: $\sum_i x_i = 7$", "= 7", "= 2"),
    (let("x_ = np.arange(40).reshape(20, 2)", "$x_{12} = (22, 23)$"), "22, 23", "1, 1"),
    (let(V, r"$K = [2 \delta_{ij} + 1 - \delta_{i1} \delta_{j1}]_{i,j=1}^n$"), "[2", "[3"),
    (let(V, r"$A^T = (A_{ji})_{i,j=1,\dots,n}$"), "ji", "ij"),
    (let(V, r"$(x_i^2)_{i=1}^n = (1, 4)$"), "4", "2"),
    # A vector is no number, though each of its entries may be that number
    (r"$(1, 1) = (1, 1)$", "(1, 1)", "1"),
    (let(V, r"$K (2, 1)^T = (5, 5)^T$"), "(5, 5)^T", "5"),
    (let(V, r"$\bm x + \bm y - (3, 0) = \mathbf 1$") + "<!-- with ones = np.ones(2) -->", r"\mathbf 1", "1"),
    (let(V + "; a = np.array([2, 1])", r"$Ka = (5, 5)$"), "(5, 5)", "5"),
    (let("a = np.ones(2)", "$(1, 1)$<!-- = a -->"), "= a", "= a[0]"),
    (let(V, r"$\bm x - (1, 2) = 0$"), "(1, 2)", "(1, 1)"),
    ("$x = (2, 2)$<!-- given -->, $2x = (4, 4)$", "(4, 4)", "4"),
    ("$x = (2, 2)$<!-- given -->, $x_1 = 2$", "x_1", "x"),
    (let("K = np.eye(2) + 1", "$K_{12} = 1$"), "K_{12}", "K - I"),
    ("$x = (1, 2)$<!-- given -->, $x_1 = 1$. $x = 1$<!-- let x = np.ones(3) -->", "= 1", "= 2"),
    (let("y = np.array([1, -1])", "$y_i^2 = 1$"), "^2", ""),
    # Braces, rows and cases
    (let(V, r"$\underbrace{x^\top x}_{\text{length}} + 1 = 6$"), "6", "5"),
    (let(V, r"$\underbrace{x^\top x}_{= 5} + 1 = 6$"), "= 5", "= 4"),
    (let(V, r"$2\,\underbrace{n + 1}_{a} = 5$"), "5", "6"),
    (let(V, "\\begin{align}\n(n + 1)^2 &= n^2 + 2n + 1 \\nonumber \\\\\n&= 9\n\\end{align}"), "9", "8"),
    (let(V, "$$\\begin{align*} n &= 2 & n^2 &= 4 \\\\ n^3 &= 8 & 2n &= 4 \\end{align*}$$"), "^2 &= 4", "^2 &= 5"),
    (let(V, r"\[ \boxed{n^2 = 4} \label{eq:a} \]"), "4", "5"),
    (let(V, r"So \( n + 1 = 3 \)."), "3", "4"),
    (r"$f(x) := \begin{cases} x & \text{falls } x > 0, \\ 0 & \text{sonst} \end{cases}$<!-- given -->, $f(2) + f(-1) = 2$", "= 2", "= 1"),
    (let("x = some.real()", r"$|x| = x \quad \text{for } x \ge 0$"), r"\ge", r"\le"),
    (let("x = some.real()", r"$x > 0 \Rightarrow x^3 > 0$"), "^3 >", "^3 <"),
    (let("x = some.real()", r"$x > 0 \iff x^3 > 0$"), "^3", "^2"),
    (let("K = np.eye(3)", r"$K_{ij} = 0 \text{ für } i \neq j$"), r"\neq", r"\leq"),
    (let(V, r"$n = 2 \quad\text{und}\quad n^2 = 4$"), "n = 2", "n = 3"),
    (let("a, b = 1, 2", "$a, b = 1, 2$"), "1, 2$", "2, 1$"),
    # Plus or minus
    (let(EIGEN, r"$\lambda_{1,2} = 1 \pm \tfrac12$"), "tfrac12", "tfrac13"),
    (let(EIGEN, r"$\lambda_{1/2} = 1 ± 0{,}5$"), "1 ±", "2 ±"),
    (let("lam = np.array([1.5, 0.5])", r"$\lambda_{1,2} = 1 \pm \tfrac12$"), "0.5]", "1.5]"),
    (let("a, b = some.real(2)", r"$(a \pm b)^2 = a^2 \pm 2ab + b^2$"), r"\pm 2", "+ 2"),
    (let("a, b = some.real(2)", r"$(a \pm b)(a \mp b) = a^2 - b^2$"), r"\mp", r"\pm"),
    (let("m, s = 0.931, 0.018", r"$0.93 \pm 0.02$<!-- = m, s -->"), "0.02", "0.03"),
    # The author's own commands
    (let(V, r"$\newcommand{\norm}[1]{\left\lVert #1 \right\rVert}$ So $\norm{x}^2 = 5$."), "5", "4"),
    (let(V, "$$\\def\\T{\\top} \\DeclareMathOperator{\\tr}{tr}$$\n\n$\\tr(x x^\\T) = 5$"), "5", "4"),
    # Functions and calculus
    (r"$\log_2 8 + \lg 100 + \ln e = 6$", "6", "7"),
    (r"$\sqrt[3]{27} + \lfloor 2.5 \rfloor + {4 \choose 2} = 11$", "11", "12"),
    (r"$\sin^2 1 + \cos^2 1 = 1$", "= 1", "= 2"),
    (r"$\mathrm{e}^{-1} \approx 0.37$", "37", "36"),
    (r"$1 + 3 + \dots + 9 = 25$", "25", "45"),
    (r"$\sum_{1 \le i < j \le 3} ij = 11$", "11", "25"),
    (r"$\int_0^1 t^2 \,\mathrm{d}t = \frac13$", "13", "12"),
    (r"$\lim_{x \to 0} \frac{1 - \cos x}{x^2} = \frac12$", r"\frac12", "0"),
    (r"$\lim_{x \to 0^+} |x| / x = 1$", "^+", ""),
    (r"$\lim_{n \to \infty} (1 + 1/n)^n = e$", "= e", "= 1"),
    (let("x = some.real()", r"$\frac{d}{dx} x^3 = 3x^2$"), "3x", "2x"),
    (let("x = some.real()", r"$f(x) = x^3$<!-- given -->, $\frac{\partial^2 f}{\partial x^2} = 6x$"), "6x", "3x"),
    (let(V, r"$\nabla_x\, x^\top K x = 2Kx$"), "2K", "K"),
    (let(V, r"$\mathbb{1}[n > 1] = 1$"), "> 1", "> 2"),
    (r"$0.5 \in (0, 1]$", "0.5", "0"),
    (let("σ = sigma = 2", "$σ² ≤ 4$"), "4", "3"),
    (let("a = 3", r"$\exp\{-a\} + (1 - a)_+ = e^{-3}$"), "1 - a", "a - 1"),
    (let("K = np.diag([2, 3])", r"$\lambda_{\min}(K) = 2$"), "min", "max"),
    (let("a, b = 3.0, 4.0", r"$e^{-10a} \ge e^{-10b}$"), r"\ge", r"\le"),
    # Numbers
    (let("s = 0.368", "It is 0,37<!-- = s -->."), "37", "36"),
    (let("s = 0.368", "$s = 0,37$ and $s = 0{,}37$"), "= 0,37", "= 0,36"),
    (let("s = 1.25", GERMAN + "1,250<!-- = s -->"), "1.25", "1250"),
    (let("s = 1250", "It is 1,250<!-- = s -->."), "1250", "1.25"),
    (let("s = 2500", GERMAN + "2.500<!-- = s -->"), "2500", "2.5"),
    (let("s = 1234.5", "1.234,5<!-- = s --> or 1 234,5<!-- = s -->"), "1 234", "2 234"),
    (let("s = 10000", r"$s = 10\,000 = 10{,}000 = 10,000$"), r"10\,", r"11\,"),
    (let("x = np.array([0.5, 1.5])", GERMAN + "$x = (0,5; 1,5)$"), "1,5", "1,6"),
    (let("x = np.array([0, 1])", GERMAN + "$x = (0,1)$"), "0,1", "0,2"),
    (GERMAN + r"$2 \cdot 1,5 = 3$", "1,5", "1,6"),
    (let("s = 0.9942", "It gets 99.4 %<!-- = s --> right."), "99.4", "99.5"),
    (let("s = 0.9942", "It gets 99.4<!-- = s --> % right."), "99.4", "0.994"),
    (let("s = 0.9942", r"Sie trifft 99,4 Prozent<!-- = s -->, $99{,}4\,\%$<!-- = s -->."), "99,4", "99,3"),
    (let("s = 0.75", "It is **0.75**<!-- = s -->, or 3/4 <!-- = s -->."), "3/4", "3/5"),
    (let("n = 200", "On two hundred<!-- = n --> points."), "200", "100"),
    (let("n = 3", "Mit drei<!-- = n --> Punkten."), "drei", "vier"),
    (let("n = 13", "On slide 13<!-- = n -->."), "slide 13", "slide 14"),
    ("$0.3 = 0.30$", "0.30", "0.34"),
    (r"$0.34 \approx 0.3$", r"\approx", "="),
    (r"$1/3 \approx 0.3$", r"\approx", "="),
    (r"$0.4 = \frac25$", r"\frac25", r"\frac37"),
    (r"$3/8 = 0.375$", "0.375", "0.38"),
    (r"$\frac13 \approx 0.3333333333$", r"\approx", "="),
    (r"$\frac23 \approx 67\%$", r"\approx", "="),
    (r"$0.37^2 = 0.1369$", "0.1369", "0.14"),
    (r"$\sqrt{1/4} = 0.5$", "1/4} = 0.5", "1/9} = 0.3"),
    (r"$\sqrt2 = 1.41$", "1.41", "1.42"),
    (r"$\frac14 (1, 2)^\top = (0.25, 0.5)^\top$", "0.25, 0.5", "0.3, 0.5"),
    (r"$\begin{pmatrix} 1/4 & 1 \\ 1 & 2 \end{pmatrix} = \begin{pmatrix} 0.25 & 1 \\ 1 & 2 \end{pmatrix}$", "0.25", "0.3"),
    (let("s = 1 / 3", r"$s = 1/3 \approx 0.33$"), r"\approx", "="),
    (r"$a = 1/3 \approx 0.33$<!-- given -->, $3a = 1$", r"\approx", "="),
    (r"$1/3 = 0.3$<!-- false -->", "<!-- false -->", ""),
    (r"$1/3 = 0.3$<!-- within 0.1 -->", "<!-- within 0.1 -->", ""),
    ("It is 10 − 4 / 3 ≈ 8.7.", "≈", "="),
    (r"$0.1 + 0.2 \ge 0.3$<!-- tight -->", r"\ge 0.3$<!-- tight -->", "> 0.3$"),
    (r"$1/3 > 0.3333333$", ">", r"\le"),
    (r"$0.37 = 37\%$", "0.37", "0.368"),
    (r"$\frac16 = 0{,}1\overline{6}$", r"1\overline{6}", r"\overline{16}"),
    (r"$2 \cdot 1.\bar3 = \frac83$", "bar3", "bar4"),
    (GERMAN + "$6 : 4 = 1{,}5$", "6 : 4", "4 : 6"),
    ("$6 : 4 = 3 : 2$", "3 : 2", "2 : 3"),
    ("So 3 · 4 = 12.", "12", "13"),
    (GERMAN + "1,5 + 2 × 3 = 7,5 Punkte", "7,5", "10,5"),
    ("It is 10 − 4 / 3 ≈ 8.7, roughly.", "8.7", "2.0"),
    # A symbol that is given anew
    (r"$\sigma = 1$<!-- given --><!-- let f = lambda x: x / sigma -->: $f(4) = 4$. $\sigma = 2$<!-- given -->: $f(4) = 2$", "4) = 2", "4) = 4"),
    (r"$\sigma = 1$<!-- given --><!-- let k = kc.Gaussian(sigma) -->: $k(0, 2) = e^{-2}$. $\sigma = 2$<!-- given -->: $k(0, 2) = e^{-1/2}$", "-1/2", "-2"),
    (r"$a = 1$<!-- given -->, $f(x) = ax$<!-- given -->, $a = 2$<!-- given -->: 6<!-- = f(3) -->", "6", "3"),
]  # fmt: skip


@pytest.mark.parametrize(("text", "right", "wrong"), TRUE_AND_FALSE)
def test_it_passes_if_true_and_is_refuted_if_false(text, right, wrong):
    assert faults(text) == ""
    assert is_false(wrong.join(text.rsplit(right, 1)))


@pytest.mark.parametrize(
    "text",
    [
        "Vapnik published it in 1995, see p. 305 and pp. 12–14.",
        "Das wurde 1995 eingeführt, siehe S. 305, Satz 2.3, Abschnitt 4.1.2 und Folie 13.",
        "We meet at 10:15 in room 204, on 3 May 2024.",
        "Klausur am 31.01.2024 um 9 Uhr, Wintersemester 2024/25, Übungsblatt 3 (4 Punkte).",
        "On 2024-01-31<!-- date -->, as shown in [3].",
        r"A map $k\colon X \times X \to \mathbb{R}$ of cost $\mathcal{O}(n^3)$ on $\bm x \in \mathbb R^d$.",
        "On Tue 12 Jan 2027 in lecture hall H 3, am 3. Okt. 2027 im Seminarraum 12.",
        r"For $i = 1, \ldots, n$ and $i, j = 0, 1, \dots, n - 1$.",
        "Words.<!-- TODO: say more -->",
    ],
)  # fmt: skip
def test_what_is_no_result_needs_no_comment(text):
    assert faults(text) == ""


@pytest.mark.parametrize(
    "text", ["It takes 2000 steps.", "It keeps 1995 support vectors.", "A figure 2.5 times as large."]
)  # fmt: skip
def test_a_result_that_looks_like_a_date_or_a_page_needs_one(text):
    assert "nothing checks this" in faults(text)


@pytest.mark.parametrize(
    "text",
    ["x − 3 + 4 = 7", "x + 1 + 2 + 3 = 5", "√4 + 5 = 9", "1 + 2 = 3 · x", "8 : 2 + 2 = 4", "1 + 2 = 3!",
     "(x) 2 + 2 = 4", "x − 0.5 + 1 = 6", "x − 0,5 + 1 = 6", "x − 1 000 + 1 = 1", "x − 1/2 + 1 = 3"],
)  # fmt: skip
def test_a_part_of_an_equation_in_prose_is_not_taken_for_all_of_it(text):
    steps = read(text).findings
    assert steps and not any("=" in step.message.splitlines()[1].split(": ")[0] for step in steps)
    assert not is_false(text)


def test_a_claim_that_cannot_be_evaluated_has_one_finding_whose_cure_works():
    text = r"At $c = 0.5$<!-- given -->, $\max_{x \in [0, 1]} x (1 - x) = c^2$"
    (finding,) = read(text).findings
    assert faults(text + re.search(r"<!-- with .*? -->", finding.message)[0]) == ""


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("$a + a = 2a$\n\n<!-- let b, a = some.real(2) -->", "move it up"),
        (r"$[k^2]_{k=0}^1 = 1$", "F(b) - F(a)"),
        (r"$(k)_{k=1,3,\dots,5} = (1, 3, 5)$", "write its range"),
        (let("x = np.array([3, 4])", "$|x| = 2$"), r"\lVert x \rVert"),
        (let("K = np.array([[1, 2], [2, 1]])", r"$K \ge 0$"), r"\succeq"),
        (let("x = 2", "$1/2 x = 1/4$"), r"\frac{1}{2} x"),
        (r"$2\frac12 = 1$", r"2 + \frac{1}{2}"),
        (r"$2^10 = 0$", "^{10}"),
        (r"$\max(0, 1 - 0,5) = 5$", "0{,}5"),
        (let("s = 1.5", "$s = 1,5$"), "1{,}5"),
        (let("s = 1250", "0,5<!-- = s / 2500 -->, 0.5<!-- = s / 2500 -->, 1,250<!-- = s -->"), "write 1250"),
        (r"$1e-3 < 0$", r"1 \cdot 10^{-3}"),
        (r"$1 + \frac12 + \dots = \frac32$", r"\sum"),
        (r"$\sum_{m=1}^\infty 1/m^2 = \pi^2/6$", "within"),
        (r"$\sum_{m=1}^\infty 1/m = 10.48$", "has not settled"),
        (r"$\sin^{-1} 1 = 1$", r"\arcsin"),
        (let("A, T = np.eye(2), 3", "$A^T = A$"), r"^\top"),
        (let(V, "$xy = 1$"), r"x^\top y"),
        (let(V, "$x^2 = 5$"), r"\lVert x \rVert^2"),
        (let(V, "$x_0 = 1$"), "count from 1"),
        (let(V, "$x + 1 = y$"), "a vector of 2 entries and the number 1"),
        (let(V, "$<x, y> = 1$"), r"\langle"),
        (let(V, r"$\norm{x} = 1$"), r"\newcommand{\norm}"),
        (let(V, r"$\frac{1}{n = 1$"), "braces"),
        (let(V, r"$(n + 1 = 3$"), ") is missing"),
        (let(V, r"$1/(n - 2) = 1$"), "divides by zero"),
        (let(V, r"$\exp(1, 2, 3) = n$"), "<!-- with"),
        (r"$10^{10^{10}} = 1$", "too large"),
        (r"$0.5^{10^{10}} < 1$", "too large"),
        (let("K = np.diag([1, -1])", r"$K^{1/2} \succeq 0$"), "negative eigenvalue"),
        (let("s = np.ones(3)", "It is 5<!-- = s[s > 2] -->."), "empty array"),
        (r"$\mathbb E[x] = 0$", "over(x=samples)"),
        (r"$\text{accuracy} = 0.9$", "accuracy has no meaning"),
        ("It is 3<!-- = later -->.", "<!-- after later -->"),
        ("It is 3<!-- = 1 + -->.", "no Python"),
        ("It is 3<!-- = np.ones(2)[5] -->.", "try it in a cell"),
        (let("s = 3", "It is 3<!-- s -->."), "<!-- = s -->"),
        ("$a > 0$<!-- a = 1 -->", "<!-- with a = 1 -->"),
        ("## Duals\n\n## B\n\n<!-- as in Dual -->", "<!-- as in Duals -->"),
    ],
)  # fmt: skip
def test_what_cannot_be_decided_is_listed_with_its_cure(text, cure):
    message = faults(text)
    assert cure in message
    assert not is_false(text) and not re.search(r"\w+Error|Traceback", message)


@pytest.mark.parametrize(
    "claim",
    [
        r"$\|x - y\|^2 = \|x\|^2 - 2x^T y + \|y\|^2$",
        r"$\bm a^\top K \bm a \ge 0$",
        r"$k(x, x') = k(x', x)$",
        r"$\sum_{i=1}^n a_i^2 \ge 0$",
        r"$(a + b)^2 \ge 4ab$",
        r"$\sigma > 0$",
    ],
)
def test_the_comment_that_a_message_proposes_can_be_pasted(claim):
    comment = re.search(r"<!-- let .*? -->", faults(claim))[0]
    assert faults(claim + comment) == ""


def test_a_fraction_that_is_said_to_equal_its_rounding_is_refuted_with_the_cure():
    assert is_false("$1/3 = 0.3$")
    assert r"write \approx" in faults("$1/3 = 0.3$")


def test_a_value_that_an_exercise_sets_anew_is_not_called_false():
    cells = [">>> sigma = 2", r"> **Exercise 1.1.** Compute it with $\sigma = 1$."]
    assert "<!-- given -->" in faults(*cells) and not is_false(*cells)
    assert is_false(cells[0], r"The best width is $\sigma = 1$.")


def test_one_run_shows_all_that_there_is_to_mend():
    findings = read("Let $a = 2$. Then $a^2 = 4$ and $a^3 = 9$.").findings
    assert [finding.false for finding in findings] == [False, False]
    assert "<!-- given -->" in findings[0].message and "computed 8" in findings[1].message


def test_the_build_lists_what_is_unchecked_and_fails_for_what_is_false(capsys):
    read("We have 37 points.").finish(strict=False)
    assert "37 points" in capsys.readouterr().out
    with pytest.raises(AssertionError, match="(?s)FALSE.*1 = 3.*unchecked.*37 points"):
        read("We have 37 points, and $1 + 1 = 3$.").finish(strict=False)
