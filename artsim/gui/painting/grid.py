"""A vector as a grid of pixels."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from artsim.core.arrays import Array
from artsim.gui.painting.images import blank_image, image_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.theme import Ramp

if TYPE_CHECKING:
    from artsim.gui.painting.cell_layout import CellLayout


_SMALLEST_MARKED_CELL = 8


@lru_cache(maxsize=64)
def _stencil(rows: int, columns: int, cell: int) -> QImage:
    """Rounded squares with gaps between them, in device pixels."""
    gap = max(1, round(cell / 14))
    radius = cell / 9
    image = blank_image(columns * cell, rows * cell)
    with QPainter(image) as painter:
        if rows * columns > 1:
            painter.fillRect(image.rect(), _stencil(1, 1, cell))
        else:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawRoundedRect(QRectF(0, 0, cell - gap, cell - gap), radius, radius)
    return image


class Grid(Picture):
    def __init__(
        self,
        cell_layout: "CellLayout",
        shape: tuple[int, int],
        pen: Pen,
        area: QRectF,
        largest_cell: float,
        align: float,
        gaps: bool,
    ) -> None:
        self._cell_layout = cell_layout
        self._rows, self._columns = shape
        rows, columns = shape
        gap = max(1, max(shape) // 12) if cell_layout.halves == 2 else 0
        beside = (rows, columns * cell_layout.halves + gap)
        beneath = (rows * cell_layout.halves + gap, columns)
        sizes = [min(area.height() / h, area.width() / w) for h, w in (beside, beneath)]
        self._span = beside if sizes[0] >= sizes[1] else beneath
        self._second = (self._span[0] - rows, self._span[1] - columns)  # where the complement half begins
        pixels = max(min(max(sizes), largest_cell) * pen.density, 0.01)
        self._pixels = int(pixels) if pixels >= 3 else pixels
        self.cell_size = self._pixels / pen.density
        self._gap = (
            max(1, round(self._pixels / 14)) / pen.density
            if gaps and self._pixels >= max(3, 6 * min(pen.density, 1.5) - 1)
            else 0
        )
        height, width = (cells * self.cell_size for cells in self._span)
        left, top = (
            area.left() + (area.width() - width) * align,
            area.top() + (area.height() - height) * align,
        )
        self.bounds = QRectF(pen.snap(left), pen.snap(top), width, height)

    def cell(self, i: int) -> QRectF:
        half, i = divmod(i, self._cell_layout.features)
        row = i // self._columns + half * self._second[0]
        column = i % self._columns + half * self._second[1]
        side = self.cell_size - self._gap
        return QRectF(
            self.bounds.left() + column * self.cell_size, self.bounds.top() + row * self.cell_size, side, side
        )

    def at(self, point: QPointF) -> int | None:
        place = (point - self.bounds.topLeft()) / self.cell_size
        for half in range(self._cell_layout.halves):
            row = math.floor(place.y()) - half * self._second[0]
            column = math.floor(place.x()) - half * self._second[1]
            if (
                row >= 0
                and 0 <= column < self._columns
                and row * self._columns + column < self._cell_layout.features
            ):
                return half * self._cell_layout.features + row * self._columns + column
        return None

    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None:
        self._fill(pen, (ramp or pen.theme.shades()).argb(levels))
        if self._cell_layout.halves == 2:
            between = self.bounds.center() - QPointF(self._gap, self._gap) / 2
            rule = QRectF(between.x() - 0.5, self.bounds.top(), 1, self.bounds.height())
            if self._second[0]:
                rule = QRectF(self.bounds.left(), between.y() - 0.5, self.bounds.width(), 1)
            pen.box(rule, pen.theme.idle_wire)

    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None:
        if self.cell_size * min(pen.density, 1.7) < _SMALLEST_MARKED_CELL:
            self._colour_in(pen, unmatched > 1e-9, pen.theme.reset)
            return
        for i in np.flatnonzero(unmatched > 1e-9).tolist():
            mark_cell(pen, self.cell(i), filled=levels[i] < 0.5)

    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        self._fill(pen, chosen * np.uint32(colour.rgba()))

    def _fill(self, pen: Pen, argb: Array) -> None:
        if pen.is_vector and self._gap:
            for i in np.flatnonzero(argb).tolist():
                pen.box(self.cell(i), QColor.fromRgba(int(argb[i])), radius=self.cell_size / 9)
            return
        cells = np.zeros((self._cell_layout.halves, self._rows * self._columns), np.uint32)
        cells[:, : self._cell_layout.features] = argb.reshape(self._cell_layout.halves, -1)
        canvas = np.zeros(self._span, np.uint32)
        canvas[: self._rows, : self._columns] = cells[0].reshape(self._rows, -1)
        canvas[-self._rows :, -self._columns :] = cells[-1].reshape(self._rows, -1)
        # Qt's own enlarging can be a pixel out, which shows as a hairline in the next cell.
        enlarged = int(self._pixels) if self._gap else 1
        image = image_of(canvas.repeat(enlarged, axis=1).repeat(enlarged, axis=0))
        if self._gap:
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
                painter.drawImage(0, 0, _stencil(*self._span, int(self._pixels)))
        elif self._pixels < 1 and not pen.is_vector:  # picking pixels would drop thin strokes
            height, width = (max(1, round(n * self._pixels)) for n in self._span)
            image = image.scaled(width, height, mode=Qt.TransformationMode.SmoothTransformation)
        pen.painter.drawImage(self.bounds, image)


def mark_cell(pen: Pen, rect: QRectF, filled: bool = True) -> None:
    """The sign of an unmatched pixel."""
    side = min(rect.width(), rect.height())
    pen.box(rect, pen.theme.reset_tint if filled else None, pen.theme.reset, side / 9)
    pen.cross(rect.center().x(), rect.center().y(), side * 0.42, pen.theme.reset, max(1.2, side / 11))
