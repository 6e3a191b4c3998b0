"""What both classifiers promise as scikit-learn estimators."""

import pickle
import warnings
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_circles
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import kerncourse as kc
from kerncourse.models.classifier import read_labels

X, Y = make_circles(60, factor=0.4, noise=0.08, random_state=0)


@pytest.fixture(
    params=[kc.SVM, partial(kc.Pegasos, steps=1000, random_state=0)], ids=["SVM", "Peg"]
)
def make(request):
    return request.param


@parametrize_with_checks([kc.SVM(), kc.Pegasos(steps=1000)])
def test_estimator_checks(estimator, check):
    check(estimator)


def test_a_grid_search_really_varies_the_kernel(make):
    pipeline = make_pipeline(StandardScaler(), make(kc.Gaussian(50.0)))
    path = f"{pipeline.steps[1][0]}__kernel__sigma"
    search = GridSearchCV(pipeline, {path: [100.0, 0.7]}, cv=3).fit(X, Y)
    wide, narrow = search.cv_results_["mean_test_score"]
    assert wide < 0.7 and narrow == 1
    assert search.best_estimator_[-1].kernel_ == kc.Gaussian(0.7)


def test_strings_are_searched_over_and_pickled(make):
    words, y = ["abab", "baba", "ababab", "aabb", "bbaa", "aaabbb"], ["mix"] * 3 + ["run"] * 3
    search = GridSearchCV(make(kc.Spectrum(1)), {"kernel__q": [1, 3]}, cv=3).fit(words, y)
    model = pickle.loads(pickle.dumps(search.best_estimator_))
    assert model.kernel_ == kc.Spectrum(3)
    assert model.predict(["bababa", "aaaabbbb"]).tolist() == ["mix", "run"]


@pytest.mark.parametrize("names", [(False, True), ("in", "out"), (-7, 3), (2.0, 5.0), ("nan", "z")])
@pytest.mark.parametrize("box", [list, np.array, partial(pd.Series, dtype=object), pd.Categorical])
def test_any_labels(make, names, box):
    y = [names[c] for c in Y]
    assert make().fit(X, box(y)).predict(X).tolist() == y


@pytest.mark.parametrize(
    ("y", "message"),
    [
        ([1, 1, 1], "only one class, 1"),
        ([0, 1], "3 points but y has 2"),
        ([0, 1, np.nan], "nan in row 2"),
        (["a", np.nan, "b"], "nan in row 1"),
        (["a", None, "b"], "None in row 1"),
        ([0, 0.5, 1], "continuous.*0.5 in row 1"),
        (["a", 1, 1], "mixes strings"),
    ],
)
def test_bad_labels(make, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make().fit(X[:3], y)


def test_labels_that_look_like_a_quantity_are_reported(make):
    with pytest.warns(UserWarning, match="21 classes for 21 points"):
        make().fit(X[:21], range(21))


def test_a_plain_function_is_pointed_to_custom(make):
    with pytest.raises(TypeError, match="kc.Custom"):
        make(np.dot).fit(X, Y)


def test_a_failed_fit_changes_nothing(make):
    k = kc.Polynomial(2, 1.0)
    model, huge = make(k), np.full((4, 3), 1e200)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(huge, list("abab"))
    with pytest.raises(NotFittedError):
        model.predict(X)

    before = model.fit(X, Y).decision_function(X)
    with pytest.raises(ValueError, match="overflows"):
        model.fit(huge, list("abab"))
    np.testing.assert_array_equal(model.decision_function(X), before)
    assert model.classes_.tolist() == [0, 1] and model.kernel is k
    assert k == kc.Polynomial(2, 1.0) and (huge == 1e200).all()


def test_a_new_fit_forgets_the_old_one(make):
    model = make().fit(X, Y).set_params(kernel=kc.Spectrum(1)).fit(["a", "b"], [0, 1])
    assert not hasattr(model, "n_features_in_")


def test_the_model_keeps_its_own_copy_of_the_points(make):
    points = X.copy()
    model = make().fit(points, Y)
    points[:] = 0
    assert model.score(X, Y) == 1


def test_prediction_stays_below_the_gram_limit(make, limit_entries):
    model = make().fit(X, Y)
    whole = model.decision_function(X)
    limit_entries(60)
    np.testing.assert_allclose(model.decision_function(X), whole)


def test_pegasos_fits_below_the_gram_limit(limit_entries):
    model = kc.Pegasos(steps=150, random_state=0)
    whole = model.fit(X, Y).alpha_
    limit_entries(60)
    np.testing.assert_array_equal(model.fit(X, Y).alpha_, whole)


@pytest.mark.parametrize("size", [40, 600])
def test_an_indefinite_kernel_is_reported(make, size):
    points, y = make_circles(size, factor=0.4, noise=0.08, random_state=0)
    with pytest.warns(UserWarning, match="indefinite") as caught:
        make(kc.Sigmoid(0.5, 0)).fit(points, y)
    assert caught[0].filename == __file__


def test_an_asymmetric_kernel_is_refused(make):
    k = kc.Custom(lambda x, y: np.exp(-((x - y) ** 2).sum()) + 0.01 * (x[0] - y[0]))
    with pytest.raises(ValueError, match="not symmetric"):
        make(k).fit(X[:20], Y[:20])


def test_a_point_on_the_boundary_goes_to_the_first_class():
    model = kc.SVM(kc.Linear()).fit([[-1], [1]], ["a", "b"])
    assert model.decision_function([[0]]) == 0
    assert model.predict([[-1e-9], [0], [1e-9]]).tolist() == ["a", "a", "b"]


@pytest.mark.parametrize(
    ("classes", "points", "reported"), [(20, 20, False), (21, 41, True), (21, 42, False)]
)
def test_over_twenty_classes_with_under_two_points_each_look_like_a_quantity(
    classes, points, reported
):
    with warnings.catch_warnings(record=True, action="always") as caught:
        read_labels(np.arange(points) % classes, points)
    assert len(caught) == reported


def test_only_more_than_two_classes_need_room_for_a_table_of_coefficients(limit_entries):
    limit_entries(6)
    names, classes = read_labels(list("babbab"), 6)
    assert (names.tolist(), classes.tolist()) == (["a", "b"], [1, 0, 1, 1, 0, 1])
    with pytest.raises(MemoryError, match="3 × 6 table of coefficients.*y has 3 classes"):
        read_labels(list("abcabc"), 6)
