"""An experiment's test rows: a share held out of its data, or other data."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind
from artsim.core.numbers import counted
from artsim.core.scale import Scale
from artsim.sim.dataset import Dataset, labels_among
from artsim.sim.edits import delete
from artsim.sim.experiment import MOST_CLASSES, Experiment


@dataclass(frozen=True, eq=False, kw_only=True)
class HeldRows(Dataset):
    """Held-out rows, with the positions to which they can be restored."""

    indices: Ints  # in the data, ascending
    places: Ints  # in the order
    seed: int = 0  # that picked them

    @classmethod
    def out_of(cls, rows: Dataset, indices: Ints, places: Ints, seed: int = 0) -> Self:
        shared = {field.name: getattr(rows, field.name) for field in fields(Dataset)}
        return cls(**shared, indices=indices, places=places, seed=seed)

    def positions_among(self, others: int) -> Ints:
        """`indices`, as far as they fit among so many other rows, some of which may have been deleted."""
        return np.minimum(self.indices, others + np.arange(self.rows))


def seeded(seed: int) -> "np.random.Generator":
    if seed < 0:
        raise InputError(f"The seed must be a whole number from 0, and not {seed}.")
    return np.random.default_rng(seed)


def held_share(experiment: Experiment) -> float:
    test = experiment.test
    return test.rows / (test.rows + experiment.data.rows) if isinstance(test, HeldRows) else 0.0


def hold_out(experiment: Experiment, share: float, seed: int = 0) -> Experiment:
    """Test on this share of each class. Rows held out before go back first, so a share of 0 undoes it."""
    if not 0 <= share < 1:
        raise InputError(f"The share to hold out must be from 0 to below 1, and not {share:g}.")
    whole = _with_held_rows_back(experiment)
    return hold_out_rows(whole, _stratified(whole.data, share, seeded(seed)), seed)


def hold_out_rows(whole: Experiment, rows: Ints, seed: int = 0) -> Experiment:
    """Test on these rows, which are ascending, of an experiment that holds none out."""
    if not len(rows):
        return whole
    whole = whole.edited(data=whole.data.numbered())
    part = replace(whole.data.subset(rows), title="Held-out rows")
    held = HeldRows.out_of(part, rows, np.argsort(whole.order)[rows], seed)
    return _refitted(delete(whole, rows).edited(test=held))


def with_scale(experiment: Experiment, scale: Scale) -> Experiment:
    test = experiment.test and replace(experiment.test, scale=scale)
    return replace(experiment, data=replace(experiment.data, scale=scale), test=test)


def _refitted(experiment: Experiment) -> Experiment:
    """Fit the scale to the training rows alone, so that the test rows stay unseen."""
    return with_scale(experiment, experiment.data.scale.refitted(experiment.data.values))


def with_test(experiment: Experiment, dataset: Dataset | None) -> Experiment:
    """Test on other data, or on none. Rows that were held out go back."""
    whole = _with_held_rows_back(experiment)
    if dataset is None:
        return whole.edited(test=None)
    if dataset.features != whole.data.features:
        found = counted(dataset.features, "feature")
        raise InputError(f"The test data has {found}, but the training data has {whole.data.features}.")
    test = _in_form_of(whole.data, dataset)
    classes = len(test.class_names or ())
    if whole.outputs.is_continuous:
        if test.class_values is None:
            raise InputError("The target is continuous, so the test data's labels must all be numbers.")
    elif whole.model.teacher and classes > MOST_CLASSES:
        raise InputError(f"With the test data there are {classes:,} classes; the limit is {MOST_CLASSES:,}.")
    return whole.edited(test=test)


def _stratified(data: Dataset, share: float, rng: "np.random.Generator") -> Ints:
    """Evenly spaced picks from the rows sorted by label. If any rows have a label, pick only those."""
    labelled = np.flatnonzero(data.labels != NO_CLASS)
    rows = rng.permutation(labelled if len(labelled) else data.rows)
    count = min(round(share * len(rows)), len(rows) - 1)
    if count < 1:
        return rows[:0]
    keys = data.labels[rows] if data.class_values is None else data.class_values[data.labels[rows]]
    picks = (np.arange(count) * len(rows) + rng.integers(len(rows))) // count
    return np.sort(rows[np.argsort(keys, kind="stable")][picks])


def _in_form_of(data: Dataset, other: Dataset) -> Dataset:
    """`other` with the form of `data`, and with its classes first."""
    names = tuple(dict.fromkeys((data.class_names or ()) + (other.class_names or ())))
    renumbered = labels_among(names, other.class_names or ())
    return replace(
        data,
        title=other.title,
        values=other.values,
        row_names=other.row_names,
        class_names=names or None,
        classes=renumbered[other.labels] if names else None,
        numbering=other.numbering,
        is_loaded=other.is_loaded,
    )


def with_other_model(experiment: Experiment, kind: ModelKind) -> Experiment:
    """Change the model. One without a teacher is not tested, so it gets the held-out rows back."""
    return (experiment if kind.teacher else _with_held_rows_back(experiment)).with_model(kind)


def all_rows(experiment: Experiment) -> Dataset:
    """The data, with any rows that are held out."""
    return _with_held_rows_back(experiment).data


def _with_held_rows_back(experiment: Experiment) -> Experiment:
    data = experiment.data
    held = experiment.test
    if not isinstance(held, HeldRows):
        return experiment
    rows = _merged(np.arange(data.rows), data.rows + np.arange(held.rows), held.indices)
    order = _merged(experiment.order, data.rows + np.argsort(held.places), np.sort(held.places))

    # Each inserted input and change of vigilance must stay just before the same presentation.
    def moved(place: int, is_old: Array) -> int:
        return int(np.append(np.flatnonzero(is_old), len(is_old))[min(place, is_old.sum())])

    grown = experiment.edited(
        data=_joined(data, _in_form_of(data, held)).subset(rows),
        order=np.argsort(rows)[order],
        inserted_inputs=tuple(
            inserted._replace(slot=moved(inserted.slot, order < data.rows))
            for inserted in experiment.inserted_inputs
        ),
        test=None,
    )
    is_old = np.append(rows < data.rows, np.ones(len(grown.inserted_inputs), bool))
    vigilance_changes = (
        change._replace(place=moved(change.place, is_old[grown.schedule(change.epoch)]))
        for change in grown.vigilance_changes
    )
    return _refitted(grown.edited(vigilance_changes=tuple(vigilance_changes)))


def _merged(kept: Ints, returning: Ints, at: Ints) -> Ints:
    """`returning` ends up at the ascending positions `at`, as far as later edits of `kept` allow."""
    return np.insert(kept, np.minimum(at - np.arange(len(at)), len(kept)), returning)


def _joined(data: Dataset, more: Dataset) -> Dataset:
    names = (data.row_names or ("",) * data.rows) + (more.row_names or ("",) * more.rows)
    return replace(
        data,
        values=np.vstack([data.values, more.values]),
        row_names=names if any(names) else None,
        class_names=more.class_names,
        classes=None if more.classes is None else np.append(data.labels, more.classes),
        numbering=data.numbering and data.numbering.joined(more.row_numbers),
    )
