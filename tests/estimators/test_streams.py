"""`partial_fit` without bounds: the scale widens, and what was learned keeps its place."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from artsim import (
    ART2A,
    ARTMAP,
    SART,
    SFAM,
    FuzzyART,
    FuzzyARTMAP,
    FuzzyARTMAPRegressor,
    GaussianART,
    GaussianARTMAP,
    MahalanobisARTMAP,
)
from artsim.core.errors import InputError

X, y = load_iris(return_X_y=True)


def streamed(model, size):
    for start in range(0, len(X), size):
        model.partial_fit(X[start : start + size], y[start : start + size])
    return model


@pytest.mark.parametrize("size", [1, 10])
@pytest.mark.parametrize(
    "estimator", [SFAM, FuzzyARTMAP, GaussianARTMAP, MahalanobisARTMAP, FuzzyARTMAPRegressor]
)
def test_iris_in_file_order_is_learned(estimator, size):
    model = streamed(estimator(), size)
    assert model.score(X, y) > 0.95
    assert_array_equal(model.bounds_, [X.min(axis=0), X.max(axis=0)])


def test_gaussian_art_does_not_make_a_category_for_most_rows():
    assert streamed(GaussianART(), 10).n_categories_ < 35


def test_boxes_are_expressed_in_the_wider_scale_also_after_fit():
    model = FuzzyART(0.5).fit([[0], [4], [10]]).partial_fit([[40]])
    assert_array_equal(model.bounds_, [[0], [40]])
    assert_allclose(model.top_down_, [[0, 0.9], [0.25, 0.75], [1, 0]])


@given(st.integers(0, 10_000), st.sampled_from([FuzzyART, GaussianART, SART]))
def test_centres_stay_where_they_are_in_the_datas_units(seed, estimator):
    rng = np.random.default_rng(seed)
    first = rng.normal(size=(12, 3)) * [1, 0, 1000]
    model = estimator(max_categories=3).fit(first)
    before = model.cluster_centers_
    model.set_params(rho=1.0).partial_fit(5000 * rng.normal(size=(2, 3)))  # these fit nowhere
    assert_allclose(model.cluster_centers_[: len(before)], before, atol=1e-8)


@pytest.mark.parametrize("estimator", [GaussianARTMAP, MahalanobisARTMAP])
def test_a_far_row_changes_no_earlier_probability(estimator):
    model = estimator().fit(X, y)
    before = model.predict_proba(X)
    assert_allclose(model.partial_fit([[50, -40, 300, 9]], [3]).predict_proba(X)[:, :3], before, atol=1e-6)


def test_a_first_row_alone_does_not_fix_a_span_for_tiny_values():
    model = FuzzyART(0.9)
    for value in 5.001, 5.009, 5.0011:
        model.partial_fit([[value]])
    assert_allclose(model.cluster_centers_, [[5.00105], [5.009]])


def test_the_target_widens_too():
    model = FuzzyARTMAPRegressor(bounds=(0, 10)).partial_fit([[1], [2]], [10, 20])
    model.partial_fit([[8], [8.1]], [1000, 1010])
    assert_allclose(model.category_intervals_, [[10, 10], [20, 20], [1000, 1010]])


def test_given_bounds_never_widen():
    assert_array_equal(FuzzyART(bounds=(0, 10)).fit([[1]]).partial_fit([[30]]).bounds_, [[0], [10]])


@pytest.mark.parametrize(
    ("model", "first", "later"),
    [
        (ARTMAP(), [[2], [4]], [[3], [9]]),
        (ARTMAP(), [[5.001], [5.001]], [[5.001], [5.002]]),
        (ART2A(coding="lifted"), [[2], [4]], [[3], [9]]),
        (ART2A(), [[2, 1], [1, 4]], [[3, 1], [-1, 2]]),
    ],
)
def test_a_model_that_cannot_widen_asks_for_bounds_and_learns_nothing(model, first, later):
    before = model.partial_fit(first, [0, 1]).top_down_
    with pytest.raises(InputError, match=r"X\[1\] lies outside.*bounds="):
        model.partial_fit(later, [1, 2])
    assert_array_equal(model.top_down_, before)


def test_a_longer_row_has_a_direction_all_the_same():
    assert ART2A().fit([[2, 1], [1, 4]]).partial_fit([[200, 100]]).labels_.tolist() == [0]
