"""What a lesson is."""

from dataclasses import dataclass, field

from artsim.demos import DEMO_EXPERIMENTS
from artsim.sim.experiment import Experiment
from artsim.sim.navigation import Bookmark

PANEL_NAMES = (
    "all",
    "data",
    "circuit",
    "neurons",
    "categories",
    "weights",
    "map",
    "why",
    "story",
    "dynamics",
    "accuracy",
)
DEMO_NAMES = tuple(DEMO_EXPERIMENTS)

START, END = Bookmark(), Bookmark(at_end=True)


@dataclass(frozen=True)
class Step:
    """It shows `start`, and then plays one phase at a time as far as `until`, if it has one."""

    title: str
    text: str  # with placeholders, which `text_of` fills
    experiment: Experiment
    start: Bookmark = START
    until: Bookmark | None = None
    focus: str = "all"  # the name of a panel or of a demo
    ask: bool = False  # whether the engine's questions come before its decisions


@dataclass(frozen=True)
class Source:
    """A lesson's file as it was read. Saving keeps its comments and recipes."""

    text: str
    steps: tuple[Step, ...]
    experiments: dict[str, Experiment]
    line_end: str = "\n"
    fingerprint: bytes = b""


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    source: Source | None = field(default=None, repr=False, compare=False)
