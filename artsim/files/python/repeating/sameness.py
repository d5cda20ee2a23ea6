"""Whether two experiments would give the same run."""

import numpy as np

from artsim.core.arrays import Array
from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import starting_weights


def are_same_scale(one: Scale, other: Scale) -> bool:
    return np.array_equal((one.low, one.high), (other.low, other.high))


def have_same_rows(one: Dataset, other: Dataset | None) -> bool:
    def classes(data: Dataset) -> Array:
        return np.array([*(data.class_names or ()), ""], object)[data.labels]

    return (
        other is not None
        and np.array_equal(one.values, other.values)
        and np.array_equal(classes(one), classes(other))
    )


def have_same_weights(one: Experiment, other: Experiment) -> bool:
    return all(map(np.array_equal, starting_weights(one), starting_weights(other)))


def have_same_run(one: Experiment, other: Experiment) -> bool:
    return (
        have_same_rows(one.data, other.data)
        and np.array_equal(one.order, other.order)
        and one.model.parameters == other.model.parameters
        and have_same_weights(one, other)
        and are_same_scale(one.scale, other.scale)
    )
