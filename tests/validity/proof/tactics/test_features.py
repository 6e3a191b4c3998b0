"""The feature maps that are proposed."""

import pytest

from kerncourse.validity.formulas.proof.tactics.features import (
    feature_map,
    few_features,
    many_features,
    one_feature,
    shifted,
)
from tests.validity.proof.letters import term, x, y
from tests.validity.proof.spaces import LINE


@pytest.mark.parametrize(
    ("tactic", "goal", "step"),
    [
        (one_feature, "sin(x) sin(y)", "outer: sin(x)"),
        (one_feature, "exp(x + y)", "outer: exp(x)"),
        (one_feature, "x y - x - y + 1", "outer: 1 − x"),
        (few_features, "4 x y", "outer: 2 x"),
        (few_features, "(x y + 1)^2", "features: 1; √2 x; x²"),
        (few_features, "2 x y + x + y + 1", "features: x; x + 1"),
        (few_features, "x y + 2 x + 2 y + 5", "features: 1; x + 2"),
        (few_features, "4 x y + 2 x + 2 y + 2", "features: √2 x; √2 (x + 1)"),
        (few_features, "cos(x - y)", "features: sin(x); cos(x)"),
        (few_features, "cosh(x + y)", "features: sinh(x); cosh(x)"),
        (few_features, "2 cos(x - y)^2 - 1", "features: 2 sin(x) cos(x); 1 − 2 cos(x)²"),
        (
            few_features,
            "4 cos(x - y)^3 - 3 cos(x - y)",
            "features: sin(x) − 4 sin(x) cos(x)²; 3 cos(x) − 4 cos(x)³",
        ),
        (few_features, "exp(2 (x + y)) + x y", "features: x; exp(2 x)"),
        (few_features, "sqrt(x y) + 1/(x y) | ℝ | x > 0", "features: 1/x; √x"),
        (few_features, "sqrt(x y)^3 | ℝ | x > 0", "outer: x^(3/2)"),
        (few_features, "x y + 1/((x^2 + 1) (y^2 + 1))", "features: x; 1/(x² + 1)"),
        (few_features, "c x y + 1 | ℝ | c >= 0", "features: 1; √c x"),
        (
            few_features,
            "c (x + 1) (y + 1) + 1 | ℝ | c >= 0",
            "features: √(c/(c + 1)) x; √(c + 1) (c x/(c + 1) + 1)",
        ),
        (few_features, "c x y + x + y + 1/c | ℝ | c > 0", "outer: √(1/c) (c x + 1)"),
        (few_features, "(x y + 1)^5", "features: 1; √5 x; √10 x²; √10 x³; √5 x⁴; x⁵"),
        (many_features, "(x y + 1)^6", "features: 1; √6 x; √15 x²; 2 √5 x³; √15 x⁴; √6 x⁵; x⁶"),
        (shifted, "exp(-abs(x - y)) + exp(-abs(x + y))", "shifted_features: exp(−|x − y|)/2"),
        (shifted, "exp(-abs(x - y)) - exp(-abs(x + y))", "shifted_features: exp(−|x − y|)/2"),
        (shifted, "abs(x + y) - abs(x - y)", "shifted_features: |x|/2 + |y|/2 − |x − y|/2"),
        (shifted, "k1(x, y) + k1(x, -y) + k1(-x, y) + k1(-x, -y)", "shifted_features: k₁(x, y)"),
        (shifted, "k1(x, y) - k1(x, 0) - k1(0, y) + k1(0, 0)", "shifted_features: k₁(x, y)"),
        (
            shifted,
            "k1(x, y) - k1(x, z) - k1(z, y) + k1(z, z) | ℝᵈ | z in R^d",
            "shifted_features: k₁(x, y)",
        ),
        (
            shifted,
            "3 exp(-abs(x - y)) - 3 exp(-abs(x) - abs(y))",
            "shifted_features: 3 exp(−|x − y|)",
        ),
    ],
)
def test_a_tactic_proposes_the_step_to_its_goal(first_step, tactic, goal, step):
    assert first_step(tactic, goal) == step


@pytest.mark.parametrize(
    ("text", "rank"),
    [
        ("(x + 1)**9*(y + 1)**9 + 1", 2),
        ("8*cos(x - y)**4 - 8*cos(x - y)**2 + 1", 2),  # this is cos 4(x − y)
        ("cos(x - y)**4 - 1/4", 5),
        ("sinh(x)*sinh(y) + cosh(2*x + 2*y)", 3),
    ],
)
def test_there_are_as_many_features_as_the_kernel_has_rank(text, rank):
    kernel = term(text)
    phi = feature_map(kernel, LINE, most=40)
    inner_product = sum(h.subs(x, 0.3) * h.subs(x, 0.8) for h in phi)
    assert len(phi) == rank
    assert float(inner_product) == pytest.approx(float(kernel.subs({x: 0.3, y: 0.8})))


@pytest.mark.parametrize(
    "text",
    [
        "x + y",
        "x*y - 1",
        "x*y + 2*x + 2*y + 3",
        "c*x*y",
        "c**2*x*y + x + y + 1",
        "cos(x + y)",
        "exp(x*y)",
        "cos(x*y)",
        "1/(1 + x**2*y**2)",
    ],
)
def test_no_features_are_found_where_no_finite_list_exists(text):
    assert feature_map(term(text), LINE, most=40) == ()


def test_at_most_40_features_are_proposed():
    def proposals(count):
        return list(many_features(sum((x * y) ** n for n in range(count)), LINE, None))

    assert [len(proposal.data) for proposal in proposals(40)] == [40]
    assert proposals(41) == []
