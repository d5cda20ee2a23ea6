"""Finding the call of `artsim.run` that repeats an experiment. Each call is made, and compared with it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from artsim.core.arrays import Array, Ints
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.progress import Progress
from artsim.core.scale import Scale
from artsim.files.examples import example_titles
from artsim.files.python.opening import Call, open_call
from artsim.files.reading import AUTOMATIC, Role, layout_for, read_like
from artsim.files.reading.choices import INPUTS
from artsim.files.reading.interpreting import AsRead
from artsim.files.sources import Opened, Origin
from artsim.models import find_model
from artsim.sim.arrangement import arrangement_of
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.given_weights import starting_weights
from artsim.sim.holdout import HeldRows, all_rows

_READING_OPTIONS = (
    "grid",
    "scaling",
    "bounds",
    "skip",
    "part",
    "transpose",
    "encoding",
    "decimal",
    "ink",
    "grey",
)


def repeating_call(wanted: Experiment, origin: Origin | None, saved: Path | None, progress: Progress) -> Call:
    """From the data file, the saved experiment or the example, if that has the rows. Or else from numbers."""
    if not wanted.data.rows:
        raise InputError("There is nothing to repeat yet. Add some data first.")
    wanted = _with_held_rows_in_place(wanted)
    for call in _sources(wanted, origin, saved):
        with suppress(InputError):  # such as for a file that is gone
            if found := _completed(call, wanted, progress):
                return found
    raise InputError("Python cannot repeat this from its data. Save the experiment, and copy it again.")


def _with_held_rows_in_place(experiment: Experiment) -> Experiment:
    """Rows that were deleted after others were held out have shifted the places that those return to."""
    if not isinstance(held := experiment.test, HeldRows):
        return experiment
    before = np.searchsorted(np.sort(experiment.data.row_numbers), np.sort(held.row_numbers))
    return replace(experiment, test=replace(held, indices=before + np.arange(held.rows)))


def _sources(wanted: Experiment, origin: Origin | None, saved: Path | None) -> Iterator[Call]:
    if origin and isinstance(origin.source.file, Path):
        yield from (Call(origin.source, keywords=keywords) for keywords in _reading_keywords(origin))
    if saved:
        yield Call(saved)
    for name, title in example_titles().items():
        if title == wanted.data.title and not wanted.data.is_loaded:
            yield Call(f"example:{name}")
    data = all_rows(wanted)
    X, y = _as_arrays(data)
    keywords: dict[str, Any] = {
        "grid": data.grid,
        "names": any(names := data.row_names or ()) and list(names),
    }
    if data.feature_names and y is None:
        keywords |= {"label": "none", "columns": f"1-{data.features}"}
    if not data.is_binary:
        keywords["bounds"] = _bounds(wanted.scale)
    yield Call(X, y, keywords={name: value for name, value in keywords.items() if value})


def _reading_keywords(origin: Origin) -> Iterator[dict[str, Any]]:
    """Chosen roles are tried by the columns' names, which reads better, and then by number."""
    choices = origin.choices
    given = {
        name: value
        for name in _READING_OPTIONS
        if (value := getattr(choices, name)) != getattr(AUTOMATIC, name)
    }
    columns = origin.reading.columns
    if not (choices.roles or choices.skips_bad_columns):
        yield given | {name: value for name in ("label", "columns") if (value := getattr(choices, name))}
        return
    headers = [column.header for column in origin.reading.layout.columns]
    inputs, classes = (
        [headers[k] or k + 1 for k, column in enumerate(columns) if column.role in roles]
        for roles in (INPUTS, [Role.CLASS])
    )
    yield given | {"columns": inputs, "label": ",".join(map(str, classes)) or "none"}
    yield given | {"roles": {k: column.role.value for k, column in enumerate(columns, 1)}}


def _as_arrays(data: Dataset) -> tuple[Array | pd.DataFrame, list[str | None] | None]:
    X = pd.DataFrame(data.values, columns=list(data.feature_names)) if data.feature_names else data.values
    has_classes = (data.labels != NO_CLASS).any()
    return X, [data.class_name(row) or None for row in range(data.rows)] if has_classes else None


def _completed(call: Call, wanted: Experiment, progress: Progress) -> Call | None:
    """Add keywords until nothing differs. None if the call's source has other rows."""

    def made() -> Experiment:
        return open_call(call, progress).opened.experiment

    call = call._replace(model=find_model(wanted.model.kind.saved_name))
    start = made()
    missing = np.setdiff1d(all_rows(start).row_numbers, all_rows(wanted).row_numbers)
    if all_rows(start).rows > all_rows(wanted).rows:
        call = call.giving(drop=missing.tolist())
    call = call.giving(**_parameters(start, wanted), **_weights(start, wanted))
    if wanted.epochs != start.epochs:
        call = call.giving(epochs=wanted.epochs or "stable")
    start = made()
    if not _have_same_rows(all_rows(start), all_rows(wanted)):
        return None
    call = call.giving(**_arrangement(start, wanted, progress), **_moments(start, wanted))
    opened = open_call(call, progress).opened
    call = call.giving(**_test(opened, wanted))
    if wanted.data.grid not in (None, start.data.grid):
        call = call.giving(grid=wanted.data.grid)
    elif _have_same_run(opened.experiment, wanted):
        return call
    if not _are_same_scale(made().scale, wanted.scale):
        call = call.giving(bounds=_bounds(wanted.scale))
        call = call._replace(
            keywords={name: value for name, value in call.keywords.items() if name != "scaling"}
        )
    return call if _have_same_run(made(), wanted) else None


def _parameters(start: Experiment, wanted: Experiment) -> dict[str, Any]:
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


def _weights(start: Experiment, wanted: Experiment) -> dict[str, Any]:
    if not (given := wanted.given) or _have_same_weights(start, wanted):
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


def _arrangement(start: Experiment, wanted: Experiment, progress: Progress) -> dict[str, Any]:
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


def _moments(start: Experiment, wanted: Experiment) -> dict[str, Any]:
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


def _test(opened: Opened, wanted: Experiment) -> dict[str, Any]:
    test = wanted.test
    if not test or isinstance(test, HeldRows) or _have_same_rows(test, opened.experiment.test):
        return {}
    read = test.numbering and test.numbering.origin
    if isinstance(read, AsRead) and isinstance(file := read.source.file, Path):
        data = opened.experiment.data
        with suppress(InputError):
            if _have_same_rows(
                test, read_like(file, layout_for(data, opened.saved.layout), data.scale).dataset
            ):
                return {"test": file}
    X, y = _as_arrays(test)
    return {"test": np.asarray(X) if y is None else (np.asarray(X), y)} if test.rows else {}


def _bounds(scale: Scale) -> tuple[Any, Any]:
    low, high = (end[0].item() if (end == end[0]).all() else end.tolist() for end in (scale.low, scale.high))
    return low, high


def _are_same_scale(one: Scale, other: Scale) -> bool:
    return np.array_equal((one.low, one.high), (other.low, other.high))


def _have_same_rows(one: Dataset, other: Dataset | None) -> bool:
    def classes(data: Dataset) -> Array:
        return np.array([*(data.class_names or ()), ""], object)[data.labels]

    return (
        other is not None
        and np.array_equal(one.values, other.values)
        and np.array_equal(classes(one), classes(other))
    )


def _have_same_weights(one: Experiment, other: Experiment) -> bool:
    return all(map(np.array_equal, starting_weights(one), starting_weights(other)))


def _have_same_run(one: Experiment, other: Experiment) -> bool:
    return (
        _have_same_rows(one.data, other.data)
        and np.array_equal(one.order, other.order)
        and one.model.parameters == other.model.parameters
        and _have_same_weights(one, other)
        and _are_same_scale(one.scale, other.scale)
    )
