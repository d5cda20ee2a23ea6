"""ART 2-A (Carpenter, Grossberg and Rosen 1991): nearly ART2's behaviour, without its dynamics.

coding      I = N(f(N(a)))
choice      T_j = I·w_j,  and α Σ I_i for the uncommitted node
match       M_j = T_j
learning    Ψ_i = I_i [w_Ji > θ];  w_J ← N(β N(Ψ) + (1 − β) w_J)
"""

import math
from typing import NamedTuple

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats
from artsim.core.choosing import TOLERANCE
from artsim.core.errors import InputError
from artsim.core.kernel import Kernels, kernel, padded
from artsim.core.model import Kinship
from artsim.core.numbers import short
from artsim.core.portrait import Formulas, Legend, Symbols
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.family import Angular
from artsim.models.vectors import angles, blend, dot_products, length, normalise, total


class Constants(NamedTuple):
    n: int
    alpha: float
    beta: float
    theta: float


@kernel
def activate(I: Array, w: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    dot_products(I[: p.n], w, count, T)
    for j in range(padded(count)):
        M[j] = T[j]


@kernel
def uncommitted_choice(I: Array, p: Constants) -> float:
    return p.alpha * total(I[: p.n])


@kernel
def commit(I: Array, w: Array, J: int, p: Constants) -> None:
    for i in range(p.n):
        w[i, J] = I[i]


@kernel
def learn(I: Array, w: Array, J: int, p: Constants) -> float:
    w_J, psi = w[:, J], I[p.n :]
    for i in range(p.n):
        psi[i] = I[i] * (w_J[i] > p.theta + TOLERANCE)
    if not (p.beta and length(psi)):
        return 0.0
    normalise(psi, psi)
    change = blend(w_J, psi, p.beta)
    if change:
        normalise(w_J, w_J)
    return change


class ART2AParameters(AngularParameters):
    alpha: float | None = Field(
        None,
        gt=0,
        le=1,
        title="Uncommitted weight α",
        description="A larger α lets a new category beat a poor match. At most 1/√n; by default half that.",
    )
    beta: float = Field(
        0.1,
        ge=0,
        le=1,
        title="Learning rate β",
        description="How far a template turns to an input. At 0 it stays its first member.",
    )


class ART2A(Angular[ART2AParameters]):
    name = "art2a"
    title = "ART 2-A"
    kinship = Kinship(
        "art2",
        "ART2 as a short algorithm. The match is the cosine between input and template.",
        "The mask that keeps a lost feature from coming back is not checked against the paper.",
    )
    symbols = Symbols(input="I", template="w", choice="T", operator="vs")
    top_down_legend = Legend("w", "the direction that each category expects")
    bottom_up_legend = Legend("w", "the same weights")
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    parameter_type = ART2AParameters
    tests_one = True
    spare_vectors = 1  # Ψ
    constants: Constants

    def __init__(self, parameters: ART2AParameters, features: int) -> None:
        super().__init__(parameters, features)
        n = self.state_rows = self.components
        ceiling = 1 / math.sqrt(n)
        alpha = parameters.alpha or ceiling / 2
        if alpha > ceiling + TOLERANCE:
            raise InputError(
                f"alpha cannot be {alpha:g}: it must be at most 1/√{n} = {ceiling:.4g}, "
                "or the uncommitted node could beat an exact copy of the input."
            )
        self.constants = Constants(n, alpha, parameters.beta, self.theta)

    def top_down(self, W: Array) -> Floats:
        return W.T

    bottom_up = top_down

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), np.full(self.components, self.constants.alpha)

    def formulas(self, a: Array, column: Array) -> Formulas:
        I, (_, alpha, beta, _) = self.signal(a), self.constants
        if not column.size:
            choice = rf"T = \alpha \sum I_i = {short(alpha)} \cdot {short(I.sum())}"
            return Formulas(choice, "M", r"w \leftarrow I")
        cosine = rf"I \cdot w = \cos {np.degrees(angles(I, column[:, 0])):.1f}^\circ"
        return Formulas(
            f"T = {cosine}", f"M = {cosine}", rf"w \leftarrow N({beta:g} N(\Psi) + {1 - beta:g} w)"
        )
