"""What the text of Chapter 4 is checked against: mostly brute force on short strings."""

import itertools
import math
from collections import Counter
from functools import cache

import numpy as np

import kerncourse as kc
from kerncourse.kernels.automaton import SuffixAutomaton
from tools.text import each

DECAY = 0.7  # not 1, so that every power of λ matters


def all_words(length, alphabet="AB"):
    """Every word of this length."""
    return ["".join(letters) for letters in itertools.product(alphabet, repeat=length)]


def windows(x, q):
    """The word in each window of q letters."""
    return [x[start : start + q] for start in range(len(x) - q + 1)]


def occurrences(u, x):
    """The number of places at which u occurs in x, overlaps included."""
    return windows(x, len(u)).count(u)


# The spectrum kernel


def words_in_two_strings():
    """Two strings, all words of two to four letters, and the package's kernel and features."""

    def kernel(q, x, y):
        return kc.Spectrum(q)(x, y)

    def feature(u, x):
        return kc.Spectrum(len(u)).counts(x)[u]

    return {
        "x": "ABAABABBA",
        "y": "BABAABA",
        "q": 3,
        "u": each(all_words(2) + all_words(3) + all_words(4)),
        "count_": occurrences,
        "k_": kernel,
        "phi_": feature,
    }


def descendants(ancestors):
    """How many strings descend from each ancestor."""
    return np.unique(ancestors, axis=0, return_counts=True)[1]


def mean_similarity(q, family):
    """The mean of the normalised spectrum kernel over all pairs of different strings."""
    K = kc.Spectrum(q).normalized().gram(family)
    return K[np.triu_indices(len(family), 1)].mean()


# Dating a paragraph


def years_of_the_eras(speeches):
    """The year of each paragraph of the old era, and of the new."""
    old, new = np.unique(speeches.y)
    return {"old": speeches.groups[speeches.y == old], "new": speeches.groups[speeches.y == new]}


def standard_error(share, test):
    """The standard error of an accuracy that was measured on the test paragraphs."""
    return math.sqrt(share * (1 - share) / len(test))


def heaviest_words(ranked, svm, texts, eras, best):
    """The support vectors, with their features for the five heaviest words of each era."""
    shown = ranked[:5] + ranked[-5:]

    def phi(x):
        found = Counter(windows(x, best))
        return np.array([found[u] for u in shown]) / math.hypot(*found.values())

    return {
        "shown": shown,
        "x_": list(texts[svm.support_]),
        "y": np.where(eras[svm.support_] == svm.classes_[1], 1, -1),
        "alpha": abs(svm.dual_coef_[0]),
        "phi": phi,
    }


# All substrings at once


def decaying_substrings():
    """The all-substrings kernel, and two strings that share words of up to five letters."""
    return {"lam": DECAY, "k": kc.AllSubstrings(DECAY), "x": "ABABBAB", "y": "BABBAA"}


def different_substrings(x):
    """The number of different substrings of x."""
    return len({x[i:j] for i, j in itertools.combinations(range(len(x) + 1), 2)})


def most_nodes(leaves):
    """The most nodes of a tree with this many leaves, in which no node has just one child."""
    if leaves == 1:
        return 1
    return 1 + max(most_nodes(left) + most_nodes(leaves - left) for left in range(1, leaves))


def most_groups(n, groups):
    """The bound of the proof's tree, unless some string of n letters has more groups than that."""
    return max(most_nodes(n), *(len(groups(x)) for x in all_words(n)))


def arrows_per_letter(x):
    """The arrows of the automaton of x for each of its letters, rounded up."""
    arrows = sum(len(exits) for exits in SuffixAutomaton([x]).exits)
    return math.ceil(arrows / len(x))


def last_letter_adds(read, naive):
    """What the last letter that was read adds to the kernel with ABAB."""
    return naive("ABAB", read) - naive("ABAB", read[:-1])


# Words with gaps


def first_order_without_match(x, y):
    """The smallest q for which the two strings have no common word."""
    return next(q for q in itertools.count(1) if kc.Spectrum(q)(x, y) == 0)


def index_lists(x, q):
    """All lists of q increasing places in x, counted from 1."""
    return list(itertools.combinations(range(1, len(x) + 1), q))


def covered(places):
    """The span: how many letters lie from the first of these places to the last."""
    return len(range(min(places), max(places) + 1))


def span_in(x, u):
    """The span of u in a string x in which no letter is repeated."""
    return covered([x.index(letter) for letter in u])


def all_matches(x, y, q):
    """Every pair of index lists at which x and y read the same word of q letters."""
    pairs = itertools.product(index_lists(x, q), index_lists(y, q))
    return [
        (in_x, in_y)
        for in_x, in_y in pairs
        if [x[at - 1] for at in in_x] == [y[at - 1] for at in in_y]
    ]


def words_with_gaps():
    """Two short strings, and the features of Definition 4.3 as the package implies them."""
    x = "ABAAB"
    q = 3

    def feature(u, x):
        # The string u has the single feature u, with the weight λ to the power of its length.
        return kc.Subsequence(len(u), DECAY)(x, u) / DECAY ** len(u)

    return {
        "x": x,
        "y": "AABA",
        "q": q,
        "lam": DECAY,
        "i_": [2, 3, 5],
        "I": each(index_lists(x, q)),
        "u": each(["ABA", "AAB", "BAB", "BBB"]),
        "span": covered,
        "phi_": feature,
    }


def decays_that_price_gaps():
    """Those of a few decays at which a word with a gap counts no more than one without."""
    kernels = {lam: kc.Subsequence(2, lam) for lam in (0.5, 0.9, 1, 1.1, 2)}
    return {"lam": each(lam for lam, k in kernels.items() if k("at", "art") <= k("at", "at"))}


def one_match(x, y, q):
    """The index lists I and J of one match."""
    in_x, in_y = all_matches(x, y, q)[-1]
    return {"I": in_x, "J": in_y}


def tables_by_brute_force(x, y, lam):
    """The tables E and S, each entry found by listing all matches and using no other entry."""

    @cache
    def ending_at(p, i, j):
        return sum(
            lam ** (covered(in_x) + covered(in_y))
            for in_x, in_y in all_matches(x, y, p)
            if (in_x[-1], in_y[-1]) == (i, j)
        )

    @cache
    def stretched_to(p, i, j):
        return sum(
            lam ** (covered([*in_x, i]) + covered([*in_y, j]))
            for in_x, in_y in all_matches(x, y, p)
            if in_x[-1] <= i and in_y[-1] <= j
        )

    rows = each(range(1, len(x) + 1))
    columns = each(range(1, len(y) + 1))
    indices = {"i": rows, "r": rows, "j": columns, "s": columns, "p": each([2, 3])}
    return {"E_": ending_at, "S_": stretched_to, **indices}


def near_windows():
    """The package's mismatch kernel, and the counts of Definition 4.4 found window by window."""
    q = 3
    m = 1

    def near(u, x):
        changes = [sum(a != b for a, b in zip(u, word, strict=True)) for word in windows(x, q)]
        return sum(changed <= m for changed in changes)

    return {
        "x": "ACGACGTT",
        "y": "GACTTAC",
        "q": q,
        "m": m,
        "k": kc.Mismatch(q, m, "ACGT"),
        "u": each(all_words(q, "ACGT")),
        "N_": near,
    }


# A tempting shortcut


def edit_square(edits):
    """The edit distance, and its values along the sides and diagonals of the four strings."""
    square = ["aa", "ab", "bb", "ba"]
    return {
        "d": edits,
        "x": "aab",
        "y": "b",
        "sigma": 0.8,
        "square": square,
        "sides": [edits(square[at - 1], square[at]) for at in range(4)],
        "diagonals": [edits(square[at - 2], square[at]) for at in range(4)],
    }


def gaussian_of_edits(sigma, square, edits):
    """The matrix of the Gaussian of the edit distance on the four strings."""
    bell = kc.Gaussian(sigma)
    return {"K": np.array([[bell(0, edits(s, t)) for s in square] for t in square])}


# Exercises


def bananas(q):
    """The spectrum kernel, and the counts of the two words of Exercise 4.1."""
    k = kc.Spectrum(q)
    return {"k": k, "first": k.counts("BANANA"), "second": k.counts("ANANAS")}


def counts_in_twins(u, q):
    """The count of u in ABA, and in BAB."""
    return [kc.Spectrum(q).counts(x)[u] for x in ("ABA", "BAB")]


def walk_through_abb(lam):
    """Where the words of ABB end, and what each letter of BBAB adds to the kernel."""
    k = kc.AllSubstrings(lam)

    def ends(u):
        return [place for place in range(4) if "ABB"[:place].endswith(u)]

    totals = [k("ABB", "BBAB"[:read]) for read in range(5)]
    return {"k": k, "ends": ends, "adds": np.diff(totals)}


def an_in_banana():
    """A word that occurs in a string both with gaps and without."""
    return {"x": "BANANA", "u": "AN", "count_": occurrences}
