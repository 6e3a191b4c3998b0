"""The mismatch kernel over `size` letters: from all its features if they are few, else by masks."""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb

import numpy as np
from scipy.sparse import csr_array

from ..inputs import Array, Indices
from .words import EXACT_IN_FLOAT32, count_table, inner_products, letter_numbers, renumber

FEW_WORDS = 4**6  # up to here, one dense product is quicker than a sparse one for each mask
MOST_FEATURES = 2**24  # entries of a dense Φ: 128 MiB while the words are counted


def matrix(xs: list[str], ys: list[str], q: int, m: int, size: int) -> Array:
    strings = xs if ys is xs else xs + ys
    n = len(xs)
    if size**q <= FEW_WORDS and size**q * len(strings) <= MOST_FEATURES:
        Phi = _features(strings, q, m, size)
        return (Phi.T @ Phi if ys is xs else Phi[:, :n].T @ Phi[:, n:]).astype(float)
    K = np.zeros((len(xs), len(ys)))
    for weight, Phi in _masked_counts(strings, q, m, size):
        K += float(weight) * inner_products(Phi[:n], None if ys is xs else Phi[n:])
    return K


def diagonal(strings: list[str], q: int, m: int, size: int) -> Array:
    values = np.zeros(len(strings))
    for weight, Phi in _masked_counts(strings, q, m, size):
        values += float(weight) * Phi.power(2).sum(axis=1)
    return values


def _features(strings: list[str], q: int, m: int, size: int) -> Array:
    """φᵤ(x), with a row for each of all possible words u and a column for each string x."""
    letters, starts, windows = _windows(strings, q)
    words = np.zeros_like(starts)
    for place in range(q):
        words = words * size + letters[starts + place]
    owners = np.repeat(np.arange(len(strings)), windows)
    counts = np.bincount(words * len(strings) + owners, minlength=size**q * len(strings))

    # Two windows share at most the neighbours of one, which bounds every value of the kernel.
    largest_value = int(windows.max()) ** 2 * _shared_neighbours(0, q, m, size)
    dtype = np.float32 if largest_value < EXACT_IN_FLOAT32 else float

    # within[d] counts the windows that differ from u in exactly d of the places visited so far,
    # and in no other place.
    within = np.zeros((m + 1, len(counts)), dtype)
    within[0] = counts
    for place in range(q):
        by_letter = within.reshape(m + 1, size**place, size, -1)
        for d in range(m, 0, -1):
            by_letter[d] += by_letter[d - 1].sum(axis=1, keepdims=True)  # any letter there,
            by_letter[d] -= by_letter[d - 1]  # except that of u
    return within.sum(axis=0).reshape(size**q, len(strings))


def _masked_counts(
    strings: list[str], q: int, m: int, size: int
) -> Iterator[tuple[int, csr_array]]:
    """Weights w and tables Φ such that Σ w ΦΦᵀ is the mismatch kernel.

    Each Φ counts the windows with i of their places masked. Two windows that differ in d places
    agree under comb(q − d, i − d) such masks, and the weights make up their shared neighbours.
    """
    letters, starts, windows = _windows(strings, q)
    row_ends = np.append(0, windows.cumsum())
    weights: dict[int, int] = {}
    for d in reversed(range(min(2 * m, q) + 1)):
        covered = sum(weight * comb(q - d, i - d) for i, weight in weights.items())
        weights[d] = _shared_neighbours(d, q, m, size) - covered
        if not weights[d]:
            continue
        for visible in combinations(range(q), q - d):
            words = np.zeros_like(starts)
            for place in visible:
                words = renumber(words)[0] * size + letters[starts + place]
            yield weights[d], count_table(words, row_ends)


def _shared_neighbours(d: int, q: int, m: int, size: int) -> int:
    """How many words lie within m mismatches of both of two windows that differ in d places."""
    total = 0
    # Such a word changes some of the common places. At each of the d others it has the letter of
    # the first window, that of the second, or a third one.
    for changed, first in product(range(m + 1), range(d + 1)):
        for second in range(d - first + 1):
            third = d - first - second
            if changed + third + max(first, second) <= m:
                in_common = comb(q - d, changed) * (size - 1) ** changed
                in_others = comb(d, first) * comb(d - first, second) * (size - 2) ** third
                total += in_common * in_others
    return total


def _windows(strings: list[str], q: int) -> tuple[Indices, Indices, Indices]:
    """All letters in one array, where each window starts in it, and how many each string has."""
    letters, _ = letter_numbers(strings)
    lengths = np.array([len(s) for s in strings])
    left_in_string = np.repeat(lengths.cumsum(), lengths) - np.arange(len(letters))
    return letters, np.flatnonzero(left_in_string >= q), np.maximum(lengths - q + 1, 0)
