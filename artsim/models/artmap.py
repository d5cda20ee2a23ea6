"""ARTMAP (Carpenter, Grossberg and Reynolds 1991): two ART1 modules, joined by a map field.

    coding      I = (bits, 1 − bits), with real values in a thermometer code
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← I∧w_J

ARTb clusters the one-hot classes. Match tracking is in `artsim.core.choosing.ranked`.
"""

from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.core.kind import ModelKind, Teacher, as_alternatives
from artsim.core.limits import MAX_FEATURES
from artsim.core.model import AnyModel
from artsim.core.parameters import CategoryLimit, Parameters, SupervisedParameters, Vigilance
from artsim.models.angles.art2 import ART2, ART2Parameters, Learning
from artsim.models.art1 import ART1, Art1, ART1Parameters
from artsim.models.intersection import OneWeightSet
from artsim.models.thermometer import Thermometer

_USUAL_LEVELS = 32
_MOST_BITS = _USUAL_LEVELS * MAX_FEATURES


class ModuleParameters(Parameters):
    rho: Vigilance = 0.0
    max_categories: CategoryLimit = None
    alpha: float = Field(
        0.001,
        gt=0,
        le=1e6,
        title="Choice α",
        description="Of two templates that the input contains, α lets the more specific one win.",
    )
    levels: int = Field(
        _USUAL_LEVELS,
        ge=1,
        le=256,
        title="Thermometer levels",
        description="How many bits code each feature. Binary data needs only 1.",
    )
    complement: bool = Field(
        True,
        title="Complement coding",
        description="Present each bit with its opposite, so that a template can ask for a 0. "
        "One-hot data does not need it.",
    )


class CodedArt1(OneWeightSet[ModuleParameters]):
    """ART1 behind a field that codes real values as bits, and adds their complements."""

    kernels = Art1.kernels
    state_type = Art1.state_type

    def __init__(self, kind: ModelKind, parameters: ModuleParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        if features * parameters.levels > _MOST_BITS:
            raise InputError(f"levels can be at most {_MOST_BITS // features} with {features:,} features.")
        self.alpha = parameters.alpha
        self.complement_coded = parameters.complement
        self.thermometer = Thermometer(parameters.levels, self.complement_coded)
        self.art1 = Art1(ART1, ART1Parameters.of({"alpha": self.alpha}), self.components)
        self.constants = self.art1.constants._replace(b0=1 / (self.alpha + self.components))
        self.state_rows = self.art1.state_rows

    @classmethod
    def defaults_for(cls, binary: bool) -> dict[str, Any]:
        return {"levels": 1 if binary else _USUAL_LEVELS}

    @property
    def components(self) -> int:
        return super().components * self.parameters.levels

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs, marks = self.art1.encode(self.thermometer.code(a))
        marks[self.thermometer.overflows(a) & (inputs[:, -1] > 0)] = OUT_OF_RANGE
        return inputs, marks

    def f0(self, a: Array) -> Floats:
        return np.asarray(self.thermometer.code(a[None])[0], np.float64)

    def top_down(self, W: Array) -> Floats:
        return self.art1.top_down(W)

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Array:
        if not np.isin(top_down, (0, 1)).all():
            raise InputError(f"In {self.title} a top-down weight is 0 or 1.")
        return self.art1.state_from(top_down, None)


TargetVigilance = Annotated[
    float,
    Field(
        ge=0,
        le=1,
        title="ARTb vigilance",
        description="At 1 each class has a category of its own in ARTb. Lower, classes may merge.",
    ),
]


class ARTMAPParameters(ModuleParameters, SupervisedParameters):
    rho_b: TargetVigilance = 1.0


class ART2UnitParameters(ART2Parameters, SupervisedParameters):
    rho: Vigilance = 0.0
    # A fast template becomes its latest member, and would forget the others of its class.
    learning: Learning = "slow"
    units: Literal["art2"] = Field("art2", title="Units", description="The model of ARTa.")
    rho_b: TargetVigilance = 1.0

    stated: ClassVar[tuple[str, ...]] = (*ART2Parameters.stated, "tracking", "epsilon")


_ART1_MODULE = ART1.variant("artb", "ARTb", "", equations=CodedArt1, parameter_type=ModuleParameters)


def artb(given: ARTMAPParameters | ART2UnitParameters, width: int, is_continuous: bool) -> AnyModel:
    """ARTb is ART1 whatever ARTa is, because one-hot classes are bits."""
    return _ART1_MODULE.create(width, given.model_dump(include={"alpha"}) | {"rho": given.rho_b}, binary=True)


ARTMAP, ARTMAP_ON_ART2 = as_alternatives(
    "units",
    art1=_ART1_MODULE.variant(
        "artmap",
        "ARTMAP",
        "Classifies binary patterns, narrowing its search after each wrong prediction.",
        parent="art1",
        parameter_type=ARTMAPParameters,
        teacher=Teacher(artb),
    ),
    art2=ART2.variant(
        "artmap-art2",
        "ARTMAP on ART2 units",
        "Classifies real values by their direction. Each cone is linked to a class.",
        parent="artmap",
        caveat=ART2.caveat,
        parameter_type=ART2UnitParameters,
        teacher=Teacher(artb),
    ),
)
