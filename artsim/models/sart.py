"""Simplified ART: one symmetric similarity V is both choice and match, and a prototype is a mean.

    vdm         V = min(‖I‖/‖w‖, ‖w‖/‖I‖) · (1 − φ/π),  with φ the angle between I and w
    fuzzy       V = (|I∧w| / |I|) · (|I∧w| / |w|)
    learning    c_J += 1;  w_J += (I − w_J) / c_J

A column holds w, its size (‖w‖ or |w|) and the count c.
"""

import math
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from artsim.core.adapters.summed import sums_of
from artsim.core.adapters.vectorwise import never_chosen
from artsim.core.arrays import Array, Floats, Ints
from artsim.core.choosing import BLANK, NO_WINNER, OUT_OF_RANGE, TOLERANCE
from artsim.core.given import check_not_blank
from artsim.core.kernel import Kernels, kernel
from artsim.core.kind import ModelKind
from artsim.core.model import Model, Settling
from artsim.core.parameters import CategoryLimit, Parameters, Vigilance
from artsim.core.scale import Rescaling
from artsim.models.fuzzy_art import overlap
from artsim.models.vectors import blend, dot_products, length, lengths, total

overlaps = sums_of(overlap)


class Constants(NamedTuple):
    is_fuzzy: bool


@kernel
def size(v: Array, p: Constants) -> float:
    return total(v) if p.is_fuzzy else length(v)


@kernel
def vector_degree_of_match(I_dot_w: float, I_size: float, w_size: float) -> float:
    cosine = I_dot_w / I_size / w_size
    phi = 0.0 if cosine > 1 - TOLERANCE else math.acos(max(cosine, -1.0))  # arccos is imprecise near 1
    return min(I_size, w_size) / max(I_size, w_size) * (1 - phi / math.pi)


@kernel
def fuzzy_similarity(shared: float, I_size: float, w_size: float) -> float:
    shared = max(shared, 0.0)  # far outside the unit cube it is negative, which squaring would hide
    return (shared / I_size) * (shared / w_size)


@kernel
def activate(I: Array, w: Array, count: int, p: Constants, T: Floats, M: Floats) -> None:
    n = len(I)
    I_size = size(I, p)
    if p.is_fuzzy:
        overlaps(I, w, n, count, T)
        for j in range(count):
            T[j] = M[j] = fuzzy_similarity(T[j], I_size, w[n, j])
    else:
        dot_products(I, w, count, T)
        for j in range(count):
            T[j] = M[j] = vector_degree_of_match(T[j], I_size, w[n, j]) if w[n, j] else 0.0


@kernel
def learn(I: Array, w: Array, J: int, p: Constants) -> float:
    n = len(I)
    w[n + 1, J] += 1
    blend(w[:n, J], I, 1 / w[n + 1, J])
    w[n, J] = size(w[:n, J], p)
    return 1.0  # the count has changed, even if the mean has not


@kernel
def commit(I: Array, w: Array, J: int, p: Constants) -> None:
    for i in range(len(w)):
        w[i, J] = 0.0
    learn(I, w, J, p)


class SARTParameters(Parameters):
    rho: Annotated[Vigilance, Field(gt=0)] = 0.8
    max_categories: CategoryLimit = None
    similarity: Literal["vdm", "fuzzy"] = Field(
        "vdm",
        title="Similarity",
        description="vdm multiplies agreement in length by agreement in direction. "
        "Fuzzy multiplies the shares that input and prototype have in common.",
    )
    complement: bool = Field(
        False,
        title="Complement coding",
        description="For the fuzzy similarity: present (a, 1 − a), so that all categories have one size.",
    )

    @model_validator(mode="after")
    def _complement_only_fuzzy(self) -> Self:
        if self.complement and self.similarity != "fuzzy":
            raise ValueError("complement belongs to the similarity fuzzy.")
        return self

    def in_use(self) -> dict[str, Any]:
        return self.model_dump(exclude={"complement"} if self.similarity == "vdm" else None)

    def kept_after(self, changes: dict[str, Any]) -> dict[str, Any]:
        return self.in_use() | ({"complement": False} if self.differs("similarity", changes) else {})


class SimplifiedArt(Model[SARTParameters]):
    kernels = Kernels(activate, never_chosen, commit, learn)
    tests_best_only = True
    settling = Settling.LABELS

    def __init__(self, kind: ModelKind, parameters: SARTParameters, features: int) -> None:
        super().__init__(kind, parameters, features)
        self.is_fuzzy = parameters.similarity == "fuzzy"
        self.constants = Constants(self.is_fuzzy)
        self.complement_coded = parameters.complement
        self.state_rows = self.components + 2

    def encode(self, a: Array) -> tuple[Array, Ints]:
        inputs = self.f0(a)
        marks = np.where(self.sizes(inputs), NO_WINNER, BLANK)
        if self.is_fuzzy and not self.complement_coded:
            marks[((a < 0) | (a > 1)).any(axis=-1)] = OUT_OF_RANGE
        return inputs, marks

    def rescaled(self, W: Array, change: Rescaling) -> Floats:
        change = change.with_complement() if self.complement_coded else change
        w = change.apply(W[:-2]).clip(0, 1)
        return np.vstack([w, self.sizes(w.T), W[-1]])

    def top_down(self, W: Array) -> Floats:
        return W[:-2].T

    def state_from(self, top_down: Floats, bottom_up: Floats | None) -> Floats:
        """Each mean counts as one member."""
        check_not_blank(top_down, self.title)
        return np.column_stack([top_down, self.sizes(top_down), np.ones(len(top_down))]).T

    def sizes(self, rows: Floats) -> Floats:
        return np.asarray(rows.sum(axis=-1)) if self.is_fuzzy else lengths(rows)


SART = ModelKind(
    "sart",
    "Simplified ART",
    "One match of length and angle, so only the winner is tested. A category is the mean of its members.",
    SimplifiedArt,
    SARTParameters,
    parent="art1",
    caveat="A reconstruction after Baraldi and Alpaydin: its formulas are not checked against their papers.",
)
