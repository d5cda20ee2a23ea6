"""ART2's parameters and portrait. Its equations are in art2_equations."""

import math
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.kernel import Kernels
from artsim.core.model import Kinship
from artsim.core.numbers import over, short
from artsim.core.portrait import Dynamics, Formulas, Legend, Symbols
from artsim.core.search import Search
from artsim.models.angles import art2_equations as equations
from artsim.models.angles.art2_charts import f1_dynamics, telling_components
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.cones import RIGHT_ANGLE
from artsim.models.angles.family import Angular
from artsim.models.contours import border
from artsim.models.vectors import angles, directions, length

_SLOW_ONLY = {"h", "k"}


class ART2Parameters(AngularParameters):
    learning: Literal["fast", "slow"] = Field(
        "fast",
        title="Learning",
        description="Fast makes a template its latest member. Slow turns it a little, over k sweeps.",
    )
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

    @model_validator(mode="before")
    @classmethod
    def _follow_slow_parameters(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {"learning": "slow"} | given if _SLOW_ONLY & given.keys() else given

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        if self.learning == "fast" and _SLOW_ONLY & self.model_fields_set:
            raise ValueError("h and k belong to slow learning.")
        if (ratio := self.c * self.delta / (1 - self.delta)) > 1 + TOLERANCE:
            raise ValueError(
                f"c × delta / (1 − delta) is {ratio:.6g} and must be at most 1, "
                "or learning could reset the category that learns."
            )
        return self

    def in_use(self) -> dict[str, Any]:
        unused = _SLOW_ONLY if self.learning == "fast" else set()
        return {name: value for name, value in super().in_use().items() if name not in unused}

    def kept_through(self, changes: dict[str, Any]) -> dict[str, Any]:
        kept = super().kept_through(changes)
        if changes.get("learning", self.learning) != self.learning:
            return {name: value for name, value in kept.items() if name not in _SLOW_ONLY}
        return kept | {"learning": "slow"} if _SLOW_ONLY & changes.keys() else kept


class ART2(Angular[ART2Parameters]):
    name = "art2"
    title = "ART2"
    kinship = Kinship(
        "art1",
        "Real values, by direction alone. F1 suppresses noise, and a category is a cone.",
        "The order of F1's updates and the closed form of fast learning are this project's.",
    )
    symbols = Symbols(input="I", template="z", choice="T", operator="vs")
    top_down_legend = Legend("z", "the direction that each category expects")
    bottom_up_legend = Legend("b", "learns as z does, from another start")
    kernels = Kernels(equations.activate, equations.uncommitted_choice, equations.commit, equations.learn)
    parameter_type = ART2Parameters
    slider_range = 0.9, 0.001
    spare_vectors = len(equations.SUBLAYERS)
    constants: equations.Constants

    def __init__(self, parameters: ART2Parameters, features: int) -> None:
        super().__init__(parameters, features)
        n, given = self.components, parameters
        self.state_rows = 2 * n + 1
        self.largest_top_down = 1 / (1 - given.delta)
        b0, is_fast = self.largest_top_down / (2 * math.sqrt(n)), given.learning == "fast"
        self.constants = equations.Constants(
            n, given.A, given.B, given.c, given.delta, self.theta, b0, is_fast, given.h, given.k
        )

    def work(self, count: int) -> int:
        sweeps = 3 if self.constants.is_fast else 2 + self.constants.k
        return super().work(count) + 12 * self.components * sweeps

    def f0(self, a: Array) -> Floats:
        """With its noise, which F1 removes."""
        return self.direction(a)

    def top_down(self, W: Array) -> Floats:
        return W[: self.components].T

    def bottom_up(self, W: Array) -> Floats:
        return W[self.components : -1].T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), np.full(self.components, self.constants.b0)

    def reach(self, W: Array, rho: float) -> Floats:
        """‖r‖ falls as the angle grows, and the faster the longer z is."""
        z_length = W[-1]

        def test(phi: Floats) -> Array:
            return np.asarray(
                equations.r_length(z_length * np.cos(phi[:, 0]), z_length, self.constants) >= rho
            )

        widest = np.full((len(z_length), 1), RIGHT_ANGLE)
        return np.where(test(widest), RIGHT_ANGLE, border(test, 0 * widest, widest, 32)[:, 0])

    def vigilance_note(self, rho: float) -> str:
        """For a template of full length."""
        return f"{np.degrees(self.reach(np.array([[self.largest_top_down]]), rho)[0]):.1f}°"

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics:
        z = np.array([self._weights(W[:, attempt.category :][:, :1])[0] for attempt in search])
        shown = telling_components(self.f0(a), directions(z[0]), self.theta)
        return f1_dynamics(self.encode(a[None])[0][0], z, search, shown, self.constants)

    def _weights(self, column: Array) -> tuple[Floats, Floats]:
        return (self.top_down(column)[0], self.bottom_up(column)[0]) if column.size else self.uncommitted()

    def formulas(self, a: Array, column: Array) -> Formulas:
        u, (z, b), c, delta = self.signal(a), self._weights(column), self.constants.c, self.constants.delta
        p = u + delta * z
        filled = over(short(length(u + c * p), 4), short(1 + c * length(p), 4))
        return Formulas(
            rf"T = u \cdot b = {short(length(b))} \cos {np.degrees(angles(u, b)):.1f}^\circ",
            rf"\|r\| = \frac{{\|u + c p\|}}{{\|u\| + c \|p\|}} = {filled}",
            r"z \leftarrow " + over(r"N(I_\Omega)", rf"1 - {delta:g}")
            if self.constants.is_fast
            else rf"z \leftarrow z + {self.constants.h * delta:g} (p - z)",
        )
