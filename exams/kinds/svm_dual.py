"""Derive the dual of a modified SVM, and solve it for two points."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, eliminate, exact, floats, least

CHAPTER = 6
POINTS = 8
TEXT = r"""
@title
en: Deriving a dual
de: Herleitung eines dualen Problems
@given
en: Let $f(x) = \langle w, \phi(x) \rangle + b$, $y_i = \pm 1$ and
  $K_{ij} = \langle \phi(x_i), \phi(x_j) \rangle$. A variant of the SVM has the variables $w$, $b$
  and $\xi$; its constants are given and positive. It minimises
de: Seien $f(x) = \langle w, \phi(x) \rangle + b$, $y_i = \pm 1$ und
  $K_{ij} = \langle \phi(x_i), \phi(x_j) \rangle$. Eine Variante der SVM hat die Variablen $w$, $b$
  und $\xi$; die Konstanten sind gegeben und positiv. Minimiert wird
@given if costs
$$P = \tfrac12 \|w\|^2 + \sum_i C_i \xi_i$$
@given if targets
$$P = \tfrac12 \|w\|^2 + C \sum_i \xi_i$$
@given if bias
$$P = \tfrac12 \|w\|^2 + \tfrac12 b^2 + C \sum_i \xi_i$$
@given if targets
en: subject to $y_i f(x_i) \ge m_i - \xi_i$ and $\xi_i \ge 0$ for all $i$.
de: unter den Nebenbedingungen $y_i f(x_i) \ge m_i - \xi_i$ und $\xi_i \ge 0$ für alle $i$.
@given if not targets
en: subject to $y_i f(x_i) \ge 1 - \xi_i$ and $\xi_i \ge 0$ for all $i$.
de: unter den Nebenbedingungen $y_i f(x_i) \ge 1 - \xi_i$ und $\xi_i \ge 0$ für alle $i$.
@argue
en: From the Lagrangian, derive the dual problem with all its constraints, in a form without $\phi$.
de: Leiten Sie aus der Lagrange-Funktion das duale Problem mit allen Nebenbedingungen in einer Form
  ohne $\phi$ her.
@step 1 if targets
$L = P - \sum_i \alpha_i (y_i f(x_i) - m_i + \xi_i) - \sum_i \mu_i \xi_i$,
$\ \alpha_i, \mu_i \ge 0$.
@step 1 if not targets
$L = P - \sum_i \alpha_i (y_i f(x_i) - 1 + \xi_i) - \sum_i \mu_i \xi_i$, $\ \alpha_i, \mu_i \ge 0$.
@step 0.5
en: $L$ is stationary in $w$, $b$ and $\xi$ for
de: $L$ ist stationär in $w$, $b$ und $\xi$ für
$w = \sum_i \alpha_i y_i \phi(x_i)$.
@step 1 if costs
$\sum_i \alpha_i y_i = 0$, $\ \alpha_i + \mu_i = C_i$.
@step 1 if targets
$\sum_i \alpha_i y_i = 0$, $\ \alpha_i + \mu_i = C$.
@step 1 if bias
$b = \sum_i \alpha_i y_i$, $\ \alpha_i + \mu_i = C$.
@step 0.5
en: Put these into $L$: the terms in $\xi$ cancel. The rest is to be maximised over $\alpha$.
de: Beim Einsetzen in $L$ heben sich die Terme in $\xi$ auf. Der Rest ist über $\alpha$ zu
  maximieren.
@step 1 if costs
$D = \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}$.
@step 1 if targets
$D = \sum_i m_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j K_{ij}$.
@step 1 if bias
$D = \sum_i \alpha_i - \frac12 \sum_{i,j} \alpha_i \alpha_j y_i y_j (K_{ij} + 1)$.
@step 1 if costs
$0 \le \alpha_i \le C_i$, $\ \sum_i \alpha_i y_i = 0$.
@step 1 if targets
$0 \le \alpha_i \le C$, $\ \sum_i \alpha_i y_i = 0$.
@step 1 if bias
en: The only constraints are $0 \le \alpha_i \le C$.
de: Die einzigen Nebenbedingungen sind $0 \le \alpha_i \le C$.
@compute if costs
en: Find the optimal $\alpha$, $b$ and $P$ for
de: Bestimmen Sie die optimalen Werte $\alpha$, $b$ und $P$ für
$K = <<K>>$, $\ y = (1, -1)$, $\ (C_1, C_2) = <<C>>$.
@step 2
$\alpha_1 = \alpha_2 = t$, $\ D = <<line of t; t^2>>$, $\ t \le \min(C_1, C_2) \implies
\alpha = <<alpha>>$, $\ P = D = <<value>>$.
@step 1
en: A point with $0 < \alpha_i < C_i$ has $y_i f(x_i) = 1$, so $b = <<b>>$.
de: Für einen Punkt mit $0 < \alpha_i < C_i$ gilt $y_i f(x_i) = 1$, also $b = <<b>>$.
@ask alpha
$\alpha$
@ask b
$b$
@ask value
$P$
@compute if targets
en: Find the optimal $\alpha$, $b$ and $P$ for
de: Bestimmen Sie die optimalen Werte $\alpha$, $b$ und $P$ für
$K = <<K>>$, $\ y = (1, -1)$, $\ m = <<m>>$, $\ C = <<C[0]>>$.
@step 2
$\alpha_1 = \alpha_2 = t$, $\ D = <<line of t; t^2>> \implies \alpha = <<alpha>>$,
$\ P = D = <<value>>$.
@step 1
$0 < \alpha_1 < C \implies f(x_1) = m_1 \implies b = <<b>>$.
@ask alpha
$\alpha$
@ask b
$b$
@ask value
$P$
@compute if bias
en: Find the optimal $\alpha$, $b$ and $P$ for
de: Bestimmen Sie die optimalen Werte $\alpha$, $b$ und $P$ für
$K = <<K>>$, $\ y = (1, -1)$, $\ C = <<C[0]>>$.
@step 2
en: The gradient of $D$ vanishes at $\alpha = <<alpha>>$, which is feasible.
de: Der Gradient von $D$ verschwindet bei $\alpha = <<alpha>>$, und dieser Punkt ist zulässig.
@step 1
$b = \alpha_1 - \alpha_2 = <<b>>$, $\ P = D = <<value>>$.
@ask alpha
$\alpha$
@ask b
$b$
@ask value
$P$
"""
Y = np.array([1, -1])


class Drawn(Given):
    K: list[list[int]]
    C: list[Fraction]  # each point's price of slack
    m: list[int]  # the value of y f(x) that each point is to reach
    variants: list[str]


def draw(rng: Random) -> Drawn:
    variant = rng.choice(["costs", "targets", "bias"])
    mixed = rng.randint(-1, 2)
    K = [[abs(mixed) + rng.randint(1, 4), mixed], [mixed, abs(mixed) + rng.randint(1, 4)]]
    price = Fraction(rng.randint(1, 3))
    low_price = Fraction(1, rng.randint(2, 5))
    return Drawn(
        K=K,
        C=rng.sample([price, low_price], 2) if variant == "costs" else [price, price],
        m=rng.sample([1, 2, 3, 4], 2) if variant == "targets" else [1, 1],
        variants=[variant],
    )


def solve(g: Drawn) -> Values | None:
    K = exact(g.K)
    # Where both coefficients are t, the dual is rise * t + bend * t².
    rise = sum(g.m)
    bend = -(Y @ K @ Y) / 2
    if "bias" in g.variants:
        alpha = eliminate(np.outer(Y, Y) * (K + 1), [1, 1])
        if min(alpha) <= 0 or max(alpha) >= g.C[0] or alpha @ Y == 0:
            return None
        return dict(line=[rise, bend], alpha=alpha, b=alpha @ Y, value=sum(alpha) / 2)
    t = min(-rise / bend / 2, *g.C)
    free = g.C.index(max(g.C))
    if t == g.C[free]:
        return None  # without a free point, b is not unique
    b = Y[free] * g.m[free] - t * (K @ Y)[free]
    return dict(line=[rise, bend], alpha=[t, t], b=b, value=rise * t + bend * t * t)


def check(g: Drawn) -> Values:
    """Solve the primal, in the unknowns z = (w₁, w₂, b, ξ₁, ξ₂)."""
    Phi = np.linalg.cholesky(floats(g.K))

    def P(z: np.ndarray) -> float:
        w, b, xi = np.split(z, [2, 3])
        penalty = b @ b / 2 if "bias" in g.variants else 0
        return w @ w / 2 + penalty + floats(g.C) @ xi

    def constraints(z: np.ndarray) -> np.ndarray:
        w, b, xi = np.split(z, [2, 3])
        return np.concatenate([Y * (Phi @ w + b) - g.m + xi, xi])

    z = least(P, np.zeros(5), constraints)
    return dict(
        line=[sum(g.m), -(math.dist(*Phi) ** 2) / 2],
        alpha=Y * np.linalg.solve(Phi.T, z[:2]),
        b=z[2],
        value=P(z),
    )
