"""The numbers and shapes by which a model is drawn. The panels ask for them, and name no model.

The engine needs none of this. `artsim.narration` turns it into sentences.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import singledispatch
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, Outlines
from artsim.core.model import AnyModel
from artsim.core.search import Search

M = TypeVar("M", bound=AnyModel)


class Symbols(NamedTuple):
    input: str
    template: str
    choice: str


class Legend(NamedTuple):
    """The label of a weight matrix."""

    symbol: str
    remark: str  # "what each category expects", or a formula


@dataclass(frozen=True, eq=False)
class Comparison:
    """F1 with a category's expectation on."""

    f1: Floats  # from 0 to 1
    unmatched: Floats  # the part of each component that counts against the match, on top of f1
    segments: int | None = None  # in how many equal steps the match moves, if it does


class Curve(NamedTuple):
    label: str
    values: Floats  # one for each time
    category: int | None = None  # for its colour; other curves take ink


class Chart(NamedTuple):
    title: str
    explanation: str
    curves: tuple[Curve, ...]
    threshold: float | None = None  # drawn as a dashed level


class Dynamics(NamedTuple):
    """What goes on inside one presentation."""

    unit: str  # of time: "time", or "sweep"
    times: Floats
    charts: tuple[Chart, ...]
    attempts: tuple[tuple[float, float], ...]  # for each, when its node came on and when it was judged


class Display(ABC, Generic[M]):
    """Register one for a class of equations with `@display_of.register(ThatClass)`."""

    symbols = Symbols(input="I", template="w", choice="T")
    top_down_legend = Legend("w", "what each category expects")
    bottom_up_legend = Legend("w", "the same weights")
    intersects = False  # F1 is the input AND the expectation
    has_dynamics = False
    lowest_vigilance = 0.0  # that is of use
    vigilance_step = 0.01
    largest_top_down = 1.0  # the top of its colour scale

    def __init__(self, model: M) -> None:
        self.model = model

    @property
    def coding(self) -> str:
        """What F0 makes of a row."""
        return "(a, 1 − a)" if self.model.complement_coded else "a"

    @abstractmethod
    def compare(self, a: Array, column: Array) -> Comparison: ...

    def largest_bottom_up(self, W: Array) -> float:
        fresh = self.model.uncommitted()
        return float(self.model.bottom_up(W).max(initial=fresh[1].max() if fresh else 0)) or 1.0

    def bar_heights(self, T: Floats) -> Floats:
        """Choice values from 0 to 1."""
        return np.asarray(np.maximum(T, 0) / T.max(initial=1))

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        return None

    def outlines(self, W: Array, axes: Axes) -> Outlines | None:
        """Each category's shape, for a model that takes points."""
        return None

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Floats | None:
        """The polygon in which a category passes vigilance, in the plane through `a`. It may be empty."""
        return None

    def guides(self, a: Array | None, axes: Axes) -> list[Floats]:
        """Faint lines that show how the model sees the plane and the point, such as the unit arc."""
        return []


AnyDisplay = Display[Any]


@singledispatch
def display_of(model: AnyModel) -> AnyDisplay:
    raise NotImplementedError(f"{type(model).__name__} has no display.")
