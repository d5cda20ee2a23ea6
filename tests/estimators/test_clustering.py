"""fit, partial_fit and predict, against answers worked by hand."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError

from artsim import ART1, ART2, ART2A, ART3, SART, FuzzyART, GaussianART
from artsim.core.errors import InputError


def bits(text):
    return np.array([list(map(int, row)) for row in text.split()])


SLIDES = bits("1100001 0011110 1011110 0001110 1101110")
POINTS = [[0, 0], [4, 40], [7, 70]]
BOUNDS = (0, [10, 100])


@pytest.mark.parametrize(
    "X",
    [
        SLIDES.tolist(),
        *(SLIDES.astype(dtype) for dtype in (bool, np.uint8, np.int8, np.float32, object)),
        np.asfortranarray(SLIDES == 1),
        2 * SLIDES - 1,
        pd.DataFrame(SLIDES == 1),
        pd.DataFrame(SLIDES).astype({0: bool, 1: "Int64"}),
    ],
)
def test_the_slides_example_in_any_container(X):
    model = ART1().fit(X)
    assert model.labels_.tolist() == model.predict(X).tolist() == [0, 1, 2, 1, 2]
    assert (model.n_categories_, model.n_epochs_, model.n_iter_, model.stable_) == (3, 3, 3, True)
    assert_array_equal(model.top_down_, bits("1100001 0001110 1001110"))
    assert_allclose(model.bottom_up_.max(axis=1), [1 / 3.5, 1 / 3.5, 1 / 4.5])


def test_epochs_are_exact():
    once, often = ART1(epochs=1).fit(SLIDES), ART1(epochs=7).fit(SLIDES)
    assert (once.labels_.tolist(), once.stable_) == ([0, 1, 1, 1, 2], False)
    assert (often.n_epochs_, often.stable_) == (7, True)


@pytest.mark.parametrize("method", ["fit", "partial_fit", "predict"])
@pytest.mark.parametrize("row", [[1, 0, 0.5], [1, 0, -1], np.array([1, 0, 255], np.uint8)])
def test_art1_refuses_other_values(method, row):
    with pytest.raises(InputError, match="only 0 and 1"):
        getattr(ART1().fit([[1, 0, 1]]), method)([row])


def test_every_reason_for_no_category_is_minus_one():
    assert ART1(max_categories=1).fit_predict(bits("10 00 01")).tolist() == [0, -1, -1]
    assert FuzzyART(complement=False).fit([[0.5]]).predict([[0.5], [0], [2]]).tolist() == [0, -1, -1]


def test_a_network_without_categories_works():
    model = ART1().fit([[0, 0]])
    assert model.top_down_.shape == (0, 2)
    assert model.predict([[1, 0]]).tolist() == [-1]


def test_boxes_are_in_the_unit_cube_and_centres_in_the_datas_units():
    model = FuzzyART(0.5, bounds=BOUNDS).fit(POINTS)
    assert model.labels_.tolist() == [0, 0, 1]
    assert_allclose(model.top_down_, [[0, 0, 0.6, 0.6], [0.7, 0.7, 0.3, 0.3]])
    assert_allclose(model.cluster_centers_, [[2, 20], [7, 70]])
    assert_array_equal(model.bounds_, [[0, 0], [10, 100]])


@pytest.mark.parametrize("estimator", [SART, GaussianART])
def test_a_mean_is_a_centre(estimator):
    model = estimator(bounds=BOUNDS).fit([[1, 10], [1.1, 12], [9, 80]])
    assert_allclose(model.cluster_centers_, [[1.05, 11], [9, 80]])


@pytest.mark.parametrize("estimator", [ART2, ART2A, ART3])
def test_the_angular_models_cluster_by_direction(estimator):
    model = estimator(bounds=(0, 10))
    assert model.fit_predict([[2, 1], [1, 4], [8, 4], [2, 8]]).tolist() == [0, 1, 0, 1]
    assert model.predict([[4, 2], [0, 0]]).tolist() == [0, -1]


@pytest.mark.parametrize("estimator", [ART2, ART2A, ART3])
def test_a_lifted_template_stands_for_a_point(estimator):
    model = estimator(0.999, coding="lifted", bounds=BOUNDS).fit([[1, 20], [9, 70]])
    assert_allclose(model.cluster_centers_, [[1, 20], [9, 70]])


def test_the_complement_is_no_part_of_a_mean():
    model = SART(similarity="fuzzy", complement=True, bounds=BOUNDS).fit([[1, 10], [1.1, 12], [9, 80]])
    assert_allclose(model.cluster_centers_, [[1.05, 11], [9, 80]])


def test_corners_directions_and_bits_have_no_centres():
    assert not hasattr(ART2A().fit(POINTS), "cluster_centers_")
    assert not hasattr(FuzzyART(complement=False).fit(POINTS), "cluster_centers_")
    assert not hasattr(ART1().fit(SLIDES), "cluster_centers_")


def test_predict_judges_by_true_distance_and_learns_nothing():
    model = FuzzyART(0.75).fit([[0], [10]])
    assert model.predict([[12], [13], [-2], [5]]).tolist() == [1, -1, 0, -1]
    assert model.top_down_.tolist() == [[0, 1], [1, 0]]


def test_no_array_is_shared_with_the_caller():
    X = np.array([[0.25], [1.0]])
    model = FuzzyART().fit(X)
    X[:] = model.top_down_[:] = model.bounds_[1][:] = 9
    assert model.predict([[0.25], [1]]).tolist() == [0, 1]


def test_a_data_frames_columns_are_checked():
    frame = pd.DataFrame(POINTS, columns=["x", "y"])
    model = FuzzyART().fit(frame)
    assert model.feature_names_in_.tolist() == ["x", "y"]
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["y", "x"]])


def test_a_failed_fit_leaves_no_stale_weights():
    model = ART1().fit(SLIDES)
    with pytest.raises(InputError):
        model.fit([[0.5, 1]])
    with pytest.raises(NotFittedError):
        model.predict([[0, 1]])


def test_row_by_row_is_the_slides_first_epoch():
    model = ART1()
    assert [model.partial_fit([row]).labels_[0] for row in SLIDES] == [0, 1, 1, 1, 2]
    assert_array_equal(model.top_down_, bits("1100001 0001110 1101110"))


def test_a_new_vigilance_is_used_by_the_next_test():
    model = FuzzyART(0.9).partial_fit([[0.1]])
    assert model.predict([[0.4]]).tolist() == [-1]
    assert model.set_params(rho=0.6).predict([[0.4]]).tolist() == [0]
    assert model.set_params(rho=0.8).partial_fit([[0.4]]).labels_.tolist() == [1]


@pytest.mark.parametrize("method", ["partial_fit", "predict"])
@pytest.mark.parametrize(
    ("estimator", "name", "value"),
    [
        (FuzzyART, "complement", False),
        (FuzzyART, "bounds", (0, 500)),
        (SART, "similarity", "fuzzy"),
        (ART2, "delta", 0.8),
        *((estimator, "coding", "lifted") for estimator in (ART2, ART2A, ART3)),
    ],
)
def test_a_change_of_the_weights_meaning_needs_a_new_fit(method, estimator, name, value):
    model = estimator().fit(POINTS).set_params(rho=0.5, **{name: value})
    with pytest.raises(InputError, match=f"Changing {name} would"):
        getattr(model, method)(POINTS)
    getattr(model.fit(POINTS), method)(POINTS)


def test_threads_predict_at_once():
    batches = np.random.default_rng(0).random((8, 5000, 4))
    model = FuzzyART(0.85, epochs=1).fit(batches[0])
    with ThreadPoolExecutor(4) as threads:
        assert_array_equal(list(threads.map(model.predict, batches)), list(map(model.predict, batches)))
