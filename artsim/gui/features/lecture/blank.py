"""A clicker's key for a black screen."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from artsim.gui.state.player import Player
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.gui.widgets.keys import claims_keys

_KEYS = Qt.Key.Key_Period, Qt.Key.Key_B


class Blank(ErrorGuarded, QWidget):
    """It covers the screen. The next key or click only takes it away, so that the room misses nothing."""

    changed = Signal()

    def __init__(self, screen: QWidget, player: Player) -> None:
        super().__init__(screen)
        self._screen = screen
        self._player = player
        self._focused = screen  # which gets the keys back
        self.setAccessibleName("Blank screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()
        self.listen_to(screen)

    def listen_to(self, widget: QWidget) -> None:
        """Take the keys that it and its parts leave, before the menus do."""
        widget.installEventFilter(self)

    def toggle(self) -> None:
        self.setGeometry(self._screen.rect())
        self.setVisible(self.isHidden())
        if self.isVisible():
            self._focused = self._screen.window().focusWidget() or self._screen
            self.raise_()
            self._screen.setFocus()
            self._player.pause()
        elif self._focused.isVisible():
            self._focused.setFocus()
        self.changed.emit()

    def eventFilter(self, _widget: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if self.isHidden() and (
            event.key() not in _KEYS or event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
        ):
            return False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.toggle()
            return True
        return claims_keys(event, event.key())

    def mousePressEvent(self, event: object) -> None:
        self.toggle()

    def paintEvent(self, event: object) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
