"""An experiment to its file."""

import json
import zipfile
from typing import BinaryIO

import numpy as np
from numpy.lib import format as npy

from artsim.core.arrays import Array
from artsim.files.experiment_file.description import (
    DESCRIPTION,
    Description,
    InsertedInputPart,
    OriginPart,
    PositionPart,
    RowsPart,
    Saved,
    VigilanceChangePart,
)
from artsim.sim.dataset import Dataset
from artsim.sim.experiment import Experiment
from artsim.sim.holdout import HeldRows

# Larger arrays are stored as they are: they shrink little, and slowly. Row numbers are the slowest.
_LARGEST_DEFLATED = 4 << 20
_LARGEST_DEFLATED_INDICES = 1 << 19


def write_experiment(saved: Saved, file: BinaryIO) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        text = json.dumps(_describe(saved).model_dump(), indent=1)
        archive.writestr(zipfile.ZipInfo(DESCRIPTION), text, zipfile.ZIP_DEFLATED)
        for name, array in _arrays(saved.experiment).items():
            is_small = array.nbytes <= (
                _LARGEST_DEFLATED_INDICES if array.dtype == np.int32 else _LARGEST_DEFLATED
            )
            member = zipfile.ZipInfo(f"{name}.npy")
            member.compress_type = zipfile.ZIP_DEFLATED if is_small else zipfile.ZIP_STORED
            with archive.open(member, "w", force_zip64=True) as stream:
                npy.write_array(stream, array, version=(1, 0), allow_pickle=False)


def _describe(saved: Saved) -> Description:
    def rows(data: Dataset) -> RowsPart:
        return RowsPart.model_construct(
            title=data.title,
            row_names=data.row_names,
            class_names=data.class_names,
            is_loaded=data.is_loaded,
            class_title=data.class_title,
            last_number=data.numbering and data.numbering.last,
        )

    experiment = saved.experiment
    data = experiment.data
    origin = data.scale.from_origin
    return Description.model_construct(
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
        basis=data.scale.basis,
        from_origin=origin and OriginPart(high=origin.high.tolist(), basis=origin.basis),
        extras=[
            InsertedInputPart.model_construct(epoch=x.epoch, slot=x.slot, name=x.name)
            for x in experiment.inserted_inputs
        ],
        turns=[VigilanceChangePart(**change._asdict()) for change in experiment.vigilance_changes],
        position=PositionPart(**saved.bookmark._asdict()),
        layout=saved.layout,
        shuffle_seed=experiment.shuffle_seed,
        hold_out_seed=experiment.test.seed if isinstance(experiment.test, HeldRows) else 0,
    )


def _row_arrays(name: str, rows: Dataset) -> dict[str, Array | None]:
    arrays = {name: rows.values, f"{name}_classes": rows.classes}
    if rows.numbering:
        arrays |= {f"{name}_numbers": rows.numbering.numbers, f"{name}_left_out": rows.numbering.left_out}
    return arrays


def _arrays(experiment: Experiment) -> dict[str, Array]:
    data = experiment.data
    test = experiment.test
    origins = np.array([test.indices, test.places], np.int32) if isinstance(test, HeldRows) else None
    arrays = {
        **_row_arrays("data", data),
        **(_row_arrays("test", test) if test else {}),
        "test_origins": origins,
        "order": experiment.order.astype(np.int32),
        "extras": experiment.inputs[data.rows :],
        "extras_classes": np.array([inserted.label for inserted in experiment.inserted_inputs], np.int32),
    }
    if given := experiment.given:
        arrays |= {f"given_{name}": array for name, array in given._asdict().items()}
        arrays["given_links"] = None if given.links is None else given.links.astype(np.int32)
    return {name: array for name, array in arrays.items() if array is not None}
