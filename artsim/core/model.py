"""What a model supplies: its parameters, its kernels, and how to describe and draw itself."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.geometry import Axes, Outlines, Region
from artsim.core.kernel import Kernels
from artsim.core.parameters import Parameters

P = TypeVar("P", bound=Parameters)


class Symbols(NamedTuple):
    input: str
    template: str
    choice: str
    operator: str  # what F1 does with the input and the expectation


@dataclass(frozen=True, eq=False)
class Comparison:
    """F1 with a category's expectation on. Clauses may mark words with <b>."""

    f1: Floats
    unmatched: Floats  # the part of the input that the expectation lacks
    ratio: str  # the match as a fraction: "13 / 20"
    segments: int | None  # in how many equal steps the match moves, if it does
    matched: str  # "13 matched"
    missed: str  # "7 unmatched", or "" if nothing is
    demand: str  # "needs 14 pixels, has 13"
    clause: str  # "expects 13 of the 20 pixels in"


class Model(ABC, Generic[P]):
    """One set of parameters, bound to a number of features. Immutable.

    `a` is a row scaled to the unit cube, `I` that row as F0 codes it, and `W` the network's
    state with a column per category.
    """

    name: ClassVar[str]  # on the command line
    title: ClassVar[str]
    summary: ClassVar[str]
    symbols: ClassVar[Symbols]
    kernels: ClassVar[Kernels]
    parameter_type: type[P]
    needs_bits: ClassVar[bool] = False
    state_type: ClassVar[type[np.generic]] = np.float64

    state_rows: int
    constants: tuple[Any, ...]  # the kernels' p
    complement_coded = False
    drift = 0.0  # a change of a weight up to this does not delay stability

    def __init__(self, parameters: P, features: int) -> None:
        self.parameters = parameters
        self.features = features

    # Training

    @abstractmethod
    def encode(self, a: Array) -> tuple[Array, Ints]:
        """Rows as the kernels take them, and for each row BLANK, OUT_OF_RANGE or else NO_WINNER."""

    # Fields and weights

    @abstractmethod
    def f0(self, a: Array) -> Floats: ...

    @abstractmethod
    def compare(self, I: Floats, expectation: Floats) -> Comparison: ...

    @abstractmethod
    def top_down(self, W: Array) -> Floats:
        """A row per category."""

    @abstractmethod
    def bottom_up(self, W: Array) -> Floats:
        """A row per category."""

    @abstractmethod
    def uncommitted(self) -> tuple[Floats, Floats]:
        """The top-down and bottom-up weights of the uncommitted node."""

    @abstractmethod
    def largest_bottom_up(self, W: Array) -> float:
        """The top of the colour scale, found without building the matrix."""

    # Words

    @property
    @abstractmethod
    def bottom_up_formula(self) -> tuple[str, str]:
        """The weights' name and how they follow from the top-down ones."""

    @abstractmethod
    def size_text(self, vector: Floats) -> str:
        """A caption for an input or a template: "14 on"."""

    @abstractmethod
    def learning_text(self, before: Floats, after: Floats) -> str:
        """What learning did to a template, to follow "Category 2 learns: "."""

    def bottom_up_text(self, weight: float) -> str | None:
        """A bottom-up weight as the literature writes it, if not as a decimal."""
        return None

    def choice_text(self, I: Floats, template: Floats | None) -> str | None:
        """A choice value as a fraction. The uncommitted node has no template."""
        return None

    # Geometry, for models that take points

    def outlines(self, W: Array, axes: Axes) -> Outlines | None:
        return None

    def acceptance(self, column: Array, a: Array, axes: Axes) -> Region | None:
        """Where a category passes vigilance, in the plane through `a`."""
        return None


AnyModel = Model[Any]
