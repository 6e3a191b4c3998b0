"""The gapped subsequence kernel of two short words, as a polynomial in the decay."""

import itertools
from collections import Counter
from random import Random

import numpy as np

import kerncourse as kc
from exams.exact import Given, Values

CHAPTER = 4
POINTS = 7
TEXT = r"""
@title
en: Subsequences with gaps
de: Teilfolgen mit Lücken
@given
en: The subsequence kernel $k$ of order $2$ has a feature $\phi_u(x)$ for each word $u$ of two
  letters: the sum of $\lambda^{j - i + 1}$ over all places $i < j$ at which $x$ shows these
  letters, in this order. Let $\lambda > 0$ and
de: Der Teilfolgenkern $k$ der Ordnung $2$ hat zu jedem Wort $u$ aus zwei Buchstaben ein Merkmal
  $\phi_u(x)$: die Summe von $\lambda^{j - i + 1}$ über alle Positionen $i < j$, an denen $x$ diese
  Buchstaben in dieser Reihenfolge enthält. Seien $\lambda > 0$ und
$$s = \texttt{<<s>>}, \qquad t = \texttt{<<t>>}.$$
@compute
en: Compute $k(s, t)$ as a polynomial in $\lambda$.
de: Berechnen Sie $k(s, t)$ als Polynom in $\lambda$.
@step 2
en: The shared words are $\texttt{<<words>>}$. Their features, with a row for each word and a column
  for each of $\lambda^2, \lambda^3, \lambda^4$, are
de: Gemeinsam sind die Wörter $\texttt{<<words>>}$. Ihre Merkmale, mit einer Zeile je Wort und je
  einer Spalte für $\lambda^2, \lambda^3, \lambda^4$, sind
$$s: <<left>>, \qquad t: <<right>>.$$
@step 1.5
$k(s, t) = <<k of \lambda^4; \lambda^5; \lambda^6; \lambda^7; \lambda^8>>$.
@ask k
en: The coefficients of $\lambda^4, \lambda^5, \lambda^6, \lambda^7, \lambda^8$
de: Die Koeffizienten von $\lambda^4, \lambda^5, \lambda^6, \lambda^7, \lambda^8$
@compute
en: Which coefficient of this polynomial is the value of a spectrum kernel for $s$ and $t$? What is
  that kernel's order?
de: Welcher Koeffizient dieses Polynoms ist der Wert eines Spektrumkerns für $s$ und $t$? Welche
  Ordnung hat dieser Kern?
@step 1
en: That of $\lambda^4$, here $<<k[0]>>$: it counts the matches without gaps. The order is $2$.
de: Der von $\lambda^4$, hier $<<k[0]>>$: Er zählt die Treffer ohne Lücken. Die Ordnung ist $2$.
@ask k[0]
en: The value of the spectrum kernel
de: Der Wert des Spektrumkerns
@prove
en: Let $\bar x$ be $x$ read backwards. Prove that $k(\bar x, \bar y) = k(x, y)$ for all strings. Is
  $h(x, y) = k(x, \bar y)$ a kernel?
de: Sei $\bar x$ der rückwärts gelesene String $x$. Beweisen Sie $k(\bar x, \bar y) = k(x, y)$ für
  alle Strings. Ist $h(x, y) = k(x, \bar y)$ ein Kern?
@step 1
en: Reversing keeps each span, so $\phi_u(\bar x) = \phi_{\bar u}(x)$: the sum is only reordered.
de: Das Umkehren erhält $j - i$, also ist $\phi_u(\bar x) = \phi_{\bar u}(x)$: Die Summe wird nur
  umgeordnet.
@step 1.5
en: No. On AB and BA the diagonal is $0$ and the other entries are $\lambda^4$. The weights
  $(1, -1)$ give $-2\lambda^4$.
de: Nein. Auf AB und BA ist die Diagonale $0$, die übrigen Einträge sind $\lambda^4$. Die Gewichte
  $(1, -1)$ ergeben $-2\lambda^4$.
@prove
en: Let $\lambda < 1$. Prove that $k(x, y) \le |x|\, |y|\, \lambda^4 / (1 - \lambda)^2$, where $|x|$
  is the length of $x$.
de: Sei $\lambda < 1$. Beweisen Sie $k(x, y) \le |x|\, |y|\, \lambda^4 / (1 - \lambda)^2$, wobei
  $|x|$ die Länge von $x$ ist.
@step 1.5
en: Each first place $i$ contributes at most $\lambda^2 + \lambda^3 + \dots$, so
de: Jede Startposition $i$ trägt höchstens $\lambda^2 + \lambda^3 + \dots$ bei, also ist
$\sum_u \phi_u(x) \le |x|\, \lambda^2 / (1 - \lambda)$.
@step 1
en: No feature is negative, so
de: Kein Merkmal ist negativ, also gilt
$k(x, y) \le \sum_u \phi_u(x) \sum_v \phi_v(y)$.
@prove
en: Let $\lambda = 1$, and let $x$ have $n \ge 2$ letters. Prove that
  $k(x, x) \le \binom n2^2$. For which strings is this an equality?
de: Sei $\lambda = 1$, und $x$ habe $n \ge 2$ Buchstaben. Beweisen Sie $k(x, x) \le \binom n2^2$.
  Für welche Strings gilt Gleichheit?
@step 1.5
en: Each pair of places adds $1$ to one feature, so
de: Jedes Positionspaar trägt $1$ zu genau einem Merkmal bei, also ist
$\sum_u \phi_u(x)^2 \le (\sum_u \phi_u(x))^2 = \binom n2^2$.
@step 1
en: All pairs must show the same word: $n = 2$, or all letters are equal.
de: Alle Paare müssen dasselbe Wort ergeben: Es ist $n = 2$, oder alle Buchstaben sind gleich.
@prove
en: Prove that appending a letter to $x$ never lowers $k(x, y)$. Does the same hold for inserting a
  letter in the middle, if $\lambda < 1$?
de: Beweisen Sie, dass $k(x, y)$ nie kleiner wird, wenn man an $x$ einen Buchstaben anhängt. Gilt
  das für $\lambda < 1$ auch, wenn man den Buchstaben in der Mitte einfügt?
@step 1.5
en: All old pairs of places keep their weights, so no $\phi_u(x)$ falls, and no $\phi_u(y)$ is
  negative.
de: Alle bisherigen Positionspaare behalten ihr Gewicht, also wird kein $\phi_u(x)$ kleiner, und
  kein $\phi_u(y)$ ist negativ.
@step 1
en: No:
de: Nein:
$k(\texttt{ACB}, \texttt{AB}) = \lambda^5 < \lambda^4 = k(\texttt{AB}, \texttt{AB})$.
@prove
en: Let $x$ and $y$ have at least two letters. Prove that as $\lambda \to 0$, the normalised kernel
  of $k$ tends to the normalised spectrum kernel of order $2$.
de: Seien $x$ und $y$ Strings mit mindestens zwei Buchstaben. Beweisen Sie, dass der normierte Kern
  zu $k$ für $\lambda \to 0$ gegen den normierten Spektrumkern der Ordnung $2$ konvergiert.
@step 1.5
en: Only neighbouring places have the weight $\lambda^2$, so $\phi_u(x) / \lambda^2$ tends to the
  number of times that $u$ occurs in $x$ without a gap.
de: Nur benachbarte Positionen haben das Gewicht $\lambda^2$; also geht $\phi_u(x) / \lambda^2$
  gegen die Anzahl der lückenlosen Vorkommen von $u$ in $x$.
@step 1
en: The factor $\lambda^4$ cancels in the normalised kernel, and the limit of the denominator is not
  $0$.
de: Der Faktor $\lambda^4$ kürzt sich beim Normieren, und der Grenzwert des Nenners ist nicht $0$.
"""
LENGTH = 4
DISTANCES = (1, 2, 3)  # between two places
DECAYS = np.array([0.4, 0.55, 0.7, 0.85, 1])  # five values determine a polynomial of degree four


class Drawn(Given):
    s: str
    t: str
    words: str  # the shared subsequences, with commas between them


def draw(rng: Random) -> Drawn:
    s = "".join(rng.choices("ABC", k=LENGTH))
    t = "".join(rng.choices("ABC", k=LENGTH))
    shared = set(itertools.combinations(s, 2)) & set(itertools.combinations(t, 2))
    return Drawn(s=s, t=t, words=", ".join(sorted(map("".join, shared))))


def solve(g: Drawn) -> Values | None:
    words = g.words.split(", ")
    if len(words) not in (3, 4) or g.s == g.t:
        return None

    def features(x: str) -> np.ndarray:
        places = itertools.combinations(range(LENGTH), 2)
        found = Counter((x[i] + x[j], j - i) for i, j in places)
        return np.array([[found[word, distance] for distance in DISTANCES] for word in words])

    left = features(g.s)
    right = features(g.t)
    # Convolving their coefficients multiplies two polynomials.
    return dict(left=left, right=right, k=sum(map(np.convolve, left, right)))


def check(g: Drawn) -> Values:
    def coefficients(x: str, y: str) -> np.ndarray:
        """Of k(x, y), from that of λ⁴ upwards."""
        values = [kc.Subsequence(2, decay)(x, y) / decay**4 for decay in DECAYS]
        return np.polyfit(DECAYS, values, 4)[::-1]

    def features(x: str) -> list[np.ndarray]:
        return [coefficients(x, word)[: len(DISTANCES)] for word in g.words.split(", ")]

    return dict(left=features(g.s), right=features(g.t), k=coefficients(g.s, g.t))
