"""TeX, Unicode and runs of letters."""

import pytest

import kerncourse as kc

SPACE = kc.Reals("d")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\frac{x}{1 + y}", "x/(1 + y)"),
        (r"\frac12\min\{x, y\}", "1/2*min(x, y)"),
        (r"\dfrac xy", "x/y"),
        (r"\binom{x + y}{x}", "binomial(x + y, x)"),
        (r"$\left( 1 + x \cdot y \right)^{2}$.", "(1 + x*y)^2"),
        (r"\[ \bigl[ x \times y \bigr] \div 2 \]", "x*y/2"),
        (r"\begin{equation} k(x, y) &= x\,y \label{eq:k} \end{equation}", "x*y"),
        (r"\mathrm{e}^{\mathbf{\mathit{x}} {\bf y}}", "exp(x*y)"),
        (r"\operatorname{sgn}(x)\ln y", "sign(x)*log(y)"),
        (r"\lfloor x \rfloor \lceil y \rceil", "floor(x)*ceil(y)"),
        (r"x \wedge y + (x \vee y) + (x \bmod 2)", "min(x, y) + max(x, y) + mod(x, 2)"),
        (r"\varepsilon + \ell \alpha_{\beta} \pi", "epsilon + l*alpha_{beta}*pi"),
        (
            r"\hat a + \tilde{\sigma} + \widehat{b} + \bar\mu",
            "a\u0302 + sigma\u0303 + b\u0302 + mu\u0304",
        ),
        (r"x x^{\prime}", "x*x'"),
    ],
)
def test_tex(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ℯ^(−(𝑥 – 𝑦)²)", "exp(-(x - y)^2)"),
        ("x⁻¹y⁻¹", "x^(-1)*y^(-1)"),
        ("(xy + 1)ᴺ", "(x*y + 1)^N"),
        ("(xy)ⁿ⁺¹", "(x*y)^(n + 1)"),
        ("a₁₂ + bₜ xy", "a_12 + b_t*x*y"),
        ("½xy", "1/2*x*y"),
        ("(xy)^⅔", "(x*y)^(2/3)"),
        ("1½xy", "(1 + 1/2)*x*y"),
        ("√(x⋅y) ÷ 2", "sqrt(x*y)/2"),
        ("x\u200b\u2062x′", "x*x'"),
    ],
)
def test_unicode(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ab + xy", "a*b + x*y"),
        ("c + cxy", "c + c*x*y"),
        ("xyexp(x)", "x*y*exp(x)"),
        ("sinhxsinhy", "sinh(x)*sinh(y)"),
        ("cos(2pixy)", "cos(2*pi*x*y)"),
        ("gammaxy", "gamma*x*y"),
        ("xi*x*y", "xi*x*y"),
        ("xy(1 + xy)", "x*y*(1 + x*y)"),
        ("xf(x)ag(y)", "x*f(x)*a*g(y)"),
        ("ak1(x, y)", "a*k1(x, y)"),
        ("Exp(x)*MIN(x, y)", "exp(x)*min(x, y)"),
        ("pgcd(x, y)/ppcm(x, y)", "gcd(x, y)/lcm(x, y)"),
    ],
)
def test_a_run_of_letters_is_a_known_word_or_a_product(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cxy", "The name cxy is unknown. A parameter is one letter"),
        ("width*x*y", "The name width is unknown. A parameter is one letter"),
        ("sq(xy)", "The name sq is unknown"),
        ("sq2(xy)", "The name sq is unknown"),
        ("sinx(y)", "The name sinx is unknown"),
        ("erf(xy)", "The name erf is unknown. The functions are dot, norm,"),
        ("t + h + th(xy)", "The name th is unknown"),
        ("lamda*x*y", "Is it the letter lambda?"),
        ("math.gamma(x + y)", "The name math is unknown"),
        ("xy on R", "Write the domain after a comma"),
        ("sinc(x - y)", "two definitions"),
        ("Cov(x, y)", "Random variables are out of scope"),
        (r"\le\q", r"The command \q is unknown"),
        (r"x\ab y", r"The command \ab is unknown"),
        (r"\Psi + \foo", "The name foo is unknown"),
        (r"\begin{pmatrix} x \end{pmatrix}", "only cases can be read"),
        ("\frac{x}{y}", "Put an r before the quotes"),
        ("x^\top y", "Put an r before the quotes"),
    ],
)
def test_an_unknown_word_is_not_taken_for_a_product(refusal, text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("(xy + 1)2", "(x*y + 1)^2"),
        ("(x − y)10/2", "(x - y)^10/2"),
        ("〈x, y〉2", "dot(x, y)^2"),
        ("(x + 1)y", "(x + 1)*y"),
        ("(xy + 1)c", "(x*y + 1)*c"),
        ("(xy + 1) p", "(x*y + 1)*p"),
        ("(x + 1)p y", "(x + 1)*p*y"),
        ("(x + 1)p(y + 1)", "(x + 1)*p*(y + 1)"),
        ("(xy + 1)p^2", "(x*y + 1)*p^2"),
        ("k(m, n) = (m + 1)n", "(m + 1)*n"),
        ("e − xy", "e - x*y"),
        ("e− xy", "e - x*y"),
        ("e −xy", "e - x*y"),
        ("a−xy", "a - x*y"),
        ("xTy", "x*y"),
        ("xT + y", "x*T + y"),
        ("yTx", "y*T*x"),
    ],
)
def test_numbers_pasted_from_a_pdf(reading, text, expected):
    assert reading(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("k(x, x′) = xTAx′", "dot(x, A*x')"),
        ("(x − y)T (x − y)", "dot(x - y, x - y)"),
        ("(x>y + 1)2", "(dot(x, y) + 1)^2"),
        ("x> y", "dot(x, y)"),
        ("(〈x, y〉 − 1)^d", "(dot(x, y) - 1)^d"),
        ("K(xi, xj) = (xi · xj + 1)2", "(dot(x_i, x_j) + 1)^2"),
        ("k(xi, xj ) = (xT_i xj)²", "dot(x_i, x_j)^2"),
        ("exp(−‖x − y‖22)", "exp(-norm(x - y)^2)"),
        ("[x>y]", "[x[i] > y[i] for all i]"),
        ("(norm(x)>norm(y))", "[norm(x) > norm(y)]"),
    ],
)
def test_vectors_pasted_from_a_pdf(reading, text, expected):
    assert reading(text, SPACE) == expected


def test_on_a_line_a_relation_is_no_transpose(reading):
    assert reading("(x>y)") == "[x > y]"


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("(x^T y + 1)p", "(dot(x, y) + 1)^p", "(dot(x, y) + 1)*p"),
        ("(x^T y + 1)r - 1", "(dot(x, y) + 1)^r", "(dot(x, y) + 1)*r"),
        ("(x^T y + 1) 2", "(dot(x, y) + 1)^2", "(dot(x, y) + 1)*2"),
        ("(x^T y)0.5", "(dot(x, y))^0.5", "(dot(x, y))*0.5"),
        ("(x^T y)1", "(dot(x, y))^1", "(dot(x, y))*1"),
        ("c^2 3", "(c^2)^3", "(c^2)*3"),
        ("e−‖x‖", "e^(-…)", "e - …"),
        ("‖x − y‖2", '"‖x - y‖^2"', '"‖x - y‖_2"'),
        ("exp(−‖x − y‖2/2σ2)", '"exp(-‖x - y‖^2 /2sigma2)"', '"exp(-‖x - y‖_2 /2sigma2)"'),
        ("x^T y/σ2", "sigma^2", "sigma_2"),
        ("(x>y)^2", "[x[i] > y[i] for all i]^2", "dot(x, y)^2"),
    ],
)
def test_an_exponent_that_may_have_lost_its_sign_is_refused(refusal, text, first, second):
    message = refusal(text, SPACE, where="r in N")
    assert message.startswith(f"This can be read as {first} or as {second}.")


@pytest.mark.parametrize(
    ("text", "where", "expected"),
    [
        ("xy/σ2", "σ > 0", "x*y/sigma^2"),
        ("xy/n2", "n in N", "x*y/n^2"),
        ("xy/σ2", "σ2 > 0", "x*y/sigma_2"),
        ("xy/σ2", "σ > 0, σ2 > 0", "x*y/sigma_2"),
        ("xy/σ_2", "σ > 0", "x*y/sigma_2"),
        ("xy/σ3", "σ > 0", "x*y/sigma_3"),
        ("σ1 + xy/σ2", "σ > 0", "sigma_1 + x*y/sigma_2"),
    ],
)
def test_the_conditions_say_whether_a_2_was_a_square(reading, text, where, expected):
    assert reading(text, where=where) == expected


def test_a_2_after_a_vector_is_a_coordinate(reading):
    assert reading("w2 x2 y2", SPACE, "w in R^d, x ≠ 0") == "w[2]*x[2]*y[2]"
