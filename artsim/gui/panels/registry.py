"""Every panel, by name. The window, lecture mode, lessons and exports all take theirs from here."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from artsim.core.model import AnyModel
from artsim.gui.panels.categories.panel import CategoriesPanel
from artsim.gui.panels.circuit.panel import CircuitPanel
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.data import DataPanel
from artsim.gui.panels.debugger.breakpoints import BreakpointsTab
from artsim.gui.panels.debugger.compare import CompareTab
from artsim.gui.panels.debugger.dynamics import DynamicsTab
from artsim.gui.panels.debugger.map import MapPanel
from artsim.gui.panels.debugger.matches import MatchesTab
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.story import StoryTab
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.debugger.why import WhyTab
from artsim.gui.panels.neurons.panel import NeuronsPanel
from artsim.gui.panels.strip.panel import Strip
from artsim.gui.panels.weights.panel import WeightsPanel

Size = tuple[int, int]

LEAST_WINDOW = 1180, 580  # at which every panel has its full width


class PanelKind(NamedTuple):
    title: str
    make: Callable[[PanelContext], QWidget]
    least: Size | None  # at which a picture of it alone is laid out. None if it is not exported alone.
    suits: Callable[[AnyModel], bool] = lambda _: True
    tab: type[Tab] | None = None  # if it opens under the circuit


def _make_tab(tab: type[Tab], context: PanelContext) -> Tab:
    panel = tab(context.session, context.player)
    panel.adapt_to(context)
    return panel


def _tab(tab: type[Tab], least: Size | None = None) -> PanelKind:
    return PanelKind(tab.title, partial(_make_tab, tab), least, tab.suits, tab)


PANELS = {
    "data": PanelKind("Data", DataPanel, (440, 480)),
    "circuit": PanelKind("Circuit", CircuitPanel, (560, 440)),
    "categories": PanelKind("Categories", CategoriesPanel, (560, 480)),
    "neurons": PanelKind("Neurons", NeuronsPanel, (680, 480)),
    "weights": PanelKind("Weights", lambda c: WeightsPanel(c.session, not c.in_lecture), (372, 440)),
    "timeline": PanelKind(
        "Timeline", lambda c: Strip(c.session, c.player, c.sources), (LEAST_WINDOW[0], 124)
    ),
    "map": PanelKind("Vigilance map", lambda c: MapPanel(c.session, c.player), (420, 300)),
    "dynamics": _tab(DynamicsTab, (560, 300)),
    "accuracy": _tab(ResultsTab, (520, 280)),
    "why": _tab(WhyTab, (520, 240)),
    "story": _tab(StoryTab, (520, 270)),
    "breakpoints": _tab(BreakpointsTab),
    "compare": _tab(CompareTab),
    "order": _tab(OrderTab, (560, 400)),
    "matches": _tab(MatchesTab, (560, 400)),
}
CENTRES = [name for name in ("circuit", "neurons", "categories") if name in PANELS]
TABS = {kind.tab: name for name, kind in PANELS.items() if kind.tab}  # in the order of their keys
