"""Kernel ridge regression in which each point has a weight."""

from random import Random

import numpy as np

from exams.exact import Given, Values, eliminate, exact, floats, gram

CHAPTER = 8
POINTS = 7
TEXT = r"""
@title
en: Weighted kernel ridge regression
de: Gewichtete Kernel-Ridge-Regression
@given
en: Let $f(x) = \langle w, \phi(x) \rangle$, where $\phi$ is a feature map of the kernel $k$. For
  given $c_i > 0$ and $\rho > 0$, we minimise
de: Sei $f(x) = \langle w, \phi(x) \rangle$ mit einer Merkmalsabbildung $\phi$ des Kerns $k$. Für
  gegebene $c_i > 0$ und $\rho > 0$ minimieren wir
$$J(w) = \sum_{i=1}^n c_i \big(y_i - f(x_i)\big)^2 + \rho\, \|w\|^2.$$
@argue
en: Show that the minimiser is $w = \sum_i \alpha_i \phi(x_i)$ with $(K + R)\, \alpha = y$, where
  $K$ is the Gram matrix and $R$ is the diagonal matrix of the $\rho / c_i$.
de: Zeigen Sie, dass das Minimum bei $w = \sum_i \alpha_i \phi(x_i)$ mit $(K + R)\, \alpha = y$
  liegt, wobei $K$ die Gram-Matrix und $R$ die Diagonalmatrix mit den Einträgen $\rho / c_i$ ist.
@step 1.5
en: $J$ is convex, and its gradient vanishes where
de: $J$ ist konvex, und der Gradient verschwindet für
$\rho w = \sum_i c_i (y_i - f(x_i))\, \phi(x_i)$.
@step 1
en: So $\alpha_i = c_i (y_i - f(x_i)) / \rho$. With $f(x_i) = (K\alpha)_i$, that is
de: Also ist $\alpha_i = c_i (y_i - f(x_i)) / \rho$. Mit $f(x_i) = (K\alpha)_i$ heißt das
$R\alpha = y - K\alpha$.
@compute
en: Find $\alpha$, and predict at $x_* = <<new>>$, for $k(x, x') = \min(x, x')$, $\rho = 2$ and
de: Bestimmen Sie $\alpha$ und die Vorhersage bei $x_* = <<new>>$ für $k(x, x') = \min(x, x')$,
  $\rho = 2$ und
$$(x_i) = <<x>>, \qquad y = <<y>>, \qquad c = <<c>>.$$
@step 2
$K + R = <<system>> \implies \alpha = <<alpha>>$.
@step 1
$\mathbf k(x_*) = <<column>>$, $\ f(x_*) = \mathbf k(x_*)^\top \alpha = <<prediction>>$.
@ask alpha
$\alpha$
@ask prediction
$f(x_*)$
@prove
en: Show that $K + R$ is invertible for every kernel and all points, even repeated ones.
de: Zeigen Sie, dass $K + R$ für jeden Kern und alle Punkte invertierbar ist, auch bei mehrfach
  vorkommenden Punkten.
@step 1.5
$a \ne 0 \implies a^\top (K + R)\, a \ge \sum_i a_i^2 \rho / c_i > 0 \implies (K + R)\, a \ne 0$.
@prove
en: Show that the minimiser has $\|w\|^2 \le \sum_i c_i y_i^2 / \rho$ for every kernel. What happens
  to $f(x)$ as $\rho \to \infty$?
de: Zeigen Sie, dass im Minimum für jeden Kern $\|w\|^2 \le \sum_i c_i y_i^2 / \rho$ gilt. Wie
  verhält sich $f(x)$ für $\rho \to \infty$?
@step 1.5
$\rho \|w\|^2 \le J(w) \le J(0) = \sum_i c_i y_i^2$, $\ |f(x)| \le \|w\| \sqrt{k(x, x)} \to 0$.
@prove
en: Which Gaussian process, with which noise, has this $f$ as its posterior mean? Give a reason.
de: Welcher Gauß-Prozess mit welchem Rauschen hat dieses $f$ als A-posteriori-Erwartungswert?
  Begründen Sie Ihre Antwort.
@step 1.5
en: Take the mean zero, the covariance $k$ and independent noise of variance $\rho / c_i$ on $y_i$.
  Then $C = K + R$, and $m(x_*) = \mathbf k(x_*)^\top C^{-1} y = f(x_*)$.
de: Man wähle Erwartungswert null, Kovarianz $k$ und unabhängiges Rauschen der Varianz $\rho / c_i$
  auf $y_i$. Dann ist $C = K + R$ und $m(x_*) = \mathbf k(x_*)^\top C^{-1} y = f(x_*)$.
@prove
en: Let $K$ be invertible. Show that $f(x_i) \to y_i$ as $\rho \to 0$, and that the limit of $f$
  does not depend on the weights $c_i$.
de: Sei $K$ invertierbar. Zeigen Sie, dass $f(x_i) \to y_i$ für $\rho \to 0$ gilt und dass der
  Grenzwert von $f$ nicht von den Gewichten $c_i$ abhängt.
@step 1.5
en: $R \to 0$, and inversion is continuous at $K$. So $\alpha \to K^{-1} y$, which contains no
  $c_i$, and $K\alpha \to y$.
de: Es gilt $R \to 0$, und die Inversion ist in $K$ stetig. Also folgt $\alpha \to K^{-1} y$, worin
  kein $c_i$ vorkommt, und $K\alpha \to y$.
@prove
en: The minimiser fits one training point exactly: $f(x_j) = y_j$. Show that removing this point
  does not change $f$.
de: Die Lösung trifft einen Trainingspunkt exakt: $f(x_j) = y_j$. Zeigen Sie, dass sich $f$ nicht
  ändert, wenn man diesen Punkt weglässt.
@step 1.5
en: By (a), $\alpha_j = c_j (y_j - f(x_j)) / \rho = 0$. So the other $\alpha_i$ solve the system
  without row and column $j$, and give the same $f$.
de: Nach (a) ist $\alpha_j = c_j (y_j - f(x_j)) / \rho = 0$. Die übrigen $\alpha_i$ lösen also das
  System ohne Zeile und Spalte $j$ und ergeben dasselbe $f$.
"""
RHO = 2  # as the text says
LAST_INPUT = 5
LARGEST_TARGET = 9  # one digit, for elimination by hand


class Drawn(Given):
    x: list[int]
    y: list[int]
    c: list[int]
    new: int


def draw(rng: Random) -> Drawn:
    *x, new = rng.sample(range(1, LAST_INPUT + 1), 4)
    x.sort()
    c = rng.sample([1, 2, rng.randint(1, 2)], 3)
    # Targets made from whole coefficients keep the elimination free of fractions.
    system = np.minimum.outer(x, x) + np.diag(RHO // np.array(c))
    y = system @ rng.choices([-2, -1, 1, 2], k=3)
    return Drawn(x=x, y=y.tolist(), c=c, new=new)


def solve(g: Drawn) -> Values | None:
    if max(map(abs, g.y)) > LARGEST_TARGET:
        return None
    system = gram(min, g.x) + np.diag(RHO / exact(g.c))
    alpha = eliminate(system, g.y)
    column = exact([min(x, g.new) for x in g.x])
    return dict(system=system, alpha=alpha, column=column, prediction=column @ alpha)


def check(g: Drawn) -> Values:
    def phi(x: int) -> np.ndarray:
        """x ones and then zeros: on whole numbers, a feature map of the minimum."""
        return floats(np.arange(LAST_INPUT) < x)

    Phi = floats([phi(x) for x in g.x])
    weighted = Phi.T @ np.diag(g.c)
    w = np.linalg.solve(weighted @ Phi + RHO * np.eye(LAST_INPUT), weighted @ g.y)
    return dict(
        system=Phi @ Phi.T + np.diag(np.divide(RHO, g.c)),
        alpha=g.c * (g.y - Phi @ w) / RHO,
        column=Phi @ phi(g.new),
        prediction=w @ phi(g.new),
    )
