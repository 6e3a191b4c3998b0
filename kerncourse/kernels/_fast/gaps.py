"""Sums over the common subsequences of length q, with a factor `decay` for each skipped letter.

Strings of like length go through the work together, as rows of letter numbers padded with −1.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import toeplitz
from scipy.sparse import csr_array

from ...config import blocks
from ..inputs import Array, Indices
from .words import inner_products, letter_numbers, renumber

Batch = tuple[Indices, Indices]  # which strings, and their letters

PADDING = -1
MOST_FEATURES = 2**23  # entries of Φ that are not zero
LONGEST_LISTED = 24  # with two letters or more, longer words exceed MOST_FEATURES anyway
CALL_COST = 5000  # steps of arithmetic that take as long as Python needs to grow one word
NARROW = 128  # up to here, a matrix product does more work than the recurrence but in less time
INDEX_ARRAYS = 8  # that `matrix` holds for each block of pairs
REMEMBERED_WIDTHS = 16  # strings of up to NARROW letters make fewer batches than this
CACHE_SHARE = 32  # a block of tables this many times smaller than usual stays in the cache


def matrix(xs: list[str], ys: list[str], q: int, decay: float) -> Array:
    symmetric = ys is xs
    strings = xs if symmetric else xs + ys
    first_y = 0 if symmetric else len(xs)
    batches, size = _batches(strings, q)
    if _few_words(strings, size, q, cells=sum(map(len, xs)) * sum(map(len, ys))):
        Phi = _features(batches, len(strings), size, q, decay)
        return inner_products(Phi[: len(xs)], None if symmetric else Phi[first_y:])
    K = np.zeros((len(xs), len(ys)))
    for rows, A in batches:
        for columns, B in batches:
            in_x = np.flatnonzero(rows < len(xs))
            in_y = np.flatnonzero(columns >= first_y)
            for part in blocks(len(in_x), INDEX_ARRAYS * len(in_y)):
                i, j = (index.ravel() for index in np.meshgrid(in_x[part], in_y))
                if symmetric:
                    upper_half = rows[i] <= columns[j]
                    i = i[upper_half]
                    j = j[upper_half]
                K[rows[i], columns[j] - first_y] = _pairs(A, B, i, j, q, decay)
    return np.maximum(K, K.T) if symmetric else K


def diagonal(strings: list[str], q: int, decay: float) -> Array:
    batches, size = _batches(strings, q)
    if _few_words(strings, size, q, cells=sum(len(s) ** 2 for s in strings)):
        return _features(batches, len(strings), size, q, decay).power(2).sum(axis=1)
    sums = np.zeros(len(strings))
    for rows, A in batches:
        sums[rows] = _pairs(A, A, np.arange(len(A)), np.arange(len(A)), q, decay)
    return sums


def _pairs(A: Indices, B: Indices, i: Indices, j: Indices, q: int, decay: float) -> Array:
    """The sum for each pair of rows A[i], B[j], by dynamic programming in q·|x|·|y| steps."""
    sums = np.zeros(len(i))
    for part in blocks(len(i), CACHE_SHARE * q * B.shape[1]):
        x = A[i[part]]
        y = B[j[part]]
        x[x == PADDING] = PADDING - 1  # padding must not match padding
        # begun[m, pair, b] weighs the matches of m letters before this letter of x and y[b].
        begun = np.zeros((q, *y.shape))
        begun[0] = 1
        for letter in x.T:
            ended = np.where(y == letter[:, None], begun, 0)
            sums[part] += ended[-1].sum(axis=1)
            begun[1:] *= decay
            begun[1:] += _carry(ended[:-1], decay)
    return sums


def _features(batches: list[Batch], n: int, size: int, q: int, decay: float) -> csr_array:
    """Φ itself, by growing each word letter by letter in the strings that contain it."""
    stems: dict[tuple[int, ...], int] = {}  # a number for each word of q − 1 letters
    # The values, rows and words of the entries of Φ.
    entries: list[tuple[np.ndarray, ...]] = [(np.empty(0), np.empty(0, int), np.empty(0, int))]

    def grow(word: tuple[int, ...], rows: Indices, A: Indices, begun: Array) -> None:
        # sums[i, letter] weighs the ways to pick word + letter from row i. Padding gets a bin too.
        bins = A - PADDING + (size + 1) * np.arange(len(A))[:, None]
        binned = np.bincount(bins.ravel(), begun.ravel(), len(A) * (size + 1))
        sums = binned.reshape(len(A), -1)[:, 1:]
        if len(word) == q - 1:
            i, last = np.nonzero(sums)
            stem = stems.setdefault(word, len(stems))
            entries.append((sums[i, last], rows[i], size * stem + last))
            return
        for letter in np.flatnonzero(sums.any(axis=0)).tolist():
            i = np.flatnonzero(sums[:, letter])
            ended = np.where(A[i] == letter, begun[i], 0)
            grow((*word, letter), rows[i], A[i], _carry(ended, decay))

    for rows, A in batches:
        grow((), rows, A, np.ones(A.shape))
    values, rows, words = map(np.concatenate, zip(*entries, strict=True))
    columns, width = renumber(words)
    return csr_array((values, (rows, columns)), (n, width))


def _few_words(strings: list[str], size: int, q: int, cells: int) -> bool:
    """Whether Φ fits into memory and is less work than tables with this many cells."""
    alphabets = [len(set(s)) for s in strings]
    if q > LONGEST_LISTED or sum(own**q for own in alphabets) > MOST_FEATURES:
        return False
    stems = [own ** (q - 1) for own in alphabets]
    steps = sum(count * (len(s) + size) for count, s in zip(stems, strings, strict=True))
    calls = min(sum(stems), size ** (q - 1))
    return steps + CALL_COST * calls < q * cells


def _carry(ended: Array, decay: float) -> Array:
    """At each place b, Σ ended[a] · decay^(b − a − 1) over the earlier places a."""
    width = ended.shape[-1]
    if width <= NARROW:
        return (ended.reshape(-1, width) @ _gap_weights(width, decay)).reshape(ended.shape)
    from scipy.signal import lfilter  # slow to import

    carried = np.zeros_like(ended)
    if ended.size:
        carried[..., 1:] = lfilter([1], [1, -decay], ended)[..., :-1]
    return carried


@lru_cache(maxsize=REMEMBERED_WIDTHS)
def _gap_weights(width: int, decay: float) -> Array:
    return toeplitz(np.zeros(width), np.append(0, decay ** np.arange(width - 1)))


def _batches(strings: list[str], q: int) -> tuple[list[Batch], int]:
    """The strings of q letters or more, in batches of like length, and the alphabet's size."""
    letters, size = letter_numbers(strings)
    lengths = np.array([len(s) for s in strings])
    starts = np.cumsum(lengths) - lengths
    grades = np.ceil(2 * np.log2(lengths + 1))  # within a grade, lengths differ by √2 at most
    batches = []
    for grade in np.unique(grades[lengths >= q]):
        rows = np.flatnonzero((grades == grade) & (lengths >= q))
        places = np.arange(lengths[rows].max())
        padded = letters.take(starts[rows, None] + places, mode="clip")
        batches.append((rows, np.where(places < lengths[rows, None], padded, PADDING)))
    return batches, size
