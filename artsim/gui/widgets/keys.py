"""What the keys do in a focused widget."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QWidget

ARROWS: dict[int, tuple[int, int]] = {  # right, down
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_OF_MENUS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)


def claims_keys(event: QEvent, *keys: int) -> bool:
    """Take these keys from the menus, if they are pressed alone or with Shift."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    if is_claimed := event.key() in keys and not event.modifiers() & _OF_MENUS:
        event.accept()
    return is_claimed


def typed_text(event: QKeyEvent) -> str:
    """What a key types, or "" for a command. Some keyboards need AltGr or Option for a bracket."""
    modifiers = event.modifiers() & _OF_MENUS
    is_alt_gr = modifiers == Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    is_option = modifiers == Qt.KeyboardModifier.AltModifier
    is_mark = (is_alt_gr or is_option) and not event.text().isalnum()
    return event.text() if event.text().isprintable() and (not modifiers or is_mark) else ""


def select_number(_left: QWidget | None, focused: QWidget | None) -> None:
    """Select a focused spin box's number. Qt would put the cursor in its prefix, where typing fails."""
    if isinstance(focused, QAbstractSpinBox):
        QTimer.singleShot(0, focused, focused.selectAll)  # after the click has placed the cursor
