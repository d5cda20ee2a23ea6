"""What a card or a node shows inside it: a vector, a meter or a plot."""

from dataclasses import dataclass
from enum import Enum, auto

from artsim.core.arrays import Floats

Words = str | tuple[str, ...]  # of several, the first that fits is written


class Tone(Enum):
    SILENT = auto()  # dashed: it carries nothing
    IDLE = auto()
    LIVE = auto()
    RESET = auto()
    RESONANCE = auto()

    @property
    def is_verdict(self) -> bool:
        return self in (Tone.RESET, Tone.RESONANCE)

    @property
    def is_at_rest(self) -> bool:
        return self in (Tone.SILENT, Tone.IDLE)

    @classmethod
    def live_if(cls, is_live: object) -> "Tone":
        return cls.LIVE if is_live else cls.SILENT


@dataclass(frozen=True, eq=False, kw_only=True)
class Figure:
    caption: Words = ""  # over its left end
    aside: Words = ""  # over its right end


@dataclass(frozen=True, eq=False)
class Vector(Figure):
    """Bars, or a grid for patterns."""

    values: Floats
    top: float = 1.0  # the value of a full bar
    tone: Tone = Tone.LIVE
    category: int | None = None
    share: Floats | None = None  # the part of each value that is the category's, and has its colour
    outline: Floats | None = None  # pale bars behind the values
    threshold: float = 0.0  # a dashed level
    labels: tuple[str, ...] | None = None  # if it does not have a value for each component of the input


@dataclass(frozen=True, eq=False)
class Mark:
    """A category's badge, or else a dot."""

    x: float
    y: float = 0.0
    words: Words = ""
    category: int | None = None
    tone: Tone = Tone.LIVE


@dataclass(frozen=True, eq=False)
class Meter(Figure):
    """The match against vigilance."""

    name: str
    match: float
    match_text: str
    rho: float
    rho_text: str
    baseline: float  # from which match tracking moves vigilance
    tone: Tone
    lowest: float = 0.0  # the left end of the scale
    verdict: str = ""
    lowest_means: str = ""
    low: float | None = None  # a second, lower vigilance
    low_text: str = ""
    zones: tuple[str, ...] = ()  # what happens below, between and above the two
    upcoming: Mark | None = None  # the match of the category that is tried next


@dataclass(frozen=True, eq=False)
class Line:
    points: Floats  # a row of x and y for each
    category: int | None = None  # gives it that category's colour
    tone: Tone = Tone.LIVE
    is_filled: bool = False
    is_arrow: bool = False
    words: Words = ""  # at its end


@dataclass(frozen=True, eq=False)
class Plot(Figure):
    lines: tuple[Line, ...]
    marks: tuple[Mark, ...] = ()
    across: tuple[float, float] = (0.0, 1.0)
    up: tuple[float, float] = (0.0, 1.0)
    is_square: bool = False  # a unit is as long across as up
    is_framed: bool = False
    has_badges_on_top: bool = False  # in a row over the plot, instead of at their places
    cursor: float | None = None  # the present, in a plot over time. Nothing is drawn beyond it.
    foot: Words = ""  # under the plot
    foot_at: float | None = None  # the place across that it names, if it is not the axis's title
