"""Lecture mode: the same session, large, with nothing to edit but vigilance and a sketch."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from artsim.core.numbers import vigilance_text
from artsim.gui.app.main_view import Stage, make_demo
from artsim.gui.features.lecture.card import Card
from artsim.gui.features.lecture.formula import Formula
from artsim.gui.features.lecture.sketchpad import Sketchpad
from artsim.gui.painting.look import Look
from artsim.gui.panels.circuit.panel import CircuitPanel
from artsim.gui.panels.debugger.drawer import FOCUSES, NAMED_TABS
from artsim.gui.panels.debugger.map import MapPanel
from artsim.gui.panels.debugger.results import ResultsTab
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.panels.patterns.thumbnails import Thumbnails
from artsim.gui.panels.strip.narration import Narration
from artsim.gui.panels.strip.panel import Phases
from artsim.gui.panels.toolbar.vigilance import VigilanceSlider
from artsim.gui.panels.weights.panel import WeightsPanel
from artsim.gui.widgets.controls import STRETCH, button, chooser, column, label, row
from artsim.gui.widgets.error_guard import Contained

_WIDTH, _HEIGHT = 740, 436  # in panel units: at 1280×720 the smallest text, of 11 units, has 18 pixels
_WORTH_WIDENING = range(5, 9)  # so many weights in a row keep their numbers only in a wider panel
_TITLES = {"all": "All panels", "why": "Why?"}


class LectureScreen(Contained, QWidget):
    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self._stage, self.session = stage, stage.session
        session, self.view = stage.session, "all"
        self.parts: dict[str, QWidget] = {}
        self._middle = row(spacing=0)

        self.formula, self.narration = Formula(session), Narration(session, stage.sources, in_lecture=True)
        self._rho, self.slider = label(style="strong"), VigilanceSlider(session)
        self.draw = button("Draw", "Draw a pattern and show it to the network", self._arrange)
        self.draw.setCheckable(True)
        self.views = chooser("Panel", "Enlarge one panel. A double click on it does the same.")
        self.views.activated.connect(lambda: self.show_view(self.views.currentData()))
        self._footer = QWidget()
        self._settings = row(self._rho, self.slider, self.draw, self.views, STRETCH)
        self._controls = row(self.formula, self._settings, grow=self.formula)
        words = column(STRETCH, self._controls, self.narration, STRETCH, spacing=0)
        self._footer.setLayout(words)
        self._body = column(self._middle, self._footer, spacing=0, grow=self._middle)
        self._phases, self.card = Phases(session, as_heading=True), Card(session, stage.guide)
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

        stage.guide.turned.connect(self._follow_lesson)
        session.edited.connect(self._arrange)
        session.navigated.connect(self._show_vigilance)

    def _make(self, name: str) -> QWidget:
        session, player = self.session, self._stage.player
        makers: dict[str, Callable[[], QWidget]] = {
            "circuit": lambda: CircuitPanel(session, with_finder=False),
            "weights": lambda: WeightsPanel(session, with_heading=False),
            "map": lambda: MapPanel(session, player),
            "patterns": lambda: Thumbnails(session, Selection(session)),
            "sketch": lambda: Sketchpad(session, player),
            "points": self._make_canvas,
        }
        if name in NAMED_TABS:
            tab = NAMED_TABS[name](session, player)
            if isinstance(tab, ResultsTab):
                tab.share.hide()
                tab.load.hide()
            return tab
        return makers[name]() if name in makers else make_demo(name, session)

    def _make_canvas(self) -> QWidget:
        from artsim.gui.panels.points.canvas import Canvas, Tool

        class LectureCanvas(Canvas):
            def choose_tool(self) -> None:
                """A click cannot give a class, and must not add to measured data."""
                experiment = self.session.experiment
                self.tool = (
                    Tool.PROBE if experiment.model.teacher or experiment.data.is_loaded else Tool.PRESENT
                )

        canvas = LectureCanvas(self.session, self._stage.player)
        canvas.choose_tool()
        self.session.edited.connect(canvas.choose_tool)
        return canvas

    def _shares(self) -> dict[str, int]:
        """The parts on show, from left to right, and their shares of the width."""
        data = "patterns" if self.session.experiment.data.is_patterns else "points"
        if data == "patterns" and self.draw.isChecked():
            return {"circuit": 63, "sketch": 37}
        if self.view == "all" and data == "patterns":
            return {"circuit": 62, "weights": 38}
        if self.view == "all":
            frame = self.session.frame
            if Look.of(frame.data).coded_by(frame.model).components in _WORTH_WIDENING:
                return {data: 26, "circuit": 42, "weights": 32}
            return {data: 31, "circuit": 45, "weights": 24}
        if self.view in ("map", "accuracy", "why", "story"):
            return {data: 38, self.view: 62}
        return {data if self.view == "data" else self.view: 1}

    def show_view(self, view: str) -> None:
        self.view = view
        self.draw.setChecked(False)
        self._arrange()

    def _arrange(self) -> None:
        if not self.isVisible():
            return
        experiment, zoom = self.session.experiment, self.session.zoom
        views = [
            view for view in FOCUSES if view not in NAMED_TABS or NAMED_TABS[view].suits(experiment.model)
        ]
        is_demo = self.view not in FOCUSES
        self.view = self.view if is_demo or self.view in views else "all"
        if views != [self.views.itemData(k) for k in range(self.views.count())]:
            self.views.clear()
            for view in views:
                self.views.addItem(_TITLES.get(view, view.capitalize()), view)
        self.views.setCurrentIndex(self.views.findData(self.view))
        self.draw.setVisible(experiment.data.is_patterns)
        self.slider.setFixedWidth(round(110 * zoom))
        for widget in (self._footer, self._phases):
            widget.setVisible(not is_demo)
        self._show_vigilance()
        self.views.setFixedWidth(round(104 * zoom))
        self._show_parts(shares := self._shares())
        self._place_footer(beside=list(shares) == ["points"])

    def _place_footer(self, beside: bool) -> None:
        """The canvas alone is a square as high as the screen allows, so the words go next to it."""
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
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

    def _follow_lesson(self) -> None:
        step = self._stage.guide.step
        self.show_view(step.focus if step else "all")

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        name = next((name for name, each in self.parts.items() if each is part), "")
        if event.type() == QEvent.Type.MouseButtonDblClick and name in ("circuit", "weights", "patterns"):
            enlarged = "data" if name == "patterns" else name
            self.show_view(enlarged if self.view == "all" else "all")
            return True
        return False

    def _fit(self) -> None:
        zoom = round(min(self.width() / _WIDTH, self.height() / _HEIGHT), 2)
        if self.isVisible() and zoom != self.session.zoom:
            self.session.restyle(self.session.theme, zoom)
        for layout, margins in self._margins.items():
            layout.setContentsMargins(margins * zoom)
        self._settings.setSpacing(round(6 * zoom))
        self._arrange()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def showEvent(self, event: object) -> None:
        self._fit()
        self._follow_lesson()
