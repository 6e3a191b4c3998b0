"""The spectrum kernel of three strings, and an argument about it."""

import itertools
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values

CHAPTER = 4
POINTS = 7
TEXT = r"""
@title
en: The spectrum kernel
de: Der Spektrumkern
@given
en: Let $k_q$ be the spectrum kernel of order $q$, and let
de: Sei $k_q$ der Spektrumkern der Ordnung $q$, und seien
$$x_1 = \texttt{<<x[0]>>}, \qquad x_2 = \texttt{<<x[1]>>}, \qquad x_3 = \texttt{<<x[2]>>}.$$
@compute
en: Compute the Gram matrix of $k_2$.
de: Berechnen Sie die Gram-Matrix von $k_2$.
@step 1
en: The counts of $\texttt{<<words>>}$, overlaps included, are
de: Die Häufigkeiten von $\texttt{<<words>>}$, Überlappungen mitgezählt, sind
$\Phi = <<Phi>>$.
@step 1.5
$K = \Phi\Phi^\top = <<K>>$.
@ask K
$K$
@compute
en: Which of $x_2$ and $x_3$ is nearer to $x_1$ in the feature space of $k_2$? Which is more similar
  to $x_1$ under the normalised kernel?
de: Liegt $x_2$ oder $x_3$ im Merkmalsraum von $k_2$ näher an $x_1$? Welcher der beiden Strings ist
  $x_1$ unter dem normierten Kern ähnlicher?
@step 1
en: The squared distances $K_{11} - 2K_{1j} + K_{jj}$ are $<<distances[0]>>$ and $<<distances[1]>>$,
  so $x_<<nearer>>$ is nearer.
de: Die quadrierten Abstände $K_{11} - 2K_{1j} + K_{jj}$ sind $<<distances[0]>>$ und
  $<<distances[1]>>$, also liegt $x_<<nearer>>$ näher.
@step 1
en: $K_{1j} / \sqrt{K_{11} K_{jj}}$ is $<<root cosines[0]>>$ and $<<root cosines[1]>>$, so
  $x_<<similar>>$ is more similar.
de: $K_{1j} / \sqrt{K_{11} K_{jj}}$ ist $<<root cosines[0]>>$ bzw. $<<root cosines[1]>>$, also ist
  $x_<<similar>>$ ähnlicher.
@ask distances
en: The squared distances of $x_2$ and $x_3$ from $x_1$
de: Die quadrierten Abstände von $x_2$ und $x_3$ zu $x_1$
@ask similar
en: The index of the more similar string
de: Der Index des ähnlicheren Strings
@prove
en: Prove that $k_{q+1}(x, y) \le k_q(x, y)$ for all strings and all $q \ge 1$.
de: Beweisen Sie $k_{q+1}(x, y) \le k_q(x, y)$ für alle Strings und alle $q \ge 1$.
@step 1.5
en: $k_q$ counts the pairs of places $(i, j)$ at which $x$ and $y$ show the same word of length $q$.
de: $k_q$ zählt die Positionspaare $(i, j)$, an denen in $x$ und $y$ dasselbe Wort der Länge $q$
  beginnt.
@step 1
en: A pair that counts for $q + 1$ also counts for $q$.
de: Jedes Paar, das für $q + 1$ zählt, zählt auch für $q$.
@prove
en: Let $x$ have $m \ge 1$ substrings of length $q$, repeats included. Prove that
  $m \le k_q(x, x) \le m^2$. When does each bound hold with equality?
de: Der String $x$ habe $m \ge 1$ Teilwörter der Länge $q$, Wiederholungen mitgezählt. Beweisen Sie
  $m \le k_q(x, x) \le m^2$. Wann gilt jeweils Gleichheit?
@step 1.5
en: The counts $c_u$ are whole numbers, not negative, with the sum $m$. So
de: Die Häufigkeiten $c_u$ sind nichtnegative ganze Zahlen mit Summe $m$. Also gilt
$\sum_u c_u \le \sum_u c_u^2 \le (\sum_u c_u)^2$.
@step 1
en: The lower is met when all these substrings differ, and the upper when all are equal.
de: Gleichheit gilt links genau dann, wenn alle diese Teilwörter verschieden sind, und rechts genau
  dann, wenn alle gleich sind.
@prove
en: Show that $k_2$ has a singular Gram matrix on any five strings over two letters. Does the same
  hold for $k_1 + k_2$ on seven strings? Give a reason.
de: Zeigen Sie, dass $k_2$ auf je fünf Strings über zwei Buchstaben eine singuläre Gram-Matrix hat.
  Gilt das auch für $k_1 + k_2$ auf sieben Strings? Begründen Sie Ihre Antwort.
@step 1.5
en: There are four words of length two, so $K = \Phi\Phi^\top$ has rank at most four.
de: Es gibt vier Wörter der Länge zwei, also hat $K = \Phi\Phi^\top$ höchstens den Rang vier.
@step 1
en: Yes. A sum joins the features end to end, which makes six, so the rank is at most six.
de: Ja. Bei der Summe werden die Merkmale aneinandergehängt; es sind sechs, also ist der Rang
  höchstens sechs.
@prove
en: Let $xy$ be the string $x$ followed by $y$. Prove that $k_q(xy, z) \ge k_q(x, z) + k_q(y, z)$.
  Show that equality always holds for $q = 1$, but not for $q = 2$.
de: Sei $xy$ die Verkettung der Strings $x$ und $y$. Beweisen Sie
  $k_q(xy, z) \ge k_q(x, z) + k_q(y, z)$. Zeigen Sie, dass für $q = 1$ stets Gleichheit gilt, für
  $q = 2$ aber nicht.
@step 1.5
en: A word occurs in $xy$ inside $x$, inside $y$, or across the joint. The counts in $z$ are not
  negative, so the third case can only add.
de: Ein Wort kommt in $xy$ innerhalb von $x$, innerhalb von $y$ oder über die Nahtstelle hinweg vor.
  Die Häufigkeiten in $z$ sind nichtnegativ, also kann der dritte Fall den Wert nur erhöhen.
@step 1
en: A single letter cannot cross the joint. For $q = 2$, take
de: Ein einzelner Buchstabe reicht nie über die Nahtstelle. Für $q = 2$ wähle man
$x = \texttt{A}$, $y = \texttt{C}$, $z = \texttt{AC}$.
@prove
en: Let $h(x, y)$ be the number of different words of length $q$ that occur in both $x$ and $y$.
  Prove that $h$ is a kernel, and that $h \le k_q$. When is $h(x, x) = k_q(x, x)$?
de: Sei $h(x, y)$ die Anzahl der verschiedenen Wörter der Länge $q$, die sowohl in $x$ als auch in
  $y$ vorkommen. Beweisen Sie, dass $h$ ein Kern mit $h \le k_q$ ist. Wann gilt
  $h(x, x) = k_q(x, x)$?
@step 1.5
en: For each word, take the feature that is $1$ if it occurs, and $0$ if not.
de: Zu jedem Wort wähle man das Merkmal, das $1$ ist, wenn es vorkommt, und sonst $0$.
@step 1
en: Each feature lies between $0$ and the word's count. Equality holds exactly if no word occurs
  twice in $x$.
de: Jedes Merkmal liegt zwischen $0$ und der Häufigkeit des Wortes. Gleichheit gilt genau dann, wenn
  kein Wort in $x$ mehrfach vorkommt.
"""
LENGTHS = (7, 6, 9)  # unequal, so that normalising matters
LETTER_WEIGHTS = [3, 2, 1]  # uneven, so that words repeat


class Drawn(Given):
    x: list[str]
    words: str  # those of two letters that occur, with commas between them


def draw(rng: Random) -> Drawn:
    letters = rng.choice(["ACG", "ACT", "AGT", "CGT"])
    x = ["".join(rng.choices(letters, LETTER_WEIGHTS, k=length)) for length in LENGTHS]
    words = {string[i : i + 2] for string in x for i in range(len(string) - 1)}
    return Drawn(x=x, words=", ".join(sorted(words)))


def solve(g: Drawn) -> Values | None:
    counts = [Counter(map("".join, itertools.pairwise(string))) for string in g.x]
    Phi = np.array([[count[word] for word in g.words.split(", ")] for count in counts])
    K = (Phi @ Phi.T).tolist()
    distances = [K[0][0] - 2 * K[0][j] + K[j][j] for j in (1, 2)]
    cosines = [Fraction(K[0][j] ** 2, K[0][0] * K[j][j]) for j in (1, 2)]  # squared
    is_tie = distances[0] == distances[1] or cosines[0] == cosines[1]
    is_dull = 0 in K[0] or Phi.max() < 3
    if is_tie or is_dull:
        return None
    return dict(
        Phi=Phi,
        K=K,
        distances=distances,
        cosines=cosines,
        nearer=2 if distances[0] < distances[1] else 3,
        similar=2 if cosines[0] > cosines[1] else 3,
    )


def check(g: Drawn) -> Values:
    k = kc.Spectrum(2)
    Phi = k.gram(g.x, g.words.split(", "))
    distances = ((Phi[1:] - Phi[0]) ** 2).sum(axis=1)
    cosines = k.normalized().gram(g.x)[0, 1:] ** 2
    return dict(
        Phi=Phi,
        K=k.gram(g.x),
        distances=distances,
        cosines=cosines,
        nearer=2 + distances.argmin(),
        similar=2 + cosines.argmax(),
    )
