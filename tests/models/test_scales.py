"""The typical values of hyperparameters, as they are read off the data."""

from dataclasses import dataclass

import numpy as np
import pytest

import kerncourse as kc
from kerncourse.models import scales

G = kc.Gaussian(1)
PAIRS = np.array([[0.0, 0.0], [6.0, 8.0]])  # spreads 3 and 4, mean squared length 50
Y = np.array([1.0, -1.0])


@pytest.mark.parametrize(
    "kernel, values, amplitudes, lengths",
    [
        (7 * G, [1, 5], [1, 0], [0, 1]),
        (kc.ARD([1, 1]), [3 * 2**0.5, 4 * 2**0.5], [0, 0], [1, 1]),
        (kc.RationalQuadratic(1, 2), [5, 2], [0, 0], [1, 0]),
        (kc.Periodic(3, 1), [1, 8], [0, 0], [0, 0]),
        (1.0 * kc.Polynomial(2, 1), [1 / 12500, 50], [1, 0], [0, 0]),
        (G + G + G + 7, [5, 5 / np.e, 5 / np.e**2, 1], [0, 0, 0, 1], [1, 1, 1, 0]),
        (kc.Linear() * (7 * G), [1 / 50, 5], [1, 0], [0, 1]),
        ((7 * G) * (7 * G), [1, 5, 1, 5], [1, 0, 0, 0], [0, 1, 0, 1]),
        (1.0 * (kc.Linear() + 7), [1 / 101, 51], [1, 0], [0, 0]),
        ((4 * kc.Constant(7)).fixed("amplitude"), [1 / 4], [1], [0]),
        ((7 * G) ** 2, [1, 5], [0.5, 0], [0, 1]),
        (kc.exp(7 * kc.Linear()), [1 / 50], [0], [0]),
        (kc.Constant(7) * (7 * G), [7 / 7, 1, 5], [1, 0, 0], [0, 0, 1]),
        (kc.Linear() + G, [5], [0], [1]),
        (kc.Linear() + G + G, [5, 5 / np.e**2], [0, 0], [1, 1]),
        (G.fixed(), [], [], []),
        (G.on(sum), [7], [0], [1]),
        (kc.tensor(G, G), [3, 4], [0, 0], [1, 1]),
        (kc.convolution(G, list), [12.75**0.5], [0], [1]),
    ],
)
def test_typical_values(kernel, values, amplitudes, lengths):
    table = scales.scales(kernel, PAIRS, Y)
    assert np.exp(table.logs) == pytest.approx(values)
    assert table.amplitudes.tolist() == amplitudes
    assert table.lengths.tolist() == lengths


def test_the_period_is_found_under_a_trend():
    t = np.linspace(0, 20, 200)
    x = np.column_stack([np.zeros(200), 1e9 + t])
    period = scales.strongest_period(x, t**3 + np.sin(2 * np.pi * t / 0.7))
    assert period == pytest.approx(0.7, rel=0.005)


@pytest.mark.parametrize(
    ("scale", "typical"), [(None, 3), (0.25, 0.25), (lambda X, y: X.max() + y.max(), 9)]
)
def test_a_kernel_of_ones_own_names_its_typical_value(scale, typical):
    assert np.exp(scales.scales(with_scale(scale), PAIRS, Y).logs) == pytest.approx([typical])


def test_an_unknown_word_for_a_scale_is_refused():
    with pytest.raises(ValueError, match="natural scale of value.*not 'width'"):
        scales.scales(with_scale("width"), PAIRS, Y)


def with_scale(scale):
    @dataclass(frozen=True, repr=False)
    class Own(kc.Kernel):
        value: float
        tunable = ("value",)
        natural_scales = {"value": scale}

    return Own(3)


@pytest.mark.parametrize(
    ("kernel", "given"), [(kc.Gaussian(3), [3]), (kc.Periodic(2, 3), [1, 3])], ids=repr
)
def test_equal_points_leave_a_length_or_a_period_as_it_is_given(kernel, given):
    assert np.exp(scales.scales(kernel, np.ones((2, 1)), Y).logs) == pytest.approx(given)


def test_the_length_of_a_constant_column_is_idle():
    found = scales.scales(2 * kc.ARD([1, 1]), np.array([[0.0, 7], [2, 7]]), Y)
    assert found.idle.tolist() == [0, 0, 1]
    assert found.lengths.tolist() == [0, 1, 0]


@pytest.mark.parametrize("constant", [0, 1e-12, -1e12])
def test_a_constant_column_is_switched_off_at_any_size(constant):
    k = kc.ARD(scales.lengths(np.array([[constant, 0.0], [constant, 1.0]])))
    assert k([constant, 0], [3 * constant or 1, 0]) == pytest.approx(1, abs=1e-12)


def test_a_constant_column_gets_a_length_far_beyond_its_value():
    model = kc.GaussianProcess(optimize=False).fit([[0, -5, 0], [0, -5, 2]], [0, 1])
    assert list(model.length_scales_.values()) == [1e10, 5e10, 1]


@pytest.mark.parametrize("cycles", [1.6, 2.2, 7.4, 18.6])
def test_periods_are_found_from_the_whole_span_down_to_two_points(cycles):
    x = np.linspace(5, 15, 40)
    period = scales.strongest_period(x[:, None], np.cos(2 * np.pi * cycles * (x - 10) / 10))
    assert 10 / period == pytest.approx(cycles, abs=0.5)  # the resolution of the span


def test_a_period_is_sought_only_among_eight_distinct_inputs_or_more():
    def period(distinct):
        x = np.repeat(np.arange(distinct, dtype=float), 2)
        return scales.strongest_period(x[:, None], np.cos(2 * np.pi * x / 2.5))

    assert period(7) == 6  # the span
    assert period(8) == pytest.approx(2.5, rel=0.1)


@pytest.mark.parametrize(
    ("y", "about_zero", "about_mean"), [([-1, 3], 5, 4), ([3, 3], 9, 9), ([0, 0], 1, 1)]
)
def test_the_variances_of_the_targets_are_never_zero(y, about_zero, about_mean):
    assert scales.variances(np.array(y, dtype=float)) == (about_zero, about_mean)


@pytest.mark.parametrize(("inside", "outside"), [(0.9e100, 1.1e100), (1.1e-100, 0.9e-100)])
def test_targets_may_have_any_size_between_ten_to_the_minus_and_plus_hundred(inside, outside):
    assert np.sqrt(scales.variances(inside * Y).about_mean) / inside == pytest.approx(1)
    with pytest.raises(ValueError, match="too extreme to square"):
        scales.variances(outside * Y)


@pytest.mark.parametrize(
    "kernel, variance, expected",
    [
        (G, 9, G),
        (G, 1 / 9, G),
        (G, 10, G),
        (G, 10.1, 1.0 * G),
        (G, 1 / 10.1, 1.0 * G),
        (kc.Linear(), 400, kc.Linear()),
        (kc.Linear(), 4, 1.0 * kc.Linear()),
        (G + 2 * G + 3, 1 / 11, 1.0 * G + 2 * G + 3),
        ((2 * G).fixed() * G, 1e6, (2 * G).fixed() * G),
        (kc.exp(2 * G), 1e6, 1.0 * kc.exp(2 * G)),
        ((G + 2 * G).on(sum), 1e6, 1.0 * (G + 2 * G).on(sum)),
    ],
)
def test_which_terms_get_an_amplitude(kernel, variance, expected):
    assert scales.with_amplitudes(kernel, PAIRS, variance) == expected
