"""Parameters, paths and printing of composed kernels."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

import kerncourse as kc

G, L = kc.Gaussian(2), kc.Linear()
NAMES = vars(kc) | {"len": len, "list": list}


def test_paths_run_left_to_right():
    k = 1.0 * kc.Periodic(3, 4) + kc.ARD([5, 6]) * kc.Polynomial(2, 7).normalized()
    assert list(k.parameters.items()) == [
        ("k1__amplitude", 1),
        ("k1__length_scale", 3),
        ("k1__period", 4),
        ("k2__k1__length_scales", (5, 6)),
        ("k2__k2__c", 7),
    ]
    assert_allclose(k.log_parameters, np.log([1, 3, 4, 5, 6, 7]))
    assert_allclose(k.with_log_parameters(np.arange(6)).log_parameters, np.arange(6))


@pytest.mark.parametrize(
    "k", [L, kc.Polynomial(3), kc.Sigmoid(1, 2), kc.Constant(0), 0 * L, kc.Subsequence(2, 0.5)]
)
def test_what_is_not_free(k):
    assert k.parameters == {} and k.log_parameters.shape == (0,)


def test_nested_amplitudes_keep_apart():
    k = 2 * kc.exp(3 * G)
    assert k.parameters == {"amplitude": 2, "k__amplitude": 3, "sigma": 2}
    assert k.replace(k__amplitude=5) == 2 * kc.exp(5 * G)


def test_replace_makes_a_new_kernel_and_checks_it():
    k = G + kc.Polynomial(2)
    assert k.replace(k1__sigma=3, k2__degree=4) == kc.Gaussian(3) + kc.Polynomial(4)
    assert k.k1.sigma == 2
    with pytest.raises(ValueError, match="sigma must be positive"):
        k.replace(k1__sigma=-1)
    with pytest.raises(ValueError, match="no parameter 'sigma'.*k1__sigma"):
        k.replace(sigma=1)
    with pytest.raises(ValueError, match="must hold 1 numbers"):
        k.with_log_parameters([0, 0])


def test_fixed_survives_composition_and_replacement():
    k = (2 * kc.Periodic(1, 12).fixed("period") + G).fixed("k1__amplitude")
    assert k.replace(k1__period=6).parameters == {"k1__length_scale": 1, "k2__sigma": 2}
    assert k.fixed().parameters == {}
    assert k != 2 * kc.Periodic(1, 12) + G
    X, W = [0, 1, 5], np.arange(9.0).reshape(3, 3)
    assert_allclose(k.gradient(X, W), (2 * kc.Periodic(1, 12) + G).gradient(X, W)[[1, 3]])


def test_factors_merge_and_zero_vanishes():
    assert 2 * (G * 3) == 6 * G == np.float64(6) * G == G * np.int64(6) == np.float32(6) * G
    assert 0 + G is G and G + 0 is G
    assert sum([G, L, G]) == G + L + G
    assert np.float64(2) + G == kc.Constant(2) + G


@pytest.mark.parametrize(
    "text",
    [
        "2 * Gaussian(sigma=0.5) + Linear() * Polynomial(degree=2, c=1) + 3",
        "0.5 + Constant(c=2) + (Linear() + Linear())",
        "2 * (Linear() + 1) ** 3 * (3 * Linear())",
        "2 * (Linear() * Linear())",
        "(Linear() ** 2) ** 3",
        "exp(2 * Linear()).normalized()",
        "(Linear() + 1).on(len) * outer(len)",
        "tensor(Spectrum(q=2), direct_sum(Linear(), ARD(length_scales=[1, 365.2425])))",
        "convolution(Matern(length_scale=1e-05, nu=1.5), list)",
        "(2 * Periodic(length_scale=1, period=12).fixed('period')).fixed('amplitude') ** 2",
    ],
)
def test_prints_as_written(text):
    assert repr(eval(text, NAMES)) == text


def test_a_sum_keeps_its_paths_up_to_a_depth_of_100():
    k = sum([G] * 100)
    assert k.k2 is G
    assert (k + G).k2 != G
    assert (k + G)(0, 0) == 101


def test_a_polynomial_has_no_constant_unless_it_is_given():
    assert kc.Polynomial(2)(2, 3) == 36


def test_fitted_numbers_print_briefly():
    assert repr(kc.Gaussian(np.pi)) == "Gaussian(sigma=3.142)"


@pytest.mark.parametrize(
    ("k", "tex"),
    [
        (kc.Polynomial(2), r"\left({x}^\top y\right)^{2}"),
        (kc.Sigmoid(2, -1), r"\tanh\left(2\,{x}^\top y - 1\right)"),
        (3e-7 * (L + 1), r"3 \cdot 10^{-7} \cdot \left({x}^\top y + 1\right)"),
        (G, r"\exp\left(-\frac{\|x - y\|^2}{2 \cdot 2^2}\right)"),
        (L.on(len), r"{\operatorname{len}(x)}^\top \operatorname{len}(y)"),
        (L.normalized(), r"\frac{{x}^\top y}{\sqrt{{x}^\top x \cdot {y}^\top y}}"),
        (kc.outer(lambda x: x), r"f(x)\,f(y)"),
        (kc.Matern(2, 0.5), r"\exp\left(-\frac{\|x - y\|}{2}\right)"),
        (kc.tensor(L, L), r"{{x}_1}^\top {y}_1 \cdot {{x}_2}^\top {y}_2"),
    ],
)
def test_formulas(k, tex):
    assert k.formula() == tex


@pytest.mark.parametrize(
    "text",
    ["G - L", "1 - G", "G - 1", "-G", "-2 * G", "G + -1", "G ** 0.5", "G ** -1", "-1 * (0 * G)"],
)
def test_illegal_operations_say_why(text):
    with pytest.raises((TypeError, ValueError), match="not a kernel in general.*Custom.*check"):
        eval(text)


def test_gamma():
    assert kc.Gaussian(0.5).gamma == 2
    assert kc.Gaussian.from_gamma(2) == kc.Gaussian(0.5)


def test_gram_serves_as_a_kernel_for_svc():
    X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]
    assert SVC(kernel=(kc.Gaussian(0.5) + 1).gram).fit(X, y).predict(X).tolist() == y


def test_use_does_not_change_a_pickle():
    k = 2 * kc.Gaussian(1) + kc.Linear().normalized()
    before = pickle.dumps(k)  # joblib's cache compares these bytes
    assert k.needs_vectors and len(k.gradient([1, 2], np.eye(2))) == 2
    assert pickle.dumps(k) == before
