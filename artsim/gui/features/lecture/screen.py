"""Lecture mode: the same session, large, with nothing to edit but vigilance and a sketch."""

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from artsim.core.numbers import vigilance_text
from artsim.files.lessons import PANEL_NAMES
from artsim.gui.features.lecture.card import Card
from artsim.gui.features.lecture.demo_loader import make_demo
from artsim.gui.features.lecture.formula import Formula
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.features.lecture.sketchpad import Sketchpad
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.panels.patterns.thumbnails import Thumbnails
from artsim.gui.panels.registry import PANELS
from artsim.gui.panels.strip.narration import Narration
from artsim.gui.panels.strip.panel import Phases
from artsim.gui.panels.toolbar.vigilance import VigilanceSlider
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded

_WIDTH, _HEIGHT = 740, 436  # in panel units: at 1280×720 the smallest text, of 11 units, has 18 pixels
_WORTH_WIDENING = range(5, 9)  # so many weights in a row keep their numbers only in a wider panel
_TITLES = {"all": "All panels", "map": "Map"}  # in place of the registry's


class LectureScreen(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext, guide: Guide) -> None:
        super().__init__()
        self._context = context._replace(in_lecture=True)
        self.session = session = context.session
        self.parts: dict[str, QWidget] = {}
        self._middle = row(spacing=0)

        self.formula = Formula(session)
        self.narration = Narration(session, context.sources, in_lecture=True)
        self._rho = label(style="strong")
        self.slider = VigilanceSlider(session)
        self.draw = button("Draw", "Draw a pattern and show it to the network")
        self.draw.setCheckable(True)
        bind(session, "shows_sketchpad", self.draw, self.draw.toggled, self.draw.setChecked)
        self.views = chooser("Panel", "Enlarge one panel. A double click on it does the same.")
        self.views.activated.connect(lambda: self.show_view(self.views.currentData()))
        self._footer = QWidget()
        self._settings = row(self._rho, self.slider, self.draw, self.views, STRETCH)
        self._controls = row(self.formula, self._settings, grow=self.formula)
        words = column(STRETCH, self._controls, self.narration, STRETCH, spacing=0)
        self._footer.setLayout(words)
        self._body = column(self._middle, self._footer, spacing=0, grow=self._middle)
        self._phases = Phases(session, as_heading=True)
        self.card = Card(session, guide)
        head = row(self._phases)
        whole = column(head, self._body, self.card, spacing=0, grow=self._body)
        self.setLayout(whole)
        self._margins: dict[QBoxLayout, QMargins] = {  # in panel units
            head: QMargins(12, 6, 10, 0),
            self._middle: QMargins(6, 2, 2, 0),
            words: QMargins(12, 0, 10, 2),
            whole: QMargins(0, 0, 0, 4),
        }
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        session.watch(self, ("lecture", "demo", "shows_sketchpad"), self._arrange)
        session.edited.connect(self._arrange)
        session.moved.connect(self._show_vigilance)

    def _make(self, name: str) -> QWidget:
        session = self.session
        if name in PANELS:
            return PANELS[name].make(self._context)
        if name == "patterns":
            return Thumbnails(session, Selection(session))
        if name == "sketch":
            return Sketchpad(session, self._context.player)
        if name == "points":
            from artsim.gui.panels.points.canvas import LectureCanvas  # pyqtgraph is slow to import

            return LectureCanvas(session, self._context.player)
        return make_demo(name, session)

    def _shares(self, focus: str) -> dict[str, int]:
        """The parts on show, from left to right, and their shares of the width."""
        data = "patterns" if self.session.experiment.data.is_patterns else "points"
        if demo := self.session.view.demo:
            return {demo: 1}
        if data == "patterns" and self.session.view.shows_sketchpad:
            return {"circuit": 63, "sketch": 37}
        if focus == "all" and data == "patterns":
            return {"circuit": 62, "weights": 38}
        if focus == "all":
            frame = self.session.frame
            if CellLayout.of(frame.data).coded_by(frame.model).components in _WORTH_WIDENING:
                return {data: 26, "circuit": 42, "weights": 32}
            return {data: 31, "circuit": 45, "weights": 24}
        if focus in ("map", "accuracy", "why", "story"):
            return {data: 38, focus: 62}
        return {data if focus == "data" else focus: 1}

    def show_view(self, name: str) -> None:
        self.session.change_view(lecture=name, shows_sketchpad=False)

    def _arrange(self) -> None:
        view = self.session.view
        if not self.isVisible() or not view.lecture:
            return
        experiment = self.session.experiment
        zoom = view.zoom
        views = [name for name in PANEL_NAMES if name == "all" or PANELS[name].suits(experiment.model)]
        if view.lecture not in views:
            self.session.change_view(lecture="all")
        focus = self.session.view.lecture
        if views != [self.views.itemData(k) for k in range(self.views.count())]:
            self.views.clear()
            for name in views:
                self.views.addItem(_TITLES.get(name) or PANELS[name].title, name)
        self.views.setCurrentIndex(self.views.findData(focus))
        self.draw.setVisible(experiment.data.is_patterns)
        self.slider.setFixedWidth(round(110 * zoom))
        for widget in (self._footer, self._phases):
            widget.setVisible(not view.demo)
        self._show_vigilance()
        self.views.setFixedWidth(round(104 * zoom))
        self._show_parts(shares := self._shares(focus))
        self._place_footer(beside=list(shares) == ["points"])

    def _place_footer(self, beside: bool) -> None:
        """The canvas alone is a square as high as the screen allows, so the words go next to it."""
        across = QBoxLayout.Direction.LeftToRight
        down = QBoxLayout.Direction.TopToBottom
        self._body.setDirection(across if beside else down)
        self._controls.setDirection(down if beside else across)
        self._body.setStretch(1, beside)
        self._body.setContentsMargins(0, 0, 0, round(5 * self.session.zoom * beside))
        self._footer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.narration.lines = 6 if beside else 2

    def _show_parts(self, shares: dict[str, int]) -> None:
        for name, part in self.parts.items():
            if name not in shares and not part.isHidden():
                part.hide()
                if isinstance(part, Tab):
                    part.close_tab()
        for place, (name, share) in enumerate(shares.items()):
            if name not in self.parts:
                self.parts[name] = self._make(name)
                self.parts[name].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
                self.parts[name].installEventFilter(self)
            if self._middle.indexOf(self.parts[name]) != place or self._middle.stretch(place) != share:
                self._middle.removeWidget(self.parts[name])
                self._middle.insertWidget(place, self.parts[name], share)
            self.parts[name].show()
        if canvas := self.parts.get("points"):
            canvas.show_axes(len(shares) == 1)  # type: ignore[attr-defined]

    def _show_vigilance(self) -> None:
        self._rho.setText(f"ρ = {vigilance_text(self.session.rho)}")

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        name = next((name for name, each in self.parts.items() if each is part), "")
        if event.type() == QEvent.Type.MouseButtonDblClick and name in ("circuit", "weights", "patterns"):
            enlarged = "data" if name == "patterns" else name
            self.show_view(enlarged if self.session.view.lecture == "all" else "all")
            return True
        return False

    def _fit(self) -> None:
        zoom = round(min(self.width() / _WIDTH, self.height() / _HEIGHT), 2)
        if self.isVisible():
            self.session.change_view(zoom=zoom)
        for layout, margins in self._margins.items():
            layout.setContentsMargins(margins * zoom)
        self._settings.setSpacing(round(6 * zoom))
        self._arrange()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def showEvent(self, event: object) -> None:
        self._fit()
