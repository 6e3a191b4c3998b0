"""Derive and solve the dual of the smallest enclosing ball."""

import itertools
from random import Random

import numpy as np

from exams.exact import Given, Values, eliminate, exact, least

CHAPTER = 16
POINTS = 8
TEXT = r"""
@title
en: The smallest enclosing ball
de: Die kleinste umschließende Kugel
@given
en: Let $\phi$ be a feature map of the kernel $k$, and $K$ its Gram matrix on $x_1, \dots, x_n$.
  Over the centre $c$ and the squared radius $r \in \mathbb R$, minimise $r$ subject to
  $\|\phi(x_i) - c\|^2 \le r$ for all $i$.
de: Sei $\phi$ eine Merkmalsabbildung des Kerns $k$ und $K$ seine Gram-Matrix auf $x_1, \dots, x_n$.
  Gesucht sind ein Mittelpunkt $c$ und ein möglichst kleiner quadrierter Radius $r \in \mathbb R$
  mit $\|\phi(x_i) - c\|^2 \le r$ für alle $i$.
@argue
en: Show that the dual problem maximises $D = \sum_i \alpha_i K_{ii} - \alpha^\top K \alpha$, and
  find its constraints. Why does strong duality hold?
de: Zeigen Sie, dass im dualen Problem $D = \sum_i \alpha_i K_{ii} - \alpha^\top K \alpha$ zu
  maximieren ist, und bestimmen Sie die Nebenbedingungen. Warum gilt starke Dualität?
@step 1
$L = r + \sum_i \alpha_i (\|\phi(x_i) - c\|^2 - r)$, $\ \alpha_i \ge 0$.
@step 1.5
en: $L$ is stationary for $\sum_i \alpha_i = 1$ and $c = \sum_i \alpha_i \phi(x_i)$. There
de: $L$ ist stationär für $\sum_i \alpha_i = 1$ und $c = \sum_i \alpha_i \phi(x_i)$. Dort ist
$L = \sum_i \alpha_i K_{ii} - \|c\|^2 = D$.
@step 1
en: The problem is convex, and a large $r$ meets all constraints strictly (Slater's condition).
de: Das Problem ist konvex, und ein großes $r$ erfüllt alle Nebenbedingungen strikt
  (Slater-Bedingung).
@compute
en: Find the optimal $\alpha$ and $r$ for the following $K$. You may assume that all $\alpha_i > 0$.
de: Bestimmen Sie die optimalen Werte $\alpha$ und $r$ für das folgende $K$. Sie dürfen annehmen,
  dass alle $\alpha_i > 0$ sind.
$$K = <<K>>$$
@step 2
en: All three points lie on the sphere, so $K_{ii} - 2 (K\alpha)_i$ is the same for all $i$. With
  $\sum_i \alpha_i = 1$ this gives $\alpha = <<alpha>>$.
de: Alle drei Punkte liegen auf dem Rand der Kugel, also ist $K_{ii} - 2 (K\alpha)_i$ für alle $i$
  gleich. Mit $\sum_i \alpha_i = 1$ folgt $\alpha = <<alpha>>$.
@step 1
$r = D = <<r>>$.
@ask alpha
$\alpha$
@ask r
$r$
@prove
en: Show for a Gaussian kernel that the centre is the point of the convex hull of the $\phi(x_i)$
  that is nearest to the origin.
de: Zeigen Sie, dass der Mittelpunkt bei einem Gauß-Kern derjenige Punkt der konvexen Hülle der
  $\phi(x_i)$ ist, der dem Ursprung am nächsten liegt.
@step 1.5
en: $K_{ii} = 1$ gives $D = 1 - \|c\|^2$, and $c$ runs over the convex hull.
de: Mit $K_{ii} = 1$ ist $D = 1 - \|c\|^2$, und $c$ durchläuft die konvexe Hülle.
@prove
en: Show that removing a point whose image lies strictly inside the ball leaves the solution
  optimal.
de: Zeigen Sie, dass die Lösung optimal bleibt, wenn man einen Datenpunkt weglässt, dessen Bild im
  Inneren der Kugel liegt.
@step 1.5
en: By complementary slackness its $\alpha_i$ is $0$. Without it, the primal and the dual solution
  stay feasible and keep their equal values, so they stay optimal.
de: Wegen des komplementären Schlupfs gilt für diesen Punkt $\alpha_i = 0$. Ohne ihn bleiben die
  primale und die duale Lösung zulässig und behalten ihren gemeinsamen Wert, sind also weiter
  optimal.
@prove
en: Show for any kernel that the optimal $r$ has $4r \ge K_{ii} - 2K_{ij} + K_{jj}$ for all $i, j$.
de: Zeigen Sie für jeden Kern, dass das optimale $r$ für alle $i, j$ die Ungleichung
  $4r \ge K_{ii} - 2K_{ij} + K_{jj}$ erfüllt.
@step 1.5
en: Square the triangle inequality
de: Man quadriere die Dreiecksungleichung
$\|\phi(x_i) - \phi(x_j)\| \le \|\phi(x_i) - c\| + \|c - \phi(x_j)\| \le 2 \sqrt r$.
@prove
en: Show that adding a constant $s > 0$ to the kernel changes neither the optimal $\alpha$ nor $r$.
de: Zeigen Sie, dass sich weder das optimale $\alpha$ noch $r$ ändert, wenn man zum Kern eine
  Konstante $s > 0$ addiert.
@step 1.5
en: $D$ changes by $s \sum_i \alpha_i - s (\sum_i \alpha_i)^2$, which is $0$ for every feasible
  $\alpha$. At the optimum, $r = D$.
de: $D$ ändert sich um $s \sum_i \alpha_i - s (\sum_i \alpha_i)^2$, und das ist für jedes zulässige
  $\alpha$ gleich $0$. Im Optimum ist $r = D$.
@prove
en: Show for a Gaussian kernel that the optimal $r$ is at most $1 - 1/n$.
de: Zeigen Sie, dass das optimale $r$ bei einem Gauß-Kern höchstens $1 - 1/n$ ist.
@step 1.5
en: $K_{ii} = 1$, and no $K_{ij}$ is negative. With $\sum_i \alpha_i = 1$ and Cauchy–Schwarz,
de: Es ist $K_{ii} = 1$, und kein $K_{ij}$ ist negativ. Mit $\sum_i \alpha_i = 1$ und Cauchy-Schwarz
  folgt
$r = 1 - \alpha^\top K \alpha \le 1 - \sum_i \alpha_i^2 \le 1 - 1/n$.
@prove
en: Show for a Gaussian kernel that every point far enough from the data has its image outside the
  optimal ball.
de: Zeigen Sie, dass bei einem Gauß-Kern das Bild jedes Punktes, der weit genug von den Daten
  entfernt ist, außerhalb der optimalen Kugel liegt.
@step 1.5
$\|\phi(x) - c\|^2 = 1 - 2 \sum_i \alpha_i k(x_i, x) + \|c\|^2 \to 1 + \|c\|^2 > 1 - \|c\|^2 = r$,
en: since $\|c\|^2 \ge \sum_i \alpha_i^2 > 0$.
de: denn es ist $\|c\|^2 \ge \sum_i \alpha_i^2 > 0$.
@prove
en: Show that the optimal $r$ is at least the mean squared distance of the images from their mean
  $\mu$.
de: Zeigen Sie, dass das optimale $r$ mindestens so groß ist wie der mittlere quadrierte Abstand der
  Bilder von ihrem Mittelwert $\mu$.
@step 1.5
en: $\alpha_i = 1/n$ is feasible, so by weak duality
de: $\alpha_i = 1/n$ ist zulässig; wegen der schwachen Dualität gilt also
$r \ge \frac1n \sum_i K_{ii} - \|\mu\|^2 = \frac1n \sum_i \|\phi(x_i) - \mu\|^2$.
@prove
en: Show that the centre of the smallest ball is unique.
de: Zeigen Sie, dass der Mittelpunkt der kleinsten Kugel eindeutig ist.
@step 1.5
en: The midpoint $m$ of two optimal centres $c \ne c'$ would be better: for all $i$,
de: Wären $c \ne c'$ beide optimal, so wäre $m = \frac12 (c + c')$ besser, denn für alle $i$ gilt
$\|\phi(x_i) - m\|^2 \le \frac12 r + \frac12 r - \frac14 \|c - c'\|^2 < r$.
@prove
en: The images are not all equal. Show that at least two of them lie on the surface of the optimal
  ball.
de: Die Bilder seien nicht alle gleich. Zeigen Sie, dass mindestens zwei von ihnen auf dem Rand der
  optimalen Kugel liegen.
@step 1.5
en: Each image with $\alpha_i > 0$ lies there, by complementary slackness. If these were all one
  point, it would be $c$, so $r = 0$ and all images would be equal.
de: Wegen des komplementären Schlupfs liegt dort jedes Bild mit $\alpha_i > 0$. Wären diese alle
  derselbe Punkt, so wäre er gleich $c$; dann wäre $r = 0$, und alle Bilder wären gleich.
@prove
en: On the same points, the kernels $k_1$ and $k_2$ have the optima $r_1$ and $r_2$. Show that the
  optimum for $k_1 + k_2$ is at most $r_1 + r_2$.
de: Auf denselben Punkten gehören zu den Kernen $k_1$ und $k_2$ die Optima $r_1$ und $r_2$. Zeigen
  Sie, dass das Optimum für $k_1 + k_2$ höchstens $r_1 + r_2$ ist.
@step 1.5
en: $D$ is linear in $K$, and the constraints do not depend on $K$. So every feasible $\alpha$ has
de: $D$ ist linear in $K$, und die Nebenbedingungen hängen nicht von $K$ ab. Für jedes zulässige
  $\alpha$ gilt also
$D(\alpha) = D_1(\alpha) + D_2(\alpha) \le r_1 + r_2$.
"""
GRID = [point for point in itertools.product(range(-1, 3), repeat=3) if any(point)]
LARGE_RADIUS = 20  # squared: around the origin, this ball holds the whole grid


class Drawn(Given):
    X: np.ndarray  # the images, which the student does not see
    K: list[list[int]]


def draw(rng: Random) -> Drawn:
    X = np.array(rng.sample(GRID, 3))
    return Drawn(X=X, K=(X @ X.T).tolist())


def solve(g: Drawn) -> Values | None:
    is_acute = all((g.X[i - 1] - g.X[i]) @ (g.X[i - 2] - g.X[i]) > 0 for i in range(3))
    if not is_acute:
        return None  # not all corners would lie on the sphere
    K = exact(g.K)
    # Points 2 and 3 are as far from the centre as point 1, and the coefficients sum to one.
    left = np.vstack([2 * (K[1:] - K[0]), [1, 1, 1]])
    right = np.append(K.diagonal()[1:] - K[0, 0], 1)
    alpha = eliminate(left, right)
    return dict(alpha=alpha, r=alpha @ K.diagonal() - alpha @ K @ alpha)


def check(g: Drawn) -> Values:
    """Solve the primal. A ball is the centre's three coordinates, and then the squared radius."""

    def room(ball: np.ndarray) -> np.ndarray:
        return ball[-1] - ((g.X - ball[:-1]) ** 2).sum(axis=1)

    *centre, r = least(lambda ball: ball[-1], [0, 0, 0, LARGE_RADIUS], room)
    # The centre is Σ αᵢ xᵢ, with Σ αᵢ = 1.
    alpha, *_ = np.linalg.lstsq(np.vstack([g.X.T, np.ones(3)]), [*centre, 1], rcond=None)
    return dict(alpha=alpha, r=r)
