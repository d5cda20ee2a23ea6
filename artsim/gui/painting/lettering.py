"""The typeface, and how much room a text takes in it."""

from functools import cache, lru_cache

from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
)

from artsim.gui.painting.theme import FONT

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # the share of a text that lies left of its x


@cache
def font(size: int, bold: bool = False) -> QFont:
    face = QFont(FONT)
    face.setPixelSize(size)
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # widths then scale with the zoom
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


@lru_cache(maxsize=8192)
def text_width(text: str, size: int = 12, bold: bool = False) -> float:
    return QFontMetricsF(font(size, bold)).horizontalAdvance(text)


def first_fitting(room: float, *texts: str, size: int = 12, bold: bool = False) -> str:
    return next((text for text in texts if text_width(text, size, bold) <= room), "")


def fitting_size(room: float, text: str, *sizes: int) -> int:
    """The first size at which the text fits in bold, or else the last."""
    return next((size for size in sizes if text_width(text, size, True) <= room), sizes[-1])
