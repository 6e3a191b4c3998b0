"""A kernel is proved only where it is defined."""

import math

import numpy as np
import pytest

import kerncourse as kc

G = kc.Gaussian(1)
S = kc.Spectrum(2)


@pytest.mark.parametrize(
    "k",
    [
        G + S,
        kc.exp(2 * S) * (G + 1),
        kc.tensor(G, G + S).on(tuple),
        kc.tensor(G, G) + S,
        kc.WeisfeilerLehman(1) * G,
        kc.ARD([1, 2]) + G + kc.Matern([1, 2, 3], 0.5),
        kc.ARD([1]) * kc.ARD([1] * 12),
    ],
    ids=repr,
)
def test_parts_that_share_no_point_are_an_error(k):
    with pytest.raises(ValueError, match="not defined on any point.*takes.*but.*takes"):
        kc.check(k)


@pytest.mark.parametrize(
    "k", [G.on(len) + S, kc.tensor(G, G) + G * kc.ARD([1, 2]), kc.tensor(G, S)]
)
def test_parts_that_share_points_or_see_their_own_are_proved(k):
    assert kc.check(k).status == "proved"


@pytest.mark.parametrize("k", [kc.outer(math.log), G + G.on(np.sqrt), S, kc.ARD([1, 2])], ids=repr)
def test_there_is_no_proof_at_a_point_where_the_kernel_is_not_defined(k):
    with pytest.raises(ValueError, match="is not defined at .*a point of the domain"):
        kc.check(k, kc.Reals())


def test_overflow_does_not_spoil_a_proof():
    assert kc.check(kc.exp(kc.Linear()) * kc.outer(math.log), [1.0, 1e6]).status == "proved"


@pytest.mark.parametrize("domain", [kc.Reals(), kc.Integers(0), [2.0, -1.0]], ids=str)
def test_a_kernel_is_proved_only_where_it_is_defined(domain):
    with pytest.raises(ValueError, match="is not defined at"):
        kc.check(kc.outer(math.log), domain)
    assert kc.check(kc.outer(math.log), kc.Reals(low=0)).status == "proved"


def test_the_error_names_the_parts_and_what_each_takes():
    with pytest.raises(
        ValueError, match=r"ARD.* takes vectors of shape \(2,\), but Matern.*\(3,\)"
    ):
        kc.check(kc.ARD([1, 2]) * kc.Matern([1, 2, 3], 0.5))


def test_parts_that_share_no_point_are_an_error_without_a_proof_too():
    with pytest.raises(ValueError, match="not defined on any point"):
        kc.check(kc.Sigmoid(1, 0) + S)


@pytest.mark.parametrize("place", [0, 1, 2])
def test_the_error_names_the_point_wherever_it_is_in_a_list(place):
    points = [1.0, 2.0]
    points.insert(place, -7.0)
    with pytest.raises(ValueError, match="is not defined at -7.0, a point"):
        kc.check(kc.outer(math.log), points)


def test_points_that_cannot_be_compared_with_each_other_are_an_error():
    assert kc.check(G, [(1, 2)]).status == "proved"
    with pytest.raises(ValueError, match=r"is not defined at \(1, 2, 3\)"):
        kc.check(G, [(1, 2), (1, 2, 3)])


@pytest.mark.parametrize("k", [G, kc.Matern(2, 0.5), kc.outer(lambda x: x[1])], ids=repr)
def test_a_kernel_on_vectors_is_proved_in_a_dimension_given_by_a_letter(k):
    assert kc.check(k, kc.Reals("d")).status == "proved"


@pytest.mark.parametrize(
    "k", [kc.ARD([1]), kc.ARD([1, 2]), kc.Matern([1] * 10, 0.5), kc.outer(lambda x: x[2])], ids=repr
)
def test_a_kernel_that_is_tied_to_a_dimension_is_not(k):
    with pytest.raises(ValueError, match="is not defined at"):
        kc.check(k, kc.Reals("d"))
