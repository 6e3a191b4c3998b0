"""The mismatch and Weisfeiler–Lehman kernels, against brute force and at their limits."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import kerncourse as kc
from tests.kernels.catalogue import GRAPHS, PATH, near_matches, shared_colours
from tools.memory import peak_bytes

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=30)
WL = kc.WeisfeilerLehman(1)


@seeded
@given(st.data(), st.sampled_from(["a", "ab", "a😀c", "ACGT"]), st.integers(1, 4))
def test_mismatch_agrees_with_brute_force(data, alphabet, q):
    m = data.draw(st.integers(0, q))
    X = data.draw(st.lists(st.text(alphabet, max_size=7), min_size=2, max_size=3))
    expected = np.array([[near_matches(x, y, q, m, alphabet) for y in X] for x in X])
    k = kc.Mismatch(q, m, alphabet)
    assert_array_equal(k.gram(X), expected)
    assert_array_equal(k.gram(X[:1], X[1:]), expected[:1, 1:])
    assert_array_equal(k.diag(X), expected.diagonal())


def test_long_words_over_a_large_alphabet():
    letters = "ACDEFGHIKLMNPQRSTVWY"
    k = kc.Mismatch(20, 1, letters)
    others = [letters, "C" + letters[1:], "CA" + letters[2:], "CAA" + letters[3:]]
    assert k.gram([letters], others).tolist() == [[1 + 20 * 19, 20, 2, 0]]


@st.composite
def graphs(draw):
    labels = draw(st.lists(st.sampled_from([0, 1, "C", (0, 1), None]), min_size=1, max_size=5))
    node = st.integers(0, len(labels) - 1)
    return labels, draw(st.lists(st.tuples(node, node), max_size=6))


@seeded
@given(st.lists(graphs(), min_size=2, max_size=3), st.integers(0, 3))
def test_weisfeiler_lehman_agrees_with_brute_force_in_any_batch(X, rounds):
    k = kc.WeisfeilerLehman(rounds)
    simple = [(labels, {tuple(sorted(edge)) for edge in edges}) for labels, edges in X]
    expected = [[shared_colours(G, H, rounds) for H in simple] for G in simple]
    assert k.gram(X).tolist() == [[k(G, H) for H in X] for G in X] == expected


def test_an_edge_counts_once_however_it_is_listed():
    once = [(0, 1), (1, 2), (2, 2)]
    listings = [once, once * 2, once + [(1, 0), (2, 1)], {edge: {} for edge in once}]
    K = kc.WeisfeilerLehman(2).gram([("CCO", edges) for edges in listings])
    assert (K[0, 0] == K).all()


@pytest.mark.parametrize("edges", [{(0, 1): "double"}, [(0, 1, "double")], {(0, 1): {"w": 2}}])
def test_labels_on_edges_are_refused_with_the_way_to_use_them(edges):
    with pytest.raises(TypeError, match="labels or weights on its edges.*a new node"):
        kc.WeisfeilerLehman(1).gram([("CO", edges)])


def test_the_molecules_of_chapter_5_also_as_arrays():
    expected = [[8, 5, 10], [5, 10, 7], [10, 7, 14]]
    arrays = [(np.array([ord(a) for a in atoms]), np.array(bonds)) for atoms, bonds in GRAPHS[:3]]
    assert WL.gram(GRAPHS[:3]).tolist() == WL.gram(arrays).tolist() == expected
    model = kc.SVM(WL.normalized(), C=10).fit(GRAPHS[:2], ["alcohol", "ether"])
    assert model.predict(GRAPHS[2:3]).tolist() == ["alcohol"]


def test_colours_do_not_grow_with_the_rounds():
    triangle = ("CCC", [*PATH, (2, 0)])
    assert kc.WeisfeilerLehman(2000)(triangle, triangle) == 9 * 2001


@pytest.mark.parametrize(
    "text, message",
    [
        ("Mismatch(3, 1, 'ACGT').gram(['ACG', 'ANG'])", "letter 'N' in row 1.*alphabet 'ACGT'"),
        ("Mismatch(3, 4, 'ACGT')", "m must be at most q = 3"),
        ("Mismatch(30, 5, 'ACGT')", "over 100,000 masks"),
        ("Mismatch(3, -1, 'ACGT')", "m must be a whole number"),
        ("Mismatch(3, 1, 'AA')", "each letter once"),
        ("Mismatch(3, 1, 4)", "alphabet must be a string"),
        ("WeisfeilerLehman(-1)", "rounds must be a whole number"),
        ("WL.gram([('CO', []), ('CO', [(1, 2)])])", r"Row 1 of X has the edge \(1, 2\).*no node"),
        ("WL.gram([('CO', [(0, -1)])])", "no node"),
        ("WL.gram([('CO', [(0, 0.5)])])", "no node"),
        ("WL.gram([('CO', [(0, 1, 2)])])", "a graph is a pair"),
        ("WL.gram(('CO', [(0, 1)]))", "a graph is a pair"),
        ("WL.gram([({0: 'C'}, [])])", "a graph is a pair"),
        ("WL.gram([([[1]], [])])", "hashable"),
        ("WL.gram([('CO', zip([0], [1]))])", "list of edges"),
        ("WL.gram([([float('nan')], [])])", "gap"),
        ("Matern([1, 0], 0.5)", "length_scale must be positive"),
        ("Matern([], 0.5)", "length_scale must be a number"),
        ("Matern([1, 2], 0.5).gram([1, 2])", "one length for each input"),
    ],
)
def test_bad_input(text, message):
    with pytest.raises((TypeError, ValueError), match=message):
        eval(text, vars(kc) | {"WL": WL})


def test_the_process_finds_a_matern_length_for_each_input():
    rng = np.random.default_rng(0)
    X = rng.uniform(-3, 3, (40, 2))
    y = np.sin(2 * X[:, 0]) + np.sin(X[:, 1] / 3) + rng.normal(0, 0.1, 40)
    model = kc.GaussianProcess(1.0 * kc.Matern([1, 1], 2.5), restarts=0).fit(X * [1e4, 1], y)
    first, second = model.kernel_.parameters["length_scale"]
    assert 1 < first / 1e4 < second / 3  # y changes six times as fast along the first input


@pytest.mark.parametrize(
    "q, m",
    [
        (446, 1),  # 99,682 ways to mask up to 2m of q places, and 100,129 for q + 1
        (39, 2),  # 92,171 and 102,091
        (16, 16),  # 2¹⁶ and 2¹⁷
    ],
)
def test_mismatch_accepts_up_to_100_000_masks(q, m):
    assert kc.Mismatch(q, m, "ab").q == q
    with pytest.raises(ValueError, match="over 100,000 masks"):
        kc.Mismatch(q + 1, m, "ab")


def test_the_smallest_arguments_count_equal_letters_and_labels():
    assert kc.Mismatch(1, 0, "ab")("aab", "ab") == 3
    assert kc.WeisfeilerLehman(0)(("aab", PATH), ("ab", [])) == 3


def test_an_alphabet_has_one_letter_at_least():
    assert kc.Mismatch(2, 1, "a")("aaa", "aa") == 2
    with pytest.raises(ValueError, match="alphabet must be"):
        kc.Mismatch(2, 1, "")


@pytest.mark.parametrize("q, m, neighbours", [(1, 0, 1), (4, 1, 13), (4, 2, 67), (2, 2, 16)])
@pytest.mark.parametrize("windows", [501, 1137, 4097])
def test_mismatch_is_exact_beyond_the_whole_numbers_of_float32(q, m, neighbours, windows):
    x = "A" * (windows + q - 1)
    assert kc.Mismatch(q, m, "ACGT").gram([x, "C"])[0, 0] == neighbours * windows**2


@pytest.mark.parametrize(
    "q, alphabet, strings", [(5, "ACDEFGHIKLMNPQRSTVWY", 1), (10, "ACGT", 1), (6, "ACGT", 5000)]
)
def test_mismatch_does_not_list_millions_of_features_for_little_text(q, alphabet, strings):
    k = kc.Mismatch(q, 1, alphabet)
    assert peak_bytes(lambda: k.gram(["A" * q], ["C" * q] * strings)) < 5 * 2**20
