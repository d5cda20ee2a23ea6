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
from artsim.core.separation import Compared, Separation

M = TypeVar("M", bound=AnyModel)


class Symbols(NamedTuple):
    """The letters that the model's literature uses."""

    input: str
    template: str
    choice: str


class Legend(NamedTuple):
    """The label of a weight matrix."""

    symbol: str
    remark: str  # "what each category expects", or a formula


@dataclass(frozen=True, eq=False)
class Comparison:
    """The state of F1 while a category sends its expectation down."""

    f1: Floats  # from 0 to 1
    unmatched: Floats  # the part of each component that counts against the match, on top of f1
    segments: int | None = None  # in how many equal steps the match moves, if it does


class Curve(NamedTuple):
    """One variable over time."""

    label: str
    values: Floats  # one for each time
    category: int | None = None  # gives it that category's colour
    brief_label: str = ""  # for the end of the curve, where it is shorter


class Chart(NamedTuple):
    """Curves that share their axes."""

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
    """The numbers and shapes that the panels draw for a model. It needs `compare` and the two legends.

    Register a subclass with `@display_of.register(TheModelClass)`. `a`, `W` and `column` are as in `Model`.
    """

    symbols = Symbols(input="I", template="w", choice="T")
    top_down_legend: Legend
    bottom_up_legend: Legend
    intersects = False  # F1 is the input AND the expectation
    compares = Compared.COMPONENTS
    has_dynamics = False
    lowest_vigilance = 0.0  # the lowest that gives useful results
    vigilance_step = 0.01
    largest_top_down = 1.0  # the top of its colour scale

    def __init__(self, model: M) -> None:
        self.model = model

    @property
    def coding(self) -> str:
        """What F0 makes of a row."""
        return "(a, 1 − a)" if self.model.complement_coded else "a"

    @abstractmethod
    def compare(self, a: Array, column: Array) -> Comparison:
        """The state of F1 when row `a` meets one category."""

    def separation(self, a: Array, column: Array, rho: float) -> Separation:
        """For a model that compares directions or distances, and a committed category."""
        raise NotImplementedError

    def misfit(self, a: Array, column: Array) -> Floats:
        """For each component, how badly it fits one category. Why? names the worst features."""
        return self.compare(a, column).unmatched

    def largest_bottom_up(self, W: Array) -> float:
        """The top of the bottom-up weights' colour scale."""
        uncommitted = self.model.uncommitted()
        return float(self.model.bottom_up(W).max(initial=uncommitted[1].max() if uncommitted else 0)) or 1.0

    def bar_heights(self, T: Floats) -> Floats:
        """The choice values, scaled from 0 to 1."""
        return np.asarray(np.maximum(T, 0) / T.max(initial=1))

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        """Charts of what happens inside one presentation, for a model that `has_dynamics`."""
        return None

    def outlines(self, W: Array, axes: Axes) -> Outlines | None:
        """Each category's shape, for a model that takes points."""
        return None

    def box_ends(self, W: Array) -> tuple[Floats, Floats] | None:
        """Each category's lowest and highest `a`, a row a category, for a model that learns boxes."""
        return None

    def means_and_sigmas(self, W: Array) -> tuple[Floats, Floats] | None:
        """The same, for a model that learns a mean and a standard deviation."""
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
    """The display that is registered for the model's class."""
    raise NotImplementedError(f"{type(model).__name__} has no display.")
