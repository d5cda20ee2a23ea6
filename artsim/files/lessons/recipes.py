"""How a lesson file gives an experiment: as a recipe, or captured whole."""

import base64
import binascii
from dataclasses import replace
from io import BytesIO
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from artsim.core.errors import InputError
from artsim.core.scale import Basis
from artsim.demos import DEMO_EXPERIMENTS
from artsim.files.examples import example
from artsim.files.experiment_file import Saved, read_experiment, write_experiment
from artsim.models import find_model
from artsim.sim.dataset import Dataset
from artsim.sim.edits import add_rows, move, rename, shuffle
from artsim.sim.experiment import MOST_EPOCHS, Experiment
from artsim.sim.given_weights import with_given, with_weight
from artsim.sim.holdout import all_rows, with_scale


class Table(BaseModel):
    """A table of the file. A misspelt key is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True, defer_build=True)


class _Added(Table):
    place: PositiveInt
    values: list[float]
    name: str = ""


class _Weights(Table):
    top_down: list[list[float]] | None = None
    bottom_up: list[list[float]] | None = None
    unused_bottom_up: float | None = None


class Recipe(Table):
    """An example, a demo's experiment, a captured one or rows, and changes, which are made in this order."""

    example: str | None = None
    demo: str | None = None
    captured: str | None = None  # an .artsim file in base64
    rows: Annotated[list[list[float]], Field(min_length=1)] | None = None
    model: str | None = None
    parameters: dict[str, Any] = {}
    weights: _Weights | None = None
    epochs: Annotated[int, Field(ge=1, le=MOST_EPOCHS)] | None = None
    shuffle: NonNegativeInt | None = None
    order: list[int] | None = None
    add: list[_Added] = []

    @classmethod
    def capturing(cls, experiment: Experiment) -> Self:
        file = BytesIO()
        write_experiment(Saved(experiment), file)
        return cls(captured=base64.encodebytes(file.getvalue()).decode("ascii"))

    def experiment(self, version: int) -> Experiment:
        """`version` is that of the lesson's format."""
        base = self._base()
        if version == 1 and self.demo and base.data.scale.basis is Basis.COLUMN_RANGES:
            base = with_scale(base, all_rows(base).scale)  # in version 1, held-out rows counted too
        experiment = base
        if self.model is not None:
            experiment = experiment.with_model(find_model(self.model))
        if self.parameters:
            experiment = experiment.with_parameters(self.parameters)
        if version == 1 and experiment.scale is not base.scale:  # in version 1, a model kept the scale
            experiment = with_scale(experiment, replace(base.data.scale, from_origin=None))
        if self.weights:
            experiment = _with_weights(experiment, self.weights)
        if self.epochs:
            experiment = experiment.edited(epochs=self.epochs)
        if self.shuffle is not None:
            experiment = shuffle(experiment, np.random.default_rng(self.shuffle))
        if self.order is not None:
            experiment = _ordered(experiment, self.order)
        for row in self.add:
            experiment = _with_row(experiment, row)
        return experiment

    def _base(self) -> Experiment:
        match self.example, self.demo, self.captured, self.rows:
            case str(name), None, None, None:
                return example(name)
            case None, str(name), None, None if name in DEMO_EXPERIMENTS:
                return DEMO_EXPERIMENTS[name]()
            case None, str(name), None, None:
                raise InputError(f"There is no demo “{name}”. The demos are {', '.join(DEMO_EXPERIMENTS)}.")
            case None, None, str(text), None:
                return read_experiment(BytesIO(from_base64(text))).experiment
            case None, None, None, list(rows):
                return Experiment.of(Dataset.of(rows))
        raise InputError("It needs exactly one of example, demo, captured and rows.")


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode(text.encode())
    except binascii.Error:
        raise InputError("It is damaged.") from None


def _with_weights(experiment: Experiment, weights: _Weights) -> Experiment:
    experiment = with_given(experiment, weights.top_down, weights.bottom_up)
    if weights.unused_bottom_up is None:
        return experiment
    return with_weight(experiment, True, experiment.model.given_count, slice(None), weights.unused_bottom_up)


def _ordered(experiment: Experiment, order: list[int]) -> Experiment:
    rows = experiment.data.rows
    if sorted(order) != list(range(1, rows + 1)):
        raise InputError(f"Its order must hold each of the numbers 1 to {rows:,} once.")
    return experiment.edited(order=np.array(order, np.intp) - 1)


def _with_row(experiment: Experiment, row: _Added) -> Experiment:
    data = experiment.data
    if len(row.values) != data.features or (data.is_binary and not set(row.values) <= {0, 1}):
        kind = "values of 0 or 1" if data.is_binary else "values"
        raise InputError(f"An added {data.noun} must have {data.features:,} {kind}.")
    grown = rename(add_rows(experiment, np.array([row.values])), data.rows, row.name)
    return move(grown, data.rows, min(row.place - 1, data.rows))
