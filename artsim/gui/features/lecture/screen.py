"""Lecture mode: the same session, large. One line lies above the picture, and one band below it."""

from PySide6.QtCore import QEvent, QMargins, QObject, Qt
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from artsim.gui.features.lecture.blank import Blank
from artsim.gui.features.lecture.card import Card
from artsim.gui.features.lecture.commentary import LINE, Commentary
from artsim.gui.features.lecture.controls import Controls, panel_names
from artsim.gui.features.lecture.demo_loader import make_demo
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.features.lecture.sketchpad import Sketchpad
from artsim.gui.features.lecture.slide import Slide
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.panels.context import PanelContext
from artsim.gui.panels.debugger.tab import Tab
from artsim.gui.panels.patterns.selection import Selection
from artsim.gui.panels.patterns.thumbnails import Thumbnails
from artsim.gui.panels.registry import PANELS
from artsim.gui.panels.strip.panel import Phases
from artsim.gui.widgets.controls import column, row
from artsim.gui.widgets.error_guard import ErrorGuarded

# In panel units: at 1280×720 the smallest text, of 11 units, has 18 pixels
_WIDTH, _HEIGHT = 740, 436
_TOP_LINE = 31
_BAND = 94  # with a card. It is the most that leaves the picture 70% of the height.
_DEMO_CARD = 72

_WORTH_WIDENING = range(5, 9)  # so many weights in a row keep their numbers only in a wider panel
_DIAGRAMS = "circuit", "neurons"


class LectureScreen(ErrorGuarded, QWidget):
    def __init__(self, context: PanelContext, guide: Guide) -> None:
        super().__init__()
        self._context = context._replace(in_lecture=True)
        self.session = session = context.session
        self.parts: dict[str, QWidget] = {}
        self._middle = row(spacing=0)
        self._phases = Phases(session, as_heading=True)
        self.commentary = Commentary(context)
        self.card = Card(session, guide)
        self._body = column(self._middle, self.commentary, spacing=0, grow=self._middle)
        head = row(self._phases)
        whole = column(head, self._body, self.card, spacing=0, grow=self._body)
        self.setLayout(whole)
        self._margins: dict[QBoxLayout, QMargins] = {  # in panel units
            head: QMargins(12, 4, 10, 0),
            self._middle: QMargins(6, 1, 2, 0),
            whole: QMargins(0, 0, 0, 3),
        }
        self.controls = Controls(self, session, guide)
        self.controls.view_chosen.connect(self.show_view)
        self.blank = Blank(self, context.player)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)  # by which it hears of moves over its parts

        session.watch(self, ("lecture", "demo", "shows_sketchpad", "centre", "shows_slide"), self._arrange)
        session.watch(self, ("lesson", "quiz"), self._share_band)
        session.edited.connect(self._arrange)
        session.message_changed.connect(self._share_band)

    def _make(self, name: str) -> QWidget:
        session = self.session
        if name in PANELS:
            return PANELS[name].make(self._context)
        if name == "patterns":
            return Thumbnails(session, Selection(session))
        if name == "slide":
            return Slide(session)
        if name == "sketch":
            return Sketchpad(session, self._context.player)
        if name == "points":
            from artsim.gui.panels.points.canvas import LectureCanvas  # pyqtgraph is slow to import

            return LectureCanvas(session, self._context.player)
        return make_demo(name, session)

    def _shares(self, focus: str) -> dict[str, int]:
        """The parts on show, from left to right, and their shares of the width."""
        view = self.session.view
        data = "patterns" if self.session.experiment.data.is_patterns else "points"
        diagram = view.centre if view.centre in _DIAGRAMS else "circuit"
        if view.shows_slide:
            return {"slide": 1}
        if view.demo:
            return {view.demo: 1}
        if data == "patterns" and view.shows_sketchpad:
            return {diagram: 63, "sketch": 37}
        if focus == "all" and data == "patterns":
            return {diagram: 62, "weights": 38}
        if focus == "all" and diagram == "neurons":
            return {data: 36, diagram: 64}
        if focus == "all":
            frame = self.session.frame
            if CellLayout.of(frame.data).coded_by(frame.model).components in _WORTH_WIDENING:
                return {data: 26, diagram: 42, "weights": 32}
            return {data: 31, diagram: 45, "weights": 24}
        if focus in ("map", "accuracy", "why", "story") or (focus, data) == ("categories", "points"):
            return {data: 38, focus: 62}
        return {data if focus == "data" else focus: 1}

    def show_view(self, name: str) -> None:
        """The diagram that was last enlarged is the one among all the panels."""
        centre = name if name in _DIAGRAMS else self.session.view.centre
        self.session.change_view(lecture=name, centre=centre, shows_sketchpad=False)
        self.setFocus()

    def _arrange(self) -> None:
        if not self.isVisible() or not self.session.view.lecture:
            return
        names = panel_names(self.session)
        if self.session.view.lecture not in names:
            self.session.change_view(lecture="all")
        view = self.session.view
        self.controls.offer(names)
        self.controls.setGeometry(0, 0, self.width(), round(_TOP_LINE * view.zoom))
        self._phases.setVisible(not view.demo and not view.shows_slide)
        self._show_parts(self._shares(view.lecture))
        self._share_band()

    def _share_band(self) -> None:
        """With a card the band keeps one height, so that the picture holds still as questions come and go."""
        session = self.session
        view = session.view
        if not self.isVisible() or not view.lecture:
            return
        # The canvas alone is a square as high as the screen allows, so the words go next to it.
        is_beside = list(self._shares(view.lecture)) == ["points"]
        has_error = bool(session.notice and session.notice.is_error)
        has_question = bool(view.quiz and view.quiz.options)
        has_words = not view.demo and not view.shows_slide and (is_beside or has_error or not has_question)
        lines = 7 if is_beside else 2 if view.lesson or has_question else 3
        self._body.setDirection(
            QBoxLayout.Direction.LeftToRight if is_beside else QBoxLayout.Direction.TopToBottom
        )
        self._body.setStretch(1, is_beside)
        self.commentary.setVisible(has_words)
        self.commentary.arrange(lines, is_beside)
        shares_band = has_words and not is_beside and not has_question
        height = _BAND - shares_band * lines * LINE
        if view.demo and not has_question:
            height = _DEMO_CARD
        elif is_beside and not has_question:  # the canvas gains more from the height than from holding still
            height = _BAND - 2 * LINE
        self._body.setContentsMargins(0, 0, 0, round(2 * view.zoom * is_beside))
        if view.shows_slide and not has_question:
            height = 0
        self.card.setFixedHeight(round(height * view.zoom))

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

    def eventFilter(self, part: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.MouseButtonDblClick:
            return False
        name = next((name for name, each in self.parts.items() if each is part), "")
        if name not in (*_DIAGRAMS, "weights", "patterns"):
            return False
        enlarged = "data" if name == "patterns" else name
        self.show_view(enlarged if self.session.view.lecture == "all" else "all")
        return True

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.HoverMove and self.blank.isHidden():
            self.controls.appear()
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab reaches only controls that are shown."""
        self.controls.appear()
        return super().focusNextPrevChild(forwards)

    def _fit(self) -> None:
        zoom = round(min(self.width() / _WIDTH, self.height() / _HEIGHT), 2)
        if self.isVisible():
            self.session.change_view(zoom=zoom)
        for layout, margins in self._margins.items():
            layout.setContentsMargins(margins * zoom)
        self.blank.setGeometry(self.rect())
        self._arrange()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def showEvent(self, event: object) -> None:
        self.controls.hide()
        self.blank.hide()
        self._fit()
