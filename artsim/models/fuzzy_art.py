"""Fuzzy ART (Carpenter, Grossberg and Rosen 1991): ART1 with the minimum for AND.

    coding      I = (a, 1 − a), or a alone
    choice      T_j = |I∧w_j| / (α + |w_j|)
    match       M_j = |I∧w_j| / |I|
    learning    w_J ← β (I∧w_J) + (1 − β) w_J

One more entry after an input or a weight vector holds |I| or |w|.
"""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.kernel import Kernels, kernel
from artsim.core.loop import BLANK, NO_WINNER, OUT_OF_RANGE
from artsim.core.model import Comparison, Model, Symbols
from artsim.core.numbers import counted, short, told_apart
from artsim.core.parameters import CategoryLimit, Parameters, Uncommitted, Vigilance
from artsim.models import boxes
from artsim.models.intersection import compare_amounts, intersect_amounts


class Constants(NamedTuple):
    alpha: float
    beta: float
    first_beta: float  # the learning rate for a category's first input


@kernel
def activate(I: Array, w: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    size = len(I) - 1
    intersect_amounts(I, w, size, count, M)
    for j in range(count):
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
    w[size, J] = total
    return change


class FuzzyARTParameters(Parameters):
    rho: Vigilance = 0.75
    uncommitted: Uncommitted = "compete"
    max_categories: CategoryLimit = None
    alpha: float = Field(
        0.0001,
        gt=0,
        le=1e6,
        title="Choice α",
        description="Of two boxes that hold the input, α lets the smaller one win.",
    )
    beta: float = Field(
        1.0,
        gt=0,
        le=1,
        title="Learning rate β",
        description="1 is fast learning. Below 1, a box moves only that part of the way to an input.",
    )
    fast_commit: bool = Field(
        False, title="Fast commit", description="A new category learns its first input fully, whatever β is."
    )
    complement: bool = Field(
        True,
        title="Complement coding",
        description="Present (a, 1 − a), so that categories are boxes. Without it they proliferate.",
    )


class FuzzyART(Model[FuzzyARTParameters]):
    name = "fuzzy-art"
    title = "Fuzzy ART"
    summary = "Real values. A category is a box that grows to hold its members."
    symbols = Symbols(input="I", template="w", choice="T", operator="AND")
    kernels = Kernels(activate, uncommitted_choice, commit, learn)
    parameter_type = FuzzyARTParameters

    def __init__(self, parameters: FuzzyARTParameters, features: int) -> None:
        super().__init__(parameters, features)
        beta = parameters.beta
        self.constants = Constants(parameters.alpha, beta, 1.0 if parameters.fast_commit else beta)
        self.complement_coded = parameters.complement
        self.state_rows = features * (2 if self.complement_coded else 1) + 1
        self.drift = 1e-6 if beta < 1 else 0.0  # slow learning never quite stops

    def encode(self, a: Array) -> tuple[Array, Ints]:
        d = self.features
        inputs, marks = np.empty((len(a), self.state_rows)), np.full(len(a), NO_WINNER)
        inputs[:, :d] = a
        if self.complement_coded:
            np.subtract(1.0, a, out=inputs[:, d:-1])
            inputs[:, -1] = d
        else:
            inputs[:, -1] = inputs[:, :d].sum(axis=1)
            marks[inputs[:, -1] == 0] = BLANK
            marks[((a < 0) | (a > 1)).any(axis=1)] = OUT_OF_RANGE
        return inputs, marks

    def f0(self, a: Array) -> Floats:
        return self.encode(a[None])[0][0, :-1]

    def compare(self, I: Floats, expectation: Floats) -> Comparison:
        return compare_amounts(I, expectation, self.parameters.rho)

    def top_down(self, W: Array) -> Floats:
        return W[:-1].T

    def bottom_up(self, W: Array) -> Floats:
        return np.asarray((W[:-1] / (self.parameters.alpha + W[-1])).T)

    def uncommitted(self) -> tuple[Floats, Floats]:
        ones = np.ones(self.state_rows - 1)
        return ones, ones / (self.parameters.alpha + len(ones))

    def largest_bottom_up(self, W: Array) -> float:
        peaks = W[:-1].max(axis=0) / (self.parameters.alpha + W[-1])
        return float(peaks.max(initial=self.uncommitted()[1][0]))

    @property
    def bottom_up_formula(self) -> tuple[str, str]:
        return "", "w / (α + |w|)"

    def size_text(self, vector: Floats) -> str:
        return f"sum {short(vector.sum(), 2)}"

    def learning_text(self, before: Floats, after: Floats) -> str:
        moved = int((before != after).sum())
        old, new = told_apart(before.sum(), after.sum(), 3)
        fall = f"<b>{counted(moved, 'weight')}</b> {'falls' if moved == 1 else 'fall'}"
        effect = ", which stretches its box" * self.complement_coded
        return f"{fall} and |w| goes from <b>{old}</b> to <b>{new}</b>{effect}"

    def outlines(self, W: Array, axes: Axes) -> Outlines:
        return (boxes.boxes if self.complement_coded else boxes.corners)(self.top_down(W), axes)

    def acceptance(self, column: Array, a: Array, axes: Axes) -> Region:
        region = boxes.octagon if self.complement_coded else boxes.corner_region
        return region(column[:-1], a, axes, self.parameters.rho)
