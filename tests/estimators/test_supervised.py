"""The classifiers and the regressor."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from artsim import ARTMAP, SFAM, FuzzyARTMAP, FuzzyARTMAPRegressor, GaussianARTMAP, MahalanobisARTMAP
from artsim.core.errors import InputError
from tests.models.teaching import circle

CLASSIFIERS = [ARTMAP, FuzzyARTMAP, SFAM, GaussianARTMAP, MahalanobisARTMAP]
EVERY_CLASSIFIER = pytest.mark.parametrize("estimator", CLASSIFIERS)


@pytest.mark.parametrize(
    ("estimator", "accuracy", "categories"),
    list(zip(CLASSIFIERS, (0.9425, 0.923, 0.923, 0.97, 0.9725), (29, 23, 23, 32, 15), strict=True)),
)
def test_reference_scores(estimator, accuracy, categories):
    X, y, X_test, y_test = circle(0)
    model = estimator(epochs=1).fit(X, y)
    assert (model.score(X_test, y_test), model.n_categories_) == (accuracy, categories)


@EVERY_CLASSIFIER
@given(seed=st.integers(0, 999), batch=st.integers(1, 7))
def test_a_stream_whose_classes_come_late_learns_what_one_pass_does(estimator, seed, batch):
    rng = np.random.default_rng(seed)
    X, y = rng.random((12, 2)), rng.choice(["pike", "carp", "trout", "eel"], 12)
    whole, stream = estimator(epochs=1).fit(X, y), estimator()
    for start in range(0, 12, batch):
        stream.partial_fit(X[start : start + batch], y[start : start + batch])
    assert_array_equal(stream.top_down_, whole.top_down_)
    assert_array_equal(stream.category_classes_, whole.category_classes_)
    assert_array_equal(stream.predict_proba(X), whole.predict_proba(X))


def test_classes_may_be_listed_ahead():
    model = FuzzyARTMAP().partial_fit([[0.5]], [7], classes=[9, 3, 7])
    assert (model.classes_.tolist(), model.predict_proba([[0.2]]).tolist()) == ([3, 7, 9], [[0, 1, 0]])


def test_text_and_numbers_are_not_mixed():
    model = SFAM().fit([[0.1], [0.9]], [1, 2])
    for method in model.partial_fit, model.score:
        with pytest.raises(ValueError, match="Mix of label"):
            method([[0.5]], ["1"])
    assert model.classes_.tolist() == [1, 2]


@EVERY_CLASSIFIER
def test_dont_know_is_none_and_never_the_class_minus_one(estimator):
    model, X = estimator(0.9).fit([[0.1], [0.9]], [-1, 1]), [[0.1], [0.4], [0.9]]
    assert (model.predict(X).tolist(), model.predict(X).dtype.kind) == ([-1, -1, 1], "i")
    model.set_params(prediction="cautious")
    assert model.predict(X).tolist() == [-1, None, 1]
    assert model.predict_proba(X).tolist() == [[1, 0], [0, 0], [0, 1]]
    assert model.score(X, [-1, -1, 1], sample_weight=[1, 2, 1]) == 0.5


def test_gaussian_probabilities_are_summed_evidence():
    model = GaussianARTMAP().fit(
        [(0.2, 0.2), (0.4, 0.3), (0.5, 0.45), (0.35, 0.3), (0.55, 0.4)], list("AABBB")
    )
    assert_allclose(model.predict_proba([(0.3, 0.25), (0.4, 0.35)])[:, 0], [0.7642, 0.3486], atol=5e-5)


def test_conflicts_are_counted():
    assert SFAM().fit([[0.5]] * 3, list("ABB")).n_conflicts_ == 2


@pytest.mark.parametrize(
    ("model", "X", "bits"),
    [
        (ARTMAP(), [[0, 1], [1, 0]], 4),
        (ARTMAP(), [[-1, 1], [1, -1]], 4),
        (ARTMAP(), [[0, 1], [0.5, 0]], 128),
        (ARTMAP(bounds=(0, 9)), [[0, 1], [1, 0]], 128),
        (ARTMAP(levels=3), [[0, 1], [1, 0]], 12),
    ],
)
def test_artmaps_levels_follow_the_data(model, X, bits):
    assert model.fit(X, [0, 1]).top_down_.shape == (2, bits)
    assert model.partial_fit(X[:1], [0]).predict(X).tolist() == [0, 1]


def test_a_stream_that_began_as_bits_is_not_silently_rounded():
    with pytest.raises(InputError, match="with levels set"):
        ARTMAP().partial_fit([[0, 1]], [0]).partial_fit([[0.3, 0.6]], [1])
    SFAM().partial_fit([[0, 1]], [0]).partial_fit([[0.3, 0.6]], [1])


def test_another_thermometer_needs_a_new_fit():
    model = ARTMAP(levels=4).fit([[0.5]], [0]).set_params(levels=8, complement=False)  # as many bits
    with pytest.raises(InputError, match="Changing levels and complement would"):
        model.predict([[0.5]])


def test_the_regressor_answers_the_middle_of_an_interval():
    X, y = [[0.1], [0.2], [0.8], [0.5], [0.6]], [0.1, 0.2, 0.9, 0.8, 0.3]
    whole = FuzzyARTMAPRegressor(rho_b=0.85, epochs=1).fit(X, y)
    stream = FuzzyARTMAPRegressor(rho_b=0.85).partial_fit(X[:3], y[:3]).partial_fit(X[3:], y[3:])
    for model in whole, pickle.loads(pickle.dumps(stream)):
        assert_allclose(model.predict([[0.15], [0.7], [0.6]]), [0.15, 0.85, 0.3])
        assert_allclose(model.category_intervals_, [(0.1, 0.2), (0.8, 0.9), (0.3, 0.3)])


def test_the_regressor_works_in_the_targets_units_and_beyond_them():
    model = FuzzyARTMAPRegressor(0.9, prediction="cautious").fit([[0], [1]], [100, 300])
    assert_allclose(model.partial_fit([[0.5]], [900]).predict([[0], [0.25], [0.5]]), [100, np.nan, 900])
