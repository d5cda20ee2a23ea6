"""The main window: it owns the session, and puts the panels and menus around it."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from artsim.gui.circuit.panel import CircuitPanel
from artsim.gui.controls.menus import add, add_history, add_run_menu, add_switch
from artsim.gui.controls.toolbar import Toolbar
from artsim.gui.controls.widgets import column, row, rule
from artsim.gui.drawing.pen import clamp
from artsim.gui.drawing.pictures import Look
from artsim.gui.drawing.style import palette, style_sheet
from artsim.gui.patterns.panel import PatternsPanel, shuffle
from artsim.gui.player import Player
from artsim.gui.session import Session
from artsim.gui.sources import Sources
from artsim.gui.strip.panel import Strip
from artsim.gui.weights.panel import WeightsPanel
from artsim.sim.frame import Frame

if TYPE_CHECKING:
    from artsim.gui.points.panel import PointsPanel

SMALLEST = 1180, 600
_ZOOMS = (3, 2.5, 2, 1.75, 1.5, 1.25)


def zoom_for(width: int, height: int) -> float:
    """A larger window goes partly to larger text and partly to more room."""
    return next((zoom for zoom in _ZOOMS if width >= 1340 * zoom and height >= 740 * zoom), 1)


class Window(QMainWindow):
    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.session = session = Session(self, frame)
        self.player, self.sources = Player(session), Sources(session, self)
        self.toolbar = Toolbar(session, self.player)
        self.patterns = PatternsPanel(session, self.player, self.sources)
        self.points: PointsPanel | None = None
        self.data = QStackedWidget()
        self.data.addWidget(self.patterns)
        self.circuit, self.weights = CircuitPanel(session), WeightsPanel(session)
        self.strip = Strip(session, self.player, self.sources)

        middle = row(
            self.data, rule(True), self.circuit, rule(True), self.weights, spacing=0, grow=self.circuit
        )
        page = QWidget()
        page.setLayout(column(self.toolbar, rule(), middle, rule(), self.strip, spacing=0, grow=middle))
        page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # a click elsewhere takes the keys back from a field
        self.setCentralWidget(page)
        self._make_menus()
        self.setAcceptDrops(True)
        self.setMinimumSize(*SMALLEST)
        self.resize(1280, 720)

        session.edited.connect(self._show_data)
        session.restyled.connect(self._restyle)
        self._restyle()
        self._show_data()
        page.setFocus()

    def _make_menus(self) -> None:
        bar, session = self.menuBar(), self.session
        file = bar.addMenu("&File")
        self.sources.add_makers(file, with_keys=True)
        self.sources.add_examples(file.addMenu("Open &Example"))
        file.addSeparator()
        add(file, "&Quit", self.close, QKeySequence.StandardKey.Quit)

        edit = bar.addMenu("&Edit")
        add_history(edit, session)
        edit.addSeparator()
        add(edit, "&Shuffle Order", lambda: shuffle(session), "Ctrl+R")
        add(edit, "Model &Parameters…", self.toolbar.show_parameters, "Ctrl+P")

        bar.addMenu(self.patterns.menu)
        add_run_menu(bar, session, self.player)
        view = bar.addMenu("&View")
        for mode, key in (("Tiles", "Ctrl+1"), ("Matrix", "Ctrl+2")):
            add(view, f"Weights as &{mode}", self.weights.mode.buttons[mode].click, key)
        view.addSeparator()
        add_switch(view, "&Reduce Motion", lambda on: setattr(self.player, "reduced_motion", on))

    def _show_data(self) -> None:
        data = self.session.experiment.data
        if not data.is_patterns and self.points is None:
            from artsim.gui.points.panel import PointsPanel  # pyqtgraph is slow to import

            self.points = PointsPanel(self.session, self.player, self.sources)
            self.data.addWidget(self.points)
            self.menuBar().insertMenu(self.patterns.menu.menuAction(), self.points.menu)
        for panel, is_shown in ((self.patterns, data.is_patterns), (self.points, not data.is_patterns)):
            if panel:
                panel.menu.menuAction().setVisible(is_shown)
                for action in panel.menu.actions():
                    action.setEnabled(is_shown)
                if is_shown:
                    self.data.setCurrentWidget(panel)
        self.setWindowTitle(f"{data.title} – artsim")
        self._share_width()

    def _share_width(self) -> None:
        zoom, look = self.session.zoom, Look.of(self.session.experiment.data)
        width, height = self.width() / zoom, self.height() / zoom
        weights = clamp(width * 0.29, 330, 460)
        if look.shape is None:  # the canvas is kept near to a square
            data = clamp(height - 268, 440, width - weights - 408)
        else:
            data = clamp(width * (0.1875 if max(look.shape) <= 24 else 0.23), 240, 400)
        self.data.setFixedWidth(round(data * zoom))
        self.weights.setFixedWidth(round(weights * zoom))

    def _restyle(self) -> None:
        self.setPalette(palette(self.session.theme))
        self.setStyleSheet(style_sheet(self.session.theme, self.session.zoom))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (zoom := zoom_for(self.width(), self.height())) != self.session.zoom:
            self.session.restyle(self.session.theme, zoom)
        self._share_width()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:
            self.sources.open_path(paths[0])
        else:
            self.session.complain("Drop one file at a time.")

    def closeEvent(self, event: QCloseEvent) -> None:
        self.player.pause()
        self.sources.close()
        self.session.close()
