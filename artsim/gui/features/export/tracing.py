"""Bitmaps as shapes: an icon as its drawing, and an image of cells as rectangles."""

import math
import re
from functools import cache

import numpy as np
from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath
from PySide6.QtSvg import QSvgRenderer

from artsim.core.arrays import Array
from artsim.files.resources import resource
from artsim.gui.painting.images import argb_of, blank_image

_MOST_RECTANGLES = 12_000  # beyond them, an image stays an image
_LARGEST_ICON = 128
_ALIKE = 0.8  # the correlation from which a bitmap is taken for an icon


@cache
def _icons(width: int, height: int) -> dict[str, Array]:
    """Each icon's drawing, and how it covers the pixels of a bitmap of this size."""
    covers = {}
    for path in sorted(resource("icons").glob("*.svg")):
        image = blank_image(width, height)
        with QPainter(image) as painter:
            QSvgRenderer(str(path)).render(painter)
        covers[path.read_text("utf-8")] = _centred(argb_of(image) >> 24)
    return covers


def _centred(alpha: Array) -> Array:
    deviations = alpha.ravel() - alpha.mean()
    return np.asarray(deviations / (np.linalg.norm(deviations) or 1))


def trace_icon(painter: QPainter, rect: QRectF, image: QImage) -> bool:
    """Qt's styles give an icon as a nameless bitmap, so it is known by its shape. False if it is none."""
    if max(image.width(), image.height()) > _LARGEST_ICON:
        return False
    argb, icons = argb_of(image), _icons(image.width(), image.height())
    cover = _centred(argb >> 24)
    drawing = max(icons, key=lambda each: float(icons[each] @ cover))
    if icons[drawing] @ cover < _ALIKE:
        return False
    colour = QColor(int(argb.max()) & 0xFFFFFF).name()  # of the most opaque pixel
    drawing = re.sub(r'(fill|stroke)="(?!none)[^"]*"', rf'\1="{colour}"', drawing)
    QSvgRenderer(QByteArray(drawing.encode())).render(painter, rect)
    return True


def trace_image(painter: QPainter, rect: QRectF, image: QImage) -> None:
    argb = argb_of(image)
    begins_run = np.ones(argb.shape, bool)
    begins_run[:, 1:] = argb[:, 1:] != argb[:, :-1]
    starts = np.flatnonzero(begins_run)
    colours, lengths = argb.ravel()[starts], np.diff(starts, append=argb.size)
    is_seen = colours >> 24 > 0
    if is_seen.sum() > _MOST_RECTANGLES or isinstance(painter.device(), QImage):
        _embed(painter, rect, image)
        return
    if colours.min() >> 24 == 255 and len(np.unique(colours)) > 2:  # a ground hides the seams between shades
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


def _embed(painter: QPainter, rect: QRectF, image: QImage) -> None:
    """Enlarged first, because viewers blur the pixels that they enlarge."""
    shown = painter.transform().mapRect(rect)
    across, down = math.ceil(shown.width() / image.width()), math.ceil(shown.height() / image.height())
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.drawImage(
        rect,
        image.scaled(image.width() * across, image.height() * down, Qt.AspectRatioMode.IgnoreAspectRatio),
    )
