"""What an export shows, and how large."""

import math
from dataclasses import dataclass, field

from artsim.core.errors import InputError
from artsim.core.model import AnyModel
from artsim.gui.panels.registry import LEAST_WINDOW, PANELS, Size
from artsim.gui.state.view_state import ViewState

SHORTEST_SIDE = 16
LONGEST_SIDE = 8192
WINDOW = "window"  # everything below the menu bar: the panels, or the lecture
TITLES = {WINDOW: "Window"} | {name: kind.title for name, kind in PANELS.items() if kind.least}


def suits(panel: str, model: AnyModel) -> bool:
    return panel == WINDOW or PANELS[panel].suits(model)


def least_size(panel: str) -> Size:
    return (panel != WINDOW and PANELS[panel].least) or LEAST_WINDOW


@dataclass(frozen=True)
class ExportSpec:
    """The panel is laid out in the picture's proportions, and scaled to its size."""

    size: Size
    panel: str = WINDOW
    view: ViewState = field(default_factory=ViewState)
    size_on_screen: Size | None = None  # it is laid out no smaller. By default, the panel's least size.

    def __post_init__(self) -> None:
        if self.panel not in TITLES:
            raise InputError(f"There is no view “{self.panel}”. The views are {', '.join(TITLES)}.")
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in self.size):
            raise InputError(f"A picture's sides must be from {SHORTEST_SIDE} to {LONGEST_SIDE:,} pixels.")

    @property
    def scale(self) -> float:
        width, height = self.size_on_screen or least_size(self.panel)
        scale = min(self.size[0] / width, self.size[1] / height)
        # A large window enlarges its text by itself, as on a large screen.
        return min(scale, 1) if self.panel == WINDOW and not self.size_on_screen else scale

    @property
    def room(self) -> Size:
        """The picture's size before it is scaled."""
        width, height = (min(math.ceil(side / self.scale - 1e-9), 4 * LONGEST_SIDE) for side in self.size)
        return width, height

    @property
    def layout_size(self) -> Size:
        """A lecture or a demo keeps the proportions that it has on screen, in the middle of the room."""
        keeps_proportions = self.panel == WINDOW and (self.view.lecture or self.view.demo)
        return self.size_on_screen if keeps_proportions and self.size_on_screen else self.room
