"""A user's own kernel and rule, each written in one place, are fitted and checked."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose

import kerncourse as kc
from kerncourse.kernels.algebra import Entrywise
from kerncourse.kernels.vectors import VectorKernel


@dataclass(frozen=True, repr=False)
class Cauchy(VectorKernel):
    width: float
    tunable, natural_scales = ("width",), {"width": "length"}
    reason = "it is an average of Gaussian kernels"

    def _pair(self, x, y):
        return 1 / (1 + np.sum((x - y) ** 2) / self.width**2)

    def formula(self, x="x", y="y"):
        return rf"1 / (1 + \|{x} - {y}\|^2 / {self.width:g}^2)"


@dataclass(frozen=True, repr=False)
class Sinh(Entrywise):
    k: kc.Kernel
    rule, reason = ("sinh", "sinh {A}(x, y)"), "its series has no negative coefficient"

    def _combine(self, K):
        return np.sinh(K)

    def formula(self, x="x", y="y"):
        return rf"\sinh({self.k.formula(x, y)})"


@dataclass(frozen=True, repr=False)
class Difference(kc.Kernel):
    """A rule that says nothing about itself, and is no valid one."""

    a: kc.Kernel
    b: kc.Kernel

    def _gram(self, X, Y):
        return self.a.gram(X, Y) - self.b.gram(X, Y) / 10

    def formula(self, x="x", y="y"):
        return "a - b / 10"


X = np.linspace(0, 6, 15)[:, None]
Y = np.sin(X[:, 0]) + np.random.default_rng(0).normal(0, 0.05, 15)


def test_they_have_paths_values_and_gradients():
    k, twin = Sinh(2 * Cauchy(3)), 2 * kc.RationalQuadratic(3 / 2**0.5, 1).fixed("alpha")
    assert k.parameters == {"amplitude": 2, "width": 3}
    assert_allclose(k.gram(X), np.sinh(twin.gram(X)))
    assert_allclose(k.diag(X), np.sinh(2))
    W = np.outer(Y, Y)
    assert_allclose(k.gradient(X, W), twin.gradient(X, W * np.cosh(twin.gram(X))), 1e-7)


def test_the_process_fits_them_in_any_unit():
    k = 1.0 * Sinh(Cauchy(1))
    near, far = (kc.GaussianProcess(k, restarts=0).fit(unit * X, Y) for unit in (1, 1e8))
    assert np.abs(near.predict(X) - np.sin(X[:, 0])).max() < 0.1
    width = near.kernel_.parameters["width"]
    assert far.kernel_.parameters["width"] == pytest.approx(1e8 * width, rel=0.01)


def test_the_process_fits_a_rule_that_does_not_describe_itself():
    k = Difference(1.0 * kc.Gaussian(0.1), kc.Constant(0))
    model = kc.GaussianProcess(1.0 * k.fixed("a__amplitude"), restarts=0).fit(X, Y)
    assert np.abs(model.predict(X) - np.sin(X[:, 0])).max() < 0.1


def test_their_reasons_make_a_proof_that_says_whose_they_are():
    first, second, third = map(str, kc.check(Sinh(Cauchy(1)) * Cauchy(1)).proof)
    assert "average of Gaussian kernels (as the class Cauchy states" in first
    assert "sinh k₁(x, y) is a kernel by the sinh rule" in second and "not checked" in second
    assert "product rule" in third and "not checked" not in third


def test_no_reason_is_inherited_or_covers_a_part():
    class Heir(Cauchy):
        pass

    class Wrong(Sinh):
        def _combine(self, K):
            return K - 2

    points, G = [0.0, 1.0, 2.0], kc.Gaussian(1)
    assert kc.check(Sinh(Heir(1)), points).status == "undecided"
    assert kc.check(Wrong(G), points).status == "refuted"
    assert kc.check(Difference(G, 20 * G), points).status == "refuted"


def test_a_misspelt_natural_scale_is_named():
    class Misspelt(Cauchy):
        natural_scales = {"width": "lenght"}

    with pytest.raises(ValueError, match="natural scale of width.*'length'.*not 'lenght'"):
        kc.GaussianProcess(1.0 * Misspelt(1)).fit(X, Y)


def test_the_gradient_follows_the_parameters_however_tunable_lists_them():
    @dataclass(frozen=True, repr=False)
    class Affine(VectorKernel):
        slope: float
        offset: float
        tunable = ("offset", "slope")

        def _gram(self, X, Y):
            return self.slope * X @ Y.T + self.offset

        def _derivative(self, X, name):
            return self.slope * X @ X.T if name == "slope" else np.full((len(X),) * 2, self.offset)

    k = Affine(2, 5)
    assert list(k.parameters) == ["slope", "offset"]
    assert k.gradient([3], np.ones((1, 1))).tolist() == [2 * 9, 5]


def test_one_method_is_enough_for_a_diagonal_and_a_gradient():
    k = Cauchy(1)
    assert_allclose(k.diag(X), np.ones(len(X)))
    assert_allclose(k.gradient([0, 1], np.ones((2, 2))), [1])  # 2 · ∂/∂log w of w² / (w² + 1)


def test_the_prediction_of_several_targets_at_once():
    targets = np.column_stack([Y, Y**2, -Y])
    for k in Cauchy(1), kc.Gaussian(1):
        weights = np.linalg.solve(k.gram(X) + np.eye(len(X)), targets)
        assert_allclose(k._weighted_sum(X[:4], X, weights), k.gram(X[:4], X) @ weights)
