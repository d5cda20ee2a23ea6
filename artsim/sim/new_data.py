"""What an experiment keeps when its rows are replaced: by pasted ones, or by its file read another way."""

from dataclasses import replace
from typing import Any

import numpy as np

from artsim.core.errors import InputError
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, all_rows, held_share, hold_out, with_scale


def chosen_parameters(old: Experiment) -> dict[str, Any]:
    """Without the defaults that depend on the kind of data, which follow the new data."""
    defaults = old.model.kind.equations.defaults_for(old.data.is_binary)
    return {
        name: value
        for name, value in old.model.parameters.in_use().items()
        if name not in defaults or defaults[name] != value
    }


def with_new_rows(old: Experiment, data: Dataset) -> Experiment:
    """The same model, parameters, epochs and given weights, as far as they suit the data."""
    kind = old.model.kind
    if kind.teacher and not data.class_names:
        return Experiment.of(data)
    try:
        new = Experiment.of(data, kind, **chosen_parameters(old)).edited(epochs=old.epochs)
    except InputError:
        return Experiment.of(data)
    if old.given is None or (kind.teacher and data.class_names != old.data.class_names):
        return new
    try:
        return new.edited(model=new.model.starting_from(old.given))
    except InputError:  # they do not fit the new rows
        return new


def with_reread_rows(old: Experiment, data: Dataset) -> Experiment:
    """Where the rows are the same ones, their order, changes of vigilance and held-out rows stay too."""
    new = with_new_rows(old, data)
    held = old.test
    is_same_model = new.model.kind is old.model.kind
    if not np.array_equal(all_rows(old).row_numbers, data.row_numbers):
        return hold_out(new, held_share(old)) if is_same_model else new
    if not isinstance(held, HeldRows):
        return new.edited(order=old.order, vigilance_changes=old.vigilance_changes if is_same_model else ())
    if not is_same_model:
        return new
    test = HeldRows.out_of(replace(data.subset(held.indices), title=held.title), held.indices, held.places)
    kept = data.subset(np.delete(np.arange(data.rows), held.indices))
    new = new.edited(data=kept, test=test, order=old.order, vigilance_changes=old.vigilance_changes)
    return with_scale(new, data.scale.refitted(kept.values))


def lost_by_rereading(old: Experiment, as_read: Dataset, new: Experiment) -> list[str]:
    """The user's work that `new` lacks. `as_read` is the data before any edit."""
    is_reordered = bool((np.diff(old.order) < 0).any())
    losses = {
        "your changes to the rows": not _have_same_rows(all_rows(old), as_read),
        "the inputs that you presented once": bool(old.inserted_inputs),
        "the order of the rows": is_reordered and not np.array_equal(old.order, new.order),
        "the changes of vigilance": old.vigilance_changes != new.vigilance_changes,
        "the given weights": old.given is not None and new.given is None,
        "the test file": old.test is not None and not isinstance(old.test, HeldRows),
    }
    return [loss for loss, is_lost in losses.items() if is_lost]


def _have_same_rows(one: Dataset, other: Dataset) -> bool:
    return one is other or (
        np.array_equal(one.values, other.values)
        and np.array_equal(one.labels, other.labels)
        and one.row_names == other.row_names
    )
