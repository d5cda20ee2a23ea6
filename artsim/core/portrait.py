"""How a model describes and draws itself. The panels ask these questions, and name no model.

Clauses are parts of the narration, and may mark words with <b>. A `column` is one category's state,
as a matrix of one column; for the uncommitted node it has no column.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.search import Search


class Symbols(NamedTuple):
    input: str
    template: str
    choice: str
    operator: str  # between the input and the expectation in F1: "AND", or "vs"


class Legend(NamedTuple):
    """The caption of a weight matrix."""

    symbol: str
    remark: str  # "what each category expects", or a formula


@dataclass(frozen=True, eq=False)
class Comparison:
    """F1 with a category's expectation on."""

    f1: Floats  # from 0 to 1
    unmatched: Floats  # the part of each component that counts against the match, on top of f1
    ratio: str  # what the match comes from: "13 / 20", or "25.4° apart"
    segments: int | None  # in how many equal steps the match moves, if it does
    matched: str  # "13 matched"
    missed: str  # "7 unmatched", or "" if nothing is
    demand: str  # "needs 14 pixels, has 13"
    clause: str  # between "Category 2" and "point 7": "expects 13 of the 20 pixels in"


class Formulas(NamedTuple):
    """The three equations for one input and one category, as LaTeX, with their numbers filled in."""

    choice: str  # r"y = \frac{|x \wedge t|}{0.5 + |t|} = \frac{3}{3.5}", to which "= 0.86" is added
    match: str  # likewise without its final value
    learning: str  # the rule alone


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


class Portrait(ABC):
    symbols: Symbols
    top_down_legend: Legend
    bottom_up_legend: Legend
    features: int
    complement_coded = False  # I is two halves of equal length
    coding = "a"  # what F0 makes of a row: "(a, 1 − a)"
    slider_range = 0.0, 0.01  # the lowest vigilance that is of use, and a step

    # Fields and weights

    @property
    def components(self) -> int:
        """The length of I, and of a row of either weight matrix."""
        return self.features * (1 + self.complement_coded)

    @abstractmethod
    def f0(self, a: Array) -> Floats: ...

    @abstractmethod
    def compare(self, a: Array, column: Array, rho: float) -> Comparison:
        """`rho` is the vigilance of the moment, which match tracking may have raised."""

    @abstractmethod
    def top_down(self, W: Array) -> Floats:
        """A row per category."""

    @abstractmethod
    def bottom_up(self, W: Array) -> Floats:
        """A row per category."""

    def uncommitted(self) -> tuple[Floats, Floats] | None:
        """The top-down and bottom-up weights of the uncommitted node, if it has any."""
        return None

    largest_top_down = 1.0  # the top of its colour scale

    def largest_bottom_up(self, W: Array) -> float:
        fresh = self.uncommitted()
        return float(self.bottom_up(W).max(initial=fresh[1].max() if fresh else 0)) or 1.0

    def bar_heights(self, T: Floats) -> Floats:
        """Choice values from 0 to 1."""
        return np.asarray(np.maximum(T, 0) / T.max(initial=1))

    def dynamics(self, a: Array, W: Array, search: Search) -> Dynamics | None:
        return None

    # Words

    @abstractmethod
    def size_text(self, vector: Floats) -> str:
        """A caption for an input or a template: "14 on"."""

    @abstractmethod
    def present_clause(self, a: Array) -> str:
        """After "Point 7": "enters F0 and rises to F1, with |x| = 20"."""

    @abstractmethod
    def expect_clause(self, column: Array) -> str:
        """After "Category 2" or "The uncommitted node": "sends its template down to F1"."""

    @abstractmethod
    def learning_clause(self, a: Array, before: Array, after: Array) -> str:
        """After "Category 2 learns point 7:". For a new category, `before` has no column."""

    def vigilance_note(self, rho: float) -> str:
        """What a vigilance means in other units: "25.4°"."""
        return ""

    def weight_text(self, weight: float) -> str | None:
        """A bottom-up weight as the literature writes it, if not as a decimal."""
        return None

    def choice_text(self, a: Array, column: Array) -> str | None:
        """A choice value as a fraction."""
        return None

    @abstractmethod
    def formulas(self, a: Array, column: Array) -> Formulas: ...

    # Geometry, for models that take points

    def outlines(self, W: Array, axes: Axes) -> Outlines | None:
        return None

    def acceptance(self, column: Array, a: Array, axes: Axes, rho: float) -> Region | None:
        """Where a category passes vigilance, in the plane through `a`."""
        return None

    def guides(self, a: Array | None, axes: Axes) -> list[Floats]:
        """Faint lines that show how the model sees the plane and the point, such as the unit arc."""
        return []
