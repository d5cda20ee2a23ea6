"""Fuzzy ART (Carpenter, Grossberg and Rosen 1991): ART1 with the minimum for AND.

    coding      I = (a, 1 − a), or a alone
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← β (I∧w_J) + (1 − β) w_J

One more entry after an input or a weight vector holds |I| or |w|.
"""

from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints, quickest_order
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.kernel import Kernels, kernel, padded
from artsim.core.model import Kinship, Model, P
from artsim.core.numbers import counted, short, told_apart
from artsim.core.parameters import CategoryLimit, Parameters, Uncommitted, Vigilance
from artsim.core.portrait import Comparison
from artsim.core.scale import Rescaling
from artsim.models import boxes
from artsim.models.intersection import OneWeightSet, compare_amounts, intersect_amounts


class Constants(NamedTuple):
    alpha: float
    beta: float
    first_beta: float  # the learning rate for a category's first input


@kernel
def activate(I: Array, w: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    size = len(I) - 1
    intersect_amounts(I, w, size, count, M)
    for j in range(padded(count)):
        shared = M[j]
        T[j] = shared / (p.alpha + w[size, j])
        M[j] = shared / I[size]


@kernel
def uncommitted_choice(I: Array, p: Constants) -> float:
    return float(I[-1]) / (p.alpha + (len(I) - 1))  # its weights are all 1


@kernel
def commit(I: Array, w: Array, J: int, p: Constants) -> None:
    size, total = len(I) - 1, 0.0
    for i in range(size):
        # No minimum with 1: a point outside the unit cube must get a box at its true place.
        w[i, J] = p.first_beta * I[i] + (1 - p.first_beta)
        total += w[i, J]
    w[size, J] = total


@kernel
def learn(I: Array, w: Array, J: int, p: Constants) -> float:
    size, total, change = len(I) - 1, 0.0, 0.0
    for i in range(size):
        old = w[i, J]
        if I[i] < old:  # elsewhere the rule changes nothing, and computing it would add rounding
            w[i, J] = p.beta * I[i] + (1 - p.beta) * old
            change = max(change, abs(old - w[i, J]))
        total += w[i, J]
    if change:  # even an idle write would hold up the next presentation
        w[size, J] = total
    return change


class Fuzzy(OneWeightSet, Model[P]):
    """The module itself, which is also ARTa of the supervised fuzzy models."""

    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    constants: Constants

    def __init__(self, parameters: P, features: int, constants: Constants, complement: bool = True) -> None:
        super().__init__(parameters, features)
        self.constants = constants
        self.alpha, self.beta, _ = constants
        self.complement_coded = complement
        self.coding = "(a, 1 − a)" if complement else "a"
        self.state_rows = self.components + 1
        self.drift = 1e-6 if self.beta < 1 else 0.0  # slow learning never quite stops

    def encode(self, a: Array) -> tuple[Array, Ints]:
        d, order = self.features, quickest_order(a)
        inputs, marks = np.empty((len(a), self.state_rows)), np.full(len(a), NO_WINNER, np.int32)
        np.positive(a, out=inputs[:, :d], order=order)
        if self.complement_coded:
            np.subtract(1.0, a, out=inputs[:, d:-1], order=order)
            inputs[:, -1] = d
        else:
            inputs[:, -1] = inputs[:, :d].sum(axis=1)
            marks[inputs[:, -1] == 0] = BLANK
            marks[((a < 0) | (a > 1)).any(axis=1)] = OUT_OF_RANGE
        return inputs, marks

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        change = change.with_complement() if self.complement_coded else change
        w = change.apply(W[:-1]).clip(0, 1)
        return np.vstack([w, w.sum(axis=0)])

    def f0(self, a: Array) -> Floats:
        return self.encode(a[None])[0][0, :-1]

    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        return compare_amounts(self.f0(a), self.expectation(a, column), rho)

    def top_down(self, W: Array) -> Floats:
        return W[:-1].T

    def largest_bottom_up(self, W: Array) -> float:
        peaks = W[:-1].max(axis=0) / (self.alpha + W[-1])
        return float(peaks.max(initial=self.uncommitted()[1][0]))

    def size_text(self, vector: Floats) -> str:
        return f"sum {short(vector.sum(), 2)}"

    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        if not before.size:
            how = "a copy of" if self.constants.first_beta == 1 else "part of the way from all 1 to"
            return f"its weights are now {how} the input, with |w| = <b>{short(after[-1, 0])}</b>"
        moved = int((before[:-1] != after[:-1]).sum())
        old, new = told_apart(before[-1, 0], after[-1, 0], 3)
        fall = f"<b>{counted(moved, 'weight')}</b> {'falls' if moved == 1 else 'fall'}"
        effect = ", which stretches its box" * self.complement_coded
        return f"{fall} and |w| goes from <b>{old}</b> to <b>{new}</b>{effect}"

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        return (boxes.boxes if self.complement_coded else boxes.corners)(self.top_down(W), axes)

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region:
        region = boxes.octagon if self.complement_coded else boxes.corner_region
        return region(column[:-1, 0], a, axes, rho)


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


class FuzzyART(Fuzzy[FuzzyARTParameters]):
    name = "fuzzy-art"
    title = "Fuzzy ART"
    kinship = Kinship("art1", "Real values. A category is a box that grows to hold its members.")
    parameter_type = FuzzyARTParameters

    def __init__(self, parameters: FuzzyARTParameters, features: int) -> None:
        beta = parameters.beta
        constants = Constants(parameters.alpha, beta, 1.0 if parameters.fast_commit else beta)
        super().__init__(parameters, features, constants, parameters.complement)
        self.competes = parameters.uncommitted == "compete"
