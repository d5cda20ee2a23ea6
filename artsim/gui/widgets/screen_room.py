"""Keeps windows on their screen, clear of its taskbar."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtGui import QScreen

# A title bar and borders as large as any system's. Qt knows the real ones only after the window is shown.
FRAME = QMargins(4, 40, 4, 4)


def room_on(screen: QScreen) -> QSize:
    """The largest size that a framed window's contents can have."""
    return screen.availableSize().shrunkBy(FRAME)


def corner_on(screen: QScreen, wanted: QRect) -> QPoint:
    """The nearest position at which `wanted` is wholly on screen, or at least its top left corner."""
    free = screen.availableGeometry()
    x = min(wanted.x(), free.x() + free.width() - wanted.width())
    y = min(wanted.y(), free.y() + free.height() - wanted.height())
    return QPoint(max(x, free.x()), max(y, free.y()))
