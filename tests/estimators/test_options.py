"""The order, the suggested vigilance, starting weights, the strict test, best matches and clusters."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score

from artsim import ART1, SFAM, DualVigilanceART, FuzzyART, FuzzyARTMAP, FuzzyARTMAPRegressor, estimators
from artsim.core.errors import InputError
from artsim.estimators.from_run import estimator_of
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.given_weights import continued, with_given
from artsim.sim.navigation import frame_at
from artsim.sim.training import compute

BLOBS = generate("blobs", 120, 2, 4, 0.03)
X, y = BLOBS.values, BLOBS.classes


def test_labels_belong_to_the_rows_as_given_whatever_the_order():
    order = np.random.default_rng(3).permutation(120)
    by_hand = FuzzyART(0.9).fit(X[order])
    model = FuzzyART(0.9, order="shuffle", random_state=3).fit(X)
    assert model.labels_[order].tolist() == by_hand.labels_.tolist()
    assert np.array_equal(model.top_down_, by_hand.top_down_)


def test_a_classifier_keeps_each_row_with_its_class():
    assert SFAM(order="nearest").fit(X, y).score(X, y) == 1


def test_auto_finds_the_blobs_and_keeps_its_vigilance_for_later_calls():
    model = pickle.loads(pickle.dumps(FuzzyART("auto", order="nearest").fit(X)))
    assert adjusted_rand_score(y, model.predict(X)) == 1
    assert model.rho == "auto"
    rho = model.rho_
    assert FuzzyART(rho, order="nearest").fit_predict(X).tolist() == model.labels_.tolist()
    assert model.partial_fit([[0.5, 0.5]]).rho_ == rho


def test_a_stream_takes_its_vigilance_from_the_first_batch():
    assert FuzzyART("auto").partial_fit(X).rho_ == FuzzyART("auto").fit(X).rho_
    assert SFAM("auto").partial_fit(X, y).rho_ == SFAM("auto").fit(X, y).rho_


def test_the_score_of_a_row_is_its_best_match():
    model = FuzzyART(0.8).fit([[0.1, 0.1], [0.3, 0.2], [0.9, 0.9]])
    assert model.score_samples([[0.2, 0.15], [0.9, 0.5], [9, 9]]) == pytest.approx([0.85, 0.8, 0])


@pytest.mark.parametrize("name", [name for name in estimators.__all__ if not name.startswith("Own")])
def test_every_estimator_scores_rows_from_0_to_1(name):
    rows = X > 0.5 if name == "ART1" else X
    scores = getattr(estimators, name)(epochs=1).fit(rows, y).score_samples(rows)
    assert scores.shape == (120,)
    assert scores.min() >= 0
    assert 0.5 < scores.max() <= 1


def test_a_strict_test_resets_an_equal_match():
    rows = [[1, 1, 1, 0, 0], [1, 1, 1, 1, 1]]
    assert ART1(0.6, epochs=1).fit_predict(rows).tolist() == [0, 0]
    assert ART1(0.6, epochs=1, strict=True).fit_predict(rows).tolist() == [0, 1]


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
def test_learning_goes_on_from_init(method):
    first = FuzzyART(0.85, epochs=1).fit(X[:60])
    second = getattr(FuzzyART(0.85, epochs=1, init=list(first.top_down_)), method)(X[60:])
    assert np.array_equal(second.top_down_, FuzzyART(0.85, epochs=1).fit(X).top_down_)


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize("estimator", [SFAM, FuzzyARTMAP])
def test_a_classifier_starts_from_categories_of_other_classes(estimator, method):
    model = estimator(init=[[0.1, 0.8], [0.4, 0.5]], init_y=["low", "half"])
    getattr(model, method)([[0.9], [1.0]], ["high", "high"])
    assert model.predict([[0.15], [0.45], [0.95]]).tolist() == ["low", "half", "high"]
    model.partial_fit([[0.7]], ["above"])
    assert model.predict([[0.15], [0.45], [0.7], [0.95]]).tolist() == ["low", "half", "above", "high"]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (FuzzyART(init=[[0.5, 0.5]]), "must have 4"),
        (FuzzyART(init="box"), "rows of numbers"),
        (SFAM(init=[[0, 0, 0, 0]]), "go together"),
        (FuzzyARTMAPRegressor(init=[[0, 0, 0, 0]]), "regressor cannot start"),
        (SFAM(init_y=[1]), "go together"),
    ],
)
def test_wrong_starting_weights_are_named(model, message):
    with pytest.raises(InputError, match=message):
        model.fit(X, y)


def test_the_estimator_of_a_run_keeps_given_weights_of_both_kinds():
    rows = [[0, 0, 1, 1], [1, 0, 0, 0]]
    experiment = Experiment.of(Dataset.of(rows), L=2, rho=0.7)
    given = with_given(experiment, [[1, 0, 0, 0], [0, 0, 0, 1]], [[0.67, 0, 0, 0], [0, 0, 0, 0.67]])
    model = pickle.loads(pickle.dumps(estimator_of(compute(given))))
    assert model.bottom_up_[1].tolist() == [0, 0, 0, 0.67]
    assert model.predict(rows).tolist() == clone(model).fit_predict(rows).tolist() == [2, 0]


def test_the_estimator_of_a_continued_run_keeps_its_classes():
    data = Dataset.of(X, class_names=("d", "c", "a", "b"), classes=y)
    run = compute(Experiment.of(data, MODELS["fuzzy-artmap"]))
    model = estimator_of(compute(continued(frame_at(run, len(run)))))
    names = np.array(data.class_names)[y]
    assert model.score(X, names) == clone(model).fit(X[:3], names[:3]).score(X, names) == 1


def test_dual_vigilance_labels_clusters():
    rows = [[0.1, 0.1], [0.2, 0.15], [0.4, 0.2], [0.9, 0.8], [0.6, 0.3], [0.45, 0.25]]
    model = DualVigilanceART(0.9, rho_low=0.78, epochs=1).fit(rows)
    assert model.labels_.tolist() == [0, 0, 0, 1, 0, 0]
    assert (model.n_categories_, model.n_clusters_, model.category_clusters_.tolist()) == (4, 2, [0, 0, 1, 0])
    assert model.predict([[0.6, 0.35], [0.85, 0.8], [0, 1]]).tolist() == [0, 1, -1]
    assert model.partial_fit([[0.9, 0.5], [0, 1]]).labels_.tolist() == [1, 2]


def test_dual_vigilance_suggests_both_thresholds():
    moons = generate("moons", 400, 1, 2, 0.02)
    model = DualVigilanceART("auto", order="nearest").fit(moons.values)
    assert adjusted_rand_score(moons.classes, model.predict(moons.values)) == 1
    assert 0.85 < model.rho_low_ < model.rho_
