"""Five steps of kernel Pegasos."""

import math
from fractions import Fraction
from random import Random

import numpy as np

from exams.exact import Given, Values, exact, floats, gram

CHAPTER = 7
POINTS = 7
TEXT = r"""
@title
en: Kernel Pegasos
de: Kernel-Pegasos
@given
en: Pegasos starts at $w_0 = 0$. In step $t$ it draws an index $i$, and sets $v_t = 1$ if
  $y_i \langle w_{t-1}, \phi(x_i) \rangle < 1$, and $v_t = 0$ otherwise. Then
de: Pegasos beginnt mit $w_0 = 0$. In Schritt $t$ wird ein Index $i$ gezogen; es ist $v_t = 1$ für
  $y_i \langle w_{t-1}, \phi(x_i) \rangle < 1$ und sonst $v_t = 0$. Dann setzt man
$$w_t = \Big(1 - \frac1t\Big) w_{t-1} + \frac{v_t}{\lambda t}\, y_i\, \phi(x_i).$$
@argue
en: Prove that $w_t = \frac{1}{\lambda t} \sum_j \alpha_j y_j \phi(x_j)$ for $t \ge 1$, with whole
  numbers $\alpha_j$. What do they count?
de: Beweisen Sie $w_t = \frac{1}{\lambda t} \sum_j \alpha_j y_j \phi(x_j)$ für $t \ge 1$ mit ganzen
  Zahlen $\alpha_j$. Welche Bedeutung haben die $\alpha_j$?
@step 1
en: Multiply by $\lambda t$:
de: Multiplikation mit $\lambda t$ ergibt
$\lambda t\, w_t = \lambda (t - 1)\, w_{t-1} + v_t y_i \phi(x_i)$.
@step 1
en: By induction $\lambda t\, w_t$ is the sum of the last terms of all steps so far. So $\alpha_j$
  counts the steps in which $j$ was drawn and violated the margin.
de: Per Induktion ist $\lambda t\, w_t$ die Summe dieser Zusatzterme über alle bisherigen Schritte.
  Also zählt $\alpha_j$ die Schritte, in denen $j$ gezogen wurde und die Margin-Bedingung verletzt
  war.
@compute
en: Let $k(x, x') = xx' + <<c>>$, $\lambda = <<lam>>$, the points $<<x>>$ and the labels $<<y>>$.
  The indices drawn are $<<list draws>>$. Carry out these five steps with kernel values alone. Give
  the final $\alpha$, and $f(x) = \langle w_5, \phi(x) \rangle$.
de: Gegeben seien $k(x, x') = xx' + <<c>>$, $\lambda = <<lam>>$, die Punkte $<<x>>$ und die Labels
  $<<y>>$. Gezogen werden die Indizes $<<list draws>>$. Führen Sie diese fünf Schritte allein mit
  Kernwerten aus. Geben Sie $\alpha$ nach dem fünften Schritt und
  $f(x) = \langle w_5, \phi(x) \rangle$ an.
@step 0.5
$K = <<K>>$.
@step 2
en: The five values of $y_i \langle w_{t-1}, \phi(x_i) \rangle$ are $<<margins>>$, so
de: Die fünf Werte $y_i \langle w_{t-1}, \phi(x_i) \rangle$ sind $<<margins>>$, also ist
$v = <<v>>$, $\ \alpha = <<alpha>>$.
@step 1
$f(x) = \frac{1}{5\lambda} \sum_j \alpha_j y_j k(x_j, x) = <<f of x; 1>>$.
@ask alpha
$\alpha$
@ask f
en: The coefficients of $x$ and $1$ in $f$
de: Die Koeffizienten von $x$ und $1$ in $f$
@prove
en: Let $k$ be any kernel with $k(x, x) \le R^2$. Show that $\|w_t\| \le R / \lambda$ for all $t$.
de: Sei $k$ ein beliebiger Kern mit $k(x, x) \le R^2$. Zeigen Sie $\|w_t\| \le R / \lambda$ für alle
  $t$.
@step 1.5
en: By the triangle inequality, with $\|\phi(x_j)\| \le R$ and $\sum_j \alpha_j \le t$,
de: Mit der Dreiecksungleichung, $\|\phi(x_j)\| \le R$ und $\sum_j \alpha_j \le t$ folgt
$\|w_t\| \le tR / (\lambda t)$.
@prove
en: The kernel and $\lambda$ are both multiplied by the same $s > 0$. Show that the same draws give
  the same $f$.
de: Der Kern und $\lambda$ werden mit demselben $s > 0$ multipliziert. Zeigen Sie, dass dieselben
  Ziehungen dasselbe $f$ ergeben.
@step 1.5
en: $f = \frac{1}{\lambda t} \sum_j \alpha_j y_j k(x_j, \cdot)$ depends only on $\alpha$ and
  $k / \lambda$. By induction both runs have the same $v_t$, and so the same $\alpha$.
de: $f = \frac{1}{\lambda t} \sum_j \alpha_j y_j k(x_j, \cdot)$ hängt nur von $\alpha$ und
  $k / \lambda$ ab. Per Induktion haben beide Läufe dieselben $v_t$ und damit dasselbe $\alpha$.
@prove
en: Show that the update is a step of gradient descent on
  $\frac\lambda2 \|w\|^2 + \max(0, 1 - y_i \langle w, \phi(x_i) \rangle)$, away from the kink. What
  is the step size?
de: Zeigen Sie, dass die Aktualisierung außerhalb des Knicks ein Gradientenschritt für
  $\frac\lambda2 \|w\|^2 + \max(0, 1 - y_i \langle w, \phi(x_i) \rangle)$ ist. Wie groß ist die
  Schrittweite?
@step 1.5
en: The gradient is $\lambda w_{t-1} - v_t y_i \phi(x_i)$. Subtracting $1/(\lambda t)$ times it from
  $w_{t-1}$ gives $w_t$.
de: Der Gradient ist $\lambda w_{t-1} - v_t y_i \phi(x_i)$. Zieht man das $1/(\lambda t)$-Fache von
  $w_{t-1}$ ab, erhält man $w_t$.
@prove
en: Let $k$ be any kernel with $k(x, x) < \lambda$ for all $x$. Show that $v_t = 1$ in every step.
de: Sei $k$ ein beliebiger Kern mit $k(x, x) < \lambda$ für alle $x$. Zeigen Sie, dass in jedem
  Schritt $v_t = 1$ ist.
@step 1.5
en: By Cauchy–Schwarz all $|k(x_j, x_i)| < \lambda$, and $\sum_j \alpha_j \le t$. By (a),
  $|\langle w_t, \phi(x_i) \rangle| < 1$, and that holds for $w_0$ too.
de: Nach Cauchy-Schwarz sind alle $|k(x_j, x_i)| < \lambda$, und es ist $\sum_j \alpha_j \le t$.
  Nach (a) folgt $|\langle w_t, \phi(x_i) \rangle| < 1$, und das gilt auch für $w_0$.
@prove
en: For any kernel, the same index $i$ is drawn in the first two steps. Find $w_1$, and show that
  $v_2 = 1$ exactly if $k(x_i, x_i) < \lambda$.
de: Bei einem beliebigen Kern wird in den ersten beiden Schritten derselbe Index $i$ gezogen.
  Bestimmen Sie $w_1$ und zeigen Sie, dass $v_2 = 1$ genau für $k(x_i, x_i) < \lambda$ gilt.
@step 1.5
$w_0 = 0 \implies v_1 = 1 \implies w_1 = y_i\, \phi(x_i) / \lambda \implies
y_i \langle w_1, \phi(x_i) \rangle = k(x_i, x_i) / \lambda$.
@prove
en: Show that $T$ steps need at most $T(T - 1)/2$ kernel values, however many training points there
  are.
de: Zeigen Sie, dass $T$ Schritte höchstens $T(T - 1)/2$ Kernwerte brauchen, unabhängig von der Zahl
  der Trainingspunkte.
@step 1.5
en: Before step $t$, at most $t - 1$ of the $\alpha_j$ are not $0$, and the test needs one kernel
  value for each. Sum over $t$.
de: Vor Schritt $t$ sind höchstens $t - 1$ der $\alpha_j$ ungleich $0$, und der Test braucht für
  jedes einen Kernwert. Man summiere über $t$.
@prove
en: All labels are reversed. Show that the same draws give the same $\alpha$, and $-f$ in place of
  $f$.
de: Alle Labels werden umgekehrt. Zeigen Sie, dass dieselben Ziehungen dasselbe $\alpha$ und $-f$
  statt $f$ ergeben.
@step 1.5
en: By induction from $w_0 = 0$: if $w_{t-1}$ has changed its sign, then
  $y_i \langle w_{t-1}, \phi(x_i) \rangle$ and $v_t$ are as before. So $w_t$ changes its sign too.
de: Induktion ab $w_0 = 0$: Hat $w_{t-1}$ das Vorzeichen gewechselt, so bleiben
  $y_i \langle w_{t-1}, \phi(x_i) \rangle$ und $v_t$ gleich. Also wechselt auch $w_t$ das
  Vorzeichen.
@prove
en: Let the Gram matrix be $K = I$. Show that a step $t \ge 2$ has $v_t = 1$ exactly if
  $\alpha_i < \lambda (t - 1)$ before it. What part do the labels play?
de: Die Gram-Matrix sei $K = I$. Zeigen Sie, dass in einem Schritt $t \ge 2$ genau dann $v_t = 1$
  ist, wenn zuvor $\alpha_i < \lambda (t - 1)$ gilt. Welche Rolle spielen die Labels?
@step 1.5
$y_i \langle w_{t-1}, \phi(x_i) \rangle = \alpha_i y_i^2 / (\lambda (t - 1))$.
en: As $y_i^2 = 1$, they do not affect $\alpha$: each point is learnt by itself.
de: Wegen $y_i^2 = 1$ beeinflussen sie $\alpha$ nicht: Jeder Punkt wird für sich gelernt.
@prove
en: Let $k$ be any kernel with $k(x, x) \le R^2$, and $u_t = \lambda t\, w_t$. Show that
  $\|u_t\|^2 \le \|u_{t-1}\|^2 + 2\lambda (t - 1) + R^2$.
de: Sei $k$ ein beliebiger Kern mit $k(x, x) \le R^2$ und $u_t = \lambda t\, w_t$. Zeigen Sie
  $\|u_t\|^2 \le \|u_{t-1}\|^2 + 2\lambda (t - 1) + R^2$.
@step 1.5
en: For $v_t = 0$ we have $u_t = u_{t-1}$. Otherwise multiply out $\|u_{t-1} + y_i \phi(x_i)\|^2$,
  and use
de: Für $v_t = 0$ ist $u_t = u_{t-1}$. Andernfalls multipliziere man $\|u_{t-1} + y_i \phi(x_i)\|^2$
  aus und verwende
$y_i \langle u_{t-1}, \phi(x_i) \rangle \le \lambda (t - 1)$.
@prove
en: Pegasos minimises $J(w)$, the sum of $\frac\lambda2 \|w\|^2$ and the mean hinge loss. Show that
  the minimiser has $\|w\|^2 \le 2/\lambda$, and misclassifies at most the share $J(w)$ of the
  training points.
de: Pegasos minimiert $J(w)$, die Summe aus $\frac\lambda2 \|w\|^2$ und dem mittleren Hinge-Verlust.
  Zeigen Sie, dass im Minimum $\|w\|^2 \le 2/\lambda$ gilt und höchstens der Anteil $J(w)$ der
  Trainingspunkte falsch klassifiziert wird.
@step 1.5
$\frac\lambda2 \|w\|^2 \le J(w) \le J(0) = 1$.
en: Each error has a hinge loss of at least $1$, so their share is at most the mean loss, and that
  is at most $J(w)$.
de: Jeder falsch klassifizierte Punkt hat mindestens den Hinge-Verlust $1$; der Fehleranteil ist
  also höchstens der mittlere Verlust und damit höchstens $J(w)$.
"""


class Drawn(Given):
    x: list[int]
    y: list[int]
    c: int
    lam: Fraction
    draws: list[int]  # counted from 1, as on the paper


def draw(rng: Random) -> Drawn:
    return Drawn(
        x=rng.sample([-3, -2, -1, 1, 2, 3], 3),
        y=rng.sample([1, -1, rng.choice([1, -1])], 3),
        c=rng.randint(1, 2),
        lam=Fraction(rng.choice([1, 2, 4]), 2),
        draws=rng.sample([1, 2, 3], 3) + rng.sample([1, 2, 3], 2),
    )


def solve(g: Drawn) -> Values | None:
    K = gram(lambda u, v: u * v + g.c, g.x)
    alpha = exact([0, 0, 0])
    margins = []
    for steps_done, i in enumerate(np.subtract(g.draws, 1)):
        margin = g.y[i] * (alpha * g.y) @ K[i] / (g.lam * max(steps_done, 1))
        margins.append(margin)
        if margin < 1:
            alpha[i] += 1
    if sum(alpha) not in (3, 4) or 1 in margins:
        return None  # both cases should occur, and no tie
    f = (alpha * g.y) @ exact([[x, g.c] for x in g.x]) / (len(g.draws) * g.lam)
    return dict(K=K, margins=margins, v=[int(margin < 1) for margin in margins], alpha=alpha, f=f)


def check(g: Drawn) -> Values:
    Phi = floats([[x, math.sqrt(g.c)] for x in g.x])
    w = np.zeros(2)
    margins = []
    for t, i in enumerate(np.subtract(g.draws, 1), 1):
        margin = g.y[i] * w @ Phi[i]
        margins.append(margin)
        w = (1 - 1 / t) * w + (margin < 1) * g.y[i] * Phi[i] / float(g.lam * t)
    v = np.less(margins, 1)
    return dict(
        K=Phi @ Phi.T,
        margins=margins,
        v=v,
        alpha=np.bincount(g.draws, v)[1:],
        f=w * [1, math.sqrt(g.c)],
    )
