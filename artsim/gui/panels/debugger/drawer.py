"""The circuit, with a row of tabs beneath it that stays shut until one is wanted."""

from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from artsim.core.kind import ModelKind
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.circuit.layout import teacher_height
from artsim.gui.panels.circuit.panel import CircuitPanel
from artsim.gui.panels.debugger.breakpoints import BreakpointsTab
from artsim.gui.panels.debugger.compare import CompareTab
from artsim.gui.panels.debugger.dynamics import DynamicsTab
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.story import StoryTab
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.debugger.why import WhyTab
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.widgets.controls import STRETCH, button, column, row
from artsim.gui.widgets.error_guard import Contained

TABS: tuple[type[Tab], ...] = (
    DynamicsTab,
    ResultsTab,
    WhyTab,
    StoryTab,
    BreakpointsTab,
    CompareTab,
    OrderTab,
)
NAMED_TABS: dict[str, type[Tab]] = {
    "dynamics": DynamicsTab,
    "accuracy": ResultsTab,
    "why": WhyTab,
    "story": StoryTab,
}
FOCUSES = ("all", "data", "circuit", "weights", "map", *NAMED_TABS)  # what a lesson or a lecturer can turn to
Kind = TypeVar("Kind", bound=Tab)

_LOWEST_CIRCUIT, _LOWEST_TAB = 244, 150


class Drawer(Contained, QWidget):
    opened = Signal()  # another tab, or none

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.circuit = CircuitPanel(session)
        self._tabs: dict[type[Tab], Tab] = {}
        self.current: Tab | None = None
        self.buttons = {
            kind: button(kind.title, kind.explanation, partial(self.toggle, kind), "tab") for kind in TABS
        }
        for each in self.buttons.values():
            each.setCheckable(True)
        self._bar = QWidget()
        self._bar.setLayout(row(*self.buttons.values(), STRETCH, spacing=0, margins=(6, 0, 6, 0)))
        self._column = column(self.circuit, self._bar, spacing=0, grow=self.circuit)
        self.setLayout(self._column)
        self._model: ModelKind | None = None
        session.edited.connect(self._follow_model)
        session.restyled.connect(self._share_height)
        session.asked_why.connect(lambda: self.open(type(self.current) if self.current else WhyTab))
        self._follow_model()

    def tab(self, kind: type[Kind]) -> Kind:
        """Each is made when it is first wanted."""
        if kind not in self._tabs:
            self._tabs[kind] = kind(self._session, self._player)
            self._tabs[kind].hide()
            self._column.addWidget(self._tabs[kind])
        return cast(Kind, self._tabs[kind])

    def toggle(self, kind: type[Tab]) -> None:
        self.open(None if isinstance(self.current, kind) else kind)

    def open(self, kind: type[Tab] | None) -> None:
        if kind and not kind.suits(self._session.experiment.model):
            return
        if self.current and type(self.current) is not kind:
            self.current.hide()
            self.current.close_tab()
        self.current = self.tab(kind) if kind else None
        for each, tab_button in self.buttons.items():
            tab_button.setChecked(each is kind)
        if self.current:
            self.current.show()
        self._share_height()
        self.opened.emit()

    def _follow_model(self) -> None:
        """A model's dynamics are what there is to see of it, so they open by themselves."""
        model = self._session.experiment.model
        if model.kind is self._model:
            return
        self._model = model.kind
        for kind, tab_button in self.buttons.items():
            tab_button.setVisible(kind.suits(model))
        if self.current and not self.current.suits(model):
            self.open(None)
        if not self.current:
            self.open(DynamicsTab)
        self._share_height()

    def _share_height(self) -> None:
        zoom = self._session.zoom
        room = (self.height() - self._bar.sizeHint().height()) / zoom
        spare = room - _LOWEST_CIRCUIT - teacher_height(self._session.experiment.model)
        is_alone = self.current is not None and (self.current.fills_column or spare < _LOWEST_TAB)
        self.circuit.setVisible(not is_alone)
        if self.current:
            self.current.setMaximumHeight(
                round((room if is_alone else clamp(room * 0.45, _LOWEST_TAB, spare)) * zoom)
            )
            self._column.setStretchFactor(self.current, 100)

    def resizeEvent(self, event: object) -> None:
        self._share_height()
