"""A glimpse of a data set: its first patterns with their names, or its points, coloured by class."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from artsim.core.geometry import in_plane
from artsim.gui.painting.cell_layout import CellLayout
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import Theme
from artsim.gui.state.view_state import usual_axes
from artsim.gui.widgets.controls import zoom_of
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.dataset import Dataset

_MOST_POINTS = 1500
_MOST_LINES = 3
_SLOT_WIDTH = 96
_LARGEST_CELL = 24
_CAPTION_HEIGHT = 18


class Sample(ErrorGuarded, QWidget):
    def __init__(self, theme: Theme, data: Dataset) -> None:
        super().__init__()
        self._theme = theme
        self.data = data

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            zoom = zoom_of(self)
            painter.scale(zoom, zoom)
            pen = Pen(painter, self._theme)
            area = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
            pen.box(area, self._theme.panel, radius=8)
            (self._paint_patterns if self.data.is_patterns else self._paint_points)(pen, inset(area, 6))

    def _paint_patterns(self, pen: Pen, area: QRectF) -> None:
        data = self.data
        across = max(1, min(data.rows, max(2, int(area.width() // _SLOT_WIDTH))))
        lines = min(_MOST_LINES, math.ceil(data.rows / across))
        width, height = area.width() / across, area.height() / lines
        captions = [data.row_name(k) or data.class_name(k) for k in range(min(data.rows, across * lines))]
        for k, levels in enumerate(data.scale.apply(data.values[: across * lines])):
            cell = QRectF(k % across * width, k // across * height, width, height).translated(area.topLeft())
            slot = inset(cell, max(6, min(width, height) / 10))
            room = slot.adjusted(0, 0, 0, -_CAPTION_HEIGHT * any(captions))
            picture = CellLayout.of(data).fit(pen, room, _LARGEST_CELL)
            picture.paint(pen, levels)
            y = picture.bounds.bottom() + _CAPTION_HEIGHT * 0.6
            pen.text(slot.center().x(), y, captions[k], 11, self._theme.muted, anchor=0.5, room=slot.width())

    def _paint_points(self, pen: Pen, area: QRectF) -> None:
        data = self.data
        side = min(area.width(), area.height()) - 12
        # At random, since every second row may be of one class.
        shown = np.random.default_rng(0).choice(data.rows, min(data.rows, _MOST_POINTS), replace=False)
        rows = data.scale.apply(data.values[shown])
        classes = [-1] * len(rows) if data.classes is None else data.classes[shown].tolist()
        places = (in_plane(rows, usual_axes(data)) - 0.5) * (side, -side) + area.center().toTuple()
        radius = 2 if len(places) > 200 else 3.5
        for (x, y), k in zip(places.tolist(), classes, strict=True):
            pen.circle(x, y, radius, self._theme.muted if k < 0 else self._theme.category(k))
