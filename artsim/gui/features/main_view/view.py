"""The panels around one session. A window shows them, and an export paints them."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from artsim.gui.features.lecture.card import Card
from artsim.gui.features.lecture.demo_loader import make_demo
from artsim.gui.features.lecture.slide import Slide
from artsim.gui.features.main_view.drawer import Drawer
from artsim.gui.features.main_view.sidebar import Sidebar
from artsim.gui.features.main_view.workspace import Workspace
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.data import DataPanel
from artsim.gui.panels.registry import LEAST_WINDOW, PANELS
from artsim.gui.panels.strip.panel import Strip
from artsim.gui.panels.toolbar.panel import Toolbar
from artsim.gui.panels.toolbar.vigilance import handle_width
from artsim.gui.state.view_state import ViewState
from artsim.gui.state.worker import close_workers
from artsim.gui.widgets.controls import column, row, rule
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.frame import Frame

if TYPE_CHECKING:
    from artsim.gui.panels.points.panel import PointsPanel

_LEAST = 1000, 500  # what a screen of 1024×640 leaves, with its bars and the window's own
_NARROWEST_TABLE = 280.0
_ZOOMS = (3, 2.5, 2, 1.75, 1.5, 1.25)


def zoom_for(width: int, height: int) -> float:
    """A larger window goes partly to larger text and partly to more room."""
    return next((zoom for zoom in _ZOOMS if width >= 1340 * zoom and height >= 720 * zoom), 1)


class MainView(ErrorGuarded, QWidget):
    def __init__(self, frame: Frame, view: ViewState) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self, frame, view)
        self.session = session = workspace.session
        self.player = workspace.player
        self.document = workspace.document
        self.sources = workspace.sources
        self.guide = workspace.guide
        self.library = workspace.library
        self.toolbar = Toolbar(session, self.player, self.guide)
        self.data = cast(DataPanel, PANELS["data"].make(workspace.context))
        self.drawer = Drawer(workspace.context)
        self._right = Sidebar(workspace.context)
        self.strip = cast(Strip, PANELS["timeline"].make(workspace.context))
        self.patterns = self.data.patterns
        self.circuit = self.drawer.circuit
        self.map = self._right.map
        self.weights = self._right.weights
        self.map.chart.axis_ends = self._slider_ends

        self.card = Card(session, self.guide)
        self._panels = QWidget()
        self.demo: QWidget | None = None
        self._panels.setLayout(
            row(self.data, rule(True), self.drawer, rule(True), self._right, spacing=0, grow=self.drawer)
        )
        self.slide = Slide(session)
        self._middle = row(self._panels, self.slide)
        self.setLayout(
            column(
                self.toolbar,
                rule(),
                self._middle,
                self.card,
                rule(),
                self.strip,
                spacing=0,
                grow=self._middle,
            )
        )
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click elsewhere takes the focus from a field
        self.setMinimumSize(*_LEAST)
        session.edited.connect(self._share_width)
        self.data.reshaped.connect(self._share_width)
        session.watch(self, ("demo", "shows_slide"), self._show_demo)
        self._share_width()

    @property
    def points(self) -> "PointsPanel | None":
        return self.data.points

    def shown_panel(self, name: str) -> QWidget | None:
        """The panel of that name in the registry, if it is on screen."""
        panels = {
            "data": self.data,
            self.session.view.centre: self.drawer.centre.current,
            "weights": self.weights,
            "timeline": self.strip,
            "map": self.map,
            self.session.view.tab: self.drawer.current,
        }
        panel = panels.get(name)
        return panel if panel and panel.isVisible() else None

    def _slider_ends(self) -> tuple[float, float]:
        """The x of the slider's two ends, in the map's coordinates."""
        slider = self.toolbar.slider
        half = handle_width(self.session) / 2
        left = slider.mapTo(self, QPoint()).x() - self.map.chart.mapTo(self, QPoint()).x()
        return left + half, left + slider.width() - half

    def _show_demo(self) -> None:
        """A demo or a slide takes the place of all the panels."""
        name = self.session.view.demo
        if self.demo and self.demo.objectName() != name:
            close_workers(self.demo)
            self.demo.hide()
            self.demo.deleteLater()
            self.demo = None
        if not self.isVisible():
            return
        if name and not self.demo:
            self.demo = make_demo(name, self.session)
            self._middle.addWidget(self.demo)
        self.slide.setVisible(self.session.view.shows_slide)
        for widget in (self._panels, self.strip):
            widget.setVisible(not name and not self.session.view.shows_slide)

    def _share_width(self) -> None:
        zoom = self.session.zoom
        cell_layout = CellLayout.of(self.session.experiment.data)
        width, height = self.width() / zoom, self.height() / zoom
        shortfall = max(0, LEAST_WINDOW[0] - width)  # in a narrow window each column gives up its share
        weights = min(0.29 * max(width, LEAST_WINDOW[0]), 460) - 0.4 * shortfall
        if cell_layout.shape is None and self.data.wanted_width:  # a table of points
            data = _NARROWEST_TABLE
        elif cell_layout.shape is None:  # the canvas is kept near to a square
            data = clamp(height - 246, 440 - 0.5 * shortfall, width - weights - 408)
        else:
            data = clamp(width * (0.1875 if max(cell_layout.shape) <= 24 else 0.23), 240, 400)
        data = max(data, min(self.data.wanted_width, width - weights - 408))
        self.data.setFixedWidth(round(data * zoom))
        self._right.setFixedWidth(round(weights * zoom))
        self.toolbar.set_narrow(shortfall > 0)
        self.toolbar.scale.setFixedWidth(round((weights - 54) * zoom))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible():
            self.session.change_view(zoom=zoom_for(self.width(), self.height()))
        self._share_width()

    def showEvent(self, event: object) -> None:
        self.resizeEvent(QResizeEvent(self.size(), self.size()))
        self._show_demo()
