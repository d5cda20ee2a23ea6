"""Arithmetic on rectangles and lengths."""

from PySide6.QtCore import QRectF


def inset(rect: QRectF, dx: float, dy: float | None = None) -> QRectF:
    dy = dx if dy is None else dy
    return rect.adjusted(dx, dy, -dx, -dy)


def square(x: float, y: float, side: float) -> QRectF:
    return QRectF(x - side / 2, y - side / 2, side, side)


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
