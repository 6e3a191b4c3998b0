"""The string kernels and Counts, against brute force and values found by hand."""

import itertools
import math
import pickle
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.svm import SVC

import kerncourse as kc
from kerncourse import config
from kerncourse.kernels._fast import gaps
from kerncourse.kernels.automaton import SuffixAutomaton

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
ALPHABETS = ["a", "ab", "ACGT", "a\0😀\ud83d\ude00\U0010ffffé A"]
KERNELS = [kc.Spectrum(2), kc.AllSubstrings(0.7), kc.Subsequence(2, 0.7)]
decays = st.sampled_from([0.01, 0.3, 1.0, 1.5])


def two_lists(longest):
    def over(alphabet):
        strings = st.lists(st.sampled_from(alphabet), max_size=longest).map("".join)
        return st.tuples(*[st.lists(strings, min_size=1, max_size=5)] * 2)

    return st.sampled_from(ALPHABETS).flatmap(over)


def random_strings(lengths, alphabet="ACGT"):
    rng = np.random.default_rng(0)
    return ["".join(rng.choice(list(alphabet), n).tolist()) for n in lengths]


def words(s, q):
    return Counter(s[i : i + q] for i in range(len(s) - q + 1))


def substrings(s, decay):
    every = Counter(s[i:j] for j in range(len(s) + 1) for i in range(j))
    return {u: n * decay ** (len(u) / 2) for u, n in every.items()}


def subsequences(s, q, decay):
    features = Counter()
    for places in itertools.combinations(range(len(s)), q):
        features["".join(s[i] for i in places)] += decay ** (places[-1] - places[0] + 1)
    return features


def assert_embeds(k, features, X, Y):
    """Every way to call k gives the inner products of these features, symmetrically."""
    F, G = [features(x) for x in X], [features(y) for y in Y]

    def dots(F, G):
        return np.array([[sum(f[u] * g[u] for u in f if u in g) for g in G] for f in F])

    K, cross = k.gram(X), k.gram(X, Y)
    assert K.dtype == cross.dtype == float
    assert_allclose(K, dots(F, F), rtol=1e-11)
    assert_allclose(cross, dots(F, G), rtol=1e-11)
    assert_allclose(k.diag(X), K.diagonal(), rtol=1e-11)
    assert_allclose(k(X[0], Y[0]), cross[0, 0], rtol=1e-11)
    assert_array_equal(K, K.T)
    if not isinstance(k, kc.Counts):
        assert_array_equal(cross, k.gram(Y, X).T)


def test_values_found_by_hand():
    assert kc.Spectrum(2).counts("ABAB") == {"AB": 2, "BA": 1}
    assert kc.Spectrum(2).gram(["ABAB", "BABA"]).tolist() == [[5, 4], [4, 5]]
    assert kc.Spectrum(2)("GGGGG", "GGG") == 8
    assert kc.AllSubstrings().gram(["ABAB", "BABA"]).tolist() == [[16, 14], [14, 16]]
    assert kc.AllSubstrings(0.5)("ABAB", "BABA") == 8 / 2 + 4 / 4 + 2 / 8
    assert kc.Subsequence(2, 0.5)("car", "cat") == 0.5**4
    assert kc.Subsequence(2, 0.5)("car", "car") == 2 * 0.5**4 + 0.5**6
    assert_array_equal(kc.Spectrum(2).normalized().gram(["", "a", "ab"]), np.diag([0, 0, 1]))


@seeded
@given(two_lists(14), st.integers(1, 7))
def test_spectrum(lists, q):
    assert_embeds(kc.Spectrum(q), lambda s: words(s, q), *lists)
    assert kc.Spectrum(q).counts(lists[0][0]) == words(lists[0][0], q)


@seeded
@given(two_lists(20), decays)
def test_all_substrings(lists, decay):
    assert_embeds(kc.AllSubstrings(decay), lambda s: substrings(s, decay), *lists)


@pytest.mark.parametrize("explicit", [False, True])
@seeded
@given(two_lists(9), st.integers(1, 3), decays)
def test_subsequence_by_both_methods(explicit, lists, q, decay):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gaps, "_few_words", lambda *_, **__: explicit)
        assert_embeds(kc.Subsequence(q, decay), lambda s: subsequences(s, q, decay), *lists)


@pytest.mark.parametrize("alphabet", ["ab", [chr(0x4E00 + i) for i in range(90)]])
def test_longer_strings_of_mixed_lengths(alphabet):
    X = random_strings([0, 1, 60, 62, 130, 135], alphabet)
    Y = [X[4][10:] + X[2], X[5][:50], "z"]
    assert_embeds(kc.AllSubstrings(0.9), lambda s: substrings(s, 0.9), X, Y)
    assert_embeds(kc.Subsequence(2, 0.9), lambda s: subsequences(s, 2, 0.9), X, Y)
    for q in [5, 11, 33, 50, 120]:
        assert_embeds(kc.Spectrum(q), lambda s, q=q: words(s, q), X, Y)


def test_work_in_blocks_with_common_and_rare_words(monkeypatch):
    X = [
        s + "WXYZ"[: i % 5] + chr(200 + i // 2) * 2 for i, s in enumerate(random_strings([5] * 60))
    ]
    monkeypatch.setattr(config, "BLOCK_BYTES", 2000)
    assert_embeds(kc.Spectrum(1), lambda s: words(s, 1), X, X[:7])
    assert_embeds(kc.AllSubstrings(0.3), lambda s: substrings(s, 0.3), X, X[:7])
    assert_embeds(kc.Subsequence(4, 0.3), lambda s: subsequences(s, 4, 0.3), X[:12], X[:7])


@seeded
@given(two_lists(12))
def test_the_states_are_the_classes_of_words_with_the_same_ends(lists):
    X, ends = lists[0], {}
    for row, s in enumerate(X):
        for i, j in itertools.combinations(range(len(s) + 1), 2):
            ends.setdefault(s[i:j], set()).add((row, j))
    automaton = SuffixAutomaton(X)
    pairs = {(automaton.walk(u)[0][-1], frozenset(places)) for u, places in ends.items()}
    assert len(pairs) == len(dict(pairs)) == len({p for _, p in pairs}) == len(automaton.link) - 1


@pytest.mark.parametrize("k", KERNELS, ids=repr)
def test_several_short_strings_against_one_long_one(k):
    X, y = ["ab", "ba", "bb"], "abbabbbab"
    assert_allclose(k.gram(X, [y]), [[k(x, y)] for x in X])


@pytest.mark.parametrize("q", [31, 32, 33, 63, 64, 65])
def test_words_of_the_last_letter_whose_numbers_fill_64_bits(q):
    x = "b" * q + "a"
    assert kc.Spectrum(q).gram([x, x[:-1]]).tolist() == [[2, 1], [1, 1]]


def test_words_that_would_collide_in_64_bits():
    x, y = "a" + "b" * 200, "b" * 201
    assert kc.Spectrum(201).gram([x, y, x[::-1]]).tolist() == np.eye(3).tolist()


@pytest.mark.parametrize("k", [kc.Spectrum(2**80), kc.Subsequence(2**80, 0.5)])
def test_q_beyond_every_string(k):
    assert k.gram(["abc", ""]).tolist() == [[0, 0], [0, 0]]
    assert k("abc", "ab") == k.diag(["abc"])[0] == 0


def test_large_values_are_exact():
    n = 10**6
    assert kc.Spectrum(3)("a" * n, "a" * (n + 1)) == (n - 2) * (n - 1)
    assert kc.Spectrum(n // 2)("a" * n, "a" * n) == (n // 2 + 1) ** 2
    assert kc.Spectrum(1).gram(["a" * 4099] * 500)[0, 1] == 4099**2  # no float32 holds it
    assert kc.Subsequence(2, 1)("ab" * (n // 2), "ab") == sum(range(n // 2 + 1))
    assert kc.Subsequence(2, 1)("a" * n, "a" * n) == pytest.approx(math.comb(n, 2) ** 2)
    m = 50_000
    assert kc.AllSubstrings()("a" * m, "a" * (m + 1)) == m * (m + 1) * (m + 2) // 3


def test_a_matrix_is_exact_if_one_string_of_each_side_is_long():
    X = ["a" * 4099, *["a"] * 299]
    Y = ["a" * 4101, *["a"] * 499]
    assert_array_equal(kc.Spectrum(1).gram(X, Y), np.outer([*map(len, X)], [*map(len, Y)]))


def test_values_beyond_floats_are_errors():
    with pytest.raises(OverflowError, match="overflows"):
        kc.AllSubstrings(2)("a" * 1100, "a" * 1100)
    assert kc.AllSubstrings(2)("a" * 1100, "b" * 1100 + "a") == 2200
    with pytest.raises(ValueError, match="too small for a float"):
        kc.Subsequence(30, 1e-6)("a" * 30, "a" * 30)


def test_memory_follows_the_input():
    X = random_strings([500] * 40, [chr(0x10000 + i) for i in range(3000)])
    tracemalloc.start()
    K = kc.Spectrum(40).gram(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_array_equal(K, 461 * np.eye(40))
    assert peak < 200 * 500 * 40


mappings = st.dictionaries(st.sampled_from([1, "1", (1, 2), None]), st.integers(-9, 9))


@seeded
@given(*[st.lists(mappings, min_size=1, max_size=5)] * 2)
def test_counts(X, Y):
    assert_embeds(kc.Counts(dict), dict, X, Y)


def test_counts_of_sets_and_huge_numbers():
    assert kc.Counts(Counter)({1, 2, 3}, {2, 3, 4}) == 2
    assert kc.Counts(dict)({"a": 2**70}, {"a": 2**70}) == 2.0**140
    with pytest.raises(OverflowError):
        kc.Counts(dict)({"a": 1e200}, {"a": 1e200})


@pytest.mark.parametrize("k", [*KERNELS, kc.Counts(Counter)], ids=repr)
def test_they_are_values_that_an_svm_can_use(k):
    assert pickle.loads(pickle.dumps(k)) == eval(repr(k), {**vars(kc), "Counter": Counter}) == k
    assert k.parameters == {}
    assert "(s)" in k.formula("s", "t") or "{s}[" in k.formula("s", "t")
    svm = SVC(kernel=k.gram).fit(["aaab", "aaaa", "bbba", "bbbb"], [0, 0, 1, 1])
    assert svm.predict(["aaa", "bbb"]).tolist() == [0, 1]


def test_counts_of_real_numbers_are_exactly_symmetric():
    rng = np.random.default_rng(0)
    keys = [[*range(9), *rng.integers(9, 300, 12).tolist()] for _ in range(250)]
    K = kc.Counts(dict).gram([{u: rng.normal() for u in row} for row in keys])
    assert_array_equal(K, K.T)


@pytest.mark.parametrize("k", [*KERNELS, kc.Counts(Counter)], ids=repr)
def test_the_checker_proves_them(k):
    assert kc.check(k).status == "proved"


@pytest.mark.parametrize("q", [20, 32, 40, 70])
@pytest.mark.parametrize("letters", ["ab", "acgt", "abcdefgh"])
def test_long_words_that_differ_in_one_letter_stay_apart(letters, q):
    word = (letters * q)[:q]
    others = [word[:i] + letters[word[i] == letters[0]] + word[i + 1 :] for i in range(q)]
    assert (kc.Spectrum(q).gram([word, *others]) == np.eye(q + 1)).all()
