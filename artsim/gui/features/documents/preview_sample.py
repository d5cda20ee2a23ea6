"""A glimpse of a data set: its first patterns with their names, or a scatter of two features."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from artsim.core.geometry import in_plane
from artsim.gui.painting.look import Look
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import Theme
from artsim.gui.state.view_state import usual_axes
from artsim.gui.widgets.controls import zoom_of
from artsim.gui.widgets.error_guard import ErrorGuarded
from artsim.sim.dataset import Dataset

_MOST_POINTS, _MOST_LINES = 1500, 3
_SLOT_WIDTH, _LARGEST_CELL, _CAPTION_HEIGHT = 96, 24, 18


class Sample(ErrorGuarded, QWidget):
    def __init__(self, theme: Theme, data: Dataset) -> None:
        super().__init__()
        self._theme, self.data = theme, data

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            zoom = zoom_of(self)
            painter.scale(zoom, zoom)
            pen, area = Pen(painter, self._theme), QRectF(0, 0, self.width() / zoom, self.height() / zoom)
            pen.box(area, self._theme.panel, radius=8)
            (self._paint_patterns if self.data.is_patterns else self._paint_points)(pen, inset(area, 6))

    def _paint_patterns(self, pen: Pen, area: QRectF) -> None:
        data = self.data
        across = max(1, min(data.rows, max(2, int(area.width() // _SLOT_WIDTH))))
        lines = min(_MOST_LINES, math.ceil(data.rows / across))
        width, height = area.width() / across, area.height() / lines
        captions = [data.row_name(k) or data.class_name(k) for k in range(min(data.rows, across * lines))]
        for k, levels in enumerate(data.scale.apply(data.values[: across * lines])):
            slot = inset(QRectF(k % across * width, k // across * height, width, height), 6).translated(
                area.topLeft()
            )
            room = slot.adjusted(0, 0, 0, -_CAPTION_HEIGHT * any(captions))
            picture = Look.of(data).fit(pen, room, _LARGEST_CELL)
            picture.paint(pen, levels)
            y = picture.bounds.bottom() + _CAPTION_HEIGHT * 0.6
            pen.text(slot.center().x(), y, captions[k], 11, self._theme.muted, anchor=0.5, room=slot.width())

    def _paint_points(self, pen: Pen, area: QRectF) -> None:
        data, side = self.data, min(area.width(), area.height()) - 12
        rows = data.scale.apply(data.values[:: 1 + data.rows // _MOST_POINTS])
        places = (in_plane(rows, usual_axes(data)) - 0.5) * (side, -side) + area.center().toTuple()
        radius = 1.6 if len(places) > 100 else 2.5
        for x, y in places.tolist():
            pen.circle(x, y, radius, self._theme.muted)
