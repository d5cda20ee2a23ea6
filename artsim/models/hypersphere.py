"""Hypersphere ART (Anagnostopoulos and Georgiopoulos 2000): Fuzzy ART with discs for boxes.

category    w = (m, R), a centre and a radius.  r = ‖x − m‖
choice      T = (R̄ − max(R, r)) / (R̄ − R + α)
match       M = 1 − max(R, r) / R̄
learning    if r > R:  m ← m + (β/2)(1 − R/r)(x − m);  R ← R + (β/2)(r − R)
"""

import math
from typing import NamedTuple

import numpy as np
from pydantic import Field

from artsim.core.adapters.summed import activation
from artsim.core.adapters.vectorwise import with_vector_learning
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import TOLERANCE
from artsim.core.display import Legend, Symbols, display_of
from artsim.core.geometry import Axes, Outlines, in_plane
from artsim.core.kind import ModelKind
from artsim.core.parameters import CategoryLimit, Parameters, Vigilance
from artsim.core.separation import Compared, Separation
from artsim.models.display.ellipses import discs
from artsim.models.display.plain import PlainDisplay
from artsim.models.fuzzy_art import Choice, LearningRate
from artsim.models.vector_model import VectorModel
from artsim.models.vectors import length, lengths


class Constants(NamedTuple):
    alpha: float
    beta: float
    R_bar: float


def square(x_i: float, m_i: float) -> float:
    return (x_i - m_i) * (x_i - m_i)


def choice(r_squared: float, _: float, R: float, p: Constants) -> float:
    return (p.R_bar - max(R, math.sqrt(r_squared))) / (p.R_bar - R + p.alpha)


def match(r_squared: float, _: float, R: float, p: Constants) -> float:
    return 1 - max(R, math.sqrt(r_squared)) / p.R_bar


def learn(p: Constants, x: Floats, w: Floats) -> Floats:
    """w ends with R. `encode` ends x with a 0, so that both have the same length."""
    offset = x[:-1] - w[:-1]
    r, R = length(offset), w[-1]
    if r > R + TOLERANCE:
        w[:-1] += p.beta / 2 * (1 - R / r) * offset
        w[-1] += p.beta / 2 * (r - R)
    return w


def new(p: Constants, x: Floats) -> Floats:
    return x  # an input is a disc of radius 0


class HypersphereParameters(Parameters):
    rho: Vigilance = 0.7
    max_categories: CategoryLimit = None
    alpha: Choice = 0.001
    beta: LearningRate = 1.0
    radius: float | None = Field(
        None,
        gt=0,
        le=1e6,
        title="Largest radius R̄",
        description="No category grows past (1 − ρ) times this. By default √d / 2, for d features.",
    )


class Hypersphere(VectorModel[HypersphereParameters]):
    kernels = with_vector_learning(activation(square, choice, match), learn, new)
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: HypersphereParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        R_bar = parameters.radius or math.sqrt(features) / 2
        self.constants = Constants(parameters.alpha, parameters.beta, R_bar)
        self.lay_out(features + 1)
        self.drift = 1e-6 if parameters.beta < 1 else 0.0

    def value_taken(self, name: str) -> float | None:
        return self.constants.R_bar if name == "radius" else super().value_taken(name)

    def encode(self, a: Array) -> tuple[Array, Ints]:
        x, marks = super().encode(a)
        return np.pad(x, ((0, 0), (0, 1))), marks

    def matches(self, a: Array, w: Floats) -> Floats:
        return np.array([match(r * r, 0, w[-1], self.constants) for r in lengths(a - w[:-1])])


@display_of.register(Hypersphere)
class HypersphereDisplay(PlainDisplay[Hypersphere]):
    symbols = Symbols(input="x", template="m", choice="T")
    compares = Compared.DISTANCE

    def __init__(self, model: Hypersphere) -> None:
        super().__init__(model)
        self.top_down_legend = Legend("m", "each category's centre")
        self.bottom_up_legend = Legend("R", "its radius, along every feature")

    def separation(self, a: Array, column: Array, rho: float) -> Separation:
        return Separation(length(a - column[:-1, 0]), self.model.constants.R_bar * (1 - rho), column[-1, 0])

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        return Outlines("disc", discs(in_plane(W.T, axes), W[-1]), np.zeros(W.shape[1], bool))

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats:
        """A disc about the centre, less what the features that are not plotted use up."""
        reach = self.model.constants.R_bar * (1 - rho)
        unplotted = length(np.delete(a - column[:-1, 0], axes))
        if max(column[-1, 0], unplotted) > reach + TOLERANCE:
            return np.zeros((0, 2))
        return discs(in_plane(column[:, 0], axes), np.sqrt(max(reach**2 - unplotted**2, 0)))


HYPERSPHERE_ART = ModelKind(
    "hypersphere-art",
    "Hypersphere ART",
    "Real values. A category is a disc that grows to hold its members.",
    Hypersphere,
    HypersphereParameters,
    parent="fuzzy-art",
    caveat="Its equations are checked against artlib, and not against the paper.",
)
