"""What an export shows, and how large."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.gui.app.main_view import SMALLEST, Stage
from artsim.gui.painting.theme import LIGHT, Theme
from artsim.gui.panels.debugger.dynamics import DynamicsTab
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.story import StoryTab
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.debugger.why import WhyTab

SHORTEST_SIDE, LONGEST_SIDE = 16, 8192
Size = tuple[int, int]
Arrange = Callable[[Stage], object]


class View(NamedTuple):
    title: str
    least: Size  # at which it is laid out
    attribute: str = ""  # of the stage
    tab: type[Tab] | None = None

    def suits(self, model: AnyModel) -> bool:
        return not self.tab or self.tab.suits(model)

    def widget(self, stage: Stage) -> QWidget:
        return stage.drawer.tab(self.tab) if self.tab else getattr(stage, self.attribute, stage)


VIEWS = {
    "window": View("Window", SMALLEST),
    "data": View("Data", (440, 480), "data"),
    "circuit": View("Circuit", (560, 440), "circuit"),
    "weights": View("Weights", (372, 440), "weights"),
    "timeline": View("Timeline", (SMALLEST[0], 124), "strip"),
    "map": View("Vigilance map", (420, 300), "map"),
    "why": View(WhyTab.title, (520, 240), tab=WhyTab),
    "story": View(StoryTab.title, (520, 270), tab=StoryTab),
    "dynamics": View(DynamicsTab.title, (560, 300), tab=DynamicsTab),
    "accuracy": View(ResultsTab.title, (520, 280), tab=ResultsTab),
}


@dataclass(frozen=True)
class Shot:
    """The view is laid out in the picture's proportions, and scaled to its size."""

    size: Size
    view: str = "window"
    theme: Theme = LIGHT
    arrange: Arrange | None = None  # opens a tab, pins a category or the like, before anything is painted
    least: Size | None = None  # in place of the view's own
    live: QWidget | None = None  # on screen, and painted as it stands in place of the view

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise InputError(f"There is no view “{self.view}”. The views are {', '.join(VIEWS)}.")
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in self.size):
            raise InputError(f"A picture's sides must be from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")

    @property
    def scale(self) -> float:
        least = self.least or VIEWS[self.view].least
        scale = min(self.size[0] / least[0], self.size[1] / least[1])
        # A large window enlarges its text by itself, as on a large screen.
        return min(scale, 1) if self.view == "window" and not self.least else scale

    @property
    def room(self) -> Size:
        width, height = (min(math.ceil(side / self.scale - 1e-9), 4 * LONGEST_SIDE) for side in self.size)
        return width, height
