"""A field that opens over a painted cell."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from artsim.core.errors import InputError
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import ENTER, claims_keys

_STEPS: dict[int, int] = {**dict.fromkeys(ENTER, 0), Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}
_KEEP_FOCUS = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason


class CellField(ErrorGuarded, QLineEdit):
    """Enter keeps the text, Tab keeps it and moves on, and Esc cancels. A click elsewhere keeps it too."""

    kept = Signal(int)  # by a key. The cells to move on by: 0 after Enter, 1 or -1 after Tab.
    refused = Signal(str)  # why the text cannot be kept
    cancelled = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._take: Callable[[str], object] | None = None
        self._cell = QRect()
        self._was_clicked = False
        self.setObjectName("cell")
        self.setAccessibleName("Cell")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.textEdited.connect(self._follow_typing)
        self.hide()

    def open_at(self, cell: QRect, text: str, take: Callable[[str], object]) -> None:
        """`take` gets the text if it was changed. If it raises InputError, the field stays open."""
        self._take = take
        self._cell = cell
        self._was_clicked = False
        self.setText(text)
        self._follow_typing()
        self.show()
        self.selectAll()
        self.setFocus()

    def shut(self) -> None:
        self._take = None
        self.clearFocus()  # or hiding would pass it to the next control
        self.hide()

    def _keep(self) -> bool:
        take = self._take
        self._take = None  # an edit may shut the field
        try:
            if take and self.isModified():
                take(self.text().strip())
        except InputError as error:
            self._take = take
            self._show_wrong(True)
            self.refused.emit(str(error))
            return False
        self.shut()
        return True

    def _follow_typing(self) -> None:
        """It grows with its text, and stays inside its parent."""
        self._show_wrong(False)
        parent = self.parentWidget()
        assert parent
        wanted = self.fontMetrics().horizontalAdvance(f"{self.text():<6}00")
        rect = QRect(self._cell)
        rect.setWidth(min(max(rect.width(), wanted), parent.width()))
        rect.setHeight(max(rect.height(), self.fontMetrics().height() + 6))
        rect.moveLeft(max(0, min(rect.left(), parent.width() - rect.width())))
        self.setGeometry(rect)

    def _show_wrong(self, is_wrong: bool) -> None:
        if bool(self.property("wrong")) != is_wrong:
            self.setProperty("wrong", is_wrong)
            self.style().polish(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in _STEPS:
                if self._keep():
                    self.kept.emit(_STEPS[event.key()])
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.shut()
                self.cancelled.emit()
                return True
        return claims_keys(event, Qt.Key.Key_Escape) or super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The first click leaves the old text selected, so that typing still replaces it."""
        if self._was_clicked or self.isModified():
            super().mousePressEvent(event)
        self._was_clicked = True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self._take and event.reason() not in _KEEP_FOCUS and not self._keep():
            self.shut()
