"""The parameters of ART1 in continuous time, and its weights."""

from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER
from artsim.core.kind import ModelKind
from artsim.core.model import Model
from artsim.models.art1 import ART1Parameters
from artsim.models.art1_continuous.equations import EXPECTED, MOST_NODES, STEP, TAU_LEARNING
from artsim.models.art1_continuous.trial import GATE, KERNELS, SCRATCH_ROWS, WAVE, Constants, empty_recording


class ContinuousParameters(ART1Parameters):
    max_categories: Annotated[int | None, Field(ge=1, le=MOST_NODES)] = Field(
        None,
        title="Limit on categories",
        description=f"F2's competition can tell at most {MOST_NODES} nodes apart. "
        "Once they are in use, an input that fits none is left unlearned.",
    )
    D: float = Field(
        20.0,
        ge=0.02,
        le=100,
        title="Learning time D",
        description="How long a resonance lasts, in time constants of learning. "
        "20 is fast learning; below 1, much stays unlearned.",
    )

    stated: ClassVar = (*ART1Parameters.stated, "D")

    @property
    def capacity(self) -> int:
        return self.max_categories or MOST_NODES


class ContinuousArt1(Model[ContinuousParameters]):
    kernels = KERNELS
    needs_bits = True
    scratch_rows = SCRATCH_ROWS
    drift = 1e-6
    has_exact_map = False
    has_own_bottom_up = True
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: ContinuousParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        choice = parameters.constants(features)
        if not self.competes:  # with no input from F1, the uncommitted node comes on last
            choice = choice._replace(b0=0.0)
        self.constants = Constants(choice, round(parameters.D * TAU_LEARNING / STEP), empty_recording())
        self.state_rows = 2 * features

    def encode(self, a: Array) -> tuple[Array, Ints]:
        rows = np.zeros((len(a), 3 * self.features))
        rows[:, : self.features] = a != 0
        return rows, np.where(a.any(axis=1), NO_WINNER, BLANK)

    def work(self, count: int) -> int:
        """A whole trial as the charts integrate it, with every node tried. An equation costs ten visits."""
        n = self.features
        nodes = count + 1
        steps = 2 * WAVE * nodes + GATE + self.constants.learning_steps
        return steps * (10 * (n + nodes + 1) + n * nodes)

    def top_down(self, W: Array) -> Floats:
        return W[: self.features].T

    def bottom_up(self, W: Array) -> Floats:
        return W[self.features :].T

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        b = self.constants.choice.bottom_up(top_down > EXPECTED) if bottom_up is None else bottom_up
        return np.hstack([top_down, b]).T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.ones(self.features), np.full(self.features, self.constants.choice.b0)


CONTINUOUS_ART1 = ModelKind(
    "art1-continuous",
    "ART1 in continuous time",
    "The network behind ART1: winners, resets and learning come out of differential equations.",
    ContinuousArt1,
    ContinuousParameters,
    parent="art1",
    caveat="Most constants and the learning gate are this project's. "
    f"It has at most {MOST_NODES} categories.",
)
