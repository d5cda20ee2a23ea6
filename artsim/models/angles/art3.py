"""ART3's parameters and portrait. Its equations are in art3_equations."""

import math

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats
from artsim.core.kernel import Kernels
from artsim.core.model import Kinship
from artsim.core.numbers import short
from artsim.core.portrait import Dynamics, Formulas, Legend, Symbols
from artsim.core.search import Search
from artsim.models.angles import art3_equations as equations
from artsim.models.angles.art3_charts import telling_nodes, transmitter_dynamics
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.family import Angular
from artsim.models.vectors import angles, directions, length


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


class ART3(Angular[ART3Parameters]):
    name = "art3"
    title = "ART3 (reduced)"
    kinship = Kinship(
        "art2",
        "Search by transmitter: a category that was reset stays out because its synapses are spent.",
        "A reduction: the transmitter follows the paper, but the fields, match and learning are simpler.",
    )
    symbols = Symbols(input="S", template="N(z)", choice="T", operator="vs")
    top_down_legend = Legend("N(z)", "the direction that each category expects")
    bottom_up_legend = Legend("z", "the level to which transmitter refills")
    kernels = Kernels(
        equations.activate, equations.uncommitted_choice, equations.commit, equations.learn, equations.decide
    )
    parameter_type = ART3Parameters
    constants: equations.Constants

    def __init__(self, parameters: ART3Parameters, features: int) -> None:
        super().__init__(parameters, features)
        n = self.components
        self.state_rows, self.scratch_rows = n + 1, 2 * n + 1
        self.constants = equations.Constants(n, parameters.kappa, parameters.beta, 0.3 / math.sqrt(n))

    def work(self, count: int) -> int:
        """Each step takes an exponential at every synapse, and a search may visit every node."""
        return super().work(count) + 5 * self.components * (count + 1) * (count + 5)

    def top_down(self, W: Array) -> Floats:
        return directions(self.bottom_up(W))

    def bottom_up(self, W: Array) -> Floats:
        return W[:-1].T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), np.full(self.components, self.constants.z0)

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        if not search.has_own_order:  # a probe is ranked by S·z
            return None
        shown = telling_nodes(search)
        columns = np.zeros((self.state_rows + self.scratch_rows, len(shown)))
        columns[: self.components] = np.column_stack([self._z(W[:, j : j + 1]) for j in shown])
        F2 = equations.at_rest(columns, len(shown), search.count, self.constants)
        return transmitter_dynamics(self.signal(a), F2, shown, search)

    def _z(self, column: Array) -> Floats:
        return column[:-1, 0] if column.size else self.uncommitted()[1]

    def formulas(self, a: Array, column: Array) -> Formulas:
        z, beta = self._z(column), self.constants.beta
        cosine = rf"\cos {np.degrees(angles(self.signal(a), z)):.1f}^\circ"
        choice = rf"T = S \cdot z = {short(length(z))} {cosine}"
        if not column.size:
            return Formulas(choice, "M", rf"z \leftarrow {beta:g} S")
        return Formulas(choice, rf"M = S \cdot N(z) = {cosine}", rf"z \leftarrow z + {beta:g} (S - z)")
