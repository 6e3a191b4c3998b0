"""The kernel of a space of functions, and interpolation with least norm."""

from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, eliminate, exact, floats, gram

CHAPTER = 13
POINTS = 8
TEXT = r"""
@title
en: A space and its kernel
de: Ein Funktionenraum und sein Kern
@given
en: Let $\mathcal H$ be the Hilbert space of the absolutely continuous functions on $[0, 5]$ with a
  square-integrable derivative, with
de: Sei $\mathcal H$ der Hilbertraum der absolut stetigen Funktionen auf $[0, 5]$ mit quadratisch
  integrierbarer Ableitung, versehen mit
$$\langle f, g \rangle = <<weights of f(0)\, g(0); \int_0^5 f'(t)\, g'(t)\, dt>>.$$
@argue
en: Find $a$ and $b$ for which $k(x, y) = a + b \min(x, y)$ is the reproducing kernel of
  $\mathcal H$, and prove it.
de: Bestimmen Sie $a$ und $b$ so, dass $k(x, y) = a + b \min(x, y)$ der reproduzierende Kern von
  $\mathcal H$ ist, und beweisen Sie das.
@step 1
en: $k(x, \cdot)$ lies in $\mathcal H$. It is $a$ at $0$, and has the slope $b$ before $x$ and $0$
  after it.
de: $k(x, \cdot)$ liegt in $\mathcal H$, hat bei $0$ den Wert $a$, links von $x$ die Steigung $b$
  und rechts von $x$ die Steigung $0$.
@step 2
$\langle f, k(x, \cdot) \rangle = <<weights of a f(0); b\, (f(x) - f(0))>>$.
en: For $a = <<a>>$ and $b = <<b>>$ this is $f(x)$: the reproducing property, equation (13.1).
de: Für $a = <<a>>$ und $b = <<b>>$ ist das $f(x)$, wie es die Reproduktionseigenschaft, Gleichung
  (13.1), verlangt.
@ask a
$a$
@ask b
$b$
@compute
en: Find the $f \in \mathcal H$ of least norm with $f(<<x[0]>>) = <<y[0]>>$ and
  $f(<<x[1]>>) = <<y[1]>>$. Give $\|f\|^2$, $f(0)$ and $f(5)$.
de: Bestimmen Sie die Funktion $f \in \mathcal H$ kleinster Norm mit $f(<<x[0]>>) = <<y[0]>>$ und
  $f(<<x[1]>>) = <<y[1]>>$. Geben Sie $\|f\|^2$, $f(0)$ und $f(5)$ an.
@step 1.5
en: By Corollary 13.3, with the two given values as $z$:
de: Nach Korollar 13.3 gilt mit den beiden gegebenen Werten als $z$:
$f = \sum_i \alpha_i k(x_i, \cdot)$, $\ K = <<K>>$, $\ K\alpha = z \implies \alpha = <<alpha>>$.
@step 1.5
$\|f\|^2 = \alpha^\top z = <<norm>>$, $\ f(0) = <<ends[0]>>$, $\ f(5) = <<ends[1]>>$.
@ask norm
$\|f\|^2$
@ask ends
$(f(0), f(5))$
@prove
en: Prove that $|g(x) - g(y)|^2 \le b\, \|g\|^2\, |x - y|$ for all $g \in \mathcal H$.
de: Beweisen Sie $|g(x) - g(y)|^2 \le b\, \|g\|^2\, |x - y|$ für alle $g \in \mathcal H$.
@step 2
en: As for Corollary 13.1, apply Cauchy–Schwarz to $\langle g, k(x, \cdot) - k(y, \cdot) \rangle$.
  The second vector has the squared norm
de: Wie bei Korollar 13.1 wende man Cauchy-Schwarz auf
  $\langle g, k(x, \cdot) - k(y, \cdot) \rangle$ an. Der zweite Vektor hat die quadrierte Norm
$k(x, x) - 2k(x, y) + k(y, y) = b\, |x - y|$.
@prove
en: Prove that every $g \in \mathcal H$ that takes the two values given in (b) has
  $\|g\|^2 = \|f\|^2 + \|g - f\|^2$.
de: Beweisen Sie, dass $\|g\|^2 = \|f\|^2 + \|g - f\|^2$ für jedes $g \in \mathcal H$ gilt, das die
  beiden Bedingungen aus (b) erfüllt.
@step 2
$\langle g - f, f \rangle = \sum_i \alpha_i (g(x_i) - f(x_i)) = 0$;
en: now use Pythagoras.
de: die Behauptung folgt mit dem Satz des Pythagoras.
@prove
en: Prove that a Hilbert space of functions has at most one reproducing kernel.
de: Beweisen Sie, dass ein Hilbertraum von Funktionen höchstens einen reproduzierenden Kern hat.
@step 2
en: For two such kernels, $h = k_1(x, \cdot) - k_2(x, \cdot)$ has
de: Für zwei solche Kerne und $h = k_1(x, \cdot) - k_2(x, \cdot)$ gilt
$\|h\|^2 = \langle h, k_1(x, \cdot) \rangle - \langle h, k_2(x, \cdot) \rangle = h(x) - h(x) = 0$.
@prove
en: Prove that a sequence that converges in the norm of $\mathcal H$ converges uniformly on
  $[0, 5]$.
de: Beweisen Sie, dass jede Folge, die in der Norm von $\mathcal H$ konvergiert, auf $[0, 5]$
  gleichmäßig konvergiert.
@step 2
en: By the reproducing property and Cauchy–Schwarz, for all $x$,
de: Nach der Reproduktionseigenschaft und Cauchy-Schwarz gilt für alle $x$
$|g_n(x) - g(x)| \le \|g_n - g\| \sqrt{k(x, x)} \le \|g_n - g\| \sqrt{a + 5b} \to 0$.
@prove
en: Prove that the reproducing kernel of any Hilbert space of real functions is symmetric and
  positive semidefinite.
de: Beweisen Sie, dass der reproduzierende Kern eines beliebigen Hilbertraums reeller Funktionen
  symmetrisch und positiv semidefinit ist.
@step 2
$k(x, y) = \langle k(x, \cdot), k(y, \cdot) \rangle = k(y, x)$,
$\ \sum_{i,j} c_i c_j k(x_i, x_j) = \|\sum_i c_i k(x_i, \cdot)\|^2 \ge 0$.
@prove
en: For a fixed $x$, find the largest value of $g(x)$ among the $g \in \mathcal H$ with
  $\|g\| \le 1$, and a $g$ that attains it. Prove your answer.
de: Bestimmen Sie für festes $x$ den größten Wert von $g(x)$ unter allen $g \in \mathcal H$ mit
  $\|g\| \le 1$ und ein $g$, das ihn annimmt. Beweisen Sie Ihre Antwort.
@step 2
en: By Cauchy–Schwarz, $g(x) = \langle g, k(x, \cdot) \rangle \le \sqrt{k(x, x)} = \sqrt{a + bx}$,
  with equality for
de: Nach Cauchy-Schwarz ist
  $g(x) = \langle g, k(x, \cdot) \rangle \le \sqrt{k(x, x)} = \sqrt{a + bx}$, mit Gleichheit für
$g = k(x, \cdot) / \sqrt{a + bx}$.
@prove
en: Find the reproducing kernel of the subspace of the $g \in \mathcal H$ with $g(0) = 0$, and prove
  it.
de: Bestimmen Sie mit Beweis den reproduzierenden Kern des Unterraums aller $g \in \mathcal H$ mit
  $g(0) = 0$.
@step 2
en: It is $b \min(x, y)$. The function $b \min(x, \cdot) = k(x, \cdot) - k(0, \cdot)$ lies in the
  subspace, and its inner product with $g$ is $g(x) - g(0) = g(x)$.
de: Er lautet $b \min(x, y)$. Die Funktion $b \min(x, \cdot) = k(x, \cdot) - k(0, \cdot)$ liegt im
  Unterraum, und ihr Skalarprodukt mit $g$ ist $g(x) - g(0) = g(x)$.
@prove
en: Which of the functions $\sqrt x$ and $|x - 1|$ lie in $\mathcal H$? Give reasons, and the
  squared norm where there is one.
de: Welche der Funktionen $\sqrt x$ und $|x - 1|$ liegen in $\mathcal H$? Begründen Sie Ihre Antwort
  und geben Sie gegebenenfalls die quadrierte Norm an.
@step 2
en: Not $\sqrt x$, since $\int_0^5 dt / (4t)$ diverges. But $|x - 1|$ does: it starts at $1$ and has
  the slopes $\pm 1$, so its squared norm is $1/a + 5/b$.
de: $\sqrt x$ nicht, denn $\int_0^5 dt / (4t)$ divergiert. Dagegen liegt $|x - 1|$ in $\mathcal H$:
  Der Wert bei $0$ ist $1$, die Steigungen sind $\pm 1$, die quadrierte Norm ist also $1/a + 5/b$.
@prove
en: Another space of functions has the finite orthonormal basis $e_1, \dots, e_m$. Prove that
  $\sum_j e_j(x)\, e_j(y)$ is its reproducing kernel.
de: Ein anderer Funktionenraum hat die endliche Orthonormalbasis $e_1, \dots, e_m$. Beweisen Sie,
  dass $\sum_j e_j(x)\, e_j(y)$ sein reproduzierender Kern ist.
@step 2
en: $\sum_j e_j(x)\, e_j$ lies in the space, and its inner product with $g = \sum_j c_j e_j$ is
de: $\sum_j e_j(x)\, e_j$ liegt im Raum, und das Skalarprodukt mit $g = \sum_j c_j e_j$ ist
$\sum_j c_j e_j(x) = g(x)$.
@prove
en: Let $g \in \mathcal H$ have $\|g\| \le 1$. Prove that $k(x, y) - g(x)\, g(y)$ is a kernel.
de: Sei $g \in \mathcal H$ mit $\|g\| \le 1$. Beweisen Sie, dass $k(x, y) - g(x)\, g(y)$ ein Kern
  ist.
@step 2
en: It is symmetric. With $u = \sum_i c_i k(x_i, \cdot)$ and Cauchy–Schwarz, its quadratic form is
de: Die Funktion ist symmetrisch. Mit $u = \sum_i c_i k(x_i, \cdot)$ und Cauchy-Schwarz gilt für die
  quadratische Form
$\|u\|^2 - \langle g, u \rangle^2 \ge 0$.
"""
END = 5  # of the interval


class Drawn(Given):
    weights: list[Fraction]  # of the two terms of the inner product
    x: list[int]
    y: list[int]


def draw(rng: Random) -> Drawn:
    return Drawn(
        weights=[Fraction(1, n) for n in rng.sample([1, 2, 3, 4], 2)],
        x=sorted(rng.sample(range(1, END), 2)),
        y=rng.sample([-3, -2, -1, 1, 2, 3, 4, 6], 2),
    )


def solve(g: Drawn) -> Values:
    a, b = 1 / exact(g.weights)

    def k(u: int, v: int) -> Fraction:
        return a + b * min(u, v)

    K = gram(k, g.x)
    alpha = eliminate(K, g.y)
    return dict(a=a, b=b, K=K, alpha=alpha, norm=alpha @ g.y, ends=gram(k, [0, END], g.x) @ alpha)


def check(g: Drawn) -> Values:
    # M is the inner product of functions that are straight between the whole numbers.
    differences = np.diff(np.eye(END + 1), axis=0, prepend=0)
    of_start, of_slopes = g.weights
    M = differences.T @ np.diag(floats([of_start] + [of_slopes] * END)) @ differences
    k = np.linalg.inv(M)  # the reproducing property, as a matrix equation, is M k = I
    # f takes the given values, and elsewhere those that minimise fᵀMf.
    free = np.setdiff1d(range(END + 1), g.x)
    f = np.zeros(END + 1)
    f[g.x] = g.y
    f[free] = -np.linalg.solve(M[np.ix_(free, free)], M[free] @ f)
    return dict(
        a=k[0, 0],
        b=k[1, 1] - k[0, 0],
        K=k[np.ix_(g.x, g.x)],
        alpha=(M @ f)[g.x],
        norm=f @ M @ f,
        ends=f[[0, END]],
    )
