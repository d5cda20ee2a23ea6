"""The panels around one session. A window shows a stage, and an export paints one."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from artsim.gui.features.documents.document import Document
from artsim.gui.features.documents.sources import Sources
from artsim.gui.features.lecture.card import Card
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.features.lecture.library import Shelf
from artsim.gui.painting.look import Look
from artsim.gui.painting.rects import clamp
from artsim.gui.panels.debugger.drawer import FOCUSES, NAMED_TABS, Drawer
from artsim.gui.panels.debugger.order import OrderTab
from artsim.gui.panels.debugger.sidebar import Sidebar
from artsim.gui.panels.debugger.why import WhyTab
from artsim.gui.panels.patterns.panel import PatternsPanel
from artsim.gui.panels.strip.panel import Strip
from artsim.gui.panels.toolbar.panel import Toolbar
from artsim.gui.panels.toolbar.vigilance import handle_width
from artsim.gui.state.player import Player
from artsim.gui.state.session import Session
from artsim.gui.state.worker import close_workers
from artsim.gui.widgets.controls import column, row, rule
from artsim.gui.widgets.error_guard import Contained
from artsim.sim.frame import Frame
from artsim.sim.holdout import with_test

if TYPE_CHECKING:
    from artsim.gui.panels.points.panel import PointsPanel

SMALLEST = 1180, 580  # at which every panel has its full width. A picture is laid out no smaller.
_LEAST = 1000, 500  # what a screen of 1024×640 leaves, with its bars and the window's own
_ZOOMS = (3, 2.5, 2, 1.75, 1.5, 1.25)


def zoom_for(width: int, height: int) -> float:
    """A larger window goes partly to larger text and partly to more room."""
    return next((zoom for zoom in _ZOOMS if width >= 1340 * zoom and height >= 720 * zoom), 1)


def make_demo(name: str, session: Session) -> QWidget:
    from artsim.gui.features.demos import DEMOS

    demo: QWidget = DEMOS[name](session)
    demo.setObjectName(name)
    return demo


class Stage(Contained, QWidget):
    data_panel_changed = Signal()

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.session = session = Session(self, frame)
        self.player, self.document = Player(session), Document(session, self)
        self.sources = Sources(session, self.document, self)
        self.guide = Guide(session, self.player, self.document)
        self.shelf = Shelf(session, self.document, self.guide, self)
        self.toolbar = Toolbar(session, self.player, self.guide)
        self.patterns = PatternsPanel(session, self.player, self.sources)
        self.points: PointsPanel | None = None
        self.data = QStackedWidget()
        self.data.addWidget(self.patterns)
        self.drawer, self._right = Drawer(session, self.player), Sidebar(session, self.player)
        self.circuit, self.map, self.weights = self.drawer.circuit, self._right.map, self._right.weights
        self.map.chart.groove = self._groove
        self.strip = Strip(session, self.player, self.sources)

        self.card, self._panels = Card(session, self.guide), QWidget()
        self.demo: QWidget | None = None
        self._panels.setLayout(
            row(self.data, rule(True), self.drawer, rule(True), self._right, spacing=0, grow=self.drawer)
        )
        self._middle = row(self._panels)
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
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click elsewhere takes the keys back from a field
        self.setMinimumSize(*_LEAST)
        session.edited.connect(self._show_data)
        self.guide.turned.connect(self._follow_lesson)
        session.asked_for_test.connect(self._open_test_file)
        self.toolbar.map.toggled.connect(self._right.show_map)
        self.drawer.opened.connect(self._follow_tab)
        self.patterns.thumbnails.picked.connect(self._follow_pick)
        self._show_data()

    def shut_down(self) -> None:
        """Stop every thread that works for it."""
        self.player.pause()
        self.document.close()
        self.shelf.close()
        close_workers(self)

    def _groove(self) -> tuple[float, float]:
        """Where the slider's two ends are, as the map sees them."""
        slider, half = self.toolbar.slider, handle_width(self.session) / 2
        left = slider.mapTo(self, QPoint()).x() - self.map.chart.mapTo(self, QPoint()).x()
        return left + half, left + slider.width() - half

    def _follow_tab(self) -> None:
        """The spread over orders is drawn on the map."""
        is_order = isinstance(self.drawer.current, OrderTab)
        self.toolbar.map.setChecked(self.toolbar.map.isChecked() or is_order)
        self.map.show_band(is_order)

    def _follow_lesson(self) -> None:
        """Open the panel that a lesson's step is about. A demo takes the place of all of them."""
        focus = self.guide.step.focus if self.guide.step else "all"
        is_demo = focus not in FOCUSES
        if self.demo and self.demo.objectName() != focus:
            close_workers(self.demo)
            self.demo.hide()
            self.demo.deleteLater()
            self.demo = None
        if not self.isVisible():
            return
        if is_demo and not self.demo:
            self.demo = make_demo(focus, self.session)
            self._middle.addWidget(self.demo)
        for widget in (self._panels, self.strip):
            widget.setVisible(not is_demo)
        if self.guide.step:
            self.toolbar.map.setChecked(focus == "map")
            self.drawer.open(NAMED_TABS.get(focus))

    def _follow_pick(self) -> None:
        if isinstance(self.drawer.current, WhyTab) and (row := self.patterns.selection.row) is not None:
            self.player.show_search(row)

    def _open_test_file(self) -> None:
        self.sources.read_test_file(
            lambda test: self.session.edit("Open Test File", lambda old: with_test(old, test))
        )

    def _show_data(self) -> None:
        is_patterns = self.session.experiment.data.is_patterns
        if not is_patterns and self.points is None:
            from artsim.gui.panels.points.panel import PointsPanel  # pyqtgraph is slow to import

            self.points = PointsPanel(self.session, self.player, self.sources)
            self.data.addWidget(self.points)
        if (
            panel := self.patterns if is_patterns else self.points
        ) and panel is not self.data.currentWidget():
            self.data.setCurrentWidget(panel)
            self.data_panel_changed.emit()
        self._share_width()

    def _share_width(self) -> None:
        zoom, look = self.session.zoom, Look.of(self.session.experiment.data)
        width, height = self.width() / zoom, self.height() / zoom
        lack = max(0, SMALLEST[0] - width)  # in a narrow window each column gives up its share
        weights = min(0.29 * max(width, SMALLEST[0]), 460) - 0.4 * lack
        if look.shape is None:  # the canvas is kept near to a square
            data = clamp(height - 246, 440 - 0.5 * lack, width - weights - 408)
        else:
            data = clamp(width * (0.1875 if max(look.shape) <= 24 else 0.23), 240, 400)
        self.data.setFixedWidth(round(data * zoom))
        self._right.setFixedWidth(round(weights * zoom))
        self.toolbar.set_narrow(lack > 0)
        self.toolbar.scale.setFixedWidth(round((weights - 54) * zoom))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isVisible() and (zoom := zoom_for(self.width(), self.height())) != self.session.zoom:
            self.session.restyle(self.session.theme, zoom)
        self._share_width()

    def showEvent(self, event: object) -> None:
        self.resizeEvent(QResizeEvent(self.size(), self.size()))
        self._follow_lesson()
