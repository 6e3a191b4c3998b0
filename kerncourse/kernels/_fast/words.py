"""Counting words without making a string of each, and multiplying tables of counts."""

import numpy as np
from scipy.sparse import csr_array

from ...config import blocks
from ..inputs import Array, Indices

SHORT = 500  # letters; up to here, a Counter handles one pair sooner than arrays can be set up
DENSE_ADVANTAGE = 200  # dense multiplications that take the time of one sparse one
EXACT_IN_FLOAT32 = 2**24  # it holds every whole number below this, and multiplies twice as fast
LARGEST_TO_SQUARE = 2**31  # in a 64-bit integer


def matrix(xs: list[str], ys: list[str], q: int) -> Array:
    """The spectrum kernel."""
    counts = word_counts(xs if ys is xs else xs + ys, q)
    largest_value = max(map(len, xs)) * max(map(len, ys))
    dtype = np.float32 if largest_value < EXACT_IN_FLOAT32 else float
    if ys is xs:
        return inner_products(counts, dtype=dtype)
    return inner_products(counts[: len(xs)], counts[len(xs) :], dtype)


def letter_numbers(strings: list[str]) -> tuple[Indices, int]:
    """The letters of all strings in one array, as 0, 1, 2, …, and the size of their alphabet."""
    codes = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), "<u4")
    return renumber(codes.astype(np.int64))


def renumber(numbers: Indices) -> tuple[Indices, int]:
    """Replace each number by its rank among the distinct ones, and say how many those are."""
    if numbers.max(initial=0) >= len(numbers):
        distinct, ranks = np.unique(numbers, return_inverse=True)
        return ranks, len(distinct)
    occurs = np.bincount(numbers) > 0  # a table no longer than the input saves the sorting
    return (np.cumsum(occurs) - 1)[numbers], int(occurs.sum())


def word_counts(strings: list[str], q: int) -> csr_array:
    """Φ of the spectrum kernel, with a column for each word of length q that occurs."""
    kept = [s if len(s) >= q else "" for s in strings]
    if not any(kept):
        return csr_array((len(strings), 0))
    # words[i] numbers the word that starts at letter i. Two words side by side or overlapping
    # name a longer one, so the length can double in each round.
    words, size = letter_numbers(kept)
    length = 1
    while length < q:
        if size > LARGEST_TO_SQUARE:
            words, size = renumber(words)
        step = min(length, q - length)
        words = words[:-step] * size + words[step:]
        size *= size
        length += step
    # Leave out the words that run from one string into the next.
    starts = np.cumsum([0, *map(len, kept)])
    rows = [words[i : i + max(0, len(s) - q + 1)] for i, s in zip(starts, kept, strict=False)]
    return count_table(np.concatenate(rows), np.cumsum([0, *map(len, rows)]))


def count_table(words: Indices, row_ends: Indices) -> csr_array:
    """How often each word occurs between one end and the next."""
    words, size = renumber(words)
    shape = len(row_ends) - 1, size
    # Going through columns lines up the repeats of a word without a sort.
    counts = csr_array((np.ones(len(words)), words, row_ends), shape).tocsc()
    counts.sum_duplicates()
    return counts


def inner_products(F: csr_array, G: csr_array | None = None, dtype: type = float) -> Array:
    """F Gᵀ, or F Fᵀ. Common features are multiplied as dense blocks, and rare ones stay sparse.

    The dense blocks are of type `dtype`.
    """
    left = F.tocsc()
    right = left if G is None else G.tocsc()
    n = left.shape[0]
    m = right.shape[0]
    # The work for each feature, in sparse multiplications. A dense column must be filled in too.
    sparse_cost = np.diff(left.indptr).astype(float) * np.diff(right.indptr)
    dense_cost = max(n * m / DENSE_ADVANTAGE, n + m)
    common = np.flatnonzero(sparse_cost > dense_cost)
    rare = np.flatnonzero((sparse_cost <= dense_cost) & (sparse_cost > 0))

    K = np.zeros((n, m))
    for part in blocks(len(common), max(n, m)):
        A = left[:, common[part]].astype(dtype).toarray()
        B = A if G is None else right[:, common[part]].astype(dtype).toarray()
        K += A @ B.T
    if len(rare):
        A = left[:, rare].tocsr()
        B = right[:, rare].T
        for rows in blocks(n, m):
            K[rows] += (A[rows] @ B).toarray()
    return K
