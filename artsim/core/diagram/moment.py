"""One step of a run, with all that a diagram may show of it. The narration reads it off a frame."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from artsim.core.arrays import Array, Floats, Ints
from artsim.core.diagram.figures import Tone
from artsim.core.display import Comparison, Dynamics
from artsim.core.geometry import Axes
from artsim.core.phase import Phase
from artsim.core.search import Search, Verdict
from artsim.core.sweeps import Sweep


class Viewpoint(NamedTuple):
    """The user's choices that change a diagram."""

    axes: Axes | None = None  # of the plane, if the inputs are points
    input_top: float = 1.0  # the component of I that is drawn full
    hides_future: bool = False  # nothing may tell how a later step turns out
    writes_fractions: bool = True
    wanted: tuple[int, ...] = ()  # categories that must be drawn in full, however many there are


@dataclass(frozen=True, eq=False)
class History:
    """What goes on inside a presentation. It can take long to compute, and is empty until then."""

    dynamics: Dynamics | None = None
    sweeps: tuple[Sweep, ...] = ()


class MapNode(NamedTuple):
    number: int
    name: str  # of its class, or its range of the target
    colour: int


class TargetSearch(NamedTuple):
    """ARTb's search for the target."""

    I: Floats
    search: Search


class Teaching(NamedTuple):
    nodes: tuple[MapNode, ...]  # those that are drawn
    left_out: int  # how many more there are
    links: dict[int, int]  # from the categories that are drawn to nodes
    target: str = ""  # what the teacher says
    taught: int | None = None
    artb: TargetSearch | None = None
    shares: Floats | None = None  # of the evidence, for a probe that adds up each class


@dataclass(frozen=True, eq=False)
class Moment:
    viewpoint: Viewpoint
    W: Array  # the weights on show
    nodes: tuple[int, ...]  # those that are drawn in full, ascending. The last may be uncommitted.
    colours: tuple[int, ...]  # of each of them
    top_down: Floats  # a row for each of them
    bottom_up: Floats
    largest_bottom_up: float
    weight_text: Callable[[float], str]  # of a bottom-up weight
    rho: float  # after any match tracking of this step
    rho_text: str
    low: float | None  # a lower vigilance, from which a match joins a cluster
    low_text: str
    teaching: Teaching | None

    phase: Phase = Phase.READY
    a: Array | None = None
    input_name: str = ""
    search: Search | None = None
    attempt: int | None = None
    resets: int = 0  # how many have happened, with those of this step
    choices: Floats = field(default_factory=lambda: np.zeros(0))
    column: Array | None = None  # the active category's, as it was tested
    comparison: Comparison | None = None
    match_text: str = ""
    ratio: str = ""  # what the match comes from: "13 / 20"
    history: History = field(default_factory=History)
    time: float = 0.0  # in the dynamics

    @property
    def count(self) -> int:
        return int(self.W.shape[1])

    @cached_property
    def active(self) -> int | None:
        return None if self.search is None or self.attempt is None else self.search[self.attempt].category

    @property
    def active_row(self) -> int:
        """The active category's place among `nodes`."""
        return self.nodes.index(self.active)

    @cached_property
    def barred(self) -> Ints:
        return np.zeros(0, int) if self.search is None else self.search.resets[: self.resets]

    @property
    def expects(self) -> bool:
        """Whether the active category's expectation has reached F1."""
        return self.active is not None and self.phase is not Phase.CHOOSE

    @property
    def match(self) -> float:
        """It is 0 until F1 has compared."""
        return float(self.search.M[self.active]) if self.search and self.comparison else 0.0

    @property
    def is_wrong_class(self) -> bool:
        if self.search is None or self.attempt is None or self.phase is not Phase.RESET:
            return False
        return self.search[self.attempt].verdict is Verdict.WRONG_CLASS

    @property
    def resonates(self) -> bool:
        return self.phase in (Phase.RESONATE, Phase.LEARN)

    @property
    def verdict(self) -> Tone:
        """The tone of whatever this step is about: a verdict's, or else ink."""
        if self.phase is Phase.RESET:
            return Tone.RESET
        return Tone.RESONANCE if self.resonates else Tone.LIVE
