"""What a lesson is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from artsim.demos import DEMO_EXPERIMENTS
from artsim.files.lessons.pictures import Picture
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
    "compare",
    "order",
    "matches",
)
DEMO_NAMES = tuple(DEMO_EXPERIMENTS)

# As a file writes them, and as the window does
PLAY_SPEEDS = {
    **{f"{pace:g}x": f"Speed {pace:g}×" for pace in (0.25, 0.5, 1, 2, 4, 8)},
    **{f"{rate} rows/s": f"{rate:,} rows/s" for rate in (10, 100, 1000)},
}

START, END = Bookmark(), Bookmark(at_end=True)


@dataclass(frozen=True)
class OwnQuestion:
    """The lecturer's multiple-choice question, in plain text."""

    text: str
    options: tuple[str, ...]
    answer: int  # an index into the options
    reason: str = ""


@dataclass(frozen=True)
class Step:
    """It shows `start`, and then goes as far as `until`, if it has one. With no experiment it is a slide."""

    title: str
    text: str = ""  # with placeholders, which `text_of` fills
    experiment: Experiment | None = None
    start: Bookmark = START
    until: Bookmark | None = None
    focus: str = "all"  # the name of a panel or of a demo, or "slide"
    ask: bool = False  # whether the engine's questions come before its decisions
    play: str = ""  # a key of PLAY_SPEEDS, if it plays to `until` by itself, and not a phase a press
    view: Mapping[str, Any] = field(default_factory=dict)  # fields of the view state, as the file has them
    notes: str = ""
    question: OwnQuestion | None = None
    pictures: Mapping[str, Picture] = field(default_factory=dict)  # by their names in the text
    is_markdown: bool = True
    id: str = ""  # by which other bundled lessons share it

    @property
    def is_slide(self) -> bool:
        """A slide that has an experiment takes only its numbers from it."""
        return self.experiment is None or self.focus == "slide"


@dataclass(frozen=True)
class Source:
    """A lesson's file as it was read. Saving keeps its comments and recipes."""

    text: str
    steps: tuple[Step, ...]
    experiments: dict[str, Experiment]
    line_end: str = "\n"
    fingerprint: bytes = b""
    pictures: dict[str, Picture] = field(default_factory=dict)
    version: int = 2


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    source: Source | None = field(default=None, repr=False, compare=False)
