"""Read an experiment file. Everything in it is checked."""

import json
import math
import zipfile
import zlib
from dataclasses import replace
from typing import BinaryIO

import numpy as np
from numpy.lib import format as npy

from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.limits import MAX_VALUES
from artsim.core.scale import Scale
from artsim.files.experiment_file.description import DESCRIPTION, VERSION, Description, RowsPart, Saved
from artsim.files.experiment_file.migration import from_version_1
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment, InsertedInput, VigilanceChange
from artsim.sim.holdout import HeldRows
from artsim.sim.navigation import Bookmark
from artsim.sim.numbering import Numbering

_LARGEST_DESCRIPTION = 256 << 20
_HIGHEST_NUMBER = 1 << 30  # which leaves room in an int32 for rows that are added
_DAMAGE = (ValueError, KeyError, EOFError, RuntimeError, OverflowError, SyntaxError, OSError)


def read_experiment(file: BinaryIO) -> Saved:
    try:
        with zipfile.ZipFile(file) as archive:
            description = _read_description(archive)
            saved = _assemble(description, archive)
            return from_version_1(saved) if description.version == 1 else saved
    except InputError:
        raise
    except (*_DAMAGE, zipfile.BadZipFile, zlib.error):
        raise InputError("It is damaged, or is not an artsim experiment.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _read_description(archive: zipfile.ZipFile) -> Description:
    _require(archive.getinfo(DESCRIPTION).file_size <= _LARGEST_DESCRIPTION)
    fields = json.loads(archive.read(DESCRIPTION))
    _require(isinstance(fields, dict) and fields["format"] == "artsim" and isinstance(fields["version"], int))
    if fields["version"] > VERSION:
        raise InputError(
            f"A newer release of artsim saved it, in format {fields['version']}. Update artsim to open it."
        )
    return Description.model_validate(fields)


def _read_array(archive: zipfile.ZipFile, name: str, dimensions: int, *types: type) -> Array:
    """The header is checked before anything is unpacked."""
    with archive.open(f"{name}.npy") as stream:
        _require(npy.read_magic(stream) == (1, 0))
        shape, _, dtype = npy.read_array_header_1_0(stream)
        _require(len(shape) == dimensions and dtype in types and 0 <= math.prod(shape) <= MAX_VALUES)
        stream.seek(0)
        array: Array = npy.read_array(stream, allow_pickle=False)
        _require(not stream.read(1))  # reaching the end checks the CRC
    return array


def _read_values(archive: zipfile.ZipFile, name: str, features: int) -> Array:
    values = _read_array(archive, name, 2, np.uint8, np.float64)
    _require(values.shape[1] == features)
    _require((values <= 1).all() if values.dtype == np.uint8 else np.isfinite(values).all())
    return np.ascontiguousarray(values)


def _read_classes(archive: zipfile.ZipFile, name: str, rows: int, names: tuple[str, ...] | None) -> Array:
    classes = _read_array(archive, f"{name}_classes", 1, np.int32)
    _require(len(classes) == rows and ((classes >= NO_CLASS) & (classes < len(names or ()))).all())
    return classes


def _read_numbering(archive: zipfile.ZipFile, name: str, rows: int, last: int | None) -> Numbering | None:
    if last is None:
        return None
    numbers, left_out = (
        _read_array(archive, f"{name}_{part}", 1, np.int32) for part in ("numbers", "left_out")
    )
    _require(len(numbers) == rows and last <= _HIGHEST_NUMBER)
    for listed in (numbers, left_out):
        _require(((listed >= 1) & (listed <= last)).all())
    return Numbering(numbers, left_out, last)


def _scale(description: Description) -> Scale:
    features = len(description.low)
    origin = description.from_origin
    scale = Scale.between(description.low, description.high, features, description.basis)
    if origin is None:
        return scale
    return replace(scale, from_origin=Scale.between(0, origin.high, features, origin.basis))


def _read_dataset(archive: zipfile.ZipFile, name: str, rows: RowsPart, description: Description) -> Dataset:
    features = len(description.low)
    _require(features and len(description.feature_names or description.low) == features)
    values = _read_values(archive, name, features)
    classes = None
    _require(rows.row_names is None or len(rows.row_names) == len(values))
    if rows.class_names is not None:
        classes = _read_classes(archive, name, len(values), rows.class_names)
    numbering = _read_numbering(archive, name, len(values), rows.last_number)
    form = _scale(description), description.is_patterns, description.grid, description.feature_names
    return Dataset(
        rows.title,
        values,
        *form,
        rows.row_names,
        rows.class_names,
        classes,
        numbering,
        rows.is_loaded,
        rows.class_title,
    )


def _read_test(archive: zipfile.ZipFile, rows: RowsPart, description: Description) -> Dataset:
    test = _read_dataset(archive, "test", rows, description)
    if "test_origins.npy" not in archive.namelist():
        return test
    indices, places = origins = _read_array(archive, "test_origins", 2, np.int32)
    _require(len(indices) == len(np.unique(places)) == test.rows)
    _require(origins.min() >= 0 and (np.diff(indices) > 0).all())
    return HeldRows.out_of(test, indices, places, description.hold_out_seed)


def _read_inserted(
    archive: zipfile.ZipFile, description: Description, data: Dataset
) -> tuple[InsertedInput, ...]:
    values = _read_values(archive, "extras", data.features)
    labels = _read_classes(archive, "extras", len(values), data.class_names).tolist()
    _require(
        values.dtype == data.values.dtype
        and all(inserted.slot <= data.rows for inserted in description.extras)
    )
    return tuple(
        InsertedInput(inserted.epoch, inserted.slot, row, inserted.name, label)
        for inserted, row, label in zip(description.extras, values, labels, strict=True)
    )


def _read_given(archive: zipfile.ZipFile) -> GivenWeights | None:
    def optional(name: str, dimensions: int, kind: type = np.float64) -> Array | None:
        is_there = f"given_{name}.npy" in archive.namelist()
        return _read_array(archive, f"given_{name}", dimensions, kind) if is_there else None

    top_down = optional("top_down", 2)
    if top_down is None:
        return None
    links = optional("links", 1, np.int32)
    _require(links is None or len(links) == len(top_down))
    unused = optional("unused_top_down", 1), optional("unused_bottom_up", 1)
    return GivenWeights(top_down, optional("bottom_up", 2), *unused, links)


def _assemble(description: Description, archive: zipfile.ZipFile) -> Saved:
    data = _read_dataset(archive, "data", description.data, description)
    order = _read_array(archive, "order", 1, np.int32)
    _require(np.array_equal(np.sort(order), np.arange(data.rows)))
    inserted_inputs = _read_inserted(archive, description, data)
    vigilance_changes = tuple(VigilanceChange(**dict(change)) for change in description.turns)
    for moments in (
        [inserted[:2] for inserted in inserted_inputs],
        [change[:2] for change in vigilance_changes],
    ):
        _require(moments == sorted(moments))

    blank = Experiment.of(data, find_model(description.model), **description.parameters)
    experiment = replace(
        blank,
        model=blank.model.starting_from(_read_given(archive)),
        order=order,
        epochs=description.epochs,
        inserted_inputs=inserted_inputs,
        vigilance_changes=vigilance_changes,
        test=_read_test(archive, description.test, description) if description.test else None,
        note=description.note,
        shuffle_seed=description.shuffle_seed,
    )
    return Saved(experiment, Bookmark(**dict(description.position)), description.layout)
