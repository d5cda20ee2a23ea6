"""A glimpse of a data set: its first patterns, or a scatter of two features."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from artsim.core.geometry import in_plane
from artsim.gui.painting.look import Look
from artsim.gui.painting.pen import Pen
from artsim.gui.painting.rects import inset
from artsim.gui.painting.theme import Theme
from artsim.gui.panels.points.plane import telling_axes
from artsim.gui.widgets.error_guard import Contained
from artsim.sim.dataset import Dataset

_MOST_POINTS, _MOST_LINES = 1500, 3


class Sample(Contained, QWidget):
    def __init__(self, theme: Theme, data: Dataset) -> None:
        super().__init__()
        self._theme, self.data = theme, data
        self.setMinimumSize(260, 220)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            pen, area = Pen(painter, self._theme), QRectF(self.rect())
            pen.box(area, self._theme.panel, radius=8)
            (self._paint_patterns if self.data.is_patterns else self._paint_points)(pen, area)

    def _paint_patterns(self, pen: Pen, area: QRectF) -> None:
        data = self.data
        across = max(1, min(data.rows, max(3, self.width() // 96)))
        lines = min(_MOST_LINES, math.ceil(data.rows / across))
        for k, levels in enumerate(data.scale.apply(data.values[: across * lines])):
            width, height = area.width() / across, area.height() / lines
            slot = QRectF(k % across * width, k // across * height, width, height)
            Look.of(data).fit(pen, inset(slot, 7)).paint(pen, levels)

    def _paint_points(self, pen: Pen, area: QRectF) -> None:
        data, side = self.data, min(area.width(), area.height()) - 24
        rows = data.scale.apply(data.values[:: 1 + data.rows // _MOST_POINTS])
        places = (in_plane(rows, telling_axes(data)) - 0.5) * (side, -side) + area.center().toTuple()
        for x, y in places.tolist():
            pen.circle(x, y, 1.6, self._theme.muted)
