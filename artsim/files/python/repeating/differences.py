"""The keywords that turn the experiment that a call starts from into the one that is wanted."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from artsim.core.arrays import Ints
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.files.python.repeating.sameness import have_same_rows, have_same_weights
from artsim.files.python.repeating.sources import as_arrays
from artsim.files.reading import layout_for, read_like
from artsim.files.reading.interpreting import AsRead
from artsim.files.sources import Opened
from artsim.sim.arrangement import arrangement_of
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows, all_rows


def parameter_keywords(start: Experiment, wanted: Experiment) -> dict[str, Any]:
    """Vigilance, and those that differ. A change may bring other defaults, as a preset does."""
    values: dict[str, Any] = wanted.model.parameters.in_use()
    alternatives = wanted.model.kind.alternatives
    changes = {
        name: values[name] for name in (alternatives and alternatives.parameter, "rho") if name in values
    }
    for _ in values:
        try:
            found = start.with_parameters(changes).model.parameters.in_use()
        except InputError:  # some are valid only together
            return values
        differing = {
            name: value for name, value in values.items() if name not in found or found[name] != value
        }
        if not differing.keys() - changes.keys():
            break
        changes |= dict([next(each for each in differing.items() if each[0] not in changes)])
    return changes


def weight_keywords(start: Experiment, wanted: Experiment) -> dict[str, Any]:
    if not (given := wanted.given) or have_same_weights(start, wanted):
        return {}
    keywords = {name: rows for name, rows in given._asdict().items() if rows is not None and len(rows)}
    if "links" in keywords and wanted.model.teacher:
        keywords["links"] = [(wanted.data.class_names or ())[label] for label in keywords["links"]]
    return keywords


def _held(experiment: Experiment) -> Ints:
    """The held-out rows, as indices among all the rows."""
    test = experiment.test
    numbers = test.row_numbers if isinstance(test, HeldRows) else np.zeros(0)
    return np.flatnonzero(np.isin(all_rows(experiment).row_numbers, numbers))


def arrangement_keywords(start: Experiment, wanted: Experiment, progress: Progress) -> dict[str, Any]:
    held = _held(wanted)
    holds_same = np.array_equal(_held(start), held)
    if holds_same and np.array_equal(start.order, wanted.order):
        return {}
    if named := arrangement_of(wanted, progress):
        keywords = {"order": str(named.order), "hold_out": named.hold_out or (None if holds_same else 0)}
        keywords |= {"seed": named.seed or None, "hold_out_seed": named.hold_out_seed}
        return {name: value for name, value in keywords.items() if value is not None}
    numbers = all_rows(start).row_numbers
    order = {"order": np.delete(numbers, held)[wanted.order].tolist()}
    return order if holds_same else order | {"hold_out": numbers[held].tolist()}


def moment_keywords(start: Experiment, wanted: Experiment) -> dict[str, Any]:
    """The inputs that were presented once, and the changes of vigilance."""
    keywords: dict[str, Any] = {}
    if wanted.inserted_inputs or start.inserted_inputs:
        classes = [*(wanted.data.class_names or ()), ""]
        keywords["extra_inputs"] = [
            {"epoch": each.epoch + 1, "place": each.slot + 1, "values": each.values.tolist()}
            | {key: text for key, text in (("name", each.name), ("label", classes[each.label])) if text}
            for each in wanted.inserted_inputs
        ]
    if wanted.vigilance_changes:
        keywords["vigilance_changes"] = [
            (epoch + 1, place + 1, rho) for epoch, place, rho in wanted.vigilance_changes
        ]
    return keywords


def keywords_of_test(opened: Opened, wanted: Experiment) -> dict[str, Any]:
    test = wanted.test
    if not test or isinstance(test, HeldRows) or have_same_rows(test, opened.experiment.test):
        return {}
    read = test.numbering and test.numbering.origin
    if isinstance(read, AsRead) and isinstance(file := read.source.file, Path):
        data = opened.experiment.data
        with suppress(InputError):
            if have_same_rows(
                test, read_like(file, layout_for(data, opened.saved.layout), data.scale).dataset
            ):
                return {"test": file}
    X, y = as_arrays(test)
    return {"test": np.asarray(X) if y is None else (np.asarray(X), y)} if test.rows else {}
