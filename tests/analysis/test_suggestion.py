"""The suggested vigilance finds groups that it was not told, with every model and on awkward data."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import adjusted_rand_score

from artsim.analysis.suggestion import budget, suggest, with_suggested_vigilance
from artsim.models import MODELS
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, VigilanceChange
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out
from artsim.sim.ordering import Order, in_order
from artsim.sim.scoring import score
from artsim.sim.training import compute

pytestmark = pytest.mark.filterwarnings("error")
BLOBS = generate("blobs", 600, 3, 6, 0.025)


def found_share(data, order, model="fuzzy-art", **parameters):
    experiment = in_order(Experiment.of(data, MODELS[model], **parameters), order)
    return adjusted_rand_score(data.classes, compute(with_suggested_vigilance(experiment)).clusters)


@pytest.mark.parametrize(
    ("model", "parameters"),
    [
        ("fuzzy-art", {}),
        ("fuzzy-art", {"strict": True}),
        ("hypersphere-art", {}),
        ("gaussian-art", {}),
        ("art2a", {"coding": "lifted"}),
        ("dual-vigilance", {}),
    ],
)
@pytest.mark.parametrize("order", [Order.SHUFFLE, Order.NEAREST])
def test_blobs_come_out_as_categories(model, parameters, order):
    assert found_share(BLOBS, order, model, **parameters) > 0.85


def test_groups_of_very_different_sizes_are_found():
    classes = np.repeat(range(5), [900, 900, 40, 40, 40])
    centres = np.array([[0, 0], [8, 8], [50, 0], [60, 15], [70, 0]])
    rows = centres[classes] + np.random.default_rng(0).normal(size=(len(classes), 2))
    assert found_share(Dataset.of(rows, class_names="abcde", classes=classes), Order.NEAREST) > 0.99


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize(
    ("shape", "count", "spread"), [("rings", 400, 0.02), ("moons", 400, 0.02), ("spirals", 600, 0.01)]
)
def test_dual_vigilance_finds_shapes_in_nearest_first_order(shape, count, spread, seed):
    assert found_share(generate(shape, count, seed, 2, spread), Order.NEAREST, "dual-vigilance") > 0.99


def test_long_groups_are_not_cut_into_round_ones():
    rng = np.random.default_rng(0)
    classes = np.repeat([0, 1], 300)
    rows = rng.random((600, 2)) * [10, 1] + classes[:, None] * [0, 2]
    assert found_share(Dataset.of(rows, class_names="ab", classes=classes), Order.NEAREST) > 0.9


def test_bits_are_grouped_by_their_prototypes():
    rng = np.random.default_rng(0)
    classes = rng.integers(4, size=120)
    rows = (rng.random((4, 60)) < 0.4)[classes] ^ (rng.random((120, 60)) < 0.02)
    assert found_share(Dataset.of(rows, class_names="abcd", classes=classes), Order.FILE, "art1") > 0.8


def test_it_is_a_short_decimal_that_depends_on_neither_the_classes_nor_the_present_vigilance():
    plain = Experiment.of(replace(BLOBS, class_names=None, classes=None))
    other = Experiment.of(BLOBS, rho=0.2).edited(vigilance_changes=(VigilanceChange(0, 5, 0.9),))
    assert suggest(plain) == suggest(other)
    assert suggest(plain).rho == round(suggest(plain).rho, 3)
    assert not with_suggested_vigilance(other).vigilance_changes


def test_large_data_is_sampled(monkeypatch):
    monkeypatch.setattr(budget, "_WORK", 200_000_000)
    assert found_share(generate("blobs", 12_000, 3, 6, 0.015), Order.NEAREST) > 0.9


AWKWARD = {
    "no rows": np.zeros((0, 2)),
    "one row": [[0.2, 0.4]],
    "equal rows": [[0.2, 0.4]] * 30,
    "two values": [[0.2, 0.4], [0.9, 0.1]] * 15,
    "one feature": np.arange(9)[:, None] ** 2,
    "a lattice": np.indices((5, 5)).reshape(2, -1).T,
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("model", ["fuzzy-art", "dual-vigilance", "sart", "art2a", "gaussian-art", "sfam"])
def test_awkward_data_gets_a_vigilance_that_the_model_takes(model, name):
    data = Dataset.of(AWKWARD[name], class_names="ab", classes=np.arange(len(AWKWARD[name])) % 2)
    experiment = Experiment.of(data, MODELS[model])
    assert len(compute(with_suggested_vigilance(experiment)).labels) == data.rows


def test_data_without_groups_keeps_the_default_and_says_so():
    assert suggest(Experiment.of(Dataset.of(AWKWARD["equal rows"]), rho=0.1)) == ({"rho": 0.75}, False)


def test_two_values_are_two_categories():
    assert (
        compute(with_suggested_vigilance(Experiment.of(Dataset.of(AWKWARD["two values"])))).network.count == 2
    )


def test_with_a_teacher_it_raises_accuracy_without_looking_at_the_test_rows():
    rows, classes = load_breast_cancer(return_X_y=True)
    experiment = hold_out(
        Experiment.of(Dataset.of(rows, class_names="mb", classes=classes), MODELS["sfam"]), 0.3
    )
    tuned = with_suggested_vigilance(experiment)
    before, after = (score(compute(each).network, each.test).accuracy for each in (experiment, tuned))
    assert after > max(before, 0.93)
    assert suggest(experiment.edited(test=None)).rho == tuned.model.parameters.rho


def test_with_a_teacher_classes_that_are_far_apart_need_no_vigilance():
    assert suggest(Experiment.of(generate("blobs", 100, 1, 2, 0.01), MODELS["sfam"])) == ({"rho": 0}, True)


def test_a_continuous_target_goes_by_its_error():
    rows = np.random.default_rng(0).random((300, 2))
    data = Dataset.of(
        rows, class_names=[f"{value}" for value in np.sin(5 * rows.sum(axis=1))], classes=range(300)
    )
    experiment = hold_out(Experiment.of(data, MODELS["fuzzy-artmap"], rho_b=0.7), 0.3)
    before, after = (
        score(compute(each).network, each.test).rms
        for each in (experiment, with_suggested_vigilance(experiment))
    )
    assert after < before
