"""What an experiment file holds beside its arrays."""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from artsim.core.scale import Basis
from artsim.files.reading import Layout
from artsim.sim.experiment import MOST_EPOCHS, Experiment
from artsim.sim.navigation import Bookmark

VERSION = 2
DESCRIPTION = "experiment.json"


class Saved(NamedTuple):
    experiment: Experiment
    bookmark: Bookmark = Bookmark()
    layout: Layout | None = None  # of the file that the data came from, to read test files by


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


_Epoch = Annotated[int, Field(ge=0, lt=MOST_EPOCHS)]


class RowsPart(_Part):
    title: str
    row_names: tuple[str, ...] | None
    class_names: tuple[str, ...] | None
    is_loaded: bool = False
    class_title: str = ""
    last_number: NonNegativeInt | None = None


class OriginPart(_Part):
    high: list[float]
    basis: Basis


class InsertedInputPart(_Part):
    epoch: _Epoch
    slot: NonNegativeInt
    name: str


class VigilanceChangePart(_Part):
    epoch: _Epoch
    place: NonNegativeInt
    rho: float


class PositionPart(_Part):
    epoch: NonNegativeInt
    place: Annotated[int, Field(ge=-1)]
    step: Annotated[int, Field(ge=-1)]
    at_end: bool


class Description(_Part):
    format: str = "artsim"
    version: int = VERSION
    model: str
    parameters: dict[str, Any]
    epochs: Annotated[int, Field(ge=1, le=MOST_EPOCHS)] | None
    note: str
    data: RowsPart
    test: RowsPart | None
    is_patterns: bool
    grid: tuple[PositiveInt, PositiveInt] | None
    feature_names: tuple[str, ...] | None
    low: list[float]
    high: list[float]
    basis: Basis = Basis.GIVEN
    from_origin: OriginPart | None = None
    extras: list[InsertedInputPart]
    turns: list[VigilanceChangePart]
    position: PositionPart
    layout: Layout | None
    shuffle_seed: NonNegativeInt = 0
    hold_out_seed: NonNegativeInt = 0
