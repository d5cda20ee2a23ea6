"""Things of a known size that paint themselves, and ways to put them together."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QPainter

from artsim.gui.painting.lettering import font


class Strip(NamedTuple):
    """In a report, it is never split between pages."""

    width: float
    height: float
    paint: Callable[[QPainter], object] = lambda _: None
    leads: bool = False  # it stays on the page of the strip after it


def space(height: float, leads: bool = False) -> Strip:
    return Strip(0, height, leads=leads)


@cache
def face(size: int, bold: bool = False) -> QFont:
    return with_plain_shapes(font(size, bold))


def with_plain_shapes(usual: QFont) -> QFont:
    """Without the font's alternative shapes, which would be copied out of the PDF as other characters."""
    plain = QFont(usual)
    for feature in ("calt", "liga"):
        plain.setFeature(QFont.Tag(feature), 0)
    return plain


def paint_at(painter: QPainter, strip: Strip, x: float, y: float) -> None:
    painter.translate(x, y)
    strip.paint(painter)
    painter.translate(-x, -y)


def stacked(strips: Iterable[Strip]) -> Strip:
    parts = list(strips)

    def paint(painter: QPainter) -> None:
        y = 0.0
        for part in parts:
            paint_at(painter, part, 0, y)
            y += part.height

    return Strip(max((part.width for part in parts), default=0), sum(part.height for part in parts), paint)


def side_by_side(parts: list[Strip], gap: float, align: float = 0) -> Strip:
    """`align` is 0 for their tops and 0.5 for their middles."""
    height = max(part.height for part in parts)

    def paint(painter: QPainter) -> None:
        x = 0.0
        for part in parts:
            paint_at(painter, part, x, (height - part.height) * align)
            x += part.width + gap

    return Strip(sum(part.width + gap for part in parts) - gap, height, paint)


def scaled(strip: Strip, factor: float) -> Strip:
    def paint(painter: QPainter) -> None:
        painter.save()
        painter.scale(factor, factor)
        strip.paint(painter)
        painter.restore()

    return Strip(strip.width * factor, strip.height * factor, paint, strip.leads)


def rule(width: float, thickness: float, colour: QColor) -> Strip:
    return Strip(width, thickness, lambda painter: painter.fillRect(QRectF(0, 0, width, thickness), colour))
