"""The other ways to compute a value: wider numbers, and directed rounding."""

from collections import namedtuple

import numpy as np
import pytest

from kerncourse.validity.functions import arithmetic
from kerncourse.validity.functions.arithmetic import converted, longer, unbounded, unwrapped

Pair = namedtuple("Pair", "u v")
UNKNOWN_PROCESSOR = pytest.mark.skipif(not arithmetic.DIRECTIONS, reason="rounding cannot be set")


def beside_one(tiny=2.0**-60):
    return 1 + tiny, 1 - tiny, -1 - tiny


@UNKNOWN_PROCESSOR
def test_the_directions_round_down_and_up():
    down, up = arithmetic.DIRECTIONS
    with arithmetic.rounding(down):
        low = beside_one()
    with arithmetic.rounding(up):
        high = beside_one()
    assert low == (1, np.nextafter(1, 0), np.nextafter(-1, -2))
    assert high == (np.nextafter(1, 2), 1, -1)


@UNKNOWN_PROCESSOR
@pytest.mark.parametrize("direction", arithmetic.DIRECTIONS)
def test_rounding_is_restored_after_an_error(direction):
    with pytest.raises(KeyError), arithmetic.rounding(direction):
        raise KeyError
    assert beside_one() == (1, 1, -1)


@pytest.mark.parametrize("platform", arithmetic.DIRECTIONS_BY_PLATFORM)
def test_on_each_platform_the_directions_are_the_two_bits_of_one_field(platform):
    low, high = sorted(arithmetic.DIRECTIONS_BY_PLATFORM[platform])
    assert low.bit_count() == 1 and high == 2 * low


@pytest.mark.parametrize("number", [3, np.int8(100), np.True_, -(2**63), 2**64 - 1])
def test_an_integer_that_numpy_would_wrap_becomes_a_float(number):
    assert np.dot(unwrapped(number), unwrapped(number)) == pytest.approx(int(number) ** 2)
    assert isinstance(unwrapped(number), float)


@pytest.mark.parametrize("point", [2**64, -(10**400), 0.5, "12", np.array([0.5])], ids=type)
def test_what_cannot_wrap_is_left_alone(point):
    assert converted(point, unwrapped) is point
    assert converted(point, unbounded) is point


def test_an_integer_as_a_float_can_still_index_and_be_spelt():
    assert "abc"[unwrapped(2)] == "c"
    assert str(unwrapped(12)) == "12"


@pytest.mark.parametrize("convert", [unwrapped, unbounded])
@pytest.mark.parametrize("point", [np.int8(100), np.array([100], dtype=np.uint8)], ids=repr)
def test_converted_integers_do_not_wrap(convert, point):
    assert convert(point) * convert(point) == 10_000


@pytest.mark.parametrize("point", [0.1, np.float32(0.1), np.array([0.1])], ids=repr)
def test_floats_become_long(point):
    assert longer(point).dtype == np.longdouble and longer(point) == point


def test_numbers_are_converted_inside_containers_which_keep_their_kind():
    name = ("a", ["b"])
    point = converted({"name": name, "row": Pair(1, [(2, "c")])}, unwrapped)
    assert point == {"name": name, "row": Pair(1, [(2, "c")])}
    assert point["name"] is name
    assert isinstance(point["row"].u, float) and isinstance(point["row"].v[0][0], float)
    assert converted(np.array([1, 2], dtype=object), unwrapped).dtype == float


@pytest.mark.parametrize(
    ("kind", "bits"), [(np.int8, 6), (np.uint8, 6), (np.int16, 12), (np.int32, 24), (np.int64, 48)]
)
def test_an_integer_is_near_its_limit_beyond_three_quarters_of_its_bits(kind, bits):
    assert not arithmetic.near_limit(kind(2**bits - 1))
    assert arithmetic.near_limit(kind(2**bits))


def test_a_negative_integer_can_be_near_its_limit_but_a_float_cannot():
    assert arithmetic.near_limit(np.int8(-100))
    assert not arithmetic.near_limit(np.float64(1e300))
