"""The centre, with a row of tabs beneath it that stays shut until one is wanted."""

from functools import partial
from typing import TypeVar, cast

from PySide6.QtWidgets import QWidget

from artsim.gui.features.main_view.centre import Centre
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.circuit.layout import teacher_height
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.dynamics import DynamicsTab
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.registry import PANELS, TABS
from artsim.gui.widgets.controls import button, column
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.tab_row import TabRow

Kind = TypeVar("Kind", bound=Tab)

_LAST_TABS = "accuracy", "matches"  # which are about the result, and not about one search
_LOWEST_CIRCUIT = 244
_ROOM_FOR_NEURONS = 340
_LOWEST_TAB = 150
_IDLE_TAB = 30  # for the one line that Dynamics has when no input is presented


class Drawer(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext) -> None:
        super().__init__()
        self._context = context
        self._session = session = context.session
        self.centre = Centre(context)
        self.circuit = self.centre.panel("circuit")
        self._tabs: dict[type[Tab], Tab] = {}
        self.current: Tab | None = None
        kinds = sorted(TABS, key=lambda kind: TABS[kind] in _LAST_TABS)
        self.buttons = {
            kind: button(kind.title, kind.explanation, partial(self.toggle, kind), "tab") for kind in kinds
        }
        for each in self.buttons.values():
            each.setCheckable(True)
        self._bar = TabRow(list(self.buttons.values()))
        self._column = column(self.centre, self._bar, spacing=0, grow=self.centre)
        self.setLayout(self._column)
        self._model = session.experiment.model.kind
        session.edited.connect(self._follow_model)
        session.watch(self, ("tab",), self._show_tab)
        session.watch(self, ("centre",), self._follow_centre)
        session.moved.connect(self._share_height)
        session.view_changed.connect(self._share_height)
        if session.view.tab is None:
            self._open_usual()
        self._show_tab()

    def tab(self, kind: type[Kind]) -> Kind:
        """The tab of this kind, made when it is first needed."""
        if kind not in self._tabs:
            self._tabs[kind] = cast(Tab, PANELS[TABS[kind]].make(self._context))
            self._tabs[kind].hide()
            self._column.addWidget(self._tabs[kind])
        return cast(Kind, self._tabs[kind])

    def toggle(self, kind: type[Tab]) -> None:
        self.open(None if isinstance(self.current, kind) else kind)

    def open(self, kind: type[Tab] | None) -> None:
        if kind is None:
            self._session.change_view(tab="")
        elif kind is OrderTab:  # the spread over orders is drawn on the map
            self._session.change_view(tab=TABS[kind], shows_map=True)
        elif kind.suits(self._session.experiment.model):
            self._session.change_view(tab=TABS[kind])

    def _open_usual(self) -> None:
        """Open Dynamics if the model has any, and otherwise no tab. Neurons shows the dynamics itself."""
        is_wanted = (
            DynamicsTab.suits(self._session.experiment.model) and self._session.view.centre != "neurons"
        )
        self.open(DynamicsTab if is_wanted else None)

    def _follow_centre(self) -> None:
        if self._session.view.centre == "neurons" and isinstance(self.current, DynamicsTab):
            self.open(None)

    def _follow_model(self) -> None:
        model = self._session.experiment.model
        if model.kind is not self._model:
            self._model = model.kind
            if not (self.current and self.current.suits(model)):
                self._open_usual()
            self._show_tab()

    def _show_tab(self) -> None:
        model = self._session.experiment.model
        wanted = self._session.view.tab
        kind = next((each for each, name in TABS.items() if name == wanted and each.suits(model)), None)
        previous = self.current
        self.current = self.tab(kind) if kind else None
        if previous and previous is not self.current:
            previous.hide()
            previous.close_tab()
        for each, tab_button in self.buttons.items():
            tab_button.setChecked(each is kind)
        self._bar.offer([tab_button for each, tab_button in self.buttons.items() if each.suits(model)])
        if self.current:
            self.current.show()
        self._share_height()

    def _share_height(self) -> None:
        zoom = self._session.zoom
        room = (self.height() - self._bar.sizeHint().height()) / zoom
        header = self.centre.top.sizeHint().height() / zoom
        model = self._session.experiment.model
        spare = room - header - _LOWEST_CIRCUIT - teacher_height(model)
        if spare < _LOWEST_TAB:  # the circuit leaves out ARTb before it gives way altogether
            spare += teacher_height(model) - teacher_height(model, 0)
        if self._session.view.centre == "neurons" and spare >= _LOWEST_TAB:
            spare = clamp(room - header - _ROOM_FOR_NEURONS, _LOWEST_TAB, spare)
        shows_result = self._session.view.centre == "categories" and not self._session.frame.presentation
        is_idle = isinstance(self.current, DynamicsTab) and shows_result
        needs_all = self.current is not None and (self.current.fills_column or spare < _LOWEST_TAB)
        is_alone = needs_all and not is_idle
        self.centre.setVisible(not is_alone)
        if self.current:
            height = room if is_alone else clamp(room * 0.45, _LOWEST_TAB, spare)
            self.current.setMaximumHeight(round((_IDLE_TAB if is_idle else height) * zoom))
            self._column.setStretchFactor(self.current, 100)

    def resizeEvent(self, event: object) -> None:
        self._share_height()
