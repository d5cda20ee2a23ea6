"""Bitmaps as shapes: a control's icon as its drawing, and an image of cells as rectangles."""

import math
import re

import numpy as np
from PySide6.QtCore import QByteArray, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QComboBox, QPushButton, QRadioButton, QWidget

from artsim.files.resources import resource
from artsim.gui.painting.images import argb_of

_MOST_RECTANGLES = 1_000  # beyond them, an image stays an image


def icon_name(control: QWidget, at: QPoint) -> str | None:
    """The icon that a control has at this point: a button's own, or one from resources/style.qss."""
    match control:
        case QAbstractSpinBox():
            return "up" if at.y() < control.height() / 2 else "down"
        case QComboBox():
            return "down"
        case QCheckBox():
            return "tick"
        case QRadioButton():
            return "dot"
        case QPushButton():
            return "down" if control.menu() else control.property("icon_name")
    return None


def paint_icon(painter: QPainter, rect: QRectF, name: str, bitmap: QImage) -> None:
    """In the colour that Qt gave its bitmap."""
    colour = QColor(int(argb_of(bitmap).max()) & 0xFFFFFF).name()  # of the most opaque pixel
    drawing = resource(f"icons/{name}.svg").read_text("utf-8")
    drawing = re.sub(r'(fill|stroke)="(?!none)[^"]*"', rf'\1="{colour}"', drawing)
    QSvgRenderer(QByteArray(drawing.encode())).render(painter, rect)


def paint_cells(painter: QPainter, rect: QRectF, image: QImage) -> None:
    argb = argb_of(image)
    begins_run = np.ones(argb.shape, bool)
    begins_run[:, 1:] = argb[:, 1:] != argb[:, :-1]
    starts = np.flatnonzero(begins_run)
    colours = argb.ravel()[starts]
    lengths = np.diff(starts, append=argb.size)
    is_seen = colours >> 24 > 0
    if is_seen.sum() > _MOST_RECTANGLES or isinstance(painter.device(), QImage):
        embed_cells(painter, rect, image)
        return
    if colours.min() >> 24 == 255 and len(np.unique(colours)) > 2:  # a background hides the seams
        ground = np.sort(argb, axis=None)[argb.size // 2]
        painter.fillRect(rect, QColor.fromRgba(int(ground)))
        is_seen = colours != ground
    width, height = rect.width() / image.width(), rect.height() / image.height()
    paths: dict[int, QPainterPath] = {}
    for start, length, colour in zip(*(a[is_seen].tolist() for a in (starts, lengths, colours)), strict=True):
        row, column = divmod(start, image.width())
        run = QRectF(rect.left() + column * width, rect.top() + row * height, length * width, height)
        paths.setdefault(colour, QPainterPath()).addRect(run)
    for colour, path in paths.items():
        painter.fillPath(path, QColor.fromRgba(colour))


def embed_cells(painter: QPainter, rect: QRectF, image: QImage, sharpness: int = 1) -> None:
    """Enlarged first, because viewers blur the pixels that they enlarge."""
    shown = painter.transform().mapRect(rect)
    across = math.ceil(shown.width() / image.width()) * sharpness
    down = math.ceil(shown.height() / image.height()) * sharpness
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.drawImage(
        rect,
        image.scaled(image.width() * across, image.height() * down, Qt.AspectRatioMode.IgnoreAspectRatio),
    )
