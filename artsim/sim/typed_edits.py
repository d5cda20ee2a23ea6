"""Edits that typing makes. The data's width, kind and scale follow what is typed, and so may the model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.errors import InputError
from artsim.core.numbers import counted
from artsim.core.scale import Basis, Scale
from artsim.models import default_model
from artsim.sim import edits
from artsim.sim.dataset import Dataset, holds_only_bits
from artsim.sim.experiment import Experiment, why_unsuitable
from artsim.sim.holdout import HeldRows, with_scale, with_test
from artsim.sim.new_data import chosen_parameters

Edit = Callable[[Experiment], Experiment]

_FIRST_WIDTH = 4  # shown until the first row sets it


def empty_problem() -> Experiment:
    return Experiment.of(Dataset.of(np.zeros((0, _FIRST_WIDTH)), "My problem", grid=(1, _FIRST_WIDTH)))


def has_width(experiment: Experiment) -> bool:
    """Whether some row has set the width of the others."""
    return bool(len(experiment.inputs) or experiment.test)


def append_rows(experiment: Experiment, rows: Dataset) -> Experiment:
    """The rows come last, with their names and classes."""
    if not has_width(experiment):
        experiment = _shaped_like(experiment, rows)
    data = experiment.data
    if rows.features != data.features:
        raise InputError(f"The table's rows have {counted(data.features, 'value')}, not {rows.features:,}.")
    experiment, labels = edits.with_classes(_able_to_hold(experiment, rows.values), rows.class_names or ())
    grown = edits.add_rows(experiment, rows.values)
    changes: dict[str, object] = {}
    if rows.row_names:
        changes["row_names"] = (data.row_names or ("",) * data.rows) + rows.row_names
    if rows.classes is not None:
        changes["classes"] = np.append(experiment.data.labels, labels[rows.classes])
    return _rescaled(grown.edited(data=replace(grown.data, **changes)))  # type: ignore[arg-type]


def check_room(values: Sequence[float], room: int, noun: str) -> None:
    if len(values) > room:
        raise InputError(
            f"From that cell on, the row has room for {counted(room, noun)}, not {len(values):,}."
        )


def set_values(experiment: Experiment, row: int, first: int, values: Sequence[float]) -> Experiment:
    """Replace a row's values, from the feature `first` on."""
    typed = experiment.data.values[row].astype(np.float64)
    check_room(values, len(typed) - first, "value")
    typed[first : first + len(values)] = values
    return _rescaled(edits.set_row(_able_to_hold(experiment, typed), row, typed))


def delete_rows(experiment: Experiment, rows: Ints) -> Experiment:
    return _rescaled(edits.delete(experiment, rows))


def on_test(experiment: Experiment, edit: Edit) -> Experiment:
    """Make an edit of training rows to the test rows instead."""
    data = experiment.data
    test = experiment.test
    if isinstance(test, HeldRows):
        raise InputError("These rows are held out from the training rows. Put them back to change them.")
    if not has_width(experiment):
        raise InputError("Type a training row first: it sets the width of the test rows.")
    test = test or replace(data.subset(np.zeros(0, int)), title="Typed test rows", numbering=None)
    rows = edit(Experiment(test, experiment.model, np.arange(test.rows))).data
    return with_test(experiment, rows if rows.rows else None)


def _shaped_like(experiment: Experiment, rows: Dataset) -> Experiment:
    """An experiment without rows takes the first ones' width, and their kind unless it is of points."""
    data = experiment.data
    is_same_width = rows.features == data.features
    if is_same_width and not rows.feature_names and not (data.grid and data.grid[0] == 1):
        return experiment
    form = replace(
        rows.subset(np.zeros(0, int)),
        title=data.title,
        scale=Scale.unit(rows.features),
        row_names=None,
        class_names=None,
        classes=None,
        numbering=None,
        is_loaded=False,
    )
    return _with_data(experiment, form)


def _able_to_hold(experiment: Experiment, values: Array) -> Experiment:
    """Bits become numbers once another number is typed among them: grey levels in a grid, else points."""
    data = experiment.data
    if not data.is_binary or holds_only_bits(values):
        return experiment
    grid = data.grid if data.grid and data.grid[0] > 1 else None

    def as_numbers(rows: Dataset) -> Dataset:
        return replace(rows, values=rows.values.astype(np.float64), is_patterns=bool(grid), grid=grid)

    return _with_data(experiment, as_numbers(data), experiment.test and as_numbers(experiment.test))


def _with_data(experiment: Experiment, data: Dataset, test: Dataset | None = None) -> Experiment:
    """The model keeps its parameters. One that cannot take the data gives way to the usual one."""
    model = experiment.model
    old = experiment.data
    if why_unsuitable(model.kind, data):
        kept = {"rho": model.parameters.rho, "max_categories": model.parameters.max_categories}
        model = default_model(data.is_binary).create(data.features, kept, data.is_binary)
    elif (data.features, data.is_binary) != (old.features, old.is_binary):
        model = model.kind.create(data.features, chosen_parameters(experiment), data.is_binary)
    return experiment.edited(data=data, model=model, test=test)


def _rescaled(experiment: Experiment) -> Experiment:
    """Typed points are used as they are while all lie within 0..1. A file's scale stays as it was read."""
    data = experiment.data
    if data.is_loaded or data.is_patterns or data.scale.basis is Basis.GIVEN:
        return experiment
    scale = Scale.fit(data.values)
    if scale.from_origin and not data.feature_names:  # they have no units, so their directions must stay
        scale = replace(scale, from_origin=Scale.shared(data.values).from_origin)
    return with_scale(experiment, scale)
