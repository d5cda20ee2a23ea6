"""A pad to draw on with the mouse. Its strokes are a field of the view state, in widths of the pad."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from artsim.core.arrays import Floats
from artsim.demos.handwriting import Stroke
from artsim.gui.painting.pen import Pen, Point
from artsim.gui.painting.rects import clamp
from artsim.gui.state.session import Session


class Pad:
    def __init__(self, session: Session, field: str, thickness: float) -> None:
        """`thickness` is that of the line, in widths of the pad."""
        self.rect = QRectF()
        self.is_drawing = False
        self._session = session
        self._field = field
        self._thickness = thickness

    @property
    def strokes(self) -> tuple[tuple[Point, ...], ...]:
        strokes: tuple[tuple[Point, ...], ...] = getattr(self._session.view, self._field)
        return strokes

    def _set(self, *strokes: tuple[Point, ...]) -> None:
        self._session.change_view(**{self._field: strokes})

    def clear(self) -> None:
        self.is_drawing = False
        self._set()

    def _point(self, at: QPointF) -> Point:
        share = (at - self.rect.topLeft()) / self.rect.width()
        return clamp(share.x(), 0, 1), clamp(share.y(), 0, self.rect.height() / self.rect.width())

    def press(self, at: QPointF) -> None:
        self.is_drawing = self.rect.contains(at)
        if self.is_drawing:
            self._set(*self.strokes, (self._point(at),))

    def move(self, at: QPointF) -> None:
        """A mouse reports far more often than a drawing needs."""
        if self.is_drawing and self.strokes:
            *earlier, stroke = self.strokes
            if math.dist(stroke[-1], point := self._point(at)) >= self._thickness / 3:
                self._set(*earlier, (*stroke, point))

    def paint(self, pen: Pen, example: Sequence[Stroke | Floats] = ()) -> None:
        """The `example` is shown while the pad is empty."""
        theme = pen.theme
        pen.box(self.rect, theme.panel, theme.idle_wire, 8, dash=not self.strokes)
        with pen.layer(clip=self.rect):
            self._paint_strokes(pen, self.strokes or example, theme.ink if self.strokes else theme.muted)

    def _paint_strokes(self, pen: Pen, strokes: Sequence[Stroke | Floats], colour: QColor) -> None:
        width = self.rect.width()
        line = QPen(colour, width * self._thickness, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        pen.painter.setPen(line)
        for stroke in strokes:
            points = [self.rect.topLeft() + QPointF(x, y) * width for x, y in stroke]
            pen.painter.drawPoint(points[0])  # a click leaves a dot
            pen.painter.drawPolyline(points)
