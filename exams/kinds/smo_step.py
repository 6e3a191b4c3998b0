"""One step of sequential minimal optimisation, from a start that is not zero."""

import itertools
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, exact, floats, least

CHAPTER = 7
POINTS = 8
TEXT = r"""
@title
en: A step of SMO
de: Ein SMO-Schritt
@given
en: With $\beta_i = \alpha_i y_i$, the dual of the SVM maximises
  $D(\beta) = y^\top \beta - \frac12 \beta^\top K \beta$ subject to $\sum_i \beta_i = 0$ and
  $0 \le y_i \beta_i \le C$. Its gradient is $g = y - K\beta$. Let
de: Mit $\beta_i = \alpha_i y_i$ lautet das duale Problem der SVM: Maximiere
  $D(\beta) = y^\top \beta - \frac12 \beta^\top K \beta$ unter den Nebenbedingungen
  $\sum_i \beta_i = 0$ und $0 \le y_i \beta_i \le C$. Der Gradient ist $g = y - K\beta$. Seien
$$K = <<K>>, \qquad y = <<y>>, \qquad C = <<C>>, \qquad \beta = <<beta>>.$$
@compute
en: Compute $g$. Find the index $i$ with the largest $g_i$ among the coefficients $\beta_i$ that may
  rise, and the index $j$ with the smallest $g_j$ among those that may fall.
de: Berechnen Sie $g$. Bestimmen Sie den Index $i$ mit dem größten $g_i$ unter den Koeffizienten
  $\beta_i$, die noch wachsen dürfen, und den Index $j$ mit dem kleinsten $g_j$ unter denen, die
  noch fallen dürfen.
@step 1
$g = <<g>>$.
@step 1
en: $\beta_m$ may rise for $m = <<list rising>>$, and fall for $m = <<list falling>>$. So
  $i = <<i>>$ and $j = <<j>>$.
de: $\beta_m$ darf für $m = <<list rising>>$ wachsen und für $m = <<list falling>>$ fallen. Also ist
  $i = <<i>>$ und $j = <<j>>$.
@ask g
$g$
@ask i
$i$
@ask j
$j$
@argue
en: For any Gram matrix $K$, add $t$ to $\beta_i$ and subtract it from $\beta_j$. Derive the change
  of $D$, and show that it is concave in $t$.
de: Für eine beliebige Gram-Matrix $K$ werde $\beta_i$ um $t$ erhöht und $\beta_j$ um $t$
  verringert. Leiten Sie die Änderung von $D$ her und zeigen Sie, dass sie konkav in $t$ ist.
@step 1.5
$u = e_i - e_j$: $\ D(\beta + tu) - D(\beta) = t\, u^\top g - \frac12 t^2 u^\top K u
= t (g_i - g_j) - \frac12 t^2 q_{ij}$, $\ q_{ij} = K_{ii} - 2K_{ij} + K_{jj}$.
@step 0.5
en: $q_{ij} = u^\top K u \ge 0$, since $K$ is positive semidefinite.
de: $q_{ij} = u^\top K u \ge 0$, da $K$ positiv semidefinit ist.
@compute
en: Take the best feasible step for your pair. Give the new $\beta$ and the gain in $D$.
de: Führen Sie für Ihr Paar den besten zulässigen Schritt aus. Geben Sie das neue $\beta$ und den
  Zuwachs von $D$ an.
@step 1.5
en: $q_{ij} = <<q>>$. The top of the parabola is at $<<top>>$, and the box allows at most
  $<<room>>$, so $t = <<t>>$.
de: $q_{ij} = <<q>>$. Der Scheitel der Parabel liegt bei $<<top>>$, die Schranken erlauben höchstens
  $<<room>>$, also ist $t = <<t>>$.
@step 1
en: The new $\beta$ is $<<after>>$, and $D$ gains $<<gain>>$.
de: Das neue $\beta$ ist $<<after>>$, und $D$ wächst um $<<gain>>$.
@ask after
en: The new $\beta$
de: Das neue $\beta$
@ask gain
en: The gain in $D$
de: Der Zuwachs von $D$
@prove
en: Show that $g_i = g_j$ after any step that ends at the top of the parabola.
de: Zeigen Sie, dass nach jedem Schritt, der im Scheitel der Parabel endet, $g_i = g_j$ gilt.
@step 1.5
en: $g$ falls by $tKu$, so $g_i - g_j$ falls by $t q_{ij}$. At the top, $t q_{ij} = g_i - g_j$.
de: $g$ sinkt um $tKu$, also $g_i - g_j$ um $t q_{ij}$. Im Scheitel ist $t q_{ij} = g_i - g_j$.
@prove
en: Show for any pair with $g_i > g_j$ that the best feasible step $t$, cut off by the bounds or
  not, gains at least $\frac12 t (g_i - g_j)$.
de: Zeigen Sie, dass $D$ für jedes Paar mit $g_i > g_j$ beim besten zulässigen Schritt $t$ um
  mindestens $\frac12 t (g_i - g_j)$ wächst, auch wenn die Schranken den Schritt verkürzen.
@step 1.5
en: The step has $t \ge 0$ and does not pass the top, so $t q_{ij} \le g_i - g_j$. Hence
de: Es ist $t \ge 0$, und der Schritt endet spätestens im Scheitel, also ist
  $t q_{ij} \le g_i - g_j$. Daraus folgt
$t (g_i - g_j) - \frac12 t^2 q_{ij} \ge \frac12 t (g_i - g_j)$.
@prove
en: Show that the step is the same if a constant $c > 0$ is added to the kernel.
de: Zeigen Sie, dass der Schritt derselbe bleibt, wenn man zum Kern eine Konstante $c > 0$ addiert.
@step 1.5
en: $K\beta$ changes by $c \sum_i \beta_i = 0$ in each entry, and $q_{ij}$ by $c - 2c + c = 0$.
de: $K\beta$ ändert sich in jedem Eintrag um $c \sum_i \beta_i = 0$ und $q_{ij}$ um
  $c - 2c + c = 0$.
@prove
en: In any data set, the same point occurs as $x_i$ with the label $+1$ and as $x_j$ with the label
  $-1$. Show that the best step for this pair always ends at a bound.
de: In einem beliebigen Datensatz kommt derselbe Punkt als $x_i$ mit dem Label $+1$ und als $x_j$
  mit dem Label $-1$ vor. Zeigen Sie, dass der beste Schritt für dieses Paar stets an einer Schranke
  endet.
@step 1.5
en: The rows $i$ and $j$ of $K$ are equal, so $g_i - g_j = 2$, and the term in $t^2$ vanishes. $D$
  gains $2t$, which grows until the box stops it.
de: Die Zeilen $i$ und $j$ von $K$ sind gleich; also ist $g_i - g_j = 2$, und der Term in $t^2$
  entfällt. $D$ wächst um $2t$, bis eine Schranke erreicht ist.
@prove
en: Show that after a step, the gradient can be brought up to date from two columns of $K$ alone.
  Why does that matter for many points?
de: Zeigen Sie, dass man den Gradienten nach einem Schritt allein mit zwei Spalten von $K$
  aktualisieren kann. Warum ist das bei vielen Punkten wichtig?
@step 1.5
$y - K(\beta + t e_i - t e_j) = g - t\, (K e_i - K e_j)$.
en: So a step takes linear time, and the whole matrix need never be stored.
de: Ein Schritt braucht also nur lineare Zeit, und die ganze Matrix muss nie gespeichert werden.
@prove
en: For any data with both labels, SMO starts at $\beta = 0$. Show that the rule in (a) picks a pair
  with different labels, and find the best step if their images have the distance $d > 0$.
de: SMO beginnt auf beliebigen Daten mit beiden Labels bei $\beta = 0$. Zeigen Sie, dass die Regel
  aus (a) ein Paar mit verschiedenen Labels wählt, und bestimmen Sie den besten Schritt, wenn die
  Bilder den Abstand $d > 0$ haben.
@step 1.5
en: Only a coefficient with the label $+1$ may rise, and only one with $-1$ may fall. As $g = y$,
de: Wachsen darf nur ein Koeffizient mit dem Label $+1$, fallen nur einer mit $-1$. Wegen $g = y$
  ist
$t = \min(C, 2/d^2)$.
@prove
en: Suppose that $g_i \le g_j$ whenever $\beta_i$ may rise and $\beta_j$ may fall. Show that no
  feasible step on a pair raises $D$.
de: Es gelte $g_i \le g_j$, wann immer $\beta_i$ wachsen und $\beta_j$ fallen darf. Zeigen Sie, dass
  kein zulässiger Schritt auf einem Paar $D$ vergrößert.
@step 1.5
en: Name the pair so that $t > 0$. Then $\beta_i$ may rise and $\beta_j$ may fall, so neither term
  of the change in (b) is positive.
de: Man benenne das Paar so, dass $t > 0$ ist. Dann darf $\beta_i$ wachsen und $\beta_j$ fallen;
  keiner der beiden Terme der Änderung aus (b) ist also positiv.
@prove
en: Let $\beta$ be optimal, and $0 < \alpha_i < C$. Show that $g_i$ is the bias $b$ of the SVM.
de: Sei $\beta$ optimal und $0 < \alpha_i < C$. Zeigen Sie, dass $g_i$ der Bias $b$ der SVM ist.
@step 1.5
en: By the KKT conditions $y_i f(x_i) = 1$, so
de: Nach den KKT-Bedingungen ist $y_i f(x_i) = 1$, also
$y_i = (K\beta)_i + b \implies b = g_i$.
@prove
en: Show for a kernel with values in $[0, 1]$ that a step that ends at the top of the parabola gains
  at least $\frac14 (g_i - g_j)^2$.
de: Zeigen Sie für einen Kern mit Werten in $[0, 1]$, dass $D$ bei einem Schritt, der im Scheitel
  der Parabel endet, um mindestens $\frac14 (g_i - g_j)^2$ wächst.
@step 1.5
en: The gain is $(g_i - g_j)^2 / (2 q_{ij})$, and
de: Der Zuwachs ist $(g_i - g_j)^2 / (2 q_{ij})$, und es gilt
$q_{ij} = K_{ii} - 2K_{ij} + K_{jj} \le 2$.
@prove
en: Show that $D(\beta)$ can be computed from $\beta$, $y$ and $g$ in linear time, without a kernel
  value.
de: Zeigen Sie, dass man $D(\beta)$ aus $\beta$, $y$ und $g$ in linearer Zeit und ohne Kernwerte
  berechnen kann.
@step 1.5
$K\beta = y - g \implies D(\beta) = y^\top \beta - \frac12 \beta^\top (y - g) = \frac12 \beta^\top
(y + g)$.
"""
N = 4
GRID = list(itertools.product(range(-1, 3), repeat=2))
NUDGE = 0.01  # less than any room that a coefficient can have
STEPS_TRIED = np.arange(0, 3, 0.25)  # every room is among these


class Drawn(Given):
    X: np.ndarray  # the images, which the student does not see
    K: list[list[int]]
    y: list[int]
    beta: np.ndarray
    C: int


def draw(rng: Random) -> Drawn:
    X = np.array(rng.sample(GRID, N))
    y = rng.sample([1, 1, -1, -1], N)
    size = Fraction(1, rng.randint(1, 2))
    beta = exact([0] * N)
    beta[y.index(1)] = size
    beta[y.index(-1)] = -size
    return Drawn(X=X, K=(X @ X.T).tolist(), y=y, beta=beta, C=rng.randint(1, 2))


def solve(g: Drawn) -> Values | None:
    K = exact(g.K)
    gradient = g.y - K @ g.beta
    room_up = exact([max(0, g.C * y) for y in g.y]) - g.beta
    room_down = g.C - room_up
    rising = np.flatnonzero(room_up)
    falling = np.flatnonzero(room_down)
    i = max(rising, key=lambda m: gradient[m])
    j = min(falling, key=lambda m: gradient[m])
    rise = gradient[i] - gradient[j]
    if len(set(gradient)) < N or rise <= 0:
        return None  # a tie, or nothing to gain
    q = K[i, i] - 2 * K[i, j] + K[j, j]
    room = min(room_up[i], room_down[j])
    t = min(rise / q, room)
    after = g.beta.copy()
    after[i] += t
    after[j] -= t
    return dict(
        g=gradient,
        rising=rising + 1,
        falling=falling + 1,
        i=i + 1,
        j=j + 1,
        q=q,
        top=rise / q,
        room=room,
        t=t,
        after=after,
        gain=t * rise - t * t * q / 2,
    )


def check(g: Drawn) -> Values:
    def D(beta: np.ndarray) -> float:
        return g.y @ beta - ((beta @ g.X) ** 2).sum() / 2

    def inside(beta: np.ndarray) -> np.ndarray:
        alpha = beta * floats(g.y)
        return (alpha >= 0) & (alpha <= g.C)

    beta = floats(g.beta)
    unit = np.eye(N)
    gradient = np.array([D(beta + e) - D(beta - e) for e in unit]) / 2
    rising = np.flatnonzero(inside(beta + NUDGE))
    falling = np.flatnonzero(inside(beta - NUDGE))
    i = rising[gradient[rising].argmax()]
    j = falling[gradient[falling].argmin()]
    u = unit[i] - unit[j]
    bend, rise, _ = np.polyfit([0, 1, 2], [D(beta + t * u) for t in (0, 1, 2)], 2)
    room = max(t for t in STEPS_TRIED if inside(beta + t * u).all())
    (t,) = least(lambda t: -D(beta + t * u), [0], lambda t: room - t)
    return dict(
        g=gradient,
        rising=rising + 1,
        falling=falling + 1,
        i=i + 1,
        j=j + 1,
        q=-2 * bend,
        top=-rise / bend / 2,
        room=room,
        t=t,
        after=beta + t * u,
        gain=D(beta + t * u) - D(beta),
    )
