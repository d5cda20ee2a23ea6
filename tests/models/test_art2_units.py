"""ARTMAP with an ART2 module for ARTa."""

import pickle

import numpy as np
import pytest
from sklearn.datasets import load_iris

from artsim import ARTMAP
from artsim.core.errors import InputError
from artsim.sim.training import compute
from tests.models.teaching import labelled
from tests.sim.support import searches, set_up


def test_a_wrong_class_raises_vigilance_to_art2s_match():
    rows = labelled([(1, 0.2), (0.5, 0.1), (1, 0.5)], "AAB")
    taught = compute(set_up("artmap", rows, epochs=1, units="art2"))
    alone = compute(set_up("art2", rows, epochs=1, rho=0, learning="slow"))
    assert (taught.labels.tolist(), alone.labels.tolist()) == ([0, 0, 1], [0, 0, 0])
    search = searches(taught)[2]
    assert [attempt.verdict for attempt in search] == ["wrong-class", "new"]
    assert search.vigilance_after(1) == pytest.approx(searches(alone)[2].M[0])


def test_the_parameter_changes_the_units_both_ways():
    experiment = set_up("artmap", labelled([(1, 0.2)], "A")).with_parameters({"units": "art2", "theta": "0"})
    model = experiment.model
    assert (model.name, model.parameters.units, model.theta) == ("artmap", "art2", 0)
    assert experiment.with_parameters({"units": "art1"}).model.parameters.levels == 32
    with pytest.raises(InputError, match="it must be art1 or art2"):
        experiment.with_parameters({"units": "art3"})


def test_the_estimator_classifies_iris_by_direction():
    X, y = load_iris(return_X_y=True)
    order = np.random.default_rng(0).permutation(150)
    model = pickle.loads(pickle.dumps(ARTMAP(units="art2").fit(X[order[:100]], y[order[:100]])))
    assert model.score(X[order[100:]], y[order[100:]]) > 0.9
    assert model.predict(10 * X).tolist() == model.predict(X).tolist()
    with pytest.raises(InputError, match="no parameter “levels”"):
        ARTMAP(units="art2", levels=4).fit(X, y)
