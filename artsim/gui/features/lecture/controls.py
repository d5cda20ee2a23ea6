"""The lecture's controls. They cover the top line while the mouse moves, and then leave it to the room."""

from PySide6.QtCore import QMargins, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QWidget

from artsim.core.numbers import vigilance_text
from artsim.files.lessons import PANEL_NAMES
from artsim.gui.features.lecture.guide import Guide
from artsim.gui.panels.registry import PANELS
from artsim.gui.panels.toolbar.vigilance import VigilanceSlider
from artsim.gui.state.session import Session
from artsim.gui.widgets.bindings import bind
from artsim.gui.widgets.controls import STRETCH, button, chooser, label, row
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.panel import is_offscreen
from artsim.gui.widgets.shortcuts import key_name

_STAY_MS = 2000
_TITLES = {"all": "All panels", "map": "Map"}  # in place of the registry's


class Controls(ErrorGuarded, QWidget):
    view_chosen = Signal(str)
    left = Signal()

    def __init__(self, screen: QWidget, session: Session, guide: Guide) -> None:
        super().__init__(screen)
        self._session = session
        self._rho = label(style="strong")
        self.slider = VigilanceSlider(session)
        self.draw = button("Draw", "Draw a pattern and show it to the network")
        self.draw.setCheckable(True)
        bind(session, "shows_sketchpad", self.draw, self.draw.toggled, self.draw.setChecked)
        self.views = chooser("Panel", "Enlarge one panel. A double click on it does the same.")
        self.views.activated.connect(lambda: self.view_chosen.emit(self.views.currentData()))
        back = button("‹ Back", f"The same as {key_name('PgUp')}", guide.back)
        forward = button("Next ›", f"The same as {key_name('PgDown')}", guide.forward, "primary")
        leave = button("Leave", "Leave lecture mode (Esc)", self.left.emit)
        self._row = row(back, forward, STRETCH, self._rho, self.slider, STRETCH, self.draw, self.views, leave)
        self.setLayout(self._row)
        self.timer = QTimer(self, singleShot=True, interval=_STAY_MS)
        self.timer.timeout.connect(self._leave_if_unused)
        self._vigilance = session.rho
        session.edited.connect(self._follow_vigilance)
        session.moved.connect(self._show_vigilance)
        self.hide()

    def offer(self, names: list[str]) -> None:
        """Show the choice of these panels, in the size that the zoom asks for."""
        session = self._session
        if names != [self.views.itemData(k) for k in range(self.views.count())]:
            self.views.clear()
            for name in names:
                self.views.addItem(_TITLES.get(name) or PANELS[name].title, name)
        self.views.setCurrentIndex(self.views.findData(session.view.lecture))
        self.views.setFixedWidth(round(116 * session.zoom))
        self.slider.setFixedWidth(round(170 * session.zoom))
        self._row.setSpacing(round(6 * session.zoom))
        self._row.setContentsMargins(QMargins(12, 1, 10, 0) * session.zoom)
        self.draw.setVisible(session.experiment.data.is_patterns and not session.view.demo)
        for widget in (self._rho, self.slider, self.views):
            widget.setVisible(not session.view.demo)
        self._show_vigilance()

    def _show_vigilance(self) -> None:
        self._rho.setText(f"ρ = {vigilance_text(self._session.rho)}")

    def _follow_vigilance(self) -> None:
        """A key that changes vigilance shows the slider. A lesson's next step does not."""
        session = self._session
        is_changed = session.rho != self._vigilance and session.experiment.data is session.frame.data
        self._vigilance = session.rho
        if is_changed and not session.view.lesson:
            self.appear()

    def appear(self) -> None:
        if self._session.view.lecture and not is_offscreen(self):
            self.raise_()
            self.show()
            self.timer.start()

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._session.theme.window)

    def _leave_if_unused(self) -> None:
        focused = QApplication.focusWidget()
        has_keys = focused is not None and self.isAncestorOf(focused)
        is_in_use = self.underMouse() or self.slider.isSliderDown() or self.views.view().isVisible()
        if is_in_use or has_keys:
            self.timer.start()
        else:
            self.hide()


def panel_names(session: Session) -> list[str]:
    """What a lecture can show of the session's model."""
    return [name for name in PANEL_NAMES if name == "all" or PANELS[name].suits(session.experiment.model)]
