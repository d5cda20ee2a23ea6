"""The edits that the window makes by hand, from keywords that list row numbers and places."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.files.python.keywords import ExtraInput
from artsim.sim import edits
from artsim.sim.dataset import Dataset, holds_only_bits
from artsim.sim.experiment import Experiment, InsertedInput, VigilanceChange
from artsim.sim.holdout import hold_out, hold_out_rows


def without_rows(experiment: Experiment, numbers: Sequence[int]) -> Experiment:
    """The others keep their numbers, and the scale stays."""
    experiment = experiment.edited(data=experiment.data.numbered())
    return edits.delete(experiment, _indices(experiment.data, numbers, "drop"))


def with_rows_held(experiment: Experiment, numbers: Sequence[int]) -> Experiment:
    whole = hold_out(experiment, 0)
    rows = np.sort(_indices(whole.data, numbers, "hold_out"))
    if len(rows) == whole.data.rows:
        raise InputError("hold_out must leave a row to train on.")
    return hold_out_rows(whole, rows)


def in_listed_order(experiment: Experiment, numbers: Sequence[int]) -> Experiment:
    order = _indices(experiment.data, numbers, "order")
    if len(order) != experiment.data.rows:
        raise InputError(
            f"order must list all {experiment.data.rows:,} training rows, and has {len(order):,}."
        )
    return experiment.edited(order=order)


def with_extra_inputs(experiment: Experiment, inputs: Sequence[ExtraInput]) -> Experiment:
    inserted = []
    for each in sorted(inputs, key=lambda each: (each.epoch, each.place)):
        experiment, label = edits.with_class(experiment, each.label)
        data = experiment.data
        values = np.array(each.values)
        if len(values) != data.features or (data.is_binary and not holds_only_bits(values)):
            noun = "bits" if data.is_binary else "numbers"
            raise InputError(f"An extra input must be like a row, which has {data.features} {noun}.")
        _check_place(each.place, data.rows + 1)
        values = values.astype(data.values.dtype)
        inserted.append(InsertedInput(each.epoch - 1, each.place - 1, values, each.name, label))
    return experiment.edited(inserted_inputs=tuple(inserted))


def with_vigilance_changes(experiment: Experiment, changes: Sequence[tuple[int, int, float]]) -> Experiment:
    for epoch, place, _ in changes:
        _check_place(place, len(experiment.schedule(epoch - 1)) + 1)
    moments = (VigilanceChange(epoch - 1, place - 1, rho) for epoch, place, rho in sorted(changes))
    return replace(experiment, vigilance_changes=tuple(moments))


def _check_place(place: int, last: int) -> None:
    if place > last:
        raise InputError(f"There is no place {place:,} in an epoch: the last is {last:,}.")


def _indices(data: Dataset, numbers: Sequence[int], keyword: str) -> Ints:
    index_of = {number: index for index, number in enumerate(data.row_numbers.tolist())}
    try:
        return np.array([index_of.pop(number) for number in numbers], np.intp)
    except KeyError as error:
        raise InputError(f"{keyword} names row {error} twice, or it is no training row.") from None
