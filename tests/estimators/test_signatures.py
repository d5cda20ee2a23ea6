"""The estimators' parameters are the models' declared ones."""

import numpy as np
import pytest

import artsim
from artsim import ART1, ART2, ARTMAP, FuzzyART, estimators
from artsim.core.errors import InputError
from artsim.models import MODELS

ESTIMATORS = [getattr(artsim, name) for name in estimators.__all__ if not name.startswith("Own")]
LEFT_TO_THE_PRESET = {
    ART1: ("preset", "alpha", "L", "uncommitted"),
    ART2: ("learning", "h", "k"),
    ARTMAP: ("levels", "preset", "b0", "coding", "theta", "learning", "h", "k", "A", "B", "c", "delta"),
}


def test_every_model_but_the_continuous_time_one_has_an_estimator():
    assert {estimator.kind.name for estimator in ESTIMATORS} == set(MODELS) - {
        "art1-continuous",
        "artmap-art2",
    }


@pytest.mark.parametrize("estimator", ESTIMATORS)
def test_names_and_defaults_are_the_declared_ones(estimator):
    expected = {name: field.default for name, field in estimator.kind.parameter_type.model_fields.items()}
    expected |= dict.fromkeys(["epochs", *LEFT_TO_THE_PRESET.get(estimator, ())])
    expected |= {"order": "file", "random_state": None, "init": None}
    if estimator.kind.teacher:
        expected["init_y"] = None
    for name, _ in estimator.implied:
        del expected[name]
    if estimator is ARTMAP:
        expected["units"] = "art1"
    if not estimator.kind.needs_bits:
        expected["bounds"] = None
    assert estimator().get_params() == expected
    assert [name for name in expected if f"{name} : " not in estimator.__doc__] == []


@pytest.mark.parametrize(
    ("given", "weight"),
    [({}, 1 / 2.5), ({"alpha": 2}, 1 / 4), ({"preset": "hagan"}, 2 / 3), ({"L": 3}, 3 / 4)],
)
def test_art1_follows_its_preset(given, weight):
    assert ART1(**given).fit([[1, 1, 0]]).bottom_up_.tolist() == [[weight, weight, 0]]


def test_numpy_scalars_are_taken():
    model = FuzzyART(np.float32(0.5), complement=np.False_, max_categories=np.int64(1), epochs=np.int8(3))
    assert model.fit_predict([[1, 0], [0, 1]]).tolist() == [0, -1]
    assert model.n_epochs_ == 3


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (FuzzyART(1.5), "rho cannot be 1.5"),
        (FuzzyART(epochs=0), "epochs cannot be 0"),
        (FuzzyART(epochs=1.5), "epochs cannot be 1.5"),
        (FuzzyART(order="sorted"), "order cannot be 'sorted'"),
        (FuzzyART(order="shuffle", random_state=-1), "seed must be"),
        (FuzzyART(bounds=5), "must be a pair"),
        (FuzzyART(bounds=(1, 0)), "below its upper"),
        (FuzzyART(bounds=(0, [1, 2, 3])), "one per feature"),
        (ART1(preset="slides", L=2), "alpha belongs to"),
    ],
)
def test_bad_parameters_are_named_by_fit(model, message):
    with pytest.raises(InputError, match=message):
        model.fit([[0, 1]])
