"""Bad points and arguments are refused, with the cause."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import kerncourse as kc
from kerncourse.config import blocks

G = kc.Gaussian(1)
REFUSAL = (ValueError, TypeError)


@pytest.mark.parametrize(
    "k", [G, kc.Linear(), kc.Periodic(1, 1), (2 * G + 1).normalized()], ids=repr
)
@pytest.mark.parametrize(
    ("X", "message"),
    [
        ([[1, 2], [3, np.nan]], r"Column 1 of X has a gap \(NaN\) in row 1"),
        ([1, None], "X has a gap"),
        (np.array([np.inf]), "X has infinity in row 0"),
        ([], "X has no rows"),
        (np.empty((3, 0)), "0 feature"),
        ([[1, 2], [3]], "differ in length"),
        (np.ones((2, 2, 2)), "flatten"),
        (["1", "2"], "holds text.*Spectrum"),
        (np.array(["ab"]), "holds text"),
        ("ab", r"one string.*\[X\]"),
        (3.0, "list or array of points, not float"),
        ({1, 2}, "list or array of points, not set"),
        (np.array([1j]), "Complex"),
        ([{}], "must hold numbers"),
        (csr_array(np.eye(2)), "toarray"),
        (np.array(["2020-01-01"], dtype="datetime64[D]"), "dates"),
        (pd.DataFrame({"a": [1, 2], "town": ["1", "Ulm"]}), "'town'.*'Ulm' in row 1"),
        (pd.DataFrame({"a": [1, 2], "mass": ["3", "1,5"]}), "'mass'.*'1,5'.*decimal comma"),
        (pd.DataFrame({"a": [1, 2], "age": pd.array([1, None], "Int64")}), "'age'.*gap"),
        (pd.DataFrame({"a": [1.5], "day": pd.to_datetime(["2020-01-01"])}), "'day'.*convert"),
    ],
)
def test_bad_points(k, X, message):
    with pytest.raises(REFUSAL, match=message):
        k.gram(X)


def test_the_message_names_the_argument():
    with pytest.raises(ValueError, match="^Y has a gap"):
        (G * G).gram([1], [np.nan])
    with pytest.raises(ValueError, match="^y has a gap"):
        G(1, np.nan)
    with pytest.raises(ValueError, match="^Column 1 of y has a gap"):
        G([1, 2], [1, np.nan])


def test_mismatched_sizes():
    with pytest.raises(ValueError, match="X have 2 features but those of Y have 1"):
        (2 * G).gram([[1, 2]], [1, 2])
    with pytest.raises(ValueError, match="3 features but there are 2 length_scales"):
        kc.ARD([1, 2]).diag([[1, 2, 3]])
    with pytest.raises(ValueError, match="must be a pair"):
        kc.tensor(G, G).gram([(1, 2, 3)])
    with pytest.raises(TypeError, match="component 2 of X holds text"):
        kc.direct_sum(G, G).gram([(1, "a")])
    with pytest.raises(ValueError, match="W must be 2 × 2"):
        G.gradient([1, 2], np.ones(2))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Gaussian(0)", "sigma must be positive"),
        ("Gaussian(float('nan'))", "sigma must be finite"),
        ("Gaussian('1')", "sigma must be a number"),
        ("Gaussian(True)", "sigma must be a number"),
        ("Gaussian.from_gamma(-1)", "gamma must be positive"),
        ("Polynomial(1.5)", "degree must be a whole number"),
        ("Polynomial(0)", "degree must be a whole number"),
        ("Polynomial(2, -1)", "c must be 0 or positive"),
        ("Constant(-0.5)", "c must be 0 or positive"),
        ("Sigmoid(1, float('inf'))", "theta must be finite"),
        ("ARD(1.0)", "one length for each input"),
        ("ARD([])", "one length for each input"),
        ("ARD([1, 0])", "length_scales must be positive"),
        ("Matern(1, 2)", "nu must be 0.5, 1.5 or 2.5"),
        ("RationalQuadratic(1, 0)", "alpha must be positive"),
        ("Periodic(1, -1)", "period must be positive"),
        ("-Linear()", r"negative factor \(amplitude\) -1 is"),
        ("Custom(3)", "function must be a function"),
        ("Linear().on(3)", "phi must be a function"),
        ("Linear() + min", "Custom"),
        ("Linear() * min", "Custom"),
        ("exp(2)", "k must be a kernel"),
        ("tensor(Linear(), min)", "k2 must be a kernel"),
        ("Custom(lambda x, y: None)(1, 2)", r"\(1, 2\) returned None.*one real number"),
        ("Custom(lambda x, y: 1j)(1, 2)", "one real number"),
        ("Custom(lambda x, y: x)(float('nan'), 2)", "returned nan"),
        ("Sigmoid(1, -1).normalized()(0, 0)", "negative"),
        ("set_config(max_gram_bytes=-1)", "max_gram_bytes"),
    ],
)
def test_bad_arguments(text, message):
    with pytest.raises(REFUSAL, match=message):
        eval(text, dict(vars(kc)))


def test_a_gram_matrix_above_the_limit_is_refused_before_any_work():
    with pytest.raises(MemoryError, match="30,000 × 30,000.*6.71 GiB.*4 GiB.*Nystroem"):
        kc.Custom(lambda x, y: pytest.fail("evaluated")).gram(range(30_000))


def test_the_limit_can_be_changed():
    before = kc.get_config()
    kc.set_config(max_gram_bytes=8 * 6)
    try:
        assert G.gram([1, 2], [1, 2, 3]).shape == (2, 3)
        assert list(blocks(5, 3)) == [slice(0, 2), slice(2, 4), slice(4, 6)]
        with pytest.raises(MemoryError):
            G.gram([1], range(7))
    finally:
        kc.set_config(**before)
