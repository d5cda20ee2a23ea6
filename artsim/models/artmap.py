"""ARTMAP (Carpenter, Grossberg and Reynolds 1991): two ART1 modules, joined by a map field.

    coding      I = (bits, 1 − bits), with real values in a thermometer code
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← I∧w_J

ARTb clusters the one-hot classes. Match tracking is in `artsim.core.choosing.ranked`.
"""

from typing import Any, TypeVar

from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import OUT_OF_RANGE
from artsim.core.errors import InputError
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.limits import MAX_FEATURES
from artsim.core.model import Kinship, Model
from artsim.core.numbers import counted
from artsim.core.parameters import CategoryLimit, Parameters, SupervisedParameters, Vigilance
from artsim.core.portrait import Comparison
from artsim.models.art1 import ART1, ART1Parameters
from artsim.models.intersection import OneWeightSet, compare_bits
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


P = TypeVar("P", bound=ModuleParameters)


class Module(OneWeightSet, Model[P]):
    """ART1 behind a coding field."""

    kernels = ART1.kernels
    state_type = ART1.state_type

    def __init__(self, parameters: P, features: int) -> None:
        super().__init__(parameters, features)
        levels, self.alpha, self.complement_coded = parameters.levels, parameters.alpha, parameters.complement
        if features * levels > _MOST_BITS:
            raise InputError(f"levels can be at most {_MOST_BITS // features} with {features:,} features.")
        self.thermometer = Thermometer(levels, self.complement_coded)
        self.art1 = ART1(ART1Parameters.of({"alpha": self.alpha}), self.components)
        self.constants = self.art1.constants._replace(b0=1 / (self.alpha + self.components))
        self.state_rows = self.art1.state_rows
        plain = "(a, 1 − a)" if self.complement_coded else "a"
        self.coding = plain if levels == 1 else f"{plain}, {levels} bits each"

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
        return self.art1.f0(self.thermometer.code(a[None])[0])

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        return compare_bits(self.f0(a), self.expectation(a, column), rho, "bit")

    def top_down(self, W: Array) -> Floats:
        return self.art1.top_down(W)

    def largest_bottom_up(self, W: Array) -> float:
        return max(self.art1.largest_bottom_up(W), float(self.uncommitted()[1][0]))

    def size_text(self, vector: Floats) -> str:
        return self.art1.size_text(vector)

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        kept = int(after[-1, 0])
        if not before.size:
            return f"its template is a copy of the <b>{counted(kept, 'bit')}</b>"
        dropped = counted(int(before[-1, 0]) - kept, "bit")
        return f"its template drops <b>{dropped}</b> and keeps <b>{kept}</b>"

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        return self.thermometer.outlines(self.top_down(W), axes)

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region:
        return self.thermometer.acceptance(self.top_down(column)[0], a, axes, rho)


class ARTb(Module[ModuleParameters]):
    name, title, kinship = ART1.name, ART1.title, ART1.kinship
    parameter_type = ModuleParameters


class ARTMAPParameters(ModuleParameters, SupervisedParameters):
    rho_b: float = Field(
        1.0,
        ge=0,
        le=1,
        title="ARTb vigilance",
        description="At 1 each class has a category of its own in ARTb. Lower, classes may merge.",
    )


class ARTMAP(Module[ARTMAPParameters]):
    name = "artmap"
    title = "ARTMAP"
    kinship = Kinship("art1", "Classifies binary patterns, narrowing its search after each wrong prediction.")
    parameter_type = ARTMAPParameters
    has_artb = True

    def artb(self, features: int, continuous: bool) -> ARTb:
        return ARTb(
            ModuleParameters.of({"rho": self.parameters.rho_b, "alpha": self.alpha, "levels": 1}), features
        )
