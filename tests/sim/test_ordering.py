"""The named orders, and telling them again from an experiment."""

import io

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from artsim.core.errors import InputError
from artsim.files.experiment_file import Saved
from artsim.files.experiment_file.reading import read_experiment
from artsim.files.experiment_file.writing import write_experiment
from artsim.models import MODELS
from artsim.sim import edits
from artsim.sim.arrangement import Arrangement, arranged, arrangement_of
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.generators import generate
from artsim.sim.holdout import hold_out
from artsim.sim.ordering import Order, in_order, most_rows_nearest_first, nearest_first, shuffled

BLOBS = Experiment.of(generate("blobs", 83, 1, 3), MODELS["sfam"])


def by_definition(rows):
    distances = cdist(rows, rows, "sqeuclidean")
    order = [int(cdist([rows.mean(axis=0)], rows).argmax())]
    while len(order) < len(rows):
        gaps = distances[order].min(axis=0)
        gaps[order] = np.inf
        order.append(int(gaps.argmin()))
    return order


def test_nearest_first_goes_on_from_any_presented_row():
    assert nearest_first(Dataset.of([[0.5], [0.0], [0.6], [0.45], [0.62], [0.2]])).tolist() == [
        1,
        5,
        3,
        0,
        2,
        4,
    ]


@pytest.mark.parametrize("shape", [(1, 2), (256, 2), (600, 3), (40, 30)])
def test_nearest_first_follows_its_definition_on_the_scaled_rows(shape):
    rows = np.random.default_rng(0).normal(size=shape) * np.arange(1, shape[1] + 1) ** 3
    data = Dataset.of(rows)
    assert nearest_first(data).tolist() == by_definition(data.scale.apply(rows))


def test_among_equally_near_rows_the_earlier_comes_first():
    bits = np.random.default_rng(0).random((300, 5)) < 0.3
    assert nearest_first(Dataset.of(bits)).tolist() == by_definition(bits.astype(float))


def test_too_many_rows_are_refused():
    rows = np.zeros((most_rows_nearest_first(2) + 1, 2))
    with pytest.raises(InputError, match="at most 50,000 rows of 2 features"):
        nearest_first(Dataset.of(rows))


def test_a_seed_gives_the_same_order_before_or_after_rows_are_held_out():
    before = hold_out(shuffled(BLOBS, 4), 0.3)
    after = shuffled(hold_out(shuffled(BLOBS, 9), 0.3), 4)
    assert before.order.tolist() == after.order.tolist()
    assert hold_out(after, 0).order.tolist() == np.random.default_rng(4).permutation(83).tolist()


def test_the_file_order_comes_back():
    experiment = in_order(shuffled(hold_out(BLOBS, 0.3), 1), Order.FILE)
    assert hold_out(experiment, 0).order.tolist() == list(range(83))


def test_rows_may_be_deleted_while_others_are_held_out():
    experiment = edits.delete(hold_out(BLOBS, 0.3), np.arange(50))
    assert sorted(hold_out(shuffled(experiment, 1), 0).order) == list(range(33))


@pytest.mark.parametrize(
    "arrangement",
    [
        Arrangement(Order.FILE),
        Arrangement(Order.SHUFFLE, 7),
        Arrangement(Order.NEAREST),
        Arrangement(Order.NEAREST, 5, 0.3),
        Arrangement(Order.SHUFFLE, 7, 0.25),
        Arrangement(Order.SHUFFLE, 7, 0.25, 0),
    ],
)
def test_an_arrangement_is_told_again_after_saving(arrangement):
    file = io.BytesIO()
    write_experiment(Saved(arranged(BLOBS, arrangement)), file)
    assert arrangement_of(read_experiment(file).experiment) == arrangement


def test_an_order_made_by_hand_has_no_name():
    assert arrangement_of(edits.move(shuffled(BLOBS, 1), 0, 5)) is None
