"""The .artsim file: a ZIP of one JSON description and a few .npy arrays. docs/files.md has the format."""

import json
import math
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, BinaryIO, NamedTuple

import numpy as np
from numpy.lib import format as npy
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from artsim.core.arrays import Array
from artsim.core.choosing import NO_CLASS
from artsim.core.errors import InputError
from artsim.core.limits import MAX_VALUES
from artsim.core.scale import Scale
from artsim.files.atomic import write_atomically
from artsim.files.reading import Layout
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import MOST_EPOCHS, Experiment, Extra, Turn
from artsim.sim.moves import Bookmark

SUFFIX = ".artsim"
VERSION = 1

_DESCRIPTION = "experiment.json"
_LARGEST_DESCRIPTION = 256 << 20
_LARGEST_DEFLATED = 4 << 20  # larger arrays of reals are stored as they are: they shrink little, and slowly
_DAMAGE = (
    ValueError,
    KeyError,
    EOFError,
    RuntimeError,
    OverflowError,
    SyntaxError,
    zipfile.BadZipFile,
    zlib.error,
)


class Saved(NamedTuple):
    experiment: Experiment
    bookmark: Bookmark = Bookmark()
    layout: Layout | None = None  # of the file that the data came from, to read test files by


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


_Epoch = Annotated[int, Field(ge=0, lt=MOST_EPOCHS)]


class _Rows(_Part):
    title: str
    row_names: tuple[str, ...] | None
    class_names: tuple[str, ...] | None


class _Extra(_Part):
    epoch: _Epoch
    slot: NonNegativeInt
    name: str


class _Turn(_Part):
    epoch: _Epoch
    place: NonNegativeInt
    rho: float


class _Position(_Part):
    epoch: NonNegativeInt
    place: Annotated[int, Field(ge=-1)]
    step: Annotated[int, Field(ge=-1)]
    at_end: bool


class _Description(_Part):
    format: str = "artsim"
    version: int = VERSION
    model: str
    parameters: dict[str, Any]
    epochs: Annotated[int, Field(ge=1, le=MOST_EPOCHS)] | None
    note: str
    data: _Rows
    test: _Rows | None
    is_patterns: bool
    grid: tuple[PositiveInt, PositiveInt] | None
    feature_names: tuple[str, ...] | None
    low: list[float]
    high: list[float]
    extras: list[_Extra]
    turns: list[_Turn]
    position: _Position
    layout: Layout | None


def is_experiment_file(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(saved: Saved, path: Path) -> None:
    with write_atomically(path) as file:
        write_experiment(saved, file)


def write_experiment(saved: Saved, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(_describe(saved).model_dump(), indent=1)
        archive.writestr(zipfile.ZipInfo(_DESCRIPTION), text, zipfile.ZIP_DEFLATED)
        for name, array in _arrays(saved.experiment).items():
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_DEFLATED * (array.nbytes <= _LARGEST_DEFLATED)
            with archive.open(member, "w", force_zip64=True) as stream:
                npy.write_array(stream, array, version=(1, 0), allow_pickle=False)


def _describe(saved: Saved) -> _Description:
    def rows(data: Dataset) -> _Rows:
        return _Rows.model_construct(title=data.title, row_names=data.row_names, class_names=data.class_names)

    experiment, data = saved.experiment, saved.experiment.data
    return _Description.model_construct(
        model=experiment.model.name,
        parameters=experiment.model.parameters.in_use(),
        epochs=experiment.epochs,
        note=experiment.note,
        data=rows(data),
        test=experiment.test and rows(experiment.test),
        is_patterns=data.is_patterns,
        grid=data.grid,
        feature_names=data.feature_names,
        low=data.scale.low.tolist(),
        high=data.scale.high.tolist(),
        extras=[_Extra.model_construct(epoch=x.epoch, slot=x.slot, name=x.name) for x in experiment.extras],
        turns=[_Turn(**turn._asdict()) for turn in experiment.turns],
        position=_Position(**saved.bookmark._asdict()),
        layout=saved.layout,
    )


def _arrays(experiment: Experiment) -> dict[str, Array]:
    data, test = experiment.data, experiment.test
    arrays = {
        "data": data.values,
        "data_classes": data.classes,
        "test": test.values if test else None,
        "test_classes": test.classes if test else None,
        "order": experiment.order.astype(np.int32),
        "extras": experiment.inputs[data.rows :],
        "extras_classes": np.array([extra.label for extra in experiment.extras], np.int32),
    }
    return {name: array for name, array in arrays.items() if array is not None}


def open_experiment(path: Path) -> Saved:
    try:
        file = path.open("rb")
    except OSError as error:
        raise InputError(f"{path.name}: {error.strerror}.") from None
    try:
        with file:
            return read_experiment(file)
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def read_experiment(file: BinaryIO) -> Saved:
    try:
        with zipfile.ZipFile(file) as archive:
            return _assemble(_read_description(archive), archive)
    except InputError:
        raise
    except (*_DAMAGE, OSError):
        raise InputError("It is damaged, or is not an artsim experiment.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _read_description(archive: zipfile.ZipFile) -> _Description:
    _require(archive.getinfo(_DESCRIPTION).file_size <= _LARGEST_DESCRIPTION)
    fields = json.loads(archive.read(_DESCRIPTION))
    _require(isinstance(fields, dict) and fields["format"] == "artsim" and isinstance(fields["version"], int))
    if fields["version"] > VERSION:
        raise InputError(
            f"A newer release of artsim saved it, in format {fields['version']}. Update artsim to open it."
        )
    return _Description.model_validate(fields)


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


def _assemble(told: _Description, archive: zipfile.ZipFile) -> Saved:
    features = len(told.low)
    scale = Scale.between(told.low, told.high, features)
    _require(features and len(told.feature_names or told.low) == features)

    def dataset(name: str, rows: _Rows) -> Dataset:
        values = _read_values(archive, name, features)
        _require(rows.row_names is None or len(rows.row_names) == len(values))
        classes = (
            None if rows.class_names is None else _read_classes(archive, name, len(values), rows.class_names)
        )
        shared = scale, told.is_patterns, told.grid, told.feature_names
        return Dataset(rows.title, values, *shared, rows.row_names, rows.class_names, classes)

    data, order = dataset("data", told.data), _read_array(archive, "order", 1, np.int32)
    _require(np.array_equal(np.sort(order), np.arange(data.rows)))
    values = _read_values(archive, "extras", features)
    labels = _read_classes(archive, "extras", len(values), data.class_names).tolist()
    extras = tuple(
        Extra(extra.epoch, extra.slot, row, extra.name, label)
        for extra, row, label in zip(told.extras, values, labels, strict=True)
    )
    turns = tuple(Turn(**dict(turn)) for turn in told.turns)
    _require(values.dtype == data.values.dtype and all(extra.slot <= data.rows for extra in extras))
    for moments in ([extra[:2] for extra in extras], [turn[:2] for turn in turns]):
        _require(moments == sorted(moments))

    experiment = replace(
        Experiment.of(data, find_model(told.model), **told.parameters),
        order=order,
        epochs=told.epochs,
        extras=extras,
        turns=turns,
        test=dataset("test", told.test) if told.test else None,
        note=told.note,
    )
    return Saved(experiment, Bookmark(**dict(told.position)), told.layout)
