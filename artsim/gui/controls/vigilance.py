"""Vigilance as a number and as a slider. Both set the decimal that the user sees."""

from PySide6.QtCore import QEvent, QLocale, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QMouseEvent, QValidator
from PySide6.QtWidgets import QDoubleSpinBox, QSlider, QStyle

from artsim.core.numbers import vigilance_text
from artsim.gui import glossary
from artsim.gui.controls.keys import claims_keys
from artsim.gui.drawing.panel import tooltip
from artsim.gui.drawing.pen import clamp
from artsim.gui.session import Session

STEPS = 100


def set_vigilance(session: Session, rho: float, gesture: object = None) -> None:
    rho = clamp(round(rho, 12), 0, 1)
    if rho != session.experiment.model.parameters.rho:
        session.edit("Change Vigilance", lambda experiment: experiment.with_parameters({"rho": rho}), gesture)


def nudge_vigilance(session: Session, steps: int) -> None:
    set_vigilance(session, session.experiment.model.parameters.rho + steps / STEPS)


class VigilanceBox(QDoubleSpinBox):
    def __init__(self, session: Session) -> None:
        super().__init__(decimals=12, minimum=0, maximum=1, singleStep=1 / STEPS)
        self.setKeyboardTracking(False)
        self._session = session
        self.setLocale(QLocale.c())
        self.setAccessibleName("Vigilance")
        self.setToolTip(tooltip(glossary.VIGILANCE))
        self._refresh()
        self.valueChanged.connect(lambda rho: set_vigilance(session, rho))
        self.lineEdit().returnPressed.connect(self.clearFocus, Qt.ConnectionType.QueuedConnection)
        session.edited.connect(self._refresh)

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            self.setValue(self._session.experiment.model.parameters.rho)
        self.lineEdit().setCursorPosition(0)

    def sizeHint(self) -> QSize:
        return QSize(round(82 * self._session.zoom), super().sizeHint().height())

    def textFromValue(self, value: float) -> str:
        return vigilance_text(value)

    def valueFromText(self, text: str) -> float:
        return super().valueFromText(text.replace(",", "."))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)


class VigilanceSlider(QSlider):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(STEPS)
        self._session = session
        self._drag: object = None
        self.setAccessibleName("Vigilance")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setToolTip(tooltip(f"{glossary.VIGILANCE} Keys: [ and ]"))
        self._refresh()
        self.valueChanged.connect(lambda step: set_vigilance(session, step / STEPS, self._drag))
        session.edited.connect(self._refresh)

    def _refresh(self) -> None:
        with QSignalBlocker(self):
            self.setValue(round(self._session.experiment.model.parameters.rho * STEPS))

    # The handle comes to the pointer, where Qt's would move by a page.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._drag = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        handle = round(20 * self._session.zoom)
        if self._drag:
            self.setValue(
                QStyle.sliderValueFromPosition(
                    0, STEPS, round(event.position().x()) - handle // 2, self.width() - handle
                )
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, Qt.Key.Key_Left, Qt.Key.Key_Right) or super().event(event)
