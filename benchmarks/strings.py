"""String and graph kernels beside peers. `python -m benchmarks.strings` shows growth, memory."""

from functools import partial
from itertools import product

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

import kerncourse as kc
from tools.memory import peak_bytes

from .measure import Calls, Case, seconds


def random_strings(n: int, length: int, alphabet: str = "ACGT") -> list[str]:
    """The same random strings in every run."""
    letters = np.random.default_rng(0).choice(list(alphabet), (n, length))
    return ["".join(row) for row in letters.tolist()]


def spectrum(n: int, dense: bool) -> Calls:
    X = random_strings(n, 1000)

    def peer() -> object:
        words = CountVectorizer(analyzer="char", ngram_range=(5, 5), lowercase=False, dtype=float)
        counts = words.fit_transform(X)
        counts = counts.toarray() if dense else counts
        return counts @ counts.T

    return partial(kc.Spectrum(5).gram, X), peer


def mismatch(n: int) -> Calls:
    """The peer writes out all 4⁵ features, which only a small alphabet allows."""
    X = random_strings(n, 200)
    k = kc.Mismatch(5, 1, "ACGT")
    words = np.array(list(product("ACGT", repeat=5)))

    def peer() -> np.ndarray:
        vocabulary = ["".join(word) for word in words]
        counter = CountVectorizer(
            analyzer="char", ngram_range=(5, 5), lowercase=False, vocabulary=vocabulary
        )
        near = (words[:, None] != words).sum(axis=2) <= 1
        features = counter.transform(X) @ near.astype(float)
        return features @ features.T

    np.testing.assert_array_equal(k.gram(X[:20]), peer()[:20, :20])
    return partial(k.gram, X), peer


def weisfeiler_lehman(nodes: int) -> Calls:
    """Two random trees. As for all substrings, the peer is ten pairs of a tenth the size."""
    k = kc.WeisfeilerLehman(5)
    rng = np.random.default_rng(0)

    def tree(n: int) -> tuple[list[int], list[tuple[int, int]]]:
        return rng.integers(4, size=n).tolist(), [(i, int(rng.integers(i))) for i in range(1, n)]

    large, small = ([tree(n), tree(n)] for n in (nodes, nodes // 10))
    return partial(k, *large), lambda: [k(*small) for _ in range(10)]


def all_substrings(length: int, alphabet: str) -> Calls:
    """The peer does a tenth of the length ten times, so linear growth gives a ratio near 1."""
    k = kc.AllSubstrings(0.5)
    long = random_strings(2, length, alphabet)
    short = random_strings(2, length // 10, alphabet)
    # The extra letter keeps two runs of one letter from being the same string.
    tenth = partial(k, short[0], short[1] + "A")
    return partial(k, long[0], long[1] + "A"), lambda: [tenth() for _ in range(10)]


def subsequence(n: int, alphabet: str, q: int = 3, decay: float = 0.5) -> Calls:
    X = random_strings(n, 60, alphabet)
    gap = np.subtract.outer(np.arange(60), np.arange(60)) - 1
    carry = np.where(gap >= 0, decay ** np.abs(gap), 0)

    def pair(x: np.ndarray, y: np.ndarray) -> float:
        ended = match = (x[:, None] == y).astype(float)
        for _ in range(q - 1):
            ended = match * (carry @ ended @ carry.T)
        return decay ** (2 * q) * ended.sum()

    def peer() -> object:
        rows = [np.array([ord(letter) for letter in x]) for x in X]
        return [[pair(x, y) for y in rows[: i + 1]] for i, x in enumerate(rows)]

    return partial(kc.Subsequence(q, decay).gram, X), peer


SPECTRUM = "Spectrum(5).gram, DNA strings of 1,000 letters"
TENTHS = "ten pairs of a tenth the length"
PAIRS = "NumPy, pair by pair"
LETTERS = "abcdefghijklmnopqrstuvwxyz"
CASES = [
    Case(SPECTRUM, "CountVectorizer, sparse product", partial(spectrum, dense=False), 2000, 5),
    Case(SPECTRUM, "CountVectorizer, dense product", partial(spectrum, dense=True), 2000, 5),
    Case("AllSubstrings, random DNA", TENTHS, partial(all_substrings, alphabet="ACGT"), 10**6, 0.5),
    Case("AllSubstrings, one letter", TENTHS, partial(all_substrings, alphabet="A"), 10**6, 0.5),
    Case("Mismatch(5, 1).gram, DNA of 200", "CountVectorizer, all 4⁵ features", mismatch, 2000, 1),
    Case("WeisfeilerLehman(5), two trees", TENTHS, weisfeiler_lehman, 50_000, 0.5),
    Case("Subsequence(3).gram, DNA of 60", PAIRS, partial(subsequence, alphabet="ACGT"), 200),
    Case(
        "Subsequence(5).gram, text of 60", PAIRS, partial(subsequence, alphabet=LETTERS, q=5), 200
    ),
]


def main() -> None:
    """Print how AllSubstrings grows with the length, and Spectrum's memory with q."""
    for alphabet in ["ACGT", "A"]:
        for length in [10**3, 10**4, 10**5, 10**6]:
            [time] = seconds(all_substrings(length, alphabet)[0], repeats=3)
            print(f"AllSubstrings over {alphabet}, {length:,} letters: {time:.3f} s")
    X = random_strings(2000, 1000)
    for q in [5, 20, 500]:
        peak = peak_bytes(partial(kc.Spectrum(q).gram, X))
        print(f"Spectrum({q}).gram of 2,000 × 1,000 letters: {peak / 2**20:.0f} MiB")


if __name__ == "__main__":
    main()
