"""Vigilance as a number and as a slider. Both set the decimal that the user sees."""

from PySide6.QtCore import QEvent, QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QStyle

from artsim.analysis.decimals import lowest_vigilance
from artsim.core.display import display_of
from artsim.core.numbers import vigilance_text
from artsim.gui.painting.rects import clamp
from artsim.gui.panels import glossary
from artsim.gui.state.session import Session
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import claims_keys
from artsim.gui.widgets.panel import tooltip
from artsim.gui.widgets.shortcuts import with_modifier


def set_vigilance(session: Session, rho: float, gesture: object = None, from_the_start: bool = False) -> None:
    rho = clamp(round(rho, 12), lowest_vigilance(session.experiment.model), 1)
    period = 0 if from_the_start else session.period
    if rho != session.experiment.models[period].parameters.rho:
        session.edit("Change Vigilance", lambda experiment: experiment.with_vigilance(rho, period), gesture)


def nudge_vigilance(session: Session, steps: int) -> None:
    set_vigilance(session, session.rho + steps * display_of(session.experiment.model).vigilance_step)


def handle_width(session: Session) -> int:
    return round(20 * session.zoom)


class VigilanceBox(QDoubleSpinBox):
    def __init__(self, session: Session) -> None:
        super().__init__(decimals=12, minimum=0, maximum=1)
        self.setKeyboardTracking(False)
        self._session = session
        self.setLocale(QLocale.c())
        self.setAccessibleName("Vigilance")
        self.setToolTip(tooltip(glossary.VIGILANCE))
        self._refresh()
        self.valueChanged.connect(lambda rho: set_vigilance(session, rho))
        self.lineEdit().returnPressed.connect(self.clearFocus, Qt.ConnectionType.QueuedConnection)
        session.edited.connect(self._refresh)
        session.moved.connect(self._refresh)

    def _refresh(self) -> None:
        if self.hasFocus() and self.lineEdit().isModified():
            return
        with QSignalBlocker(self):
            self.setSingleStep(display_of(self._session.experiment.model).vigilance_step)
            self.setValue(self._session.rho)
        self.lineEdit().setCursorPosition(0)

    def textFromValue(self, value: float) -> str:
        return vigilance_text(value)

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(text.replace(",", "."))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)


class VigilanceSlider(ErrorGuarded, QSlider):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._session = session
        self._drag: object = None
        self.setAccessibleName("Vigilance")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(f"{glossary.VIGILANCE} Keys: [ and ], or {with_modifier('Alt', 'Arrows')}"))
        self._refresh()
        self.valueChanged.connect(self._set)
        session.edited.connect(self._refresh)
        session.moved.connect(self._refresh)

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            display = display_of(self._session.experiment.model)
            lowest = display.lowest_vigilance
            step = display.vigilance_step
            self.setMaximum(round((1 - lowest) / step))
            self.setValue(round((self._session.rho - lowest) / step))

    def _set(self, steps: int) -> None:
        display = display_of(self._session.experiment.model)
        lowest = display.lowest_vigilance
        step = display.vigilance_step
        set_vigilance(self._session, lowest + steps * step, self._drag)

    # Move the handle to the pointer. Qt would move it by a page.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        handle = handle_width(self._session)
        if self._drag:
            self.setValue(
                QStyle.sliderValueFromPosition(
                    0, self.maximum(), round(event.position().x()) - handle // 2, self.width() - handle
                )
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, Qt.Key.Key_Left, Qt.Key.Key_Right) or super().event(event)
