"""Kernels on strings (Chapter 4). A letter is a Unicode code point, and case matters."""

from collections import Counter
from dataclasses import dataclass
from itertools import product
from math import comb

import numpy as np

from ._fast import gaps, mismatches, substrings, words
from .base import Kernel
from .inputs import Array, Data, FromOne, FromZero, Points, Positive
from .points import as_strings

MOST_MASKS = 100_000  # each costs Mismatch a pass over the text, so more would take hours


class StringKernel(Kernel):
    """A kernel whose points are strings."""

    takes = "strings"

    def read(self, X: Data, name: str = "X") -> Points:
        return as_strings(X, name)

    def _compare(self, xs: list[str], ys: list[str]) -> Array:
        """The matrix of all k(x, y). The lists are one list, or the first holds no more text."""
        return super()._gram(np.array(xs, dtype=object), np.array(ys, dtype=object))

    def _gram(self, X: Points, Y: Points) -> Array:
        xs = X.tolist()
        ys = Y.tolist()
        if xs == ys:
            return self._compare(xs, xs)
        # The list with less text goes first, and a tie is broken alphabetically. So the sums run
        # in one order, and k(x, y) and k(y, x) agree to the last bit.
        if (sum(map(len, xs)), xs) < (sum(map(len, ys)), ys):
            return self._compare(xs, ys)
        return np.ascontiguousarray(self._compare(ys, xs).T)


@dataclass(frozen=True, repr=False)
class Spectrum(StringKernel):
    """k(x, y) = Σᵤ #ᵤ(x) #ᵤ(y) over the words u of length q. #ᵤ counts overlapping ones too."""

    q: FromOne

    def _pair(self, x: str, y: str) -> float:
        in_y = self.counts(y)
        return sum(count * in_y[u] for u, count in self.counts(x).items())

    def counts(self, s: str) -> Counter[str]:
        """The feature vector of one string: how often each word of length q occurs in it."""
        if not isinstance(s, str):
            raise TypeError(f"s must be one string, not {type(s).__name__}.")
        return Counter(s[i : i + self.q] for i in range(len(s) - self.q + 1))

    reason = "it is the inner product of the counts of all words of length $q$"

    def _compare(self, xs: list[str], ys: list[str]) -> Array:
        if len(xs) == len(ys) == 1 and len(ys[0]) <= words.SHORT:
            return np.array([[self._pair(xs[0], ys[0])]], dtype=float)
        return words.matrix(xs, ys, self.q)

    def _diag(self, X: Points) -> Array:
        return words.word_counts(X.tolist(), self.q).power(2).sum(axis=1)


@dataclass(frozen=True, repr=False)
class AllSubstrings(StringKernel):
    """k(x, y) = Σᵤ decay^|u| #ᵤ(x) #ᵤ(y) over all words u but the empty one.

    One pair takes time and memory linear in the lengths. For a matrix, all strings of the smaller
    side share one automaton, and each string is walked through it once.
    """

    decay: Positive = 1.0

    def _pair(self, x: str, y: str) -> float:
        return sum(self.decay**q * Spectrum(q)._pair(x, y) for q in range(1, len(x) + 1))

    reason = "it is a sum of spectrum kernels with weights that are not negative"

    def _compare(self, xs: list[str], ys: list[str]) -> Array:
        return substrings.matrix(xs, ys, self.decay)

    def _diag(self, X: Points) -> Array:
        return np.array([substrings.with_itself(x, self.decay) for x in X])


@dataclass(frozen=True, repr=False)
class Subsequence(StringKernel):
    """k(x, y) = Σᵤ φᵤ(x) φᵤ(y) over the words u of length q, which may have gaps.

    Each way to pick u from x adds decay^span to φᵤ(x), where the span runs from the first picked
    letter to the last. A pair takes q·|x|·|y| steps, or linear time if few words are possible.
    """

    q: FromOne
    decay: Positive

    def _compare(self, xs: list[str], ys: list[str]) -> Array:
        return self._with_picked_letters(gaps.matrix(xs, ys, self.q, self.decay))

    def _diag(self, X: Points) -> Array:
        return self._with_picked_letters(gaps.diagonal(X.tolist(), self.q, self.decay))

    def _with_picked_letters(self, sums: Array) -> Array:
        """The sums weigh only the gaps. The q picked letters of both strings count too."""
        if not sums.any():
            return sums
        factor = np.float64(self.decay) ** (2 * self.q)
        if factor < np.finfo(float).tiny:
            raise ValueError(f"{self!r} is too small for a float: lower q or raise decay.")
        return factor * sums

    reason = "it is the inner product of the weighted counts of all subsequences of one length"


@dataclass(frozen=True, repr=False)
class Mismatch(StringKernel):
    """k(x, y) = Σᵤ φᵤ(x) φᵤ(y) over all words u of length q from the alphabet.

    φᵤ(x) counts the windows of x that differ from u in at most m places. If the words are few, all
    φᵤ are listed. Otherwise the time is that of one spectrum kernel for each way to mask up to 2m
    of the q places, whatever the alphabet's size.
    """

    q: FromOne
    m: FromZero
    alphabet: str

    def _pair(self, x: str, y: str) -> float:
        all_words = product(self.alphabet, repeat=self.q)
        return sum(self._feature(u, x) * self._feature(u, y) for u in all_words)

    def _feature(self, u: tuple[str, ...], x: str) -> int:
        windows = (x[i : i + self.q] for i in range(len(x) - self.q + 1))
        differences = (sum(a != b for a, b in zip(u, w, strict=True)) for w in windows)
        return sum(count <= self.m for count in differences)

    reason = "it is the inner product of the counts of near matches to all words of length $q$"

    def _compare(self, xs: list[str], ys: list[str]) -> Array:
        return mismatches.matrix(xs, ys, self.q, self.m, len(self.alphabet))

    def _diag(self, X: Points) -> Array:
        return mismatches.diagonal(X.tolist(), self.q, self.m, len(self.alphabet))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.m > self.q:
            raise ValueError(f"m must be at most q = {self.q}, not {self.m}.")
        if sum(comb(self.q, masked) for masked in range(2 * self.m + 1)) > MOST_MASKS:
            raise ValueError(
                f"q = {self.q} and m = {self.m} need over {MOST_MASKS:,} masks: lower one."
            )
        letters = self.alphabet
        if not isinstance(letters, str) or not 0 < len(letters) == len(set(letters)):
            raise ValueError(f"alphabet must be a string with each letter once, not {letters!r}.")

    def read(self, X: Data, name: str = "X") -> Points:
        strings = super().read(X, name)
        for row, s in enumerate(strings):
            if foreign := set(s).difference(self.alphabet):
                raise ValueError(
                    f"{name} has the letter {min(foreign)!r} in row {row}, which is not in the "
                    f"alphabet {self.alphabet!r}: add it to the alphabet, or clean the string."
                )
        return strings
