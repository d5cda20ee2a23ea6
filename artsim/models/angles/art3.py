"""ART3's parameters and weights. Its equations are in art3_equations."""

import math

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats
from artsim.core.given import check_not_blank
from artsim.core.kernel import Kernels
from artsim.core.kind import ModelKind
from artsim.models.angles import art3_equations as equations
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.family import Angular
from artsim.models.vectors import directions, lengths


class ART3Parameters(AngularParameters):
    kappa: float = Field(
        3.0,
        gt=0,
        le=1e6,
        title="Depletion κ",
        description="How much transmitter a node spends in a visit. With little, it is tried repeatedly.",
    )
    beta: float = Field(
        0.5,
        ge=0.4,
        le=1,
        title="Learning rate β",
        description="How far the weights move to an input. A new category starts with length β.",
    )


class Art3(Angular[ART3Parameters]):
    kernels = Kernels(
        equations.activate, equations.uncommitted_choice, equations.commit, equations.learn, equations.decide
    )
    constants: equations.Constants

    def __init__(self, kind: ModelKind, parameters: ART3Parameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        n = self.components
        self.state_rows = n + 1
        self.scratch_rows = 2 * n + 2
        self.constants = equations.Constants(n, parameters.kappa, parameters.beta, 0.3 / math.sqrt(n))

    def work(self, count: int) -> int:
        """Each step takes an exponential at every synapse, and a search may visit every node."""
        return super().work(count) + 5 * self.components * (count + 1) * (count + 5)

    def top_down(self, W: Array) -> Floats:
        return directions(self.bottom_up(W))

    def bottom_up(self, W: Array) -> Floats:
        return W[:-1].T

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        """z has the direction of the top-down weights, and the length of any bottom-up ones."""
        z = top_down if bottom_up is None else directions(top_down) * lengths(bottom_up)[:, None]
        check_not_blank(z, self.title)
        return np.column_stack([z, lengths(z)]).T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), np.full(self.components, self.constants.z0)


ART3 = ModelKind(
    "art3",
    "ART3 (reduced)",
    "Search by transmitter: a category that was reset stays out because its synapses are spent.",
    Art3,
    ART3Parameters,
    parent="art2",
    caveat="A reduction: the transmitter follows the paper, but the fields, match and learning are simpler.",
)
