"""Edits of an experiment's data and schedule. Each returns a new experiment; none refits the scale."""

from dataclasses import replace

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.limits import check_size
from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset, labels_among
from artsim.sim.experiment import Experiment, InsertedInput, VigilanceChange
from artsim.sim.frame import Frame
from artsim.sim.navigation import Bookmark


def set_row(experiment: Experiment, row: int, values: Array) -> Experiment:
    table = experiment.data.values.copy()
    table[row] = values
    return experiment.edited(data=replace(experiment.data, values=table))


def rename(experiment: Experiment, row: int, name: str) -> Experiment:
    names = list(experiment.data.row_names or [""] * experiment.data.rows)
    names[row] = name
    return experiment.edited(data=replace(experiment.data, row_names=tuple(names)))


def add_rows(experiment: Experiment, values: Array, class_name: str = "") -> Experiment:
    """The new rows come last, in the data and in the order."""
    experiment, label = with_class(experiment, class_name)
    data = experiment.data
    added = len(values)
    check_size(data.rows + added, data.features)
    grown = replace(
        data,
        values=np.vstack([data.values, values.astype(data.values.dtype)]),
        row_names=None if data.row_names is None else data.row_names + ("",) * added,
        classes=None if data.classes is None else np.append(data.classes, np.full(added, label, np.int32)),
        numbering=data.numbering and data.numbering.extended(added),
    )
    return experiment.edited(data=grown, order=np.append(experiment.order, np.arange(data.rows, grown.rows)))


def duplicate(experiment: Experiment, row: int) -> Experiment:
    """The copy is presented straight after the original."""
    data = experiment.data
    grown = add_rows(experiment, data.values[[row]], data.class_name(row))
    if name := data.row_name(row):
        grown = rename(grown, data.rows, name)
    return move(grown, data.rows, place_of(experiment, row) + 1)


def delete(experiment: Experiment, sources: Ints) -> Experiment:
    """Remove rows and inserted inputs, given as indices into the experiment's inputs."""
    data = experiment.data
    order = experiment.order
    kept = np.ones(len(experiment.inputs), bool)
    kept[sources] = False
    rows = np.flatnonzero(kept[: data.rows])
    inserted_inputs = tuple(
        inserted._replace(
            slot=int(kept[order[: inserted.slot]].sum()), epoch=inserted.epoch if len(rows) else 0
        )
        for inserted, keep in zip(experiment.inserted_inputs, kept[data.rows :], strict=True)
        if keep
    )
    vigilance_changes = tuple(
        change._replace(place=int(kept[experiment.schedule(change.epoch)[: change.place]].sum()))
        for change in experiment.vigilance_changes
    )
    order = (np.cumsum(kept) - 1)[order[kept[order]]]
    vigilance_changes = vigilance_changes if len(rows) else ()
    return experiment.edited(
        data=data.subset(rows),
        order=order,
        inserted_inputs=inserted_inputs,
        vigilance_changes=vigilance_changes,
    )


def place_of(experiment: Experiment, row: int) -> int:
    return int(np.flatnonzero(experiment.order == row)[0])


def move(experiment: Experiment, row: int, place: int) -> Experiment:
    return experiment.edited(order=np.insert(experiment.order[experiment.order != row], place, row))


def shuffle(experiment: Experiment, rng: "np.random.Generator") -> Experiment:
    return experiment.edited(order=rng.permutation(experiment.order))


def fold(experiment: Experiment, grid: tuple[int, int]) -> Experiment:
    """Show the same values in a grid of another shape."""
    test = experiment.test and replace(experiment.test, grid=grid)
    return experiment.edited(data=replace(experiment.data, grid=grid), test=test)


def resize_grid(experiment: Experiment, old: tuple[int, int], new: tuple[int, int]) -> Experiment:
    """Crop the grid, or pad it with blank pixels, keeping the top left corner in place."""
    data = experiment.data
    features = new[0] * new[1]

    def resized(rows: Array) -> Array:
        check_size(len(rows), features)
        cells = np.pad(data.scale.apply(rows), ((0, 0), (0, old[0] * old[1] - rows.shape[1])))
        kept = cells.reshape(-1, *old)[:, : new[0], : new[1]]
        grids = np.pad(kept, ((0, 0), (0, new[0] - kept.shape[1]), (0, new[1] - kept.shape[2])))
        return grids.reshape(len(rows), features)

    def regridded(rows: Dataset) -> Dataset:
        return replace(
            rows, values=resized(rows.values), scale=Scale.unit(features), grid=new, feature_names=None
        )

    return experiment.edited(
        data=regridded(data),
        test=experiment.test and regridded(experiment.test),
        model=experiment.model.kind.create(features, experiment.model.parameters.in_use()),
        inserted_inputs=tuple(
            inserted._replace(values=resized(inserted.values[None])[0])
            for inserted in experiment.inserted_inputs
        ),
    )


def present_now(
    frame: Frame, values: Array, name: str = "", class_name: str = ""
) -> tuple[Experiment, Bookmark]:
    """Insert one presentation at the frame's position. Also returns a bookmark of it."""
    experiment, label = with_class(frame.experiment, class_name)
    epoch, _ = frame.run.locate(frame.index)
    place = frame.done - frame.run.epoch_starts[epoch]
    slot = int(np.count_nonzero(experiment.schedule(epoch)[:place] < experiment.data.rows))
    earlier = sum(inserted.epoch < epoch for inserted in experiment.inserted_inputs) + place - slot
    inserted_inputs = list(experiment.inserted_inputs)
    inserted_inputs.insert(
        earlier, InsertedInput(epoch, slot, values.astype(experiment.data.values.dtype), name, label)
    )
    vigilance_changes = tuple(
        change._replace(place=change.place + (change.epoch == epoch and change.place > place))
        for change in experiment.vigilance_changes
    )
    return experiment.edited(
        inserted_inputs=tuple(inserted_inputs), vigilance_changes=vigilance_changes
    ), Bookmark(epoch, place)


def change_vigilance_here(frame: Frame) -> tuple[Experiment, Bookmark]:
    """Begin a period at the next presentation, so that a change of vigilance keeps what was learned."""
    experiment = frame.experiment
    run = frame.run
    epoch, place = run.locate(frame.done) if frame.done < len(run) else (run.epochs, 0)
    rho = experiment.models[experiment.period_at(epoch, place)].parameters.rho
    others = (change for change in experiment.vigilance_changes if change[:2] != (epoch, place))
    return experiment.edited(
        vigilance_changes=tuple(sorted((*others, VigilanceChange(epoch, place, rho))))
    ), Bookmark(epoch, place)


def remove_vigilance_change(experiment: Experiment, period: int) -> Experiment:
    return experiment.edited(
        vigilance_changes=experiment.vigilance_changes[: period - 1] + experiment.vigilance_changes[period:]
    )


def inverted(data: Dataset, values: Array, pixels: Ints | slice = slice(None)) -> Array:
    flipped = values.copy()
    flipped[pixels] = (data.scale.low + data.scale.high - values)[pixels]
    return flipped


def noisy(data: Dataset, values: Array, rng: "np.random.Generator") -> Array:
    """One pixel in twenty is flipped, and always at least one."""
    return inverted(data, values, rng.choice(len(values), max(1, round(len(values) / 20)), replace=False))


def with_class(experiment: Experiment, name: str) -> tuple[Experiment, int]:
    """The label of a class, which is added if the data does not have it. "" is no class."""
    experiment, labels = with_classes(experiment, (name,) if name else ())
    return experiment, int(labels[0])


def with_classes(experiment: Experiment, wanted: tuple[str, ...]) -> tuple[Experiment, Ints]:
    """The labels of classes, and last NO_CLASS. Those that the data does not have are added."""
    data = experiment.data
    names = tuple(dict.fromkeys((data.class_names or ()) + wanted))
    labels = labels_among(names, wanted)
    if names == (data.class_names or ()):
        return experiment, labels
    # Classes that only the test file has are numbered after the training ones, so they move up.
    test = experiment.test
    if test and test.class_names is not None and test.classes is not None:
        merged = tuple(dict.fromkeys(names + test.class_names))
        test = replace(test, class_names=merged, classes=labels_among(merged, test.class_names)[test.classes])
    data = replace(data, class_names=names, classes=data.labels)
    return experiment.edited(data=data, test=test), labels


def tag(experiment: Experiment, rows: Ints, name: str) -> Experiment:
    """Give rows a class, or with "" none."""
    experiment, label = with_class(experiment, name)
    if experiment.data.classes is None:
        return experiment
    classes = experiment.data.classes.copy()
    classes[rows] = label
    return experiment.edited(data=replace(experiment.data, classes=classes))


def threshold(experiment: Experiment) -> Experiment:
    """Each value becomes 1 if it lies in the upper half of its range, and 0 otherwise."""

    def bits(values: Array) -> Array:
        return np.asarray(experiment.data.scale.apply(values) >= 0.5, np.uint8)

    def binary(data: Dataset) -> Dataset:
        return replace(data, values=bits(data.values), scale=Scale.unit(data.features), is_patterns=True)

    inserted_inputs = tuple(
        inserted._replace(values=bits(inserted.values)) for inserted in experiment.inserted_inputs
    )
    test = experiment.test and binary(experiment.test)
    return experiment.edited(data=binary(experiment.data), test=test, inserted_inputs=inserted_inputs)
