"""What typing or pasting into a matrix of starting weights means."""

import numpy as np

from artsim.core.given import WeightRows
from artsim.files.typed.matrices import read_weights
from artsim.files.typed.rows import typed_cells
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import why_fixed, with_category, with_given, with_weight
from artsim.sim.typed_edits import check_room


def read_typed(text: str, experiment: Experiment) -> list[float] | WeightRows:
    """The numbers of one row, or else a whole matrix."""
    model = experiment.model
    if "\n" in text or sum(map(text.count, "([")) > 1:
        return read_weights(text)
    values = typed_cells(text, model.needs_bits)
    is_several_rows = len(values) > model.components and not len(values) % model.components
    return WeightRows(np.reshape(values, (-1, model.components))) if is_several_rows else values


def with_typed(
    experiment: Experiment, bottom_up: bool, row: int, first: int, values: list[float]
) -> Experiment:
    """Put the values into a row, from the cell `first` on.

    In the unused node's row, one repeated value sets that node's weights. Other values add a category.
    """
    model = experiment.model
    first = 0 if len(values) == model.components else first
    check_room(values, model.components - first, "weight")
    if row == model.given_count:
        is_one_bit = model.needs_bits and not bottom_up and values in ([0], [1])
        if len(set(values)) == 1 and not is_one_bit and not why_fixed(model, bottom_up, unused=True):
            return with_weight(experiment, bottom_up, row, slice(None), values[0])
        experiment = with_category(experiment)
    if len(values) == 1:
        return with_weight(experiment, bottom_up, row, first, values[0])
    return with_weight(experiment, bottom_up, row, slice(first, first + len(values)), values)


def with_matrix(experiment: Experiment, bottom_up: bool, matrix: WeightRows) -> Experiment:
    """Last rows that hold one repeated value are unused nodes, which problem sheets list too."""
    model = experiment.model
    values = matrix.values
    count = len(values)
    unused = model.uncommitted()
    if unused and not matrix.groups and values.shape[1] == model.components and count != model.given_count:
        if bottom_up and 0 < model.given_count < count and np.ptp(values[model.given_count :]) == 0:
            count = model.given_count
        elif not bottom_up:
            count = int(np.flatnonzero((values != unused[0]).any(axis=1)).max(initial=0)) + 1
    given = matrix._replace(values=values[:count])
    experiment = with_given(experiment, bottom_up=given) if bottom_up else with_given(experiment, given)
    if bottom_up and count < len(values):
        return with_weight(experiment, True, count, slice(None), values[-1])
    return experiment
