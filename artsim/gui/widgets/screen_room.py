"""Keeps windows on their screen, clear of its taskbar."""

from PySide6.QtCore import QMargins, QPoint, QRect, QSize
from PySide6.QtGui import QScreen

# A title bar and borders as large as any system's. Qt knows the real ones only after the window is shown.
FRAME = QMargins(4, 40, 4, 4)


def room_on(screen: QScreen) -> QSize:
    """For the contents of a window that has a frame."""
    return screen.availableSize().shrunkBy(FRAME)


def corner_on(screen: QScreen, wanted: QRect) -> QPoint:
    """The nearest top left corner at which all of it is seen. If it is too large, that corner is."""
    free = screen.availableGeometry()
    x = min(wanted.x(), free.x() + free.width() - wanted.width())
    y = min(wanted.y(), free.y() + free.height() - wanted.height())
    return QPoint(max(x, free.x()), max(y, free.y()))
