"""What a script asks to have painted. It has no window to take a size or valid settings from."""

from collections.abc import Sequence

from artsim.analysis.breakpoints import Breakpoint
from artsim.analysis.measures import Measure
from artsim.core.errors import InputError
from artsim.demos import DEMO_EXPERIMENTS
from artsim.gui.features.export.spec import WINDOW, ExportSpec
from artsim.gui.panels.points.tools import Tool
from artsim.gui.panels.registry import CENTRES, PANELS, TABS, Size
from artsim.gui.state.player import SPEEDS
from artsim.gui.state.view_state import ViewState

_USUAL_SIZE = 1280, 720
_TIMELINE_SIZE = 1280, 136

# The fields of a view whose types do not list their values.
_CHOICES: dict[str, Sequence[str]] = {
    "tab": [*TABS.values()],
    "centre": CENTRES,
    "lecture": ["all", *PANELS],
    "demo": [*DEMO_EXPERIMENTS],
    "speed": [speed.title for speed in SPEEDS],
    "tool": [*Tool],
    "map_measure": [*Measure],
    "break_on": [*Breakpoint],
}


def spec_for(panel: str | None, size: Size | None, view: ViewState) -> ExportSpec:
    for name, choices in _CHOICES.items():
        if (value := getattr(view, name)) and value not in choices:
            raise InputError(f"{name} cannot be “{value}”: it must be one of {', '.join(choices)}.")
    return ExportSpec(size or (_TIMELINE_SIZE if panel == "timeline" else _USUAL_SIZE), panel or WINDOW, view)
