"""The parts from which a PDF's pages are filled. Lengths are in pixels, of which an inch has 96."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from artsim.gui.painting.strips import Strip, face, scaled
from artsim.gui.painting.theme import LIGHT
from artsim.sim.text import one_line

WIDTH, HEIGHT = 674, 1010  # of A4 within its margins
TEXT, SMALL = 13, 12
_WRAPPING = Qt.TextFlag.TextWordWrap | Qt.TextFlag.TextDontClip


def words(
    text: str, size: int = TEXT, bold: bool = False, colour: QColor = LIGHT.ink, room: float = WIDTH
) -> Strip:
    """Wrapped between words, or anywhere if one word is too long for the room."""
    text = one_line(text)
    metrics = QFontMetricsF(face(size, bold))
    area = QRectF(0, 0, room, HEIGHT)
    flags = _WRAPPING
    if (bounds := metrics.boundingRect(area, flags, text)).width() > room:
        flags |= Qt.TextFlag.TextWrapAnywhere
        bounds = metrics.boundingRect(area, flags, text)

    def paint(painter: QPainter) -> None:
        painter.setFont(face(size, bold))
        painter.setPen(colour)
        painter.drawText(area, flags, text)

    return Strip(bounds.width(), bounds.height(), paint)


def narrowed(strip: Strip, room: float = WIDTH) -> Strip:
    return strip if strip.width <= room else scaled(strip, room / strip.width)
