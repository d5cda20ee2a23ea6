"""The estimator of a run answers as the run's network does."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import artsim
from artsim.core.errors import InputError
from artsim.estimators.from_run import estimator_of
from artsim.models import MODELS, load_model
from artsim.models.own.base import DEFINED
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out
from artsim.sim.training import compute

BLOBS = generate("blobs", 60, 0, 3, 0.1)
NAMES = ("pike", "carp", "eel")  # not sorted
FISH = Dataset.of(
    BLOBS.values * [50, 9000], feature_names=["cm", "g"], class_names=NAMES, classes=BLOBS.classes
)
NEW = pd.DataFrame(generate("uniform", 40, 1).values * [50, 9000], columns=["cm", "g"])


class Nearest(artsim.Model):
    rho = 0.8

    def match(self, x, w):
        return 1 - np.abs(x - w).max()

    def learn(self, x, w):
        return w


OWN = load_model(Nearest).alternatives.kinds.values()


@pytest.mark.parametrize(
    "kind", [kind for kind in (*MODELS.values(), *OWN) if not kind.needs_bits], ids=lambda kind: kind.name
)
def test_it_answers_new_rows_as_the_run_does(kind, monkeypatch):
    monkeypatch.setitem(DEFINED, "own:Nearest", Nearest)  # other tests empty that table
    run = compute(hold_out(Experiment.of(FISH, kind), 0.3 if kind.teacher else 0).edited(epochs=2))
    estimator = pickle.loads(pickle.dumps(estimator_of(run)))
    if kind.teacher:
        expected = [(*NAMES, None)[label] for label in run.network.predict(NEW.to_numpy())]
        assert estimator.classes_.tolist() == sorted(NAMES)
    else:
        expected = np.maximum(run.network.cluster_labels(run.network.classify(NEW.to_numpy())), -1).tolist()
    assert estimator.predict(NEW).tolist() == expected
    assert estimator.feature_names_in_.tolist() == ["cm", "g"]


def test_it_goes_on_learning_and_leaves_the_run_alone():
    run = compute(Experiment.of(FISH, MODELS["fuzzy-artmap"]))
    weights = run.network.weights.copy()
    estimator = estimator_of(run).partial_fit(NEW, ["dace"] * 40)
    assert set(estimator.predict(NEW)) >= {"dace"}
    assert np.array_equal(run.network.weights, weights)


def test_its_clone_repeats_the_run():
    run = compute(Experiment.of(FISH, rho=0.6, beta=0.5).edited(epochs=3))
    assert clone(estimator_of(run)).fit_predict(FISH.values).tolist() == run.labels.tolist()


@pytest.mark.parametrize(
    ("names", "given", "classes"),
    [
        (("10", "9", "2"), None, [2, 9, 10]),
        (("01", "1", "2"), None, ["01", "1", "2"]),
        (NAMES, [3.0, 1, 2], [1, 2, 3]),
    ],
)
def test_classes_are_the_callers_or_else_whole_numbers_or_text(names, given, classes):
    run = compute(Experiment.of(replace(FISH, class_names=names), MODELS["sfam"]))
    assert estimator_of(run, given).classes_.tolist() == classes


def test_a_continuous_target_gives_a_regressor():
    data = replace(FISH, class_names=("0.5", "10", "20"))
    estimator = estimator_of(compute(Experiment.of(data, MODELS["fuzzy-artmap"])))
    answers = estimator.predict(pd.DataFrame(FISH.values, columns=NEW.columns))
    assert answers == pytest.approx(np.array([0.5, 10, 20])[FISH.classes])


def test_a_model_without_an_estimator_says_so():
    run = compute(Experiment.of(Dataset.of([[1, 0]]), MODELS["art1-continuous"]))
    with pytest.raises(InputError, match="has no estimator"):
        estimator_of(run)
