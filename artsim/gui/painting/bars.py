"""A vector as a row of bars."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from artsim.core.arrays import Array
from artsim.gui.painting.images import image_of
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.picture import Picture
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import Ramp

if TYPE_CHECKING:
    from artsim.gui.painting.cell_layout import CellLayout


_MOST_VECTOR_BARS = 1000
_BARS_IN_A_PATH = 50
_DENSITY_IN_PRINT = 3


def _fill_in_batches(pen: Pen, rects: list[QRectF], colour: QColor) -> None:
    """Each call of an export goes through Python, and a long path takes Qt a quadratic time."""
    for start in range(0, len(rects), _BARS_IN_A_PATH):
        path = QPainterPath()
        for rect in rects[start : start + _BARS_IN_A_PATH]:
            path.addRect(rect)
        pen.painter.fillPath(path, colour)


class Bars(Picture):
    def __init__(self, cell_layout: "CellLayout", area: QRectF, largest_cell: float) -> None:
        self._cell_layout = cell_layout
        self._gap = min(6, area.width() / 30) * (cell_layout.halves - 1)
        self.cell_size = min(largest_cell, (area.width() - self._gap) / cell_layout.components)
        self.bounds = inset(area, (area.width() - self._gap - self.cell_size * cell_layout.components) / 2, 0)

    def cell(self, i: int) -> QRectF:
        left = self.bounds.left() + i * self.cell_size + self._gap * (i >= self._cell_layout.features)
        gap = 3 if self.cell_size >= 14 else 1 if self.cell_size >= 3 else 0
        width = self.cell_size - gap
        return QRectF(left, self.bounds.top(), width, self.bounds.height())

    def at(self, point: QPointF) -> int | None:
        x = point.x() - self.bounds.left()
        i = int((x - self._gap * (x > self.bounds.width() / 2)) / self.cell_size)
        return min(i, self._cell_layout.components - 1) if self.bounds.contains(point) else None

    def paint(self, pen: Pen, levels: Array, ramp: Ramp | None = None) -> None:
        ramp = ramp or pen.theme.shades()
        floor = np.zeros(len(levels))
        self._fill(pen, floor, floor + 1, pen.theme.off)
        self._fill(pen, floor, levels, ramp.stops[-1])

    def mark_unmatched(self, pen: Pen, levels: Array, unmatched: Array) -> None:
        self._fill(pen, levels, levels + unmatched, pen.theme.reset, hatched=True)

    def _colour_in(self, pen: Pen, chosen: Array, colour: QColor) -> None:
        self._fill(pen, np.zeros(len(chosen)), chosen * 0.12, colour)

    def _fill(self, pen: Pen, low: Array, high: Array, colour: QColor, hatched: bool = False) -> None:
        low = low.clip(0, 1)
        high = high.clip(0, 1)
        height = self.bounds.height()
        is_thin = self._cell_layout.components > 24 and self.cell_size < 8
        if is_thin and not (pen.is_vector and len(low) <= _MOST_VECTOR_BARS):
            self._fill_as_image(pen, low, high, colour)
            return
        thin_bars = []
        for i, (bottom, top) in enumerate(zip(low.tolist(), high.tolist(), strict=True)):
            if top - bottom <= 1e-9:
                continue
            bar = self.cell(i).adjusted(0, (1 - top) * height, 0, -bottom * height)
            if is_thin:
                thin_bars.append(bar)
                continue
            bar.setTop(min(bar.top(), bar.bottom() - 1))
            if hatched and bar.height() > 5:
                pen.box(bar, pen.theme.reset_tint)
                pen.hatch(bar, colour)
            fill, line = (None, colour) if hatched else (colour, None)
            pen.box(bar, fill, line, min(2, bar.width() / 8))
        _fill_in_batches(pen, thin_bars, colour)

    def _fill_as_image(self, pen: Pen, low: Array, high: Array, colour: QColor) -> None:
        density = max(pen.density, _DENSITY_IN_PRINT) if pen.is_vector else pen.density
        rows, columns = (
            max(1, round(side * density)) for side in (self.bounds.height(), self.bounds.width())
        )
        picked = np.linspace(0, len(low), columns, endpoint=False).astype(int)
        level = (np.arange(rows)[::-1, None] + 0.5) / rows
        inside = (low[picked] < level) & (level < high[picked])
        pen.painter.drawImage(self.bounds, image_of(inside * np.uint32(colour.rgba())))
