"""A field that opens over a painted cell, and takes a decimal or a fraction."""

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from artsim.core.errors import InputError
from artsim.files.typed_numbers import typed_number
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import ENTER, claims_keys

_STEPS: dict[int, int] = {**dict.fromkeys(ENTER, 0), Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}


class NumberField(ErrorGuarded, QLineEdit):
    """Enter keeps the number, Tab keeps it and moves on, and Esc cancels. A click elsewhere keeps it too."""

    kept = Signal(float, int)  # the number, and the cells to move on by: 0, 1 or -1
    refused = Signal(str)  # why the text is no number. The field stays open.
    cancelled = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, maxLength=200)
        self.setObjectName("cell")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.textEdited.connect(lambda: self._show_wrong(False))
        self.is_open = False
        self.hide()

    def open_at(self, pixels: QRect, text: str) -> None:
        self.is_open = True
        self.setText(text)
        self._show_wrong(False)
        self.setGeometry(pixels)
        self.show()
        self.selectAll()
        self.setFocus()

    def shut(self) -> None:
        self.is_open = False
        self.clearFocus()  # or hiding would pass it to the next control
        self.hide()

    def keep(self, step: int = 0) -> None:
        try:
            number = typed_number(self.text())
        except InputError as error:
            self._show_wrong(True)
            self.refused.emit(str(error))
            return
        self.shut()
        self.kept.emit(number, step)

    def cancel(self) -> None:
        self.shut()
        self.cancelled.emit()

    def _show_wrong(self, is_wrong: bool) -> None:
        if bool(self.property("wrong")) != is_wrong:
            self.setProperty("wrong", is_wrong)
            self.style().polish(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _STEPS:
                self.keep(_STEPS[event.key()])
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.cancel()
                return True
        return claims_keys(event, Qt.Key.Key_Escape) or super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        comes_back = event.reason() in (
            Qt.FocusReason.PopupFocusReason,
            Qt.FocusReason.ActiveWindowFocusReason,
        )
        if comes_back:
            return
        if self.is_open and self.isModified():
            self.keep()
        if self.is_open:
            self.cancel()
