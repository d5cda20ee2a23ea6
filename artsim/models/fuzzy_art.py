"""Fuzzy ART (Carpenter, Grossberg and Rosen 1991): ART1 with the minimum for AND.

    coding      I = (a, 1 − a), or a alone
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← β (I∧w_J) + (1 − β) w_J

∧ is the minimum of each component, and |·| is the sum of the components. In the functions below, `Iw` is
|I∧w|, `I` is |I| and `w` is |w|. `I_i` and `w_i` are one component.
"""

from typing import Annotated, Any, NamedTuple

from pydantic import Field

from artsim.core.adapters.elementwise import elementwise
from artsim.core.adapters.sketches import REALS
from artsim.core.kind import ModelKind
from artsim.core.model import Settling
from artsim.core.parameters import CategoryLimit, Parameters, Uncommitted, Vigilance
from artsim.models.intersection import RealComponents


class Constants(NamedTuple):
    alpha: float
    beta: float
    first_beta: float  # the learning rate for a category's first input


overlap = min  # (I∧w)_i = min(I_i, w_i)


def choice(Iw: float, I: float, w: float, p: Constants) -> float:
    """T = |I∧w| / (α + |w|)"""
    return Iw / (p.alpha + w)


def match(Iw: float, I: float, w: float, p: Constants) -> float:
    """M = |I∧w| / |I|"""
    return Iw / I


def update(I_i: float, w_i: float, p: Constants) -> float:
    """w ← β (I∧w) + (1 − β) w"""
    return p.beta * min(I_i, w_i) + (1 - p.beta) * w_i


def first(I_i: float, p: Constants) -> float:
    """`update` from w = 1. It takes no minimum, so that a point outside the unit cube keeps its place."""
    return p.first_beta * I_i + (1 - p.first_beta)


def uncommitted_choice(I: float, n: int, p: Constants) -> float:
    """`choice` for n weights that are all 1."""
    return I / (p.alpha + n)


Choice = Annotated[
    float,
    Field(
        gt=0,
        le=1e6,
        title="Choice α",
        description="Of two boxes that hold the input, α lets the smaller one win.",
    ),
]
LearningRate = Annotated[
    float,
    Field(
        gt=0,
        le=1,
        title="Learning rate β",
        description="1 is fast learning. Below 1, a box moves only that part of the way to an input.",
    ),
]


class FuzzyARTParameters(Parameters):
    rho: Vigilance = 0.75
    uncommitted: Uncommitted = "compete"
    max_categories: CategoryLimit = None
    alpha: Choice = 0.0001
    beta: LearningRate = 1.0
    fast_commit: bool = Field(
        False, title="Fast commit", description="A new category learns its first input fully, whatever β is."
    )
    complement: bool = Field(
        True,
        title="Complement coding",
        description="Present (a, 1 − a), so that categories are boxes. Without it they proliferate.",
    )


class FuzzyArt(RealComponents[Any]):
    """Its variants have other parameters, among them alpha, beta, fast_commit and complement."""

    kernels = elementwise(overlap, choice, match, update, first, uncommitted_choice, REALS)
    constants: Constants

    def __init__(self, kind: ModelKind, parameters: FuzzyARTParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.alpha = parameters.alpha
        self.beta = parameters.beta
        self.constants = Constants(self.alpha, self.beta, 1.0 if parameters.fast_commit else self.beta)
        self.complement_coded = parameters.complement
        self.state_rows = self.components + 1
        if self.beta < 1:  # slow learning never quite stops
            self.drift = 1e-6
            self.settling = Settling.NEVER if self.teacher else Settling.WEIGHTS


FUZZY_ART = ModelKind(
    "fuzzy-art",
    "Fuzzy ART",
    "Real values. A category is a box that grows to hold its members.",
    FuzzyArt,
    FuzzyARTParameters,
    parent="art1",
)
