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
from artsim.core.given import check_not_blank
from artsim.core.kernel import Kernels, kernel, padded
from artsim.core.kind import ModelKind
from artsim.models.angles.coding import AngularParameters
from artsim.models.angles.family import Angular
from artsim.models.vectors import blend, directions, dot_products, length, normalise, total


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
    w_J = w[:, J]
    psi = I[p.n :]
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


class Art2A(Angular[ART2AParameters]):
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    tests_best_only = True
    spare_vectors = 1  # Ψ
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: ART2AParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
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

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        check_not_blank(top_down, self.title)
        return directions(top_down).T

    def uncommitted(self) -> tuple[Floats, Floats]:
        return np.zeros(self.components), np.full(self.components, self.constants.alpha)


ART2A = ModelKind(
    "art2a",
    "ART 2-A",
    "ART2 as a short algorithm. The match is the cosine between input and template.",
    Art2A,
    ART2AParameters,
    parent="art2",
    caveat="The mask that keeps a lost feature from coming back is not checked against the paper.",
)
