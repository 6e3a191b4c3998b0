"""Judge a proposed solution of the soft-margin SVM by its primal and dual values."""

import itertools
from random import Random

import numpy as np

from exams.exact import Given, Values, confirm, exact, floats

CHAPTER = 6
POINTS = 7
TEXT = r"""
@title
en: How good is this solution?
de: Wie gut ist diese Lösung?
@given
en: An SVM minimises $P = \frac12 \|w\|^2 + C \sum_i \xi_i$ with $C = <<C>>$. A solver stops at the
  following $\alpha$ and $b$, with $w = \sum_i \alpha_i y_i \phi(x_i)$.
de: Eine SVM minimiert $P = \frac12 \|w\|^2 + C \sum_i \xi_i$ mit $C = <<C>>$. Ein
  Optimierungsverfahren bricht mit den folgenden Werten für $\alpha$ und $b$ ab; dabei ist
  $w = \sum_i \alpha_i y_i \phi(x_i)$.
$$K = <<K>>, \qquad y = <<y>>, \qquad \alpha = <<alpha>>, \qquad b = <<b>>$$
@compute
en: Compute the four decision values $f(x_i)$, and the smallest feasible slacks $\xi_i$.
de: Berechnen Sie die vier Entscheidungswerte $f(x_i)$ und die kleinsten zulässigen
  Schlupfvariablen $\xi_i$.
@step 1.5
$f(x_i) = \sum_j \alpha_j y_j K_{ij} + b$: $<<f>>$.
@step 0.5
$\xi_i = \max(0, 1 - y_i f(x_i))$: $<<xi>>$.
@ask f
$f(x_i)$
@ask xi
$\xi_i$
@compute
en: Compute $P$ with these slacks, and the dual objective $D$. What do they tell you about the
  optimal value $P^*$? Which points break the KKT conditions?
de: Berechnen Sie damit $P$ sowie den Wert $D$ der dualen Zielfunktion. Was folgt daraus für den
  Optimalwert $P^*$? Welche Punkte verletzen die KKT-Bedingungen?
@step 1.5
$\|w\|^2 = <<norm>>$, $P = <<P>>$, $D = \sum_i \alpha_i - \frac12 \|w\|^2 = <<D>>$.
en: As $\alpha$ is feasible, $<<D>> \le P^* \le <<P>>$.
de: Da $\alpha$ zulässig ist, gilt $<<D>> \le P^* \le <<P>>$.
@step 1
en: $y_i f(x_i) > 1$ demands $\alpha_i = 0$, and $y_i f(x_i) < 1$ demands $\alpha_i = C$. This fails
  for $i = <<list broken>>$.
de: $y_i f(x_i) > 1$ verlangt $\alpha_i = 0$, und $y_i f(x_i) < 1$ verlangt $\alpha_i = C$. Das ist
  für $i = <<list broken>>$ verletzt.
@ask P
$P$
@ask D
$D$
@prove
en: Prove weak duality: $D \le P$ for every feasible $(w, b, \xi)$ and every feasible $\alpha$.
de: Beweisen Sie die schwache Dualität: $D \le P$ für alle zulässigen $(w, b, \xi)$ und alle
  zulässigen $\alpha$.
@step 1.5
en: Let $v = \sum_i \alpha_i y_i \phi(x_i)$. The constraints of both problems give
de: Sei $v = \sum_i \alpha_i y_i \phi(x_i)$. Aus den Nebenbedingungen beider Probleme folgt
$C \sum_i \xi_i \ge \sum_i \alpha_i \xi_i \ge \sum_i \alpha_i (1 - y_i f(x_i))
= \sum_i \alpha_i - \langle w, v \rangle$.
@step 1
$P \ge \frac12 \|w - v\|^2 - \frac12 \|v\|^2 + \sum_i \alpha_i \ge D$.
@prove
en: Prove for any SVM that its optimal solution misclassifies at most $P^*/C$ training points, and
  that $\|w\|^2 \le 2C\ell$ for $\ell$ training points.
de: Beweisen Sie für jede SVM: Die optimale Lösung klassifiziert höchstens $P^*/C$ Trainingspunkte
  falsch, und bei $\ell$ Trainingspunkten gilt $\|w\|^2 \le 2C\ell$.
@step 1
en: Each error has $\xi_i \ge 1$, and $C \sum_i \xi_i \le P^*$.
de: Für jeden falsch klassifizierten Punkt ist $\xi_i \ge 1$, und es gilt $C \sum_i \xi_i \le P^*$.
@step 1.5
en: $w = 0$, $b = 0$, $\xi_i = 1$ is feasible, so
de: $w = 0$, $b = 0$, $\xi_i = 1$ ist zulässig, also gilt
$\frac12 \|w\|^2 \le P^* \le C\ell$.
@prove
en: An SVM is trained on $\ell_+$ positive points and any number of negative ones. Prove that its
  optimal solution misclassifies at most $\ell_+$ negative training points.
de: Eine SVM wird auf $\ell_+$ positiven und beliebig vielen negativen Punkten trainiert. Beweisen
  Sie, dass die optimale Lösung höchstens $\ell_+$ negative Trainingspunkte falsch klassifiziert.
@step 1
en: By the KKT conditions, each misclassified point has $\alpha_i = C$.
de: Nach den KKT-Bedingungen hat jeder falsch klassifizierte Punkt $\alpha_i = C$.
@step 1.5
en: With $m$ such negative points, $\sum_i \alpha_i y_i = 0$ gives
de: Bei $m$ solchen negativen Punkten liefert $\sum_i \alpha_i y_i = 0$ die Abschätzung
$mC \le \sum_{y_i = -1} \alpha_i = \sum_{y_i = 1} \alpha_i \le \ell_+ C$.
@prove
en: Prove for any data that the summed slack $S$ of the optimal SVM never rises when $C$ grows.
de: Beweisen Sie für beliebige Daten, dass die Summe $S$ der Schlupfvariablen der optimalen SVM nie
  steigt, wenn $C$ wächst.
@step 1.5
en: Let $C < C'$ have the optima $(w, S)$ and $(w', S')$. Each is feasible for the other price, so
de: Zu $C < C'$ gehören die Optima $(w, S)$ und $(w', S')$. Jedes ist auch für das andere $C$
  zulässig, also gilt
$\frac12 \|w\|^2 + CS \le \frac12 \|w'\|^2 + CS'$,
$\ \frac12 \|w'\|^2 + C'S' \le \frac12 \|w\|^2 + C'S$.
@step 1
en: Their sum is
de: Die Summe beider Ungleichungen ist
$(C' - C)(S' - S) \le 0$.
@prove
en: An SVM has $\ell$ training points and a kernel with $k(x, x) \le 1$. Prove that
  $|f(x) - b| \le C\ell$ for all $x$. What happens to $f$ as $C \to 0$?
de: Eine SVM hat $\ell$ Trainingspunkte und einen Kern mit $k(x, x) \le 1$. Beweisen Sie
  $|f(x) - b| \le C\ell$ für alle $x$. Was geschieht mit $f$ für $C \to 0$?
@step 1.5
en: By Cauchy–Schwarz $|k| \le 1$, so
de: Nach Cauchy-Schwarz ist $|k| \le 1$, also
$|f(x) - b| \le \sum_i \alpha_i\, |k(x_i, x)| \le C\ell$.
@step 1
en: It flattens to a constant, the bias.
de: Die Funktion wird immer flacher; es bleibt nur der Bias.
@prove
en: An SVM has $s$ support vectors. Prove that $P^* \le Cs$, and that it misclassifies at most $s$
  training points.
de: Eine SVM hat $s$ Stützvektoren. Beweisen Sie, dass $P^* \le Cs$ gilt und dass sie höchstens $s$
  Trainingspunkte falsch klassifiziert.
@step 1.5
en: By strong duality, at the optimum
de: Wegen der starken Dualität gilt im Optimum
$P^* = \sum_i \alpha_i - \frac12 \|w\|^2 \le \sum_i \alpha_i \le Cs$.
@step 1
en: By the KKT conditions, each misclassified point has $\alpha_i = C$, and so is a support vector.
de: Nach den KKT-Bedingungen hat jeder falsch klassifizierte Punkt $\alpha_i = C$, ist also ein
  Stützvektor.
@prove
en: Prove for any feasible $\alpha$, any $b$ and the smallest slacks that
  $P - D = \sum_i \big(C\xi_i - \alpha_i (1 - y_i f(x_i))\big)$, and that no term is negative.
de: Beweisen Sie für jedes zulässige $\alpha$, jedes $b$ und die kleinsten Schlupfvariablen, dass
  $P - D = \sum_i \big(C\xi_i - \alpha_i (1 - y_i f(x_i))\big)$ gilt und kein Summand negativ ist.
@step 1.5
$P - D = \|w\|^2 + \sum_i (C\xi_i - \alpha_i)$,
$\ \sum_i \alpha_i y_i = 0 \implies \|w\|^2 = \sum_i \alpha_i y_i f(x_i)$.
@step 1
$C\xi_i \ge \alpha_i \xi_i \ge \alpha_i (1 - y_i f(x_i))$.
@prove
en: In an arbitrary training set, every point is entered twice. Prove that this has the same effect
  on the optimal $w$ and $b$ as doubling $C$.
de: Jeder Punkt einer beliebigen Trainingsmenge wird doppelt aufgenommen. Beweisen Sie, dass das auf
  die optimalen Werte $w$ und $b$ so wirkt wie eine Verdopplung von $C$.
@step 1.5
en: With the smallest slacks, the SVM minimises this function, without constraints:
de: Mit den kleinsten Schlupfvariablen minimiert die SVM ohne Nebenbedingungen die Funktion
$\frac12 \|w\|^2 + C \sum_i \max(0, 1 - y_i f(x_i))$.
@step 1
en: Both changes double the second term, and leave the first.
de: Beide Änderungen verdoppeln den zweiten Term und lassen den ersten unverändert.
@prove
en: Let $P^*(C)$ be the optimal value for any fixed data. Prove that
  $P^*(C) \le P^*(2C) \le 2P^*(C)$.
de: Sei $P^*(C)$ der Optimalwert für beliebige feste Daten. Beweisen Sie
  $P^*(C) \le P^*(2C) \le 2P^*(C)$.
@step 1.5
en: Each feasible $(w, b, \xi)$, with $S = \sum_i \xi_i \ge 0$, has
de: Für jedes zulässige $(w, b, \xi)$ gilt mit $S = \sum_i \xi_i \ge 0$
$\frac12 \|w\|^2 + CS \le \frac12 \|w\|^2 + 2CS \le 2\, (\frac12 \|w\|^2 + CS)$.
@step 1
en: The feasible set does not depend on $C$, so the minima are in the same order.
de: Die zulässige Menge hängt nicht von $C$ ab; die Ungleichungen gelten also auch für die Minima.
"""
GRID = list(itertools.product(range(-1, 3), repeat=2))
# Feasible coefficients, in units of C/2.
HALVES = [(2, 0, 1, 1), (1, 2, 2, 1), (0, 1, 1, 0), (1, 1, 0, 2)]
LARGEST_RATIO = 3  # of P to D: the bounds should say something


class Drawn(Given):
    X: np.ndarray  # the images, which the student does not see
    K: list[list[int]]
    y: list[int]
    C: int
    alpha: np.ndarray
    b: int


def draw(rng: Random) -> Drawn:
    X = np.array(rng.sample(GRID, 4))
    C = rng.randint(1, 2)
    return Drawn(
        X=X,
        K=(X @ X.T).tolist(),
        y=[1, 1, -1, -1],
        C=C,
        alpha=exact(rng.choice(HALVES)) * C / 2,
        b=rng.randint(-2, 2),
    )


def solve(g: Drawn) -> Values | None:
    K = exact(g.K)
    beta = g.alpha * g.y
    f = K @ beta + g.b
    norm = beta @ K @ beta
    margins = f * g.y
    xi = [max(0, 1 - margin) for margin in margins]
    too_large = (margins > 1) & (g.alpha > 0)
    too_small = (margins < 1) & (g.alpha < g.C)
    broken = np.flatnonzero(too_large | too_small) + 1
    P = norm / 2 + g.C * sum(xi)
    D = sum(g.alpha) - norm / 2
    if norm == 0 or D <= 0 or P > LARGEST_RATIO * D or len(broken) not in (2, 3):
        return None  # the bounds say little, or too few or all points break the conditions
    return dict(f=f, xi=xi, norm=norm, P=P, D=D, broken=broken)


def check(g: Drawn) -> Values:
    alpha = floats(g.alpha)
    confirm(alpha @ g.y == 0 and alpha.max() <= g.C, "alpha is feasible")
    w = (alpha * g.y) @ g.X
    f = g.X @ w + g.b
    xi = np.clip(1 - g.y * f, 0, None)
    shares = (g.C - alpha) * xi + alpha * (g.y * f - 1 + xi)  # of the gap, equation (6.7)
    P = w @ w / 2 + g.C * xi.sum()
    return dict(f=f, xi=xi, norm=w @ w, P=P, D=P - shares.sum(), broken=np.flatnonzero(shares) + 1)
