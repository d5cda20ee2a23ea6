"""ART2's parameters and weights. Its equations are in art2_equations."""

import math
from typing import Annotated, Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.errors import InputError
from artsim.core.given import GivenWeights
from artsim.core.kernel import Kernels
from artsim.core.kind import ModelKind
from artsim.core.parameters import without
from artsim.models.angles import art2_equations as equations
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.family import Angular
from artsim.models.vectors import lengths

_SLOW_ONLY = {"h", "k"}
_FAUSETT_LEARNING = {"learning": "slow", "h": 0.6, "k": 1}


Learning = Annotated[
    Literal["fast", "slow"],
    Field(
        title="Learning",
        description="Fast makes a template its latest member. Slow turns it a little, over k sweeps.",
    ),
]


class ART2Parameters(AngularParameters):
    preset: Literal["normalised", "fausett", "freeman"] = Field(
        "normalised",
        title="Book",
        description="Whose numbers and symbols come out. By default F0 normalises the input. Fausett, and "
        "Freeman and Skapura, present it as it is. Fausett has her own rule of slow learning.",
    )
    learning: Learning = "fast"
    h: float = Field(1.0, ge=1e-6, le=1, title="Step h", description="The size of a step of slow learning.")
    k: int = Field(
        25,
        ge=1,
        le=100_000,
        title="Sweeps k",
        description="How long slow learning lasts. With h × k below about 8, each input starts a category.",
    )
    A: float = Field(
        10.0, gt=0, le=1e6, title="Gain A", description="How firmly F1's lower loop holds its pattern."
    )
    B: float = Field(
        10.0, gt=0, le=1e6, title="Gain B", description="How strongly a template acts on F1 in resonance."
    )
    c: float = Field(
        0.1,
        gt=0,
        le=1e6,
        title="Match weight c",
        description="The template's share in the match. c δ / (1 − δ) must be at most 1.",
    )
    delta: float = Field(
        0.9, gt=0, lt=1, title="Top-down gain δ", description="A template grows to length 1 / (1 − δ)."
    )
    b0: float | None = Field(
        None,
        gt=0,
        le=1e6,
        title="Starting weight b(0)",
        description="An unused node's bottom-up weights. At most 1 / ((1 − δ) √n); by default half that.",
    )

    stated: ClassVar[tuple[str, ...]] = (
        "preset",
        "A",
        "B",
        "c",
        "delta",
        "theta",
        "learning",
        "h",
        "k",
        "b0",
    )

    def book_symbols(self) -> dict[str, str]:
        symbols = {"b0": "b(0)", "k": "Updates"}
        if self.preset != "normalised":
            symbols |= {"A": "a", "B": "b", "delta": "d"}
        return symbols | {"h": "α"} if self.preset == "fausett" else symbols

    def choice_titles(self) -> dict[str, dict[Any, str]]:
        return {"preset": {"normalised": "I = a / ‖a‖", "fausett": "Fausett", "freeman": "Freeman, Skapura"}}

    @model_validator(mode="before")
    @classmethod
    def _imply_slow_learning(cls, given: dict[str, Any]) -> dict[str, Any]:
        preset, learning = (str(given.get(name)).strip().lower() for name in ("preset", "learning"))
        if preset == "fausett" and learning != "fast":
            return _FAUSETT_LEARNING | given
        return {"learning": "slow"} | given if _SLOW_ONLY & given.keys() else given

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        if self.learning == "fast" and _SLOW_ONLY & self.model_fields_set:
            raise ValueError("h and k belong to slow learning.")
        if (ratio := self.c * self.delta / (1 - self.delta)) > 1 + TOLERANCE:
            raise ValueError(
                f"c × delta / (1 − delta) is {ratio:.6g} and must be at most 1, "
                "or learning could reset the category that learns."
            )
        return self

    def in_use(self) -> dict[str, Any]:
        return without(super().in_use(), _SLOW_ONLY if self.learning == "fast" else set())

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        kept = super().kept_after(changes)
        if self.differs("preset", changes):
            return without(kept, {"learning", *_SLOW_ONLY})
        if self.differs("learning", changes):
            return without(kept, _SLOW_ONLY)
        return kept | {"learning": "slow"} if _SLOW_ONLY & changes.keys() else kept


class Art2(Angular[ART2Parameters]):
    kernels = Kernels(equations.activate, equations.uncommitted_choice, equations.commit, equations.learn)
    spare_vectors = len(equations.SUBLAYERS)
    has_own_bottom_up = True
    takes_unused = (False, True)
    constants: equations.Constants

    def __init__(self, kind: ModelKind, parameters: ART2Parameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        n = self.components
        given = parameters
        self.state_rows = 2 * n + 1
        self.full_length = 1 / (1 - given.delta)  # the length to which a template grows
        ceiling = self.full_length / math.sqrt(n)
        if given.b0 and given.b0 > max(ceiling + TOLERANCE, round(ceiling, 2)):
            raise InputError(
                f"b0 cannot be {given.b0:g}: it must be at most 1 / ((1 − δ) √{n}) = {ceiling:.4g}, "
                "or an unused node could beat an exact copy of the input."
            )
        b0 = np.full(n, given.b0 or ceiling / 2)
        learning = given.learning == "fast", given.h, given.k, given.preset == "fausett"
        self.constants = equations.Constants(
            n, given.A, given.B, given.c, given.delta, self.theta, b0, *learning
        )

    def value_taken(self, name: str) -> float | None:
        b0 = self.constants.b0
        return float(b0[0]) if name == "b0" and not np.ptp(b0) else super().value_taken(name)

    def work(self, count: int) -> int:
        sweeps = 3 if self.constants.is_fast else 2 + self.constants.k
        return super().work(count) + 12 * self.components * sweeps

    def f0(self, a: Array) -> Floats:
        """With its noise still in it, since F1 removes that."""
        return self.direction(a) if self.parameters.preset == "normalised" else self.lifted(a)

    def top_down(self, W: Array) -> Floats:
        return W[: self.components].T

    def bottom_up(self, W: Array) -> Floats:
        return W[self.components : -1].T

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        """By default b is z, to which it tends, or b(0) for a node that has learned nothing."""
        if bottom_up is None:
            bottom_up = np.where(top_down.any(axis=1, keepdims=True), top_down, self.constants.b0)
        return np.column_stack([top_down, bottom_up, lengths(top_down)]).T

    def take(self, given: GivenWeights) -> None:
        if given.unused_bottom_up is not None:
            self.constants = self.constants._replace(b0=given.unused_bottom_up)
        super().take(given)

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), self.constants.b0


ART2 = ModelKind(
    "art2",
    "ART2",
    "Real values, by direction alone. F1 suppresses noise, and a category is a cone.",
    Art2,
    ART2Parameters,
    parent="art1",
    caveat="The order of F1's updates and the closed form of fast learning are this project's.",
)
