"""A profile is called completely monotone only if its derivatives alternate in sign."""

import pytest

from kerncourse.validity.formulas.proof.profiles.monotone import completely_monotone
from tests.validity.proof.letters import term
from tests.validity.proof.spaces import LINE, words


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/u", "The power 1/u is completely monotone"),
        ("(a + b*u)**(-c**2)", "each derivative turns its sign"),
        ("3/u", "So is the positive multiple 3/u."),
        ("1/u + 1", "So is the sum"),
        ("exp(-u)/u", "So is the product"),
        ("exp(1 - a*u)", "since the derivative a of"),
        ("exp(-sqrt(u))", "since the derivative 1/(2 √u) of √u is."),
        ("(1 + u**(1/3))**-2", "By the chain rule"),
        ("1/cosh(sqrt(u))", "By Euler's product"),
        ("cosh(c*sqrt(u))**-a", "By Euler's product"),
        ("log(1 + 1/u)", "As 1/(u (u + 1)) is minus the derivative of"),
        # The Matérn profiles of smoothness 3/2 and 5/2, as functions of the squared distance.
        ("(1 + sqrt(u))*exp(-sqrt(u))", "As exp(−√u)/2 is minus the derivative of"),
        ("(3 + 3*sqrt(u) + u)*exp(-sqrt(u))", "As exp(−√u)/4 is minus the derivative of"),
    ],
)
def test_a_completely_monotone_function_gets_its_reason(text, reason):
    assert reason in words(completely_monotone(term(text), LINE))


@pytest.mark.parametrize(
    "text",
    [
        # g has no value somewhere, for some parameters.
        "1/(u - 1)",
        "(u - 1)**-2",
        "(1 - u)**-2",
        "1/u + 1/c**2",
        "1/cosh(sqrt(u)/c)",
        # g < 0.
        "-1/u",
        "c/u",
        "exp(-u) - 1/100",
        "-log(u)",
        "1/(-1 - u)",
        # g′ > 0.
        "sqrt(u)",
        "u**c",
        "exp(u)",
        "cosh(sqrt(u))",
        "1 + u",
        "u*exp(-u)",
        "(1 + exp(-u))**-1",
        "(1 + 2*sqrt(u))*exp(-sqrt(u))",
        # g″ < 0.
        "1/cosh(u)",
        "exp(-u**2)",
        "1/(1 + u**2)",
        "(1 + u)**-u",
        "cosh(sqrt(u))**-u",
    ],
)
def test_a_function_with_a_derivative_of_the_wrong_sign_gets_none(text):
    assert completely_monotone(term(text), LINE) is None


def test_a_part_is_explained_once_and_before_its_use():
    text = words(completely_monotone(term("exp(-u)/u + 1/u"), LINE))
    assert text.count("The power 1/u") == 1
    assert text.index("The power 1/u") < text.index("So is the product") < text.index("the sum")


def test_three_derivatives_are_taken_and_no_more():
    """The Matérn profile of smoothness k + 1/2 takes k to reach exp(−√u), which takes one more."""
    assert completely_monotone(term("(3 + 3*sqrt(u) + u)*exp(-sqrt(u))"), LINE) is not None
    assert (
        completely_monotone(term("(15 + 15*sqrt(u) + 6*u + u**(3/2))*exp(-sqrt(u))"), LINE) is None
    )
